//! Analyses the player's recent games that have not been analysed yet, one after another.

use crate::job::{Answer, JobId};
use crate::outbox::{Ask, Outbox};
use crate::play::{Judging, shows_habits};
use crate::screens::replays::own_seat;
use crate::state::State;
use crate::store::{GameId, Reply, Request, Summary};
use crate::training::Blunder;
use crate::view::{Block, Meter};
use crate::words;

/// How many games count as recent.
pub const RECENT_GAMES: usize = 10;

/// The player's latest games that say something of how they play, the latest first.
pub fn recent_games(state: &State) -> impl Iterator<Item = &Summary> {
    state.history.own_games().rev().filter(|game| shows_habits(game, &state.history))
}

/// The blunders that are due today, from games that are still stored.
pub fn due_blunders(state: &State) -> Vec<&Blunder> {
    let mut due = state.training.due_blunders(state.today());
    due.retain(|blunder| state.history.get(blunder.game).is_some());
    due
}

pub struct Survey {
    /// The games that are left. The last of them is in hand.
    left: Vec<GameId>,
    all: usize,
    judging: Option<Judging>,
}

impl Survey {
    pub fn start(state: &State, outbox: &mut Outbox) -> Self {
        let reports = state.training.reports();
        let mut left: Vec<GameId> =
            recent_games(state).take(RECENT_GAMES).map(|it| it.id).collect();
        left.retain(|game| !reports.contains_key(game));
        left.reverse();
        let survey = Self { all: left.len(), left, judging: None };
        survey.load(outbox);
        survey
    }

    fn load(&self, outbox: &mut Outbox) {
        if let Some(&game) = self.left.last() {
            outbox.store(Request::Load(game));
        }
    }

    fn go_on(&mut self, outbox: &mut Outbox) {
        self.judging = None;
        self.left.pop();
        self.load(outbox);
    }

    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    pub fn stored(&mut self, reply: &Reply, state: &State, outbox: &mut Outbox) {
        let is_awaited = |game| self.judging.is_none() && self.left.last() == Some(game);
        match reply {
            Reply::Loaded(game, replay) if is_awaited(game) => match replay.verify() {
                Ok(mut boards) => {
                    let timeline = boards.swap_remove(own_seat(replay, state));
                    self.judging = Some(Judging::new(timeline, replay, 0, outbox));
                }
                Err(_) => self.go_on(outbox),
            },
            Reply::Missing(game) if is_awaited(game) => self.go_on(outbox),
            _ => {}
        }
    }

    pub fn worked(&mut self, id: JobId, answer: &Answer, outbox: &mut Outbox) {
        let (Some(judging), Some(&game)) = (&mut self.judging, self.left.last()) else { return };
        if judging.answer(id, answer, outbox) {
            outbox.ask(Ask::Log(judging.findings(game)));
            self.go_on(outbox);
        }
    }

    pub fn stop(&mut self) {
        self.judging = None;
        self.left.clear();
    }

    /// How far it has come, until it is done.
    pub fn meter(&self) -> Option<Block> {
        if self.is_done() {
            return None;
        }
        let in_hand =
            self.judging.as_ref().map_or(0.0, |it| it.done() as f32 / it.piece_count() as f32);
        Some(Block::Meter(Meter {
            label: words::plural(self.left.len(), "Analysing 1 game...", "Analysing {n} games..."),
            done: ((self.all - self.left.len()) as f32 + in_hand) / self.all as f32,
        }))
    }
}
