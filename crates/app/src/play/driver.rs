//! Whoever gives a board its inputs. People and bots use the same ones.

use std::collections::VecDeque;

use linefall_bot::{Aim, Choice, Pilot};
use linefall_engine::replay::{Player, Timeline};
use linefall_engine::{Button, Game, Input, Log, Time};

use super::line_up::strength_of;
use crate::host::Stroke;
use crate::job::{Job, JobId};
use crate::outbox::Outbox;

/// More inputs than this, all waiting for frames, are no person's.
const MOST_WAITING: usize = 64;

pub enum Driver {
    Person(Person),
    Bot(Box<BotDriver>),
}

impl Driver {
    /// The driver for a seat of `player`.
    pub fn of(player: &Player, outbox: &mut Outbox) -> Self {
        let Some(strength) = strength_of(player) else { return Self::Person(Person::default()) };
        let mut bot = BotDriver::new(Pilot::new(strength, outbox.new_seed()));
        bot.by_program = *player == Player::Bot(Player::PROGRAM.into());
        Self::Bot(Box::new(bot))
    }

    /// Applies the inputs that it has ready.
    pub fn drive(&mut self, board: &mut Timeline, log: &mut Log) {
        let now = board.game().now();
        match self {
            Self::Person(person) => {
                while let Some(input) = person.next_input(board.game()) {
                    board.apply(now, input, log);
                }
            }
            Self::Bot(bot) => {
                if let Some(input) = bot.pilot.act(board.game()) {
                    board.apply(now, input, log);
                }
            }
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    /// Gives a bot the answer to a job. It ignores one that it did not ask for.
    pub fn answer(&mut self, id: JobId, moves: &[Choice]) {
        if let Self::Bot(bot) = self {
            bot.answer(id, moves);
        }
    }

    /// Tells a bot that its job will not be answered.
    pub fn work_failed(&mut self) {
        if let Self::Bot(bot) = self {
            bot.give_up();
        }
    }

    /// When it next has an input for `game`.
    pub fn due(&self, game: &Game) -> Option<Time> {
        let deadline = game.next_deadline()?;
        match self {
            Self::Person(person) if person.waiting.is_empty() => None,
            Self::Person(_) => Some(deadline.ceil_millis()),
            Self::Bot(bot) => bot.pilot.due(game),
        }
    }
}

/// A person's inputs that the game has yet to take.
///
/// In a ruleset with frames, a second press within one frame would look like the first still held.
/// So it waits here for the next.
#[derive(Default)]
pub struct Person {
    waiting: VecDeque<Input>,
}

impl Person {
    pub fn steer(&mut self, button: Button, stroke: Stroke) {
        if stroke == Stroke::Up {
            self.waiting.push_back(Input::Release(button));
            return;
        }
        // The system's repeats must not pile up, or the piece would go on after the key is let go.
        let is_behind = stroke == Stroke::Repeat && !self.waiting.is_empty();
        if is_behind || self.waiting.len() > MOST_WAITING {
            return;
        }
        self.waiting.push_back(Input::Press(button));
        if stroke != Stroke::Down {
            self.waiting.push_back(Input::Release(button));
        }
    }

    /// The next input, if `game` can take it now.
    pub fn next_input(&mut self, game: &Game) -> Option<Input> {
        let &input = self.waiting.front()?;
        if let Input::Press(button) = input
            && game.accepts(input)
            && game.would_merge(button)
        {
            return None;
        }
        self.waiting.pop_front()
    }

    pub fn forget(&mut self) {
        self.waiting.clear();
    }
}

/// A pilot whose thinking is done by jobs.
pub struct BotDriver {
    pub pilot: Pilot,
    /// Whether a program chooses, and the pilot only presses the keys.
    pub by_program: bool,
    /// The job whose answer it is waiting for.
    awaited: Option<JobId>,
}

impl BotDriver {
    pub fn new(pilot: Pilot) -> Self {
        Self { pilot, by_program: false, awaited: None }
    }

    /// Sends off its question, if it has one.
    pub fn ask(&mut self, game: &Game, aim: Aim, outbox: &mut Outbox) {
        let Some(sight) = self.pilot.question(game) else { return };
        let job = Job::Think {
            rules: game.rules().into(),
            sight,
            aim,
            strength: self.pilot.strength(),
            seed: outbox.new_seed(),
            by_program: self.by_program,
        };
        self.awaited = Some(outbox.work(&job));
    }

    pub fn answer(&mut self, id: JobId, moves: &[Choice]) {
        if self.awaited == Some(id) {
            self.awaited = None;
            self.pilot.answer(moves.first().copied());
        }
    }

    /// No answer will come, so the pilot makes a quick choice of its own.
    pub fn give_up(&mut self) {
        if let Some(id) = self.awaited {
            self.answer(id, &[]);
        }
    }
}
