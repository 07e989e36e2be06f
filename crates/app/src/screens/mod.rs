//! The screens, one to a file. A game in play is in [`crate::play`].

mod bench;
mod home;
pub mod inspector;
pub mod lab;
mod lesson;
mod modes;
pub mod records;
pub mod review;
pub mod settings;
pub mod versus;
pub mod watch;

use linefall_engine::{Button, Rules, Setup, Time};

use crate::action::Do;
use crate::context::Context;
use crate::input::Command;
use crate::job::{Answer, Ticket};
use crate::play::{Plan, Session};
use crate::store::{Reply, Value};
use crate::view::{Block, Control, View};
use crate::{Contact, Key, Stroke};

/// One screen. Only the top one of the stack hears of time and input.
pub(crate) trait Screen {
    fn view(&self, cx: &Context) -> View;

    /// One of its own controls was pressed, or one of its fields was given `value`.
    fn act(&mut self, _: Do, _value: Option<Value>, _: &mut Context) {}

    /// It has been put on the stack.
    fn enter(&mut self, _: &mut Context) {}

    /// The player's attention has gone elsewhere.
    fn away(&mut self, _: &mut Context) {}

    /// It is about to be dropped.
    fn leave(&mut self, _: &mut Context) {}

    fn advance(&mut self, _: &mut Context) {}

    fn next_wake(&self, _: &Context) -> Option<Time> {
        None
    }

    fn is_moving(&self, _: &Context) -> bool {
        false
    }

    /// Whether a reload would lose nothing of it.
    fn is_menu(&self) -> bool {
        false
    }

    /// First refusal of a key or pad button. Returns whether it was used.
    fn key(&mut self, _: &Key, _: Stroke, _: &mut Context) -> bool {
        false
    }

    /// The rules whose keys are in force, and how many people are playing.
    fn steered(&self) -> Option<(&Rules, usize)> {
        None
    }

    /// A game button. A [`Stroke::Repeat`] is a tap that is dropped if it would have to wait.
    fn steer(&mut self, _seat: usize, _: Button, _: Stroke, _: &mut Context) {}

    /// A bound key that is not a game button.
    fn command(&mut self, _: Command, _: &mut Context) {}

    fn pointer(&mut self, _: Contact, _at: (f32, f32), _: &mut Context) {}

    fn settings_changed(&mut self, _: &mut Context) {}

    fn stored(&mut self, _: &Reply, _: &mut Context) {}

    fn worked(&mut self, _: Ticket, _: &Answer, _: &mut Context) {}
}

/// The screens that a control or a link can name.
#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Home,
    Modes(Rules),
    /// A ruleset's own game, waiting for a key.
    Title(Rules),
    /// The bot playing a ruleset.
    Demo(Rules),
    Versus,
    Learn,
    Lesson,
    Bench,
    Lab,
    Inspector,
    Records,
    Settings,
}

impl Page {
    pub(crate) fn open(self, cx: &mut Context) {
        match self {
            Self::Home => cx.open(home::Home::new()),
            Self::Modes(rules) => cx.open(modes::Modes(rules)),
            Self::Title(rules) => Session::offer(Plan::new(rules, crate::modes::ENDLESS), cx),
            Self::Demo(rules) => Session::start(Plan::demo(rules), cx),
            Self::Versus => cx.open(versus::Versus::default()),
            Self::Learn => cx.open(modes::Learn),
            Self::Lesson => cx.open(lesson::Lesson::new(cx)),
            Self::Bench => cx.open(bench::TestBench::new()),
            Self::Lab => cx.open(lab::Lab::new(cx.last_rules())),
            Self::Inspector => inspector::Inspector::open(&cx.last_rules(), Setup::default(), cx),
            Self::Records => cx.open(records::Records::default()),
            Self::Settings => cx.open(settings::SettingsScreen::default()),
        }
    }
}

/// A page with a heading and a way back.
pub fn page(name: &'static str, title: impl Into<String>, blocks: Vec<Block>) -> View {
    let bar = vec![Control::new("Back", Do::Back).key("Esc")];
    View {
        name,
        route: format!("#/{name}"),
        title: Some(title.into()),
        bar,
        blocks,
        ..View::default()
    }
}

/// Tabs that send [`Do::Pick`]. The digits are their keys.
fn tabs<'a>(labels: impl IntoIterator<Item = &'a str>, chosen: usize) -> Block {
    let tab = |(place, label)| {
        Control::new(label, Do::Pick(place)).chosen(place == chosen).key(&(place + 1).to_string())
    };
    Block::Tabs(labels.into_iter().enumerate().map(tab).collect())
}

/// The place that a choice was set to.
fn place(value: Option<Value>) -> Option<usize> {
    match value? {
        Value::Number(place) => place.try_into().ok(),
        _ => None,
    }
}
