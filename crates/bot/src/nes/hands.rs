//! How fast a player's fingers and eyes are.

use linefall_engine::family::console::Console;
use linefall_engine::replay::Timeline;
use linefall_engine::{Button, FrameRate, Input, Time};

use super::position;

/// A button must be up for a frame before it counts again.
const FEWEST_TAP_FRAMES: u8 = 2;
/// The frames between the taps of someone who moves by DAS.
const DAS_TAP_FRAMES: u8 = 10;
/// A tap rate is measured only from this many gaps between taps, or more.
const FEWEST_GAPS: u32 = 5;
/// The frames between the taps of someone who has shown no rate: slower than any run of taps.
const UNKNOWN_TAP_FRAMES: u8 = 17;

/// How fast a player's fingers and eyes are, in frames.
///
/// ```
/// # use linefall_bot::nes::Hands;
/// # use linefall_engine::FrameRate;
/// let hands = Hands::tapping(12.0, FrameRate::try_from([60, 1])?).reacting_in(18);
/// assert_eq!(hands, Hands { tap_frames: 5, das: false, reaction: 18 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hands {
    /// The frames from one input to the next tap. A tap may shift and rotate at once.
    /// Anything under 2 counts as 2.
    pub tap_frames: u8,
    /// Whether they also hold a direction, so that the console repeats it.
    pub das: bool,
    /// The frames for which a piece moves before the next box may be used.
    pub reaction: u8,
}

impl Hands {
    /// Hands that move by DAS, and tap only slowly.
    pub const DAS: Self = Self { tap_frames: DAS_TAP_FRAMES, das: true, reaction: 0 };

    /// The fastest hands that tap at most `hz` times a second.
    ///
    /// As players do, it counts the console's 60.1 frames a second as 60.
    pub fn tapping(hz: f64, rate: FrameRate) -> Self {
        let frames = (frames_a_second(rate) / hz).ceil() as u8;
        Self { tap_frames: frames.max(FEWEST_TAP_FRAMES), das: false, reaction: 0 }
    }

    /// The hands that played `timeline`, if it is a console game. They have no reaction time.
    ///
    /// They tap at the player's mean rate within runs of taps, to the nearest frame. A player who
    /// held a direction more often than they tapped it again moves by DAS.
    pub fn shown_in(timeline: &Timeline) -> Option<Self> {
        let game = timeline.game();
        let console = position::console(game.rules())?;
        let taps = game.readout()?.all_taps;
        let tap_frames = match taps.hertz() {
            Some(hz) if taps.gaps >= FEWEST_GAPS => {
                (frames_a_second(console.rate) / f64::from(hz)).round() as u8
            }
            _ => return Some(Self { tap_frames: UNKNOWN_TAP_FRAMES, ..Self::DAS }),
        };
        if holds(timeline, console) > taps.gaps {
            return Some(Self { tap_frames: tap_frames.max(DAS_TAP_FRAMES), ..Self::DAS });
        }
        Some(Self { tap_frames: tap_frames.max(FEWEST_TAP_FRAMES), das: false, reaction: 0 })
    }

    /// The same hands, with a reaction time of `frames`.
    #[must_use]
    pub fn reacting_in(self, frames: u8) -> Self {
        Self { reaction: frames, ..self }
    }

    /// The taps that they make in a second.
    pub fn hz(self, rate: FrameRate) -> f64 {
        frames_a_second(rate) / f64::from(self.tap_frames.max(FEWEST_TAP_FRAMES))
    }
}

/// How often a direction was held for long enough to repeat.
fn holds(timeline: &Timeline, console: &Console) -> u32 {
    let long_enough = console.rate.time_of(console.das_limit.into());
    let mut holds = 0;
    for direction in [Button::Left, Button::Right] {
        let mut pressed_at = Time::ZERO;
        for stamped in &timeline.recording().inputs {
            if stamped.input == Input::Press(direction) {
                pressed_at = stamped.at();
            } else if stamped.input == Input::Release(direction) {
                holds += u32::from(stamped.at() - pressed_at >= long_enough);
            }
        }
    }
    holds
}

fn frames_a_second(rate: FrameRate) -> f64 {
    (rate.frame_at(Time::from_millis(1_000_000)) as f64 / 1000.0).round()
}

/// The frames that pass between a player's inputs under some rules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    /// From any input to the next tap.
    pub tap: usize,
    /// `None` if no direction is ever held.
    pub das: Option<Das>,
    pub reaction: usize,
    /// By which every shift of a piece that is yet to come will be late.
    pub lateness: usize,
}

/// The frames that a held direction takes to shift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Das {
    /// From the press to the first repeat.
    pub delay: usize,
    /// From one repeat to the next.
    pub repeat: usize,
}

impl Timing {
    pub fn new(hands: Hands, console: &Console) -> Self {
        let repeat = console.das_limit.saturating_sub(console.das_reset);
        // Rotations go with the repeats, so repeats that come on every frame cannot be steered.
        let holds = hands.das && repeat >= FEWEST_TAP_FRAMES;
        let das = Das { delay: console.das_limit.into(), repeat: repeat.into() };
        Self {
            tap: hands.tap_frames.max(FEWEST_TAP_FRAMES).into(),
            das: holds.then_some(das),
            reaction: hands.reaction.into(),
            lateness: 0,
        }
    }

    /// The longest that an input can keep the hands waiting for the next.
    pub fn longest_wait(self) -> usize {
        self.das.map_or(self.tap, |das| das.delay.max(self.tap))
    }

    /// The usual frames from a piece's first shift to its fifth, which takes it to the wall.
    pub fn frames_to_wall(self) -> usize {
        let on_time = match self.das {
            // The charge is seldom full, so the first shift comes half a repeat late.
            Some(das) => (4 * das.repeat + das.repeat / 2).min(4 * self.tap),
            None => 4 * self.tap,
        };
        on_time + self.lateness
    }
}
