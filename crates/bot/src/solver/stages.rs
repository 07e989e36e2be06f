//! Which queues can have played which pieces.
//!
//! A stage is how many pieces of each kind have been played, in whatever order. With hold, a queue
//! can have played any `n` of its first `n + 1` pieces, and the one left over is its spare. So the
//! stage says all that matters about hold, and every queue that can be at it shares its boards.

use linefall_engine::limits::KINDS;
use linefall_engine::{Kind, Rules};
use rustc_hash::FxHashMap;

use super::queue_set::QueueSet;
use super::{Puzzle, Solver};

/// A place in the list of stages.
pub(super) type StageId = usize;

/// How many pieces of each kind.
type Played = [u8; KINDS];

pub(super) struct Stages<Q> {
    stages: Vec<Stage<Q>>,
    ids: FxHashMap<Played, StageId>,
}

pub(super) struct Stage<Q> {
    /// The queues that can be here.
    pub queues: Q,
    /// Those of them whose remaining pieces can make up each value of `Grid::imbalance`.
    balanced: Vec<Q>,
    /// The stage that each kind leads to.
    next: Vec<Option<StageId>>,
}

impl<Q: QueueSet> Stage<Q> {
    /// The queues that can be here and may yet fill gaps with this `imbalance`.
    #[inline]
    pub fn balancing(&self, imbalance: u32) -> Option<&Q> {
        self.balanced.get(imbalance as usize)
    }

    pub fn after(&self, kind: Kind) -> Option<StageId> {
        self.next[kind.index()]
    }

    fn admit(&mut self, queue: usize, sums: Sums) {
        self.queues.insert(queue);
        for imbalance in sums.imbalances() {
            if self.balanced.len() <= imbalance {
                self.balanced.resize(imbalance + 1, Q::EMPTY);
            }
            self.balanced[imbalance].insert(queue);
        }
    }
}

impl<Q: QueueSet> Stages<Q> {
    /// The stage before any move.
    pub const START: StageId = 0;

    /// The stages of `moves` moves. Each of `queues` starts with the held piece, if there is one.
    pub fn new(solver: &Solver, puzzle: &Puzzle, moves: usize, queues: &[&[Kind]]) -> Self {
        let leans = Leans::new(&solver.rules);
        let mut all = Self { stages: Vec::new(), ids: FxHashMap::default() };
        all.stage(Played::default());
        for (queue, pieces) in queues.iter().enumerate() {
            all.stages[Self::START].queues.insert(queue);
            let is_only_held = solver.has_hold && puzzle.hold.is_some() && pieces.len() == 1;
            if pieces.len() < moves || (is_only_held && !puzzle.can_hold) {
                continue;
            }
            let pieces = &pieces[..pieces.len().min(solver.pieces_in_reach(moves))];
            let mut drawn = Played::default();
            let mut later = Later::NONE;
            for kind in pieces {
                drawn[kind.index()] += 1;
            }
            if pieces.len() == moves {
                all.stage(drawn).admit(queue, Sums::ZERO);
            }
            // From the last move back, so that `later` grows by one piece at a time.
            for (played, &newest) in pieces.iter().enumerate().skip(1).rev() {
                let spares = if !solver.has_hold {
                    &pieces[played..=played]
                } else if played == 1 && !puzzle.can_hold {
                    let unplayed = if puzzle.hold.is_some() { 0 } else { 1 };
                    &pieces[unplayed..=unplayed]
                } else {
                    &pieces[..=played]
                };
                for (place, &spare) in spares.iter().enumerate() {
                    if !spares[..place].contains(&spare) {
                        let rest = later.with(&leans, spare);
                        let sums = if pieces.len() > moves { rest.all_but_one } else { rest.all };
                        let mut played = drawn;
                        played[spare.index()] -= 1;
                        all.stage(played).admit(queue, sums);
                    }
                }
                drawn[newest.index()] -= 1;
                later = later.with(&leans, newest);
            }
        }
        all.link(&solver.rules);
        all
    }

    pub fn len(&self) -> usize {
        self.stages.len()
    }

    #[inline]
    pub fn get(&self, id: StageId) -> &Stage<Q> {
        &self.stages[id]
    }

    /// The stage for `played`, which is added if it is new.
    fn stage(&mut self, played: Played) -> &mut Stage<Q> {
        let id = *self.ids.entry(played).or_insert(self.stages.len());
        if id == self.stages.len() {
            self.stages.push(Stage { queues: Q::EMPTY, balanced: Vec::new(), next: Vec::new() });
        }
        &mut self.stages[id]
    }

    fn link(&mut self, rules: &Rules) {
        for (&played, &id) in &self.ids {
            for kind in rules.kinds() {
                let mut after = played;
                after[kind.index()] += 1;
                self.stages[id].next.push(self.ids.get(&after).copied());
            }
        }
    }
}

/// The values of `Grid::imbalance` that some pieces can make up, with their signs. Bit 64 is zero.
#[derive(Clone, Copy)]
struct Sums(u128);

impl Sums {
    const ZERO: Self = Self(1 << 64);

    fn imbalances(self) -> impl Iterator<Item = usize> {
        let bits = (self.0 >> 64) as u64;
        let end = (u64::BITS - bits.leading_zeros()) as usize;
        (0..end).filter(move |imbalance| bits & (1 << imbalance) != 0)
    }
}

/// For each kind, whether it has a picture with an imbalance of 0, of 1 and of 2.
struct Leans(Vec<[bool; 3]>);

impl Leans {
    fn new(rules: &Rules) -> Self {
        let mut leans = Vec::new();
        for kind in rules.kinds() {
            let mut has = [false; 3];
            for shape in rules.piece(kind).pictures() {
                let difference: i8 = shape.cells().map(|(x, _)| 1 - x % 2 * 2).sum();
                has[usize::from(difference.unsigned_abs() / 2)] = true;
            }
            leans.push(has);
        }
        Self(leans)
    }

    /// `sums` with one more piece, which may lean either way.
    fn add(&self, sums: Sums, kind: Kind) -> Sums {
        let mut all = 0;
        for (lean, has) in self.0[kind.index()].into_iter().enumerate() {
            if has {
                all |= sums.0 << lean | sums.0 >> lean;
            }
        }
        Sums(all)
    }
}

/// What the pieces still to come can make up.
#[derive(Clone, Copy)]
struct Later {
    all: Sums,
    /// With any one of them left in hold at the end.
    all_but_one: Sums,
}

impl Later {
    const NONE: Self = Self { all: Sums::ZERO, all_but_one: Sums(0) };

    fn with(self, leans: &Leans, kind: Kind) -> Self {
        let all_but_one = Sums(leans.add(self.all_but_one, kind).0 | self.all.0);
        Self { all: leans.add(self.all, kind), all_but_one }
    }
}
