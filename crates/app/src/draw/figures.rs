//! The numbers beside a board.

use linefall_engine::family::Family;
use linefall_engine::family::arcade::{LAST_LEVEL, Progress};
use linefall_engine::{Game, Goal, Time};

use crate::view::{Figure, Tone};
use crate::words;

/// A console player starts to worry after this many pieces without a long one.
const DROUGHT: u32 = 13;

pub fn live_figures(game: &Game) -> Vec<Figure> {
    let family = game.rules().family();
    let mut figures = Vec::new();
    if let Some(progress) = game.progress() {
        figures.push(Figure::new("Grade", progress.grade));
    }
    // In a race the score is beside the point.
    let races = matches!(game.goal(), Goal::Dig(_) | Goal::Lines(..=100));
    if family.is_scored() && !races {
        figures.push(Figure::new("Score", words::number(game.score())));
    }
    figures.push(match (game.goal(), game.goal().lines()) {
        (Goal::Dig(_), _) => Figure::new("Junk left", game.field().garbage_rows().to_string()),
        (_, Some(goal)) => Figure::new("Lines", format!("{}/{goal}", game.lines())),
        _ => Figure::new("Lines", words::number(game.lines())),
    });
    figures[0].tone = Tone::Strong;
    figures.push(clock(game));
    match (family, game.progress()) {
        (_, Some(progress)) => figures.extend(arcade_figures(game, progress)),
        (Family::Console(_), _) => figures.extend(console_figures(game)),
        (Family::Continuous(_), _) if game.goal() != Goal::Zen => figures.push(level(game)),
        _ => {}
    }
    figures.extend(live_pace_figures(game));
    let clears: Vec<_> = clears(game).iter().map(u32::to_string).collect();
    figures.push(Figure::new("Clears", clears.join("/")).tone(Tone::Quiet));
    figures
}

fn clock(game: &Game) -> Figure {
    match game.goal() {
        _ if game.is_over() => Figure::new("Time", words::exact(game.now())),
        Goal::Seconds(seconds) => {
            let left = Time::from_millis(u64::from(seconds) * 1000) - game.now();
            Figure::new("Time left", words::running(left))
        }
        _ => Figure::new("Time", words::running(game.now())),
    }
}

fn level(game: &Game) -> Figure {
    Figure::new("Level", game.level().to_string())
}

pub fn live_pace_figures(game: &Game) -> impl Iterator<Item = Figure> {
    // A rate that changed on every frame could not be read.
    let millis = game.now().millis();
    let millis = if game.is_over() { millis } else { millis.next_multiple_of(500) };
    pace_figures(game, millis).into_iter().map(|figure| figure.tone(Tone::Quiet))
}

/// Pieces a second, keys a piece and, where there is attack, attack a minute.
pub fn pace_figures(game: &Game, millis: u64) -> Vec<Figure> {
    let stats = game.stats();
    let pieces = u64::from(stats.pieces);
    let mut figures = vec![
        Figure::new("Pieces/sec", words::ratio(pieces * 1000, millis)),
        Figure::new("Keys/piece", words::ratio(stats.keys.into(), pieces)),
    ];
    if game.rules().continuous().is_some() {
        let attack = words::ratio(u64::from(stats.attack) * 60_000, millis);
        figures.push(Figure::new("Attack/min", attack));
    }
    figures
}

/// Clears of one, two, three, and four or more rows.
pub fn clears(game: &Game) -> [u32; 4] {
    let [one, two, three, more @ ..] = game.stats().clears;
    [one, two, three, more.iter().sum()]
}

fn console_figures(game: &Game) -> Vec<Figure> {
    let rate = (400 * clears(game)[3]).checked_div(game.lines()).unwrap_or(0).min(100);
    let mut figures = vec![level(game), Figure::new("4-line rate", format!("{rate}%"))];
    if let Some(long) = game.rules().kind('I') {
        let drought = game.stats().drought(long);
        let tone = if drought >= DROUGHT { Tone::Bad } else { Tone::Plain };
        figures.push(Figure::new("Drought", drought.to_string()).tone(tone));
    }
    figures
}

fn arcade_figures(game: &Game, progress: Progress) -> Vec<Figure> {
    let stop = (game.level() / 100 * 100 + 100).min(LAST_LEVEL);
    let start = |back: usize| progress.sections.iter().rev().nth(back).copied();
    let mut figures = vec![
        Figure::new("Level", format!("{}/{stop}", game.level())),
        Figure::new("Section", words::running(game.now() - start(0).unwrap_or_default())),
    ];
    if let Some(end) = start(0) {
        let last = words::running(end - start(1).unwrap_or_default());
        figures.push(Figure::new("Last section", last));
    }
    let next = progress.next_grade_at.map(|score| Figure::new("Next grade", words::number(score)));
    figures.extend(next.map(|figure| figure.tone(Tone::Quiet)));
    figures
}
