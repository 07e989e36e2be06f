//! Which button or entry has the focus, and how far its page is scrolled.

mod keys;
mod target;

use linefall_app::view::{Entry, View};
use linefall_app::{Direction, HostEvent};
use ratatui::layout::Rect;

pub use self::keys::Move;
pub use self::target::{Item, Pane, Target};

/// The rows that an arrow scrolls when there is nothing near for it to move to.
const SCROLL_STEP: u16 = 4;

/// Where the player is on a pane.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Place {
    /// The target that has the focus. While keys steer a piece, none has it until Tab is pressed.
    pub index: Option<usize>,
    /// The rows that are above the top of the pane.
    pub scroll: u16,
}

/// What the focus starts afresh for.
#[derive(Default, PartialEq, Eq)]
struct Showing {
    visit: u64,
    playing: bool,
    /// The dialog's title.
    dialog: Option<String>,
}

#[derive(Default)]
pub struct Focus {
    showing: Showing,
    place: Place,
    /// Until the player moves the focus it follows the primary control, which can come late.
    is_players_choice: bool,
    /// The pane as it was last drawn.
    pane: Pane,
    /// The focus of the page under a dialog, which comes back when that closes.
    behind: Option<Box<Focus>>,
}

impl Focus {
    pub fn place(&self) -> Place {
        self.place
    }

    /// The entry that has the focus, if one has.
    pub fn entry(&self) -> Option<&Entry> {
        match &self.target()?.item {
            Item::Entry(entry) => Some(entry),
            _ => None,
        }
    }

    fn target(&self) -> Option<&Target> {
        self.pane.targets.get(self.place.index?)
    }

    /// Finds its place on a `pane` that has just been drawn. Returns whether anything has moved.
    pub fn settle(&mut self, view: &View, pane: Pane) -> bool {
        let drawn_with = self.place;
        let dialog = view.dialog.as_ref().map(|dialog| dialog.title.clone());
        let showing = Showing { visit: view.visit, playing: view.playing, dialog };
        let is_new = showing != self.showing;
        if is_new {
            self.start_afresh(showing);
        }

        let old = self.target().cloned();
        let resized = self.pane.height != pane.height && self.pane.height > 0;
        let was_in_sight = old.as_ref().is_some_and(|old| self.is_within(old.area, 0));
        self.pane = pane;
        if self.is_players_choice
            && let Some(old) = old
        {
            self.place.index = self.find_again(&old.item);
            if resized || was_in_sight && !self.is_in_sight() {
                self.reveal();
            }
        } else if !view.playing {
            self.go_to_primary();
        }
        self.place.scroll = self.place.scroll.min(self.pane.last_scroll());
        is_new || self.place != drawn_with
    }

    fn start_afresh(&mut self, showing: Showing) {
        let mut old = std::mem::take(self);
        let page = if old.showing.dialog.is_some() { old.behind.take() } else { Some(old.into()) };
        match page {
            Some(page) if page.showing == showing => *self = *page,
            page => {
                self.behind = if showing.dialog.is_some() { page } else { None };
                self.showing = showing;
            }
        }
    }

    /// The place of `item` among the new targets or, if it has gone, the place that it had.
    fn find_again(&self, item: &Item) -> Option<usize> {
        let targets = &self.pane.targets;
        let was = self.place.index?.min(targets.len().checked_sub(1)?);
        let same = (0..targets.len()).filter(|&index| item.is_same(&targets[index].item));
        same.min_by_key(|index| index.abs_diff(was)).or(Some(was))
    }

    fn go_to_primary(&mut self) {
        self.place.index = None;
        let position = |wanted: fn(&Item) -> bool| {
            self.pane.targets.iter().position(|target| wanted(&target.item))
        };
        if let Some(index) = position(|item| matches!(item, Item::Button { primary: true, .. })) {
            self.go_to(index);
        } else if !self.pane.targets.is_empty() {
            // The page stays at its top, even if the focus is below the fold.
            let tab = position(|item| matches!(item, Item::Tab { chosen: true, .. }));
            self.place.index = tab.or(Some(0));
        }
    }

    /// Does what a key asks, and returns what to tell the app.
    pub fn act(&mut self, wanted: Move) -> Option<HostEvent> {
        self.is_players_choice = true;
        let count = self.pane.targets.len();
        match wanted {
            Move::Press => return self.target()?.item.press(),
            Move::Toward(direction) => return self.step(direction),
            Move::PageUp => self.turn_page(false),
            Move::PageDown => self.turn_page(true),
            _ if count == 0 => {}
            Move::First => self.go_to(0),
            Move::Last => self.go_to(count - 1),
            Move::Next => self.go_to(self.place.index.map_or(0, |index| (index + 1) % count)),
            Move::Previous => self.go_to((self.place.index.unwrap_or(0) + count - 1) % count),
        }
        None
    }

    fn go_to(&mut self, index: usize) {
        self.place.index = Some(index);
        self.reveal();
    }

    /// Scrolls the target into sight, with a row on each side to show a heading or what follows.
    fn reveal(&mut self) {
        let Some(area) = self.target().map(|target| target.area) else { return };
        let least = (area.bottom() + 1).saturating_sub(self.pane.height);
        let most = area.y.saturating_sub(1);
        self.place.scroll = self.place.scroll.max(least).min(most).min(self.pane.last_scroll());
    }

    fn is_in_sight(&self) -> bool {
        self.target().is_some_and(|target| self.is_within(target.area, 0))
    }

    /// Whether `area` is in sight, or within `rows` of it.
    fn is_within(&self, area: Rect, rows: u16) -> bool {
        let top = self.place.scroll;
        area.y + rows >= top && area.bottom() <= top + self.pane.height + rows
    }

    fn scroll(&mut self, down: bool, rows: u16) {
        self.place.scroll = if down {
            (self.place.scroll + rows).min(self.pane.last_scroll())
        } else {
            self.place.scroll.saturating_sub(rows)
        };
    }

    fn turn_page(&mut self, down: bool) {
        self.scroll(down, self.pane.height.saturating_sub(2));
        if self.place.index.is_some() && !self.is_in_sight() {
            let in_sight = self.pane.targets.iter().position(|it| self.is_within(it.area, 0));
            self.place.index = in_sight.or(self.place.index);
        }
    }

    fn step(&mut self, direction: Direction) -> Option<HostEvent> {
        let forward = matches!(direction, Direction::Down | Direction::Right);
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        if let Some(entry) = self.entry()
            && !vertical
        {
            return target::change(entry, if forward { 1 } else { -1 });
        }
        let end = if forward { self.pane.last_scroll() } else { 0 };
        let can_scroll = vertical && self.place.scroll != end;
        let is_near = |index: usize| self.is_within(self.pane.targets[index].area, SCROLL_STEP);
        match self.neighbour(direction) {
            Some(index) if !can_scroll || is_near(index) => self.go_to(index),
            // Whatever lies between two targets is scrolled through, so that it can be read.
            _ if can_scroll => self.scroll(forward, SCROLL_STEP),
            _ if self.place.index.is_none() => {}
            _ => return self.act(if forward { Move::Next } else { Move::Previous }),
        }
        None
    }

    /// The nearest target in `direction`.
    fn neighbour(&self, direction: Direction) -> Option<usize> {
        let from = self.target()?.area;
        let lies_ahead = |to: Rect| match direction {
            Direction::Up => to.y < from.y,
            Direction::Down => to.y > from.y,
            Direction::Left => to.y == from.y && to.x < from.x,
            Direction::Right => to.y == from.y && to.x > from.x,
        };
        let targets = &self.pane.targets;
        let ahead = (0..targets.len()).filter(|&index| lies_ahead(targets[index].area));
        ahead.min_by_key(|&index| {
            let to = targets[index].area;
            (to.y.abs_diff(from.y), to.x.abs_diff(from.x))
        })
    }
}
