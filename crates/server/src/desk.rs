//! The desk: codes for new rooms, pairing, and the leaderboards.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use linefall_engine::replay::{Player, Replay, ReplayError, Seat};
use linefall_engine::{Input, Time};
use linefall_protocol::desk::{Answer, Request};
use linefall_protocol::room::plain_name;
use linefall_protocol::{Refusal, ReplayBytes, RoomCode, limits};
use tokio::sync::oneshot;

use crate::addresses::Share;
use crate::leaderboards::{Leaderboards, LeaderboardsError, Post};
use crate::socket::SPARE_PINGS;
use crate::{Judge, Server, calendar, lock, random};

/// How often a client that waits to be paired must show that it is still there.
const PING: Duration = Duration::from_secs(10);
/// What a post costs an address, in tries.
const POST: u64 = 10;
/// The longest game that can be posted, and its most inputs. They bound the work of playing it.
const LONGEST: Time = Time::from_millis(2 * 60 * 60 * 1000);
const INPUTS: usize = 200_000;

pub struct Desk {
    /// The client that waits to be paired.
    waiting: Mutex<Option<oneshot::Sender<RoomCode>>>,
    /// One request uses them at a time, so that posts cannot take every processor from the rooms.
    leaderboards: Arc<tokio::sync::Mutex<Leaderboards>>,
    judge: Judge,
}

impl Desk {
    pub fn new(leaderboards: Leaderboards, judge: Judge) -> Self {
        Self { waiting: Mutex::default(), leaderboards: Arc::new(leaderboards.into()), judge }
    }

    async fn with_leaderboards(
        &self,
        work: impl FnOnce(&Leaderboards) -> Result<Answer, LeaderboardsError> + Send + 'static,
    ) -> Result<Answer, Refusal> {
        let leaderboards = self.leaderboards.clone().lock_owned().await;
        let done = tokio::task::spawn_blocking(move || work(&leaderboards)).await;
        Ok(done.or(Err(Refusal::Malformed))?.unwrap_or_else(|error| {
            tracing::error!(%error, "the leaderboards failed");
            Answer::Declined("The server could not use its leaderboards.".into())
        }))
    }

    async fn pair(&self, socket: &mut WebSocket) -> Result<RoomCode, Refusal> {
        let (sender, mut partner) = oneshot::channel();
        {
            let mut waiting = lock(&self.waiting);
            let code = RoomCode::from_random(random());
            if waiting.take().is_some_and(|other| other.send(code).is_ok()) {
                return Ok(code);
            }
            *waiting = Some(sender);
        }
        let mut pings = tokio::time::interval(PING);
        let mut has_answered = true;
        let mut spare = SPARE_PINGS;
        loop {
            tokio::select! {
                code = &mut partner => return code.or(Err(Refusal::Closing)),
                _ = pings.tick() => {
                    if !has_answered || socket.send(Message::Ping(Vec::new().into())).await.is_err() {
                        return Err(Refusal::Silent);
                    }
                    has_answered = false;
                    spare = SPARE_PINGS;
                }
                received = socket.recv() => match received {
                    Some(Ok(Message::Pong(_))) if !has_answered => has_answered = true,
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) if spare > 0 => spare -= 1,
                    _ => return Err(Refusal::Malformed),
                },
            }
        }
    }

    /// Tells the client that waits to be paired that it will not be.
    pub fn close(&self) {
        lock(&self.waiting).take();
    }
}

pub async fn answer(
    request: Request,
    socket: &mut WebSocket,
    server: &Server,
    share: &Share,
) -> Result<Answer, Refusal> {
    if server.hall.is_closing() {
        return Err(Refusal::Closing);
    }
    let desk = &server.desk;
    match request {
        Request::NewRoom => Ok(Answer::Room(RoomCode::from_random(random()))),
        Request::Pair => desk.pair(socket).await.map(Answer::Room),
        Request::Leaderboard(name) => {
            desk.with_leaderboards(move |boards| boards.best(&name).map(Answer::Leaderboard)).await
        }
        Request::Replay(id) => {
            let gone = || Answer::Declined("That entry is no longer on the leaderboard.".into());
            let find = move |boards: &Leaderboards| {
                Ok(boards.replay(id)?.map_or_else(gone, Answer::Replay))
            };
            desk.with_leaderboards(find).await
        }
        Request::Post { name, replay } => {
            share.charge(POST, server.hall.now())?;
            let judge = desk.judge;
            desk.with_leaderboards(move |boards| match check(&name, &replay, judge) {
                Ok(post) => enter(boards, post),
                Err(reason) => Ok(Answer::Declined(reason)),
            })
            .await
        }
    }
}

fn enter(boards: &Leaderboards, post: Post) -> Result<Answer, LeaderboardsError> {
    let Some(place) = boards.enter(&post)? else {
        return Ok(Answer::Declined("That game has been posted under another name.".into()));
    };
    tracing::info!(leaderboard = post.ranking.leaderboard, name = post.name, place, "posted");
    Ok(Answer::Posted { leaderboard: post.ranking.leaderboard, place })
}

/// Plays a posted game. An error is a sentence for the player.
fn check(name: &str, bytes: &ReplayBytes, judge: Judge) -> Result<Post, String> {
    let too_long = || "That game is too long to post.".to_owned();
    let unplayable = |error| format!("The server could not play that game: {error}.");
    if bytes.0.len() > limits::POST_BYTES {
        return Err(too_long());
    }
    let mut replay = match Replay::from_bytes_within(&bytes.0, INPUTS) {
        Err(ReplayError::TooLarge) => return Err(too_long()),
        read => read.map_err(unplayable)?,
    };
    let [track] = &replay.tracks[..] else {
        return Err("Only a solo game can be posted.".into());
    };
    let recording = &track.recording;
    let is_late = recording.inputs.last().is_some_and(|last| last.at() > LONGEST);
    if recording.end > LONGEST || is_late {
        return Err(too_long());
    }
    if recording.inputs.iter().any(|stamped| matches!(stamped.input, Input::Garbage(_))) {
        return Err("Only a solo game can be posted.".into());
    }
    let board = track.verify().map_err(unplayable)?;
    let posted_at = calendar();
    let ranking = judge(&replay, &board, posted_at)?;
    let fingerprint = format!("{:x}-{:x}", recording.setup.seed, board.last_checksum());

    // The copy that others fetch has the posted name, and no id of the player's store.
    let name = plain_name(name);
    replay.note.seats = vec![Seat { name: name.clone(), player: Player::Guest }];
    let replay = ReplayBytes::of(&Replay { ghost: None, ..replay });
    Ok(Post { ranking, name, fingerprint, posted_at, replay })
}
