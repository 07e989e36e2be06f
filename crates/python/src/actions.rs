//! The steps that an agent takes, and what they earn.

use linefall_bot::duel::record_turn;
use linefall_bot::{Choice, Pose};
use linefall_engine::family::continuous::Spin;
use linefall_engine::matches::Playable;
use linefall_engine::{Button, Game, Input, Log, Rules, Time};
use pyo3::prelude::*;

use crate::arguments;

/// The length of a step by keys, in rulesets that have no frames of their own.
const STEP_MS: u64 = 20;

/// How a game is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actions {
    Keys,
    Placements,
}

impl Actions {
    pub fn named(name: &str) -> PyResult<Self> {
        arguments::one_of("actions", name, &[Self::Keys, Self::Placements], Self::name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Keys => "keys",
            Self::Placements => "placements",
        }
    }
}

/// What a step is rewarded for.
#[derive(Clone, Copy)]
pub enum Reward {
    Lines,
    Score,
    Attack,
}

impl Reward {
    pub fn named(name: &str) -> PyResult<Self> {
        arguments::one_of(
            "reward",
            name,
            &[Self::Lines, Self::Score, Self::Attack],
            |it| match it {
                Self::Lines => "lines",
                Self::Score => "score",
                Self::Attack => "attack",
            },
        )
    }

    /// How much of it `game` has earned so far.
    #[inline]
    pub fn total(self, game: &Game) -> u64 {
        match self {
            Self::Lines => game.stats().lines.into(),
            Self::Score => game.score(),
            Self::Attack => game.stats().attack.into(),
        }
    }
}

/// The keys that an agent has, by their numbers. The first is no key at all.
pub fn keys(rules: &Rules) -> Vec<Option<Button>> {
    let mut keys = vec![None];
    for button in rules.buttons().iter() {
        if !matches!(button, Button::Pause | Button::LeftWall | Button::RightWall) {
            keys.push(Some(button));
        }
    }
    keys
}

pub fn key_name(key: Option<Button>) -> &'static str {
    key.map_or("none", Button::name)
}

/// When step number `step` by keys ends, counting from 1.
#[inline]
pub fn frame_end(rules: &Rules, step: u64) -> Time {
    match rules.frame_rate() {
        // A replay counts whole milliseconds.
        Some(rate) => rate.time_of(step).ceil_millis(),
        None => Time::from_millis(step * STEP_MS),
    }
}

/// Taps `key`, and plays on to the end of step number `step`.
#[inline]
pub fn tap(board: &mut impl Playable, key: Option<Button>, step: u64, log: &mut Log) {
    if let Some(button) = key {
        let now = board.game().now();
        board.apply(now, Input::Press(button), log);
        board.apply(now, Input::Release(button), log);
    }
    board.advance(frame_end(board.game().rules(), step), log);
}

/// Dropping the piece from where it is, which is what an illegal action does.
pub fn straight_drop(game: &Game) -> Option<Choice> {
    let pose = Pose::from(game.board().dropped(game.piece()?));
    Some(Choice { hold: false, pose, spin: Spin::None })
}

/// Plays `choice`, or a straight drop if there is none.
pub fn place_or_drop(board: &mut impl Playable, choice: Option<Choice>, log: &mut Log) {
    if let Some(choice) = choice.or_else(|| straight_drop(board.game())) {
        record_turn(board, choice, log);
    }
}
