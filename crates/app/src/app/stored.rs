//! What the app does with storage's answers.

use super::App;
use crate::screens::watch::Watch;
use crate::store::{Id, Reply, Request, Value};
use crate::{Effect, words};

impl App {
    pub(super) fn stored(&mut self, reply: Reply) {
        for screen in &mut self.screens {
            screen.stored(&reply, &mut self.cx);
        }
        match reply {
            Reply::Opened { settings, history, unfinished } => {
                self.read_settings(settings);
                (self.cx.history, self.cx.unfinished) = (history, unfinished);
                self.show_home();
            }
            Reply::Saved(game) => {
                self.warning = None;
                if let Err(place) = self.cx.history.binary_search_by(|other| other.id.cmp(&game.id))
                {
                    self.cx.history.insert(place, game);
                }
            }
            Reply::Loaded(id, replay) => {
                if self.awaited.take_if(|awaited| *awaited == id).is_some() {
                    Watch::open(replay, &mut self.cx);
                }
            }
            Reply::Exported(bytes) => {
                self.cx.effects.push(Effect::Download("everything.linefall".into(), bytes));
            }
            Reply::Imported { games, settings } => {
                let added = [(games.len(), "game"), (settings.len(), "setting")];
                let [games_added, settings_added] =
                    added.map(|(n, noun)| words::count(n as u64, noun));
                self.cx.confirm(&format!("Added {games_added} and {settings_added}."));
                if let ([game], []) = (&games[..], &settings[..]) {
                    self.watch_stored(game.id.clone());
                }
                self.read_settings(settings);
                self.cx.history.extend(games);
                self.cx.history.sort_unstable_by(|a, b| a.id.cmp(&b.id));
            }
            Reply::History(history) => self.cx.history = history,
            Reply::Notice(text) => self.cx.tell(text),
            Reply::NotSaving(cause) => self.warning = Some(format!("Not saving: {cause}.")),
        }
    }

    pub(super) fn watch_stored(&mut self, id: Id) {
        self.cx.store(Request::Load(self.awaited.insert(id).clone()));
    }

    fn read_settings(&mut self, settings: Vec<(String, Value)>) {
        for (key, value) in settings {
            if let Err(cause) = self.cx.settings.read(&key, value) {
                self.cx.tell(format!("In the settings file, {cause}. That line is not used."));
            }
        }
    }
}
