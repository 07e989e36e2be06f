//! The JavaScript article's game: the piece falls by pixels and collides as rectangles.
//!
//! The piece is kept as its upper row and the pixels by which it is below that. Its tiles overlap
//! the cells of one row when that is 0 and of two otherwise, so the cell test is exact.

use super::Pad;
use super::key_repeat::KeyRepeat;
use crate::play::Play;
use crate::rules::within;
use crate::{Attempt, Button, Buttons, Cell, Counter, Event, FrameRate, Log, Outcome, Piece, Turn};

/// The numbers of a gliding ruleset.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("smooth")?;
/// let smooth = rules.gliding().ok_or("not gliding")?;
/// assert_eq!((smooth.tile_width, smooth.tile_height), (23, 30));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Gliding {
    /// Ticks a second.
    pub rate: FrameRate,
    /// A tile's width in pixels.
    #[serde(deserialize_with = "within::<_, _, 8, 100>")]
    pub tile_width: u8,
    /// A tile's height in pixels.
    #[serde(deserialize_with = "within::<_, _, 8, 100>")]
    pub tile_height: u8,
    /// A held direction moves on its first tick, and on every tick from this one.
    #[serde(deserialize_with = "within::<_, _, 2, 255>")]
    pub repeat_from: u8,
    /// The fall in one tick, at the start.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub fall_px: u8,
    /// The fall grows by a pixel for every this many lines.
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub lines_a_pixel: u16,
    /// What Down adds in one tick.
    #[serde(deserialize_with = "within::<_, _, 1, 255>")]
    pub drop_px: u8,
}

/// The moves of a piece that can be between rows. Play and the test bench both use them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Glider {
    pub rules: Gliding,
    pub pixels_down: u8,
}

impl Glider {
    pub fn new(rules: Gliding, play: &mut Play) -> Self {
        let piece = play.deal();
        play.enter_or_lose(piece, &mut Log::new());
        Self { rules, pixels_down: 0 }
    }

    /// Between two rows, a piece must be clear in both.
    pub fn blocker(&self, piece: Piece, why: Attempt, play: &Play, log: &mut Log) -> Option<Cell> {
        let upper = play.blocker(piece, why, log);
        if upper.is_some() || self.pixels_down == 0 {
            return upper;
        }
        play.blocker(piece.moved((0, -1)), why, log)
    }

    pub fn shift(&self, columns: i8, play: &mut Play, log: &mut Log) {
        let Some(piece) = play.piece else { return };
        let target = piece.moved((columns, 0));
        let fits = self.blocker(target, Attempt::Shift(columns), play, log).is_none();
        if fits {
            play.piece = Some(target);
        }
        play.report_shift(columns, fits, log);
    }

    pub fn turn(&self, play: &mut Play, log: &mut Log) {
        let Some(piece) = play.piece else { return };
        let turn = Turn::Clockwise;
        let test = |piece, kick| self.blocker(piece, Attempt::Turn(turn, kick), play, log);
        if let Some(turned) = play.rules.turn_with(piece, turn, test) {
            play.piece = Some(turned.piece);
            log.push(Event::Turned);
        }
    }

    /// Moves down as far as it can. Sticks, and returns `true`, if it was already in contact.
    pub fn descend(&mut self, pixels: u32, play: &mut Play, log: &mut Log) -> bool {
        let mut to_go = pixels;
        while to_go > 0
            && let Some(piece) = play.piece
        {
            let below = piece.moved((0, -1));
            if self.pixels_down == 0 && !play.fits(below, Attempt::Fall, log) {
                break;
            }
            let to_next_row = self.rules.tile_height - self.pixels_down;
            let step = to_go.min(to_next_row.into());
            to_go -= step;
            self.pixels_down += step as u8;
            if self.pixels_down == self.rules.tile_height {
                self.pixels_down = 0;
                play.piece = Some(below);
            }
        }
        let is_stuck = to_go == pixels;
        if is_stuck {
            stick(play, log);
        }
        is_stuck
    }

    /// Moves up one step, stopping at a tile overhead or at the spawn height.
    pub fn lift(&mut self, play: &mut Play, log: &mut Log) {
        let mut to_go = self.rules.drop_px;
        while to_go > 0
            && let Some(piece) = play.piece
        {
            if self.pixels_down == 0 {
                let above = piece.moved((0, 1));
                let too_high = above.origin().y > play.rules.spawn(piece.kind()).origin().y;
                if too_high || !play.fits(above, Attempt::Lift, log) {
                    break;
                }
                play.piece = Some(above);
                self.pixels_down = self.rules.tile_height;
            }
            let step = to_go.min(self.pixels_down);
            to_go -= step;
            self.pixels_down -= step;
        }
    }
}

fn stick(play: &mut Play, log: &mut Log) {
    let Some(lock) = play.write() else { return };
    play.report(lock, log);
    play.clear(log);
    if lock.piece.top() as usize >= play.rules.rows() {
        play.end(Outcome::Lost, log);
    } else if play.outcome.is_none() {
        let piece = play.deal();
        play.enter_or_lose(piece, log);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GlidingState {
    pub glider: Glider,
    left: KeyRepeat,
    right: KeyRepeat,
}

impl GlidingState {
    pub fn new(rules: Gliding, down: Buttons, play: &mut Play) -> Self {
        Self {
            glider: Glider::new(rules, play),
            left: KeyRepeat::new(Button::Left, rules.repeat_from, down),
            right: KeyRepeat::new(Button::Right, rules.repeat_from, down),
        }
    }

    pub fn tick(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        let rules = self.glider.rules;
        if self.left.acts(pad) {
            self.glider.shift(-1, play, log);
        }
        if self.right.acts(pad) {
            self.glider.shift(1, play, log);
        }
        if pad.pressed.has(Button::Clockwise) {
            self.glider.turn(play, log);
        }
        if pad.held.has(Button::SoftDrop) && self.glider.descend(rules.drop_px.into(), play, log) {
            // The new piece first moves on the next tick.
            return;
        }
        let fall = u32::from(rules.fall_px) + play.lines / u32::from(rules.lines_a_pixel);
        self.glider.descend(fall, play, log);
    }

    /// Sticks the piece where it is.
    pub fn land(&mut self, play: &mut Play, log: &mut Log) {
        self.glider.pixels_down = 0;
        stick(play, log);
    }

    pub fn counters(&self) -> Vec<Counter> {
        let Glider { rules, pixels_down } = self.glider;
        vec![
            self.left.counter("Left held, frames"),
            self.right.counter("Right held, frames"),
            Counter::new("Below its row, px", pixels_down, rules.tile_height),
        ]
    }
}
