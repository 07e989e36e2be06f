//! Counting the queues of a pattern that have a perfect clear.

use std::ops::{Add, Range};

use linefall_engine::Kind;

use super::queue_set::Many;
use super::search::{End, Search};
use super::{Pattern, Puzzle, SolveError, Solver, Stop, Verdict};

/// How some queues fared. Tallies add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those with a perfect clear.
    pub solved: usize,
    /// Those proved to have none.
    pub unsolved: usize,
    /// Those that were not settled before the search was stopped.
    pub unknown: usize,
}

impl Tally {
    /// All of them.
    pub fn queues(self) -> usize {
        self.solved + self.unsolved + self.unknown
    }

    /// Counts one more queue.
    pub fn record(&mut self, verdict: &Verdict) {
        match verdict {
            Verdict::Solved(_) => self.solved += 1,
            Verdict::Unsolved => self.unsolved += 1,
            Verdict::Unknown => self.unknown += 1,
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            solved: self.solved + other.solved,
            unsolved: self.unsolved + other.unsolved,
            unknown: self.unknown + other.unknown,
        }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

/// Queues that play alike, of which only one is searched.
#[derive(Clone, Copy, Debug)]
struct Group {
    /// Where its pieces start in [`Count::pieces`].
    start: u32,
    queues: u32,
}

/// A board and its queues, ready to be searched. See [`Solver::count`].
#[derive(Clone, Debug)]
pub struct Count<'a> {
    pub(super) solver: &'a Solver,
    pub(super) puzzle: Puzzle,
    /// How many moves a solution has, if the pieces add up.
    pub(super) moves: Option<usize>,
    /// The pieces of each queue, with any held one first.
    length: usize,
    /// All the queues, end to end.
    pieces: Vec<Kind>,
    /// Sorted, so that those of a share start alike and have many boards in common.
    groups: Vec<Group>,
}

/// Some of the queues of a [`Count`], which are searched together.
#[derive(Clone, Debug)]
pub struct Share<'a> {
    count: &'a Count<'a>,
    groups: Range<usize>,
}

impl Solver {
    /// Prepares to search `puzzle` with each queue of `pattern` after its own queue.
    ///
    /// Queues are cut after the last piece that could be played, and those that are then the same
    /// count once, as they do in solution-finder.
    ///
    /// ```
    /// # use linefall_bot::solver::{Pattern, Puzzle, Solver, Tally};
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "####....##",
    ///     "####...###",
    ///     "####..####",
    ///     "####...###",
    /// ])?.board();
    /// let solver = Solver::new(&rules)?;
    /// let puzzle = Puzzle::new(board, Vec::new(), 4);
    /// let count = solver.count(&puzzle, &Pattern::parse("*p4", &rules)?)?;
    /// // Each share could go to a thread of its own.
    /// let tally: Tally = count.shares(2).iter().map(|share| share.run(&mut |_| false)).sum();
    /// assert_eq!((tally.solved, tally.queues()), (514, 840));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, puzzle: &Puzzle, pattern: &Pattern) -> Result<Count<'_>, SolveError> {
        self.check_lines(puzzle.lines)?;
        let mut known = self.known_pieces(puzzle);
        let written = known.len() + pattern.pieces();
        let moves = puzzle.moves_for(puzzle.lines).filter(|&moves| moves <= written);
        let length = moves.map_or(written, |moves| written.min(self.pieces_in_reach(moves)));
        known.truncate(length);
        let mut pieces = Vec::new();
        let mut groups = Vec::new();
        pattern.each_start(length - known.len(), |start| {
            groups.push(Group { start: pieces.len() as u32, queues: 1 });
            pieces.extend(known.iter().chain(start));
        });
        let mut count =
            Count { solver: self, puzzle: puzzle.clone(), moves, length, pieces, groups };
        count.merge(|_, _| {});
        if self.has_hold && puzzle.can_hold && length >= 2 {
            // Either of the first two pieces can be played first, so their order does not matter.
            count.pieces.chunks_mut(length).for_each(|queue| queue[..2].sort());
            count.merge(|kept, twin| kept.queues += twin.queues);
        }
        Ok(count)
    }
}

impl Count<'_> {
    /// How many different queues there are.
    pub fn queues(&self) -> usize {
        self.groups.iter().map(|group| group.queues as usize).sum()
    }

    /// Cuts the work into equal shares, enough to keep `threads` threads busy.
    ///
    /// However it is cut, the tallies add up to the same, unless a share is stopped.
    pub fn shares(&self, threads: usize) -> Vec<Share<'_>> {
        let all = self.groups.len();
        let size = all.div_ceil(all.div_ceil(Many::CAPACITY).next_multiple_of(threads.max(1)));
        let share = |first| Share { count: self, groups: first..all.min(first + size) };
        (0..all).step_by(size).map(share).collect()
    }

    /// Sorts the groups, and keeps one of each queue, to which `absorb` may add the others.
    fn merge(&mut self, absorb: impl Fn(&mut Group, &Group)) {
        let pieces = |group: &Group| &self.pieces[group.start as usize..][..self.length];
        self.groups.sort_by(|a, b| pieces(a).cmp(pieces(b)));
        self.groups.dedup_by(|twin, kept| {
            let is_same = pieces(twin) == pieces(kept);
            if is_same {
                absorb(kept, twin);
            }
            is_same
        });
    }
}

impl Share<'_> {
    /// Searches until each of its queues is settled, or `stop` says so.
    pub fn run(&self, stop: Stop) -> Tally {
        let Count { solver, puzzle, moves, .. } = self.count;
        let all = self.weigh(|_| true);
        let Some(moves) = *moves else { return Tally { unsolved: all, ..Tally::default() } };
        // Even to set out takes a moment, which would add up over thousands of shares.
        if stop(0) {
            return Tally { unknown: all, ..Tally::default() };
        }
        let queues = self.queues();
        let (end, open) = if queues.len() == 1 {
            let mut search = Search::<bool>::new(solver, puzzle, moves, &queues);
            (search.run(stop), self.weigh(|_| search.open))
        } else {
            let mut search = Search::<Many>::new(solver, puzzle, moves, &queues);
            (search.run(stop), self.weigh(|queue| search.open.contains(queue)))
        };
        let unknown = if matches!(end, Some(End::Stopped)) { open } else { 0 };
        Tally { solved: all - open, unsolved: open - unknown, unknown }
    }

    /// One queue of each group.
    pub(super) fn queues(&self) -> Vec<&[Kind]> {
        let Count { pieces, length, groups, .. } = self.count;
        let groups = groups[self.groups.clone()].iter();
        groups.map(|group| &pieces[group.start as usize..][..*length]).collect()
    }

    /// How many queues are in the groups that `is_chosen` picks by their places in the share.
    pub(super) fn weigh(&self, is_chosen: impl Fn(usize) -> bool) -> usize {
        let mut queues = 0;
        for (place, group) in self.count.groups[self.groups.clone()].iter().enumerate() {
            if is_chosen(place) {
                queues += group.queues as usize;
            }
        }
        queues
    }
}
