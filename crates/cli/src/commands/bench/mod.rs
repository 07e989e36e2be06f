//! `linefall bench`

mod classic;
mod dig;
mod nes;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::work::{pool, progress_bar};

#[derive(clap::Subcommand)]
pub enum Args {
    /// Play the classic one-piece benchmark, and print the mean lines
    Classic(classic::Classic),
    /// Train a network for our controller in the classic benchmark
    TrainClassic(classic::Train),
    /// Dig through rows of garbage, and print the mean number of pieces
    Dig(dig::Dig),
    /// Play NES games by keys, with a person's hands, and print the mean score
    Nes(nes::Nes),
    /// Train a network for the NES bot, from its own play
    TrainNes(nes::Train),
}

impl Args {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Classic(classic) => classic.run(),
            Self::TrainClassic(train) => train.run(),
            Self::Dig(dig) => dig.run(),
            Self::Nes(nes) => nes.run(),
            Self::TrainNes(train) => train.run(),
        }
    }
}

/// The processor time that this process has taken, where the system tells.
fn processor_time() -> Option<Duration> {
    #[cfg(unix)]
    return nix::time::ClockId::CLOCK_PROCESS_CPUTIME_ID.now().ok().map(Duration::from);
    #[cfg(not(unix))]
    return None;
}

/// The mean of some games' results.
struct Mean {
    value: f64,
    /// Half the width of its 95% interval. One game gives none.
    interval: Option<f64>,
}

impl Mean {
    fn of(results: &[f64]) -> Self {
        let count = results.len() as f64;
        let value = results.iter().sum::<f64>() / count;
        let squares: f64 = results.iter().map(|result| (result - value).powi(2)).sum();
        let interval = (count > 1.0).then(|| 1.96 * (squares / (count * (count - 1.0))).sqrt());
        Self { value, interval }
    }

    /// The interval as it is printed after the mean.
    fn plus_or_minus(&self) -> String {
        self.interval.map(|half| format!(" ± {half:.0} (95%)")).unwrap_or_default()
    }
}

/// Trains a network into the new file `path`. Each `step` gives its error, until there are no more.
fn train_into<T>(
    path: &Path,
    steps: u32,
    mut trainer: T,
    step: fn(&mut T) -> Option<f32>,
    to_bytes: fn(&T) -> Vec<u8>,
) -> Result<()> {
    let name = || path.display().to_string();
    // Tried first, so that a bad path costs no training.
    std::fs::File::create_new(path).with_context(name)?;
    std::fs::remove_file(path).with_context(name)?;
    let bar = progress_bar(steps, "steps, {eta} left")?;
    while let Some(error) = step(&mut trainer) {
        bar.set_message(format!("(error {error:.2})"));
        bar.inc(1);
    }
    bar.finish_and_clear();
    crate::disk::write_atomically(path, &to_bytes(&trainer), false).with_context(name)
}
