//! `linefall bench`

use std::io::Write;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use linefall_bot::classic::{Benchmark, Controller, Network, Score, Trainer, Weights};
use rayon::prelude::*;

#[derive(clap::Subcommand)]
pub enum Args {
    /// Play the classic one-piece benchmark, and print the mean lines
    Classic(Classic),
    /// Train a network for our controller in the classic benchmark
    TrainClassic(Train),
}

impl Args {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Classic(classic) => classic.run(),
            Self::TrainClassic(train) => train.run(),
        }
    }
}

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

fn progress_bar(length: u32, unit: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{bar}} {{pos}}/{{len}} {unit} {{msg}}"))?;
    Ok(ProgressBar::new(length.into()).with_style(style))
}

impl Classic {
    fn run(self) -> Result<()> {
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
        let lines = scores.iter().map(|score| score.lines as f64);
        let mean = lines.clone().sum::<f64>() / games as f64;
        let squares: f64 = lines.map(|lines| (lines - mean).powi(2)).sum();
        let interval = (games > 1).then(|| 1.96 * (squares / (games * (games - 1)) as f64).sqrt());
        let report = if self.json {
            let report = serde_json::json!({
                "height": self.height, "games": games, "seed": self.seed,
                "pieces": pieces, "mean_lines": mean, "interval_95": interval,
            });
            report.to_string()
        } else {
            let interval = interval.map(|half| format!(" ± {half:.0} (95%)")).unwrap_or_default();
            format!("games       {games}\npieces      {pieces}\nmean lines  {mean:.1}{interval}")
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
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize);
        let pool = pool.build().context("--threads")?;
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
    fn run(self) -> Result<()> {
        let name = || self.file.display().to_string();
        // Made first, so that a bad path costs no training.
        let mut file = std::fs::File::create_new(&self.file).with_context(name)?;
        let bar = progress_bar(self.steps, "steps, {eta} left")?;
        let mut trainer = Trainer::new(self.seed, self.steps);
        while let Some(error) = trainer.step() {
            bar.set_message(format!("(error {error:.2})"));
            bar.inc(1);
        }
        bar.finish_and_clear();
        file.write_all(&trainer.network().to_bytes()).with_context(name)
    }
}
