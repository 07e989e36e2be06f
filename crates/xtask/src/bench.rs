//! Runs every measurement of `docs/performance.md`.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::process::run;
use crate::{browser, in_checkout};

const AGAINST_ZZZ: [&str; 2] = [
    "--games 300 --think-ms 10 --seed 80000000000",
    "--games 100 --think-ms 100 --seed 80000001000",
];

const AGAINST_COLD_CLEAR: [&str; 2] =
    ["--games 300 --think-ms 10 --seed 70000000000", "--games 30 --think-ms 100 --seed 7000001000"];

const AGAINST_ITSELF: &str = "--games 100 --think-ms 100 --think-ms-b 10 --seed 80000002000";

const REVIEWS: [&str; 3] = [
    "--untouched --games 6 --seed 70000040000",
    "--games 21 --seed 70000010000",
    "--games 300 --seed 70000100000 --cells 1",
];

const NES_GAMES: [&str; 2] = [
    "--level 18 --hz 12 --reaction 0 --lines 230 --games 1000 --seed 2027000",
    "--level 18 --hz 12 --reaction 18 --games 1000 --seed 2028000",
];

const NES_MISDROPS: [&str; 2] = ["100 2029000 full 1", "100 2030000 expert 1"];

/// A part of the page.
#[derive(Clone, Copy, ValueEnum)]
enum Section {
    Moves,
    Solver,
    Versus,
    Digging,
    Classic,
    Nes,
    Analysis,
    Python,
    Browser,
    Terminal,
    Online,
    Commands,
}

#[derive(clap::Args)]
pub struct Args {
    /// Run only these
    sections: Vec<Section>,
    /// cobra-movegen's `bench` program
    #[arg(long, value_parser = whole_path)]
    cobra: Option<PathBuf>,
    /// fast-reachability's `bench` program
    #[arg(long, value_parser = whole_path)]
    fast_reachability: Option<PathBuf>,
    /// One of solution-finder's test tables
    #[arg(long, value_parser = whole_path)]
    solver_table: Option<PathBuf>,
    /// solution-finder's jar
    #[arg(long, value_parser = whole_path, requires = "solver_table")]
    solution_finder: Option<PathBuf>,
    /// A program that plays as ZZZ, by the bot protocol
    #[arg(long, value_parser = whole_path)]
    zzz: Option<PathBuf>,
    /// Cold Clear 2's program
    #[arg(long, value_parser = whole_path)]
    cold_clear: Option<PathBuf>,
    /// Blockfish's `blockfish-race` program
    #[arg(long, value_parser = whole_path)]
    blockfish: Option<PathBuf>,
    /// A program that plays StackRabbit's games
    #[arg(long, value_parser = whole_path)]
    stack_rabbit: Option<PathBuf>,
    /// A Python in which the `linefall` package is installed
    #[arg(long, value_parser = whole_path)]
    python: Option<PathBuf>,
    /// A program that times PufferLib
    #[arg(long, value_parser = whole_path, requires = "python")]
    pufferlib: Option<PathBuf>,
    /// tetro-tui's program
    #[arg(long, value_parser = whole_path)]
    tetro_tui: Option<PathBuf>,
}

/// Cargo runs each benchmark in its own crate's folder, where a relative path would lead nowhere.
fn whole_path(path: &str) -> std::io::Result<PathBuf> {
    absolute(path)
}

/// Runs cargo with `words`, and then `more`.
fn cargo(words: &str, more: &[&OsStr]) -> Result<()> {
    println!("\n== cargo {words}");
    run(Command::new("cargo").current_dir(in_checkout(".")).args(words.split(' ')).args(more))
}

/// Times Linefall by turns with a `peer`, if one was given.
fn beside(flag: &str, peer: Option<&Path>) -> Result<()> {
    let Some(peer) = peer else { return Ok(()) };
    cargo(&format!("bench -p linefall --bench peers -- --{flag}"), &[peer.as_ref()])
}

impl Args {
    pub fn run(self) -> Result<()> {
        let all = Section::value_variants();
        let sections = if self.sections.is_empty() { all } else { &self.sections };
        for &section in sections {
            self.measure(section)?;
        }
        Ok(())
    }

    fn measure(&self, section: Section) -> Result<()> {
        match section {
            Section::Moves => self.moves(),
            Section::Solver => self.solver(),
            Section::Versus => self.versus(),
            Section::Digging => {
                cargo("run --release -- bench dig --lines 100 --games 100 --seed 2027000", &[])?;
                beside("blockfish", self.blockfish.as_deref())
            }
            Section::Classic => {
                cargo("run --release -- bench classic --height 10 --games 3000 --seed 2027", &[])
            }
            Section::Nes => self.nes(),
            Section::Analysis => self.analysis(),
            Section::Python => self.python(),
            Section::Browser => browser::bench(&[]),
            Section::Terminal => {
                let peer = self.tetro_tui.as_deref().map(Path::as_os_str);
                cargo("bench -p linefall --bench terminal --", peer.as_slice())
            }
            Section::Online => cargo("bench -p linefall-server --bench players", &[]),
            Section::Commands => {
                cargo("bench -p linefall-engine --bench engine", &[])?;
                cargo("bench -p linefall --bench store --bench scale", &[])
            }
        }
    }

    fn moves(&self) -> Result<()> {
        cargo("bench -p linefall-bot --bench *", &[])?;
        beside("cobra", self.cobra.as_deref())?;
        beside("fast-reachability", self.fast_reachability.as_deref())
    }

    fn solver(&self) -> Result<()> {
        let Some(table) = &self.solver_table else { return Ok(()) };
        let mut options = vec![table.as_os_str()];
        if let Some(jar) = &self.solution_finder {
            options.extend([OsStr::new("--solution-finder"), jar.as_os_str()]);
        }
        cargo("bench -p linefall --bench solver -- --sample 5 --table", &options)
    }

    fn versus(&self) -> Result<()> {
        let ours = format!("target/release/linefall{EXE_SUFFIX} bot");
        let play = |options: &str, other: &OsStr| {
            cargo(&format!("run --release -- match {options}"), &[ours.as_ref(), other])
        };
        for (peer, matches) in [(&self.zzz, AGAINST_ZZZ), (&self.cold_clear, AGAINST_COLD_CLEAR)] {
            let Some(peer) = peer else { continue };
            for options in matches {
                play(options, peer.as_ref())?;
            }
        }
        play(AGAINST_ITSELF, ours.as_ref())
    }

    fn nes(&self) -> Result<()> {
        for options in NES_GAMES {
            cargo(&format!("run --release -- bench nes {options}"), &[])?;
        }
        beside("stack-rabbit", self.stack_rabbit.as_deref())
    }

    fn analysis(&self) -> Result<()> {
        const ACCURACY: &str = "run --release --example review_accuracy --";
        cargo(&format!("{ACCURACY} --strengths --games 20 --seed 70000060000"), &[])?;
        if let Some(peer) = &self.cold_clear {
            for options in REVIEWS {
                cargo(&format!("{ACCURACY} {options}"), &[peer.as_ref()])?;
            }
        }
        for options in NES_MISDROPS {
            cargo(&format!("run --release --example nes_misdrops -- {options}"), &[])?;
        }
        Ok(())
    }

    fn python(&self) -> Result<()> {
        let Some(python) = &self.python else { return Ok(()) };
        let mut command = Command::new(python);
        command.arg(in_checkout("crates/python/benches/speed.py"));
        if let Some(peer) = &self.pufferlib {
            command.arg("--peer").arg(peer);
        }
        run(&mut command)
    }
}
