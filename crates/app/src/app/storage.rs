//! Keeps the app's state in step with storage.

use std::collections::BTreeMap;

use super::App;
use crate::host::Effect;
use crate::progress::History;
use crate::route::{RecordsTab, Route};
use crate::rulesets::Variants;
use crate::settings::{Settings, TOLD_OF_EVICTION};
use crate::store::{Change, Opened, Reply, Request, UserFile, Value};
use crate::training::{Entry, Event};
use crate::view::{Control, Tone};

/// What has been done here that storage may not have. It outlasts whatever storage says it holds.
#[derive(Default)]
pub struct Unconfirmed {
    /// The last change to each setting.
    changes: BTreeMap<String, Change>,
    files: BTreeMap<UserFile, Option<String>>,
    /// Why nothing is being saved, while that is so.
    pub warning: Option<String>,
}

impl App {
    pub(super) fn change_settings(&mut self, mut changes: Vec<Change>) {
        changes.retain(|change| self.state.settings.apply(change));
        if changes.is_empty() {
            return;
        }
        for change in &changes {
            self.unconfirmed.changes.insert(change.key.clone(), change.clone());
        }
        self.outbox.store(Request::Set(changes));
        self.on_every(|screen, state, _| screen.settings_changed(state));
    }

    pub(super) fn write(&mut self, file: UserFile, text: Option<String>) {
        match &file {
            UserFile::LabDraft => self.state.stored.lab_draft.clone_from(&text),
            UserFile::Training => self.state.training.read(text.as_deref().unwrap_or_default()),
            UserFile::Variant(name) => self.state.stored.variants.set(name, text.as_deref()),
        }
        self.unconfirmed.files.insert(file.clone(), text.clone());
        self.outbox.store(Request::Write(file, text));
    }

    pub(super) fn log(&mut self, events: Vec<Event>) {
        let at = self.state.calendar();
        for event in events {
            self.state.training.add(Entry { at, event });
        }
        // With the whole log, this also makes up for any write that failed.
        self.outbox.store(Request::Write(UserFile::Training, Some(self.state.training.text())));
    }

    pub(super) fn stored(&mut self, reply: Reply) {
        match reply {
            Reply::Opened(opened) => self.opened(opened),
            Reply::Games { changed, removed } => {
                self.state.history.update(changed, &removed);
                self.on_every(|screen, state, outbox| screen.history_changed(state, outbox));
            }
            Reply::Profile(profile) => {
                self.state.history.set_profile(profile);
                self.on_every(|screen, state, outbox| screen.history_changed(state, outbox));
            }
            Reply::Indexing { left } => self.indexing(left),
            Reply::Waiting(waiting) => self.state.stored.waiting = waiting,
            Reply::Files(files) => self.read_files(files),
            Reply::Settings(values) => self.read_settings_again(values),
            Reply::SetAside(names) => self.state.stored.set_aside = names,
            Reply::SetAsideFile { name, bytes } => {
                self.outbox.effect(Effect::Download { name, bytes });
            }
            Reply::Written(file) => {
                self.unconfirmed.files.remove(&file);
            }
            Reply::Exported(Ok(backup)) => {
                let name = format!("linefall-backup-{}-games.linefall", backup.games);
                self.outbox.effect(Effect::Download { name, bytes: backup.bytes });
            }
            Reply::Exported(Err(error)) => {
                self.outbox.problem(format!("No backup was made: {error}"));
            }
            Reply::Imported(imported) => self.imported(imported),
            Reply::Notice(text) => self.outbox.problem(text),
            Reply::NotSaving(cause) => {
                self.unconfirmed.warning = Some(format!("Not saving: {cause}."));
            }
            Reply::Evictable(evictable) => self.evictable(evictable),
            Reply::Saved(_)
            | Reply::NotSaved(_)
            | Reply::Loaded(..)
            | Reply::Resumed(..)
            | Reply::Missing(_) => {
                if matches!(reply, Reply::Saved(_)) {
                    self.unconfirmed.warning = None;
                }
                if let Reply::Resumed(id, _) | Reply::Saved(id) = &reply {
                    self.state.stored.waiting.take_if(|waiting| waiting.id == *id);
                }
                self.on_every(|screen, state, outbox| screen.stored(&reply, state, outbox));
            }
        }
    }

    fn opened(&mut self, opened: Opened) {
        if self.stack.top().is_some() {
            return;
        }
        for error in self.state.settings.read(opened.settings) {
            self.outbox.problem(format!("In the settings file, {error}. That line is not used."));
        }
        self.state.history = History::new(opened.history, opened.profile);
        self.state.stored.waiting = opened.waiting;
        self.read_files(opened.files);
        self.show_first_screens();
    }

    fn indexing(&mut self, left: usize) {
        self.state.stored.unread_games = left;
        if left > 0 {
            self.outbox.store(Request::Index);
        } else {
            self.on_every(|screen, state, outbox| screen.history_changed(state, outbox));
        }
    }

    fn read_files(&mut self, mut files: BTreeMap<UserFile, String>) {
        for (file, text) in &self.unconfirmed.files {
            match text {
                Some(text) => files.insert(file.clone(), text.clone()),
                None => files.remove(file),
            };
        }
        self.state.stored.variants = Variants::new(&files);
        self.state.stored.lab_draft = files.remove(&UserFile::LabDraft);
        if let Some(log) = files.get(&UserFile::Training) {
            self.state.training.read(log);
        }
    }

    /// Takes up what another tab has changed.
    fn read_settings_again(&mut self, values: Vec<(String, Value)>) {
        let mut settings = Settings::from_values(values);
        // A change that storage turns out to have needs no more keeping.
        self.unconfirmed.changes.retain(|_, change| settings.apply(change));
        if settings != self.state.settings {
            self.state.settings = settings;
            self.on_every(|screen, state, _| screen.settings_changed(state));
        }
    }

    /// Tells the player, once ever, that the browser has not promised to keep their games.
    fn evictable(&mut self, evictable: bool) {
        self.state.stored.evictable = evictable;
        let has_games = self.state.history.games().len() > 0;
        let is_news = evictable && has_games && !self.state.settings.is_on(TOLD_OF_EVICTION);
        // A room does not wait for the player to read. They are told at the next start.
        if is_news && !self.stack.has_online_screen() {
            self.outbox.set(TOLD_OF_EVICTION, Value::Bool(true));
            let text = "This browser may clear your games. A backup keeps them safe.";
            let offer = Control::new("Back up", Route::Records(RecordsTab::Backup)).letter('O');
            self.outbox.tell(text, Tone::Plain, Some(offer));
        }
    }
}
