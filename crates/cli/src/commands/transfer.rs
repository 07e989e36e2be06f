//! `linefall export` and `linefall import`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use linefall_app::store::{IMPORT_BYTES, Reply, Request};

use crate::{disk, stored};

#[derive(clap::Args)]
pub struct Export {
    /// The file to make, which must not exist; `-` writes to standard output
    file: PathBuf,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let name = self.file.display();
        ensure!(!self.file.exists(), "{name}: it already exists; give a new name");
        let (mut store, _) = stored::open()?;
        let Some(Reply::Exported(bytes)) = stored::ask(&mut store, Request::ExportAll) else {
            bail!("the stored games could not be read");
        };
        if self.file.as_os_str() == "-" {
            return Ok(std::io::stdout().write_all(&bytes)?);
        }
        disk::write_atomically(&self.file, &bytes, false).with_context(|| name.to_string())?;
        eprintln!("Wrote {name} ({} kB).", bytes.len().div_ceil(1000));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Import {
    /// Exports, replay files or links; `-` reads standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let (mut store, _) = stored::open()?;
        let (mut new_games, mut new_settings, mut faults) = (0, 0, Vec::new());
        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(Duration::from_millis(100));
        for file in &self.files {
            let (name, bytes) = match stored::read(file, IMPORT_BYTES) {
                Ok(read) => read,
                Err(error) => {
                    faults.push(format!("{error:#}."));
                    continue;
                }
            };
            spinner.set_message("Verifying and storing games");
            let (warnings, answer) = stored::serve(&mut store, Request::Import(bytes));
            faults.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
            if let Some(Reply::Imported { games, settings }) = answer {
                new_games += games.len();
                new_settings += settings.len();
            }
        }
        spinner.finish_and_clear();
        writeln!(std::io::stdout(), "New games: {new_games}. New settings: {new_settings}.")?;
        ensure!(faults.is_empty(), faults.join(" "));
        Ok(())
    }
}
