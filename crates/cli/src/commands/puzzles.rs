//! `linefall puzzles`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use linefall_bot::puzzles::make::{self, Maker};
use linefall_bot::puzzles::{self, Puzzle, Theme};
use linefall_engine::scenario::Scenario;
use linefall_engine::task::Task;
use rayon::prelude::*;
use serde::Serialize;

use super::work;
use crate::{disk, files};

/// The largest file that `--out` may replace.
const FILE_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Only these: t-spin, perfect-clear, combo or dig
    #[arg(long, value_parser = theme)]
    theme: Option<Theme>,
    /// Print JSON, in which each puzzle has a scenario that solves it
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make and rate puzzles from the bot's games
    Make(Make),
}

fn theme(name: &str) -> Result<Theme, String> {
    let names = Theme::ALL.map(Theme::name).join(", ");
    Theme::named(name).ok_or(format!("the themes are {names}"))
}

/// A puzzle in JSON.
#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    theme: Theme,
    rating: u16,
    objective: String,
    pieces: usize,
    task: &'a Task,
    scenario: Scenario,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if let Some(Command::Make(make)) = self.command {
            return make.run();
        }
        let mut listed: Vec<&Puzzle> = puzzles::all().iter().collect();
        if let Some(theme) = self.theme {
            listed.retain(|puzzle| puzzle.theme == theme);
        }
        listed.sort_by_key(|puzzle| puzzle.rating);
        let mut out = BufWriter::new(std::io::stdout().lock());
        if self.json {
            let entries: Vec<Entry> = listed.into_iter().map(entry).collect::<Result<_>>()?;
            writeln!(out, "{}", serde_json::to_string(&entries)?)?;
        } else {
            print_table(&listed, &mut out)?;
        }
        Ok(out.flush()?)
    }
}

fn entry(puzzle: &Puzzle) -> Result<Entry<'_>> {
    let Puzzle { id, theme, rating, task, .. } = puzzle;
    Ok(Entry {
        id,
        theme: *theme,
        rating: *rating,
        objective: task.objective.to_string(),
        pieces: task.pieces,
        task,
        scenario: puzzle.scenario().with_context(|| format!("puzzle {id} cannot be played"))?,
    })
}

fn print_table(listed: &[&Puzzle], out: &mut impl Write) -> Result<()> {
    writeln!(out, "Id      Rating  Theme          Queue    Hold  Objective")?;
    for Puzzle { id, theme, rating, task, .. } in listed {
        let Task { queue, objective, .. } = task;
        let hold = task.hold.unwrap_or('-');
        writeln!(out, "{id}  {rating:6}  {:13}  {queue:7}  {hold:4}  {objective}", theme.name())?;
    }
    Ok(())
}

#[derive(clap::Args)]
struct Make {
    /// Where to write the puzzles. A file that holds anything else is refused
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Decides the games; the defaults make the built-in puzzles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many to make; any that repeats another's stack is left out
    #[arg(long, default_value_t = 1240, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// How many threads work; all of the processor's by default
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Make {
    fn run(self) -> Result<()> {
        self.check_out()?;
        let pool = work::pool(self.threads)?;
        let progress = work::progress_bar(self.count, "puzzles, {eta} left")?;
        let maker = Maker::new(self.seed);
        let draft = |number| {
            let draft = maker.draft(number);
            progress.inc(1);
            draft
        };
        let drafts = pool.install(|| (0..self.count).into_par_iter().filter_map(draft).collect());
        progress.finish_and_clear();
        let made = make::rate(drafts);
        let name = self.out.display().to_string();
        disk::write_atomically(&self.out, puzzles::write(&made).as_bytes(), true)
            .context(name.clone())?;
        Ok(writeln!(std::io::stdout(), "Wrote {} puzzles to {name}.", made.len())?)
    }

    /// Refuses, before the work is done, a missing folder or a file that holds other things.
    fn check_out(&self) -> Result<()> {
        let name = self.out.display();
        if !std::path::absolute(&self.out)?.parent().is_some_and(|folder| folder.is_dir()) {
            bail!("--out: the folder of {name} does not exist");
        }
        let holds_puzzles = || {
            files::read_text(&self.out, FILE_BYTES).is_ok_and(|text| puzzles::read(&text).is_ok())
        };
        if self.out.exists() && !holds_puzzles() {
            bail!("--out: {name} exists and is not puzzles; choose another name");
        }
        Ok(())
    }
}
