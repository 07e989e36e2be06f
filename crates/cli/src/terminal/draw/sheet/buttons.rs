//! Buttons and tabs.

use linefall_app::view::Control;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::Sheet;
use crate::terminal::draw::area::Cut;
use crate::terminal::draw::colours::{VIOLET, ink};
use crate::terminal::draw::text;
use crate::terminal::focus::Item;

/// The width of a menu's buttons where there is room.
const MENU: u16 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Button,
    Tab,
}

pub fn key_of(control: &Control) -> &str {
    control.shortcut.as_ref().map_or("", |shortcut| &shortcut.label)
}

pub fn item_of(control: &Control) -> Item {
    Item::Button { action: control.action.clone(), primary: control.primary }
}

/// A button's words, with a lamp if it is one of a set.
pub fn label_of(control: &Control) -> String {
    match control.chosen {
        Some(true) => format!("● {}", control.label),
        Some(false) => format!("○ {}", control.label),
        None => control.label.clone(),
    }
}

/// The columns of a control's key, with the space after it.
fn key_width(control: &Control) -> u16 {
    control.shortcut.as_ref().map_or(0, |shortcut| text::width(&shortcut.label) + 1)
}

fn width_of(control: &Control, kind: Kind) -> u16 {
    let label = if kind == Kind::Tab { control.label.clone() } else { label_of(control) };
    key_width(control) + text::width(&label) + 2
}

/// The columns that `controls` take side by side.
pub fn row_width(controls: &[Control]) -> u16 {
    controls
        .iter()
        .map(|control| width_of(control, Kind::Button) + 1)
        .sum::<u16>()
        .saturating_sub(1)
}

/// The columns that `controls` take one above another.
pub fn menu_width(controls: &[Control]) -> u16 {
    let keys = controls.iter().map(key_width).max().unwrap_or(0);
    keys + text::widest(controls.iter().map(label_of)) + 2
}

impl Sheet<'_> {
    /// Draws a control that fills `area`, with `key_columns` for its key. Says if it has the focus.
    fn control(&mut self, area: Rect, control: &Control, kind: Kind, key_columns: u16) -> bool {
        let look = self.look;
        let is_chosen_tab = kind == Kind::Tab && control.chosen == Some(true);
        let (item, label) = match kind {
            Kind::Button => (item_of(control), label_of(control)),
            Kind::Tab => {
                let tab = Item::Tab { action: control.action.clone(), chosen: is_chosen_tab };
                (tab, control.label.clone())
            }
        };
        let focused = self.target(area, item);
        let is_lit = focused || is_chosen_tab;
        let style = if is_chosen_tab && !focused {
            look.lit(VIOLET).not_reversed()
        } else {
            look.button(focused)
        };

        let buffer = &mut self.buffer;
        text::fill(buffer, area, ' ', style);
        if look.no_colour {
            text::left(buffer, area, "[", Style::new());
            text::right(buffer, area, "]", Style::new());
        }
        if focused {
            text::left(buffer, area, "▸", Style::new());
        }
        let inside = area.inner(Margin::new(1, 0));
        let key_style = if is_lit { Style::new().not_bold() } else { look.accent() };
        text::left(buffer, inside, key_of(control), key_style);
        let words = inside.after(key_columns);
        text::left(buffer, words, &label, if is_chosen_tab { style.underlined() } else { style });
        if !focused && let Some(swatch) = control.swatch {
            buffer.set_style(words, ink(swatch).bold());
        }
        focused
    }

    /// Draws buttons from the left of one row, and says whether one has the focus.
    pub(super) fn button_row(&mut self, mut area: Rect, controls: &[Control]) -> bool {
        let mut focused = false;
        for control in controls {
            let width = width_of(control, Kind::Button);
            focused |= self.control(area.first(width), control, Kind::Button, key_width(control));
            area = area.after(width + 1);
        }
        focused
    }

    pub fn buttons(&mut self, controls: &[Control]) {
        self.flow(controls, Kind::Button);
    }

    pub(super) fn tabs(&mut self, controls: &[Control]) {
        self.flow(controls, Kind::Tab);
    }

    /// Draws controls from left to right, on as many rows as they need.
    fn flow(&mut self, controls: &[Control], kind: Kind) {
        let mut rest = Rect::ZERO;
        for (index, control) in controls.iter().enumerate() {
            let width = width_of(control, kind);
            if width > rest.width {
                if index > 0 {
                    self.spare_gap();
                }
                rest = self.grow(1);
            }
            self.control(rest.first(width), control, kind, key_width(control));
            rest = rest.after(width + 1);
        }
    }

    pub(super) fn menu(&mut self, controls: &[Control]) {
        let key_columns = controls.iter().map(key_width).max().unwrap_or(0);
        let width = menu_width(controls).max(MENU);
        for control in controls {
            let line = self.grow(1).middle(width);
            self.control(line, control, Kind::Button, key_columns);
        }
    }

    /// Draws a name after the sign of the focus.
    pub(super) fn name(&mut self, area: Rect, words: &str, focused: bool, style: Style) {
        if focused {
            text::left(&mut self.buffer, area, &format!("▸{words} "), self.look.button(true));
        } else {
            text::left(&mut self.buffer, area, &format!(" {words} "), style);
        }
    }
}
