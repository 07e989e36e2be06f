//! `linefall solve` on a table of solution-finder's tests, and beside solution-finder itself.
//!
//! `cargo bench -p linefall --bench solver -- --table CSV [--solution-finder JAR]`
//!
//! Every count is checked. Times are the processor time of whole processes, on one thread.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use linefall_engine::Rng;
use serde_json::Value;
use wait4::Wait4;

/// A row that takes no search, by which the peer's start is timed.
const TRIVIAL: &str = "\"percent -t v115@bhC8DeC8JeAgH -p I -c 1\",1,1";
/// How often that row is run. The fastest run counts.
const STARTS: usize = 5;

#[derive(Parser)]
struct Args {
    /// A table of `percent` or `path` cases, such as src/test/resources/usecase/percent/hold1.csv
    #[arg(long)]
    table: Option<PathBuf>,
    /// solution-finder's jar
    #[arg(long, requires = "table")]
    solution_finder: Option<PathBuf>,
    /// Time the peer on only this many rows for each number of lines, drawn from the tenth that
    /// Linefall is slowest on [default: every row]
    #[arg(long)]
    sample: Option<usize>,
    /// The seed of the sample
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// A row of a table: a command in quotes, and then the counts that it gives.
struct Row {
    words: Vec<String>,
    counts: String,
}

/// A row, and Linefall's time for it.
struct Timed {
    row: Row,
    seconds: f64,
}

impl Row {
    fn parse(line: &str) -> Option<Self> {
        let (command, counts) = line.strip_prefix('"')?.split_once("\",")?;
        Some(Self { words: command.split(' ').map(String::from).collect(), counts: counts.into() })
    }

    fn value(&self, flag: &str) -> Result<&str> {
        let pair = self.words.windows(2).find(|pair| pair[0] == flag);
        Ok(&pair.with_context(|| format!("{} has no {flag}", self.words.join(" ")))?[1])
    }

    /// Linefall's seconds, if its counts are the table's.
    fn ours(&self) -> Result<f64> {
        let is_path = self.words[0] == "path";
        let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
        command.args(["solve", "--json", "--threads", "1", "--time-limit", "0"]);
        for (ours, theirs) in [("--board", "-t"), ("--patterns", "-p"), ("--lines", "-c")] {
            command.args([ours, self.value(theirs)?]);
        }
        if self.value("--hold").is_ok_and(|hold| hold == "no") {
            command.arg("--no-hold");
        }
        if is_path {
            command.arg("--solutions");
        }
        let (text, seconds) = timed(&mut command)?;
        let answer: Value = serde_json::from_str(&text)?;
        let counts = if is_path {
            answer["solutions"].to_string()
        } else {
            format!("{},{}", answer["solved"], answer["queues"])
        };
        let name = self.words.join(" ");
        ensure!(counts == self.counts, "{name}: we count {counts}, and the table {}", self.counts);
        Ok(seconds)
    }

    fn theirs(&self, jar: &Path) -> Result<f64> {
        // It writes a log where it runs. The serial collector takes the least processor time.
        let folder = tempfile::tempdir()?;
        let mut command = Command::new("java");
        command.current_dir(&folder).args(["-XX:+UseSerialGC", "-jar"]).arg(jar);
        Ok(timed(command.args(&self.words).args(["-th", "1"]))?.1)
    }
}

/// What a program printed, and the seconds of processor time that it took.
fn timed(command: &mut Command) -> Result<(String, f64)> {
    let name = format!("{command:?}");
    let mut child = command.stdout(Stdio::piped()).spawn().context(name.clone())?;
    let mut text = Vec::new();
    child.stdout.take().context("no output")?.read_to_end(&mut text)?;
    let end = child.wait4()?;
    ensure!(end.status.success(), "{name} failed");
    let seconds = (end.rusage.utime + end.rusage.stime).as_secs_f64();
    Ok((String::from_utf8_lossy(&text).into(), seconds))
}

fn sample(mut rows: Vec<Timed>, size: usize, rng: &mut Rng) -> Vec<Timed> {
    rows.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    rows.truncate(rows.len().div_ceil(10).max(size));
    (0..size.min(rows.len())).map(|_| rows.swap_remove(rng.below(rows.len()))).collect()
}

fn main() -> Result<()> {
    let args = Args::parse();
    let Some(table) = &args.table else {
        println!("No table to run: give --table.");
        return Ok(());
    };
    let table = std::fs::read_to_string(table).with_context(|| table.display().to_string())?;
    let mut by_lines: BTreeMap<usize, Vec<Timed>> = BTreeMap::new();
    for row in table.lines().filter_map(Row::parse) {
        let seconds = row.ours()?;
        by_lines.entry(row.value("-c")?.parse()?).or_default().push(Timed { row, seconds });
    }
    ensure!(!by_lines.is_empty(), "the table has no row");
    println!("Every count matches.\nlines, rows; seconds by Linefall, and on its slowest row");
    for (lines, rows) in &by_lines {
        let all: f64 = rows.iter().map(|it| it.seconds).sum();
        let slowest = rows.iter().map(|it| it.seconds).fold(0.0, f64::max);
        println!("{lines} {:4} {all:7.3} {slowest:7.3}", rows.len());
    }

    let Some(jar) = &args.solution_finder else { return Ok(()) };
    let jar = std::path::absolute(jar)?;
    let trivial = Row::parse(TRIVIAL).expect("it is a row");
    let mut start = f64::MAX;
    for _ in 0..STARTS {
        start = start.min(trivial.theirs(&jar)?);
    }
    println!("The peer takes {start:.3} s to start. On easy rows, its search is lost in that.");
    println!(
        "lines, rows; seconds by Linefall and by the peer; ratio, and without the peer's start"
    );
    let mut rng = Rng::new(args.seed, 0);
    for (lines, mut rows) in by_lines {
        if let Some(size) = args.sample {
            rows = sample(rows, size, &mut rng);
        }
        let mut ours = 0.0;
        let mut theirs = 0.0;
        for Timed { row, .. } in &rows {
            // Ours is timed again, so that the two take turns on a machine that is equally busy.
            ours += row.ours()?;
            theirs += row.theirs(&jar)?;
        }
        let searching = (theirs - start * rows.len() as f64).max(0.0);
        let ratios = format!("{:6.1} {:6.1}", theirs / ours, searching / ours);
        println!("{lines} {:4} {ours:7.3} {theirs:8.3} {ratios}", rows.len());
    }
    Ok(())
}
