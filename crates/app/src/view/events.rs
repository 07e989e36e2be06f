//! What happens on the stage. Each front end animates these in its own way, and may leave any out.

use linefall_engine::family::continuous::Spin;

use super::Square;

/// Something that has just happened. A seat is a place in [`Stage::seats`](super::Stage::seats).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StageEvent {
    /// Something happened on one board.
    Board {
        /// Whose board.
        seat: usize,
        /// What happened.
        event: BoardEvent,
    },
    /// Garbage left one board for another's meter.
    Attack {
        /// The seat that sent it.
        from: usize,
        /// The seat that it goes to.
        to: usize,
        /// How many rows.
        rows: u8,
    },
    /// The countdown ended.
    Go,
    /// The boards have jumped to another moment, by an undo or a seek. Drop every animation.
    Jumped,
    /// The game that has just ended set a record.
    Record,
}

/// Something that has just happened on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardEvent {
    /// The piece pushed against something on its left (-1) or its right (1).
    Blocked(i8),
    /// The piece was hard-dropped.
    Dropped {
        /// Where it landed.
        squares: Vec<Square>,
        /// How many rows it fell.
        rows: u8,
    },
    /// A piece locked on these squares, and earned nothing.
    Locked(Vec<Square>),
    /// A piece locked, and cleared rows or made a spin.
    Cleared(Clear),
    /// A clear cancelled this many rows on the board's own meter.
    Cancelled(u8),
    /// This many rows of garbage rose.
    Rose(u8),
    /// The level rose to this.
    Level(u32),
    /// The board topped out.
    KnockedOut,
    /// The board reached its goal.
    Finished,
}

/// What a piece earned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clear {
    /// The piece, where it locked.
    pub piece: Vec<Square>,
    /// The piece's letter.
    pub letter: char,
    /// The rows that it filled, lowest first. A spin may fill none.
    pub rows: Vec<u8>,
    /// The squares of those rows, where they were.
    pub squares: Vec<Square>,
    /// The spin that brought it there.
    pub spin: Spin,
    /// Whether it emptied the board.
    pub perfect: bool,
    /// How many pieces just before it also cleared rows.
    pub combo: u16,
    /// How many difficult clears came just before it, if it is difficult itself.
    pub back_to_back: u16,
    /// The points that it earned; 0 where the rules count none.
    pub points: u32,
}

impl Clear {
    /// How large its moment should be, from 0 for a single to 4 for a perfect clear.
    pub fn weight(&self) -> u8 {
        let rows = self.rows.len();
        if self.perfect {
            return 4;
        }
        let is_difficult = rows >= 4 || (rows > 0 && self.spin == Spin::Full);
        if is_difficult {
            return if self.back_to_back > 0 { 3 } else { 2 };
        }
        if rows > 1 || self.spin != Spin::None || self.combo > 1 { 1 } else { 0 }
    }

    /// Its name, such as `Quad` or `T-spin double`. A plain single has none.
    pub fn name(&self) -> Option<String> {
        let letter = self.letter;
        Some(match (self.spin, self.rows.len()) {
            _ if self.perfect => "Perfect clear".into(),
            (Spin::None, 0 | 1) => return None,
            (Spin::None, 2) => "Double".into(),
            (Spin::None, 3) => "Triple".into(),
            (Spin::None, 4) => "Quad".into(),
            (Spin::None, _) => "Quint".into(),
            (Spin::Mini, _) => format!("Mini {letter}-spin"),
            (Spin::Full, 0) => format!("{letter}-spin"),
            (Spin::Full, 1) => format!("{letter}-spin single"),
            (Spin::Full, 2) => format!("{letter}-spin double"),
            (Spin::Full, _) => format!("{letter}-spin triple"),
        })
    }

    /// Its combo in words, if it has one.
    pub fn combo_text(&self) -> Option<String> {
        (self.combo > 0).then(|| format!("Combo {}", self.combo))
    }

    /// Its back-to-back count in words, if it has one.
    pub fn back_to_back_text(&self) -> Option<String> {
        match self.back_to_back {
            0 => None,
            1 => Some("Back-to-back".into()),
            count => Some(format!("Back-to-back x{count}")),
        }
    }
}
