//! Runs every measurement of `docs/performance.md`.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::path::{PathBuf, absolute};
use std::process::Command;

use anyhow::Result;

use crate::process::run;
use crate::{browser, in_checkout};

const MATCHES: [&str; 4] = [
    "--games 300 --think-ms 10 --seed 70000000000",
    "--games 30 --think-ms 100 --seed 7000001000",
    "--apart --games 10 --think-ms 10 --seed 7000002000",
    "--apart --games 2 --think-ms 100 --seed 7000003000",
];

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

#[derive(clap::Args)]
pub struct Args {
    /// cobra-movegen's `bench` program
    #[arg(long)]
    cobra: Option<PathBuf>,
    /// One of solution-finder's test tables
    #[arg(long)]
    solver_table: Option<PathBuf>,
    /// solution-finder's jar
    #[arg(long, requires = "solver_table")]
    solution_finder: Option<PathBuf>,
    /// Cold Clear 2's program
    #[arg(long)]
    cold_clear: Option<PathBuf>,
    /// A program that plays StackRabbit's games
    #[arg(long)]
    stack_rabbit: Option<PathBuf>,
    /// tetro-tui's program
    #[arg(long)]
    tetro_tui: Option<PathBuf>,
}

/// Runs cargo with `words`, and then `more`.
fn cargo(words: &str, more: &[&OsStr]) -> Result<()> {
    println!("\n== cargo {words}");
    run(Command::new("cargo").current_dir(in_checkout(".")).args(words.split(' ')).args(more))
}

impl Args {
    pub fn run(self) -> Result<()> {
        // Cargo runs each benchmark in its own crate's folder.
        let whole = |path: Option<PathBuf>| path.map(absolute).transpose();
        cargo("bench -p linefall-engine -p linefall-bot --bench *", &[])?;
        cargo("bench -p linefall --bench store --bench scale", &[])?;
        cargo("bench -p linefall-server --bench players", &[])?;
        let tetro_tui = whole(self.tetro_tui)?;
        let peer = tetro_tui.as_ref().map(|path| path.as_os_str());
        cargo("bench -p linefall --bench terminal --", peer.as_slice())?;
        let peers = [("cobra", self.cobra), ("stack-rabbit", self.stack_rabbit)];
        for (flag, peer) in peers {
            if let Some(peer) = whole(peer)? {
                cargo(&format!("bench -p linefall --bench peers -- --{flag}"), &[peer.as_ref()])?;
            }
        }
        if let Some(table) = whole(self.solver_table)? {
            let jar = whole(self.solution_finder)?;
            let mut options = vec![table.as_os_str()];
            if let Some(jar) = &jar {
                options.extend([OsStr::new("--solution-finder"), jar.as_os_str()]);
            }
            cargo("bench -p linefall --bench solver -- --sample 5 --table", &options)?;
        }
        browser::bench(&[])?;
        cargo("run --release -- bench dig --lines 100 --games 100 --seed 2027000", &[])?;
        let strengths = "--strengths --games 20 --seed 70000060000";
        cargo(&format!("run --release --example review_accuracy -- {strengths}"), &[])?;
        cargo("run --release -- bench classic --height 10 --games 3000 --seed 2027", &[])?;
        for options in NES_GAMES {
            cargo(&format!("run --release -- bench nes {options}"), &[])?;
        }
        for options in NES_MISDROPS {
            let words =
                format!("run --release -p linefall-bot --example nes_misdrops -- {options}");
            cargo(&words, &[])?;
        }
        if let Some(peer) = whole(self.cold_clear)? {
            let ours = format!("target/release/linefall{EXE_SUFFIX} bot");
            for options in MATCHES {
                let words = format!("run --release -- match {options}");
                cargo(&words, &[ours.as_ref(), peer.as_ref()])?;
            }
            for options in REVIEWS {
                let words = format!("run --release --example review_accuracy -- {options}");
                cargo(&words, &[peer.as_ref()])?;
            }
        }
        Ok(())
    }
}
