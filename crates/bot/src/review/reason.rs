//! Why one placement is worse than another, in words that the two lines of play bear out.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Habit;

/// Something that the played placement does and the better one does not.
///
/// It is shown as a phrase that can follow "This", such as "makes a hole".
///
/// ```
/// # use linefall_bot::review::Reason;
/// assert_eq!(format!("This {}.", Reason::CoversHoles(2)), "This shuts in 2 more empty cells.");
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
    /// The better line clears this many lines with a spin of the piece with this letter.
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
    /// Nothing plainer was found. Only a [`Mistake`](super::Mistake) has this, as it always has a
    /// reason. A [`Judgement`](super::Judgement) has none then, and its lines show the difference.
    WorseFit,
    /// Every good move begins with hold, which brings this piece.
    MissesHold(char),
    /// Its line sends fewer rows.
    SendsLess(Gap),
    /// Its line scores fewer points for its clears and spins.
    ScoresLess(Gap),
    /// Its line clears fewer lines.
    ClearsLess(Gap),
    /// Its line clears fewer rows of garbage.
    DigsLess(Gap),
    /// Its line ends with more covered cells.
    EndsCovered(Gap),
    /// Its line ends with a higher stack.
    EndsHigher(Gap),
    /// On the console, it clears this many lines, where the better one keeps them for a quad.
    Burns(u8),
}

/// One count, taken over the same number of pieces in the played line and in the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    /// How many pieces of each line are counted, with the move itself.
    pub pieces: u8,
    /// The count in the played line.
    pub played: u32,
    /// The count in the best line.
    pub best: u32,
}

impl Gap {
    /// Writes, for example, "sends 2 rows in 5 pieces, where the best move sends 6".
    fn write(self, f: &mut fmt::Formatter, verb: &str, noun: &str, when: &str) -> fmt::Result {
        let Self { pieces, played, best } = self;
        let ending = if played == 1 { "" } else { "s" };
        write!(f, "{verb} {played} {noun}{ending}")?;
        if pieces > 1 {
            write!(f, " {when} {pieces} pieces")?;
        }
        write!(f, ", where the best move {verb} {best}")
    }
}

impl Reason {
    /// The kind of mistake that it points to, if it points to one.
    pub(super) fn habit(self) -> Option<Habit> {
        match self {
            Self::CoversHoles(_) | Self::Overhangs | Self::EndsCovered(_) => Some(Habit::Holes),
            Self::Rough | Self::DigsPit(_) | Self::NoPlaceFor(_) => Some(Habit::JaggedStack),
            Self::BlocksWell => Some(Habit::BlockedWell),
            Self::MissesHold(_) | Self::Wastes(_) => Some(Habit::UnusedHold),
            Self::MissesSpin(..) | Self::SpoilsSlot(_) | Self::MissesSlot(_) => {
                Some(Habit::MissedSpins)
            }
            Self::BreaksBackToBack => Some(Habit::BrokenBackToBack),
            Self::BuriesHole | Self::DigsLess(_) => Some(Habit::NotDigging),
            Self::Loses | Self::TooHigh | Self::EndsHigher(_) => Some(Habit::HighStack),
            Self::MissesFinish
            | Self::DelaysFinish
            | Self::MissesPerfectClear
            | Self::MissesLines(_)
            | Self::Slow
            | Self::Burns(_)
            | Self::WorseFit
            | Self::SendsLess(_)
            | Self::ScoresLess(_)
            | Self::ClearsLess(_) => None,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Loses => write!(f, "loses the game"),
            Self::MissesFinish => write!(f, "misses the chance to finish"),
            Self::DelaysFinish => write!(f, "puts off the finish, which was within reach"),
            Self::BlocksWell => write!(f, "blocks your well"),
            Self::CoversHoles(1) => write!(f, "makes a hole"),
            Self::CoversHoles(cells) => write!(f, "shuts in {cells} more empty cells"),
            Self::MissesPerfectClear => write!(f, "misses a perfect clear"),
            Self::MissesSpin(piece, 1) => write!(f, "misses a {piece}-spin that clears a line"),
            Self::MissesSpin(piece, n) => write!(f, "misses a {piece}-spin that clears {n} lines"),
            Self::MissesLines(1) => write!(f, "misses a chance to clear a line"),
            Self::MissesLines(lines) => write!(f, "misses a chance to clear {lines} lines"),
            Self::SpoilsSlot(piece) => write!(f, "spoils your {piece}-spin slot"),
            Self::Overhangs => write!(f, "hangs over empty cells, which only a tuck can fill"),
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
            Self::Burns(1) => write!(f, "burns a line that was worth keeping for a quad"),
            Self::Burns(lines) => {
                write!(f, "burns {lines} lines that were worth keeping for a quad")
            }
            Self::Rough => write!(f, "makes the surface uneven"),
            Self::WorseFit => write!(f, "leaves a worse stack than the better move"),
            Self::MissesHold(piece) => {
                write!(f, "should have gone to hold, in exchange for the {piece} piece")
            }
            Self::SendsLess(gap) => gap.write(f, "sends", "row", "in"),
            Self::ScoresLess(gap) => gap.write(f, "scores", "point", "in"),
            Self::ClearsLess(gap) => gap.write(f, "clears", "line", "in"),
            Self::DigsLess(gap) => gap.write(f, "digs", "garbage row", "in"),
            Self::EndsCovered(gap) => gap.write(f, "leaves", "covered cell", "after"),
            Self::EndsHigher(gap) => gap.write(f, "stacks up", "row", "after"),
        }
    }
}
