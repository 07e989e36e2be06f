//! The player's progress, achievements, history and backups.

mod backup;
mod history;
mod progress;

use history::{Filter, HistoryTab};

use super::Screen;
use super::parts::{page, tabs};
use crate::host::Effect;
use crate::outbox::{Ask, Outbox};
use crate::progress::{Category, achievements};
use crate::route::{RecordsTab, Route};
use crate::state::State;
use crate::store::{GameId, Request};
use crate::view::{self, Action, Block, Control, Icon, Meter, ScreenKind, Tone, View};
use crate::words;

pub struct RecordsScreen {
    tab: RecordsTab,
    /// The category whose progress is charted, once the player has chosen one.
    charted: Option<Category>,
    history: HistoryTab,
    /// The game that storage has been asked to delete.
    deleting: Option<GameId>,
}

#[derive(Clone, Debug, PartialEq)]
enum Message {
    Tab(RecordsTab),
    Chart(Category),
    Page(usize),
    Filter(Filter),
    ShowRestarts(bool),
    Delete(GameId),
    Import,
}

impl view::Message for Message {}

impl RecordsScreen {
    pub fn new(tab: RecordsTab, outbox: &mut Outbox) -> Self {
        outbox.store(Request::Refresh);
        Self { tab, charted: None, history: HistoryTab::default(), deleting: None }
    }
}

fn achievements_tab(state: &State) -> Vec<Block> {
    let all = achievements(&state.history);
    let earned = all.iter().filter(|achievement| achievement.earned).count();
    let label = format!("{earned} of {} earned", all.len());
    let meter = Meter { label, done: earned as f32 / all.len() as f32 };
    vec![Block::Meter(meter), Block::Achievements(all)]
}

impl Screen for RecordsScreen {
    fn route(&self) -> Route {
        Route::Records(self.tab)
    }

    fn view(&self, state: &State) -> View {
        let tab = |label, tab| Control::new(label, Message::Tab(tab)).chosen(tab == self.tab);
        let mut blocks = vec![tabs(vec![
            tab("Progress", RecordsTab::Progress),
            tab("Achievements", RecordsTab::Achievements),
            tab("History", RecordsTab::History),
            tab("Back up", RecordsTab::Backup),
        ])];
        if state.stored.unread_games > 0 {
            blocks.push(Block::aside(words::plural(
                state.stored.unread_games,
                "1 older game is still being read.",
                "{n} older games are still being read.",
            )));
        }
        blocks.extend(match self.tab {
            RecordsTab::Progress => progress::view(self.charted.as_ref(), state),
            RecordsTab::Achievements => achievements_tab(state),
            RecordsTab::History => self.history.view(state),
            RecordsTab::Backup => backup::view(state),
        });
        page(ScreenKind::Records, "Records", blocks)
    }

    fn update(&mut self, action: &Action, _: &State, outbox: &mut Outbox) {
        let Some(message) = action.read() else { return };
        match message {
            Message::Tab(tab) => self.tab = tab,
            Message::Chart(category) => self.charted = Some(category),
            Message::Page(page) => self.history.page = page,
            Message::Filter(filter) => {
                self.history.filter = filter;
                self.history.page = 0;
            }
            Message::ShowRestarts(shown) => self.history.shows_restarts = shown,
            Message::Delete(id) => {
                self.deleting = Some(id);
                outbox.store(Request::Delete(id));
            }
            Message::Import => outbox.effect(Effect::ChooseFile),
        }
    }

    fn history_changed(&mut self, state: &State, outbox: &mut Outbox) {
        if let Some(id) = self.deleting.take_if(|id| state.history.get(*id).is_none()) {
            let undo = Control::new("Undo", Ask::Store(Request::Undelete(id)));
            outbox.tell(
                "The game is deleted.",
                Tone::Good,
                Some(undo.icon(Icon::Undo).letter('U')),
            );
        }
    }
}
