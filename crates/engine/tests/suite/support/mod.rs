//! A game at the keys, in the words that the tests use.

pub mod person;

use std::ops::Deref;

use linefall_engine::{Button, Game, Input, Lock, Log, Piece, Rules, Setup, Time};

pub fn rules(name: &str) -> Rules {
    Rules::builtin(name).unwrap()
}

/// A built-in ruleset with each `(from, to)` changed in its text.
pub fn edited(name: &str, changes: &[(&str, &str)]) -> Rules {
    let change = |text: String, (from, to): &(&str, &str)| {
        assert!(text.contains(from), "{name} has no {from:?}");
        text.replace(from, to)
    };
    Rules::parse(&changes.iter().fold(rules(name).text().into(), change)).unwrap()
}

/// Starts from `board`, top row first, and deals `queue` first.
pub fn setup(board: &[&str], queue: &str) -> Setup {
    Setup::position(board, queue)
}

/// Every picture of a piece, side by side, a string for each row.
pub fn pictures(rules: &Rules, letter: char) -> Vec<String> {
    let piece = rules.piece(rules.kind(letter).unwrap());
    let places = 0..piece.size() as i8;
    let row = |y| {
        let draw = |shape: &linefall_engine::Shape| -> String {
            let cell = |x| if shape.cells().any(|cell| cell == (x, y)) { '#' } else { '.' };
            places.clone().map(cell).collect()
        };
        piece.pictures().iter().map(draw).collect::<Vec<_>>().join(" ")
    };
    places.clone().map(row).collect()
}

/// The leftmost column that `piece` covers.
pub fn left_of(piece: Piece) -> i8 {
    piece.cells().map(|cell| cell.x).min().unwrap()
}

/// A game and its log. A tick is a frame, or a millisecond where there are no frames.
#[derive(Clone)]
pub struct Player {
    pub game: Game,
    pub log: Log,
    pub ticks: u64,
}

impl Deref for Player {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl Player {
    pub fn new(name: &str, board: &[&str], queue: &str) -> Self {
        Self::with(&rules(name), &setup(board, queue))
    }

    pub fn with(rules: &Rules, setup: &Setup) -> Self {
        Self { game: Game::new(rules, setup).unwrap(), log: Log::new(), ticks: 0 }
    }

    pub fn wait(&mut self, ticks: u64) -> &mut Self {
        self.ticks += ticks;
        let rate = self.rules().frame_rate();
        let to = rate.map_or(Time::from_millis(self.ticks), |rate| rate.time_of(self.ticks));
        self.game.advance(to, &mut self.log);
        self
    }

    /// Waits until `done`, and returns how many ticks that took.
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) -> u64 {
        let start = self.ticks;
        while !done(self) {
            assert!(self.ticks - start < 100_000, "it never happened");
            self.wait(1);
        }
        self.ticks - start
    }

    pub fn wait_for_lock(&mut self) -> u64 {
        let pieces = self.stats().pieces;
        self.wait_until(|game| game.stats().pieces > pieces)
    }

    pub fn wait_for_piece(&mut self) -> u64 {
        self.wait_until(|game| game.piece().is_some())
    }

    pub fn wait_for_fall(&mut self) -> u64 {
        let row = self.row();
        self.wait_until(|game| game.row() < row)
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.game.apply(self.now(), input, &mut self.log);
        self
    }

    pub fn press(&mut self, button: Button) -> &mut Self {
        self.input(Input::Press(button))
    }

    pub fn release(&mut self, button: Button) -> &mut Self {
        self.input(Input::Release(button))
    }

    pub fn hold_for(&mut self, button: Button, ticks: u64) -> &mut Self {
        self.press(button).wait(ticks).release(button)
    }

    /// Where there are frames, each tap takes two: one down and one up. Elsewhere it takes no time.
    pub fn tap(&mut self, buttons: &[Button]) -> &mut Self {
        let ticks = self.rules().frame_rate().is_some().into();
        buttons.iter().fold(self, |game, &button| game.hold_for(button, ticks).wait(ticks))
    }

    /// Holds Down until the piece locks.
    pub fn push_down(&mut self) -> &mut Self {
        self.press(Button::SoftDrop).wait_for_lock();
        self.release(Button::SoftDrop)
    }

    /// The ticks, of the next `ticks`, on which the piece changes column.
    pub fn shifts_in(&mut self, ticks: u64) -> Vec<u64> {
        (1..=ticks).filter(|_| self.column() != self.wait(1).column()).collect()
    }

    pub fn falling(&self) -> Piece {
        self.piece().expect("a piece is falling")
    }

    /// The falling piece's leftmost column.
    pub fn column(&self) -> i8 {
        left_of(self.falling())
    }

    /// The falling piece's lowest row.
    pub fn row(&self) -> i8 {
        self.falling().bottom()
    }

    pub fn letter(&self) -> char {
        self.rules().piece(self.falling().kind()).letter()
    }

    pub fn picture(&self) -> Vec<String> {
        self.field().picture(self.rules())
    }

    pub fn last_lock(&self) -> Lock {
        *self.log.locks().last().expect("a piece has locked")
    }

    pub fn counter(&self, name: &str) -> i64 {
        self.counters().iter().find(|counter| counter.name.starts_with(name)).unwrap().value
    }
}

/// The first `count` pieces that `seed` deals under rules whose first piece appears at once.
pub fn first_pieces(rules: &Rules, count: u64) -> impl Iterator<Item = Piece> {
    (0..count).map(|seed| Player::with(rules, &Setup { seed, ..Setup::default() }).falling())
}

/// Checks that `values` take `distinct` values, each within a fifth of its fair share.
pub fn assert_even<T: Ord + std::fmt::Debug>(values: impl Iterator<Item = T>, distinct: usize) {
    let mut counts = std::collections::BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    let share = counts.values().sum::<usize>() / distinct;
    assert_eq!(counts.len(), distinct, "{counts:?}");
    assert!(counts.values().all(|count| count.abs_diff(share) < share / 5), "{counts:?}");
}
