//! The app as a terminal shows and steers it, with no input or output of its own.

use linefall_app::{App, Event, Key, Stroke};
use linefall_engine::Time;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::draw;
use super::focus::Focus;
use super::input::Input;
use super::output::Depth;

pub struct Screen {
    pub app: App,
    focus: Focus,
    depth: Depth,
    window: Rect,
    /// Whether the window is too small for the view, so that keys would act unseen. Esc still does.
    hidden: bool,
}

impl Screen {
    pub fn new(app: App, depth: Depth) -> Self {
        Self { app, focus: Focus::default(), depth, window: Rect::ZERO, hidden: false }
    }

    pub fn input(&mut self, now: Time, input: Input) {
        match input {
            Input::Key { key, stroke, shift } if !self.hidden || key.code == "Escape" => {
                self.key(now, key, stroke, shift)
            }
            Input::FocusLost => _ = self.app.handle(now, Event::Away),
            Input::Releases(releases) => _ = self.app.handle(now, Event::Releases(releases)),
            _ => {}
        }
    }

    pub fn draw(&mut self, now: Time, buffer: &mut Buffer) {
        self.window = buffer.area;
        self.hidden = !draw::view(buffer, &self.app.view(), &mut self.focus, self.depth);
        if self.hidden {
            self.app.handle(now, Event::Away);
        }
    }

    fn key(&mut self, now: Time, key: Key, stroke: Stroke, shift: bool) {
        let code = key.code.replace("NumpadEnter", "Enter");
        let used = self.app.handle(now, Event::Key(key, stroke));
        let presses_again = stroke == Stroke::Repeat && matches!(&*code, "Enter" | "Space");
        if used || stroke == Stroke::Up || presses_again {
            return;
        }
        // Several keys can come between two frames, and each must find the layout as it now is.
        let view = self.app.view();
        draw::view(&mut Buffer::empty(self.window), &view, &mut self.focus, self.depth);
        if let Some(event) = self.focus.key(&view, &code, shift) {
            self.app.handle(now, event);
        }
    }
}
