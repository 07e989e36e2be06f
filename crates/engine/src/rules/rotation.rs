//! Starting a piece, and rotating it.

use super::Rules;
use crate::{Board, Cell, Kind, Offset, Piece, Turn};

/// A rotation that fitted.
///
/// ```
/// # use linefall_engine::{Rules, Turn};
/// let rules = Rules::builtin("modern")?;
/// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
/// let turned = rules.turn(t, Turn::Clockwise, &rules.board()).ok_or("no room")?;
/// assert_eq!((turned.kick, turned.offset), (0, (0, 0))); // it needed no kick
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turned {
    /// The piece afterwards.
    pub piece: Piece,
    /// Which way it rotated.
    pub turn: Turn,
    /// The place in the list of kicks that fitted, from 0.
    pub kick: u8,
    /// That kick.
    pub offset: Offset,
}

impl Rules {
    /// A new piece of `kind`, in its first picture at its starting place.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(t.bottom(), 20); // just above the field
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn spawn(&self, kind: Kind) -> Piece {
        let piece = self.piece(kind);
        Piece { shape: piece.pictures[0], kind, rotation: 0, origin: piece.origin }
    }

    /// `piece` showing picture `rotation`, which wraps. Its grid stays put and nothing is tested.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(rules.rotated(t, 5).rotation(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn rotated(&self, piece: Piece, rotation: u8) -> Piece {
        let pictures = self.piece(piece.kind).pictures();
        // There are 1, 2 or 4 pictures, so this is the remainder after dividing by their number.
        let rotation = rotation & (pictures.len() as u8 - 1);
        Piece { shape: pictures[usize::from(rotation)], rotation, ..piece }
    }

    /// `piece` rotated in place. Nothing is tested.
    ///
    /// ```
    /// # use linefall_engine::{Rules, Turn};
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// let mut board = rules.board();
    /// board.place(board.dropped(rules.turned(t, Turn::Half)));
    /// assert_eq!(board.picture(20), [
    ///     "...###....",
    ///     "....#.....",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn turned(&self, piece: Piece, turn: Turn) -> Piece {
        self.rotated(piece, piece.rotation + turn.quarters())
    }

    /// The offsets that `turn` tries for `piece`, in order.
    ///
    /// ```
    /// # use linefall_engine::{Rules, Turn};
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// assert_eq!(rules.kicks(t, Turn::Clockwise), [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn kicks(&self, piece: Piece, turn: Turn) -> &[Offset] {
        let to = self.turned(piece, turn).rotation;
        self.piece(piece.kind).kicks.between(piece.rotation, to)
    }

    /// Rotates `piece`, taking the first kick at which it fits.
    ///
    /// ```
    /// use linefall_engine::{Rules, Turn};
    ///
    /// // A T on the floor has no room below, so it is kicked up and to the left.
    /// // . . . . . .        . . . # . .
    /// // . . . . # .   ->   . . . # # .
    /// // . . . # # #        . . . # . .
    /// let rules = Rules::builtin("modern")?;
    /// let board = rules.board();
    /// let t = board.dropped(rules.spawn(rules.kind('T').expect("modern has a T")));
    /// let turned = rules.turn(t, Turn::Clockwise, &board).expect("the third kick fits");
    /// assert_eq!(turned.offset, (-1, 1));
    /// # Ok::<(), linefall_engine::RulesError>(())
    /// ```
    #[inline]
    pub fn turn(&self, piece: Piece, turn: Turn, board: &Board) -> Option<Turned> {
        self.turn_with(piece, turn, |candidate, _| board.blocker(candidate))
    }

    /// As [`Rules::turn`], with `blocker` as the collision test for each kick.
    #[inline]
    pub(crate) fn turn_with(
        &self,
        piece: Piece,
        turn: Turn,
        mut blocker: impl FnMut(Piece, u8) -> Option<Cell>,
    ) -> Option<Turned> {
        let rotated = self.turned(piece, turn);
        for (kick, &offset) in (0..).zip(self.kicks(piece, turn)) {
            let kicked = rotated.moved(offset);
            let Some(cell) = blocker(kicked, kick) else {
                return Some(Turned { piece: kicked, turn, kick, offset });
            };
            if kick == 0 && self.forbids_kicks(piece, cell) {
                break;
            }
        }
        None
    }

    /// The arcade's rule: a rotation that is first blocked in its middle column may not kick.
    #[inline]
    fn forbids_kicks(&self, piece: Piece, blocker: Cell) -> bool {
        self.piece(piece.kind).centre_column && blocker.x == piece.origin.x + 1
    }
}
