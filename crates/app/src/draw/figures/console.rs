//! The figures that NES players follow.

use linefall_engine::family::Family;
use linefall_engine::family::console::{DROUGHT, Taps};
use linefall_engine::{Game, Goal};

use crate::view::{Amount, Figure, Stat, Tone};

/// Those that stand beside the board. Each keeps its place from the start, so that none jumps.
pub fn live(game: &Game) -> Vec<Figure> {
    let (Family::Console(console), Some(readout)) = (game.rules().family(), game.readout()) else {
        return Vec::new();
    };
    let charge = Amount::Meter { value: readout.das, most: console.das_limit };
    // A repeat leaves this much, so from here up the next piece moves with no long wait.
    let tone = if readout.das >= console.das_reset { Tone::Good } else { Tone::Plain };
    let mut figures = vec![Figure::new(Stat::Das, charge).tone(tone), quad_rate(game)];
    if let Some(long) = game.rules().kind('I') {
        let drought = game.stats().drought(long);
        let tone = if drought >= DROUGHT { Tone::Bad } else { Tone::Plain };
        figures.push(Figure::count(Stat::Drought, drought).tone(tone));
    }
    figures.push(Figure::count(Stat::Burn, readout.burn));
    figures.push(tap_rate(Stat::TapRate, readout.last_taps));
    if is_for_score(game) {
        let pace = if game.is_over() { None } else { game.pace() };
        figures.push(count_if_known(Stat::Pace, pace));
        figures.push(count_if_known(Stat::Transition, readout.transition_score));
    }
    figures
}

/// Those that sum up a whole game.
pub fn console_feats(game: &Game) -> Vec<Figure> {
    let Some(readout) = game.readout() else { return Vec::new() };
    let mut figures = vec![
        quad_rate(game),
        Figure::count(Stat::Burned, game.stats().lines - quad_lines(game)),
        Figure::count(Stat::Droughts, readout.droughts),
        Figure::count(Stat::LongestDrought, readout.longest_drought),
        tap_rate(Stat::MeanTapRate, readout.all_taps),
    ];
    if is_for_score(game) {
        figures.push(count_if_known(Stat::Transition, readout.transition_score));
    }
    figures
}

/// How far number `seat` of `games` is ahead of the best of the others: in points, and in the
/// four-line clears that whoever is behind would need at their present level.
pub fn lead(games: &[&Game], seat: usize) -> Vec<Figure> {
    let own = games[seat];
    let others = (0..games.len()).filter(|&other| other != seat).map(|other| games[other]);
    let (Family::Console(console), Some(rival)) =
        (own.rules().family(), others.max_by_key(|game| game.score()))
    else {
        return Vec::new();
    };
    let points = own.score() as i64 - rival.score() as i64;
    let behind = if points < 0 { own } else { rival };
    let quad = u32::from(console.points.at(4)) * (behind.level() + 1);
    let tone = match points {
        ..0 => Tone::Bad,
        0 => Tone::Plain,
        1.. => Tone::Good,
    };
    vec![
        Figure::new(Stat::Lead, Amount::CountGap(points)).tone(tone),
        Figure::new(Stat::QuadLead, Amount::RateGap(points as f32 / quad.max(1) as f32)).tone(tone),
    ]
}

fn is_for_score(game: &Game) -> bool {
    matches!(game.goal(), Goal::Endless | Goal::Lines(_))
}

fn quad_lines(game: &Game) -> u32 {
    let [_, _, _, quads, _] = game.stats().clears;
    4 * quads
}

fn quad_rate(game: &Game) -> Figure {
    let share = (100 * quad_lines(game)).checked_div(game.stats().lines).unwrap_or(0);
    Figure::new(Stat::QuadRate, Amount::Percent(share))
}

fn tap_rate(stat: Stat, taps: Taps) -> Figure {
    Figure::new(stat, taps.hertz().map_or(Amount::Unknown, Amount::Rate))
}

fn count_if_known(stat: Stat, count: Option<u64>) -> Figure {
    Figure::new(stat, count.map_or(Amount::Unknown, Amount::Count))
}
