//! `linefall replay`

mod list;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use linefall_app::link;
use linefall_engine::replay::Tally;
use linefall_engine::scenario::Scenario;
use linefall_engine::{Outcome, fumen};

use crate::stored::{self, Home, LOCAL_SITE};
use crate::terminal;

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
        /// The page that a link opens; by default, the setting share.site
        #[arg(long, value_name = "URL")]
        site: Option<String>,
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
        let mut out = BufWriter::new(std::io::stdout());
        match self.action {
            Action::List { json } => list::run(json, &mut out)?,
            Action::Watch { file } => {
                let (replay, _) = stored::replay(&file)?;
                terminal::run(|app| Ok(app.watch(&replay)?))?;
            }
            Action::Verify { file } => verify(&file, &mut out)?,
            Action::Export { file, to, site } => export(&file, to, site, &mut out)?,
        }
        Ok(out.flush()?)
    }
}

fn verify(file: &Path, out: &mut impl Write) -> Result<()> {
    let (replay, _) = stored::replay(file)?;
    for track in &replay.tracks {
        let Tally { millis, score, lines, pieces, .. } = track.tally;
        let title = track.recording.rules.title();
        let result = format!("{pieces} pieces, {lines} lines, score {score}");
        writeln!(
            out,
            "Verified: {title}, {} at {}, {result}",
            ending(&track.tally),
            clock(millis)
        )?;
    }
    Ok(())
}

fn export(file: &Path, form: Form, site: Option<String>, out: &mut impl Write) -> Result<()> {
    let (replay, boards) = stored::replay(file)?;
    match form {
        Form::Link => {
            let site = site.unwrap_or_else(site_from_settings);
            // An address copied from the browser has the route of the screen that was open.
            let page = site.split('#').next().unwrap_or_default().trim();
            writeln!(out, "{page}#/watch?r={}", link::encode(&replay))?;
        }
        Form::Fumen => {
            for board in &boards {
                let text = fumen::write(&fumen::pages(board), board.game().rules());
                writeln!(out, "{}", text.context("--to fumen")?)?;
            }
        }
        Form::Scenario => {
            for board in &boards {
                let scenario = Scenario::from_recording(board.recording());
                writeln!(out, "{}", serde_json::to_string(&scenario)?)?;
            }
        }
    }
    Ok(())
}

fn site_from_settings() -> String {
    let mut home = Home::new();
    home.read_settings();
    home.print_warnings();
    if let Some(site) = home.settings.site() {
        return site.into();
    }
    eprintln!(
        "linefall: this link opens only on this computer, and only while it serves the page. For \
         a link to share, give --site URL or set share.site."
    );
    LOCAL_SITE.into()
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
