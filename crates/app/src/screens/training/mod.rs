//! Getting better: the course, puzzles, openers and habits.
//!
//! A puzzle, a rush, a lesson and an opener are all one screen, [`DrillScreen`](drill::DrillScreen), with different
//! [`Drill`](drill::Drill)s. The other files are the pages that lead to them.

mod blunders;
mod course;
mod drill;
mod habits;
mod hint;
mod lesson;
mod opener;
mod openers;
mod pictures;
mod puzzle;
mod puzzles;
mod rush;
mod survey;

pub use blunders::BlundersScreen;
pub use course::CourseScreen;
pub use drill::DrillError;
pub use habits::HabitsScreen;
pub use lesson::lesson_screen;
pub use opener::opener_screen;
pub use openers::OpenersScreen;
pub use puzzle::puzzle_screen;
pub use puzzles::PuzzlesScreen;
pub use rush::rush_screen;
