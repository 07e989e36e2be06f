//! How good a position is.

use super::position::{Hand, Position, Scene};

pub(crate) struct Verdict {
    /// The gains that can be expected from here.
    pub value: f32,
    /// What standing in this position for one piece costs the aim.
    pub strain: f32,
    pub is_near_top: bool,
}

pub(crate) struct Judge<'a> {
    scene: &'a Scene<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(scene: &'a Scene<'a>, _hand: Hand) -> Self {
        Self { scene }
    }

    pub fn judge(&self, position: &Position) -> Verdict {
        let board = &position.board;
        let height = board.height();
        let (mut above, mut holes, mut edges) = (0, 0, 0);
        for &row in board.rows()[..height].iter().rev() {
            holes += (above & !row).count_ones();
            let walled = u32::from(row) << 1 | 1 | 2 << board.width();
            edges += (walled ^ walled >> 1).count_ones() - 1;
            above |= row;
        }
        let height = height + usize::from(position.risen);
        let value = -30.0 - 1.5 * holes as f32 - 0.4 * edges as f32;
        Verdict { value, strain: 0.0, is_near_top: height >= self.scene.rules.rows() }
    }
}
