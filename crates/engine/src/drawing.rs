//! Boards as people write them.

use crate::{Cell, Field, Rules, Tile};

/// Why a picture of a board was refused. Rows count from 1 at the top, as they are written.
///
/// ```
/// # use linefall_engine::{BoardError, Field, Rules};
/// let rules = Rules::builtin("modern")?;
/// let error = Field::parse(&rules, &["###"]).unwrap_err();
/// assert_eq!(error, BoardError::Width { row: 1, found: 3, width: 10 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// There are more rows than the board holds.
    #[error("the board has {found} rows, and the limit is {limit}")]
    TooTall {
        /// The rows given.
        found: usize,
        /// The rows that fit.
        limit: usize,
    },
    /// A row is not as wide as the board.
    #[error("row {row} of the board has {found} cells, but the field is {width} wide")]
    Width {
        /// The row.
        row: usize,
        /// Its cells.
        found: usize,
        /// The board's columns.
        width: usize,
    },
    /// A row holds a character that means nothing.
    #[error("row {row} of the board has {found:?}; a cell is `.`, `#` or a piece's letter")]
    Character {
        /// The row.
        row: usize,
        /// The character.
        found: char,
    },
}

/// Splits a board that was typed or pasted into its rows, top first, for [`Field::parse`].
///
/// Rows may be parted by `/`, commas, spaces or line breaks. Quotes around them are dropped, and so
/// is the count of lines with which solution-finder's files begin.
///
/// ```
/// # use linefall_engine::board_rows;
/// assert_eq!(board_rows("XXXXXX____/XXXXXXX___"), ["XXXXXX____", "XXXXXXX___"]);
/// ```
pub fn board_rows(text: &str) -> Vec<String> {
    let parts_rows = |c: char| c.is_whitespace() || "/,;|`\"'\u{feff}".contains(c);
    let mut rows: Vec<String> =
        text.split(parts_rows).filter(|row| !row.is_empty()).map(String::from).collect();
    // No field is as narrow as two cells.
    if rows.len() > 1 && rows[0].len() <= 2 && rows[0].parse::<u8>().is_ok() {
        rows.remove(0);
    }
    rows
}

impl Field {
    /// Reads rows, top first and resting on the floor.
    ///
    /// `.` or `_` is empty, `#` is garbage, and a piece's letter is a block of that piece. `X` and
    /// `G` are garbage too, unless the rules have a piece of that letter.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let field = Field::parse(&rules, &[
    ///     "T_________",
    ///     "XXXX______",
    /// ])?;
    /// assert_eq!(field.picture(&rules), [
    ///     "T.........",
    ///     "####......",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(rules: &Rules, rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        let mut field = Self::new(rules);
        let width = rules.columns();
        let limit = field.board().rows().len();
        if rows.len() > limit {
            return Err(BoardError::TooTall { found: rows.len(), limit });
        }
        for (row, text) in (1..).zip(rows) {
            let text = text.as_ref().trim();
            let found = text.chars().count();
            if found != width {
                return Err(BoardError::Width { row, found, width });
            }
            let y = (rows.len() - row) as i8;
            for (x, found) in (0..).zip(text.chars()) {
                let tile = tile(found, rules).ok_or(BoardError::Character { row, found })?;
                field.set(Cell { x, y }, tile);
            }
        }
        Ok(field)
    }

    /// The rows as [`Field::parse`] reads them.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// let rules = Rules::builtin("modern")?;
    /// let mut field = Field::parse(&rules, &["###......."])?;
    /// let t = rules.spawn(rules.kind('T').ok_or("no T")?);
    /// field.place(field.board().dropped(t), &rules);
    /// assert_eq!(field.picture(&rules), [
    ///     "....T.....",
    ///     "###TTT....",
    /// ]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn picture(&self, rules: &Rules) -> Vec<String> {
        let letter = |&tile: &Tile| match tile {
            Tile::Empty => '.',
            Tile::Garbage | Tile::Mixed(_) => '#',
            Tile::Piece(kind) => rules.piece(kind).letter(),
        };
        let top_first = (0..self.board().height()).rev();
        top_first.map(|y| self.row(y).iter().map(letter).collect()).collect()
    }
}

fn tile(letter: char, rules: &Rules) -> Option<Tile> {
    if let Some(kind) = rules.kind(letter) {
        return Some(Tile::Piece(kind));
    }
    match letter.to_ascii_uppercase() {
        '.' | '_' => Some(Tile::Empty),
        '#' | 'X' | 'G' => Some(Tile::Garbage),
        _ => None,
    }
}
