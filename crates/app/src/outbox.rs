//! What a screen asks for. The app empties the outbox after every call to a screen.

use std::collections::VecDeque;

use linefall_engine::{Rng, Rules};

use crate::host::{Effect, SocketCommand, SocketId};
use crate::job::{Job, JobId};
use crate::route::Route;
use crate::settings::Setting;
use crate::sound::Sound;
use crate::store::{Change, Request, UserFile, Value};
use crate::training::Event;
use crate::view::{Control, Message, ResultPicture, StageEvent, Tone};
use crate::words;

/// Something that only the app can do. A control can carry one too, as Back does.
#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    /// Opens a screen over this one.
    Open(Route),
    /// Opens a screen in place of this one.
    Replace(Route),
    /// Closes this screen.
    Back,
    Quit,
    Set(Vec<Change>),
    /// Writes one of the player's files or, with no text, deletes it.
    Write(UserFile, Option<String>),
    /// Adds to the training log.
    Log(Vec<Event>),
    /// Saves a copy of these rules as a variant, and opens its editor.
    MakeVariant(Rules),
    Store(Request),
    Tell(Box<News>),
    /// Puts this text on the clipboard.
    Copy(String),
    /// Gives the player a link to a screen, with a sentence to send it with.
    ShareLink(Route, &'static str),
    /// The same, for a link that is already whole.
    ShareUrl(String, &'static str),
    SharePicture(Box<ResultPicture>),
    /// Play has stopped by itself, so the next keys and taps were meant for the piece.
    GuardInput,
}

impl Message for Ask {}

/// Something to tell the player.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    /// Whole sentences.
    pub text: String,
    pub tone: Tone,
    /// Something to do about it.
    pub offer: Option<Control>,
}

pub struct Outbox {
    pub asks: VecDeque<Ask>,
    pub effects: Vec<Effect>,
    rng: Rng,
    last_job: JobId,
    last_socket: SocketId,
}

impl Outbox {
    pub fn new(seed: u64) -> Self {
        Self {
            asks: VecDeque::new(),
            effects: Vec::new(),
            rng: Rng::new(seed, 0),
            last_job: JobId::default(),
            last_socket: SocketId::default(),
        }
    }

    pub fn ask(&mut self, ask: Ask) {
        self.asks.push_back(ask);
    }

    pub fn open(&mut self, route: Route) {
        self.ask(Ask::Open(route));
    }

    pub fn replace(&mut self, route: Route) {
        self.ask(Ask::Replace(route));
    }

    pub fn set(&mut self, setting: &Setting, value: Value) {
        self.ask(Ask::Set(vec![setting.change(value)]));
    }

    pub fn log(&mut self, event: Event) {
        self.ask(Ask::Log(vec![event]));
    }

    /// Tells the player of a problem. It stays until they put it away or move on.
    pub fn problem(&mut self, error: impl ToString) {
        self.tell(words::sentence(error), Tone::Bad, None);
    }

    /// Tells the player, for a moment, that something has worked.
    pub fn success(&mut self, text: impl Into<String>) {
        self.tell(text, Tone::Good, None);
    }

    pub fn tell(&mut self, text: impl Into<String>, tone: Tone, offer: Option<Control>) {
        self.ask(Ask::Tell(Box::new(News { text: text.into(), tone, offer })));
    }

    pub fn effect(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn store(&mut self, request: Request) {
        self.effect(Effect::Store(request));
    }

    pub fn sound(&mut self, sound: Sound) {
        self.effect(Effect::Sound(sound));
    }

    pub fn animate(&mut self, event: StageEvent) {
        self.effect(Effect::Animate(event));
    }

    /// Starts `job`. Its answers carry the id.
    pub fn work(&mut self, job: &Job) -> JobId {
        self.last_job = self.last_job.next();
        self.effect(Effect::Work(job.to_bytes(self.last_job)));
        self.last_job
    }

    /// Opens a WebSocket. Its events carry the id.
    pub fn open_socket(&mut self, url: String) -> SocketId {
        self.last_socket.0 += 1;
        self.socket(self.last_socket, SocketCommand::Open(url));
        self.last_socket
    }

    pub fn socket(&mut self, id: SocketId, command: SocketCommand) {
        self.effect(Effect::Socket(id, command));
    }

    /// A seed that is short enough to read out.
    pub fn new_seed(&mut self) -> u64 {
        self.rng.below(1_000_000_000) as u64
    }

    /// A random number that is too large to come twice.
    pub fn new_id(&mut self) -> u64 {
        self.new_seed() * 1_000_000_000 + self.new_seed()
    }
}
