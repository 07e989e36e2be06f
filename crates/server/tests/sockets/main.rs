//! A real server on a loopback port, and clients on real sockets.

mod conduct;
mod desk;
mod site;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use linefall_engine::replay::{Replay, Timeline};
use linefall_protocol::desk::Ranking;
use linefall_protocol::room::{FromRoom, Introduction, ToRoom, Token};
use linefall_protocol::{Refusal, RoomCode, decode, encode, socket_path};
use linefall_server::{Config, Leaderboards};
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

/// No test waits longer than this for anything.
const PATIENCE: Duration = Duration::from_secs(60);

/// A server that stops with its test.
struct TestServer {
    address: SocketAddr,
    home: TempDir,
}

/// Every game is ranked by its score, on a leaderboard named after its mode.
fn judge(replay: &Replay, board: &Timeline, _date: u64) -> Result<Ranking, String> {
    let leaderboard = replay.note.mode.clone();
    Ok(Ranking { least_wins: leaderboard == "golf", leaderboard, value: board.game().score() })
}

impl TestServer {
    async fn start(configure: impl FnOnce(&mut Config)) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut config = Config {
            site: Some(home.path().join("site")),
            leaderboards: Leaderboards::open(&home.path().join("scores.sqlite")).unwrap(),
            judge,
            behind_proxy: false,
            sockets_an_address: linefall_server::SOCKETS_AN_ADDRESS,
        };
        configure(&mut config);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        tokio::spawn(linefall_server::serve(
            listener,
            config,
            tokio::sync::mpsc::unbounded_channel().1,
        ));
        Self { address, home }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    async fn open(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Socket, Error> {
        let mut request = format!("ws://{}/{path}", self.address).into_client_request()?;
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        Ok(Socket(tokio_tungstenite::connect_async(request).await?.0))
    }

    async fn socket(&self, room: Option<u64>) -> Socket {
        self.open(&socket_path(room.map(RoomCode::from_random)), &[]).await.unwrap()
    }

    /// A socket that has asked to join `room`, as the member that `token` names.
    async fn join(&self, room: u64, token: u32, create: bool) -> Socket {
        let mut socket = self.socket(Some(room)).await;
        let player = Introduction::default();
        socket.send(&ToRoom::Join { token: Token([token; 4]), create, player }).await;
        socket
    }
}

struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    /// A socket that the server has closed shows that when it is next read.
    async fn send(&mut self, message: &impl serde::Serialize) {
        let _ = self.0.send(Message::text(encode(message))).await;
    }

    async fn next<T: DeserializeOwned>(&mut self) -> T {
        let text = async {
            loop {
                if let Message::Text(text) = self.0.next().await.expect("it is open").unwrap() {
                    return text;
                }
            }
        };
        decode(&tokio::time::timeout(PATIENCE, text).await.expect("it answers")).unwrap()
    }

    /// Reads and answers pings, until `pick` finds what it wants.
    async fn until<T>(&mut self, mut pick: impl FnMut(FromRoom) -> Option<T>) -> T {
        let found = async {
            loop {
                let message = self.next().await;
                if message == FromRoom::Ping {
                    self.send(&ToRoom::Pong).await;
                }
                if let Some(found) = pick(message) {
                    return found;
                }
            }
        };
        tokio::time::timeout(PATIENCE, found).await.expect("it comes")
    }

    async fn refusal(&mut self) -> Refusal {
        self.until(|message| match message {
            FromRoom::Refused(refusal) => Some(refusal),
            _ => None,
        })
        .await
    }
}
