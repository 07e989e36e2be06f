//! The figures that players of the console game follow, which the console itself did not show.

use super::{Console, tally};
use crate::play::Play;
use crate::{Goal, Time};

/// This many pieces without an I are a drought.
pub const DROUGHT: u32 = 13;
/// A tap that comes later than this after the last starts a new run. It is just over 16 frames.
const LONGEST_TAP_GAP: Time = Time::from_millis(270);
/// The level has stopped mattering long before this many lines.
const FURTHEST_LINE: u16 = 1000;

/// How a console game is going.
///
/// ```
/// # use linefall_engine::{Button, Game, Input, Log, Rules, Setup, Time};
/// let mut game = Game::new(&Rules::builtin("nes")?, &Setup::default())?;
/// game.apply(Time::ZERO, Input::Press(Button::Left), &mut Log::new());
/// game.advance(Time::from_millis(100), &mut Log::new());
/// assert_eq!(game.readout().map(|readout| readout.das), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readout {
    /// The DAS charge. A held direction repeats when it reaches [`Console::das_limit`].
    pub das: u8,
    /// The lines cleared since the last four-line clear.
    pub burn: u32,
    /// The score just after the level first rose.
    pub transition_score: Option<u64>,
    /// The most pieces in a row without an I.
    pub longest_drought: u32,
    /// How often [`DROUGHT`] pieces have come without an I.
    pub droughts: u32,
    /// The latest run of two or more taps.
    pub last_taps: Taps,
    /// All such runs together.
    pub all_taps: Taps,
}

/// Quick taps in one direction, on one piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Taps {
    /// The gaps between them: one fewer than the taps of a run.
    pub gaps: u32,
    /// The length of those gaps together.
    pub span: Time,
}

impl Taps {
    /// Taps a second, if there have been any.
    pub fn hertz(self) -> Option<f32> {
        (self.gaps > 0).then(|| self.gaps as f32 * 1e6 / self.span.micros() as f32)
    }

    fn add(&mut self, gap: Time) {
        self.gaps += 1;
        self.span = self.span + gap;
    }
}

/// The run that the next tap may go on with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    columns: i8,
    last_tap: Time,
    taps: Taps,
}

/// Keeps a [`Readout`] up with a game. It has no effect on play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Observer {
    pub readout: Readout,
    run: Option<Run>,
}

impl Observer {
    /// A piece has been dealt.
    pub fn dealt(&mut self, play: &Play) {
        self.run = None;
        let Some(long) = play.rules.kind('I') else { return };
        let drought = play.stats.drought(long);
        self.readout.longest_drought = self.readout.longest_drought.max(drought);
        if drought == DROUGHT {
            self.readout.droughts += 1;
        }
    }

    /// A direction has been pressed, to move the piece `columns` to the right.
    pub fn tapped(&mut self, columns: i8, now: Time) {
        let mut taps = Taps::default();
        if let Some(run) = self.run
            && run.columns == columns
            && now - run.last_tap <= LONGEST_TAP_GAP
        {
            let gap = now - run.last_tap;
            taps = run.taps;
            taps.add(gap);
            self.readout.last_taps = taps;
            self.readout.all_taps.add(gap);
        }
        self.run = Some(Run { columns, last_tap: now, taps });
    }

    /// A piece has cleared `lines` and been scored. The level was `level_before`.
    pub fn tallied(&mut self, lines: u8, level_before: u32, play: &Play) {
        self.readout.burn = if lines >= 4 { 0 } else { self.readout.burn + u32::from(lines) };
        if play.level != level_before && self.readout.transition_score.is_none() {
            self.readout.transition_score = Some(play.score);
        }
    }
}

impl Console {
    /// The line at which the pieces first get faster, in a game that starts at `level`.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::family::Family;
    /// let rules = Rules::builtin("nes")?;
    /// let Family::Console(nes) = rules.family() else { unreachable!() };
    /// assert_eq!([18, 19, 29].map(|level| nes.first_speed_up(level)), [Some(130), Some(230), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_speed_up(&self, mut level: u32) -> Option<u16> {
        let gravity = self.gravity_frames.at(level as usize);
        for line in 1..=FURTHEST_LINE {
            level = tally::level_after(level, line.into());
            if self.gravity_frames.at(level as usize) != gravity {
                return Some(line);
            }
        }
        None
    }

    /// As [`Game::pace`](crate::Game::pace).
    pub(crate) fn pace(&self, play: &Play) -> Option<u64> {
        let is_top_speed =
            |level| self.gravity_frames.at(level as usize) == self.gravity_frames.at(usize::MAX);
        let last_line = match play.goal {
            Goal::Lines(cap) => cap,
            Goal::Endless if !is_top_speed(play.level) => FURTHEST_LINE,
            _ => return None,
        };
        // What the lines still to come will multiply their points by, added up.
        let mut multipliers = 0;
        let mut level = play.level;
        for line in play.lines + 1..=last_line.into() {
            level = tally::level_after(level, line);
            multipliers += u64::from(level + 1);
            if play.goal == Goal::Endless && is_top_speed(level) {
                break;
            }
        }
        let mut points = 0;
        for (size, count) in (1..).zip(play.stats.clears) {
            points += u64::from(self.points.at(size)) * u64::from(count);
        }
        Some(play.score + (points * multipliers).checked_div(play.stats.lines.into())?)
    }
}
