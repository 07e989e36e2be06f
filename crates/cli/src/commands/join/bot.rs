//! One match in a room, played by a bot with no terminal.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use linefall_engine::Time;
use linefall_engine::matches::Verdict;
use linefall_engine::replay::Replay;
use linefall_protocol::client::{Ending, Line, Output};
use linefall_protocol::desk::{Answer, Request};
use linefall_protocol::room::{Stance, ToRoom};
use linefall_protocol::{Client, RoomCode, ServerAddress, SocketEvent, decode, encode};

use super::player::BotPlayer;
use crate::socket::Socket;

/// How often the board is played on.
const STEP: Duration = Duration::from_millis(10);
/// How often it says that it is ready, while the room has it as not.
const ASK_AGAIN: Time = Time::from_millis(500);

/// The rounds of a match. A drawn one is neither.
#[derive(Default, serde::Serialize)]
pub struct Rounds {
    pub won: u32,
    pub lost: u32,
}

struct Connection {
    socket: Socket,
    events: Receiver<SocketEvent>,
}

impl Connection {
    fn open(url: String) -> Self {
        let (sender, events) = mpsc::channel();
        Self { socket: Socket::open(url, move |event| _ = sender.send(event)), events }
    }
}

/// Waits for the server to pair this client, and gives the room.
pub fn pair(server: &ServerAddress) -> Result<RoomCode> {
    let desk = Connection::open(server.socket(None));
    desk.socket.send(encode(&Request::Pair));
    for event in &desk.events {
        match event {
            SocketEvent::Opened(_) => eprintln!("Waiting for an opponent."),
            SocketEvent::Text(text) => match decode(&text)? {
                Answer::Room(code) => return Ok(code),
                Answer::Refused(refusal) => bail!(refusal),
                _ => break,
            },
            SocketEvent::Closed => break,
        }
    }
    bail!(Ending::NoServer)
}

/// Plays the next match of the room at `url`, and gives each round to `store` as it ends.
pub fn play_match(
    url: &str,
    mut client: Client,
    mut player: BotPlayer,
    mut store: impl FnMut(Replay),
) -> Result<Rounds> {
    let started = Instant::now();
    let now = || Time::from_micros(started.elapsed().as_micros() as u64);
    let mut connection: Option<Connection> = None;
    let mut verdicts = Vec::new();
    let mut asked_at = Time::ZERO;
    let mut played = Ok(());
    let mut told = "";
    loop {
        for output in client.take_output() {
            match output {
                Output::Connect => connection = Some(Connection::open(url.into())),
                Output::Send(message) => {
                    connection.iter().for_each(|open| open.socket.send(encode(&message)));
                }
                Output::Close => _ = connection.take().map(|open| open.socket.close().join()),
                Output::Store(replay) => {
                    verdicts.extend(replay.round.verdict);
                    store(replay);
                }
            }
        }
        // By now the room has been told, so that the opponent does not wait for a bot that has failed.
        played?;
        played = Ok(());
        if let Line::Ended(ending) = client.line() {
            // The server may close the room in the instant that the match ends.
            let Some(seat) = finished_seat(&client) else { bail!(ending) };
            return Ok(count(&verdicts, seat));
        }

        std::thread::sleep(STEP);
        for event in connection.iter().flat_map(|open| open.events.try_iter()) {
            client.handle(event, now());
        }
        if let Some(round) = client.round_mut() {
            played = player.play(round, now());
            round.take_events();
        }
        client.tick(now());

        let is_playing = client.roster().is_playing();
        if client.member().is_some() && finished_seat(&client).is_none() {
            let news = if is_playing { "A match is on." } else { "In the room, and ready." };
            if news != told {
                eprintln!("{news}");
                told = news;
            }
        }
        let is_unready = client.member().is_some_and(|member| member.stance != Stance::Ready);
        if played.is_err() || finished_seat(&client).is_some() {
            client.leave(now());
        } else if is_unready && !is_playing && now() >= asked_at + ASK_AGAIN {
            asked_at = now();
            client.send(ToRoom::Stance(Stance::Ready));
        }
    }
}

/// The client's seat in a match that has ended.
fn finished_seat(client: &Client) -> Option<usize> {
    if client.roster().is_playing() { None } else { client.seat() }
}

fn count(verdicts: &[Verdict], seat: usize) -> Rounds {
    let mut rounds = Rounds::default();
    for &verdict in verdicts {
        match verdict {
            Verdict::Won(winner) if winner == seat => rounds.won += 1,
            Verdict::Won(_) => rounds.lost += 1,
            Verdict::Draw => {}
        }
    }
    rounds
}
