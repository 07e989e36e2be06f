//! `linefall leaderboards`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use linefall_server::Leaderboards;

use crate::disk::Disk;

#[derive(clap::Args)]
pub struct LeaderboardsFile {
    /// The leaderboards' file [default: leaderboards.sqlite, with the stored games]
    #[arg(long, value_name = "FILE")]
    leaderboards: Option<PathBuf>,
}

impl LeaderboardsFile {
    fn path(&self) -> Result<PathBuf> {
        match &self.leaderboards {
            Some(path) => Ok(path.clone()),
            None => Ok(Disk::home().path("leaderboards.sqlite")?),
        }
    }

    pub fn open_or_make(&self) -> Result<Leaderboards> {
        let path = self.path()?;
        let name = || path.display().to_string();
        std::fs::create_dir_all(path.parent().unwrap_or(&path)).with_context(name)?;
        Leaderboards::open(&path).with_context(name)
    }

    fn open(&self) -> Result<Leaderboards> {
        let path = self.path()?;
        ensure!(path.exists(), "{}: no server has kept leaderboards here", path.display());
        self.open_or_make()
    }
}

#[derive(clap::Subcommand)]
pub enum Manage {
    /// Print the best entries of every leaderboard, with their ids
    List(LeaderboardsFile),
    /// Remove an entry
    Remove {
        /// The entry's id
        id: i64,
        #[command(flatten)]
        file: LeaderboardsFile,
    },
}

impl Manage {
    pub fn run(self) -> Result<()> {
        let mut out = std::io::stdout().lock();
        match self {
            Self::List(file) => {
                let leaderboards = file.open()?;
                let names = leaderboards.names()?;
                if names.is_empty() {
                    eprintln!("Nobody has posted a game yet.");
                }
                for name in names {
                    writeln!(out, "{name}\n{:>8} {:>12}  name", "id", "result")?;
                    for entry in leaderboards.best(&name)? {
                        writeln!(out, "{:8} {:12}  {}", entry.id, entry.value, entry.name)?;
                    }
                }
            }
            Self::Remove { id, file } => {
                ensure!(file.open()?.remove(id)?, "there is no entry {id}");
                writeln!(out, "Removed entry {id}.")?;
            }
        }
        Ok(())
    }
}
