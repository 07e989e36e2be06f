//! The page of puzzles.

use linefall_bot::puzzles::{self, Puzzle, Theme};

use super::pictures::board_picture;
use super::puzzle::{daily_puzzle, new_puzzle};
use super::survey::due_blunders;
use crate::route::{PuzzleRoute, Route};
use crate::screens::Screen;
use crate::screens::parts::{number_keys, page};
use crate::state::State;
use crate::view::{Art, Block, Card, Chart, Control, ScreenKind, View};
use crate::words;

/// The chart shows the rating after each of this many puzzles.
const CHARTED: usize = 200;

pub struct PuzzlesScreen;

impl Screen for PuzzlesScreen {
    fn route(&self) -> Route {
        Route::Puzzles
    }

    fn view(&self, state: &State) -> View {
        let mut ways = vec![rated(state), daily(state), rush(state), blunders(state)];
        let mut themes: Vec<Card> = Theme::ALL.into_iter().map(|it| theme(it, state)).collect();
        number_keys(ways.iter_mut().chain(&mut themes).map(|card| &mut card.control));
        let mut blocks = vec![Block::Cards(ways), Block::heading("By theme"), Block::Cards(themes)];
        blocks.extend(chart(state.training.ratings()).map(Block::Chart));
        blocks.push(Block::aside("To make a puzzle of your own, paint it in the Lab."));
        page(ScreenKind::Puzzles, "Puzzles", blocks)
    }
}

fn rated(state: &State) -> Card {
    let control = Control::new("Rated puzzles", new_puzzle(None)).primary();
    let about = format!("As hard as your rating, which is {}.", state.training.rating());
    Card::new(control, about).art(Art::Puzzles)
}

fn daily(state: &State) -> Card {
    let puzzle = daily_puzzle(state.today());
    let control = Control::new("Daily puzzle", Route::Puzzle(PuzzleRoute::Daily));
    let mut card = Card::new(control, format!("{}.", puzzle.task.objective));
    card.picture = Some(board_picture(&puzzle.task.board, None, state));
    if state.training.has_solved_daily(state.today()) {
        card.about = "A new one comes at midnight UTC.".into();
        card.best = Some("Solved".into());
    }
    card
}

fn rush(state: &State) -> Card {
    let about = "As many as you can in three minutes, ever harder.";
    let card = Card::new(Control::new("Rush", Route::Rush), about).art(Art::Ultra);
    let best = state.training.best_rush();
    Card { best: (best > 0).then(|| best.to_string()), ..card }
}

fn blunders(state: &State) -> Card {
    let about = "The worst moves of your games come back on later days.";
    let card = Card::new(Control::new("Your blunders", Route::Blunders), about).art(Art::Survival);
    let due = due_blunders(state).len();
    Card { best: (due > 0).then(|| words::plural(due, "1 due", "{n} due")), ..card }
}

fn theme(theme: Theme, state: &State) -> Card {
    let all: Vec<&Puzzle> = puzzles::all().iter().filter(|it| it.theme == theme).collect();
    let tried = state.training.puzzles();
    let solved = all.iter().filter(|it| tried.get(it.id.as_str()) == Some(&true)).count();
    let about = format!("{solved} of {} solved.", all.len());
    let mut card = Card::new(Control::new(theme.title(), new_puzzle(Some(theme))), about);
    if let Some(easiest) = all.iter().min_by_key(|puzzle| puzzle.rating) {
        let first_move = easiest.solution.first().copied();
        card.picture = Some(board_picture(&easiest.task.board, first_move, state));
    }
    card
}

fn chart(ratings: &[u16]) -> Option<Chart> {
    let ratings = &ratings[ratings.len().saturating_sub(CHARTED)..];
    if ratings.len() < 3 {
        return None;
    }
    let bottom = ratings.iter().min()? / 100 * 100;
    let top = (ratings.iter().max()? / 100 * 100).saturating_add(100);
    Some(Chart {
        title: "Your rating".into(),
        values: ratings.iter().map(|it| f32::from(it - bottom) / f32::from(top - bottom)).collect(),
        bottom: bottom.to_string(),
        top: top.to_string(),
        ..Chart::default()
    })
}
