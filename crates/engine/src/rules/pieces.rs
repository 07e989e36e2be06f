//! The kinds of piece that a ruleset has.

use super::Rules;
use super::kicks::Kicks;
use crate::{Cell, Kind, Rgb, SetupError, Shape, Tile};

/// One kind of piece, as its ruleset draws it.
///
/// ```
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// let o = rules.kind('O').ok_or("no O")?;
/// assert_eq!((rules.piece(o).size(), rules.piece(o).pictures().len()), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let letters: String = rules.kinds().map(|kind| rules.piece(kind).letter()).collect();
    /// assert_eq!(letters, "IJLOSTZ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn letter(&self) -> char {
        self.letter
    }

    /// Its name, which is its letter unless the ruleset gives another.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::example("threes").ok_or("no such example")?;
    /// let l = rules.kind('L').ok_or("no L")?;
    /// assert_eq!(rules.piece(l).name(), "Corner");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its colour.
    ///
    /// ```
    /// # use linefall_engine::{Rgb, Rules};
    /// let rules = Rules::builtin("flash")?;
    /// let t = rules.kind('T').ok_or("no T")?;
    /// assert_eq!(rules.piece(t).colour(), Rgb::new(0xFF0000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn colour(&self) -> Rgb {
        self.colour
    }

    /// Its 1, 2 or 4 pictures, in clockwise order.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("nes")?;
    /// let s = rules.kind('S').ok_or("no S")?;
    /// assert_eq!(rules.piece(s).pictures().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn pictures(&self) -> &[Shape] {
        &self.pictures
    }

    /// The side of its square grid.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let i = rules.kind('I').ok_or("no I")?;
    /// assert_eq!(rules.piece(i).size(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Whether three filled corners of its grid make a spin.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.kind('T').ok_or("no T")?;
    /// assert!(rules.piece(t).corner_spins());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn corner_spins(&self) -> bool {
        self.corner_spins
    }

    /// Whether a rotation that is first blocked in the middle column may not kick.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("master")?;
    /// let t = rules.kind('T').ok_or("no T")?;
    /// assert!(rules.piece(t).centre_column());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("modern")?.kinds().len(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind> + Clone + use<> {
        (0..self.0.pieces.len() as u8).map(Kind)
    }

    /// The kind that has `letter`, in either case.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(rules.kind('t'), rules.kind('T'));
    /// assert_eq!(rules.kind('Q'), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(rules.queue("T I O")?.len(), 3);
    /// assert!(rules.queue("TQ").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn queue(&self, letters: &str) -> Result<Vec<Kind>, SetupError> {
        letters.chars().filter(|c| !c.is_whitespace()).map(|c| self.checked_kind(c)).collect()
    }

    /// The rules of one kind.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let t = rules.kind('T').ok_or("no T")?;
    /// assert_eq!(rules.piece(t).size(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.0.pieces[kind.index()]
    }

    /// The colour of `tile`, unless it is empty.
    ///
    /// ```
    /// # use linefall_engine::{Rgb, Rules, Tile};
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(rules.colour(Tile::Garbage), Some(Rgb::new(0x777777)));
    /// assert_eq!(rules.colour(Tile::Empty), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn colour(&self, tile: Tile) -> Option<Rgb> {
        match tile {
            Tile::Empty => None,
            Tile::Garbage => Some(Rgb::new(0x77_77_77)),
            Tile::Piece(kind) => Some(self.piece(kind).colour),
            Tile::Mixed(colour) => Some(colour),
        }
    }
}
