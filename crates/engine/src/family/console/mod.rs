//! The 1989 console game, frame by frame, oddities included.

mod generator;
mod memory;
mod readout;
mod tally;

use std::sync::Arc;

pub(crate) use generator::Generator;
use memory::SpareSlots;
use readout::Observer;
pub use readout::{DROUGHT, Readout, Taps};
pub use tally::{MOST_SCORE, level_after};

use super::Pad;
use crate::play::Play;
use crate::rules::{Table, number, numbers, within};
use crate::{Attempt, Button, Buttons, Counter, FrameRate, Goal, Log, Outcome, Setup, Turn};

/// The numbers of a console ruleset.
///
/// ```
/// # use linefall_engine::Rules;
/// # use linefall_engine::family::Family;
/// let rules = Rules::builtin("nes")?;
/// let Family::Console(nes) = rules.family() else { unreachable!() };
/// assert_eq!(nes.gravity_frames.at(18), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Console {
    /// Frames a second.
    pub rate: FrameRate,
    /// A held direction repeats when its count reaches this.
    #[serde(deserialize_with = "within::<_, _, 1, 250>")]
    pub das_limit: u8,
    /// The count after a repeat.
    #[serde(deserialize_with = "within::<_, _, 0, 250>")]
    pub das_reset: u8,
    /// Frames before the first piece falls.
    #[serde(deserialize_with = "number")]
    pub opening_wait: u8,
    /// Frames a row, by level.
    #[serde(deserialize_with = "numbers")]
    pub gravity_frames: Table<u8>,
    /// Points by lines cleared, before the level multiplies them.
    #[serde(deserialize_with = "numbers")]
    pub points: Table<u16>,
}

/// The redraw count at which the picture is up to date, and waiting tasks go on.
const DRAWN: u8 = 5;
const WIPE_STEPS: u8 = 5;

/// What the console does with its next frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    Fall,
    Lock,
    /// Checks row `y`, with `left` rows to go.
    Scan {
        y: i8,
        left: u8,
    },
    Wipe {
        steps: u8,
    },
    Tally,
    Idle {
        left: u8,
    },
    Spawn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ConsoleState {
    rules: Arc<Console>,
    task: Task,
    /// The frame count, modulo 4.
    phase: u8,
    paused: bool,
    skip_task: bool,
    /// Frames since the piece last fell.
    fall: u8,
    /// Frames for which a direction has been held.
    das: u8,
    /// Frames for which Down has been held. Below 0, it counts the opening wait instead.
    soft: i16,
    /// Rows that Down has pushed the piece without a break.
    push: u8,
    /// How much of the picture has been redrawn, up to [`DRAWN`].
    redraw: u8,
    /// Rows removed by this piece and not yet tallied.
    cleared: u8,
    spare: SpareSlots,
    capped_score: bool,
    observer: Observer,
}

impl ConsoleState {
    pub fn new(rules: &Arc<Console>, setup: &Setup, play: &mut Play) -> Self {
        // The dealer has drawn the first piece. The console steps before it draws the second.
        play.dealer.generator.step();
        let piece = play.deal();
        play.enter(piece, &mut Log::new());
        if let Goal::TypeB(height) = setup.goal {
            memory::fill_garbage(height, play);
        }
        play.lines = setup.lines.into();
        if !matches!(setup.goal, Goal::TypeB(_)) {
            play.level = (1..=play.lines).fold(play.level, tally::level_after);
        }
        Self {
            rules: rules.clone(),
            task: Task::Fall,
            phase: setup.console.phase % 4,
            paused: false,
            skip_task: false,
            fall: 0,
            das: 0,
            soft: -i16::from(rules.opening_wait),
            push: 0,
            redraw: 0,
            cleared: 0,
            spare: SpareSlots::default(),
            capped_score: setup.capped_score,
            observer: Observer::default(),
        }
    }

    pub fn skip_opening(&mut self) {
        self.soft = 0;
    }

    pub fn frame(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        self.phase = (self.phase + 1) % 4;
        play.dealer.generator.step();
        if self.paused {
            if pad.pressed == Buttons::NONE.with(Button::Pause) {
                self.paused = false;
                self.redraw = 0;
            }
            return;
        }
        self.draw(play);
        if !std::mem::take(&mut self.skip_task) {
            self.fall = self.fall.saturating_add(1);
            self.run_task(pad, play, log);
            // The record runs use this: exactly these three buttons cost the game a frame.
            self.skip_task =
                pad.held == Buttons::from_iter([Button::Left, Button::Right, Button::SoftDrop]);
        }
        self.paused = pad.pressed.has(Button::Pause);
    }

    fn draw(&mut self, play: &mut Play) {
        match self.task {
            Task::Wipe { steps } if self.phase == 1 => {
                play.step_clear();
                let steps = steps + 1;
                self.task = if steps == WIPE_STEPS { Task::Tally } else { Task::Wipe { steps } };
            }
            Task::Wipe { .. } => {}
            _ => self.redraw = DRAWN.min(self.redraw + 1),
        }
    }

    fn run_task(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        match self.task {
            Task::Fall => {
                self.shift(pad, play, log);
                let turns = [Turn::Clockwise, Turn::CounterClockwise];
                if let Some(turn) = turns.into_iter().find(|turn| pad.pressed.has(turn.button())) {
                    play.turn(turn, log);
                }
                self.drop(pad, play, log);
            }
            Task::Lock => self.lock(play, log),
            Task::Scan { y, left } if self.redraw == DRAWN => self.scan(y, left, play),
            Task::Tally => self.tally(play, log),
            Task::Idle { left: 1 } => self.task = Task::Spawn,
            Task::Idle { left } => self.task = Task::Idle { left: left - 1 },
            Task::Spawn if self.redraw == DRAWN => {
                let piece = play.deal();
                play.enter(piece, log);
                self.observer.dealt(play);
                self.fall = 0;
                self.soft = 0;
                self.task = Task::Fall;
            }
            Task::Scan { .. } | Task::Wipe { .. } | Task::Spawn => {}
        }
    }

    fn shift(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        if pad.held.has(Button::SoftDrop) || !has_direction(pad.held) {
            return;
        }
        let columns = if pad.held.has(Button::Right) { 1 } else { -1 };
        if has_direction(pad.pressed) {
            self.das = 0;
            self.observer.tapped(columns, play.now);
        } else {
            self.das += 1;
            if self.das < self.rules.das_limit {
                return;
            }
            self.das = self.rules.das_reset;
        }
        if !play.shift(columns, log) {
            self.das = self.rules.das_limit;
        }
    }

    fn drop(&mut self, pad: Pad, play: &mut Play, log: &mut Log) {
        let down_pressed = pad.pressed.has(Button::SoftDrop);
        if self.soft < 0 {
            if !down_pressed {
                self.soft += 1;
                return;
            }
            self.soft = 0;
        }
        let only_down = pad.held.has(Button::SoftDrop) && !has_direction(pad.held);
        let mut forced = false;
        if self.soft == 0 {
            if down_pressed && only_down {
                self.soft = 1;
            }
        } else if !only_down {
            self.soft = 0;
            self.push = 0;
        } else if self.soft == 1 {
            self.soft = 2;
        } else {
            self.soft = 1;
            self.push = self.push.saturating_add(1);
            forced = true;
        }
        if forced || self.fall >= self.gravity(play) {
            self.fall = 0;
            if !play.fall(log) {
                self.land(play);
            }
        }
    }

    /// The piece has come to rest. It locks in a later frame.
    pub fn land(&mut self, play: &Play) {
        self.task = Task::Lock;
        self.lower_redraw(play);
    }

    pub fn is_locking(&self) -> bool {
        self.task == Task::Lock
    }

    fn gravity(&self, play: &Play) -> u8 {
        self.rules.gravity_frames.at(play.level as usize)
    }

    /// The picture is redrawn four rows a frame from the piece down, so a high piece waits longer.
    fn lower_redraw(&mut self, play: &Play) {
        let below_top = (play.rules.rows() - 1) as i8 - first_scanned_row(play);
        self.redraw = self.redraw.min(below_top as u8 / 4);
    }

    fn lock(&mut self, play: &mut Play, log: &mut Log) {
        let Some(piece) = play.piece else { return };
        if !play.fits(piece, Attempt::Spawn, log) {
            play.end(Outcome::Lost, log);
            return;
        }
        if self.redraw < DRAWN {
            return;
        }
        self.lower_redraw(play);
        let left = play.rules.piece(piece.kind()).size();
        let y = first_scanned_row(play);
        self.task = Task::Scan { y, left };
        if let Some(mut lock) = play.write() {
            // A full row that the scan will not reach stays where it is.
            let scanned = y + 1 - left as i8..=y;
            lock.rows = lock.rows.iter().filter(|&row| scanned.contains(&(row as i8))).collect();
            play.show_clear(lock.rows, WIPE_STEPS);
            play.report(lock, log);
        }
    }

    fn scan(&mut self, y: i8, left: u8, play: &mut Play) {
        if y >= 0 && play.board().full_rows().has(y as usize) {
            self.spare.remove_row(y as usize, play);
            self.cleared += 1;
        }
        if left > 1 {
            self.task = Task::Scan { y: y - 1, left: left - 1 };
        } else {
            self.redraw = 0;
            self.task = if self.cleared > 0 { Task::Wipe { steps: 0 } } else { Task::Tally };
        }
    }

    fn tally(&mut self, play: &mut Play, log: &mut Log) {
        let lines = std::mem::take(&mut self.cleared);
        let level_before = play.level;
        if !matches!(play.goal, Goal::TypeB(_)) {
            let totals = (1..=u32::from(lines)).map(|line| play.lines + line);
            play.set_level(totals.fold(play.level, tally::level_after), log);
        }
        let points = u64::from(self.rules.points.at(lines.into())) * u64::from(play.level + 1);
        let score = tally::with_soft_drop(play.score, std::mem::take(&mut self.push));
        play.score = score + points;
        if self.capped_score {
            play.score = play.score.min(MOST_SCORE);
        }
        self.observer.tallied(lines, level_before, play);
        play.clearing = None;
        play.count_lines(lines, log);
        self.task = Task::Idle { left: 2 };
    }

    pub fn readout(&self) -> Readout {
        Readout { das: self.das, ..self.observer.readout }
    }

    pub fn counters(&self, play: &Play) -> Vec<Counter> {
        vec![
            Counter::new("DAS, frames", self.das, self.rules.das_limit),
            Counter::new("Gravity, frames", self.fall, self.gravity(play)),
            Counter::new("Soft drop, frames", self.soft, 3),
            Counter::new("Redraw, frames", self.redraw, DRAWN),
        ]
    }
}

fn has_direction(buttons: Buttons) -> bool {
    buttons.has(Button::Left) || buttons.has(Button::Right)
}

/// The top of the piece's grid, or of the field if that is lower.
fn first_scanned_row(play: &Play) -> i8 {
    let top = play.rules.rows() as i8 - 1;
    play.piece.map_or(top, |piece| piece.origin().y.min(top))
}

/// What the ending screen adds for winning type B at `level` over garbage of `height`.
///
/// ```
/// # use linefall_engine::family::console::type_b_bonus;
/// assert_eq!(type_b_bonus(9, 5), 14_000);
/// ```
pub fn type_b_bonus(level: u32, height: u8) -> u64 {
    1000 * u64::from(level % 10 + u32::from(height))
}
