//! Files that the player brings: backups, replays, links and rules.

use linefall_engine::Rules;

use super::App;
use super::dialogs::AppDialog;
use crate::route::{Route, Source};
use crate::rulesets::Document;
use crate::settings::Merge;
use crate::store::{Change, Imported, Request, UserFile};
use crate::{link, words};

impl App {
    pub(super) fn take_file(&mut self, bytes: Vec<u8>) {
        let text = str::from_utf8(&bytes).unwrap_or_default().trim_start_matches('\u{feff}');
        // Every rules file has a table of pieces.
        if text.to_ascii_lowercase().contains("pictures") {
            self.take_rules(text);
        } else if let Ok(replay) = link::decode(text) {
            self.outbox.store(Request::Import(replay.to_bytes()));
        } else if text.contains("#/") {
            self.follow_link(text);
        } else {
            self.outbox.store(Request::Import(bytes));
        }
    }

    fn take_rules(&mut self, text: &str) {
        let rules = match Rules::parse(text) {
            Ok(rules) => rules,
            Err(error) => return self.outbox.problem(format!("This rules file is wrong: {error}")),
        };
        let variants = &self.state.stored.variants;
        if variants.holding(&rules).is_none() {
            let file = UserFile::Variant(variants.free_name(rules.title()));
            self.write(file, Some(text.into()));
        }
        self.open(Route::Modes(rules));
    }

    pub(super) fn make_variant(&mut self, rules: &Rules) {
        let Some(mut document) = Document::parse(rules.text()) else { return };
        if rules.name().is_some() {
            document.set_title(&format!("My {}", rules.title()));
            document.set_about(&format!("A variant of {}.", rules.title()));
        }
        let name = self.state.stored.variants.free_name(document.title());
        self.write(UserFile::Variant(name.clone()), Some(document.to_string()));
        self.open(Route::Variant(name));
    }

    pub(super) fn imported(&mut self, imported: Imported) {
        self.tell_of_import(&imported);
        let had_clash = self.state.settings.has_clash();
        self.state.settings.read(imported.adopted_settings);
        let Merge { additions, conflicts } =
            Merge::new(&self.state.settings, imported.offered_settings);
        self.apply_imported_settings(additions, had_clash);
        if !conflicts.is_empty() {
            self.dialog = Some(AppDialog::BackupSettings(conflicts));
        }
        if let Some(id) = imported.single {
            self.open(Route::Watch(Source::Stored(id)));
        }
    }

    fn tell_of_import(&mut self, imported: &Imported) {
        if imported.added > 0 {
            self.outbox.success(words::plural(imported.added, "Added 1 game.", "Added {n} games."));
        }
        if imported.variants > 0 {
            let one = "Added 1 variant.";
            self.outbox.success(words::plural(imported.variants, one, "Added {n} variants."));
        }
        if imported.known > 0 {
            let one = "1 game was here already.";
            self.outbox.success(words::plural(imported.known, one, "{n} games were here already."));
        }
        if imported.damaged > 0 {
            self.outbox.problem(words::plural(
                imported.damaged,
                "1 game in the file is damaged, and was left out.",
                "{n} games in the file are damaged, and were left out.",
            ));
        }
        if !imported.adopted_settings.is_empty() {
            self.outbox.success("The backup's settings are now in use.");
        }
    }

    pub(super) fn take_backup_settings(&mut self) {
        if let Some(AppDialog::BackupSettings(changes)) = self.dialog.take() {
            self.apply_imported_settings(changes, self.state.settings.has_clash());
        }
    }

    fn apply_imported_settings(&mut self, changes: Vec<Change>, had_clash: bool) {
        if !changes.is_empty() {
            let one = "Took 1 setting from the backup.";
            self.outbox.success(words::plural(
                changes.len(),
                one,
                "Took {n} settings from the backup.",
            ));
            self.change_settings(changes);
        }
        if self.state.settings.has_clash() && !had_clash {
            self.outbox.problem("One key now does two things. Settings, Keys shows which.");
        }
    }
}
