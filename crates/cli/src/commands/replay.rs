//! `linefall replay`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use linefall_app::link;
use linefall_app::store::Summary;
use linefall_engine::replay::{Tally, Timeline};
use linefall_engine::scenario::Scenario;
use linefall_engine::{Outcome, fumen};

use crate::{stored, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the stored games, oldest first
    List {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Watch a replay in the terminal
    Watch {
        /// A replay file or a link
        file: PathBuf,
    },
    /// Play a replay again, and check every checksum and the result
    Verify {
        /// A replay file or a link; `-` reads standard input
        file: PathBuf,
    },
    /// Print a replay in another form
    Export {
        /// A replay file or a link; `-` reads standard input
        file: PathBuf,
        /// The form to print
        #[arg(long, value_enum, ignore_case = true)]
        to: Form,
        /// The page that a link opens
        #[arg(long, value_name = "URL", default_value = terminal::SITE)]
        site: String,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// A link that holds the whole game
    Link,
    /// A diagram with a page for each piece; one line for each board
    Fumen,
    /// JSON for `linefall simulate`; one line for each board
    Scenario,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut out = BufWriter::new(std::io::stdout().lock());
        match self.action {
            Action::List { json } => list(json, &mut out)?,
            Action::Watch { file } => {
                // Another thread must be able to restore the terminal.
                drop(out);
                let (replay, _) = stored::replay(&file)?;
                return terminal::run(|app| Ok(app.watch(&replay)?));
            }
            Action::Verify { file } => {
                let (replay, _) = stored::replay(&file)?;
                for track in &replay.tracks {
                    let Tally { millis, score, lines, pieces, .. } = track.tally;
                    let (title, ending) = (track.recording.rules.title(), ending(&track.tally));
                    let result = format!("{pieces} pieces, {lines} lines, score {score}");
                    writeln!(out, "Verified: {title}, {ending} at {}, {result}", clock(millis))?;
                }
            }
            Action::Export { file, to, site } => writeln!(out, "{}", export(&file, to, &site)?)?,
        }
        Ok(out.flush()?)
    }
}

fn list(json: bool, out: &mut impl Write) -> Result<()> {
    let (store, history) = stored::open()?;
    let path = |game: &Summary| store.place(&game.id).unwrap_or_default();
    if json {
        let games: Vec<_> = history.iter().map(|game| Listing::new(game, path(game))).collect();
        return Ok(writeln!(out, "{}", serde_json::to_string(&games)?)?);
    }
    if history.is_empty() {
        eprintln!("No games are stored yet.");
        return Ok(());
    }
    let mut row = |[played, rules, mode, ending, time, lines, score, file]: [&str; 8]| {
        let result = format!("{ending:7}  {time:>10}  {lines:>5}  {score:>9}");
        writeln!(out, "{played:16}  {rules:12}  {mode:10}  {result}  {file}")
    };
    row(["Played", "Rules", "Mode", "Ending", "Time", "Lines", "Score", "File"])?;
    let zone = TimeZone::system();
    for game in &history {
        let played = i64::try_from(game.played_at).ok();
        let played = played.and_then(|millis| Timestamp::from_millisecond(millis).ok());
        let played = played.map(|at| zone.to_datetime(at).strftime("%F %R").to_string());
        row([
            &played.unwrap_or_default(),
            &game.title,
            &game.mode,
            ending(&game.tally),
            &clock(game.tally.millis),
            &game.tally.lines.to_string(),
            &game.tally.score.to_string(),
            &path(game).replace(char::is_control, "?"),
        ])?;
    }
    Ok(())
}

/// A game in `list --json`. Scripts rely on these names.
#[derive(serde::Serialize)]
struct Listing<'a> {
    path: String,
    id: String,
    played_at: u64,
    rules: &'a str,
    title: &'a str,
    mode: &'a str,
    goal: linefall_engine::Goal,
    start_level: Option<u32>,
    assisted: bool,
    boards: u8,
    ending: &'static str,
    millis: u32,
    score: u64,
    lines: u32,
    level: u32,
    pieces: u32,
}

impl<'a> Listing<'a> {
    fn new(game: &'a Summary, path: String) -> Self {
        let Summary { played_at, goal, start_level, assisted, boards, tally, .. } = *game;
        let Tally { millis, score, lines, level, pieces, .. } = tally;
        let Summary { id, rules, title, mode, .. } = game;
        Self {
            path,
            id: id.to_string(),
            played_at,
            rules,
            title,
            mode,
            goal,
            start_level,
            assisted,
            boards,
            ending: ending(&tally),
            millis,
            score,
            lines,
            level,
            pieces,
        }
    }
}

fn ending(tally: &Tally) -> &'static str {
    match tally.outcome {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        Some(Outcome::Limit) => "limit",
        None => "stopped",
    }
}

fn clock(millis: u32) -> String {
    format!("{}:{:02}.{:03}", millis / 60_000, millis / 1000 % 60, millis % 1000)
}

fn export(file: &Path, form: Form, site: &str) -> Result<String> {
    let (replay, boards) = stored::replay(file)?;
    let each_board = |line: fn(&Timeline) -> Result<String>| {
        Ok(boards.iter().map(line).collect::<Result<Vec<_>>>()?.join("\n"))
    };
    match form {
        Form::Link => {
            // An address copied from the browser has the route of the screen that was open.
            let page = site.split('#').next().unwrap_or(site).trim();
            Ok(format!("{page}#/watch?r={}", link::encode(&replay)))
        }
        Form::Fumen => each_board(|board| {
            fumen::write(&fumen::pages(board), board.game().rules()).context("--to fumen")
        }),
        Form::Scenario => each_board(|board| {
            Ok(serde_json::to_string(&Scenario::from_recording(board.recording()))?)
        }),
    }
}
