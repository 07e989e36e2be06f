//! The numbers that describe a game, as it goes and once it is over.

mod console;

pub use console::{console_feats, lead};
use linefall_engine::family::Family;
use linefall_engine::family::arcade::{LAST_LEVEL, Progress};
use linefall_engine::replay::Tally;
use linefall_engine::{Game, Goal, Time};

use crate::progress::total_score;
use crate::view::{Amount, Figure, Rank, Stat};

/// A rate that changed on every frame could not be read, so its clock moves in these steps.
const RATE_STEP_MS: u64 = 500;

/// What every player wants beside a board that is played alone.
pub fn solo(game: &Game) -> Vec<Figure> {
    let family = game.rules().family();
    let is_race = match game.goal() {
        Goal::Sprint(_) | Goal::Dig(_) | Goal::Cheese(_) | Goal::EndlessCheese => true,
        // Version 1 played its sprints with this goal. In a console ruleset it is now a line cap.
        Goal::Lines(lines) => lines <= 100 && game.readout().is_none(),
        _ => false,
    };
    let mut figures = Vec::new();
    if let Some(progress) = game.progress() {
        figures.push(Figure::new(Stat::Grade, Amount::Grade(progress.grade.into())));
    }
    if family.is_scored() && !is_race {
        figures.push(score(game));
    }
    figures.push(lines(game));
    figures.push(clock(game));
    figures[0].rank = Rank::Main;
    match family {
        Family::Arcade(_) => {
            let goal = (game.level() / 100 * 100 + 100).min(LAST_LEVEL);
            figures.push(Figure::new(Stat::Level, Amount::OutOf { done: game.level(), goal }));
        }
        Family::Console(_) => figures.push(Figure::count(Stat::Level, game.level())),
        Family::Continuous(_) if !is_race && game.goal() != Goal::Zen => {
            figures.push(Figure::count(Stat::Level, game.level()));
        }
        _ => {}
    }
    figures
}

/// What every player wants beside a board in versus.
pub fn versus(game: &Game) -> Vec<Figure> {
    let sent = Figure::count(Stat::Sent, game.stats().attack).rank(Rank::Main);
    vec![sent, Figure::count(Stat::Lines, game.lines()), clock(game)]
}

/// What an expert wants too.
pub fn expert(game: &Game) -> Vec<Figure> {
    let mut millis = game.now().millis();
    if !game.is_over() {
        millis = millis.next_multiple_of(RATE_STEP_MS);
    }
    let mut figures = rates(game, millis);
    match game.rules().family() {
        Family::Continuous(_) => {
            let count = game.chain().difficult.saturating_sub(1);
            figures.push(Figure::count(Stat::BackToBack, count));
        }
        Family::Console(_) => figures = console::live(game),
        _ => figures.extend(game.progress().map(|it| arcade(game, it)).unwrap_or_default()),
    }
    figures.into_iter().map(|figure| figure.rank(Rank::Expert)).collect()
}

/// The rates of `game`, after `millis` of it.
pub fn rates(game: &Game, millis: u64) -> Vec<Figure> {
    let stats = game.stats();
    let seconds = millis as f32 / 1000.0;
    let pieces = stats.pieces as f32;
    let attack = stats.attack as f32;
    let mut figures = vec![rate(Stat::PiecesASecond, pieces, seconds)];
    // A console player taps or holds by choice, so fewer keys are no better.
    if game.readout().is_none() {
        figures.push(rate(Stat::KeysAPiece, stats.keys as f32, pieces));
    }
    if game.rules().continuous().is_some() {
        let fight = attack + stats.garbage_cleared as f32;
        figures.push(rate(Stat::AttackAMinute, attack, seconds / 60.0));
        figures.push(rate(Stat::AttackAPiece, attack, pieces));
        figures.push(rate(Stat::VersusScore, fight, seconds / 100.0));
    }
    figures
}

fn rate(stat: Stat, amount: f32, per: f32) -> Figure {
    Figure::new(stat, Amount::Rate(if per > 0.0 { amount / per } else { 0.0 }))
}

pub fn score(game: &Game) -> Figure {
    Figure::count(Stat::Score, total_score(game.goal(), &Tally::of(game)))
}

fn lines(game: &Game) -> Figure {
    if let Some(left) = game.garbage_left() {
        return Figure::count(Stat::GarbageLeft, left);
    }
    if game.goal() == Goal::EndlessCheese {
        return Figure::count(Stat::GarbageCleared, game.stats().garbage_cleared);
    }
    match game.goal().lines() {
        Some(goal) => Figure::new(Stat::Lines, Amount::OutOf { done: game.lines(), goal }),
        None => Figure::count(Stat::Lines, game.lines()),
    }
}

fn clock(game: &Game) -> Figure {
    if game.is_over() {
        return Figure::new(Stat::Time, Amount::Time(game.now()));
    }
    // Whole tenths, so that the view is the same until what it shows has changed.
    let tenths = |time: Time| Amount::Clock(Time::from_millis(time.millis() / 100 * 100));
    if let Goal::Seconds(_) = game.goal() {
        return Figure::new(Stat::TimeLeft, tenths(game.goal().time_limit() - game.now()));
    }
    Figure::new(Stat::Time, tenths(game.now()))
}

fn arcade(game: &Game, progress: Progress) -> Vec<Figure> {
    let section_start = progress.sections.last().copied().unwrap_or_default();
    let mut figures = vec![Figure::new(Stat::Section, Amount::Clock(game.now() - section_start))];
    if let Some(score) = progress.next_grade_at {
        figures.push(Figure::count(Stat::NextGrade, score));
    }
    figures
}
