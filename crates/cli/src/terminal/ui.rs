//! The app as a terminal shows and steers it. It does no input or output of its own.

use linefall_app::view::View;
use linefall_app::{App, Effect, HostEvent, Stroke};
use linefall_engine::Time;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::animation::Animations;
use super::draw::{self, Scene};
use super::editor::{Editor, Typed};
use super::focus::{Focus, Move, Pane};
use super::input::{KeyReport, LONGEST_PASTE, Report};
use super::output::ColourDepth;

/// The time between frames while only clocks and animations change. A key is drawn at once.
const FRAME: Time = Time::from_millis(33);

pub struct Ui {
    app: App,
    focus: Focus,
    /// The text box that the player is typing in.
    editor: Option<Editor>,
    animations: Animations,
    depth: ColourDepth,
    window: Size,
    /// Whether the window was too small for the last frame.
    too_small: bool,
    /// Whether the app has acted since the last frame, so that controls may have moved.
    stale: bool,
}

impl Ui {
    pub fn new(app: App, depth: ColourDepth) -> Self {
        Self {
            app,
            focus: Focus::default(),
            editor: None,
            animations: Animations::default(),
            depth,
            window: Size::ZERO,
            too_small: false,
            stale: false,
        }
    }

    pub fn view(&self) -> View {
        self.app.view()
    }

    pub fn advance(&mut self, now: Time) {
        self.app.advance(now);
    }

    pub fn close(&mut self, now: Time) {
        self.app.close(now);
    }

    pub fn tell(&mut self, now: Time, event: HostEvent) {
        self.app.handle(now, event);
        self.stale = true;
    }

    /// Starts the animations that the app has asked for, and returns its other effects.
    pub fn take_effects(&mut self, now: Time) -> Vec<Effect> {
        let mut others = Vec::new();
        for effect in self.app.take_effects() {
            match effect {
                Effect::Animate(event) => self.animations.start(now, event),
                other => others.push(other),
            }
        }
        others
    }

    /// When the next frame is due if nothing happens. With nothing moving, none is.
    pub fn next_frame(&self, now: Time) -> Option<Time> {
        let moving = self.app.is_moving() || self.animations.are_running();
        match self.app.next_wake() {
            Some(wake) if moving => Some(wake.min(now + FRAME)),
            None if moving => Some(now + FRAME),
            wake => wake,
        }
    }

    /// Draws the app's `view` for a window of this size.
    pub fn draw(&mut self, now: Time, view: &View, window: Size) -> Buffer {
        self.window = window;
        self.stale = false;
        self.animations.update(now, view);

        let (mut frame, pane) = self.draw_once(now, view);
        self.too_small = pane.is_none();
        let Some(pane) = pane else {
            self.tell(now, HostEvent::Away);
            return frame;
        };
        // Only drawing tells where the controls are. If that moves the focus, it is done again.
        if self.focus.settle(view, pane) {
            self.editor.take_if(|editor| !editor.is_for(self.focus.entry()));
            frame = self.draw_once(now, view).0;
        }
        frame
    }

    fn draw_once(&self, now: Time, view: &View) -> (Buffer, Option<Pane>) {
        let mut frame = Buffer::empty(Rect::from((Position::ORIGIN, self.window)));
        let scene = Scene {
            view,
            place: self.focus.place(),
            editor: self.editor.as_ref(),
            moments: self.animations.moments(now),
        };
        let pane = draw::scene(&mut frame, &scene, self.depth);
        (frame, pane)
    }

    /// Several keys can come between two frames, and each must find the controls as they now are.
    fn refresh_focus(&mut self, now: Time) {
        if self.stale {
            self.draw(now, &self.view(), self.window);
        }
    }

    pub fn report(&mut self, now: Time, report: Report) {
        match report {
            Report::Key(key) => self.key(now, &key),
            Report::Paste(text) => self.paste(now, &text),
            Report::PasteTooLong => {
                let limit = LONGEST_PASTE >> 20;
                let problem = format!("Nothing was pasted, as it was over {limit} MB.");
                self.tell(now, HostEvent::Problem(problem));
            }
            Report::FocusLost => self.tell(now, HostEvent::Away),
            Report::FocusGained => self.tell(now, HostEvent::Returned),
            Report::Releases(releases) => self.tell(now, HostEvent::Releases(releases)),
            Report::Interrupt | Report::Resized | Report::Attributes => {}
        }
    }

    /// Gives a key to one receiver: the text box that is open, else the app, else the focus.
    fn key(&mut self, now: Time, key: &KeyReport) {
        let for_app = HostEvent::Key(key.for_app(), key.stroke);
        if key.stroke == Stroke::Up {
            self.app.handle(now, for_app);
        } else if self.too_small && key.code != "Escape" {
            // It would act unseen.
        } else if let Some(editor) = &mut self.editor {
            match editor.key(key) {
                Typed::Changed(action) => self.tell(now, HostEvent::Change(action)),
                Typed::Unchanged => {}
                Typed::Done => self.editor = None,
            }
        } else if self.app.handle(now, for_app) {
            self.stale = true;
        } else if let Some(wanted) = Move::of(key) {
            self.move_focus(now, wanted);
        }
    }

    fn move_focus(&mut self, now: Time, wanted: Move) {
        self.refresh_focus(now);
        if wanted == Move::Press {
            self.editor = self.focus.entry().and_then(Editor::open);
        }
        if let Some(event) = self.focus.act(wanted) {
            self.tell(now, event);
        }
    }

    /// A paste goes in at the cursor, or replaces the text of a box that only has the focus.
    fn paste(&mut self, now: Time, text: &str) {
        self.refresh_focus(now);
        if self.editor.is_none() {
            self.editor = self.focus.entry().and_then(Editor::open).map(Editor::all_selected);
        }
        if let Some(editor) = &mut self.editor {
            let action = editor.paste(text);
            self.tell(now, HostEvent::Change(action));
        }
    }
}
