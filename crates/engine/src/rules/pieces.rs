//! The kinds of piece that a ruleset has.

use super::Rules;
use super::kicks::Kicks;
use crate::{Cell, Kind, Rgb, SetupError, Shape, Tile};

/// One kind of piece, as its ruleset draws it.
#[derive(Debug)]
pub struct PieceRules {
    pub(super) letter: char,
    pub(super) name: String,
    pub(super) colour: Rgb,
    pub(super) pictures: Vec<Shape>,
    pub(super) size: u8,
    pub(super) origin: Cell,
    pub(super) kicks: Kicks,
    pub(super) corner_spins: bool,
    pub(super) centre_column: bool,
}

impl PieceRules {
    /// Its letter, in upper case.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Its name, which is its letter unless the ruleset gives another.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its colour.
    pub fn colour(&self) -> Rgb {
        self.colour
    }

    /// Its 1, 2 or 4 pictures, in clockwise order.
    #[inline]
    pub fn pictures(&self) -> &[Shape] {
        &self.pictures
    }

    /// The side of its square grid.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Whether three filled corners of its grid make a spin.
    #[inline]
    pub fn corner_spins(&self) -> bool {
        self.corner_spins
    }

    /// Whether a rotation that is first blocked in the middle column may not kick.
    pub fn centre_column(&self) -> bool {
        self.centre_column
    }
}

pub(super) fn find(pieces: &[PieceRules], letter: char) -> Option<Kind> {
    let index = pieces.iter().position(|piece| piece.letter.eq_ignore_ascii_case(&letter))?;
    Some(Kind(index as u8))
}

impl Rules {
    /// Every kind of piece, in the file's order.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind> + Clone + use<> {
        (0..self.0.pieces.len() as u8).map(Kind)
    }

    /// The kind that has `letter`, in either case.
    pub fn kind(&self, letter: char) -> Option<Kind> {
        find(&self.0.pieces, letter)
    }

    pub(crate) fn checked_kind(&self, letter: char) -> Result<Kind, SetupError> {
        self.kind(letter).ok_or_else(|| {
            let letters = self.0.pieces.iter().map(PieceRules::letter).collect();
            SetupError::Piece { found: letter, letters }
        })
    }

    /// The kinds that `letters` name. Spaces between them are ignored.
    pub fn queue(&self, letters: &str) -> Result<Vec<Kind>, SetupError> {
        letters.chars().filter(|c| !c.is_whitespace()).map(|c| self.checked_kind(c)).collect()
    }

    /// The rules of one kind.
    #[inline]
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.0.pieces[kind.index()]
    }

    /// The colour of `tile`, unless it is empty.
    pub fn colour(&self, tile: Tile) -> Option<Rgb> {
        match tile {
            Tile::Empty => None,
            Tile::Garbage => Some(Rgb::new(0x77_77_77)),
            Tile::Piece(kind) => Some(self.piece(kind).colour),
            Tile::Mixed(colour) => Some(colour),
        }
    }
}
