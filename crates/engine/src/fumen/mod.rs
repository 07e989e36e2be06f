//! Fumen: the text in which players share boards, as in `v115@vhAVQJ`.
//!
//! A fumen is a list of pages, each a field of 10 columns and 23 rows with a piece and a comment.
//! Versions 1.15 and 1.10 are read, and 1.15 is written.
//!
//! ```
//! use linefall_engine::{Rules, fumen};
//!
//! let rules = Rules::builtin("modern")?;
//! let pages = fumen::read("https://fumen.zui.jp/?v115@bhC8DeC8JeRQJ", &rules)?;
//! assert_eq!(pages[0].field.picture(&rules), ["###....###"]);
//! assert_eq!(pages[0].piece.map(|piece| rules.piece(piece.kind()).letter()), Some('I'));
//! assert_eq!(fumen::write(&pages, &rules)?, "v115@bhC8DeC8JeRQJ");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod comment;
mod pasted;
mod sheet;

pub use comment::Quiz;
use sheet::Sheet;

use crate::replay::{Moment, Timeline};
use crate::{Field, Log, Piece, Rules, limits};

/// Why a fumen cannot be read or written. Pages count from 1.
///
/// ```
/// # use linefall_engine::{Rules, fumen};
/// # use linefall_engine::fumen::FumenError;
/// let rules = Rules::builtin("modern")?;
/// assert_eq!(fumen::read("v115@bh", &rules), Err(FumenError::Damaged(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    /// The text holds no fumen.
    #[error("this is not a fumen; one starts with v115@")]
    NotAFumen,
    /// It is cut short or changed.
    #[error("this fumen is damaged or cut short at page {0}")]
    Damaged(usize),
    /// It is past one of the [`limits`], or has no page to write.
    #[error(
        "a fumen has from 1 to {} pages, and at most {} MB",
        limits::FUMEN_PAGES,
        limits::FUMEN_BYTES >> 20
    )]
    Size,
    /// The rules' field is not 10 columns wide.
    #[error("a fumen is 10 columns wide, and these rules have {0}")]
    Width(usize),
    /// A page needs more rows than the rules' field has, or a piece that they lack.
    #[error("page {0} of this fumen has a block or a piece that these rules have no room for")]
    Unsuited(usize),
}

/// One page of a fumen.
///
/// ```
/// # use linefall_engine::{Rules, fumen};
/// let rules = Rules::builtin("modern")?;
/// let page = &fumen::read("v115@bhC8DeC8JeRQJ", &rules)?[0];
/// assert!(page.locks && page.piece.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// The blocks, without the piece.
    pub field: Field,
    /// The piece that is shown over them.
    pub piece: Option<Piece>,
    /// Whether turning the page writes the piece in and removes the full rows.
    pub locks: bool,
    /// One line of text. Control characters are lost in reading and in writing.
    pub comment: String,
}

impl Page {
    /// A page of `field` alone.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules, fumen};
    /// # use linefall_engine::fumen::Page;
    /// let rules = Rules::builtin("modern")?;
    /// assert_eq!(fumen::write(&[Page::new(Field::new(&rules))], &rules)?, "v115@vhAAgH");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(field: Field) -> Self {
        Self { field, piece: None, locks: true, comment: String::new() }
    }

    /// The hold and the queue, if the comment gives them.
    ///
    /// ```
    /// # use linefall_engine::{Field, Rules};
    /// # use linefall_engine::fumen::{Page, Quiz};
    /// let rules = Rules::builtin("modern")?;
    /// let page = Page { comment: "#Q=[S](T)IO".into(), ..Page::new(Field::new(&rules)) };
    /// assert_eq!(page.quiz(), Some(Quiz { hold: Some('S'), queue: "TIO".into() }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn quiz(&self) -> Option<Quiz> {
        Quiz::parse(&self.comment)
    }
}

/// Whether `text` is meant as a fumen or a link to one, whole or not.
///
/// ```
/// # use linefall_engine::fumen;
/// assert!(fumen::is_fumen("https://fumen.zui.jp/?v115@vhAAgH"));
/// assert!(!fumen::is_fumen("###....###"));
/// ```
pub fn is_fumen(text: &str) -> bool {
    pasted::Pasted::find(text).is_some()
}

/// Reads a fumen, or a link or a line of chat that holds one. There is at least one page.
///
/// Pieces and colours are matched to those of `rules` by letter. The row under a fumen's floor
/// is left out until a page raises it.
///
/// ```
/// # use linefall_engine::{Rules, fumen};
/// let rules = Rules::builtin("modern")?;
/// let pages = fumen::read("look: <https://fumen.zui.jp/?v115@bhC8DeC8JeAgH>", &rules)?;
/// assert_eq!(pages[0].field.picture(&rules), ["###....###"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(text: &str, rules: &Rules) -> Result<Vec<Page>, FumenError> {
    let sheets = codec::decode(text)?;
    check_width(rules)?;
    let mut pages = Vec::new();
    for (number, sheet) in (1..).zip(sheets) {
        pages.push(sheet.into_page(rules).ok_or(FumenError::Unsuited(number))?);
    }
    Ok(pages)
}

/// Writes `pages`, whose fields and pieces are those of `rules`.
///
/// What a fumen cannot hold is cut: rows above the 23rd, and a comment past 4,095 characters once
/// escaped. A piece that is not one of its seven is drawn into the field.
///
/// ```
/// # use linefall_engine::{Field, Rules, fumen};
/// # use linefall_engine::fumen::Page;
/// let rules = Rules::builtin("modern")?;
/// let field = Field::parse(&rules, &["###....###"])?;
/// assert_eq!(fumen::write(&[Page::new(field)], &rules)?, "v115@bhC8DeC8JeAgH");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(pages: &[Page], rules: &Rules) -> Result<String, FumenError> {
    check_width(rules)?;
    if !(1..=limits::FUMEN_PAGES).contains(&pages.len()) {
        return Err(FumenError::Size);
    }
    let text = codec::encode(pages.iter().map(|page| Sheet::from_page(page, rules)));
    if text.len() > limits::FUMEN_BYTES { Err(FumenError::Size) } else { Ok(text) }
}

/// A page for each piece that `timeline` placed, or one of its field if it placed none.
///
/// A game past the limit of pages gives one too many, which [`write()`] refuses.
///
/// ```
/// # use linefall_engine::{Button, Input, Log, Rules, Setup, Time, fumen};
/// # use linefall_engine::replay::Timeline;
/// let rules = Rules::builtin("modern")?;
/// let mut timeline = Timeline::new(&rules, &Setup::position(&[], "T"))?;
/// timeline.apply(Time::from_millis(1), Input::Press(Button::HardDrop), &mut Log::new());
/// assert_eq!(fumen::pages(&timeline)[0].piece, Some(timeline.placed()[0].lock.piece));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn pages(timeline: &Timeline) -> Vec<Page> {
    let mut from = Moment::default();
    let mut game = timeline.seek(from);
    let mut pages = Vec::new();
    for placed in timeline.placed().iter().take(limits::FUMEN_PAGES + 1) {
        let to = timeline.just_before(placed);
        timeline.play_between(&mut game, from, to, &mut Log::of_locks());
        from = to;
        pages.push(Page { piece: Some(placed.lock.piece), ..Page::new(game.field().clone()) });
    }
    if pages.is_empty() {
        pages.push(Page::new(timeline.game().field().clone()));
    }
    pages
}

fn check_width(rules: &Rules) -> Result<(), FumenError> {
    match rules.columns() {
        sheet::COLUMNS => Ok(()),
        other => Err(FumenError::Width(other)),
    }
}
