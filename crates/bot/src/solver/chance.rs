//! A board's chance of a perfect clear, within a bounded effort.

use linefall_engine::{Kind, Rng};

use super::pattern::{Draw, orders};
use super::{Pattern, Puzzle, SolveError, Solver, Tally};

/// Up to this many queues are all searched. It is the orders of one bag.
const MOST_EXACT: usize = 5040;
/// Of more, this many are drawn at random. The result is then within 6 points, 19 times in 20.
const SAMPLE: usize = 256;

/// How many of the queues that may be dealt have a perfect clear. See [`Solver::chance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    /// The chance is at least `solved` in `queues()`, and at most `unknown` more.
    pub tally: Tally,
    /// Whether the queues were a sample of those that may be dealt, and not all of them.
    pub is_sample: bool,
}

impl Solver {
    /// The chance that `puzzle` can be solved by a player who knows every piece that is to come.
    ///
    /// Its queue, which may be empty, is followed by new bags, or by any pieces if the ruleset
    /// deals no bags. No more than about `effort` boards are searched, and the same call always
    /// gives the same answer.
    ///
    /// ```
    /// # use linefall_bot::solver::{Puzzle, Solver};
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let board = *Field::parse(&rules, &[
    ///     "###.....##",
    ///     "###....###",
    ///     "###...####",
    ///     "###....###",
    /// ])?.board();
    /// let puzzle = Puzzle { hold: rules.kind('I'), ..Puzzle::new(board, Vec::new(), 4) };
    /// let tally = Solver::new(&rules)?.chance(&puzzle, 1_000_000)?.tally;
    /// assert_eq!((tally.solved, tally.unknown, tally.queues()), (711, 0, 840));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chance(&self, puzzle: &Puzzle, effort: usize) -> Result<Chance, SolveError> {
        self.check_lines(puzzle.lines)?;
        let needed = puzzle.moves_for(puzzle.lines).map_or(0, |moves| self.pieces_in_reach(moves));
        let draws = self.deal(needed.saturating_sub(self.known_pieces(puzzle).len()));
        let mut effort = Effort(effort);
        let mut tally = Tally::default();
        let is_sample = orders(&draws) > MOST_EXACT;
        if is_sample {
            let mut rng = Rng::new(0, 0);
            for left in (1..=SAMPLE).rev() {
                let mut dealt = puzzle.clone();
                dealt.queue.extend(draws.iter().flat_map(|draw| at_random(draw, &mut rng)));
                tally.record(&self.solve_until(&dealt, &mut effort.part(left))?);
            }
        } else {
            let count = self.count(puzzle, &Pattern::drawing(draws))?;
            let shares = count.shares(1);
            for (done, share) in shares.iter().enumerate() {
                tally = tally + share.run(&mut effort.part(shares.len() - done));
            }
        }
        Ok(Chance { tally, is_sample })
    }

    /// The draws that deal `pieces` pieces.
    fn deal(&self, pieces: usize) -> Vec<Draw> {
        let kinds: Vec<Kind> = self.rules.kinds().collect();
        let bag = if self.rules.deals_bags() { kinds.len() } else { 1 };
        let draw = |dealt| Draw { from: kinds.clone(), count: bag.min(pieces - dealt) };
        (0..pieces).step_by(bag).map(draw).collect()
    }
}

fn at_random(draw: &Draw, rng: &mut Rng) -> Vec<Kind> {
    let mut bag = draw.from.clone();
    (0..draw.count).map(|_| bag.swap_remove(rng.below(bag.len()))).collect()
}

/// The boards that may still be searched.
struct Effort(usize);

impl Effort {
    /// Stops a search once it has had one of `parts` equal parts, so that a hard search leaves
    /// some for the rest.
    fn part(&mut self, parts: usize) -> impl FnMut(usize) -> bool {
        let kept = self.0 - self.0 / parts;
        move |boards| {
            let is_spent = self.0 < kept + boards;
            if !is_spent {
                self.0 -= boards;
            }
            is_spent
        }
    }
}
