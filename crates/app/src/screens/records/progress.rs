//! The tab of bests, marks and charts.

use linefall_engine::Time;

use super::Message;
use crate::modes::{Measure, Mode};
use crate::progress::{Attempt, Category, Streak, best_of, marks, recent_average};
use crate::route::{Route, Source};
use crate::state::State;
use crate::view::{
    Amount, Block, Card, Chart, ChartMark, Choice, Control, Entry, Figure, Stat, Widget,
};
use crate::words;

const GAMES_A_CHART: usize = 100;

/// A category in which the player has a result.
struct Played<'a> {
    category: &'a Category,
    title: String,
    attempts: &'a [Attempt],
    best: Attempt,
}

pub fn view(charted: Option<&Category>, state: &State) -> Vec<Block> {
    let all = played(state);
    let chosen = all.iter().find(|played| Some(played.category) == charted).or(all.first());
    let Some(chosen) = chosen else {
        return vec![Block::aside("Finish a game, and your progress will show here.")];
    };
    let choice = |played: &Played| {
        let is_chosen = played.category == chosen.category;
        Choice::new(&played.title, is_chosen, Message::Chart(played.category.clone()))
    };
    vec![
        Block::Figures(totals(state)),
        Block::Entry(Entry::new("Progress in", Widget::List(all.iter().map(choice).collect()))),
        Block::Figures(figures(chosen, state)),
        chart(chosen),
        Block::heading("Your bests"),
        Block::Cards(all.iter().map(|played| card(played, state)).collect()),
    ]
}

/// Every category with a result, the last played first.
fn played(state: &State) -> Vec<Played<'_>> {
    let history = &state.history;
    let mut all = Vec::new();
    for category in history.categories() {
        let Some(best) = history.best(category) else { continue };
        let Some(game) = history.get(best.id) else { continue };
        all.push(Played {
            category,
            title: history.title(game),
            attempts: history.attempts(category),
            best,
        });
    }
    all.sort_by_key(|played| std::cmp::Reverse(played.attempts.last().map(|attempt| attempt.id)));
    all
}

fn totals(state: &State) -> Vec<Figure> {
    let history = &state.history;
    let tallies: Vec<_> =
        history.games().filter_map(|it| history.own_board(it)).map(|it| it.tally).collect();
    let lines: u64 = tallies.iter().map(|tally| u64::from(tally.lines)).sum();
    let millis: u64 = tallies.iter().map(|tally| u64::from(tally.millis)).sum();
    vec![
        Figure::count(Stat::Games, tallies.len() as u64),
        Figure::count(Stat::Lines, lines),
        Figure::new(Stat::TimePlayed, Amount::Length(Time::from_millis(millis))),
        Figure::count(Stat::Streak, Streak::of(history).current(state.today())),
    ]
}

fn figures(played: &Played, state: &State) -> Vec<Figure> {
    let measure = played.category.measure;
    let mut figures = vec![Figure::new(Stat::Best, measure.amount(played.best.value))];
    if measure != Measure::Strongest {
        figures.push(Figure::new(Stat::Average, measure.amount(recent_average(played.attempts))));
    }
    if let Some(sum) = state.history.sum_of_best(played.category) {
        figures.push(Figure::new(Stat::SumOfBest, measure.amount(sum)));
    }
    figures
}

fn chart(played: &Played) -> Block {
    let measure = played.category.measure;
    let recent = &played.attempts[played.attempts.len().saturating_sub(GAMES_A_CHART)..];
    if recent.len() < 2 {
        return Block::aside("Play this again to see your progress.");
    }
    let least = recent.iter().map(|attempt| attempt.value).min().unwrap_or(0);
    let most = recent.iter().map(|attempt| attempt.value).max().unwrap_or(0);
    let height = |attempt: &Attempt| {
        if most == least { 0.5 } else { (attempt.value - least) as f32 / (most - least) as f32 }
    };
    let best = recent.iter().position(|&attempt| Some(attempt) == best_of(measure, recent));
    Block::Chart(Chart {
        title: format!("Your last {} games", recent.len()),
        values: recent.iter().map(height).collect(),
        bars: Vec::new(),
        bottom: measure.text(least),
        top: measure.text(most),
        marks: best.map(|index| ChartMark { index, label: "best".into() }).into_iter().collect(),
    })
}

fn card(played: &Played, state: &State) -> Card {
    let best = played.best;
    let results = Route::Results { source: Source::Stored(best.id), is_fresh: false };
    let about = format!("Set {}", words::ago(best.id.played_at, state.calendar()));
    let mut card = Card::new(Control::new(&played.title, results), about);
    card.art = Some(Mode::get(&played.category.mode).art);
    card.best = Some(played.category.measure.text(best.value));
    card.marks = marks(played.category, Some(best.value));
    card
}
