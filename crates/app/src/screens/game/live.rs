//! How a game moves from one phase to the next, and what is stored on the way.

use std::sync::Arc;

use linefall_engine::replay::{Replay, Timeline};
use linefall_engine::{Goal, Outcome, Time};

use super::{Best, GameScreen, Phase, fresh_results};
use crate::keys::Command;
use crate::outbox::{Ask, Outbox};
use crate::plan::{DAY, Opponent, RESTARTED_OPTION, Start};
use crate::play::{Clock, note_taken_back};
use crate::route::Source;
use crate::rulesets::is_from_an_article;
use crate::screens::Screen;
use crate::settings::{COUNTDOWN, EXPERT_FIGURES, LAST_MODE, LAST_RULES};
use crate::sound::Sound;
use crate::state::State;
use crate::store::{Request, Value, rules_key};
use crate::view::StageEvent;

/// A wake that is this late means that the machine slept. The game pauses where it was.
const ASLEEP: Time = Time::from_millis(10_000);
/// How long the results wait for storage.
const SAVE_PATIENCE: Time = Time::from_millis(2000);

impl GameScreen {
    /// Starts the game, or goes on after a pause.
    pub(super) fn go(&mut self, state: &State, outbox: &mut Outbox) {
        let is_yesterdays = self.plan.mode.daily && self.id.played_at / DAY != state.today();
        if matches!(self.phase, Phase::Ready) && is_yesterdays {
            self.restart(state, outbox);
        } else {
            self.count_down(state, outbox);
        }
    }

    pub(super) fn count_down(&mut self, state: &State, outbox: &mut Outbox) {
        self.remember_for_home(state, outbox);
        let beats = if self.starts_at_once() { 0 } else { state.settings.number(COUNTDOWN) as u8 };
        self.phase = Phase::Live { clock: Clock::new(state.now, beats, self.session.now()), beats };
        self.beat(beats, state, outbox);
    }

    /// The articles' own games start at once, as the originals did, and so does one with no hurry.
    fn starts_at_once(&self) -> bool {
        match self.session.game().goal() {
            Goal::Endless => is_from_an_article(&self.plan.rules) || self.plan.people() == 0,
            goal => goal == Goal::Zen,
        }
    }

    /// Makes this the game that Play starts, if it is one that can simply be played again.
    fn remember_for_home(&self, state: &State, outbox: &mut Outbox) {
        let plan = &self.plan;
        let is_plain = plan.start == Start::Fresh && plan.opponent == Opponent::Nobody;
        let key = rules_key(&plan.rules);
        if is_plain && !plan.mode.daily && state.stored.variants.rules_for(&key).is_some() {
            outbox.set(LAST_RULES, Value::Text(key));
            outbox.set(LAST_MODE, Value::Text(plan.mode.id.as_str().into()));
        }
    }

    /// The countdown has reached `beats`.
    fn beat(&mut self, beats: u8, state: &State, outbox: &mut Outbox) {
        if beats > 0 {
            return outbox.sound(Sound::Count);
        }
        outbox.sound(Sound::Go);
        outbox.animate(StageEvent::Go);
        self.session.take_up_held_keys(state);
        self.session.run(self.session.now(), outbox);
    }

    /// Runs the countdown and the boards up to the present.
    pub(super) fn run(&mut self, state: &State, outbox: &mut Outbox) {
        let Phase::Live { clock, beats } = self.phase else { return };
        if self.next_wake().is_some_and(|wake| state.now > wake + ASLEEP) {
            return self.pause(outbox);
        }
        let left = clock.beats_left(state.now);
        if left < beats {
            self.phase = Phase::Live { clock, beats: left };
            self.beat(left, state, outbox);
        }
        if left == 0 {
            self.session.run(clock.game_time(state.now), outbox);
            self.digest(state, outbox);
        }
    }

    pub(super) fn pause(&mut self, outbox: &mut Outbox) {
        if matches!(self.phase, Phase::Live { .. }) {
            self.session.release_all();
            self.phase = Phase::Paused;
            self.save_progress(outbox);
        }
    }

    pub(super) fn restart(&mut self, state: &State, outbox: &mut Outbox) {
        if matches!(self.phase, Phase::Saving { .. }) {
            return;
        }
        if !self.session.round().is_over() {
            self.session.note.options.insert(RESTARTED_OPTION.into(), "yes".into());
        }
        self.store(outbox);
        match Self::started(self.plan.clone(), state, outbox) {
            Ok(fresh) => *self = fresh,
            Err(error) => outbox.problem(error),
        }
    }

    /// Acts on what has happened on the boards.
    pub(super) fn digest(&mut self, state: &State, outbox: &mut Outbox) {
        let happened = self.session.report(state, outbox);
        self.is_played |= happened.own_lock;
        if let Some(coach) = &mut self.coach {
            let timeline = self.session.timeline();
            if happened.hold {
                coach.held(timeline.game(), outbox);
            }
            if happened.own_lock {
                match coach.judge(timeline, state.can_hold_keys()) {
                    Some(earlier) => {
                        outbox.sound(Sound::Fault);
                        note_taken_back(&mut self.session.note);
                        return self.jump(earlier, state, outbox);
                    }
                    None => coach.placed(timeline, outbox),
                }
            }
        }
        if let Best::Here(rival) = &mut self.best {
            rival.follow(self.session.game());
        }
        if happened.own_lock {
            self.count_finesse(state);
        }
        if self.session.round().is_over() {
            self.round_over(state, outbox);
        } else if happened.lock {
            self.save_progress(outbox);
        }
    }

    fn count_finesse(&mut self, state: &State) {
        if state.settings.is_on(EXPERT_FIGURES) {
            self.finesse.follow(self.session.timeline());
        }
    }

    /// Hint, undo or redo.
    pub(super) fn help(&mut self, command: Command, state: &State, outbox: &mut Outbox) {
        let is_open = matches!(self.phase, Phase::Live { beats: 0, .. } | Phase::ToppedOut);
        let (Some(coach), true) = (&mut self.coach, is_open) else { return };
        let timeline = self.session.timeline();
        let other = match command {
            Command::Undo => coach.undo(timeline),
            Command::Redo => coach.redo(timeline),
            _ => return coach.ask_for_hint(timeline.game(), self.session.aim(), outbox),
        };
        if let Some(other) = other {
            self.jump(other, state, outbox);
        }
    }

    /// Goes on from another moment of the game.
    fn jump(&mut self, timeline: Timeline, state: &State, outbox: &mut Outbox) {
        self.session.jump(timeline, outbox);
        self.phase = Phase::Live { clock: Clock::new(state.now, 0, self.session.now()), beats: 0 };
        if let Some(coach) = &mut self.coach {
            coach.position_changed(self.session.game(), outbox);
        }
        self.count_finesse(state);
        self.journal.make_stale();
        self.save_progress(outbox);
    }

    fn round_over(&mut self, state: &State, outbox: &mut Outbox) {
        outbox.ask(Ask::GuardInput);
        let has_lost = self.session.game().outcome() == Some(Outcome::Lost);
        if has_lost && self.coach.is_some() && self.is_worth_keeping() {
            self.phase = Phase::ToppedOut;
            self.save_progress(outbox);
        } else {
            self.finish(state, outbox);
        }
    }

    /// Ends the game. Its results show once it is stored.
    pub(super) fn finish(&mut self, state: &State, outbox: &mut Outbox) {
        let ended_by_itself = matches!(self.phase, Phase::Live { .. });
        match self.store(outbox) {
            Some(replay) => {
                let until = state.now + SAVE_PATIENCE;
                self.phase = Phase::Saving { replay: Arc::new(replay), until, ended_by_itself };
            }
            None => {
                self.phase = Phase::Paused;
                self.is_played = false;
                outbox.replace(fresh_results(Source::Link(Arc::new(self.session.replay()))));
            }
        }
    }

    pub(super) fn show_results(&mut self, outbox: &mut Outbox) {
        if let Phase::Saving { replay, ended_by_itself, .. } = &self.phase {
            if *ended_by_itself {
                outbox.ask(Ask::GuardInput);
            }
            outbox.replace(fresh_results(Source::Loaded(self.id, replay.clone())));
        }
    }

    fn is_worth_keeping(&self) -> bool {
        let has_pieces = |board: &Timeline| !board.placed().is_empty();
        self.is_played && self.session.round().boards().iter().any(has_pieces)
    }

    pub(super) fn save_progress(&mut self, outbox: &mut Outbox) {
        if self.is_worth_keeping() {
            self.journal.update(&self.session, outbox);
        } else {
            self.journal.close(Request::Discard, outbox);
        }
    }

    /// Moves the game into the history, if it is worth keeping. Returns what was stored.
    pub(super) fn store(&mut self, outbox: &mut Outbox) -> Option<Replay> {
        if !self.is_worth_keeping() {
            self.journal.close(Request::Discard, outbox);
            return None;
        }
        let replay = self.session.replay();
        outbox.store(Request::Finish(replay.clone()));
        self.journal = Default::default();
        Some(replay)
    }
}
