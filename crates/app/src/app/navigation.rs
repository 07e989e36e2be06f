//! The stack of screens, which a browser's history mirrors.

use linefall_engine::Time;

use super::{App, router};
use crate::route::Route;
use crate::screens::Screen;
use crate::state::State;
use crate::view::View;

/// The most screens that are opened again from an entry of the browser's history.
const MOST_RESTORED: usize = 100;

/// Names one opening of a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Visit(u64);

struct Slot {
    visit: Visit,
    screen: Box<dyn Screen>,
}

/// The open screens. It is empty until storage has opened; after that, the first is home.
#[derive(Default)]
pub struct Stack {
    slots: Vec<Slot>,
    last_visit: Visit,
    /// Where to go once storage has opened.
    first_routes: Vec<Route>,
    /// The routes that the front end was last told of, and their addresses.
    told_routes: Vec<Route>,
    told_addresses: Vec<String>,
    /// Whether the front end must be told again, as its history has moved without the app.
    must_tell: bool,
}

impl Stack {
    pub fn top(&self) -> Option<&dyn Screen> {
        self.slots.last().map(|slot| &*slot.screen)
    }

    pub fn top_visit(&self) -> Option<Visit> {
        self.slots.last().map(|slot| slot.visit)
    }

    pub fn visits(&self) -> Vec<Visit> {
        self.slots.iter().map(|slot| slot.visit).collect()
    }

    /// The screens for which time passes: the top one, and any that is online.
    fn running_slots(&self) -> impl Iterator<Item = &Slot> {
        let top = self.top_visit();
        self.slots.iter().filter(move |slot| Some(slot.visit) == top || slot.screen.is_online())
    }

    pub fn has_online_screen(&self) -> bool {
        self.slots.iter().any(|slot| slot.screen.is_online())
    }

    pub fn running(&self) -> Vec<Visit> {
        self.running_slots().map(|slot| slot.visit).collect()
    }

    pub fn next_wake(&self) -> Option<Time> {
        self.running_slots().filter_map(|slot| slot.screen.next_wake()).min()
    }

    pub fn get_mut(&mut self, visit: Visit) -> Option<&mut dyn Screen> {
        let depth = self.depth_of(visit)?;
        Some(&mut *self.slots[depth].screen)
    }

    pub fn is_all_menus(&self) -> bool {
        !self.slots.is_empty() && self.slots.iter().all(|slot| slot.screen.is_menu())
    }

    pub fn view(&self, state: &State) -> View {
        match self.slots.last() {
            Some(slot) => View { visit: slot.visit.0, ..slot.screen.view(state) },
            None => View::default(),
        }
    }

    /// Every screen's address, if the front end does not have them as they are.
    pub fn changed_addresses(&mut self) -> Option<Vec<String>> {
        let routes: Vec<Route> = self.slots.iter().map(|slot| slot.screen.route()).collect();
        if routes.is_empty() || (routes == self.told_routes && !self.must_tell) {
            return None;
        }
        // An address can hold a whole replay, so only those that have changed are written again.
        let kept = routes.iter().zip(&self.told_routes).take_while(|(new, old)| new == old).count();
        self.told_addresses.truncate(kept);
        self.told_addresses.extend(routes[kept..].iter().map(Route::address));
        self.told_routes = routes;
        self.must_tell = false;
        Some(self.told_addresses.clone())
    }

    fn depth_of(&self, visit: Visit) -> Option<usize> {
        self.slots.iter().position(|slot| slot.visit == visit)
    }
}

impl App {
    /// Opens the home screen, and whatever was asked for while storage was opening.
    pub(super) fn show_first_screens(&mut self) {
        self.insert(0, Route::Home);
        for route in std::mem::take(&mut self.stack.first_routes) {
            self.open(route);
        }
    }

    pub(super) fn open(&mut self, route: Route) {
        if self.stack.slots.is_empty() {
            self.stack.first_routes.push(route);
            return;
        }
        if route == Route::Home {
            return self.close_above(0);
        }
        self.on_top(|screen, state, outbox| screen.away(state, outbox));
        if route.is_game() {
            self.close_games();
        }
        self.insert(self.stack.slots.len(), route);
    }

    pub(super) fn replace(&mut self, visit: Option<Visit>, route: Route) {
        let Some(visit) = visit else { return };
        if route.is_game() {
            self.close_games_but(visit);
        }
        if let Some(depth) = self.stack.depth_of(visit).filter(|&depth| depth > 0) {
            self.remove(depth);
            self.insert(depth, route);
        }
    }

    pub(super) fn back(&mut self, visit: Option<Visit>) {
        let depth = visit.and_then(|visit| self.stack.depth_of(visit));
        if let Some(depth) = depth.filter(|&depth| depth > 0) {
            self.remove(depth);
        }
    }

    pub(super) fn follow_link(&mut self, link: &str) {
        self.stack.must_tell = true;
        self.notices.mark_seen();
        // Whoever follows a link has stopped playing.
        self.devices.guard.lower();
        match Route::parse(link) {
            Ok(route) => self.open(route),
            Err(error) => self.outbox.problem(error),
        }
    }

    /// Makes the stack what it was at an entry of the browser's history.
    pub(super) fn follow_history(&mut self, addresses: &[String]) {
        self.stack.must_tell = true;
        self.notices.mark_seen();
        let is_going_back = addresses.len() < self.stack.slots.len();
        if is_going_back && self.step_back_within_screen() {
            return;
        }
        let told = &self.stack.told_addresses;
        let same = addresses.iter().zip(told).take_while(|(new, old)| new == old).count();
        let kept = same.max(1);
        self.close_above(kept - 1);
        for address in addresses.iter().take(MOST_RESTORED).skip(kept) {
            match Route::parse(address) {
                Ok(route) => self.open(route),
                Err(error) => self.outbox.problem(error),
            }
        }
    }

    /// Closes a dialog or pauses a game, if there is one. Returns whether there was.
    fn step_back_within_screen(&mut self) -> bool {
        if self.dialog.take().is_some() {
            return true;
        }
        self.on_top(|screen, state, outbox| screen.step_back(state, outbox)) == Some(true)
    }

    /// Storage keeps one journal for each writer, so only one game can be open.
    fn close_games(&mut self) {
        self.close_games_but(Visit::default());
    }

    fn close_games_but(&mut self, visit: Visit) {
        for depth in (1..self.stack.slots.len()).rev() {
            let slot = &self.stack.slots[depth];
            if slot.visit != visit && slot.screen.route().is_game() {
                self.remove(depth);
            }
        }
    }

    fn close_above(&mut self, depth: usize) {
        for above in (depth + 1..self.stack.slots.len()).rev() {
            self.remove(above);
        }
    }

    fn insert(&mut self, depth: usize, route: Route) {
        match router::screen_for(route, self.later_screens, &self.state, &mut self.outbox) {
            Ok(screen) => {
                self.stack.last_visit.0 += 1;
                let visit = self.stack.last_visit;
                self.stack.slots.insert(depth, Slot { visit, screen });
                self.screen_changed();
                self.carry_out_asks(Some(visit));
            }
            Err(error) => self.outbox.problem(error),
        }
    }

    fn remove(&mut self, depth: usize) {
        let mut slot = self.stack.slots.remove(depth);
        slot.screen.leave(&self.state, &mut self.outbox);
        self.screen_changed();
        self.carry_out_asks(None);
    }

    fn screen_changed(&mut self) {
        self.notices.leave_behind();
        self.devices.finger = None;
    }
}
