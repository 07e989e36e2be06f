//! `linefall bench classic` and `linefall bench train-classic`

use std::io::Write;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use linefall_bot::classic::{Benchmark, Controller, Network, Score, Trainer, Weights};
use rayon::prelude::*;

use super::{Mean, pool, progress_bar, train_into};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    Linefall,
    Dellacherie,
    Bcts,
    Dt10,
    Dt20,
}

#[derive(clap::Args)]
pub struct Classic {
    /// The board's rows. A game on 20 can take hours
    #[arg(long, default_value_t = 10)]
    height: u32,
    /// The games to play
    #[arg(long, default_value = "100")]
    games: NonZeroU32,
    /// What picks each drop
    #[arg(long, value_enum, ignore_case = true, default_value_t = Name::Linefall)]
    controller: Name,
    /// Play our controller with this file from `bench train-classic`
    #[arg(long, value_name = "FILE", conflicts_with = "controller")]
    network: Option<PathBuf>,
    /// Decides the pieces
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Share the games among this many threads, each with its own stream of pieces
    #[arg(long, default_value = "1")]
    threads: NonZeroU16,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Classic {
    pub fn run(self) -> Result<()> {
        let read = |path: &PathBuf| {
            let bytes = crate::files::read(path, Network::BYTES)?;
            Network::from_bytes(&bytes).with_context(|| path.display().to_string())
        };
        let network = self.network.as_ref().map(read).transpose()?;
        let controller = match self.controller {
            Name::Linefall => Controller::Learned(network.as_ref().unwrap_or(Network::builtin())),
            Name::Dellacherie => Controller::Linear(Weights::DELLACHERIE),
            Name::Bcts => Controller::Linear(Weights::BCTS),
            Name::Dt10 => Controller::Linear(Weights::DT10),
            Name::Dt20 => Controller::Linear(Weights::DT20),
        };
        let start = Instant::now();
        let scores = self.play(controller)?;
        let pieces: u64 = scores.iter().map(|score| score.pieces).sum();
        let seconds = start.elapsed().as_secs_f64();
        eprintln!("{seconds:.2} s, {:.0} placements a second", pieces as f64 / seconds);

        let games = scores.len();
        let lines: Vec<f64> = scores.iter().map(|score| score.lines as f64).collect();
        let mean = Mean::of(&lines);
        let report = if self.json {
            let report = serde_json::json!({
                "height": self.height, "games": games, "seed": self.seed,
                "pieces": pieces, "mean_lines": mean.value, "interval_95": mean.interval,
            });
            report.to_string()
        } else {
            let mean = format!("{:.1}{}", mean.value, mean.plus_or_minus());
            format!("games       {games}\npieces      {pieces}\nmean lines  {mean}")
        };
        Ok(writeln!(std::io::stdout(), "{report}")?)
    }

    fn play(&self, controller: Controller) -> Result<Vec<Score>> {
        let games = self.games.get();
        let threads = games.min(self.threads.get().into());
        // States that differ by a multiple of 2^48 are that many draws apart, at least.
        let seed = |thread| self.seed.wrapping_add(u64::from(thread) << 48);
        let runs = (0..threads).map(|thread| Benchmark::new(self.height, controller, seed(thread)));
        let runs = runs.collect::<Result<Vec<_>, _>>().context("--height")?;
        let bar = progress_bar(games, "games")?;
        let play = |(thread, mut run): (usize, Benchmark)| -> Vec<Score> {
            let show = |score: Score| bar.set_message(format!("(this one: {} lines)", score.lines));
            let mut scores = Vec::new();
            for _ in (thread..games as usize).step_by(threads as usize) {
                scores.push(run.play(show));
                bar.inc(1);
            }
            scores
        };
        let pool = pool(Some(threads as u16))?;
        let scores = pool.install(|| runs.into_par_iter().enumerate().flat_map(play).collect());
        bar.finish_and_clear();
        Ok(scores)
    }
}

#[derive(clap::Args)]
pub struct Train {
    /// The new file to write
    file: PathBuf,
    /// The steps of training, each on 128 boards
    #[arg(long, default_value_t = 60_000)]
    steps: u32,
    /// Decides the first weights, and the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let trainer = Trainer::new(self.seed, self.steps);
        train_into(&self.file, self.steps, trainer, Trainer::step, |it| it.network().to_bytes())
    }
}
