//! Openers under the `modern` rules, and which of them a bag can build.
//!
//! They are drawn in `data/openers.toml`, which begins by saying how to add one.
//!
//! ```
//! use linefall_bot::openers;
//! use linefall_engine::Rules;
//!
//! let queue = Rules::builtin("modern")?.queue("ILSZOJT")?.repeat(3);
//! let build = openers::build("tki", &queue).expect("the I comes early");
//! assert_eq!((build.moves.len(), build.follow_up.len()), (6, 1));
//!
//! let rest = openers::go_on("tki", &queue, &build.moves[..2]).expect("they were its own moves");
//! assert_eq!(rest.moves, build.moves[2..]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod drawing;
mod search;

use std::sync::LazyLock;

use book::Book;
use linefall_engine::Kind;
use linefall_engine::task::Objective;
use search::Search;
use serde::{Deserialize, Serialize};

use crate::Choice;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::parse(include_str!("../../data/openers.toml")).unwrap_or_else(|error| panic!("{error}"))
});

/// A known way to stack the first bag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opener {
    /// The name that links and saved progress use.
    pub id: String,
    /// Its name on the screen.
    pub title: String,
    /// What it leads to, and what it needs.
    pub about: String,
    /// Its usual first bag, as [`Field::parse`](linefall_engine::Field::parse) reads rows. Some
    /// bags put a few of the pieces elsewhere.
    pub picture: Vec<String>,
    /// How many of the 5,040 bags can build it, either way round, with hold.
    pub bags: u16,
}

/// The moves of an [`Opener`] for one queue. When both lists are empty, nothing is left to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// Whether it is the mirror image of the picture.
    pub mirrored: bool,
    /// The moves that stack the first bag.
    pub moves: Vec<Choice>,
    /// The moves from there to the payoff, or none if this queue does not allow it.
    pub follow_up: Vec<Choice>,
    /// What the last move of the follow-up achieves.
    pub payoff: Objective,
}

/// Every opener, the easiest first.
pub fn openers() -> &'static [Opener] {
    &BOOK.openers
}

/// How to build opener `id` from an empty board, or `None` if `queue` cannot.
///
/// `queue` is at least the first three bags of a game. A way that has a follow-up is preferred,
/// and then one that is not mirrored.
pub fn build(id: &str, queue: &[Kind]) -> Option<Build> {
    go_on(id, queue, &[])
}

/// What is left of opener `id` after the moves `played`, which may be in any order that works.
///
/// It is `None` if the first bag can no longer be built, or if a move after the first bag has
/// left no known way to the payoff.
pub fn go_on(id: &str, queue: &[Kind], played: &[Choice]) -> Option<Build> {
    BOOK.plans(id)
        .filter_map(|plan| Search::new(&BOOK, plan, queue).go_on(played))
        .min_by_key(|build| build.follow_up.is_empty())
}

/// Whether `queue` can build the first bag of opener `id` one way round. It takes eight pieces
/// to tell, as the eighth lets the last of the bag out of hold.
///
/// ```
/// # use linefall_bot::openers::can_build;
/// # use linefall_engine::Rules;
/// let rules = Rules::builtin("modern")?;
/// assert!(can_build("tki", &rules.queue("ILSZOJTI")?, false));
/// assert!(!can_build("tki", &rules.queue("TSZLJOII")?, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn can_build(id: &str, queue: &[Kind], mirrored: bool) -> bool {
    BOOK.plans(id)
        .any(|plan| plan.mirrored == mirrored && Search::new(&BOOK, plan, queue).has_first_bag())
}
