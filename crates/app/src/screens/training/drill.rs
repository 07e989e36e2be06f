//! The screen on which a task is played: its board, its hints, undo and restart.

use linefall_engine::task::TaskError;
use linefall_engine::{Button, Rules, Time};

use super::hint::Hint;
use crate::draw::hints;
use crate::host::Stroke;
use crate::job::{Answer, JobId};
use crate::keys::{Command, KeyGroup};
use crate::link::LinkError;
use crate::outbox::{Ask, Outbox};
use crate::play::TaskBoard;
use crate::route::Route;
use crate::screens::parts::page;
use crate::screens::{Screen, Steering};
use crate::state::State;
use crate::view::{
    self, Action, Block, Control, Gesture, GestureHint, Icon, ScreenKind, SeatView, View,
};

/// The list of gestures is written on the board, and would hide a higher stack.
const ROWS_UNDER_GESTURES: usize = 9;

/// Why a drill cannot open.
#[derive(Debug, thiserror::Error)]
pub enum DrillError {
    #[error("the {0} in this link is not one that Linefall knows")]
    Unknown(&'static str),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Task(#[from] TaskError),
}

/// A task that is being tried, and the help that it has had.
pub struct Attempt {
    pub board: TaskBoard,
    pub hint: Hint,
    /// Whether the player has asked for a hint, or taken anything back.
    pub was_helped: bool,
}

impl Attempt {
    pub fn new(board: TaskBoard) -> Self {
        Self { board, hint: Hint::default(), was_helped: false }
    }
}

/// What makes a puzzle differ from a lesson, a rush or an opener.
pub trait Drill {
    fn route(&self) -> Route;

    fn title(&self) -> String;

    /// The panel beside the board.
    fn panel(&self, attempt: &Attempt, state: &State) -> Vec<Block>;

    /// Adds a guide or figures to the board.
    fn decorate(&self, _seat: &mut SeatView, _attempt: &Attempt, _state: &State) {}

    /// A piece has been placed or held.
    fn moved(&mut self, attempt: &mut Attempt, state: &State, outbox: &mut Outbox);

    /// The player has asked for a hint.
    fn hinted(&mut self, _outbox: &mut Outbox) {}

    /// The player has taken moves back.
    fn went_back(&mut self, _attempt: &mut Attempt) {}

    /// One of its own controls was used.
    fn update(&mut self, _: &Action, _: &mut Attempt, _state: &State, _outbox: &mut Outbox) {}

    /// Whether the keys belong to the piece.
    fn is_playing(&self, attempt: &Attempt) -> bool {
        attempt.board.is_open()
    }

    /// Whether a finger is told its gestures before the first move.
    fn shows_gestures(&self, state: &State) -> bool {
        state.history.own_games().next().is_none()
    }

    /// Whether hints, undo and restart may be used.
    fn allows_help(&self) -> bool {
        true
    }

    fn advance(&mut self, _attempt: &mut Attempt, _state: &State, _outbox: &mut Outbox) {}

    /// When its own clock next needs drawing.
    fn next_wake(&self) -> Option<Time> {
        None
    }
}

/// The help that any drill may offer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    Hint,
    Undo,
    Restart,
}

impl view::Message for Help {}

impl Help {
    /// Its button, with the player's own key for it.
    pub fn control(self, state: &State) -> Control {
        let (command, icon) = match self {
            Self::Hint => (Command::Hint, Icon::Hint),
            Self::Undo => (Command::Undo, Icon::Undo),
            Self::Restart => (Command::Restart, Icon::Restart),
        };
        let shortcut = hints::shortcut(KeyGroup::Modern, command, state);
        Control::new(command.label(), self).icon(icon).shortcut(shortcut)
    }
}

/// A button whose key is the first of `letters` that does nothing in a game.
pub fn keyed(control: Control, letters: &str, state: &State) -> Control {
    control.shortcut(hints::free_letter(letters, &[KeyGroup::Modern], state))
}

/// What a finger can do, in the words that lessons and hints use.
fn gestures(rules: &Rules) -> Vec<GestureHint> {
    let mut all = Vec::new();
    for hint in hints::gestures(rules) {
        let texts = match hint.gesture {
            Gesture::Tap => vec!["Tap right: clockwise", "Tap left: the other way"],
            Gesture::DragDown => vec!["Drag down: soft drop"],
            _ => vec![hint.text],
        };
        all.extend(texts.into_iter().map(|text| GestureHint { text, ..hint }));
    }
    all
}

pub struct DrillScreen {
    drill: Box<dyn Drill>,
    attempt: Attempt,
}

impl DrillScreen {
    pub fn new(drill: impl Drill + 'static, attempt: Attempt) -> Self {
        Self { drill: Box::new(drill), attempt }
    }

    fn is_playing(&self) -> bool {
        self.drill.is_playing(&self.attempt)
    }

    fn moved(&mut self, state: &State, outbox: &mut Outbox) {
        self.attempt.hint.position_changed(&self.attempt.board);
        self.drill.moved(&mut self.attempt, state, outbox);
        if !self.is_playing() {
            outbox.ask(Ask::GuardInput);
        }
    }

    fn help(&mut self, help: Help, state: &State, outbox: &mut Outbox) {
        let Attempt { board, hint, was_helped } = &mut self.attempt;
        if !self.drill.allows_help() {
            return;
        }
        match help {
            Help::Hint if !board.is_open() => return,
            Help::Hint => hint.show_more(board, outbox),
            Help::Undo | Help::Restart if board.is_untouched() => return,
            Help::Undo => board.undo(state, outbox),
            Help::Restart => board.go_back_to(0, state, outbox),
        }
        *was_helped = true;
        if help == Help::Hint {
            self.drill.hinted(outbox);
        } else {
            *hint = Hint::default();
            self.drill.went_back(&mut self.attempt);
        }
    }
}

impl Screen for DrillScreen {
    fn route(&self) -> Route {
        self.drill.route()
    }

    fn view(&self, state: &State) -> View {
        let Attempt { board, hint, .. } = &self.attempt;
        let mut stage = board.stage(state);
        self.drill.decorate(&mut stage.seats[0], &self.attempt, state);
        hint.draw(&mut stage.seats[0], board, state);
        let has_room = board.game().board().height() <= ROWS_UNDER_GESTURES;
        let is_starting = self.is_playing() && board.is_untouched();
        if is_starting && has_room && state.uses_gestures() && self.drill.shows_gestures(state) {
            stage.gestures = gestures(board.game().rules());
        }

        let blocks = self.drill.panel(&self.attempt, state);
        let mut spoken = Vec::new();
        for block in &blocks {
            if let Block::Heading(words) | Block::Text(words, _) = block {
                spoken.push(words.as_str());
            }
        }
        View {
            stage: Some(stage),
            announcement: spoken.join(" "),
            journey: Some(0.0),
            ..page(ScreenKind::Drill, self.drill.title(), blocks)
        }
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        match action.read() {
            Some(help) => self.help(help, state, outbox),
            None => self.drill.update(action, &mut self.attempt, state, outbox),
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        self.drill.advance(&mut self.attempt, state, outbox);
        if self.is_playing() && self.attempt.board.advance(state, outbox) {
            self.moved(state, outbox);
        }
    }

    fn next_wake(&self) -> Option<Time> {
        if !self.is_playing() {
            return None;
        }
        [self.drill.next_wake(), self.attempt.board.next_wake()].into_iter().flatten().min()
    }

    fn steering(&self) -> Option<Steering> {
        self.is_playing().then(|| Steering::alone(self.attempt.board.game().rules()))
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
        if self.is_playing() && self.attempt.board.steer(button, stroke, state, outbox) {
            self.moved(state, outbox);
        }
    }

    fn command(&mut self, command: Command, state: &State, outbox: &mut Outbox) {
        match command {
            Command::Pause => outbox.ask(Ask::Back),
            Command::Hint => self.help(Help::Hint, state, outbox),
            Command::Undo => self.help(Help::Undo, state, outbox),
            Command::Restart => self.help(Help::Restart, state, outbox),
            _ => {}
        }
    }

    fn worked(&mut self, id: JobId, answer: &Answer, _: &mut Outbox) {
        self.attempt.hint.answer(id, answer, &mut self.attempt.board);
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        self.attempt.hint = Hint::default();
    }
}
