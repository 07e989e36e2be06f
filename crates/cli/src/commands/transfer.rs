//! `linefall export` and `linefall import`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use linefall_app::settings::Merge;
use linefall_app::store::{IMPORT_BYTES, Imported, Reply, Request};

use super::words::count;
use crate::disk;
use crate::stored::{self, Home};

#[derive(clap::Args)]
pub struct Export {
    /// The file to make, which must not exist; `-` writes to standard output
    file: PathBuf,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let name = self.file.display();
        ensure!(!self.file.exists(), "{name}: it already exists; give a new name");
        let mut home = Home::new();
        let answer = home.serve(Request::Export).pop();
        home.print_warnings();
        let Some(Reply::Exported(backup)) = answer else { bail!("the store did not answer") };
        let backup = backup.context("no backup was written")?;

        let size =
            format!("{}, {} kB", count(backup.games, "game"), backup.bytes.len().div_ceil(1000));
        if self.file.as_os_str() == "-" {
            let mut out = std::io::stdout();
            out.write_all(&backup.bytes)?;
            out.flush()?;
            eprintln!("Wrote {size}.");
        } else {
            let written = disk::write_atomically(&self.file, &backup.bytes, false);
            written.with_context(|| name.to_string())?;
            eprintln!("Wrote {name} ({size}).");
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Import {
    /// Backups, replay files or links; `-` reads standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where a backup's settings differ from your own, take the backup's
    #[arg(long)]
    take_settings: bool,
}

/// What the files of one import have brought.
#[derive(Default)]
struct Totals {
    games: usize,
    settings: usize,
    variants: usize,
    /// The keys of the settings that were not taken.
    settings_left: Vec<String>,
    /// What could not be imported, as sentences.
    faults: Vec<String>,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let mut home = Home::new();
        let mut totals = Totals::default();
        for file in &self.files {
            if let Err(error) = self.import(file, &mut home, &mut totals) {
                totals.faults.push(format!("{error:#}."));
            }
        }
        let Totals { games, settings, variants, settings_left, faults } = totals;
        writeln!(std::io::stdout(), "New games: {games}. New settings: {settings}.")?;
        if variants > 0 {
            eprintln!("New variants: {variants}.");
        }
        if !settings_left.is_empty() {
            eprintln!(
                "These settings differ in the backup, and yours are kept: {}. To take the \
                 backup's, import it again with --take-settings.",
                settings_left.join(", ")
            );
        }
        ensure!(faults.is_empty(), faults.join(" "));
        Ok(())
    }

    fn import(&self, file: &Path, home: &mut Home, totals: &mut Totals) -> Result<()> {
        let (name, bytes) = stored::read(file, IMPORT_BYTES)?;
        let spinner = ProgressBar::new_spinner().with_message("Verifying and storing games");
        spinner.enable_steady_tick(Duration::from_millis(100));
        let answer = home.serve(Request::Import(bytes)).pop();
        spinner.finish_and_clear();
        let Some(Reply::Imported(imported)) = answer else { bail!("the store did not answer") };

        let mut warnings = home.take_warnings();
        let is_refused = imported == Imported::default() && !warnings.is_empty();
        if imported.damaged > 0 {
            warnings.push(format!("Damaged or missing: {}.", count(imported.damaged, "game")));
        }
        if imported.not_stored > 0 {
            warnings.push(format!("Not stored: {}.", count(imported.not_stored, "game")));
        }
        let has_failed = is_refused || imported.damaged + imported.not_stored > 0;
        for warning in warnings {
            if has_failed || home.has_failed_to_save {
                totals.faults.push(format!("{name}: {warning}"));
            } else {
                eprintln!("linefall: {warning}");
            }
        }
        totals.games += imported.added;
        totals.variants += imported.variants;
        totals.settings += imported.adopted_settings.len();
        self.merge_settings(imported, home, totals);
        Ok(())
    }

    /// Takes the settings that replace no choice of the player's, or with the flag all of them.
    fn merge_settings(&self, imported: Imported, home: &mut Home, totals: &mut Totals) {
        if imported.offered_settings.is_empty() {
            return;
        }
        home.read_settings();
        let Merge { additions, conflicts } = Merge::new(&home.settings, imported.offered_settings);
        let mut changes = additions;
        if self.take_settings {
            changes.extend(conflicts);
        } else {
            totals.settings_left.extend(conflicts.into_iter().map(|change| change.key));
        }
        let count = changes.len();
        home.serve(Request::Set(changes));
        if home.store.has_unwritten_settings() {
            totals.faults.push("The backup's settings could not be saved.".into());
            totals.faults.extend(home.take_warnings());
        } else {
            totals.settings += count;
            home.print_warnings();
        }
    }
}
