//! Your habits: accuracy over the recent games, and the mistakes that cost the most in them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use linefall_bot::review::Habit;
use serde::Deserialize;

use super::course::lesson_route;
use super::survey::{RECENT_GAMES, Survey, due_blunders, recent_games};
use crate::job::{Answer, JobId};
use crate::outbox::Outbox;
use crate::play::FEWEST_PIECES;
use crate::route::{PuzzleRoute, Route, Source};
use crate::screens::Screen;
use crate::screens::parts::page;
use crate::state::State;
use crate::store::{Reply, Summary};
use crate::training::GameReport;
use crate::view::{Block, Chart, Control, Row, ScreenKind, Table, Tone, View};
use crate::words;

const HABITS_SHOWN: usize = 3;
const GAMES_CHARTED: usize = 50;

/// What mends a habit.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Remedy {
    advice: String,
    lesson: String,
    theme: Option<String>,
}

static REMEDIES: LazyLock<BTreeMap<Habit, Remedy>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../data/habits.toml"))
        .unwrap_or_else(|error| panic!("data/habits.toml is wrong: {error}"))
});

/// A game that has been analysed.
struct Analysed<'a> {
    game: &'a Summary,
    report: GameReport<'a>,
}

/// What one habit has done over several games.
struct Toll {
    habit: Habit,
    times: usize,
    /// The accuracy that it cost a game, on average.
    cost: f32,
}

pub struct HabitsScreen {
    survey: Survey,
}

impl HabitsScreen {
    pub fn new(state: &State, outbox: &mut Outbox) -> Self {
        Self { survey: Survey::start(state, outbox) }
    }
}

/// The latest first.
fn analysed_games(state: &State) -> Vec<Analysed<'_>> {
    let mut reports = state.training.reports();
    let mut games = Vec::new();
    for game in recent_games(state).take(GAMES_CHARTED) {
        if let Some(report) = reports.remove(&game.id) {
            games.push(Analysed { game, report });
        }
    }
    games
}

/// Every habit that shows in `games`, costliest first.
fn tolls(games: &[Analysed]) -> Vec<Toll> {
    let mut tolls = Vec::new();
    for habit in Habit::ALL {
        let mut toll = Toll { habit, times: 0, cost: 0.0 };
        for found in games.iter().flat_map(|it| it.report.habits) {
            if found.habit == habit {
                toll.times += found.times as usize;
                toll.cost += found.cost as f32 / 10.0 / games.len() as f32;
            }
        }
        if toll.times > 0 {
            tolls.push(toll);
        }
    }
    tolls.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    tolls
}

fn advice(place: usize, toll: &Toll) -> [Block; 4] {
    let remedy = &REMEDIES[&toll.habit];
    let times = words::plural(toll.times, "Once.", "{n} times.");
    let mut controls = vec![Control::new("Take the lesson", lesson_route(&remedy.lesson))];
    controls[0].primary = place == 0;
    if remedy.theme.is_some() {
        let puzzles = PuzzleRoute::BuiltIn { id: None, theme: remedy.theme.clone() };
        controls.push(Control::new("Try puzzles", Route::Puzzle(puzzles)));
    }
    [
        Block::heading(format!("{}. {}", place + 1, toll.habit.title())),
        Block::text(&remedy.advice),
        Block::aside(format!("{times} It costs you {:.1} points of accuracy a game.", toll.cost)),
        Block::Buttons(controls),
    ]
}

fn chart(games: &[Analysed]) -> Chart {
    let lowest = games.iter().map(|it| it.report.accuracy).fold(90.0, f32::min);
    let bottom = (lowest / 10.0).floor() * 10.0;
    let height = |it: &Analysed| (it.report.accuracy - bottom) / (100.0 - bottom);
    Chart {
        title: "Accuracy, game by game".into(),
        values: games.iter().rev().map(height).collect(),
        bottom: format!("{bottom}%"),
        top: "100%".into(),
        ..Chart::default()
    }
}

fn table(games: &[Analysed], state: &State) -> Table {
    let row = |Analysed { game, report }: &Analysed| Row {
        cells: vec![
            state.history.title(game),
            format!("{:.0}%", report.accuracy),
            words::ago(game.id.played_at, state.calendar()),
        ],
        controls: vec![Control::new("Analyse", Route::review(Source::Stored(game.id)))],
        ..Row::default()
    };
    Table { columns: vec!["Game", "Accuracy", "When"], rows: games.iter().map(row).collect() }
}

fn findings(games: &[Analysed], state: &State) -> Vec<Block> {
    let recent = &games[..games.len().min(RECENT_GAMES)];
    let mean = recent.iter().map(|it| it.report.accuracy).sum::<f32>() / recent.len() as f32;
    let summary = words::plural(
        recent.len(),
        "Your accuracy is {mean}% in your last game.",
        "Your accuracy is {mean}% over your last {n} games.",
    );
    let mut blocks =
        vec![Block::Text(summary.replace("{mean}", &format!("{mean:.0}")), Tone::Strong)];
    if games.len() > 1 {
        blocks.push(Block::Chart(chart(games)));
    }
    let tolls = tolls(recent);
    if tolls.is_empty() {
        blocks.push(Block::text("The coach finds no kind of mistake that keeps coming back."));
    }
    for (place, toll) in tolls.iter().take(HABITS_SHOWN).enumerate() {
        blocks.extend(advice(place, toll));
    }
    blocks.push(Block::heading("The games"));
    let due = due_blunders(state).len();
    if due > 0 {
        let label = words::plural(due, "Try 1 blunder again", "Try {n} blunders again");
        blocks.push(Block::Buttons(vec![Control::new(label, Route::Blunders)]));
    }
    blocks.push(Block::Table(table(recent, state)));
    blocks
}

impl Screen for HabitsScreen {
    fn route(&self) -> Route {
        Route::Habits
    }

    fn view(&self, state: &State) -> View {
        let games = analysed_games(state);
        let mut blocks = Vec::from_iter(self.survey.meter());
        if !games.is_empty() {
            blocks.extend(findings(&games, state));
        } else if self.survey.is_done() {
            blocks.push(Block::text(format!(
                "Play a game of {FEWEST_PIECES} pieces or more, with no hints or undo. \
                The coach then shows what costs you most, and how to mend it."
            )));
            let play = Control::new("Play", Route::Play(state.last_plan()));
            blocks.push(Block::Buttons(vec![play.primary()]));
        }
        page(ScreenKind::Habits, "Your habits", blocks)
    }

    /// A game that was played from this screen is one more to analyse.
    fn history_changed(&mut self, state: &State, outbox: &mut Outbox) {
        if self.survey.is_done() {
            self.survey = Survey::start(state, outbox);
        }
    }

    fn stored(&mut self, reply: &Reply, state: &State, outbox: &mut Outbox) {
        self.survey.stored(reply, state, outbox);
    }

    fn worked(&mut self, id: JobId, answer: &Answer, outbox: &mut Outbox) {
        self.survey.worked(id, answer, outbox);
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        self.survey.stop();
    }
}

#[cfg(test)]
mod tests {
    use linefall_bot::course;
    use linefall_bot::puzzles::Theme;

    use super::*;

    #[test]
    fn every_habit_leads_to_a_lesson_and_a_theme_that_exist() {
        assert_eq!(REMEDIES.len(), Habit::ALL.len());
        for habit in Habit::ALL {
            let remedy = &REMEDIES[&habit];
            assert!(course::lessons().iter().any(|it| it.id == remedy.lesson), "{habit:?}");
            if let Some(theme) = &remedy.theme {
                assert!(Theme::named(theme).is_some(), "{habit:?}");
            }
        }
    }
}
