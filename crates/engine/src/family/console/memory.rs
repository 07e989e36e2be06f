//! The console's board as its memory holds it, with the oddities that follow from that.
//!
//! The visible rows are the first 200 slots of a 256-slot page. The two rows above the top wrap
//! round to its last 20 slots, and 36 slots lie between.

use crate::play::Play;

/// The slots between the floor and the rows above the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SpareSlots(u128);

impl SpareSlots {
    const COUNT: usize = 36;

    /// Removes a full row. The rows above the top stay where they are.
    pub fn remove_row(&mut self, y: usize, play: &mut Play) {
        let top = play.rules.rows() - 1;
        if y < top {
            play.field.remove_row(y, top + 1);
        } else {
            self.slide_everything(top, play);
        }
    }

    /// The top-row bug: the whole page moves one row on, so the floor row leaves the board.
    fn slide_everything(&mut self, top: usize, play: &mut Play) {
        let rows = play.board().rows();
        let floor = rows[0];
        let upper = rows[top + 2];
        self.0 = (self.0 << play.rules.columns()) | u128::from(floor);
        play.field.remove_row(0, top + 1);
        play.field.set_garbage(top + 1, upper);
        play.field.set_garbage(top + 2, (self.0 >> Self::COUNT) as u16);
    }
}

/// Fills the board for type B.
pub(super) fn fill_garbage(height: u8, play: &mut Play) {
    let kept = [0, 3, 5, 8, 10, 12][usize::from(height)];
    let columns = play.rules.columns();
    // All twelve rows use the generator, whatever the height.
    for y in (0..12).rev() {
        let generator = &mut play.dealer.generator;
        generator.step();
        let mut row = 0_u16;
        for x in (0..columns).rev() {
            row |= u16::from(matches!(generator.step() % 8, 1 | 3 | 4 | 5)) << x;
        }
        // Bounded, because a scenario can start the generator in a short cycle.
        let mut holes = (0..1000).map(|_| usize::from(generator.step() % 16));
        row &= !(1 << holes.find(|&x| x < columns).unwrap_or(0));
        if y + 1 == kept {
            // The console empties one slot too many.
            row &= !1;
        }
        if y < kept {
            play.field.set_garbage(y, row);
        }
    }
}
