//! Splits, and how a game compares with the player's best as it goes.

use linefall_engine::replay::{Moment, Timeline};
use linefall_engine::{Game, Goal, Log, Outcome, Time};

use crate::records::Measure;
use crate::view::{Figure, Tone};
use crate::words;

/// The times at which a game reached each round number of lines.
#[derive(Debug, Default)]
pub struct Splits {
    pub times: Vec<Time>,
    /// The lines between splits.
    pub every: u32,
    lines: u32,
    pieces: usize,
}

impl Splits {
    pub fn of(timeline: &Timeline) -> Self {
        let mut splits = Self::default();
        splits.follow(timeline);
        splits
    }

    /// Takes in the pieces that have been placed since the last call.
    pub fn follow(&mut self, timeline: &Timeline) {
        let game = timeline.game();
        let short = matches!(game.goal(), Goal::Dig(_) | Goal::TypeB(_) | Goal::Lines(..=25));
        self.every = if short { 5 } else { 10 };
        for placed in timeline.placed().iter().skip(self.pieces) {
            self.lines += u32::from(placed.lock.rows.len());
            self.times.resize((self.lines / self.every) as usize, placed.lock.at);
        }
        self.pieces = timeline.placed().len();
        // Some rulesets count rows only after showing them, and a race has one finishing time.
        let finished = game.outcome() == Some(Outcome::Won) && game.goal().lines().is_some();
        if let Some(last) = self.times.last_mut().filter(|_| finished) {
            *last = game.now();
        }
    }
}

/// The player's best game, played along with the present one.
pub struct Best {
    pub splits: Splits,
    measure: Measure,
    timeline: Timeline,
    game: Game,
    moment: Moment,
}

impl Best {
    pub fn new(timeline: Timeline, measure: Measure) -> Self {
        let moment = Moment::default();
        Self {
            splits: Splits::of(&timeline),
            game: timeline.seek(moment),
            measure,
            timeline,
            moment,
        }
    }

    pub fn advance(&mut self, time: Time) {
        let to = self.timeline.moment_at(time);
        self.timeline.play_between(&mut self.game, self.moment, to, &mut Log::new());
        self.moment = to;
    }
}

/// The last split and, with a best to go by, how far ahead of it or behind it the game is.
pub fn figures(game: &Game, splits: &Splits, best: Option<&Best>) -> Vec<Figure> {
    let last = splits.times.len().checked_sub(1);
    let split = last.map(|last| {
        let label = format!("At {} lines", splits.every as usize * (last + 1));
        Figure::new(label, words::running(splits.times[last])).tone(Tone::Quiet)
    });
    let against = best.and_then(|best| match best.measure {
        Measure::Highest if game.rules().family().is_scored() => {
            let (ours, theirs) = (game.score(), best.game.score());
            let sign = if ours < theirs { '-' } else { '+' };
            Some((format!("{sign}{}", words::number(ours.abs_diff(theirs))), ours >= theirs))
        }
        _ => {
            let (ours, theirs) = (splits.times[last?], *best.splits.times.get(last?)?);
            Some((words::gap(ours, theirs), ours <= theirs))
        }
    });
    let against = against.map(|(gap, ahead)| {
        Figure::new("Versus best", gap).tone(if ahead { Tone::Good } else { Tone::Bad })
    });
    against.into_iter().chain(split).collect()
}
