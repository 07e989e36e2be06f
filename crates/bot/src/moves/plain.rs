//! The plain search: breadth first, one position at a time, through the engine's own moves.

use std::ops::ControlFlow;

use linefall_engine::family::continuous::Spin;
use linefall_engine::limits::{COLUMNS, GRID, ROWS};
use linefall_engine::{Board, Piece, Rules, Time, Turn};

use super::{Placement, Step};

/// Every step, with those that are hardest to play last.
const STEPS: [Step; 9] = [
    Step::SlideLeft,
    Step::SlideRight,
    Step::Left,
    Step::Right,
    Step::Turn(Turn::Clockwise),
    Step::Turn(Turn::CounterClockwise),
    Step::Turn(Turn::Half),
    Step::SoftDrop,
    Step::Down,
];

/// How fast the piece falls while it is steered, which limits where it can go.
///
/// A piece on the ground waits for the next step: lock delay is taken to be long enough.
///
/// ```
/// use linefall_bot::moves::Reach;
/// use linefall_engine::{Field, Rules};
///
/// // An O that is already on the floor cannot climb the tower.
/// let rules = Rules::builtin("modern")?;
/// let board = *Field::parse(&rules, &["......#..."; 3])?.board();
/// let o = rules.spawn(rules.kind('O').expect("modern has an O"));
/// assert_eq!(Reach::FREE.placements(&rules, &board, o).len(), 9);
/// assert_eq!(Reach::INSTANT.placements(&rules, &board, o).len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reach {
    rows: u8,
    steps: u8,
}

impl Reach {
    /// The piece stays where it is put.
    pub const FREE: Self = Self::falling(0, 1);
    /// The piece is on the ground before every step.
    pub const INSTANT: Self = Self::falling(u8::MAX, 1);

    /// The piece falls `rows` rows in the time of `steps` steps. Each column of a slide takes as
    /// long as a step.
    ///
    /// ```
    /// # use linefall_bot::moves::Reach;
    /// assert_eq!(Reach::falling(0, 1), Reach::FREE);
    /// ```
    pub const fn falling(rows: u8, steps: u8) -> Self {
        Self { rows, steps: if steps == 0 { 1 } else { steps } }
    }

    /// The piece falls a row in each `row` of time, and a step takes `step`. It errs on the side
    /// of falling faster.
    ///
    /// ```
    /// # use linefall_bot::moves::Reach;
    /// # use linefall_engine::Time;
    /// assert_eq!(Reach::timed(Time::from_millis(50), Time::from_millis(100)), Reach::falling(2, 1));
    /// ```
    pub fn timed(row: Time, step: Time) -> Self {
        match row.micros() / step.micros().max(1) {
            0 => Self::falling(step.micros().div_ceil(row.micros().max(1)).min(255) as u8, 1),
            // Finer steps would find little more, and take longer to search.
            steps => Self::falling(1, steps.min(4) as u8),
        }
    }

    /// Every placement that `from` can reach: each set of cells once for each spin that it can
    /// earn. There is none if `from` does not fit. Those that would lock out are included.
    ///
    /// ```
    /// # use linefall_bot::moves::Reach;
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "..#.......",
    ///     "..#.......",
    /// ])?.board();
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// let found = Reach::INSTANT.placements(&rules, &board, o);
    /// assert!(found.iter().all(|placement| placement.piece.origin().x > 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placements(self, rules: &Rules, board: &Board, from: Piece) -> Vec<Placement> {
        // Slides and soft drops only repeat what single steps do.
        let is_single =
            |step: &Step| !matches!(step, Step::SlideLeft | Step::SlideRight | Step::SoftDrop);
        let steps: Vec<Step> = STEPS.into_iter().filter(is_single).collect();
        let mut found: Vec<Placement> = Vec::new();
        Search { rules, board, reach: self }.run(from, &steps, |at| {
            if board.supports(at.piece) && !found.iter().any(|known| known.matches(at)) {
                found.push(at);
            }
            ControlFlow::Continue(())
        });
        found
    }

    /// The fewest steps after which a hard drop locks `from` as `to`, or `None` if none do.
    ///
    /// They hold a [`Step::SoftDrop`] only if they must, and a [`Step::Down`] only if a soft drop
    /// will not do.
    ///
    /// ```
    /// # use linefall_bot::moves::{Placement, Reach, Step};
    /// # use linefall_engine::{Field, Rules};
    /// # use linefall_engine::family::continuous::Spin;
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "..#.......",
    ///     "..#.......",
    /// ])?.board();
    /// let o = rules.spawn(rules.kind('O').ok_or("no O")?);
    /// let corner = Placement { piece: o.moved((-4, -20)), spin: Spin::None };
    /// assert_eq!(Reach::FREE.keys(&rules, &board, o, corner), Some(vec![Step::SlideLeft]));
    /// assert_eq!(Reach::INSTANT.keys(&rules, &board, o, corner), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn keys(
        self,
        rules: &Rules,
        board: &Board,
        from: Piece,
        to: Placement,
    ) -> Option<Vec<Step>> {
        (STEPS.len() - 2..=STEPS.len())
            .find_map(|allowed| self.keys_among(&STEPS[..allowed], rules, board, from, to))
    }

    /// As [`Reach::keys`], using only `steps`.
    pub(crate) fn keys_among(
        self,
        steps: &[Step],
        rules: &Rules,
        board: &Board,
        from: Piece,
        to: Placement,
    ) -> Option<Vec<Step>> {
        Search { rules, board, reach: self }.run(from, steps, |at| {
            let is_there = to.matches(Placement { piece: board.dropped(at.piece), ..at });
            if is_there { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

/// A piece in play.
#[derive(Clone, Copy)]
struct State {
    piece: Piece,
    /// What locking now would earn. It is `None` in the air.
    spin: Spin,
    /// How far it is towards its next fall, in `Reach::steps` parts of a row.
    owed: u8,
}

impl State {
    /// The columns that a grid can start in. It may hang over the left wall.
    const XS: usize = COLUMNS + GRID;
    /// The rows that it can start in. Its top may be above the top row.
    const YS: usize = ROWS + GRID;
    /// The states for each value of `owed`.
    const COUNT: usize = 4 * 3 * Self::XS * Self::YS;

    fn index(self) -> usize {
        let origin = self.piece.origin();
        let pose = usize::from(self.piece.rotation()) * 3 + self.spin as usize;
        let row = pose * Self::YS + origin.y as usize;
        let place = row * Self::XS + (origin.x + GRID as i8) as usize;
        usize::from(self.owed) * Self::COUNT + place
    }
}

/// A state that the search has reached, and how.
struct Visited {
    state: State,
    link: Option<Link>,
}

#[derive(Clone, Copy)]
struct Link {
    /// The place in the queue of the state before.
    from: usize,
    step: Step,
}

/// The steps from the start to the state at `index` of `queue`.
fn steps_to(mut index: usize, queue: &[Visited]) -> Vec<Step> {
    let mut steps = Vec::new();
    while let Some(link) = queue[index].link {
        steps.push(link.step);
        index = link.from;
    }
    steps.reverse();
    steps
}

struct Search<'a> {
    rules: &'a Rules,
    board: &'a Board,
    reach: Reach,
}

impl Search<'_> {
    /// Visits each state once, nearest first. If `visit` stops it, returns the steps to there.
    fn run(
        &self,
        from: Piece,
        steps: &[Step],
        mut visit: impl FnMut(Placement) -> ControlFlow<()>,
    ) -> Option<Vec<Step>> {
        if !self.board.fits(from) {
            return None;
        }
        let start = self.wait(State { piece: from, spin: Spin::None, owed: 0 });
        let mut seen = vec![false; State::COUNT * usize::from(self.reach.steps)];
        seen[start.index()] = true;
        let mut queue = vec![Visited { state: start, link: None }];
        let mut next = 0;
        while let Some(&Visited { state, .. }) = queue.get(next) {
            if visit(Placement { piece: state.piece, spin: state.spin }).is_break() {
                return Some(steps_to(next, &queue));
            }
            for &step in steps {
                if let Some(after) = self.step(state, step)
                    && !seen[after.index()]
                {
                    seen[after.index()] = true;
                    queue.push(Visited { state: after, link: Some(Link { from: next, step }) });
                }
            }
            next += 1;
        }
        None
    }

    /// The state after `step` and the fall that follows it, unless the step is refused.
    fn step(&self, state: State, step: Step) -> Option<State> {
        let moved = |offset| {
            let piece = state.piece.moved(offset);
            self.board.fits(piece).then(|| self.wait(State { piece, spin: Spin::None, ..state }))
        };
        let repeated = |single| {
            std::iter::successors(self.step(state, single), |&at| self.step(at, single)).last()
        };
        match step {
            Step::Left => moved((-1, 0)),
            Step::Right => moved((1, 0)),
            Step::Down => moved((0, -1)),
            Step::SlideLeft => repeated(Step::Left),
            Step::SlideRight => repeated(Step::Right),
            Step::SoftDrop => repeated(Step::Down),
            Step::Turn(turn) if self.rules.buttons().has(turn.button()) => {
                let turned = self.rules.turn(state.piece, turn, self.board)?;
                let mut spin = Spin::None;
                if let Some(family) = self.rules.continuous()
                    && self.board.supports(turned.piece)
                {
                    spin = family.spins.grade(self.rules, self.board, turned);
                }
                Some(self.wait(State { piece: turned.piece, spin, ..state }))
            }
            Step::Turn(_) => None,
        }
    }

    /// Lets the time of one step pass.
    fn wait(&self, mut state: State) -> State {
        let owed = u16::from(state.owed) + u16::from(self.reach.rows);
        let parts = u16::from(self.reach.steps);
        state.owed = (owed % parts) as u8;
        for _ in 0..owed / parts {
            if self.board.supports(state.piece) {
                break;
            }
            state.piece = state.piece.moved((0, -1));
        }
        state
    }
}
