//! A game with its inputs, which is quick to copy and can become a replay.

use std::sync::Arc;

use linefall_bot::duel::await_piece;
use linefall_engine::matches::Playable;
use linefall_engine::replay::{Recording, Stamped, Timeline};
use linefall_engine::{Game, Input, Log, Rules, Setup, SetupError, Time};

/// How many inputs a game keeps to itself before it adds them to those that its copies share.
const RECENT: usize = 256;

/// A [`Timeline`] also keeps every lock and many copies of the game, and a search copies it often.
#[derive(Clone)]
pub struct Recorded {
    pub game: Game,
    /// The start of its recording. Copies share it, so a long game is as quick to copy as a new one.
    earlier: Arc<Recording>,
    recent: Vec<Stamped>,
}

impl Recorded {
    pub fn new(rules: &Rules, setup: Setup) -> Result<Self, SetupError> {
        let game = Game::new(rules, &setup)?;
        let in_turns = setup.in_turns;
        let recording =
            Recording { rules: rules.clone(), setup, inputs: Vec::new(), end: Time::ZERO };
        let mut recorded = Self { game, earlier: Arc::new(recording), recent: Vec::new() };
        if in_turns {
            await_piece(&mut recorded, &mut Log::new());
        }
        Ok(recorded)
    }

    pub fn of(timeline: &Timeline) -> Self {
        let earlier = Arc::new(timeline.recording().clone());
        Self { game: timeline.game().clone(), earlier, recent: Vec::new() }
    }

    pub fn is_in_turns(&self) -> bool {
        self.earlier.setup.in_turns
    }

    pub fn recording(&self) -> Recording {
        let mut recording = Recording::clone(&self.earlier);
        recording.inputs.extend(&self.recent);
        recording.end = self.game.now().ceil_millis();
        recording
    }

    pub fn timeline(&self) -> Timeline {
        Timeline::play(&self.recording()).expect("the game began from this setup")
    }
}

impl Playable for Recorded {
    fn game(&self) -> &Game {
        &self.game
    }

    fn advance(&mut self, to: Time, log: &mut Log) {
        self.game.advance(to, log);
    }

    fn apply(&mut self, at: Time, input: Input, log: &mut Log) {
        self.game.advance(at, log);
        if self.game.accepts(input) {
            self.recent.push(Stamped { millis: self.game.now().millis() as u32, input });
            self.game.apply(at, input, log);
        }
        if self.recent.len() >= RECENT {
            Arc::make_mut(&mut self.earlier).inputs.append(&mut self.recent);
        }
    }
}
