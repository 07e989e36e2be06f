//! Choosing: first the inputs that cannot wait for the next box, and then the placement.

use linefall_engine::family::console::Console;
use linefall_engine::{Kind, Piece, Rules};

use super::hands::{Hands, Timing};
use super::judge::{Candidate, Commit, HORIZON, Judge, Options, mean_after};
use super::network::Network;
use super::position::{self, Position};
use super::reach::Held;
use super::route::{self, Key};
use super::stages::{Progress, Stages};

/// The placements, for each piece that could be next, that are looked beyond to choose the first
/// inputs.
const COMMIT_WIDTH: usize = 4;
/// The placements after which the piece in the next box is played.
const NEXT_BOX_WIDTH: usize = 8;
/// The best of those, after which each piece that could follow is played too.
const BEYOND_WIDTH: usize = 3;
/// The placements of the next piece that this is done for.
const BEYOND_REPLIES: usize = 2;

/// How many pieces the bot plays in its head before it asks the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The falling piece.
    Piece,
    /// The piece in the next box too.
    NextBox,
    /// Also each piece that could come after that.
    Beyond,
}

/// A player of the console's game who goes for score, with a person's hands.
#[derive(Clone, Debug)]
pub struct Bot<'a> {
    rules: Rules,
    console: Console,
    hands: Hands,
    /// What judges a stack. It starts as [`Network::builtin`].
    pub network: &'a Network,
    /// How far it looks. It starts as [`Depth::Beyond`].
    pub depth: Depth,
    /// The frames by which it expects to start late on each piece after this one, so that it builds
    /// no higher than it will reach. It starts as 0.
    pub lateness: u8,
}

/// A placement, and what the bot thinks of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    /// Where the piece locks.
    pub piece: Piece,
    /// What it adds to the final score that can be expected, in quads at the present level. It is
    /// near 0 on a tidy stack, and as low as -72 where the game is about to be lost.
    pub quads: f32,
}

/// A piece for which the bot has chosen its first inputs, without the next box.
pub struct Decision<'a> {
    bot: &'a Bot<'a>,
    position: Position,
    stages: Stages,
    options: Options,
    commit: Commit,
}

impl Bot<'_> {
    /// A bot for `rules`, if they are of the console family and have its field and pieces.
    pub fn new(rules: &Rules, hands: Hands) -> Option<Self> {
        let console = position::console(rules)?.clone();
        let network = Network::builtin();
        Some(Self {
            rules: rules.clone(),
            console,
            hands,
            network,
            depth: Depth::Beyond,
            lateness: 0,
        })
    }

    /// How fast it is.
    pub fn hands(&self) -> Hands {
        self.hands
    }

    fn timing(&self) -> Timing {
        Timing { lateness: self.lateness.into(), ..Timing::new(self.hands, &self.console) }
    }

    fn stages(&self, position: &Position) -> Stages {
        let Position { level, lines, lines_left, .. } = *position;
        Stages::new(&self.console, self.timing(), Progress { level, lines, lines_left })
    }

    fn judge<'a>(&'a self, stages: &'a Stages) -> Judge<'a> {
        Judge::new(self.network, stages, self.timing(), HORIZON)
    }

    /// Chooses the inputs that come before the next box may be used: those that leave the best
    /// choices open, whatever it shows. `None` if the piece starts inside the stack.
    pub fn decide(&self, position: &Position) -> Option<Decision<'_>> {
        let stages = self.stages(position);
        let judge = self.judge(&stages);
        let options = judge.options(position.falling(&self.console, self.timing())?, &[]);
        let mut commit = options.best_commit()?;
        let gives_some_up = commit.open.len() < options.candidates.len();
        if gives_some_up && self.depth == Depth::Beyond {
            let mut deeper = options.clone();
            judge.deepen_each_next(&mut deeper, COMMIT_WIDTH, &[]);
            commit = deeper.best_commit()?;
        }
        Some(Decision { bot: self, position: *position, stages, options, commit })
    }

    /// Rates every placement in reach, and those of `more` too, with `next` in the next box. It
    /// looks as far at a poor one as at a good one, so it is slower than [`Decision::rank`].
    pub fn rate(&self, position: &Position, more: &[Piece], next: Option<Kind>) -> Vec<Rated> {
        let Some(falling) = position.falling(&self.console, self.timing()) else {
            return Vec::new();
        };
        let stages = self.stages(position);
        let judge = self.judge(&stages);
        let more: Vec<_> = more.iter().filter_map(|&piece| position.landing(piece)).collect();
        let mut options = judge.options(falling, &more);
        let mut rated = Vec::new();
        for index in 0..options.candidates.len() {
            match (next, self.depth) {
                (None, _) | (_, Depth::Piece) => {}
                (Some(next), Depth::NextBox) => {
                    judge.deepen(&mut options, index, next.index(), &[])
                }
                (Some(next), Depth::Beyond) => {
                    judge.deepen(&mut options, index, next.index(), &[1])
                }
            }
            rated.push(self.rated(&options.candidates[index], position.piece.kind(), next));
        }
        rated
    }

    /// The best place for a piece of kind `next`, after the piece of `position` locks as `piece`.
    /// It needs no charge of DAS.
    pub fn reply(&self, position: &Position, piece: Piece, next: Kind) -> Option<Piece> {
        let stages = self.stages(position);
        let judge = self.judge(&stages);
        let falling = position.falling(&self.console, self.timing())?;
        let later = judge.after(&falling, position.landing(piece)?, next.index()).uncharged();
        if stages.at(later.cleared).is_end {
            return None;
        }
        let candidates = judge.options(later, &[]).candidates;
        let rated = candidates.iter().map(|candidate| self.rated(candidate, next, None));
        rated.max_by(|a, b| a.quads.total_cmp(&b.quads)).map(|best| best.piece)
    }

    fn rated(&self, candidate: &Candidate, kind: Kind, next: Option<Kind>) -> Rated {
        let quads = match next {
            Some(next) => candidate.worths[next.index()],
            None => mean_after(kind.index(), &candidate.worths),
        };
        Rated { piece: candidate.landing.piece(&self.rules, kind), quads }
    }
}

impl Decision<'_> {
    /// The press to make before the piece comes, so that DAS keeps its charge.
    pub fn early_key(&self) -> Option<Key> {
        self.commit.start.held.map(Held::press)
    }

    /// The placements that are still in reach, best first, now that the next box shows `next`.
    /// There is at least one.
    pub fn rank(&self, next: Option<Kind>) -> Vec<Rated> {
        let mut options = self.options.clone();
        let mut order = self.commit.open.clone();
        if let Some(next) = next {
            self.search(&mut options, &mut order, next.index());
        }
        let rate = |&index: &usize| {
            self.bot.rated(&options.candidates[index], self.position.piece.kind(), next)
        };
        let mut ranked: Vec<Rated> = order.iter().map(rate).collect();
        if next.is_none() {
            ranked.sort_by(|a, b| b.quads.total_cmp(&a.quads));
        }
        ranked
    }

    /// Sorts `order`, looking further each time at fewer of the best.
    fn search(&self, options: &mut Options, order: &mut [usize], next: usize) {
        let judge = self.bot.judge(&self.stages);
        options.sort(order, next);
        let rounds = [
            (Depth::NextBox, NEXT_BOX_WIDTH, &[][..]),
            (Depth::Beyond, BEYOND_WIDTH, &[BEYOND_REPLIES]),
        ];
        for (depth, width, widths) in rounds {
            let count = options.contenders(order, next, width).len();
            if depth > self.bot.depth || count < 2 {
                return;
            }
            for &index in &order[..count] {
                judge.deepen(options, index, next, widths);
            }
            options.sort(&mut order[..count], next);
        }
    }

    /// The keys that lock the piece as `piece`, if that is still in reach. Those that come before
    /// the next box may be used make the same moves for every piece.
    pub fn keys(&self, piece: Piece) -> Option<Vec<Key>> {
        let landing = self.position.landing(piece)?;
        route::keys_to(&self.options.reach, self.commit.start, self.commit.end, landing)
    }
}
