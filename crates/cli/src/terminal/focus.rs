//! Which button or field has the focus, how far the page is scrolled, and the keys that move both.

use linefall_app::store::Value;
use linefall_app::view::{Block, Control, Field, Input, View};
use linefall_app::{Action, Direction, Event};
use ratatui::layout::Rect;

/// The rows that an arrow scrolls when there is nothing near for it to move to.
const STEP: u16 = 4;

/// Something that can have the focus.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Button(&'a Control),
    Field(&'a Field),
}

impl<'a> Target<'a> {
    /// Those of the dialog if there is one, or else of the page, in the order that they are drawn.
    fn all(view: &'a View) -> Vec<Self> {
        let blocks = if view.dialog.is_empty() { &view.blocks } else { &view.dialog };
        let of = |block: &'a Block| match block {
            Block::Field(field) => vec![Self::Field(field)],
            block => block.controls().into_iter().map(Self::Button).collect(),
        };
        blocks.iter().flat_map(of).collect()
    }

    fn action(self) -> &'a Action {
        match self {
            Self::Button(control) => &control.action,
            Self::Field(field) => &field.action,
        }
    }
}

#[derive(Default)]
pub struct Focus {
    /// The view's name, and whether keys steer a piece in it.
    screen: (&'static str, bool),
    /// The target's place, and its action, by which it is found again if the page changes.
    on: Option<(usize, Action)>,
    /// Whether it has moved since it was last drawn, and must be brought into sight.
    moved: bool,
    /// The action of the tab that is chosen.
    tab: Option<Action>,
    spots: Vec<Rect>,
    scroll: u16,
    /// How many rows the sheet has, and how many of those are in sight.
    length: u16,
    shown: u16,
}

impl Focus {
    pub fn index(&self) -> Option<usize> {
        self.on.as_ref().map(|&(index, _)| index)
    }

    pub fn target<'a>(&self, view: &'a View) -> Option<Target<'a>> {
        Target::all(view).get(self.index()?).copied()
    }

    pub fn has_choice(&self) -> bool {
        self.spots.len() > 1
    }

    pub fn scrolls(&self) -> bool {
        self.length > self.shown
    }

    /// Keeps the focus on its target in a new view, or gives it to the likeliest one.
    pub fn follow(&mut self, view: &View) {
        if self.screen != (view.name, view.playing) {
            *self = Self { screen: (view.name, view.playing), ..Self::default() };
        }
        self.follow_tab(view);
        let targets = Target::all(view);
        let index = match &self.on {
            Some((index, action)) => {
                let same = (0..targets.len()).filter(|&i| targets[i].action() == action);
                same.min_by_key(|i| i.abs_diff(*index)).unwrap_or(*index)
            }
            None if view.playing => return,
            None => {
                let primary =
                    |target: &_| matches!(target, Target::Button(button) if button.primary);
                let primary = targets.iter().position(primary);
                self.moved = primary.is_some();
                primary.unwrap_or_default()
            }
        };
        let index = index.min(targets.len().saturating_sub(1));
        self.on = targets.get(index).map(|target| (index, target.action().clone()));
    }

    /// When a key changes the tab, the focus does not stay behind on the old one.
    fn follow_tab(&mut self, view: &View) {
        let tabs = view.blocks.iter().find(|block| matches!(block, Block::Tabs(_)));
        let chosen =
            tabs.and_then(|tabs| tabs.controls().into_iter().find(|it| it.chosen == Some(true)));
        let old = std::mem::replace(&mut self.tab, chosen.map(|tab| tab.action.clone()));
        if let (Some((_, action)), Some(new)) = (&mut self.on, &self.tab)
            && old.as_ref() == Some(action)
        {
            action.clone_from(new);
        }
    }

    /// Learns where the targets were drawn, and returns how far to scroll.
    pub fn place(&mut self, spots: &[Rect], length: u16, shown: u16) -> u16 {
        let moved = std::mem::take(&mut self.moved) || (self.shown != shown && self.shown > 0);
        (self.spots, self.length, self.shown) = (spots.to_vec(), length, shown);
        if let Some(spot) = self.spot().filter(|_| moved) {
            // A row more on each side shows a heading, or that more follows.
            let least = (spot.bottom() + 1).saturating_sub(shown);
            self.scroll = self.scroll.max(least).min(spot.y.saturating_sub(1));
        }
        self.scroll = self.scroll.min(length.saturating_sub(shown));
        self.scroll
    }

    fn spot(&self) -> Option<Rect> {
        self.spots.get(self.index()?).copied()
    }

    /// Acts on a key that the app has no use for, and returns what to tell the app.
    pub fn key(&mut self, view: &View, code: &str, backward: bool) -> Option<Event> {
        let count = self.spots.len().max(1);
        match code {
            "Tab" if backward => self.go(view, self.index().unwrap_or(0) + count - 1),
            "Tab" => self.go(view, self.index().map_or(0, |index| index + 1)),
            "Home" => self.go(view, 0),
            "End" => self.go(view, count - 1),
            "PageUp" | "PageDown" => self.turn_page(view, code == "PageDown"),
            "ArrowUp" => return self.step(view, Direction::Up),
            "ArrowDown" => return self.step(view, Direction::Down),
            "ArrowLeft" => return self.step(view, Direction::Left),
            "ArrowRight" => return self.step(view, Direction::Right),
            // A late hard drop must not put the results away.
            "Space" if view.stage.is_some() && !view.dialog.is_empty() => {}
            "Enter" | "Space" => return self.press(view),
            _ => {}
        }
        None
    }

    fn go(&mut self, view: &View, index: usize) {
        let targets = Target::all(view);
        let index = index % targets.len().max(1);
        self.on = targets.get(index).map(|target| (index, target.action().clone()));
        self.moved = true;
    }

    fn turn_page(&mut self, view: &View, down: bool) {
        let rows = self.shown.saturating_sub(2) as i16;
        let scroll = self.scroll.saturating_add_signed(if down { rows } else { -rows });
        self.scroll = scroll.min(self.length.saturating_sub(self.shown));
        if self.spot().is_some_and(|spot| !self.near(spot, 0))
            && let Some(index) = self.spots.iter().position(|&spot| self.near(spot, 0))
        {
            self.go(view, index);
            self.moved = false;
        }
    }

    /// Whether `spot` is in sight, or within `rows` of it.
    fn near(&self, spot: Rect, rows: u16) -> bool {
        spot.y + rows >= self.scroll && spot.bottom() <= self.scroll + self.shown + rows
    }

    fn press(&self, view: &View) -> Option<Event> {
        match self.target(view)? {
            Target::Button(control) => Some(Event::Press(control.action.clone())),
            Target::Field(Field { input: Input::Slider { .. }, .. }) => None,
            Target::Field(field) => change(field, 1),
        }
    }

    fn step(&mut self, view: &View, direction: Direction) -> Option<Event> {
        let forward = matches!(direction, Direction::Down | Direction::Right);
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        if let (false, Some(Target::Field(field))) = (vertical, self.target(view)) {
            return change(field, if forward { 1 } else { -1 });
        }
        let next = self.spot().and_then(|from| {
            let lies_ahead = |to: &Rect| match direction {
                Direction::Up => to.y < from.y,
                Direction::Down => to.y > from.y,
                Direction::Left => to.y == from.y && to.x < from.x,
                Direction::Right => to.y == from.y && to.x > from.x,
            };
            let distance = |to: &Rect| (to.y.abs_diff(from.y), to.x.abs_diff(from.x));
            let ahead = self.spots.iter().enumerate().filter(|(_, to)| lies_ahead(to));
            ahead.min_by_key(|(_, to)| distance(to)).map(|(index, &to)| (index, to))
        });
        let more = if forward { self.scroll + self.shown < self.length } else { self.scroll > 0 };
        match next {
            // Whatever lies between two targets is scrolled through, so that it can be read.
            Some((index, to)) if !vertical || !more || self.near(to, STEP) => self.go(view, index),
            _ if vertical && more && forward => self.scroll += STEP,
            _ if vertical && more => self.scroll = self.scroll.saturating_sub(STEP),
            _ if self.on.is_some() => return self.key(view, "Tab", !forward),
            _ => {}
        }
        None
    }
}

/// Moves a field's value by one step up or down. A choice goes round.
fn change(field: &Field, by: i64) -> Option<Event> {
    let value = match &field.input {
        Input::Switch(on) => Value::Bool(!on),
        Input::Slider { value, range, step, .. } => {
            Value::Number((value + by * step).min(range.1).max(range.0))
        }
        Input::Choice(all, chosen) => {
            Value::Number((*chosen as i64 + by).checked_rem_euclid(all.len() as i64)?)
        }
        Input::Line(_) | Input::Code(..) => return None,
    };
    Some(Event::Set(field.action.clone(), value))
}
