//! Stands in for a screen whose code the page is still fetching.

use super::Screen;
use super::parts::page;
use crate::host::Effect;
use crate::outbox::{Ask, Outbox};
use crate::route::Route;
use crate::state::State;
use crate::view::{Block, ScreenKind, View};

pub struct WaitingScreen {
    route: Route,
}

impl WaitingScreen {
    pub fn new(route: Route, outbox: &mut Outbox) -> Self {
        outbox.effect(Effect::FetchScreens);
        Self { route }
    }
}

impl Screen for WaitingScreen {
    fn route(&self) -> Route {
        self.route.clone()
    }

    fn view(&self, _: &State) -> View {
        page(ScreenKind::Loading, "", vec![Block::aside("Loading...")])
    }

    fn is_menu(&self) -> bool {
        false
    }

    /// Whoever follows a link to a room must not be kept from it by a notice.
    fn is_online(&self) -> bool {
        matches!(self.route, Route::Room { .. } | Route::Pairing)
    }

    fn screens_fetched(&mut self, has_worked: bool, outbox: &mut Outbox) {
        if has_worked {
            outbox.replace(self.route.clone());
        } else {
            outbox.ask(Ask::Back);
            outbox.problem("That part of the game could not be fetched. Check your connection.");
        }
    }
}
