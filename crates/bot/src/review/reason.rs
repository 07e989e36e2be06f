//! Why one placement is worse than another, in words drawn from the two boards.

use std::fmt;

use linefall_engine::family::continuous::{Clear, Spin};
use serde::{Deserialize, Serialize};

use super::stack::Stack;
use crate::search::features::Prized;
use crate::search::position::{Played, Scene};
use crate::{Aim, Bot, Choice, Sight};

/// Something that the played placement does and the better one does not.
///
/// It is shown as a phrase that can follow "This", such as "covers a hole".
///
/// ```
/// # use linefall_bot::review::Reason;
/// assert_eq!(format!("This {}.", Reason::CoversHoles(2)), "This covers 2 holes.");
/// ```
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
    let (after_played, played_move) = scene.after(scene.start, played)?;
    let (after_better, better_move) = scene.after(scene.start, better)?;
    if played_move.locks_out || scene.is_blocked(&after_played) {
        return Some(vec![Reason::Loses]);
    }
    // The stack before the piece, after the played placement, and after the better one.
    let before = Stack::new(scene.start.board);
    let actual = Stack::new(after_played.board);
    let ideal = Stack::new(after_better.board);
    let Prized { spinner, longest } = scene.prized;
    let letter = |kind| rules.piece(kind).letter();
    let wants_spins = aim.rewards_spins();
    let has_slot = |stack: &Stack| wants_spins && stack.slot(bot) > Some(0);
    let slot_before = has_slot(&before);
    let slot_now = has_slot(&actual);
    let slot_missed = has_slot(&ideal) && !slot_now;
    let roofs_slot = slot_now && !slot_before;
    // How many more of something there are than both before and after the better choice.
    let added = |count: fn(&Stack) -> usize| {
        count(&actual).saturating_sub(count(&before).max(count(&ideal)))
    };
    let holes = added(|stack| stack.holes().count());
    let overhangs = added(|stack| stack.covered().count()) > 0;
    let is_quiet = played_move.clear.lines == 0;
    let caps = |x| actual.is_capped(x, &before) && !ideal.is_capped(x, &before);
    let blocks_well = is_quiet && !roofs_slot && before.well().is_some_and(caps);

    let mut reasons = Vec::new();
    if after_better.left == Some(0) {
        reasons.push(Reason::MissesFinish);
    } else if can_finish {
        reasons.push(Reason::DelaysFinish);
    }
    if blocks_well {
        reasons.push(Reason::BlocksWell);
    } else if holes > 0 {
        reasons.push(Reason::CoversHoles(holes as u8));
    }
    reasons.extend(missed_clear(played_move, better_move, wants_spins, letter(better.pose.kind)));
    if slot_before && slot_missed && played_move.clear.spin == Spin::None {
        reasons.push(Reason::SpoilsSlot(letter(spinner)));
    }
    if overhangs && holes == 0 && !blocks_well && !roofs_slot {
        reasons.push(Reason::Overhangs);
    }
    if holes == 0
        && let Some(hole) = before.holes().max_by_key(|hole| hole.y)
        && actual.cover(hole.x) > before.cover(hole.x).max(ideal.cover(hole.x))
    {
        reasons.push(Reason::BuriesHole);
    }
    if scene.room(&after_played) < 6 && after_played.height > after_better.height {
        reasons.push(Reason::TooHigh);
    }
    let breaks = scene.start.chain.difficult > 0 && after_played.chain.difficult == 0;
    if wants_spins && breaks && after_better.chain.difficult > 0 {
        reasons.push(Reason::BreaksBackToBack);
    }
    if added(Stack::pits) > 0 && actual.pits() > 1 {
        reasons.push(Reason::DigsPit(letter(longest)));
    }
    if !slot_before && slot_missed {
        reasons.push(Reason::MissesSlot(letter(spinner)));
    }
    let spent = played.pose.kind;
    let is_prized = spent == longest || (wants_spins && spent == spinner);
    if is_prized && is_quiet && better.pose.kind != spent {
        reasons.push(Reason::Wastes(letter(spent)));
    }
    if let Some(&next) = scene.queue.get(usize::from(after_played.hand.next))
        && !actual.takes(bot, next)
        && ideal.takes(bot, next)
    {
        reasons.push(Reason::NoPlaceFor(letter(next)));
    }
    let tucks = |choice: Choice| before.needs_tuck(choice.placement(rules));
    if aim == Aim::Lines && tucks(played) && !tucks(better) {
        reasons.push(Reason::Slow);
    }
    if !overhangs && actual.roughness() > (ideal.roughness() + 2).max(before.roughness()) {
        reasons.push(Reason::Rough);
    }
    if reasons.is_empty() {
        reasons.push(Reason::WorseFit);
    }
    reasons.truncate(3);
    Some(reasons)
}

/// The clear that `better` makes with the piece `letter`, if `played` falls short of it.
fn missed_clear(played: Played, better: Played, wants_spins: bool, letter: char) -> Option<Reason> {
    let Clear { lines, spin, perfect } = better.clear;
    if perfect {
        (!played.clear.perfect).then_some(Reason::MissesPerfectClear)
    } else if wants_spins && spin == Spin::Full && lines > 0 {
        (better.gain > played.gain).then_some(Reason::MissesSpin(letter, lines))
    } else {
        (lines > played.clear.lines).then_some(Reason::MissesLines(lines))
    }
}
