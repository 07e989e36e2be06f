//! The analysis board: every piece of a game, graded, with the better moves and how they go on.

mod idea;
mod line;
mod panel;

use linefall_bot::review::{self, Grade, Judgement, Line};
use linefall_engine::replay::{ReplayError, Timeline};
use linefall_engine::{Button, Game, Time};

use self::idea::Steered;
use super::{Screen, Steering, replays};
use crate::host::{Key, Stroke};
use crate::job::{Answer, JobId};
use crate::keys::{Command, KeyGroup};
use crate::outbox::{Ask, Outbox};
use crate::plan::Plan;
use crate::play::{Judging, shows_habits};
use crate::route::{Route, Source};
use crate::state::State;
use crate::store::GameId;
use crate::view::{self, Action, StageEvent, View};

/// How long each move of a line stays in view.
const MOVE_TIME: Time = Time::from_millis(900);

pub struct AnalysisScreen {
    source: Source,
    boards: Vec<Timeline>,
    seat: usize,
    judging: Judging,
    /// The game's id, if the log should have what is found on this board.
    to_log: Option<GameId>,
    /// Whether the keys that were pressed are worth counting. A finger's are not.
    counts_faults: bool,
    /// How many pieces came before the one that is showing.
    piece: usize,
    /// The game with that piece just in play.
    position: Game,
    chosen: Chosen,
    watching: Option<Watching>,
    idea: Idea,
}

/// Which move is on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Chosen {
    Played,
    /// One of the best, by its place.
    Best(usize),
    Idea,
}

/// The chosen move's line, while it plays on.
#[derive(Clone, Copy)]
struct Watching {
    /// The place in the line of the move that is showing.
    step: usize,
    /// When the next move comes. The last one stays.
    next_at: Option<Time>,
}

/// The player's own move for this piece.
enum Idea {
    None,
    Steered(Steered),
    Awaited(JobId),
    OutOfReach,
    Judged(Box<Judgement>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    Player(usize),
    Show(usize),
    Choose(Chosen),
    Watch,
    StopWatching,
    TryIdea,
    DropIdea,
    CancelIdea,
    Retry,
}

impl view::Message for Message {}

impl AnalysisScreen {
    pub fn new(
        source: Source,
        seat: Option<usize>,
        piece: Option<usize>,
        state: &State,
        outbox: &mut Outbox,
    ) -> Result<Self, ReplayError> {
        let boards = source.replay().verify()?;
        let own_seat = replays::own_seat(source.replay(), state);
        let seat = seat.unwrap_or(own_seat).min(boards.len() - 1);
        let piece = piece.unwrap_or(0).min(boards[seat].placed().len().saturating_sub(1));
        let mut to_log = None;
        if let Some(game) = source.id().and_then(|id| state.history.get(id))
            && seat == own_seat
            && shows_habits(game, &state.history)
            && !state.training.reports().contains_key(&game.id)
        {
            to_log = Some(game.id);
        }
        Ok(Self {
            judging: Judging::new(boards[seat].clone(), source.replay(), piece, outbox),
            position: review::position(&boards[seat], piece),
            source,
            boards,
            seat,
            to_log,
            counts_faults: state.can_hold_keys(),
            piece,
            chosen: Chosen::Played,
            watching: None,
            idea: Idea::None,
        })
    }

    fn last_piece(&self) -> usize {
        self.judging.piece_count().saturating_sub(1)
    }

    fn show(&mut self, piece: usize, outbox: &mut Outbox) {
        self.piece = piece.min(self.last_piece());
        self.position = review::position(self.judging.timeline(), self.piece);
        self.judging.wanted = self.piece;
        self.chosen = Chosen::Played;
        self.watching = None;
        self.idea = Idea::None;
        outbox.animate(StageEvent::Jumped);
    }

    /// The judgement that the chosen move is part of.
    fn judgement(&self) -> Option<&Judgement> {
        match &self.idea {
            Idea::Judged(judgement) if self.chosen == Chosen::Idea => Some(judgement),
            _ => self.judging.get(self.piece),
        }
    }

    /// The chosen move, and how it goes on.
    fn line(&self) -> Option<&Line> {
        let judgement = self.judgement()?;
        match self.chosen {
            Chosen::Played | Chosen::Idea => Some(&judgement.played),
            Chosen::Best(place) => judgement.best.get(place),
        }
    }

    /// The next piece that has `grade`, going round from the end to the start.
    fn next_with(&self, grade: Grade) -> Option<usize> {
        let of_grade = || self.judging.judgements().filter(|it| it.played.grade == grade);
        let next = of_grade().find(|it| it.index > self.piece).or_else(|| of_grade().next());
        next.map(|it| it.index)
    }

    fn watch(&mut self, step: usize, now: Time) {
        let has_more = self.line().is_some_and(|line| step + 1 < line.moves.len());
        self.watching = Some(Watching { step, next_at: has_more.then_some(now + MOVE_TIME) });
    }

    /// Has the idea graded, once its piece is down.
    fn check_idea(&mut self, outbox: &mut Outbox) {
        if let Idea::Steered(steered) = &self.idea
            && let Some(choice) = steered.placed()
        {
            self.idea = Idea::Awaited(self.judging.judge_idea(self.piece, choice, outbox));
            outbox.animate(StageEvent::Jumped);
            outbox.ask(Ask::GuardInput);
        }
    }
}

impl Screen for AnalysisScreen {
    fn route(&self) -> Route {
        Route::Review {
            source: self.source.clone(),
            seat: (self.boards.len() > 1).then_some(self.seat),
            piece: (self.piece > 0).then_some(self.piece),
        }
    }

    fn view(&self, state: &State) -> View {
        panel::view(self, state)
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        let Some(message) = action.read() else { return };
        match message {
            Message::Player(seat) if seat == self.seat => {}
            Message::Player(seat) => outbox.replace(Route::Review {
                source: self.source.clone(),
                seat: Some(seat),
                piece: None,
            }),
            Message::Show(piece) => self.show(piece, outbox),
            Message::Choose(chosen) => {
                self.chosen = chosen;
                self.watching = None;
                if matches!(self.idea, Idea::OutOfReach) {
                    self.idea = Idea::None;
                }
            }
            Message::Watch => self.watch(0, state.now),
            Message::StopWatching => self.watching = None,
            Message::TryIdea => {
                self.show(self.piece, outbox);
                if let Some(steered) = Steered::new(&self.position, state) {
                    self.idea = Idea::Steered(steered);
                }
            }
            Message::DropIdea => self.steer(0, Button::HardDrop, Stroke::Tap, state, outbox),
            Message::CancelIdea => self.idea = Idea::None,
            Message::Retry => {
                let timeline = self.judging.timeline();
                let moment = timeline.after_pieces(self.piece);
                outbox.open(Route::Play(Plan::take_over(timeline, moment)));
            }
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn step_back(&mut self, _: &State, _: &mut Outbox) -> bool {
        let was_steering = self.steering().is_some();
        if was_steering {
            self.idea = Idea::None;
        }
        was_steering
    }

    fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        if let Some(Watching { step, next_at: Some(next_at) }) = self.watching
            && next_at <= state.now
        {
            self.watch(step + 1, state.now);
        }
        if let Idea::Steered(steered) = &mut self.idea {
            steered.advance(state, outbox);
            self.check_idea(outbox);
        }
    }

    fn next_wake(&self) -> Option<Time> {
        match &self.idea {
            Idea::Steered(steered) => steered.next_wake(),
            _ => self.watching?.next_at,
        }
    }

    /// The arrows step through the game, as on any analysis board.
    fn key(&mut self, key: &Key, _: Stroke, _: &State, outbox: &mut Outbox) -> bool {
        if self.steering().is_some() || key.control {
            return false;
        }
        let piece = match key.code.as_str() {
            "ArrowLeft" => self.piece.saturating_sub(1),
            "ArrowRight" => self.piece + 1,
            "Home" => 0,
            "End" => self.last_piece(),
            _ => return false,
        };
        self.show(piece, outbox);
        true
    }

    fn steering(&self) -> Option<Steering> {
        matches!(self.idea, Idea::Steered(_)).then(|| Steering::alone(self.position.rules()))
    }

    fn game_keys(&self) -> Vec<KeyGroup> {
        vec![KeyGroup::of(self.position.rules())]
    }

    fn steer(
        &mut self,
        _: usize,
        button: Button,
        stroke: Stroke,
        state: &State,
        outbox: &mut Outbox,
    ) {
        if let Idea::Steered(steered) = &mut self.idea {
            steered.steer(button, stroke, state, outbox);
            self.check_idea(outbox);
        }
    }

    fn command(&mut self, command: Command, _: &State, _: &mut Outbox) {
        if command == Command::Pause {
            self.idea = Idea::None;
        }
    }

    fn worked(&mut self, id: JobId, answer: &Answer, outbox: &mut Outbox) {
        if let (Idea::Awaited(job), Answer::Judged { judgement, .. }) = (&self.idea, answer)
            && *job == id
        {
            self.idea = judgement.clone().map_or(Idea::OutOfReach, Idea::Judged);
            if judgement.is_some() {
                self.chosen = Chosen::Idea;
                self.watching = None;
            }
        } else if self.judging.answer(id, answer, outbox)
            && let Some(game) = self.to_log.take()
        {
            outbox.ask(Ask::Log(self.judging.findings(game)));
        }
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        self.judging.work_failed();
        if matches!(self.idea, Idea::Awaited(_)) {
            self.idea = Idea::None;
        }
    }
}
