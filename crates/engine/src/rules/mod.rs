//! A ruleset: checked once, then shared.

mod builtin;
mod file;
mod kicks;
pub(crate) mod pictures;
mod source;
mod tables;
mod values;

use std::sync::Arc;

use kicks::Kicks;
pub use values::Table;
pub(crate) use values::{Numbers, label, number, numbers, optional_number, pairs, within};

use crate::deal::Randomizer;
use crate::family::Family;
use crate::family::continuous::Continuous;
use crate::family::gliding::Gliding;
use crate::{
    Board, Buttons, Cell, FrameRate, Kind, Offset, Piece, Rgb, SetupError, Shape, Tile, Turn,
    limits,
};

/// Why there are no rules to play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The file is wrong.
    #[error("line {line}: {cause}")]
    Invalid {
        /// Where, from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// The file is past the limit.
    #[error("a rules file is at most {} kB", limits::RULES_BYTES >> 10)]
    TooLarge,
    /// No built-in ruleset has this name.
    #[error("{0:?} is not a built-in ruleset; those are {names}", names = Rules::names().collect::<Vec<_>>().join(", "))]
    Unknown(String),
}

/// How a front end draws a ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    /// Linefall's own, in the player's theme.
    Modern,
    /// Flat squares in a black border, as in the Flash article.
    Flat,
    /// White tiles over a snowy peak, as in the JavaScript article.
    Snow,
    /// Three styles of cell, in a palette for each level.
    Console,
}

/// One kind of piece, as its ruleset draws it.
#[derive(Debug)]
pub struct PieceRules {
    letter: char,
    name: String,
    colour: Rgb,
    pictures: Vec<Shape>,
    size: u8,
    origin: Cell,
    kicks: Kicks,
    corner_spins: bool,
    centre_column: bool,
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

    /// Whether a turn that is first blocked in the middle column may not kick.
    pub fn centre_column(&self) -> bool {
        self.centre_column
    }
}

/// A turn that fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turned {
    /// The piece afterwards.
    pub piece: Piece,
    /// Which way it turned.
    pub turn: Turn,
    /// The place in the list of kicks that fitted, from 0.
    pub kick: u8,
    /// That kick.
    pub offset: Offset,
}

#[derive(Debug)]
struct Checked {
    text: String,
    builtin: Option<(&'static str, u16)>,
    title: String,
    about: String,
    look: Look,
    board: Board,
    rows: u8,
    randomizer: Randomizer,
    previews: u8,
    random_rotation: bool,
    buttons: Buttons,
    family: Family,
    pieces: Vec<PieceRules>,
}

/// A valid ruleset. Clones share it.
///
/// ```
/// use linefall_engine::Rules;
///
/// let text = Rules::builtin("flash")?.text().replace("columns = 10", "columns = 14");
/// assert_eq!(Rules::parse(&text)?.columns(), 14);
///
/// let wrong = Rules::parse(&text.replace("columns = 14", "columns = 99")).unwrap_err();
/// assert!(wrong.to_string().ends_with("99 is outside the range 4 to 16"));
/// # Ok::<(), linefall_engine::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Checked>);

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.builtin, self.text()) == (other.0.builtin, other.text())
    }
}

impl Eq for Rules {}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rules({:?})", self.title())
    }
}

fn find(pieces: &[PieceRules], letter: char) -> Option<Kind> {
    let index = pieces.iter().position(|piece| piece.letter.eq_ignore_ascii_case(&letter))?;
    Some(Kind(index as u8))
}

impl Rules {
    /// Reads and checks the text of a rules file.
    pub fn parse(text: &str) -> Result<Self, RulesError> {
        file::parse(text).map(|checked| Self(Arc::new(checked)))
    }

    /// The file that these rules came from.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The name of a built-in ruleset; `None` for a player's own.
    pub fn name(&self) -> Option<&'static str> {
        self.0.builtin.map(|(name, _)| name)
    }

    pub(crate) fn name_and_revision(&self) -> Option<(&'static str, u16)> {
        self.0.builtin
    }

    /// What players call it.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// How it differs from the others, in a line.
    pub fn about(&self) -> &str {
        &self.0.about
    }

    /// How to draw it.
    pub fn look(&self) -> Look {
        self.0.look
    }

    /// Its family, with its numbers.
    #[inline]
    pub fn family(&self) -> &Family {
        &self.0.family
    }

    /// Its numbers, if it is of the continuous family.
    #[inline]
    pub fn continuous(&self) -> Option<&Continuous> {
        match self.family() {
            Family::Continuous(family) => Some(family),
            _ => None,
        }
    }

    /// Its numbers, such as the size of a tile in pixels, if it is of the gliding family.
    ///
    /// ```
    /// use linefall_engine::Rules;
    ///
    /// assert!(Rules::builtin("smooth")?.gliding().is_some_and(|smooth| smooth.tile_width >= 8));
    /// assert!(Rules::builtin("flash")?.gliding().is_none());
    /// # Ok::<(), linefall_engine::RulesError>(())
    /// ```
    pub fn gliding(&self) -> Option<&Gliding> {
        match self.family() {
            Family::Gliding(family) => Some(family),
            _ => None,
        }
    }

    /// Its frames a second, unless it is continuous.
    pub fn frame_rate(&self) -> Option<FrameRate> {
        self.family().frame_rate()
    }

    /// The buttons that do something.
    pub fn buttons(&self) -> Buttons {
        self.0.buttons
    }

    /// The field's width.
    pub fn columns(&self) -> usize {
        self.0.board.width()
    }

    /// The field's visible height.
    #[inline]
    pub fn rows(&self) -> usize {
        self.0.rows.into()
    }

    /// An empty board.
    pub fn board(&self) -> Board {
        self.0.board
    }

    /// How many coming pieces the player sees.
    pub fn previews(&self) -> usize {
        self.0.previews.into()
    }

    /// Whether pieces come in bags of one of each kind.
    pub fn deals_bags(&self) -> bool {
        self.0.randomizer == Randomizer::Bag
    }

    /// Whether the player's timing changes which pieces come, so that a seed does not fix them.
    pub fn deals_by_timing(&self) -> bool {
        matches!(self.0.randomizer, Randomizer::Console { .. })
    }

    pub(crate) fn randomizer(&self) -> &Randomizer {
        &self.0.randomizer
    }

    pub(crate) fn random_rotation(&self) -> bool {
        self.0.random_rotation
    }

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

/// Moving pieces.
impl Rules {
    /// A new piece of `kind`, in its first picture at its starting place.
    #[inline]
    pub fn spawn(&self, kind: Kind) -> Piece {
        let piece = self.piece(kind);
        Piece { shape: piece.pictures[0], kind, rotation: 0, origin: piece.origin }
    }

    /// `piece` showing picture `rotation`, which wraps. Its grid stays put and nothing is tested.
    #[inline]
    pub fn rotated(&self, piece: Piece, rotation: u8) -> Piece {
        let pictures = self.piece(piece.kind).pictures();
        let rotation = rotation & (pictures.len() as u8 - 1);
        Piece { shape: pictures[usize::from(rotation)], rotation, ..piece }
    }

    /// `piece` turned in place. Nothing is tested.
    #[inline]
    pub fn turned(&self, piece: Piece, turn: Turn) -> Piece {
        self.rotated(piece, piece.rotation + turn.quarters())
    }

    /// The offsets that `turn` tries for `piece`, in order.
    #[inline]
    pub fn kicks(&self, piece: Piece, turn: Turn) -> &[Offset] {
        self.piece(piece.kind).kicks.between(piece.rotation, self.turned(piece, turn).rotation)
    }

    /// Turns `piece`, taking the first kick at which it fits.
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
        let target = self.turned(piece, turn);
        let centre = self.piece(piece.kind).centre_column.then_some(piece.origin.x + 1);
        for (kick, &offset) in (0..).zip(self.kicks(piece, turn)) {
            let piece = target.moved(offset);
            match blocker(piece, kick) {
                None => return Some(Turned { piece, turn, kick, offset }),
                Some(cell) if kick == 0 && Some(cell.x) == centre => return None,
                Some(_) => {}
            }
        }
        None
    }
}
