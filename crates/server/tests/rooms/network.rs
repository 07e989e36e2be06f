//! One room and its clients, on lines that can delay, repeat, change and lose messages.

use std::collections::VecDeque;

use linefall_engine::matches::{Format, MatchEvent};
use linefall_engine::replay::{PlayerId, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rng, Time};
use linefall_protocol::client::{LiveRound, Output};
use linefall_protocol::room::{FromRoom, Introduction, Stance, Standing, ToRoom, Token};
use linefall_protocol::{Client, Refusal, RulesChoice, Terms};
use linefall_server::room::{ConnectionId, Room, TICK};

const STEP: Time = Time::from_millis(25);

/// One way of a socket. `None` is its closing. As on a real one, nothing overtakes.
type Pipe<T> = VecDeque<(Time, Option<T>)>;

struct Socket {
    id: ConnectionId,
    up: Pipe<ToRoom>,
    down: Pipe<FromRoom>,
    /// Whether all that is sent on it is lost, with neither end told.
    is_dead: bool,
    /// The round of which it has had a snapshot.
    round: Option<u64>,
}

pub struct Peer {
    pub client: Client,
    player: Introduction,
    pub token: Token,
    socket: Option<Socket>,
    /// No socket can be opened before this.
    pub offline_until: Time,
    /// The usual time that it takes over a piece. Without one, it presses nothing.
    pub pace_millis: Option<usize>,
    next_piece: Time,
    /// Change what it sends and receives. A message is lost if they return false.
    pub tamper_up: fn(&mut ToRoom) -> bool,
    pub tamper_down: fn(&mut FromRoom) -> bool,
    pub stored: Vec<Replay>,
    pub refusals: Vec<Refusal>,
    /// How often it was sent a round afresh, on a socket that had it already.
    pub repairs: usize,
    /// The rows that it cancelled by its own reckoning, as they arrived.
    pub crossed_rows: usize,
}

/// How bad the lines are.
pub struct Weather {
    rng: Rng,
    pub delay_millis: usize,
    pub jitter_millis: usize,
    pub repeats_in_100: usize,
}

impl Weather {
    fn carry<T: Clone>(&mut self, pipe: &mut Pipe<T>, item: Option<T>, now: Time) {
        let millis = self.delay_millis + self.rng.below(self.jitter_millis + 1);
        let arrival = now + Time::from_millis(millis as u64);
        if self.rng.below(100) < self.repeats_in_100 {
            pipe.push_back((arrival, item.clone()));
        }
        pipe.push_back((arrival, item));
    }
}

pub struct Network {
    pub room: Room,
    pub peers: Vec<Peer>,
    pub weather: Weather,
    pub now: Time,
    rng: Rng,
    sockets: u64,
}

/// Terms under the rules of `duo.toml`.
pub fn duo(format: Format) -> Terms {
    Terms { rules: RulesChoice::Text(include_str!("duo.toml").into()), format, ..Terms::default() }
}

pub const fn seconds(seconds: u64) -> Time {
    Time::from_millis(1000 * seconds)
}

impl Network {
    /// A room that `peers` clients have joined, in order.
    pub fn new(seed: u64, peers: usize) -> Self {
        let rng = Rng::new(seed, 1);
        let mut network = Self {
            room: Room::new(seed, 1_800_000_000_000),
            peers: Vec::new(),
            weather: Weather { rng, delay_millis: 0, jitter_millis: 0, repeats_in_100: 0 },
            now: Time::ZERO,
            rng: Rng::new(seed, 2),
            sockets: 0,
        };
        for _ in 0..peers {
            network.add_peer();
        }
        network
    }

    /// The same, with everyone past the countdown of a match under `terms`.
    pub fn playing(seed: u64, peers: usize, terms: Terms) -> Self {
        let mut network = Self::new(seed, peers);
        network.say(0, ToRoom::Terms(terms));
        network.start();
        network
    }

    /// Makes every player ready, and runs through the countdown.
    pub fn start(&mut self) {
        for peer in 0..self.peers.len() {
            if self.peers[peer].client.member().is_some_and(|it| it.stance == Stance::Waiting) {
                self.say(peer, ToRoom::Stance(Stance::Ready));
            }
        }
        self.run(seconds(3));
    }

    pub fn add_peer(&mut self) {
        let number = self.peers.len();
        let id = Some(PlayerId(number as u64));
        let player = Introduction { name: format!("P{number}"), id, ..Introduction::default() };
        self.peers.push(Peer {
            client: Client::new(player.clone(), true, self.now),
            player,
            token: Token([number as u32; 4]),
            socket: None,
            offline_until: Time::ZERO,
            pace_millis: None,
            next_piece: Time::ZERO,
            tamper_up: |_| true,
            tamper_down: |_| true,
            stored: Vec::new(),
            refusals: Vec::new(),
            repairs: 0,
            crossed_rows: 0,
        });
        self.run(Time::from_millis(75));
    }

    /// Sends `message` from `peer`, and leaves time for the answer on a good line.
    pub fn say(&mut self, peer: usize, message: ToRoom) {
        self.peers[peer].client.send(message);
        self.run(Time::from_millis(75));
    }

    pub fn round(&self, peer: usize) -> &LiveRound {
        self.peers[peer].client.round().expect("a round has begun")
    }

    pub fn standing(&self, peer: usize) -> &Standing {
        self.peers[peer].client.roster().standing.as_ref().expect("a match has begun")
    }

    /// Cuts a line so that both ends know at once.
    pub fn cut(&mut self, peer: usize) {
        if let Some(socket) = self.peers[peer].socket.take() {
            self.room.disconnect(socket.id, self.now);
            self.peers[peer].client.closed(self.now);
        }
    }

    /// Cuts a line so that neither end is told.
    pub fn cut_silently(&mut self, peer: usize) {
        if let Some(socket) = &mut self.peers[peer].socket {
            socket.is_dead = true;
        }
    }

    /// Replaces a client with a new one that has only its token. The room is not told.
    pub fn reload(&mut self, peer: usize) {
        let peer = &mut self.peers[peer];
        peer.socket = None;
        peer.client = Client::new(peer.player.clone(), false, self.now);
        peer.offline_until = Time::ZERO;
    }

    pub fn run(&mut self, span: Time) {
        for _ in 0..span.millis() / STEP.millis() {
            self.step();
        }
    }

    /// Runs until `done`, which must happen within five minutes.
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let limit = self.now + seconds(300);
        while !done(self) {
            assert!(self.now < limit, "it never happened");
            self.step();
        }
    }

    pub fn is_match_over(&self) -> bool {
        let standing = |peer: &Peer| peer.client.roster().standing.as_ref().map(|it| it.is_over);
        self.peers.iter().all(|peer| standing(peer) == Some(true))
    }

    fn step(&mut self) {
        self.now = self.now + STEP;
        for index in 0..self.peers.len() {
            self.peers[index].hear(self.now);
            self.peers[index].play(&mut self.rng, self.now);
            self.peers[index].client.tick(self.now);
            self.obey(index);
            self.reach_room(index);
        }
        if self.now.millis().is_multiple_of(TICK.millis()) {
            self.room.tick(self.now);
        }
        for outgoing in self.room.take_output() {
            let sockets = self.peers.iter_mut().filter_map(|peer| peer.socket.as_mut());
            for socket in sockets.filter(|socket| outgoing.to.contains(&socket.id)) {
                self.weather.carry(&mut socket.down, Some(outgoing.message.clone()), self.now);
            }
        }
    }

    /// Does what a client asks.
    fn obey(&mut self, index: usize) {
        let peer = &mut self.peers[index];
        for output in peer.client.take_output() {
            match (output, &mut peer.socket) {
                (Output::Connect, _) if self.now < peer.offline_until => {
                    peer.client.closed(self.now)
                }
                (Output::Connect, _) => {
                    self.sockets += 1;
                    let id = ConnectionId(self.sockets);
                    let (up, down) = Default::default();
                    peer.socket = Some(Socket { id, up, down, is_dead: false, round: None });
                    peer.client.opened(peer.token, self.now);
                }
                (Output::Send(mut message), Some(socket)) => {
                    if (peer.tamper_up)(&mut message) {
                        self.weather.carry(&mut socket.up, Some(message), self.now);
                    }
                }
                (Output::Close, Some(socket)) => self.weather.carry(&mut socket.up, None, self.now),
                (Output::Send(_) | Output::Close, None) => {}
                (Output::Store(replay), _) => peer.stored.push(replay),
            }
        }
    }

    fn reach_room(&mut self, index: usize) {
        let now = self.now;
        let Some(socket) = self.peers[index].socket.as_mut().filter(|it| !it.is_dead) else {
            return;
        };
        while let Some((_, item)) = socket.up.pop_front_if(|(arrival, _)| *arrival <= now) {
            match item {
                Some(ToRoom::Join { token, player, .. }) => {
                    self.room.join(socket.id, token, player, now);
                    // As in the server, only a socket's first message can join.
                    socket.up.retain(|(_, item)| !matches!(item, Some(ToRoom::Join { .. })));
                }
                Some(message) => self.room.receive(socket.id, message, now),
                None => self.room.disconnect(socket.id, now),
            }
        }
    }
}

impl Peer {
    fn hear(&mut self, now: Time) {
        let Some(socket) = self.socket.as_mut().filter(|socket| !socket.is_dead) else { return };
        while let Some((_, Some(mut message))) = socket.down.pop_front_if(|(at, _)| *at <= now) {
            if !(self.tamper_down)(&mut message) {
                continue;
            }
            if let FromRoom::Refused(refusal) = message {
                self.refusals.push(refusal);
            }
            let before = self.client.round().map(LiveRound::snapshot);
            self.client.receive(message, now);
            if let Some(round) = self.client.round().filter(|it| Some(it.snapshot()) != before) {
                self.repairs += usize::from(socket.round == Some(round.note().id));
                socket.round = Some(round.note().id);
            }
        }
    }

    fn play(&mut self, rng: &mut Rng, now: Time) {
        let Some(round) = self.client.round_mut() else { return };
        let pace = self.pace_millis.filter(|_| now >= self.next_piece);
        for seat in round.own_seats().collect::<Vec<_>>() {
            let Some(time) = round.time(seat, now) else { continue };
            round.play(seat, |board, log| {
                board.advance(time, log);
                if pace.is_some() {
                    place_a_piece(board, rng, log);
                }
            });
        }
        if let Some(pace) = pace {
            self.next_piece = now + Time::from_millis((pace / 2 + rng.below(pace)) as u64);
        }
        for event in round.take_events() {
            if let MatchEvent::Attack(attack) = event {
                self.crossed_rows += usize::from(attack.cancelled);
            }
        }
    }
}

/// Drops a piece on the lower side of the board, but for a slip now and then.
fn place_a_piece(board: &mut Timeline, rng: &mut Rng, log: &mut Log) {
    let rows = board.game().board().rows();
    let height = |columns: u16| rows.iter().rposition(|row| row & columns != 0);
    let goes_left = (height(0b0011) <= height(0b1100)) != (rng.below(12) == 0);
    let side = if goes_left { Button::Left } else { Button::Right };
    for button in [side, Button::HardDrop] {
        board.apply(board.end().at, Input::Press(button), log);
        board.apply(board.end().at, Input::Release(button), log);
    }
}
