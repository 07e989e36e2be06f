//! The first-run lesson: one key at a time, and then four rows to clear.

use linefall_engine::{Button, Event, Rules, Setup, Time};

use super::home::usual_game;
use super::{Screen, page};
use crate::Stroke;
use crate::action::Do;
use crate::context::{Context, Move, default_rules};
use crate::input::{Command, Group};
use crate::play::{Plan, Sandbox, Session};
use crate::settings::LESSON;
use crate::store::Value;
use crate::view::{Block, Control, View};

struct Step {
    /// What to say to a player with keys or buttons. The names of `buttons` follow.
    does: &'static str,
    buttons: &'static [Button],
    gesture: &'static str,
    done: fn(Event) -> bool,
}

const STEPS: [Step; 5] = [
    Step {
        does: "Move the piece with",
        buttons: &[Button::Left, Button::Right],
        gesture: "Drag sideways to move the piece",
        done: |event| event == Event::Shifted,
    },
    Step {
        does: "Turn it with",
        buttons: &[Button::Clockwise, Button::CounterClockwise],
        gesture: "Tap on the left or the right to turn it",
        done: |event| event == Event::Turned,
    },
    Step {
        does: "The outline shows where it lands. Drop it with",
        buttons: &[Button::HardDrop],
        gesture: "The outline shows where it lands. Flick down to drop it",
        done: |event| matches!(event, Event::Locked(_)),
    },
    Step {
        does: "Keep a piece for later with",
        buttons: &[Button::Hold],
        gesture: "Flick up to keep a piece for later",
        done: |event| event == Event::Held,
    },
    Step {
        does: "Stand this piece up over the gap, and drop it with",
        buttons: &[Button::HardDrop],
        gesture: "Stand this piece up over the gap, and drop it",
        done: |event| matches!(event, Event::Locked(lock) if !lock.rows.is_empty()),
    },
];
const LAST_BOARD: [&str; 4] = ["LLLZZSS.JJ", "LOOJZZS.TJ", "IOOJJJS.TT", "IIILLOO.TZ"];

pub struct Lesson {
    sandbox: Sandbox,
    step: usize,
}

impl Lesson {
    pub fn new(cx: &Context) -> Self {
        let setup = Setup { queue: "TLSJ".into(), ..Setup::default() };
        Self { sandbox: Sandbox::new(&default_rules(), setup, cx), step: 0 }
    }

    fn follow(&mut self, events: Vec<Event>, cx: &mut Context) {
        for event in events {
            let Some(step) = STEPS.get(self.step) else { return };
            let done = (step.done)(event);
            self.step += usize::from(done);
            // The last board is laid when its step begins, and again after a miss.
            if self.step == STEPS.len() - 1 && (done || matches!(event, Event::Locked(_))) {
                let board = LAST_BOARD.map(String::from).to_vec();
                let setup = Setup { board, queue: "I".into(), ..Setup::default() };
                self.sandbox = Sandbox::new(&default_rules(), setup, cx);
                return;
            }
        }
    }
}

impl Screen for Lesson {
    fn view(&self, cx: &Context) -> View {
        let mut view = page("lesson", "Lesson", Vec::new());
        let mut stage = self.sandbox.stage(cx);
        if let Some(step) = STEPS.get(self.step) {
            let name = |&button| match cx.touch {
                true => Command::Game(button).label(),
                false => cx.key_for(Group::MODERN, Command::Game(button)),
            };
            let names: Vec<_> = step.buttons.iter().map(name).collect();
            let words = match cx.uses_gestures() {
                true => step.gesture.into(),
                false => format!("{} {}", step.does, names.join(" and ")),
            };
            view.announcement = format!("{} of {}: {words}", self.step + 1, STEPS.len());
            view.bar.push(Control::new("Skip", Do::Pick(0)).key("Enter"));
            stage.message = Some(view.announcement.clone());
        } else {
            view.name = "lesson over";
            view.dialog = vec![
                Block::heading("You know the keys"),
                Block::text("Full rows vanish. Keep the stack below the top."),
                Block::Buttons(vec![
                    Control::new("Play", Do::Pick(0)).primary(),
                    Control::new("Menu", Do::Back).key("Esc"),
                ]),
            ];
        }
        View { stage: Some(stage), ..view }
    }

    fn act(&mut self, _: Do, _: Option<Value>, cx: &mut Context) {
        let (rules, mode) = usual_game(cx);
        cx.moves.push(Move::Home);
        Session::start(Plan::new(rules, mode), cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.set(LESSON, Value::Bool(false));
    }

    fn advance(&mut self, cx: &mut Context) {
        let events = self.sandbox.advance(cx);
        self.follow(events, cx);
    }

    fn next_wake(&self, _: &Context) -> Option<Time> {
        self.sandbox.next_wake()
    }

    fn is_moving(&self, cx: &Context) -> bool {
        self.sandbox.is_moving(cx)
    }

    fn steered(&self) -> Option<(&Rules, usize)> {
        (self.step < STEPS.len()).then(|| (self.sandbox.rules(), 1))
    }

    fn steer(&mut self, _: usize, button: Button, stroke: Stroke, cx: &mut Context) {
        let events = self.sandbox.steer(button, stroke, cx);
        self.follow(events, cx);
    }

    fn command(&mut self, command: Command, cx: &mut Context) {
        if command == Command::Pause {
            cx.moves.push(Move::Back);
        }
    }
}
