//! A ruleset: checked once, then shared.

mod builtin;
mod file;
mod kicks;
pub(crate) mod pictures;
mod pieces;
mod rotation;
mod source;
mod tables;
mod values;

use std::sync::Arc;

pub use pieces::PieceRules;
pub use rotation::Turned;
pub use values::Table;
pub(crate) use values::{Numbers, label, number, numbers, optional_number, pairs, within};

use crate::deal::Randomizer;
use crate::family::Family;
use crate::family::continuous::Continuous;
use crate::family::gliding::Gliding;
use crate::{Board, Buttons, FrameRate, limits};

/// Why there are no rules to play.
///
/// ```
/// # use linefall_engine::{Rules, RulesError};
/// let error = Rules::parse("\nformat = 9").unwrap_err();
/// assert!(matches!(error, RulesError::Invalid { line: 2, .. }));
/// ```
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
///
/// ```
/// # use linefall_engine::{Look, Rules};
/// assert_eq!(Rules::builtin("smooth")?.look(), Look::Snow);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
            || (self.0.builtin == other.0.builtin && self.text() == other.text())
    }
}

impl Eq for Rules {}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rules({:?})", self.title())
    }
}

impl Rules {
    /// Reads and checks the text of a rules file.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let text = Rules::builtin("flash")?.text().replace("rows = 20", "rows = 12");
    /// assert_eq!(Rules::parse(&text)?.rows(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, RulesError> {
        file::parse(text).map(|checked| Self(Arc::new(checked)))
    }

    /// The file that these rules came from.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert!(Rules::builtin("flash")?.text().contains("[family.stepped]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The name of a built-in ruleset; `None` for a player's own.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(rules.name(), Some("modern"));
    /// assert_eq!(Rules::parse(rules.text())?.name(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name(&self) -> Option<&'static str> {
        self.0.builtin.map(|(name, _)| name)
    }

    pub(crate) fn name_and_revision(&self) -> Option<(&'static str, u16)> {
        self.0.builtin
    }

    /// What players call it.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("flash")?.title(), "Flash");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// How it differs from the others, in a line.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert!(Rules::builtin("flash")?.about().contains("never ends"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn about(&self) -> &str {
        &self.0.about
    }

    /// How to draw it.
    ///
    /// ```
    /// # use linefall_engine::{Look, Rules};
    /// assert_eq!(Rules::builtin("flash")?.look(), Look::Flat);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn look(&self) -> Look {
        self.0.look
    }

    /// Its family, with its numbers.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// # use linefall_engine::family::Family;
    /// assert!(matches!(Rules::builtin("flash")?.family(), Family::Stepped(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn family(&self) -> &Family {
        &self.0.family
    }

    /// Its numbers, if it is of the continuous family.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// assert!(rules.continuous().is_some_and(|modern| modern.hold));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert!(Rules::builtin("nes")?.frame_rate().is_some());
    /// assert!(Rules::builtin("modern")?.frame_rate().is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn frame_rate(&self) -> Option<FrameRate> {
        self.family().frame_rate()
    }

    /// The buttons that do something.
    ///
    /// ```
    /// # use linefall_engine::{Button, Rules};
    /// assert!(Rules::builtin("modern-plus")?.buttons().has(Button::Half));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn buttons(&self) -> Buttons {
        self.0.buttons
    }

    /// The field's width.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("smooth")?.columns(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn columns(&self) -> usize {
        self.0.board.width()
    }

    /// The field's visible height.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("modern")?.rows(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn rows(&self) -> usize {
        self.0.rows.into()
    }

    /// An empty board.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert!(Rules::builtin("modern")?.board().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn board(&self) -> Board {
        self.0.board
    }

    /// How many coming pieces the player sees.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert_eq!(Rules::builtin("nes")?.previews(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn previews(&self) -> usize {
        self.0.previews.into()
    }

    /// Whether pieces come in bags of one of each kind.
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert!(Rules::builtin("modern")?.deals_bags());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deals_bags(&self) -> bool {
        self.0.randomizer == Randomizer::Bag
    }

    /// Whether the player's timing changes which pieces come, so that a seed does not fix them
    /// unless the game asks for a [piece set](crate::Setup::piece_set).
    ///
    /// ```
    /// # use linefall_engine::Rules;
    /// assert!(Rules::builtin("nes")?.deals_by_timing());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deals_by_timing(&self) -> bool {
        matches!(self.0.randomizer, Randomizer::Console { .. })
    }

    pub(crate) fn randomizer(&self) -> &Randomizer {
        &self.0.randomizer
    }

    pub(crate) fn random_rotation(&self) -> bool {
        self.0.random_rotation
    }
}
