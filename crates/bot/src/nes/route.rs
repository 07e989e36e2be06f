//! The keys that take a piece to a place that a search has found.

use linefall_engine::{Button, FrameRate, Game, Input, Time, Turn};

use super::hands::Timing;
use super::reach::{Held, Reach, Search, Shift, Side, Start};
use super::stack::{Landing, Spots, clockwise, counter_clockwise};

/// The inputs of one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Step {
    frame: usize,
    shift: Option<Shift>,
    turn: Option<Turn>,
}

/// A step that is known to happen, while it is not yet known how.
#[derive(Clone, Copy)]
struct Arrival {
    frame: usize,
    /// The one spot that it leaves the piece at.
    spot: Spots,
    /// The shift that it must be made with, because a later repeat rests on it.
    by: Option<Shift>,
}

/// The shifts to try, the most restful first.
const SHIFTS: [Option<Shift>; 5] = [
    None,
    Some(Shift::Repeat(Side::Left)),
    Some(Shift::Repeat(Side::Right)),
    Some(Shift::Press(Side::Left)),
    Some(Shift::Press(Side::Right)),
];

impl Search<'_> {
    /// The steps that lock the piece at `landing`, if it is in reach.
    fn steps_to(&self, landing: Landing) -> Option<Vec<Step>> {
        if !self.landings.has(landing) {
            return None;
        }
        let locks_at = self.reach.fall.leaves(landing.row.into());
        Some(self.steps_up_to(self.last_arrival(landing.spot.alone(), locks_at)))
    }

    /// The steps that lead to `commit`, which is one of this search's.
    fn steps_to_commit(&self, commit: Start) -> Vec<Step> {
        if commit.frame == self.start.frame {
            return Vec::new();
        }
        let spot = commit.spot.alone();
        let frame = commit.frame;
        let by = commit.held.map(|Held { side, repeats_at }| {
            let is_soon = self.reach.timing.das.is_some_and(|das| repeats_at == frame + das.repeat);
            if is_soon && self.holds(Shift::Repeat(side), frame) & spot != 0 {
                Shift::Repeat(side)
            } else {
                Shift::Press(side)
            }
        });
        self.steps_up_to(Some(Arrival { frame, spot, by }))
    }

    /// Works back from `last` to the start.
    fn steps_up_to(&self, last: Option<Arrival>) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut next = last;
        while let Some(arrival) = next {
            let (step, from) = self.cause(arrival);
            steps.push(step);
            next = match step.shift {
                Some(Shift::Repeat(side)) => self.held_since(side, from, step.frame),
                _ => self.last_arrival(from, step.frame - 1),
            };
        }
        steps.reverse();
        steps
    }

    /// How the piece came to be at `spot` by `frame`, unless it started there.
    fn last_arrival(&self, spot: Spots, frame: usize) -> Option<Arrival> {
        let frame = self.frames[..=frame].iter().rposition(|frame| frame.arrived & spot != 0)?;
        Some(Arrival { frame, spot, by: None })
    }

    /// The shift before the repeat that is due from `spot` on `frame`, unless the direction was
    /// held from the start.
    fn held_since(&self, side: Side, spot: Spots, frame: usize) -> Option<Arrival> {
        let das = self.reach.timing.das?;
        for (shift, wait) in [(Shift::Repeat(side), das.repeat), (Shift::Press(side), das.delay)] {
            if let Some(frame) = frame.checked_sub(wait)
                && self.holds(shift, frame) & spot != 0
            {
                return Some(Arrival { frame, spot, by: Some(shift) });
            }
        }
        None
    }

    /// The step that makes `arrival`, and the spot that it starts from.
    ///
    /// A step with no rotation is preferred, so rotations come as early as they can.
    fn cause(&self, arrival: Arrival) -> (Step, Spots) {
        let frame = &self.frames[arrival.frame];
        let fits = self.reach.fits_at(arrival.frame);
        let before_turns = [
            (None, arrival.spot),
            (Some(Turn::Clockwise), counter_clockwise(arrival.spot) & fits),
            (Some(Turn::CounterClockwise), clockwise(arrival.spot) & fits),
        ];
        for (turn, unturned) in before_turns {
            for shift in SHIFTS {
                let from = match shift {
                    None if turn.is_none() => 0,
                    None => unturned & frame.free,
                    Some(Shift::Press(side)) => side.opposite().shift(unturned) & frame.free,
                    Some(Shift::Repeat(side)) => {
                        side.opposite().shift(unturned) & frame.due[side as usize]
                    }
                };
                if from != 0 && (arrival.by.is_none() || arrival.by == shift) {
                    return (Step { frame: arrival.frame, shift, turn }, from);
                }
            }
        }
        unreachable!("the search records an arrival only when one of these steps makes it")
    }
}

/// The frames of a game, counted from the one that has just run.
#[derive(Clone, Copy, Debug)]
pub struct Frames {
    rate: FrameRate,
    last: u64,
}

impl Frames {
    /// `None` if the game does not run in frames.
    pub fn of(game: &Game) -> Option<Self> {
        let rate = game.rules().frame_rate()?;
        Some(Self { rate, last: rate.frame_at(game.now()) })
    }

    /// When to make an input so that `frame` is the first to see it.
    pub fn before(self, frame: usize) -> Time {
        self.rate.time_of((self.last + frame as u64).saturating_sub(1)).ceil_millis()
    }

    /// The first frame to see an input that is made at `time`. It is below 1 if it has run.
    pub fn after(self, time: Time) -> i64 {
        self.rate.frame_at(time) as i64 + 1 - self.last as i64
    }
}

/// A press or a release, and the first frame that must see it.
///
/// The first frame that is still to run is number 1. Frame 0 is the one on which the piece appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// The frame.
    pub frame: usize,
    /// The press or release.
    pub input: Input,
}

impl Held {
    /// The press that comes before the piece does, and so keeps the charge.
    pub fn press(self) -> Key {
        Key { frame: 0, input: Input::Press(self.side.button()) }
    }
}

impl Side {
    fn button(self) -> Button {
        match self {
            Self::Left => Button::Left,
            Self::Right => Button::Right,
        }
    }
}

/// The keys that take a piece from `start` through `commit` to `landing`, in order.
pub fn keys_to(reach: &Reach, start: Start, commit: Start, landing: Landing) -> Option<Vec<Key>> {
    let mut steps = reach.search(start).steps_to_commit(commit);
    steps.extend(reach.search(commit).steps_to(landing)?);
    Some(keys(&steps, start.held, reach.timing, reach.fall.leaves(landing.row.into())))
}

/// The keys for `steps`, for a piece that is met by `held` and locks on frame `locks_at`.
fn keys(steps: &[Step], mut held: Option<Held>, timing: Timing, locks_at: usize) -> Vec<Key> {
    let mut keys = Vec::from_iter(held.map(Held::press));
    // A direction stays down for as long as it safely can, which charges DAS for the next piece.
    let release = |held: Held, latest: usize| Key {
        frame: held.repeats_at.min(latest),
        input: Input::Release(held.side.button()),
    };
    for &Step { frame, shift, turn } in steps {
        match shift {
            Some(Shift::Press(side)) => {
                keys.extend(held.map(|held| release(held, frame - 1)));
                keys.push(Key { frame, input: Input::Press(side.button()) });
                let wait = timing.das.map_or(1, |das| das.delay);
                held = Some(Held { side, repeats_at: frame + wait });
            }
            Some(Shift::Repeat(side)) => {
                let wait = timing.das.map_or(1, |das| das.repeat);
                held = Some(Held { side, repeats_at: frame + wait });
            }
            None => {}
        }
        if let Some(turn) = turn {
            keys.push(Key { frame, input: Input::Press(turn.button()) });
            keys.push(Key { frame: frame + 1, input: Input::Release(turn.button()) });
        }
    }
    keys.extend(held.map(|held| release(held, locks_at + 1)));
    keys.sort_by_key(|key| key.frame);
    keys
}
