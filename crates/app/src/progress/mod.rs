//! The player's games, and all that is worked out from them: records, marks, the daily streak and
//! achievements. None of that is stored, so it cannot disagree with the games.

mod achievements;
mod category;
mod history;
mod leaderboard;
mod marks;
mod measure;
mod standing;
mod streak;

pub use achievements::{achievements, earned_by};
pub use category::{Attempt, Category, NoRecord};
pub use history::{History, YOU};
pub use leaderboard::{has_leaderboard, leaderboard_name, rank_for_leaderboard};
pub use marks::{marks, medal};
pub use measure::{best_of, recent_average, total_score};
pub use standing::Standing;
pub use streak::Streak;
