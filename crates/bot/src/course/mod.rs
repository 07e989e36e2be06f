//! The lessons of the course, under the `modern` rules.
//!
//! They are written in `data/course.toml`, which begins by saying how to add one.
//!
//! ```
//! let lessons = linefall_bot::course::lessons();
//! let flat = lessons.iter().find(|lesson| lesson.id == "flat").expect("it is in the course");
//! assert!(flat.rounds[0].guided);
//! ```

mod read;

use std::sync::LazyLock;

use linefall_engine::task::Task;
pub use read::{CourseError, RoundError, parse};
use serde::{Deserialize, Serialize};

use crate::Choice;

/// One idea, played first with a guide and then without.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// The name that links and saved progress use.
    pub id: String,
    /// A heading that several lessons share.
    pub part: String,
    /// Its name on the screen.
    pub title: String,
    /// One short sentence for its card.
    pub about: String,
    /// What is played, in order.
    pub rounds: Vec<Round>,
    /// One or two sentences that are shown when it is done.
    pub moral: String,
}

/// One position of a [`Lesson`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The position and its objective.
    pub task: Task,
    /// Whether the player must follow the steps. If not, any solution counts.
    pub guided: bool,
    /// What is shown throughout an unguided round. A guided one has none.
    pub text: String,
    /// A whole solution.
    pub steps: Vec<Step>,
    /// Whether a piece that takes too many keys is taken back.
    pub finesse: bool,
}

/// One move of a [`Round`]'s solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The move.
    pub choice: Choice,
    /// What is shown with its outline in a guided round. In an unguided one there is none.
    pub text: String,
}

/// The whole course, in the order in which it is taught.
pub fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        parse(include_str!("../../data/course.toml")).unwrap_or_else(|error| panic!("{error}"))
    });
    &LESSONS
}
