//! The figures, charts and splits below a result.

use linefall_bot::finesse;
use linefall_engine::family::Family;
use linefall_engine::matches::Contest;
use linefall_engine::replay::Timeline;
use linefall_engine::{Game, Time};

use super::ResultsScreen;
use crate::draw::figures;
use crate::play::taken_back;
use crate::progress::Category;
use crate::screens::replays;
use crate::state::State;
use crate::view::{Amount, Block, Chart, Figure, Rank, Row, Stat, Table};
use crate::words;

/// The stretches of time in the chart of pace.
const STRETCHES: u64 = 24;
/// A game of fewer pieces has no pace worth charting.
const FEWEST_CHARTED: usize = 10;

pub fn detail(screen: &ResultsScreen, state: &State) -> Vec<Block> {
    let mut blocks = Vec::new();
    if screen.summary.format.contest != Contest::Solo {
        let names = replays::names(&screen.source.replay().note.seats, state);
        for (board, name) in screen.round.boards().iter().zip(names) {
            blocks.extend(clears_chart(board.game(), format!("Clears: {name}")));
        }
        return blocks;
    }
    let timeline = screen.own_board(state);
    let game = timeline.game();
    let mut all = totals(game);
    all.retain(|figure| Some(figure.stat) != screen.report.headline.as_ref().map(|it| it.stat));
    all.extend(
        figures::rates(game, game.now().millis()).into_iter().map(|it| it.rank(Rank::Expert)),
    );
    all.extend(feats(game));
    let has_keys = !timeline.recording().setup.in_turns;
    // One gesture is often several presses.
    if state.uses_gestures() || !has_keys {
        all.retain(|figure| !matches!(figure.stat, Stat::KeysAPiece | Stat::MeanTapRate));
    }
    // Finesse is about holding keys, so it means nothing to a player who cannot.
    if has_keys
        && state.can_hold_keys()
        && let Some(tally) = finesse::tally(timeline)
    {
        let faults = taken_back(&screen.source.replay().note).saturating_add(tally.faults.into());
        all.push(Figure::count(Stat::FinesseFaults, faults));
    }
    blocks.push(Block::Figures(all));
    blocks.extend(pace_chart(timeline));
    blocks.extend(clears_chart(game, "Clears".into()));
    if let Some(splits) = splits(screen, game, state) {
        // A runner looks at these after every run.
        let is_race =
            Category::played_in(&screen.summary).is_ok_and(|it| it.split_count().is_some());
        blocks.insert(if is_race { 0 } else { blocks.len() }, splits);
    }
    blocks
}

/// What `game` came to.
pub fn totals(game: &Game) -> Vec<Figure> {
    let is_scored = game.rules().family().is_scored();
    let mut all = Vec::new();
    if let Some(progress) = game.progress() {
        all.push(Figure::new(Stat::Grade, Amount::Grade(progress.grade.into())));
    }
    if is_scored {
        let score = figures::score(game);
        if let Amount::Count(total) = score.amount
            && total > game.score()
        {
            all.push(Figure::count(Stat::Bonus, total - game.score()));
        }
        all.push(score);
    }
    all.push(Figure::count(Stat::Lines, game.lines()));
    all.push(Figure::new(Stat::Time, Amount::Time(game.now())));
    all.push(Figure::count(Stat::Pieces, game.stats().pieces));
    if is_scored {
        all.push(Figure::count(Stat::Level, game.level()));
    }
    all
}

/// The finer things that a player did.
pub fn feats(game: &Game) -> Vec<Figure> {
    let stats = game.stats();
    match game.rules().family() {
        Family::Continuous(_) => vec![
            Figure::count(Stat::Spins, stats.spins),
            Figure::count(Stat::BestCombo, stats.longest_combo.saturating_sub(1)),
            Figure::count(Stat::BackToBack, stats.longest_back_to_back.saturating_sub(1)),
        ],
        Family::Console(_) => figures::console_feats(game),
        _ => Vec::new(),
    }
}

fn pace_chart(timeline: &Timeline) -> Option<Block> {
    let placed = timeline.placed();
    let length = timeline.end().at.millis();
    if placed.len() < FEWEST_CHARTED || length < STRETCHES {
        return None;
    }
    let pieces_by = |millis| placed.partition_point(|it| it.lock.at <= Time::from_millis(millis));
    let mut rates = Vec::new();
    for point in 0..=STRETCHES {
        // Each point is the mean over a sixth of the game, which smooths out single pieces.
        let from = length * point.saturating_sub(2) / STRETCHES;
        let to = length * (point + 2).min(STRETCHES) / STRETCHES;
        rates.push((pieces_by(to) - pieces_by(from)) as f32 * 1000.0 / (to - from) as f32);
    }
    let most = rates.iter().copied().fold(0.01, f32::max);
    Some(Block::Chart(Chart {
        title: "Pieces a second".into(),
        values: rates.iter().map(|rate| rate / most).collect(),
        bottom: "0".into(),
        top: format!("{most:.2}"),
        ..Chart::default()
    }))
}

fn clears_chart(game: &Game, title: String) -> Option<Block> {
    let [singles, doubles, triples, quads, quints] = game.stats().clears;
    let mut kinds =
        vec![("Single", singles), ("Double", doubles), ("Triple", triples), ("Quad", quads)];
    if quints > 0 {
        kinds.push(("Quint", quints));
    }
    let most = kinds.iter().map(|&(_, count)| count).max().filter(|&most| most > 0)?;
    Some(Block::Chart(Chart {
        title,
        values: kinds.iter().map(|&(_, count)| count as f32 / most as f32).collect(),
        bars: kinds.iter().map(|(name, count)| format!("{name} {count}")).collect(),
        bottom: "0".into(),
        top: most.to_string(),
        ..Chart::default()
    }))
}

/// The arcade's section times, or else the time at each ten lines.
fn splits(screen: &ResultsScreen, game: &Game, state: &State) -> Option<Block> {
    if let Some(progress) = game.progress().filter(|progress| !progress.sections.is_empty()) {
        return Some(split_table("Level", 0, 100, progress.sections, &[]));
    }
    let times = |millis: &[u32]| -> Vec<Time> {
        millis.iter().map(|&millis| Time::from_millis(millis.into())).collect()
    };
    let mut own = times(&screen.summary.boards[0].splits);
    // Some rulesets count rows only after showing them, and a race has one finishing time.
    if game.is_over()
        && game.goal().lines() == Some(own.len() as u32 * 10)
        && let Some(last) = own.last_mut()
    {
        *last = game.now();
    }
    let best = best_earlier_splits(screen, state).map(times).unwrap_or_default();
    let start = (game.lines() - game.stats().lines) as usize;
    (!own.is_empty()).then(|| split_table("Lines", start, 10, &own, &best))
}

fn best_earlier_splits<'a>(screen: &ResultsScreen, state: &'a State) -> Option<&'a [u32]> {
    let category = Category::played_in(&screen.summary).ok()?;
    let attempts = state.history.attempts(&category);
    let earlier = attempts.split(|attempt| attempt.id == screen.summary.id).next()?;
    let best = state.history.get(crate::progress::best_of(category.measure, earlier)?.id)?;
    Some(&state.history.own_board(best)?.splits)
}

/// A table of `times`, which are `step` apart in what `unit` names, after `start`.
fn split_table(
    unit: &'static str,
    start: usize,
    step: usize,
    times: &[Time],
    best: &[Time],
) -> Block {
    let mut columns = vec![unit, "Time", "Took"];
    if !best.is_empty() {
        columns.push("vs. best");
    }
    let mut rows = Vec::new();
    let mut before = Time::ZERO;
    for (index, &time) in times.iter().enumerate() {
        let reached = start + step * (index + 1);
        let mut cells = vec![reached.to_string(), words::exact(time), words::exact(time - before)];
        if !best.is_empty() {
            let gap = |best: &Time| Amount::TimeGap(time.millis() as i64 - best.millis() as i64);
            cells.push(best.get(index).map(|best| gap(best).to_string()).unwrap_or_default());
        }
        rows.push(Row { cells, ..Row::default() });
        before = time;
    }
    Block::Table(Table { columns, rows })
}
