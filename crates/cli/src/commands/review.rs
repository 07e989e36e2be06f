//! `linefall review`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use linefall_bot::review::{self, Grade, Habit, Mistake, Reviewer};
use linefall_bot::{Aim, Choice};
use linefall_engine::Game;
use linefall_engine::replay::Timeline;

use super::words::count;
use crate::picture::{self, Picture};

/// The most columns of the graph.
const GRAPH: usize = 70;

#[derive(clap::Args)]
pub struct Args {
    /// A replay file or link
    file: PathBuf,
    /// Print every placement's grade, every mistake and the graph's numbers as JSON
    #[arg(long)]
    json: bool,
    /// How many of the costliest mistakes to draw
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "json")]
    top: usize,
    /// Judge a modern game by attack, score, lines, dig or survive, and not by the mode's aim
    #[arg(long, value_parser = aim)]
    aim: Option<Aim>,
    /// Which player of a match, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    player: u8,
}

fn aim(name: &str) -> Result<Aim, String> {
    let found = Aim::ALL.into_iter().find(|aim| aim.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("the aims are {}", Aim::ALL.map(Aim::name).join(", ")))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (replay, boards) = crate::stored::replay(&self.file)?;
        let timeline = boards.get(usize::from(self.player) - 1).with_context(|| {
            format!("--player: this game has {}", count(boards.len(), "player"))
        })?;
        let own = Aim::in_contest(replay.round.format.contest, timeline.game().goal());
        let mut reviewer = Reviewer::new(timeline, self.aim.unwrap_or(own));
        if self.aim.is_some_and(|aim| aim != reviewer.basis().aim()) {
            bail!(
                "--aim: a game of {} can only be judged by {}",
                timeline.game().rules().title(),
                reviewer.basis().aim().name()
            );
        }
        let progress = ProgressBar::new(timeline.placed().len() as u64);
        while reviewer.step() {
            progress.inc(1);
        }
        progress.finish_and_clear();
        let text = if self.json {
            review::to_json(timeline, &reviewer).to_string()
        } else {
            self.as_text(timeline, &reviewer)
        };
        Ok(writeln!(std::io::stdout(), "{text}")?)
    }

    fn as_text(&self, timeline: &Timeline, reviewer: &Reviewer) -> String {
        let review = reviewer.review();
        let pieces = count(review.health.len(), "piece");
        let mistakes = count(review.mistakes.len(), "mistake");
        let mut lines = vec![format!("{pieces}, {mistakes}. Aim: {}.", review.aim.name())];
        lines.extend(summary(reviewer));
        if !review.health.is_empty() {
            lines.push(format!("Your position, first piece to last:\n{}", graph(&review.health)));
        }
        for mistake in review.mistakes.iter().take(self.top) {
            let game = review::position(timeline, mistake.index);
            lines.push(format!("\nPiece {} cost {:.1}.", mistake.index + 1, mistake.cost));
            lines.extend(mistake.reasons.iter().map(|reason| format!("  It {reason}.")));
            lines.extend(side_by_side(&game, mistake));
        }
        lines.join("\n")
    }
}

/// The accuracy, the count of each grade and the habits, if any piece was judged.
fn summary(reviewer: &Reviewer) -> Vec<String> {
    let judgements = reviewer.judgements();
    let Some(accuracy) = review::accuracy(judgements) else { return Vec::new() };
    let counts = Grade::ALL.map(|grade| {
        let count = judgements.iter().filter(|it| it.played.grade == grade).count();
        format!("{} {count}", grade.name())
    });
    let mut lines =
        vec![format!("Accuracy {accuracy:.1}. {}", reviewer.basis()), counts.join(", ") + "."];

    let with = |habit| judgements.iter().filter(move |it| it.habit == Some(habit));
    let cost = |habit| with(habit).map(|it| it.cost).sum::<f32>();
    let mut habits = Habit::ALL.to_vec();
    habits.retain(|&habit| with(habit).count() > 0);
    habits.sort_by(|&a, &b| cost(b).total_cmp(&cost(a)));
    if !habits.is_empty() {
        lines.push("Habits, costliest first:".into());
    }
    for habit in habits {
        let pieces = count(with(habit).count(), "piece");
        lines.push(format!("  {}: {pieces}, costing {:.1}", habit.title(), cost(habit)));
    }
    lines
}

/// A bar for each piece, or for the worst of each few.
fn graph(health: &[u8]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bar = |few: &[u8]| {
        let worst = few.iter().copied().fold(99, u8::min);
        BARS[usize::from(worst) * BARS.len() / 100]
    };
    health.chunks(health.len().div_ceil(GRAPH)).map(bar).collect()
}

/// The board with the played piece, beside the board with the better one.
fn side_by_side(game: &Game, mistake: &Mistake) -> Vec<String> {
    let Mistake { played, better, .. } = *mistake;
    let piece = |choice: Choice| Some(choice.pose.piece(game.rules()));
    let pictures = [
        Picture {
            title: if played.hold { "Played, after hold" } else { "Played" },
            piece: piece(played),
        },
        Picture {
            title: if better.hold { "Better, after hold" } else { "Better" },
            piece: piece(better),
        },
    ];
    picture::side_by_side(game, &pictures)
}
