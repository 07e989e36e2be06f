//! The players. Each is a real client that stacks tidily, clears lines and attacks.

use std::collections::VecDeque;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use linefall_engine::matches::Format;
use linefall_engine::replay::{Note, Timeline};
use linefall_engine::{Board, Button, Game, Input, Rules, Setup, Time};
use linefall_protocol::client::{Line, Output};
use linefall_protocol::room::{FromRoom, Introduction, MemberId, Snapshot, Stance, ToRoom, Token};
use linefall_protocol::{
    Client, Reading, ReplayBytes, RoomCode, Terms, decode, encode, socket_path,
};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::{Kind, Usage};

/// Duels start evenly over this time.
const RAMP: Duration = Duration::from_secs(6);
/// The time for the last of them to finish its countdown.
const SETTLE: Duration = Duration::from_secs(4);
pub const MEASURED: Duration = Duration::from_secs(20);
const MILLIS_A_PIECE: u64 = 500;

pub struct Report {
    /// From each batch's sending to its receipt by the opponent, least first.
    pub delays: Vec<Duration>,
    pub pieces: u64,
    /// The players whom the server cut off.
    pub dropped: usize,
    pub before: Usage,
    pub after: Usage,
}

pub async fn run(kind: Kind, address: &str, players: usize, usage: impl Fn() -> Usage) -> Report {
    let start = Instant::now();
    let from = start + RAMP + SETTLE;
    let duels = players as u32 / 2;
    let mut tasks = Vec::new();
    for number in 0..duels {
        let url =
            format!("ws://{address}/{}", socket_path(Some(RoomCode::from_random(number.into()))));
        tasks.push(tokio::spawn(duel(kind, url, start + RAMP * number / duels, from)));
    }
    sleep_until(from).await;
    let before = usage();
    sleep_until(from + MEASURED).await;
    let mut report = Report { delays: Vec::new(), pieces: 0, dropped: 0, before, after: usage() };
    for task in tasks {
        for player in task.await.unwrap() {
            report.delays.extend(&player.delays);
            report.pieces += player.pieces;
            report.dropped += usize::from(player.client.line() != Line::Joined);
        }
    }
    report.delays.sort();
    report
}

/// Plays one duel from `start`, and measures it from `from`.
async fn duel(kind: Kind, url: String, start: Instant, from: Instant) -> [Player; 2] {
    sleep_until(start).await;
    let mut a = Player::connect(kind, &url, 0, from).await;
    let mut b = Player::connect(kind, &url, 1, from).await;
    let end = from + MEASURED;
    let mut timer = std::pin::pin!(sleep_until(start));
    while Instant::now() < end && a.is_connected() && b.is_connected() {
        let wake = a.act().await.min(b.act().await).min(end);
        if wake != timer.deadline() {
            timer.as_mut().reset(wake);
        }
        tokio::select! {
            message = a.socket.next() => a.hear(message.and_then(Result::ok), &mut b.sent),
            message = b.socket.next() => b.hear(message.and_then(Result::ok), &mut a.sent),
            () = &mut timer => {}
        }
    }
    [a, b]
}

/// The batches that the opponent has yet to receive: the millisecond of each, and when it left.
type Sent = VecDeque<(u32, Instant)>;

struct Player {
    kind: Kind,
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    client: Client,
    born: Instant,
    measured_from: Instant,
    /// The snapshot that the planned inputs are for.
    snapshot: u32,
    plan: VecDeque<(Time, Input)>,
    sent: Sent,
    delays: Vec<Duration>,
    pieces: u64,
}

impl Player {
    async fn connect(kind: Kind, url: &str, token: u32, measured_from: Instant) -> Self {
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let connecting = tokio_tungstenite::connect_async_with_config(url, Some(config), true);
        let socket = connecting.await.expect("a socket opens; is `ulimit -n` high enough?").0;
        let mut client = Client::new(Introduction::default(), true, Time::ZERO);
        match kind {
            Kind::Linefall => client.opened(Token([token; 4]), Time::ZERO),
            Kind::Relay => client.receive(FromRoom::Welcome(MemberId(1)), Time::ZERO),
        }
        Self {
            kind,
            socket,
            client,
            born: Instant::now(),
            measured_from,
            snapshot: 0,
            plan: VecDeque::new(),
            sent: Sent::new(),
            delays: Vec::new(),
            pieces: 0,
        }
    }

    fn now(&self) -> Time {
        Time::from_micros(self.born.elapsed().as_micros() as u64)
    }

    fn is_connected(&self) -> bool {
        matches!(self.client.line(), Line::Connecting | Line::Joined)
    }

    fn hear(&mut self, message: Option<Message>, sent: &mut Sent) {
        let now = self.now();
        let Some(Message::Text(text)) = message else { return self.client.closed(now) };
        if self.kind == Kind::Relay {
            if let Ok(ToRoom::Batch(batch)) = decode(&text) {
                self.note_receipt(batch.until, sent);
                // Any message will do, to show the client that its line is alive.
                self.client.receive(FromRoom::Welcome(MemberId(1)), now);
            }
            return;
        }
        match decode(&text).expect("the server is understood") {
            // Playing the opponent's board would take processor time from the server.
            FromRoom::Progress(progress) => self.note_receipt(progress.until, sent),
            FromRoom::Roster(roster) if roster.members.len() == 2 && !roster.is_playing() => {
                self.client.receive(FromRoom::Roster(roster), now);
                if self.client.member().is_some_and(|member| member.stance == Stance::Waiting) {
                    self.client.send(ToRoom::Stance(Stance::Ready));
                }
            }
            FromRoom::Welcome(id) => {
                self.client.receive(FromRoom::Welcome(id), now);
                if id == MemberId(1) {
                    self.client.send(ToRoom::Terms(Terms {
                        format: Format::versus(9),
                        ..Terms::default()
                    }));
                }
            }
            message => self.client.receive(message, now),
        }
    }

    fn note_receipt(&mut self, until: u32, sent: &mut Sent) {
        // The last batches of a round are never passed on.
        let Some(place) = sent.iter().position(|&(millis, _)| millis == until) else { return };
        let (_, left_at) = sent.drain(..=place).next_back().expect("it was found");
        if Instant::now() >= self.measured_from {
            self.delays.push(left_at.elapsed());
        }
    }

    /// Plays and sends what is due, and says when there will be more.
    async fn act(&mut self) -> Instant {
        let now = self.now();
        if self.kind == Kind::Relay
            && self.client.round().is_none_or(|it| it.boards()[0].game().is_over())
        {
            self.deal(now);
        }
        let next_key = self.play(now);
        self.client.tick(now);
        for output in self.client.take_output() {
            let Output::Send(message) = output else { continue };
            if let ToRoom::Batch(batch) = &message {
                self.sent.push_back((batch.until, Instant::now()));
            }
            if self.socket.send(Message::text(encode(&message))).await.is_err() {
                self.client.closed(now);
            }
        }
        let wake = next_key.into_iter().chain(self.client.wake()).min().unwrap_or(now);
        self.born + Duration::from_micros(wake.micros())
    }

    /// A relay deals no rounds, so its players deal their own.
    fn deal(&mut self, now: Time) {
        let setup = Setup { seed: now.micros(), ..Setup::default() };
        let board = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
        let replay = linefall_engine::replay::Replay::new(Note::default(), &[&board]);
        let snapshot = Snapshot {
            number: self.snapshot + 1,
            replay: ReplayBytes::of(&replay),
            own: vec![0],
            clock: Reading { millis: -3000, running: true },
        };
        self.client.receive(FromRoom::Snapshot(snapshot), now);
    }

    /// Presses the keys that are due, and says when the next is.
    fn play(&mut self, now: Time) -> Option<Time> {
        let round = self.client.round_mut()?;
        let seat = round.own_seats().next()?;
        if round.snapshot() != self.snapshot {
            self.snapshot = round.snapshot();
            self.plan.clear();
            self.sent.clear();
        }
        if round.boards()[seat].game().is_over() {
            return None;
        }
        let Some(time) = round.time(seat, now) else {
            return round.clock().when(round.boards()[seat].end().at);
        };
        round.play(seat, |board, log| {
            while let Some((at, input)) = self.plan.pop_front_if(|(at, _)| *at <= time) {
                board.apply(at, input, log);
            }
            if self.plan.is_empty() {
                self.plan = plan(board.game());
            }
            board.advance(time, log);
            if Instant::now() >= self.measured_from {
                self.pieces += log.locks().count() as u64;
            }
        });
        round.take_events();
        round.clock().when(self.plan.front()?.0)
    }
}

/// The presses and releases that place the falling piece, spread over a piece's time.
fn plan(game: &Game) -> VecDeque<(Time, Input)> {
    let Some(piece) = game.piece() else { return VecDeque::new() };
    let board = game.board();
    let places = (0..4).flat_map(|rotation| (-5..=5).map(move |shift| (rotation, shift)));
    let untidiness = |(rotation, shift): (u8, i8)| {
        let moved = game
            .rules()
            .rotated(piece, rotation % game.rules().piece(piece.kind()).pictures().len() as u8)
            .moved((shift, 0));
        if !board.fits(moved) {
            return u32::MAX;
        }
        let landed = board.dropped(moved);
        let mut after = *board;
        after.lock(landed);
        3 * (landed.top() + landed.bottom()) as u32 + roughness(&after)
    };
    let (rotation, shift) = places.min_by_key(|&place| untidiness(place)).expect("there are some");
    let mut keys = match rotation {
        3 => vec![Button::CounterClockwise],
        turns => vec![Button::Clockwise; turns.into()],
    };
    keys.extend(vec![
        if shift < 0 { Button::Left } else { Button::Right };
        shift.unsigned_abs().into()
    ]);
    keys.push(Button::HardDrop);
    let count = 2 * keys.len() as u64;
    let inputs = keys.into_iter().flat_map(|key| [Input::Press(key), Input::Release(key)]);
    let stamp = |nth| game.now() + Time::from_millis(MILLIS_A_PIECE * nth / count);
    (1..).map(stamp).zip(inputs).collect()
}

/// Counts the edges between filled and empty cells, and the cells that are covered.
fn roughness(board: &Board) -> u32 {
    let walls = 1 | 2 << board.width();
    let (mut above, mut covered, mut total) = (walls, 0, 0);
    for &row in board.rows()[..board.height()].iter().rev() {
        let row = u32::from(row) << 1 | walls;
        total += 3 * (row ^ row >> 1).count_ones() + 9 * (row ^ above).count_ones();
        total += 10 * (covered & !row).count_ones();
        above = row;
        covered |= row;
    }
    total
}
