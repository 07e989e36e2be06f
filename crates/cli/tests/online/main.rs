//! `linefall serve` and `linefall join`, as real processes on loopback ports.
#![cfg(unix)]

mod nginx;
mod screens;
mod serving;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use linefall_engine::Goal;
use linefall_engine::matches::Format;
use linefall_protocol::room::{FromRoom, Introduction, Stance, ToRoom, Token};
use linefall_protocol::{RoomCode, Terms, decode, encode, socket_path};
use serde::de::DeserializeOwned;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const PATIENCE: Duration = Duration::from_secs(60);

fn linefall(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
    command.env("LINEFALL_HOME", home).stdin(Stdio::null()).stdout(Stdio::piped());
    command
}

/// A process that is killed when its test ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Running {
    /// Waits for it to succeed, and gives what it printed.
    fn finish(mut self) -> String {
        let mut printed = String::new();
        self.0.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
        assert!(self.0.wait().unwrap().success());
        printed
    }
}

struct Server {
    process: Running,
    /// Its host and port.
    address: String,
}

impl Server {
    fn start(home: &Path, options: &[&str]) -> Self {
        let mut command = linefall(home);
        command.args(["serve", "--listen", "127.0.0.1:0"]).args(options).stderr(Stdio::null());
        let mut process = Running(command.spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().trim_start_matches("Play at http://").trim_end_matches('/');
        Self { process, address: address.into() }
    }

    fn socket(&self, room: Option<RoomCode>) -> Socket<TcpStream> {
        Socket::over(connect(&self.address), &self.address, room)
    }
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

struct Socket<S>(WebSocket<S>);

impl<S: Read + Write> Socket<S> {
    /// Opens a socket as a page of the site at `address` would.
    fn over(stream: S, address: &str, room: Option<RoomCode>) -> Self {
        let url = format!("ws://{address}/{}", socket_path(room)).parse().unwrap();
        let request = tungstenite::ClientRequestBuilder::new(url)
            .with_header("Origin", format!("http://{address}"));
        Self(tungstenite::client(request, stream).unwrap_or_else(|error| panic!("{error}")).0)
    }

    fn send(&mut self, message: &impl serde::Serialize) {
        self.0.send(Message::text(encode(message))).unwrap();
    }

    fn next<T: DeserializeOwned>(&mut self) -> T {
        decode(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    /// Joins as the member that `token` names, and returns whether the room exists.
    fn join(&mut self, token: u32, create: bool) -> bool {
        let player = Introduction::default();
        self.send(&ToRoom::Join { token: Token([token; 4]), create, player });
        matches!(self.next(), FromRoom::Welcome(_))
    }

    /// Makes the room, to watch one race of three seconds.
    fn host_a_race(mut self) -> Self {
        assert!(self.join(1, true));
        self.send(&ToRoom::Stance(Stance::Watching));
        let (goal, format) = (Goal::Seconds(3), Format::race(1));
        self.send(&ToRoom::Terms(Terms { mode: "race".into(), goal, format, ..Terms::default() }));
        self.until(|message| matches!(message, FromRoom::Terms(terms) if terms.goal == goal));
        self
    }

    fn until(&mut self, is_wanted: impl Fn(&FromRoom) -> bool) -> FromRoom {
        for _ in 0..2000 {
            match self.next() {
                message if is_wanted(&message) => return message,
                FromRoom::Ping => self.send(&ToRoom::Pong),
                _ => {}
            }
        }
        panic!("it never came");
    }
}

/// A command with which `bot` plays one match at `link`.
fn bot(home: &Path, link: &str, bot: &str) -> Command {
    let mut command = linefall(home);
    command.args(["join", link, "--bot", bot, "--json"]);
    command
}

const WON: &str = "{\"won\":1,\"lost\":0}\n";
const LOST: &str = "{\"won\":0,\"lost\":1}\n";
