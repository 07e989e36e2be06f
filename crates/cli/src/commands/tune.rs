//! `linefall tune`

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use linefall_bot::tune::{self, Learner, Practice};
use linefall_bot::{Aim, Bot, Weights};
use linefall_engine::Rules;
use rayon::prelude::*;

use super::work;
use crate::{disk, files};

/// How many games are played between one study and the next.
const ROUND: u64 = 64;
/// About how often each lesson is studied.
const REPEATS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the weights; it is brought up to date as the run goes on. A file that holds
    /// anything else is refused
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The games to play, by seed; give each machine its own range
    #[arg(long, value_name = "FROM..TO", default_value = "1000000..1010000", value_parser = seeds)]
    seeds: Range<u64>,
    /// Go on from these weights, instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from weights that know nothing
    #[arg(long, conflicts_with = "from")]
    blank: bool,
    /// The positions judged for each piece. With --blank, a run begins with a quarter as many
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    nodes: u64,
    /// The size of the first steps, in millionths; they shrink to nothing
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=20_000))]
    rate: u16,
    /// How many threads play; all of the processor's by default
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play nothing, and write the mean of these runs, which began from the same weights
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["seeds", "from", "blank"])]
    merge: Vec<PathBuf>,
}

fn seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let range = |(from, to): (&str, &str)| Some(from.parse().ok()?..to.parse().ok()?);
    let range = text.split_once("..").and_then(range).filter(|range| !range.is_empty());
    range.ok_or("a range is two whole numbers, the lower first, as in 1000..2000")
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.check_out()?;
        let runs: Vec<_> =
            self.merge.iter().map(|path| files::weights(path)).collect::<Result<_>>()?;
        if let Some(mean) = tune::mean(&runs) {
            self.write(&mean)?;
            eprintln!("Their mean is in {}.", self.out.display());
            return Ok(());
        }
        let mut learner = match &self.from {
            Some(path) => Learner::new(&files::weights(path)?),
            None if self.blank => Learner::blank(),
            None => Learner::new(&Weights::builtin()),
        };
        let pool = work::pool(self.threads)?;
        let rules = Rules::builtin("modern")?;
        let Range { start, end } = self.seeds.clone();
        let progress = work::progress_bar(end - start, "games, {eta} left")?;
        let mut report = Report::default();
        for from in (start..end).step_by(ROUND as usize) {
            let to = from.saturating_add(ROUND).min(end);
            let bot = Bot::with_weights(&rules, learner.weights().into());
            let left = (end - from) as f32 / (end - start) as f32;
            // Weights that know little gain more from many games than from careful ones.
            let share = if self.blank { 1.0 - 0.75 * left } else { 1.0 };
            let nodes = (self.nodes as f32 * share).ceil() as u64;
            let play = |seed| tune::practise(&bot, seed, nodes);
            let games: Vec<_> = pool.install(|| (from..to).into_par_iter().map(play).collect());
            for game in &games {
                report.count(game);
            }
            let lessons: Vec<_> = games.into_iter().flat_map(|game| game.lessons).collect();
            let count = REPEATS * lessons.len();
            learner.remember(lessons);
            let error = learner.study(count, f32::from(self.rate) * 1e-6 * left);
            self.write(&learner.weights())?;
            progress.set_position(to - start);
            if (to - start) % (16 * ROUND) == 0 || to == end {
                let gains = std::mem::take(&mut report);
                progress.suspend(|| eprintln!("{} games: error {error:.2};{gains}", to - start));
            }
        }
        progress.finish_and_clear();
        eprintln!("The weights are in {}. To go on from them, give --from.", self.out.display());
        Ok(())
    }

    /// Refuses to write over anything but weights, or an empty file.
    fn check_out(&self) -> Result<()> {
        let holds_something = std::fs::metadata(&self.out).is_ok_and(|file| file.len() > 0);
        if holds_something && files::weights(&self.out).is_err() {
            bail!("--out: {} exists and is not weights; choose another name", self.out.display());
        }
        Ok(())
    }

    fn write(&self, weights: &Weights) -> Result<()> {
        disk::write_atomically(&self.out, &weights.to_bytes(), true)
            .with_context(|| self.out.display().to_string())
    }
}

/// What has been gained with each aim.
#[derive(Default)]
struct Report {
    gained: [f32; Aim::ALL.len()],
    pieces: [u32; Aim::ALL.len()],
}

impl Report {
    fn count(&mut self, game: &Practice) {
        self.gained[game.aim as usize] += game.gained;
        self.pieces[game.aim as usize] += game.pieces;
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(" gain a piece:")?;
        for aim in Aim::ALL {
            let pieces = self.pieces[aim as usize];
            if pieces > 0 {
                write!(f, " {} {:.3}", aim.name(), self.gained[aim as usize] / pieces as f32)?;
            }
        }
        Ok(())
    }
}
