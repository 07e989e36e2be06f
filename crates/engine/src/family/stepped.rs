//! The Flash article's game: a row at a time, flashing bars, and no end.

use super::Pad;
use super::key_repeat::KeyRepeat;
use crate::play::Play;
use crate::rules::within;
use crate::{Button, Buttons, Counter, FrameRate, Log, Turn};

/// The numbers of a stepped ruleset.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::Family;
/// let rules = Rules::builtin("flash")?;
/// let Family::Stepped(flash) = rules.family() else { unreachable!() };
/// assert_eq!(flash.gravity_frames, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Stepped {
    /// Frames a second.
    pub rate: FrameRate,
    /// A held direction moves on its first frame, and on every frame from this one.
    #[serde(deserialize_with = "within::<_, _, 2, 255>")]
    pub repeat_from: u8,
    /// Frames between falls.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub gravity_frames: u8,
    /// Frames for which full rows flash.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub flash_frames: u8,
    /// Frames for which the bars are on, and then off.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub blink_frames: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SteppedState {
    rules: Stepped,
    left: KeyRepeat,
    right: KeyRepeat,
    gravity: u8,
}

impl SteppedState {
    pub fn new(rules: Stepped, down: Buttons, play: &mut Play) -> Self {
        spawn(play, &mut Log::new());
        Self {
            rules,
            left: KeyRepeat::new(Button::Left, rules.repeat_from, down),
            right: KeyRepeat::new(Button::Right, rules.repeat_from, down),
            gravity: 0,
        }
    }

    pub fn frame(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        if self.left.acts(pad) {
            play.shift(-1, log);
        }
        if self.right.acts(pad) {
            play.shift(1, log);
        }
        if pad.pressed.has(Button::Clockwise) {
            play.turn(Turn::Clockwise, log);
        }
        if play.clearing.is_some() {
            if play.step_clear() {
                play.clear(log);
            }
            return;
        }
        if pad.held.has(Button::SoftDrop) {
            play.fall(log);
        }
        self.gravity = (self.gravity + 1) % self.rules.gravity_frames;
        if self.gravity == 0 && !play.fall(log) {
            self.land(play, log);
        }
    }

    pub fn land(&self, play: &mut Play, log: &mut Log) {
        let Some(lock) = play.write() else { return };
        play.show_clear(lock.rows, self.rules.flash_frames);
        play.report(lock, log);
        if lock.rows.is_empty() {
            play.count_lines(0, log);
        }
        spawn(play, log);
    }

    pub fn counters(&self, play: &Play) -> Vec<Counter> {
        let flash = play.clearing.as_ref().map_or(0, |clearing| clearing.step);
        vec![
            self.left.counter("Left held, frames"),
            self.right.counter("Right held, frames"),
            Counter::new("Gravity, frames", self.gravity, self.rules.gravity_frames),
            Counter::new("Flash, frames", flash, self.rules.flash_frames),
        ]
    }
}

/// A new piece is not tested against the board, which is why the game never ends.
fn spawn(play: &mut Play, log: &mut Log) {
    let piece = play.deal();
    play.enter(piece, log);
}
