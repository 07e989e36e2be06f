//! A game, from its title screen to its last piece.

mod live;
mod view;

use std::sync::Arc;

use linefall_engine::replay::{Replay, ReplayError};
use linefall_engine::{Button, Time};

use super::{Screen, Steering};
use crate::host::{Key, Stroke};
use crate::job::{Answer, JobId};
use crate::keys::{Command, KeyGroup};
use crate::modes::Measure;
use crate::outbox::Outbox;
use crate::plan::{Opponent, Plan, Start};
use crate::play::{Clock, Coach, FinesseCount, Journal, Rival, Session};
use crate::progress::Category;
use crate::route::{Route, Source};
use crate::state::State;
use crate::store::{GameId, Reply, Request};
use crate::view::{Action, Tone, View};

pub struct GameScreen {
    plan: Plan,
    id: GameId,
    session: Session,
    phase: Phase,
    journal: Journal,
    coach: Option<Coach>,
    best: Best,
    finesse: FinesseCount,
    /// Whether a person has placed a piece. A game in which nobody has is not stored.
    is_played: bool,
    hides_next: bool,
}

enum Phase {
    /// Waiting for a key.
    Ready,
    /// Counting down while there are `beats`, and then running.
    Live {
        clock: Clock,
        beats: u8,
    },
    Paused,
    /// A game with undo has topped out, and the player can still take that back.
    ToppedOut,
    /// The results wait for the game to be stored, but only `until`.
    Saving {
        replay: Arc<Replay>,
        until: Time,
        ended_by_itself: bool,
    },
}

/// The player's best game in this one's category.
enum Best {
    None,
    Awaited(GameId, Measure),
    Here(Box<Rival>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Message {
    /// Starts, or goes on after a pause.
    Go,
    /// The same as a bound key.
    Command(Command),
    End,
}

impl crate::view::Message for Message {}

impl GameScreen {
    /// A game that waits for a key.
    pub fn ready(plan: Plan, state: &State, outbox: &mut Outbox) -> Result<Self, ReplayError> {
        let session = Session::new(&plan, state, outbox)?;
        let id = GameId::of_note(&session.note);
        Ok(Self::new(plan, id, session, state, outbox))
    }

    /// A game at its countdown.
    pub fn started(plan: Plan, state: &State, outbox: &mut Outbox) -> Result<Self, ReplayError> {
        let mut screen = Self::ready(plan, state, outbox)?;
        screen.count_down(state, outbox);
        Ok(screen)
    }

    /// A game that was cut off, paused where it was.
    pub fn resumed(
        replay: &Replay,
        state: &State,
        outbox: &mut Outbox,
    ) -> Result<Self, ReplayError> {
        let session = Session::resume(replay, outbox)?;
        let mut screen = Self::new(Plan::of(replay), GameId::of(replay), session, state, outbox);
        if let Opponent::Program(name) = &screen.plan.opponent
            && state.program.as_ref() != Some(name)
        {
            let news = format!("{name} is not running, so the built-in bot plays its board.");
            outbox.tell(news, Tone::Plain, None);
        }
        screen.is_played = true;
        screen.phase = Phase::Paused;
        screen.session.release_all();
        screen.save_progress(outbox);
        Ok(screen)
    }

    fn new(
        mut plan: Plan,
        id: GameId,
        session: Session,
        state: &State,
        outbox: &mut Outbox,
    ) -> Self {
        if plan.is_versus() {
            // A match keeps its length, even if the setting is changed between two rounds.
            plan.options.first_to = Some(session.round().format().first_to);
        }
        Self {
            coach: plan.mode.help.map(Coach::new),
            best: Best::ask_for(&plan, state, outbox),
            plan,
            id,
            session,
            phase: Phase::Ready,
            journal: Journal::default(),
            finesse: FinesseCount::default(),
            is_played: false,
            hides_next: false,
        }
    }

    fn people(&self) -> Steering {
        Steering { rules: self.plan.rules.clone(), people: self.plan.people().max(1) }
    }
}

impl Best {
    fn ask_for(plan: &Plan, state: &State, outbox: &mut Outbox) -> Self {
        if plan.opponent != Opponent::Nobody || plan.is_assisted() {
            return Self::None;
        }
        let Some(category) = Category::of_plan(plan, &state.settings) else { return Self::None };
        let Some(best) = state.history.best(&category) else { return Self::None };
        outbox.store(Request::Load(best.id));
        Self::Awaited(best.id, category.measure)
    }
}

impl Screen for GameScreen {
    fn route(&self) -> Route {
        if !self.journal.is_started() && !matches!(self.phase, Phase::Saving { .. }) {
            return Route::Ready(self.plan.clone());
        }
        // The journal has the rest, and an address should be short.
        let is_short =
            self.plan.start == Start::Fresh && !matches!(self.plan.opponent, Opponent::Ghost(_));
        Route::Resume { id: self.id, replay: None, otherwise: is_short.then(|| self.plan.clone()) }
    }

    fn view(&self, state: &State) -> View {
        view::view(self, state)
    }

    fn update(&mut self, action: &Action, state: &State, outbox: &mut Outbox) {
        match (action.read(), &self.phase) {
            (Some(Message::Go), Phase::Ready | Phase::Paused) => self.go(state, outbox),
            (Some(Message::End), Phase::Paused | Phase::ToppedOut) => self.finish(state, outbox),
            (Some(Message::Command(command)), _) => self.command(command, state, outbox),
            _ => {}
        }
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn away(&mut self, _: &State, outbox: &mut Outbox) {
        self.pause(outbox);
    }

    fn step_back(&mut self, _: &State, outbox: &mut Outbox) -> bool {
        let is_playing = matches!(self.phase, Phase::Live { .. }) && self.plan.people() > 0;
        self.pause(outbox);
        is_playing
    }

    fn leave(&mut self, _: &State, outbox: &mut Outbox) {
        self.pause(outbox);
        if matches!(self.phase, Phase::ToppedOut) {
            self.store(outbox);
        } else {
            self.journal.close(Request::Suspend, outbox);
        }
    }

    fn advance(&mut self, state: &State, outbox: &mut Outbox) {
        match self.phase {
            Phase::Live { .. } => self.run(state, outbox),
            Phase::Saving { until, .. } if state.now >= until => self.show_results(outbox),
            _ => {}
        }
    }

    fn next_wake(&self) -> Option<Time> {
        match self.phase {
            Phase::Live { clock, beats: 0 } => Some(clock.host_time(self.session.next_wake()?)),
            Phase::Live { clock, beats } => Some(clock.end_of_beat(beats)),
            Phase::Saving { until, .. } => Some(until),
            Phase::Ready | Phase::Paused | Phase::ToppedOut => None,
        }
    }

    fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Live { beats: 0, .. })
    }

    /// On the title screen any key starts the game, but for those that have a use of their own.
    fn key(&mut self, key: &Key, stroke: Stroke, state: &State, outbox: &mut Outbox) -> bool {
        let is_fresh_press = stroke != Stroke::Repeat && !key.control;
        if !matches!(self.phase, Phase::Ready)
            || !is_fresh_press
            || view::offers_resume(self, state)
        {
            return false;
        }
        let command = state.settings.command(KeyGroup::of(&self.plan.rules), &key.code);
        let is_plain_letter = key.letter.is_some_and(|letter| !"mMgG".contains(letter));
        let starts = matches!(command, Some(Command::Game(_))) || is_plain_letter;
        if starts {
            self.go(state, outbox);
        }
        starts
    }

    fn steering(&self) -> Option<Steering> {
        matches!(self.phase, Phase::Live { .. }).then(|| self.people())
    }

    fn game_keys(&self) -> Vec<KeyGroup> {
        self.people().key_groups()
    }

    fn steer(
        &mut self,
        seat: usize,
        button: Button,
        stroke: Stroke,
        state: &State,
        outbox: &mut Outbox,
    ) {
        if matches!(self.phase, Phase::Live { beats: 0, .. }) {
            self.session.steer(seat, button, stroke);
            self.digest(state, outbox);
        }
    }

    fn command(&mut self, command: Command, state: &State, outbox: &mut Outbox) {
        match command {
            Command::Pause => self.pause(outbox),
            Command::Restart => self.restart(state, outbox),
            Command::Preview => self.hides_next = !self.hides_next,
            Command::Hint | Command::Undo | Command::Redo => self.help(command, state, outbox),
            Command::Game(_) => {}
        }
    }

    fn stored(&mut self, reply: &Reply, _: &State, outbox: &mut Outbox) {
        match (reply, &self.best) {
            (Reply::Saved(id) | Reply::NotSaved(id), _) if *id == self.id => {
                self.show_results(outbox)
            }
            (Reply::Loaded(id, replay), Best::Awaited(awaited, measure)) if id == awaited => {
                self.best = match replay.tracks[0].verify() {
                    Ok(timeline) => Best::Here(Box::new(Rival::new(timeline, *measure))),
                    Err(_) => Best::None,
                };
            }
            _ => {}
        }
    }

    fn worked(&mut self, id: JobId, answer: &Answer, _: &mut Outbox) {
        let Answer::Moves(moves) = answer else { return };
        self.session.answer(id, moves);
        if let Some(coach) = &mut self.coach {
            coach.answer(id, moves);
        }
    }

    fn work_failed(&mut self, _: &mut Outbox) {
        self.session.work_failed();
        if let Some(coach) = &mut self.coach {
            coach.work_failed();
        }
    }
}

/// The route of the results of a game that has just ended.
fn fresh_results(source: Source) -> Route {
    Route::Results { source, is_fresh: true }
}
