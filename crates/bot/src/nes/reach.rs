//! Where a pair of hands can take a piece before it locks.
//!
//! Gravity alone decides the piece's row on each frame, so all that the keys change is its
//! [`Spot`]. The search plays the frames in the console's order (shift, rotate, drop) for every
//! spot at once, with a bit for each. Being somewhere sooner is never worse, because the hands can
//! wait, so only the first arrival at a spot leads to more taps.

use super::hands::Timing;
use super::stack::{Landings, SPAWN_ROW, Shape, Spot, Spots, Stack, clockwise, counter_clockwise};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// `spots` after a shift this way.
    #[inline(always)]
    pub fn shift(self, spots: Spots) -> Spots {
        match self {
            Self::Left => spots >> 1,
            Self::Right => spots << 1,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    /// By a fresh press.
    Press(Side),
    /// By a direction that was being held.
    Repeat(Side),
}

/// When gravity moves a piece. The first frame that is still to run is number 1.
#[derive(Clone, Copy, Debug)]
pub struct Fall {
    /// The row that it starts on.
    pub row: usize,
    /// The frame at whose end it first drops.
    pub first_drop: usize,
    /// The frames from each drop to the next.
    pub gravity: usize,
}

impl Fall {
    /// The fall of a new piece.
    pub fn from_spawn(gravity: usize) -> Self {
        Self { row: SPAWN_ROW, first_drop: gravity, gravity }
    }

    /// The row on which the inputs of `frame` find the piece.
    pub fn row_at(self, frame: usize) -> usize {
        self.row - frame.saturating_sub(self.first_drop).div_ceil(self.gravity)
    }

    /// The frame at whose end the piece tries to leave `row`.
    pub fn leaves(self, row: usize) -> usize {
        self.first_drop + (self.row - row) * self.gravity
    }
}

/// A direction that is held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub side: Side,
    /// The frame on which it will shift the piece.
    pub repeats_at: usize,
}

/// The piece and the hands, after the inputs of one frame and before its drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub frame: usize,
    pub spot: Spot,
    /// The first frame on which the hands may tap.
    pub free_at: usize,
    pub held: Option<Held>,
}

/// One piece falling on one stack.
#[derive(Clone, Debug)]
pub struct Reach {
    fits: [Spots; SPAWN_ROW + 1],
    pub fall: Fall,
    pub timing: Timing,
}

/// What is possible on one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// The spots from which the hands may tap.
    pub free: Spots,
    /// For each side, the spots from which a held direction repeats.
    pub due: [Spots; 2],
    /// The spots that this frame's inputs reach for the first time.
    pub arrived: Spots,
}

/// Everything that can follow one [`Start`].
pub struct Search<'a> {
    pub reach: &'a Reach,
    pub start: Start,
    /// By frame number.
    pub frames: Vec<Frame>,
    pub landings: Landings,
}

/// `spots`, and where a rotation takes them.
#[inline(always)]
fn with_turns(spots: Spots, fits: Spots) -> Spots {
    (spots | clockwise(spots) | counter_clockwise(spots)) & fits
}

/// Where a shift to `side` takes `spots`, with or without a rotation after it.
#[inline(always)]
fn shifted(spots: Spots, side: Side, fits: Spots) -> Spots {
    with_turns(side.shift(spots) & fits, fits)
}

impl Reach {
    #[inline(always)]
    pub fn new(stack: &Stack, shape: &Shape, fall: Fall, timing: Timing) -> Self {
        Self { fits: stack.fits(shape), fall, timing }
    }

    /// The spots at which the piece fits when the inputs of `frame` are made.
    pub fn fits_at(&self, frame: usize) -> Spots {
        self.fits[self.fall.row_at(frame)]
    }

    /// Plays every frame from `start` until the piece must have locked. A piece that starts inside
    /// the stack gets nowhere.
    pub fn search(&self, start: Start) -> Search<'_> {
        let Timing { tap, das, .. } = self.timing;
        // No input can have been made so late that its wait goes beyond this.
        let last = self.fall.leaves(0).max(start.free_at) + self.timing.longest_wait();
        let mut frames = vec![Frame::default(); last + 1];
        let mut landed = [0; SPAWN_ROW + 1];
        let mut row = self.fall.row_at(start.frame);
        let mut drop_at = self.fall.leaves(row);
        let mut alive = start.spot.alone() & self.fits[row];
        let mut free = 0;
        frames[start.free_at].free = alive;
        if let Some(held) = start.held {
            frames[held.repeats_at].due[held.side as usize] = alive;
        }

        let mut now = start.frame;
        while alive != 0 {
            let fits = self.fits[row];
            free |= frames[now].free;
            let pressed = Side::BOTH.map(|side| shifted(free, side, fits));
            let mut reached = with_turns(free, fits) | pressed[0] | pressed[1];
            if let Some(das) = das {
                for side in Side::BOTH {
                    let index = side as usize;
                    let repeated = shifted(frames[now].due[index], side, fits);
                    reached |= repeated;
                    frames[now + das.repeat].due[index] |= repeated;
                    frames[now + das.delay].due[index] |= pressed[index] & !alive;
                }
            }
            let arrived = reached & !alive;
            alive |= arrived;
            frames[now].free = free;
            frames[now].arrived = arrived;
            frames[now + tap].free |= arrived;

            if now == drop_at {
                // Nothing fits on the lowest rows, so `alive` is empty before the rows run out.
                let below = self.fits[row - 1];
                landed[row] = alive & !below;
                if landed[row] != 0 {
                    alive &= below;
                    free &= below;
                    let pending = (now + self.timing.longest_wait()).max(start.free_at);
                    for frame in &mut frames[now + 1..=pending] {
                        frame.free &= below;
                        frame.due = frame.due.map(|due| due & below);
                    }
                }
                row -= 1;
                drop_at += self.fall.gravity;
            }
            now += 1;
        }
        frames.truncate(now);
        Search { reach: self, start, frames, landings: Landings(landed) }
    }

    /// Everywhere that the piece can lock after any of `starts`.
    pub fn landings(&self, starts: &[Start]) -> Landings {
        let mut all = Landings::default();
        for &start in starts {
            for (all, more) in all.0.iter_mut().zip(self.search(start).landings.0) {
                *all |= more;
            }
        }
        all
    }
}

impl Search<'_> {
    /// The spots that `shift` leads to on frame `now`, and from which its direction is held on.
    pub fn holds(&self, shift: Shift, now: usize) -> Spots {
        let frame = &self.frames[now];
        let fits = self.reach.fits_at(now);
        match shift {
            Shift::Press(side) => shifted(frame.free, side, fits) & frame.arrived,
            Shift::Repeat(side) => shifted(frame.due[side as usize], side, fits),
        }
    }

    /// Every state that the piece and the hands can be left in by the inputs that come before the
    /// next box may be used. No further input is made from any of them until then.
    pub fn commits(&self) -> Vec<Start> {
        let Timing { tap, das, reaction, .. } = self.reach.timing;
        let blind = |start: Start| Start {
            free_at: start.free_at.max(reaction + 1),
            // A repeat that comes sooner is a commit of its own.
            held: start.held.filter(|held| held.repeats_at > reaction),
            ..start
        };
        let mut commits = vec![blind(self.start)];
        for (now, frame) in self.frames.iter().enumerate().take(reaction + 1) {
            let mut add = |spots, held| {
                for spot in Spot::each(spots) {
                    commits.push(blind(Start { frame: now, spot, free_at: now + tap, held }));
                }
            };
            let mut holding = 0;
            if let Some(das) = das {
                for side in Side::BOTH {
                    let repeated = self.holds(Shift::Repeat(side), now);
                    let pressed = self.holds(Shift::Press(side), now);
                    add(repeated, Some(Held { side, repeats_at: now + das.repeat }));
                    add(pressed, Some(Held { side, repeats_at: now + das.delay }));
                    holding |= repeated | pressed;
                }
            }
            add(frame.arrived & !holding, None);
        }
        commits
    }
}
