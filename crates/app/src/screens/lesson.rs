//! The first lesson, which is read from `data/lesson.toml`.

use std::sync::LazyLock;

use linefall_engine::{Button, Game, Time};
use serde::Deserialize;

use super::parts::back;
use super::{Screen, Steering};
use crate::draw::hints;
use crate::host::Stroke;
use crate::keys::{Command, KeyGroup};
use crate::modes::ModeId;
use crate::outbox::{Ask, Outbox};
use crate::plan::Plan;
use crate::play::Sandbox;
use crate::route::Route;
use crate::rulesets::default_rules;
use crate::settings::LESSON;
use crate::state::State;
use crate::store::Value;
use crate::view::{
    self, Action, Block, Control, Dialog, DialogKind, Gesture, ScreenKind, Shortcut, View,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    /// What to say to a player who has keys or buttons.
    keys: String,
    /// What to say to one who uses gestures.
    touch: String,
    /// The gesture to show them.
    gesture: Option<Gesture>,
    task: Task,
    /// With a queue, the step lays a board of its own: at its start, and again after a miss.
    queue: Option<String>,
    #[serde(default)]
    board: Vec<String>,
}

/// What finishes a step.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Task {
    Move,
    Rotate,
    Place,
    Hold,
    Clear,
}

impl Task {
    /// Whether it was done between `before` and `after`.
    fn is_done(self, before: &Game, after: &Game) -> bool {
        let has_placed = after.stats().pieces > before.stats().pieces;
        let has_held = before.can_hold() && !after.can_hold();
        let (Some(old), Some(new)) = (before.piece(), after.piece()) else { return false };
        match self {
            Self::Place => has_placed,
            Self::Hold => has_held,
            Self::Clear => after.lines() > before.lines(),
            _ if has_placed || has_held => false,
            Self::Move => old.rotation() == new.rotation() && old.origin().x != new.origin().x,
            Self::Rotate => old.rotation() != new.rotation(),
        }
    }
}

static STEPS: LazyLock<Vec<Step>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        steps: Vec<Step>,
    }
    let file: File = toml::from_str(include_str!("../../data/lesson.toml"))
        .unwrap_or_else(|error| panic!("data/lesson.toml is wrong: {error}"));
    file.steps
});

pub struct LessonScreen {
    sandbox: Sandbox,
    step: usize,
    /// Whether the player has dropped this step's piece in the wrong place.
    has_missed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Play,
}

impl view::Message for Message {}

impl LessonScreen {
    pub fn new(state: &State) -> Self {
        let first = &STEPS[0];
        let queue = first.queue.as_deref().unwrap_or_default();
        Self { sandbox: Sandbox::new(&first.board, queue, state), step: 0, has_missed: false }
    }

    /// Moves the lesson on, if the player has done its task since `before`.
    fn check(&mut self, before: &Game, state: &State, outbox: &mut Outbox) {
        let Some(step) = STEPS.get(self.step) else { return };
        let after = self.sandbox.game();
        let is_done = step.task.is_done(before, after);
        let has_missed = step.task == Task::Clear && after.stats().pieces > before.stats().pieces;
        if is_done {
            self.step += 1;
        } else if !has_missed {
            return;
        }
        self.has_missed = !is_done;
        match STEPS.get(self.step) {
            Some(Step { queue: Some(queue), board, .. }) => {
                self.sandbox = Sandbox::new(board, queue, state);
            }
            Some(_) => {}
            None => {
                outbox.set(LESSON, Value::Bool(false));
                outbox.ask(Ask::GuardInput);
            }
        }
    }
}

fn instruction(step: &Step, state: &State) -> String {
    if state.uses_gestures() {
        return step.touch.clone();
    }
    let mut text = step.keys.clone();
    for button in Button::ALL {
        let command = Command::Game(button);
        let label = match hints::key_hint(KeyGroup::Modern, command, state) {
            Some(hint) if !state.controls.touch => hint.key,
            _ => command.label().into(),
        };
        text = text.replace(&format!("{{{}}}", button.name()), &label);
    }
    text
}

impl Screen for LessonScreen {
    fn route(&self) -> Route {
        Route::Lesson
    }

    fn view(&self, state: &State) -> View {
        let mut view = View { kind: ScreenKind::Lesson, bar: vec![back()], ..View::default() };
        let mut stage = self.sandbox.stage(state);
        if let Some(step) = STEPS.get(self.step) {
            view.title = format!("Lesson {} of {}", self.step + 1, STEPS.len());
            view.announcement = instruction(step, state);
            if self.has_missed {
                view.announcement.insert_str(0, "Not quite. ");
            }
            let enter = Shortcut::key("Enter", "Enter");
            view.bar.push(Control::new("Skip", Message::Play).shortcut(Some(enter)));
            stage.message = Some(view.announcement.clone());
            if state.uses_gestures() {
                stage.gestures = hints::gestures(self.sandbox.game().rules());
                stage.gestures.retain(|hint| Some(hint.gesture) == step.gesture);
            }
        } else {
            view.title = "Lesson".into();
            let play = Control::new("Play", Message::Play).primary();
            let blocks = vec![
                Block::text("Full rows vanish. Keep the stack below the top."),
                Block::Buttons(vec![play, back()]),
            ];
            view.dialog = Some(Dialog::new(DialogKind::Ready, "That is all it takes", blocks));
        }
        View { stage: Some(stage), journey: Some(0.0), ..view }
    }

    fn update(&mut self, action: &Action, _: &State, outbox: &mut Outbox) {
        if let Some(Message::Play) = action.read() {
            outbox.set(LESSON, Value::Bool(false));
            // These are the rules whose keys have just been taught.
            outbox.replace(Route::Play(Plan::of_mode(&default_rules(), &ModeId::MARATHON)));
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        let before = self.sandbox.game().clone();
        self.sandbox.advance(state, outbox);
        self.check(&before, state, outbox);
    }

    fn next_wake(&self) -> Option<Time> {
        self.sandbox.next_wake()
    }

    fn steering(&self) -> Option<Steering> {
        (self.step < STEPS.len()).then(|| Steering::alone(self.sandbox.game().rules()))
    }

    fn game_keys(&self) -> Vec<KeyGroup> {
        vec![KeyGroup::Modern]
    }

    fn steer(
        &mut self,
        _: usize,
        button: Button,
        stroke: Stroke,
        state: &State,
        outbox: &mut Outbox,
    ) {
        let before = self.sandbox.game().clone();
        self.sandbox.steer(button, stroke, state, outbox);
        self.check(&before, state, outbox);
    }

    fn command(&mut self, command: Command, _: &State, outbox: &mut Outbox) {
        if command == Command::Pause {
            outbox.ask(Ask::Back);
        }
    }
}
