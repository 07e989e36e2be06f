//! Stands in for a screen until storage has read its game.

use std::sync::Arc;

use super::Screen;
use super::parts::page;
use crate::outbox::{Ask, Outbox};
use crate::route::{Route, Source};
use crate::state::State;
use crate::store::{GameId, Reply, Request};
use crate::view::{Block, ScreenKind, Tone, View};

pub struct LoadingScreen {
    id: GameId,
    route: Route,
    is_answered: bool,
}

impl LoadingScreen {
    pub fn new(id: GameId, route: Route, outbox: &mut Outbox) -> Self {
        outbox.store(if route.is_game() { Request::Resume(id) } else { Request::Load(id) });
        Self { id, route, is_answered: false }
    }

    fn missing(&self, state: &State, outbox: &mut Outbox) {
        match &self.route {
            // It has been finished since its address was made.
            Route::Resume { .. } if state.history.get(self.id).is_some() => {
                outbox.replace(Route::Results { source: Source::Stored(self.id), is_fresh: false });
            }
            Route::Resume { otherwise: Some(plan), .. } => {
                outbox.replace(Route::Ready(plan.clone()));
                let text = "That game is open in another window, or is not stored here. \
                    This is a new one.";
                outbox.tell(text, Tone::Plain, None);
            }
            Route::Resume { .. } => {
                outbox.ask(Ask::Back);
                outbox
                    .problem("That game is being played in another window, or is not stored here.");
                outbox.store(Request::Refresh);
            }
            _ => {
                outbox.ask(Ask::Back);
                outbox.problem("That game is not stored here. To send one, share its link.");
            }
        }
    }
}

impl Screen for LoadingScreen {
    fn route(&self) -> Route {
        self.route.clone()
    }

    fn view(&self, _: &State) -> View {
        page(ScreenKind::Loading, "", vec![Block::aside("Reading the game...")])
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn leave(&mut self, _: &State, outbox: &mut Outbox) {
        // Storage is about to hand over a journal that nobody is waiting for.
        if self.route.is_game() && !self.is_answered {
            outbox.store(Request::Suspend);
        }
    }

    fn stored(&mut self, reply: &Reply, state: &State, outbox: &mut Outbox) {
        match reply {
            Reply::Resumed(id, replay) if *id == self.id && self.route.is_game() => {
                self.is_answered = true;
                let replay = Some(Arc::new(replay.clone()));
                outbox.replace(Route::Resume { id: *id, replay, otherwise: None });
            }
            Reply::Loaded(id, replay) if *id == self.id => {
                let mut route = self.route.clone();
                if let Some(source) = route.source_mut() {
                    *source = Source::Loaded(*id, Arc::new(replay.clone()));
                    outbox.replace(route);
                }
            }
            Reply::Missing(id) if *id == self.id => {
                self.is_answered = true;
                self.missing(state, outbox);
            }
            _ => {}
        }
    }
}
