//! Finding the reasons why one line of play is worse than another.

use linefall_engine::family::Family;
use linefall_engine::family::continuous::{Clear, Spin};
use linefall_engine::{Game, Kind};

use super::playout::{self, Landing};
use super::stack::Stack;
use super::{Gap, Reason};
use crate::moves::Generator;
use crate::search::features::Prized;
use crate::{Aim, Choice};

/// The most reasons that are given.
const MOST: usize = 3;
/// A stack with fewer rows than this above it is too high.
const ROOM: usize = 6;

/// The played line beside the best.
pub(super) struct Comparison<'a> {
    game: &'a Game,
    generator: &'a Generator,
    aim: Aim,
    before: Stack,
    played: Vec<Landing>,
    best: Vec<Landing>,
}

impl<'a> Comparison<'a> {
    pub fn new(
        game: &'a Game,
        generator: &'a Generator,
        aim: Aim,
        played: &[Choice],
        best: &[Choice],
    ) -> Self {
        Self {
            game,
            generator,
            aim,
            before: Stack::new(*game.board()),
            played: playout::play(game, played),
            best: playout::play(game, best),
        }
    }

    /// The weightiest reasons. `good` is every move that would have done.
    pub fn reasons(&self, good: &[Choice]) -> Vec<Reason> {
        if self.played[0].loses {
            return vec![Reason::Loses];
        }
        let finish = self.finish();
        let missed_clear = self.missed_clear().or_else(|| self.wasted_spin());
        // The lines say nothing new where a missed clear is named.
        let is_told = finish.is_some() || missed_clear.is_some();
        let later_gain = if is_told { None } else { self.later_gain() };
        let all = [
            finish,
            self.covering(),
            missed_clear,
            self.burn(),
            self.spoilt_slot(),
            self.burying(),
            self.too_high(),
            self.broken_chain(),
            self.pit(),
            self.missed_slot(),
            self.hold(good),
            self.no_place(),
            self.slow(),
            self.rough(),
            later_gain,
        ];
        let mut reasons: Vec<Reason> = all.into_iter().flatten().take(MOST).collect();
        if reasons.is_empty() {
            reasons.extend(self.later_stack());
        }
        reasons
    }

    /// The stack after the played move.
    fn actual(&self) -> &Stack {
        &self.played[0].stack
    }

    /// The stack after the best move.
    fn ideal(&self) -> &Stack {
        &self.best[0].stack
    }

    /// How many more of something there are than both before and after the best move.
    fn added(&self, count: fn(&Stack) -> usize) -> usize {
        count(self.actual()).saturating_sub(count(&self.before).max(count(self.ideal())))
    }

    fn letter(&self, kind: Kind) -> char {
        self.game.rules().piece(kind).letter()
    }

    fn wants_spins(&self) -> bool {
        self.aim.rewards_spins() && self.game.rules().continuous().is_some()
    }

    fn has_slot(&self, stack: &Stack) -> bool {
        self.wants_spins() && stack.slot(self.game.rules(), self.generator) > Some(0)
    }

    fn finish(&self) -> Option<Reason> {
        let left = match self.aim {
            Aim::Lines => self.game.goal().lines()?.checked_sub(self.game.lines())?,
            Aim::Dig => self.game.garbage_left()?,
            _ => return None,
        };
        let moves_before_the_last = |line: &[Landing]| {
            let mut done = 0;
            line.iter().position(|it| {
                done += if self.aim == Aim::Dig { it.garbage_rows } else { it.clear.lines.into() };
                done >= left
            })
        };
        let best = moves_before_the_last(&self.best)?;
        if moves_before_the_last(&self.played).is_some_and(|played| played <= best) {
            return None;
        }
        Some(if best == 0 { Reason::MissesFinish } else { Reason::DelaysFinish })
    }

    fn covering(&self) -> Option<Reason> {
        let before = &self.before;
        let roofs_slot = self.has_slot(self.actual()) && !self.has_slot(before);
        let caps = |x| self.actual().is_capped(x, before) && !self.ideal().is_capped(x, before);
        let holes = self.added(|stack| stack.holes().count());
        if self.played[0].clear.lines == 0 && !roofs_slot && before.well().is_some_and(caps) {
            Some(Reason::BlocksWell)
        } else if holes > 0 {
            Some(Reason::CoversHoles(holes as u8))
        } else if !roofs_slot && self.added(|stack| stack.covered().count()) > 0 {
            Some(Reason::Overhangs)
        } else {
            None
        }
    }

    /// The clear that the best move makes, if the played one falls short of it.
    fn missed_clear(&self) -> Option<Reason> {
        let played = &self.played[0];
        let best = &self.best[0];
        let Clear { lines, spin, perfect } = best.clear;
        if perfect {
            (!played.clear.perfect).then_some(Reason::MissesPerfectClear)
        } else if self.wants_spins() && spin == Spin::Full && lines > 0 {
            let letter = self.letter(best.choice.pose.kind);
            (best.points > played.points).then_some(Reason::MissesSpin(letter, lines))
        } else {
            (lines > played.clear.lines).then_some(Reason::MissesLines(lines))
        }
    }

    /// The spin that the best line goes on to make with the piece that was spent, if the played
    /// line makes none.
    fn wasted_spin(&self) -> Option<Reason> {
        let spins = |it: &&Landing| it.clear.spin == Spin::Full && it.clear.lines > 0;
        let spent = self.played[0].choice.pose.kind;
        if !self.wants_spins() || self.played.iter().any(|it| spins(&it)) {
            return None;
        }
        let spin = self.best.iter().filter(spins).find(|it| it.choice.pose.kind == spent)?;
        Some(Reason::MissesSpin(self.letter(spent), spin.clear.lines))
    }

    fn burn(&self) -> Option<Reason> {
        let is_console = matches!(self.game.rules().family(), Family::Console(_));
        let lines = self.played[0].clear.lines;
        let burns = (1..4).contains(&lines) && self.best[0].clear.lines == 0;
        (is_console && self.aim == Aim::Score && burns).then_some(Reason::Burns(lines))
    }

    /// The letter of the piece that spins, if only the best move leaves it a slot.
    fn lacking_slot(&self) -> Option<char> {
        let spinner = Prized::of(self.game.rules())?.spinner;
        let lacks = self.has_slot(self.ideal()) && !self.has_slot(self.actual());
        lacks.then_some(self.letter(spinner))
    }

    fn spoilt_slot(&self) -> Option<Reason> {
        if !self.has_slot(&self.before) || self.played[0].clear.spin != Spin::None {
            return None;
        }
        self.lacking_slot().map(Reason::SpoilsSlot)
    }

    fn missed_slot(&self) -> Option<Reason> {
        if self.has_slot(&self.before) {
            return None;
        }
        self.lacking_slot().map(Reason::MissesSlot)
    }

    fn burying(&self) -> Option<Reason> {
        if self.added(|stack| stack.holes().count()) > 0 {
            return None;
        }
        let x = self.before.holes().max_by_key(|hole| hole.y)?.x;
        let buries = self.actual().cover(x) > self.before.cover(x).max(self.ideal().cover(x));
        buries.then_some(Reason::BuriesHole)
    }

    fn too_high(&self) -> Option<Reason> {
        let incoming = self.game.garbage().map_or(0, |garbage| garbage.rows() as usize);
        let top = self.actual().top();
        let is_high = top + incoming + ROOM > self.game.rules().rows();
        (is_high && top > self.ideal().top()).then_some(Reason::TooHigh)
    }

    fn broken_chain(&self) -> Option<Reason> {
        let breaks = self.game.chain().difficult > 0 && self.played[0].chain.difficult == 0;
        let could_keep = self.best.iter().all(|landing| landing.chain.difficult > 0);
        (self.wants_spins() && breaks && could_keep).then_some(Reason::BreaksBackToBack)
    }

    fn pit(&self) -> Option<Reason> {
        let longest = Prized::of(self.game.rules())?.longest;
        let digs = self.added(Stack::pits) > 0 && self.actual().pits() > 1;
        digs.then_some(Reason::DigsPit(self.letter(longest)))
    }

    fn hold(&self, good: &[Choice]) -> Option<Reason> {
        let Prized { spinner, longest } = Prized::of(self.game.rules())?;
        let played = &self.played[0];
        let spent = played.choice.pose.kind;
        let better = self.best[0].choice.pose.kind;
        if good.iter().any(|choice| choice.pose.kind == spent) {
            return None;
        }
        let is_prized = spent == longest || (self.wants_spins() && spent == spinner);
        if is_prized && played.clear.lines == 0 {
            return Some(Reason::Wastes(self.letter(spent)));
        }
        (!played.choice.hold).then_some(Reason::MissesHold(self.letter(better)))
    }

    fn no_place(&self) -> Option<Reason> {
        let next = self.played[0].next?;
        let takes = |stack: &Stack| stack.takes(self.generator, next);
        (!takes(self.actual()) && takes(self.ideal()))
            .then_some(Reason::NoPlaceFor(self.letter(next)))
    }

    fn slow(&self) -> Option<Reason> {
        let tucks = |it: &Landing| self.before.needs_tuck(it.choice.placement(self.game.rules()));
        let is_slow = tucks(&self.played[0]) && !tucks(&self.best[0]);
        (self.aim == Aim::Lines && is_slow).then_some(Reason::Slow)
    }

    fn rough(&self) -> Option<Reason> {
        let allowed = (self.ideal().roughness() + 2).max(self.before.roughness());
        let covers = self.added(|stack| stack.covered().count()) > 0;
        (!covers && self.actual().roughness() > allowed).then_some(Reason::Rough)
    }

    /// A count of both lines, as far as the shorter goes.
    fn gap(&self, count: impl Fn(&[Landing]) -> u32) -> Gap {
        let pieces = self.played.len().min(self.best.len());
        Gap {
            pieces: pieces as u8,
            played: count(&self.played[..pieces]),
            best: count(&self.best[..pieces]),
        }
    }

    /// What the best line gains for the aim, if the played one gains clearly less.
    fn later_gain(&self) -> Option<Reason> {
        let total = |gain: fn(&Landing) -> u32| self.gap(|line| line.iter().map(gain).sum());
        let (reason, gap): (fn(Gap) -> Reason, Gap) = match self.aim {
            Aim::Attack => (Reason::SendsLess, total(|it| it.attack)),
            Aim::Score if self.wants_spins() => (Reason::ScoresLess, total(|it| it.points)),
            Aim::Dig => (Reason::DigsLess, total(|it| it.garbage_rows)),
            _ => (Reason::ClearsLess, total(|it| it.clear.lines.into())),
        };
        (gap.played + gap.played / 4 < gap.best).then_some(reason(gap))
    }

    /// How the stack at the end of the played line is worse.
    fn later_stack(&self) -> Option<Reason> {
        let at_the_end = |count: fn(&Stack) -> usize| {
            self.gap(|line| line.last().map_or(0, |last| count(&last.stack) as u32))
        };
        let covered = at_the_end(|stack| stack.covered().count());
        let height = at_the_end(Stack::top);
        if covered.played > covered.best {
            Some(Reason::EndsCovered(covered))
        } else if height.played > height.best + 1 {
            Some(Reason::EndsHigher(height))
        } else {
            None
        }
    }
}
