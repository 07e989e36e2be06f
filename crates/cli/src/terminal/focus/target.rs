//! The things that can have the focus.

use linefall_app::HostEvent;
use linefall_app::view::{Action, Entry, Widget};
use ratatui::layout::Rect;

/// The part of a frame in which the focus moves: the dialog, or else the page.
#[derive(Clone, Default)]
pub struct Pane {
    /// In the order in which they were drawn.
    pub targets: Vec<Target>,
    /// How many rows its sheet has.
    pub length: u16,
    /// How many of those are in sight at once.
    pub height: u16,
}

impl Pane {
    /// The furthest that it can scroll.
    pub fn last_scroll(&self) -> u16 {
        self.length.saturating_sub(self.height)
    }
}

/// Something that can have the focus, and where it is on its sheet.
#[derive(Clone)]
pub struct Target {
    pub area: Rect,
    pub item: Item,
}

#[derive(Clone)]
pub enum Item {
    Button { action: Action, primary: bool },
    Tab { action: Action, chosen: bool },
    Entry(Entry),
}

impl Item {
    /// Whether `other` is this same thing in a later view.
    pub fn is_same(&self, other: &Item) -> bool {
        match (self, other) {
            (Self::Button { action, .. }, Self::Button { action: other, .. }) => action == other,
            // When a shortcut changes the tab, the focus does not stay behind on the old one.
            (Self::Tab { chosen: true, .. }, Self::Tab { chosen, .. }) => *chosen,
            (Self::Tab { action, .. }, Self::Tab { action: other, .. }) => action == other,
            (Self::Entry(entry), Self::Entry(other)) => entry.label == other.label,
            _ => false,
        }
    }

    /// What Enter does to it.
    pub fn press(&self) -> Option<HostEvent> {
        match self {
            Self::Button { action, .. } | Self::Tab { action, .. } => {
                Some(HostEvent::Press(action.clone()))
            }
            Self::Entry(Entry { widget: Widget::Slider(_), .. }) => None,
            Self::Entry(entry) => change(entry, 1),
        }
    }
}

/// Moves an entry's value up or down by one step. A list goes round.
pub fn change(entry: &Entry, steps: i64) -> Option<HostEvent> {
    let action = match &entry.widget {
        Widget::Switch { toggle, .. } => toggle.clone(),
        Widget::Slider(slider) => {
            let value = slider.value + steps * slider.step;
            slider.edit.action(value.min(slider.most).max(slider.least))
        }
        Widget::List(choices) => {
            let chosen = choices.iter().position(|choice| choice.chosen).unwrap_or(0);
            let next = (chosen as i64 + steps).checked_rem_euclid(choices.len() as i64)?;
            choices[next as usize].action.clone()
        }
        Widget::Line { .. } | Widget::Code { .. } => return None,
    };
    Some(HostEvent::Change(action))
}
