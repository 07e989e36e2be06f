//! What is said of a game once it is over.

use linefall_bot::finesse;
use linefall_engine::replay::{Tally, Timeline};
use linefall_engine::{Outcome, Time};

use super::Session;
use super::plan::Company;
use crate::context::Context;
use crate::records::{self, Contest, Measure};
use crate::settings::ROUNDS;
use crate::store::Summary;
use crate::view::{Block, Chart, Figure, Row, Tone};
use crate::{draw, words};

/// The stretches of time in the chart of pace.
const STRETCHES: u64 = 24;
const MOST_SPLITS: usize = 10;

#[derive(Debug, Default)]
pub struct Results {
    pub heading: String,
    pub happy: bool,
    /// What stands above the buttons, and below them.
    pub summary: Vec<Block>,
    pub detail: Vec<Block>,
    /// The label of the button that plays again.
    pub again: &'static str,
    pub announcement: String,
}

impl Results {
    pub fn new(session: &Session, winner: Option<usize>, cx: &Context) -> Self {
        let summary = Summary::of(&session.replay());
        let timeline = &session.players[0].timeline;
        let (heading, happy) = match timeline.game().outcome() {
            Some(Outcome::Won) => ("Finished", true),
            Some(Outcome::Lost) => ("Game over", false),
            Some(Outcome::Limit) => ("That is as long as a game can be", true),
            None => ("Game ended", false),
        };
        let mut results =
            Self { heading: heading.into(), happy, again: "Play again", ..Self::default() };
        let remark = match &session.plan.company {
            Company::Bot(_) | Company::Friend => Some(results.round(session, winner, cx)),
            Company::Demo => None,
            Company::Alone | Company::Ghost(_) => results.record(session, &summary, cx),
        };
        let figures = figures(session, &summary);
        let said =
            figures.iter().take(3).map(|figure| format!("{} {}", figure.label, figure.value));
        results.announcement =
            format!("{}. {}.", results.heading, said.collect::<Vec<_>>().join(", "));
        results.summary.push(Block::Figures(figures));
        results.summary.extend(remark);
        results.summary.extend(race(session, &summary));
        results.detail.extend(
            [pace_chart(timeline), clears_chart(timeline), splits(session)].into_iter().flatten(),
        );
        results
    }

    fn round(&mut self, session: &Session, winner: Option<usize>, cx: &Context) -> Block {
        let (names, wins, needed) =
            (session.plan.names(), session.wins, cx.settings.number(ROUNDS));
        let decided = wins.iter().any(|&wins| i64::from(wins) >= needed);
        if let Some(winner) = winner {
            let verb = if winner == 0 && session.plan.people() == 1 { "win" } else { "wins" };
            let prize = if decided { "match" } else { "round" };
            self.heading = format!("{} {verb} the {prize}", names[winner]);
            self.happy = session.players[winner].is_person();
        }
        self.again = if decided { "Rematch" } else { "Next round" };
        let score =
            format!("{} {}, {} {}. First to {needed}.", names[0], wins[0], names[1], wins[1]);
        Block::Text(score, Tone::Strong)
    }

    fn record(&mut self, session: &Session, game: &Summary, cx: &Context) -> Option<Block> {
        if game.assisted {
            return Some(Block::aside("A game with help sets no record."));
        }
        let contest = Contest::new(&session.plan.rules, session.plan.mode)?;
        let Some(best) = contest.best(&cx.history) else {
            let first = || Block::Text("Your first record in this mode.".into(), Tone::Good);
            return contest.has(game).then(first);
        };
        let before = contest.measure.text(best);
        if contest.has(game) && contest.measure.beats(game, best) {
            (self.heading, self.happy) = ("New record".into(), true);
            return Some(Block::Text(format!("Your best was {before}."), Tone::Good));
        }
        Some(Block::aside(format!("Your best is {before}.")))
    }
}

fn figures(session: &Session, summary: &Summary) -> Vec<Figure> {
    let timeline = &session.players[0].timeline;
    let game = timeline.game();
    let family = game.rules().family();
    let mut figures = Vec::from_iter(game.progress().map(|it| Figure::new("Grade", it.grade)));
    if family.is_scored() {
        figures.push(Figure::new("Score", words::number(records::score(summary))));
    }
    figures.push(Figure::new("Lines", words::number(game.lines())));
    let timed = match session.plan.mode.measure() {
        Some(Measure::Fastest) => game.outcome() == Some(Outcome::Won),
        measure => measure == Some(Measure::Longest) || session.plan.is_versus(),
    };
    figures.insert(
        if timed { 0 } else { figures.len() },
        Figure::new("Time", words::exact(game.now())),
    );
    figures[0].tone = Tone::Strong;
    figures.push(Figure::new("Pieces", words::number(game.stats().pieces)));
    figures.extend(draw::pace_figures(game, game.now().millis()));
    if let Some(finesse) = finesse::tally(timeline) {
        let rewound = session.coach.as_ref().map_or(0, |coach| coach.faults);
        figures.push(Figure::new("Finesse faults", words::number(finesse.faults + rewound)));
    } else if family.is_scored() {
        figures.push(Figure::new("Level", game.level().to_string()));
    }
    figures
}

/// How the player did against a ghost.
fn race(session: &Session, ours: &Summary) -> Option<Block> {
    let Company::Ghost(recording) = &session.plan.company else { return None };
    let ghost = Timeline::play(recording).ok()?;
    let theirs = Summary { tally: Tally::of(ghost.game()), ..ours.clone() };
    let measure = session.plan.mode.measure()?;
    Some(match measure.beats(ours, &theirs) {
        true => Block::Text(format!("You beat the ghost's {}.", measure.text(&theirs)), Tone::Good),
        false => Block::text(format!("The ghost's {} stands.", measure.text(&theirs))),
    })
}

fn pace_chart(timeline: &Timeline) -> Option<Block> {
    let (placed, length) = (timeline.placed(), timeline.end().at.millis());
    if placed.len() < 10 || length < STRETCHES {
        return None;
    }
    let before =
        |millis| placed.partition_point(|it| it.lock.at <= Time::from_millis(millis)) as u64;
    // Each point is the mean over a sixth of the game, which smooths out single pieces.
    let rate = |point: u64| {
        let [from, to] =
            [point.saturating_sub(2), (point + 2).min(STRETCHES)].map(|at| length * at / STRETCHES);
        (before(to) - before(from)) * 100_000 / (to - from)
    };
    let rates: Vec<_> = (0..=STRETCHES).map(rate).collect();
    let most = rates.iter().copied().max()?.max(1);
    Some(Block::Chart(Chart {
        title: "Pieces a second".into(),
        values: rates.iter().map(|&rate| rate as f32 / most as f32).collect(),
        bars: Vec::new(),
        scale: ["0".into(), words::ratio(most, 100)],
        marks: Vec::new(),
    }))
}

fn clears_chart(timeline: &Timeline) -> Option<Block> {
    let game = timeline.game();
    let mut kinds =
        Vec::from_iter(["Single", "Double", "Triple", "Quad"].into_iter().zip(draw::clears(game)));
    let special = [("Spin", game.stats().spins), ("Perfect", game.stats().perfect_clears)];
    kinds.extend(special.into_iter().filter(|&(_, count)| count > 0));
    let most = kinds.iter().map(|&(_, count)| count).max().filter(|&most| most > 0)?;
    Some(Block::Chart(Chart {
        title: "Clears".into(),
        values: kinds.iter().map(|&(_, count)| count as f32 / most as f32).collect(),
        bars: kinds.iter().map(|(name, count)| format!("{name} {count}")).collect(),
        scale: ["0".into(), most.to_string()],
        marks: Vec::new(),
    }))
}

/// The arcade's section times, or else the splits.
fn splits(session: &Session) -> Option<Block> {
    let progress = session.players[0].game().progress().filter(|it| !it.sections.is_empty());
    let (head, every, times) = match progress {
        Some(progress) => ("Level", 100, progress.sections),
        None => ("Lines", session.splits.every as usize, &session.splits.times[..]),
    };
    let best = session.best.as_ref().filter(|_| progress.is_none()).map(|best| &best.splits.times);
    let step = times.len().div_ceil(MOST_SPLITS).max(1);
    let row = |place: usize| {
        let (time, before) =
            (times[place], place.checked_sub(step).map_or(Time::ZERO, |it| times[it]));
        let mut cells = vec![
            (every * (place + 1)).to_string(),
            words::exact(time),
            words::exact(time - before),
        ];
        cells.extend(
            best.map(|best| best.get(place).map(|&it| words::gap(time, it)).unwrap_or_default()),
        );
        Row { cells, tone: Tone::Plain, controls: Vec::new() }
    };
    let rows: Vec<_> = (step - 1..times.len()).step_by(step).map(row).collect();
    let head = [head, "Time", "Took", "Versus best"][..rows.first()?.cells.len()].into();
    Some(Block::Table(head, rows))
}
