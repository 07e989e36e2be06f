//! Typing in a text box: one line, or a rules file.

use linefall_app::Stroke;
use linefall_app::view::{Action, Edit, Entry, Widget};
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, Input, Key, TextArea};

use super::input::KeyReport;

/// The text box that has the keyboard. The app is told of each change as it is made.
pub struct Editor {
    /// The label of its entry.
    label: String,
    edit: Edit<String>,
    is_file: bool,
    text_area: TextArea<'static>,
}

/// What a key did in the editor.
pub enum Typed {
    /// It changed the text, and this tells the app.
    Changed(Action),
    Unchanged,
    /// It closed the editor.
    Done,
}

impl Editor {
    /// Starts typing in `entry`, if it holds text.
    pub fn open(entry: &Entry) -> Option<Self> {
        let (Widget::Line { text, edit } | Widget::Code { text, edit, .. }) = &entry.widget else {
            return None;
        };
        let lines = text.split('\n').map(|line| line.trim_end_matches('\r'));
        let mut text_area = TextArea::from(lines);
        text_area.set_cursor_line_style(Style::new());
        if let Widget::Code { wrong_line, .. } = entry.widget {
            text_area.set_line_number_style(Style::new());
            let row = wrong_line.unwrap_or(1).saturating_sub(1);
            text_area.move_cursor(CursorMove::Jump(row.try_into().unwrap_or(u16::MAX), 0));
        } else {
            text_area.move_cursor(CursorMove::End);
        }
        let is_file = matches!(entry.widget, Widget::Code { .. });
        Some(Self { label: entry.label.clone(), edit: edit.clone(), is_file, text_area })
    }

    /// The same editor, ready for all its text to be replaced.
    pub fn all_selected(mut self) -> Self {
        self.text_area.select_all();
        self
    }

    /// Whether `entry` is the one that is being edited.
    pub fn is_for(&self, entry: Option<&Entry>) -> bool {
        entry.is_some_and(|entry| entry.label == self.label)
    }

    pub fn text_area(&self) -> &TextArea<'static> {
        &self.text_area
    }

    pub fn key(&mut self, key: &KeyReport) -> Typed {
        let is_enter = matches!(key.code.as_str(), "Enter" | "NumpadEnter");
        if is_enter && key.stroke == Stroke::Repeat {
            // It may be the press that opened the editor.
            return Typed::Unchanged;
        }
        if key.code == "Escape" || key.code == "Tab" || (is_enter && !self.is_file) {
            return Typed::Done;
        }
        let changed = match key.letter {
            Some('z') if key.control => self.text_area.undo(),
            Some('y' | 'Z') if key.control => self.text_area.redo(),
            Some('u') if key.control => self.text_area.delete_line_by_head(),
            // With Control down, these would add a line.
            Some('m' | 'M') if key.control => false,
            _ => self.text_area.input(editing_key(key)),
        };
        if changed { Typed::Changed(self.action()) } else { Typed::Unchanged }
    }

    /// Puts `text` in at the cursor, and returns what tells the app.
    pub fn paste(&mut self, text: &str) -> Action {
        let text = if self.is_file { text.to_owned() } else { text.trim().replace('\n', " ") };
        let is_unprintable = |it: char| it.is_control() && it != '\n' && it != '\t';
        self.text_area.insert_str(text.replace(is_unprintable, ""));
        self.action()
    }

    fn action(&self) -> Action {
        self.edit.action(self.text_area.lines().join("\n"))
    }
}

/// A key as the text area knows it.
fn editing_key(report: &KeyReport) -> Input {
    let character = if report.control { report.letter } else { report.text };
    let key = match report.code.as_str() {
        "Enter" | "NumpadEnter" => Key::Enter,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        _ => character.map_or(Key::Null, Key::Char),
    };
    Input { key, ctrl: report.control, alt: false, shift: report.shift }
}
