//! Achievements, which are read from `data/achievements.toml`.

use std::sync::LazyLock;

use linefall_engine::Outcome;
use linefall_engine::matches::Verdict;
use serde::Deserialize;

use super::measure::beaten_bot;
use super::{Category, History, Streak};
use crate::modes::ModeId;
use crate::plan::{DAY, TAKEN_OVER_OPTION};
use crate::route::Route;
use crate::store::{GameId, Summary};
use crate::view::{Achievement, Control};

/// What an achievement takes: one of the player's games must reach a count.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    title: String,
    about: String,
    count: Count,
    /// The count to reach, if it is more than 1.
    at_least: Option<u32>,
    /// The mode that the game must be of.
    mode: Option<String>,
    /// The built-in ruleset that the game must be under.
    rules: Option<String>,
    /// Where the player can try for it.
    link: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Count {
    Lines,
    Pieces,
    Level,
    Quads,
    Spins,
    Combo,
    BackToBack,
    PerfectClears,
    // Each of the next five is 1 if the game is one, and otherwise 0.
    Finishes,
    BotWins,
    TakeOvers,
    Races,
    Variants,
    /// The one count that is not of a single game: daily games finished on days in a row.
    Streak,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        achievements: Vec<Rule>,
    }
    let file: File = toml::from_str(include_str!("../../data/achievements.toml"))
        .unwrap_or_else(|error| panic!("data/achievements.toml is wrong: {error}"));
    file.achievements
});

/// Every achievement, earned or not.
pub fn achievements(history: &History) -> Vec<Achievement> {
    RULES.iter().map(|rule| rule.view(rule.is_met(history, None))).collect()
}

/// The achievements that the player would not have without the game `id`.
pub fn earned_by(id: GameId, history: &History) -> Vec<Achievement> {
    let is_new = |rule: &&Rule| rule.is_met(history, None) && !rule.is_met(history, Some(id));
    RULES.iter().filter(is_new).map(|rule| rule.view(true)).collect()
}

impl Rule {
    fn view(&'static self, earned: bool) -> Achievement {
        let mut attempt = None;
        if !earned {
            let route = Route::parse(&self.link).expect("a test follows every achievement's link");
            attempt = Some(Control::new("Try it", route));
        }
        Achievement { title: &self.title, about: &self.about, earned, attempt }
    }

    /// Whether the player's games meet it, leaving out the game `without`.
    fn is_met(&self, history: &History, without: Option<GameId>) -> bool {
        let needed = self.at_least.unwrap_or(1);
        if self.count == Count::Streak {
            return longest_streak(history, without) >= needed;
        }
        let mut games = history.own_games().filter(|game| Some(game.id) != without);
        games.any(|game| self.covers(game) && self.count.of(game, history) >= needed)
    }

    fn covers(&self, game: &Summary) -> bool {
        self.mode.as_ref().is_none_or(|mode| *mode == game.mode)
            && self.rules.as_ref().is_none_or(|rules| *rules == game.rules)
    }
}

impl Count {
    fn of(self, game: &Summary, history: &History) -> u32 {
        let Some(board) = history.own_board(game) else { return 0 };
        let is_taken_over = game.options.contains_key(TAKEN_OVER_OPTION);
        match self {
            Self::TakeOvers => is_taken_over.into(),
            // What such a game holds may have been played by someone else.
            _ if is_taken_over => 0,
            Self::Lines => board.tally.lines,
            Self::Pieces => board.tally.pieces,
            Self::Level => board.tally.level,
            Self::Quads => board.quads,
            Self::Spins => board.spins,
            Self::Combo => board.longest_combo.into(),
            Self::BackToBack => board.longest_back_to_back.into(),
            Self::PerfectClears => board.perfect_clears,
            Self::Finishes => (board.tally.outcome == Some(Outcome::Won)).into(),
            Self::BotWins => match game.verdict {
                Some(Verdict::Won(seat)) if game.boards[seat] == *board => {
                    game.boards.iter().any(|other| beaten_bot(other).is_some()).into()
                }
                _ => 0,
            },
            Self::Races => game.raced.into(),
            Self::Variants => game.variant_hash().is_some().into(),
            Self::Streak => 0,
        }
    }
}

fn longest_streak(history: &History, without: Option<GameId>) -> u32 {
    let streak = Streak::of(history);
    let Some(id) = without else { return streak.longest() };
    let day = id.played_at / DAY;
    let is_daily = |category: &&Category| category.mode == ModeId::DAILY;
    let dailies = history.categories().filter(is_daily).flat_map(|it| history.attempts(it));
    let is_only_one = dailies.filter(|it| it.id.played_at / DAY == day).all(|it| it.id == id);
    if is_only_one { streak.without(day).longest() } else { streak.longest() }
}
