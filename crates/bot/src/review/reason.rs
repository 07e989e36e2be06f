//! Why one placement is worse than another, in words drawn from the two boards.

use std::fmt;

use linefall_engine::family::continuous::{Clear, Spin};
use serde::{Deserialize, Serialize};

use super::stack::Stack;
use crate::search::position::Scene;
use crate::{Aim, Bot, Choice, Sight};

/// Something that the played placement does and the better one does not.
///
/// It is shown as a phrase that can follow "This", such as "covers a hole".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It loses the game at once.
    Loses,
    /// The better one meets the goal.
    MissesFinish,
    /// The better one leads to the goal sooner, with the pieces in sight.
    DelaysFinish,
    /// It caps the column that was kept open for a clear.
    BlocksWell,
    /// It shuts in this many more cells.
    CoversHoles(u8),
    /// The better one empties the board.
    MissesPerfectClear,
    /// The better one clears this many lines with a spin of the piece with this letter.
    MissesSpin(char, u8),
    /// The better one clears this many lines, which is more.
    MissesLines(u8),
    /// It ruins a slot that was ready for a spin of this piece.
    SpoilsSlot(char),
    /// It covers cells that can still be reached from the side.
    Overhangs,
    /// It adds blocks over a hole.
    BuriesHole,
    /// It leaves the stack higher, with little room above.
    TooHigh,
    /// It ends a back-to-back chain.
    BreaksBackToBack,
    /// It leaves one more column that only this piece can fill.
    DigsPit(char),
    /// The better one makes a slot for a spin of this piece.
    MissesSlot(char),
    /// It spends this piece for nothing, where the better one keeps it.
    Wastes(char),
    /// The next piece, which has this letter, must now cover a cell wherever it goes.
    NoPlaceFor(char),
    /// It takes a soft drop, in a race.
    Slow,
    /// It leaves the top of the stack more uneven.
    Rough,
    /// The boards show nothing plainer: the difference lies in the pieces that follow.
    WorseFit,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Loses => write!(f, "loses the game"),
            Self::MissesFinish => write!(f, "misses the chance to finish"),
            Self::DelaysFinish => write!(f, "puts off the finish, which was within reach"),
            Self::BlocksWell => write!(f, "blocks your well"),
            Self::CoversHoles(1) => write!(f, "covers a hole"),
            Self::CoversHoles(cells) => write!(f, "covers {cells} holes"),
            Self::MissesPerfectClear => write!(f, "misses a perfect clear"),
            Self::MissesSpin(piece, 1) => write!(f, "misses a {piece}-spin that clears a line"),
            Self::MissesSpin(piece, n) => write!(f, "misses a {piece}-spin that clears {n} lines"),
            Self::MissesLines(1) => write!(f, "misses a chance to clear a line"),
            Self::MissesLines(lines) => write!(f, "misses a chance to clear {lines} lines"),
            Self::SpoilsSlot(piece) => write!(f, "spoils your {piece}-spin slot"),
            Self::Overhangs => write!(f, "leaves an overhang that is hard to fill"),
            Self::BuriesHole => write!(f, "piles blocks over a hole that you must dig out"),
            Self::TooHigh => write!(f, "builds too close to the top"),
            Self::BreaksBackToBack => write!(f, "ends your back-to-back bonus with a small clear"),
            Self::DigsPit(piece) => {
                write!(f, "leaves a deep gap that only the {piece} piece fills")
            }
            Self::MissesSlot(piece) => write!(f, "misses a chance to set up a {piece}-spin"),
            Self::Wastes(piece) => write!(f, "uses up the {piece} piece, which was worth keeping"),
            Self::NoPlaceFor(piece) => {
                write!(f, "leaves no clean place for the {piece} piece that comes next")
            }
            Self::Slow => write!(f, "needs a slow soft drop"),
            Self::Rough => write!(f, "makes the surface uneven"),
            Self::WorseFit => write!(f, "suits the coming pieces less well"),
        }
    }
}

/// The weightiest reasons why `played` is worse than `better`. The better one `can_finish` if it
/// leads to the goal with the pieces in sight.
pub(super) fn between(
    bot: &Bot,
    sight: &Sight,
    aim: Aim,
    played: Choice,
    better: Choice,
    can_finish: bool,
) -> Option<Vec<Reason>> {
    let rules = bot.rules();
    let scene = Scene::new(rules, sight, aim)?;
    let (got, did) = scene.after(scene.start, played)?;
    let (best, would) = scene.after(scene.start, better)?;
    if did.locks_out || scene.is_blocked(&got) {
        return Some(vec![Reason::Loses]);
    }
    let [was, is, ideal] = [scene.start, got, best].map(|position| Stack::new(position.board));
    let ([spinner, longest], letter) = (scene.prized, |kind| rules.piece(kind).letter());
    let wants_spins = aim.rewards_spins();
    let [had_slot, has_slot, could_slot] =
        [&was, &is, &ideal].map(|stack| wants_spins && stack.slot(bot) > Some(0));
    // How many more of something there are than both before and after the better choice.
    let added =
        |count: fn(&Stack) -> usize| count(&is).saturating_sub(count(&was).max(count(&ideal)));
    let holes = added(|stack| stack.holes().count());
    let roofs_slot = has_slot && !had_slot;
    let is_quiet = did.clear.lines == 0;
    let blocks_well = was.well().is_some_and(|x| {
        is_quiet && !roofs_slot && is.is_capped(x, &was) && !ideal.is_capped(x, &was)
    });
    let buries = |x| is.cover(x) > was.cover(x).max(ideal.cover(x));
    let spends = |kind| played.pose.kind == kind && better.pose.kind != kind && is_quiet;
    let next = scene.queue.get(usize::from(got.hand.next)).copied();
    let tucks = |choice: Choice| was.needs_tuck(choice.placement(rules));

    let mut reasons = Vec::new();
    let mut note = |holds: bool, reason| reasons.extend(holds.then_some(reason));
    note(best.left == Some(0), Reason::MissesFinish);
    note(can_finish && best.left != Some(0), Reason::DelaysFinish);
    note(blocks_well, Reason::BlocksWell);
    note(holes > 0 && !blocks_well, Reason::CoversHoles(holes as u8));
    match would.clear {
        Clear { perfect: true, .. } => note(!did.clear.perfect, Reason::MissesPerfectClear),
        Clear { lines: lines @ 1.., spin: Spin::Full, .. } if wants_spins => {
            note(would.gain > did.gain, Reason::MissesSpin(letter(better.pose.kind), lines));
        }
        Clear { lines, .. } => note(lines > did.clear.lines, Reason::MissesLines(lines)),
    }
    note(
        had_slot && could_slot && !has_slot && did.clear.spin == Spin::None,
        Reason::SpoilsSlot(letter(spinner)),
    );
    let overhangs = added(|stack| stack.covered().count()) > 0;
    note(overhangs && holes == 0 && !blocks_well && !roofs_slot, Reason::Overhangs);
    let top_hole = was.holes().max_by_key(|hole| hole.y);
    note(holes == 0 && top_hole.is_some_and(|hole| buries(hole.x)), Reason::BuriesHole);
    note(scene.room(&got) < 6 && got.height > best.height, Reason::TooHigh);
    let breaks = scene.start.chain.difficult > 0 && got.chain.difficult == 0;
    note(wants_spins && breaks && best.chain.difficult > 0, Reason::BreaksBackToBack);
    note(added(Stack::pits) > 0 && is.pits() > 1, Reason::DigsPit(letter(longest)));
    note(!had_slot && could_slot && !has_slot, Reason::MissesSlot(letter(spinner)));
    note(wants_spins && spends(spinner), Reason::Wastes(letter(spinner)));
    note(spends(longest), Reason::Wastes(letter(longest)));
    if let Some(next) = next {
        note(!is.takes(bot, next) && ideal.takes(bot, next), Reason::NoPlaceFor(letter(next)));
    }
    note(aim == Aim::Lines && tucks(played) && !tucks(better), Reason::Slow);
    let is_rough = is.roughness() > (ideal.roughness() + 2).max(was.roughness());
    note(is_rough && !overhangs, Reason::Rough);
    reasons.truncate(3);
    Some(if reasons.is_empty() { vec![Reason::WorseFit] } else { reasons })
}
