//! The panel beside the analysis board.

pub use linefall_bot::review::Grade;

use super::{Control, Meter, Remark, Slider};

/// What the coach says of a game, and of the piece that is on the stage.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Tabs that choose whose board it is, in a match.
    pub players: Vec<Control>,
    /// From 0 to 100, over the pieces that have been graded so far.
    pub accuracy: Option<u8>,
    /// How far the grading has come, until it is whole.
    pub progress: Option<Meter>,
    /// How many placements have each grade. A control goes to the next of them.
    pub counts: Vec<Graded>,
    /// The game from its first piece to its last. There are at most 200.
    pub bars: Vec<PieceBar>,
    /// Chooses the piece. Its track lies along the bars.
    pub piece: Slider,
    /// The piece before, and the piece after.
    pub steps: Vec<Control>,
    /// The move that was played, the best ones and the player's idea. One is on the stage.
    pub moves: Vec<Graded>,
    /// What there is to say of that move.
    pub remarks: Vec<Remark>,
    /// What can be done from here.
    pub actions: Vec<Control>,
    /// What the grades go by, in a sentence.
    pub basis: String,
}

impl Analysis {
    /// The controls in it, in reading order.
    pub fn controls(&self) -> Vec<&Control> {
        let mut controls = Vec::from_iter(&self.players);
        controls.extend(self.counts.iter().map(|count| &count.control));
        controls.extend(&self.steps);
        controls.extend(self.moves.iter().map(|graded| &graded.control));
        controls.extend(&self.actions);
        controls
    }
}

/// A button that goes with a grade.
#[derive(Clone, Debug, PartialEq)]
pub struct Graded {
    /// The button.
    pub control: Control,
    /// The grade, which is shown by its name and its colour.
    pub grade: Grade,
}

/// One piece of a game or, in a long game, a few.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PieceBar {
    /// How good the position was after it, from 0 for lost to 1.
    pub height: f32,
    /// The worst of its grades, once it has one.
    pub grade: Option<Grade>,
    /// Whether it took more keys than it needed.
    pub has_fault: bool,
}
