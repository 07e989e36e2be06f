//! The countdown, the running clock, and the pause.

use linefall_engine::replay::{Moment, Timeline};
use linefall_engine::{Button, Goal, Look, Setup, Time};

use super::{Phase, Session};
use crate::context::Context;
use crate::play::player::Player;
use crate::settings::{COUNTDOWN, LAST_MODE, LAST_RULES};
use crate::store::Value;
use crate::{Cue, Effect, Stroke};

const BEAT: Time = Time::from_millis(400);
/// A wake that is this late means that the machine slept. The game pauses where it was.
const ASLEEP: Time = Time::from_millis(10_000);

impl Session {
    pub(super) fn count_down(&mut self, cx: &mut Context) {
        let usual = self.plan.is_plain() && self.plan.mode.measure().is_some();
        if let Some(name) = self.plan.rules.name().filter(|_| usual) {
            cx.set(LAST_RULES, Value::Text(name.into()));
            cx.set(LAST_MODE, Value::Text(self.plan.mode.name.into()));
        }
        // The articles' own games start at once, as the originals did, and so does one with no hurry.
        let article = matches!(self.plan.rules.look(), Look::Flat | Look::Snow);
        let at_once = match self.players[0].game().goal() {
            Goal::Endless => article || self.plan.people() == 0,
            goal => goal == Goal::Zen,
        };
        self.beat(if at_once { 0 } else { cx.settings.number(COUNTDOWN) as u8 }, cx.now, cx);
    }

    fn beat(&mut self, left: u8, at: Time, cx: &mut Context) {
        if left > 0 {
            self.phase = Phase::Countdown(left, at + BEAT);
            return cx.effects.push(Effect::Sound(Cue::Count));
        }
        cx.effects.push(Effect::Sound(Cue::Go));
        let from = self.players[0].timeline.end().at;
        self.phase = Phase::Running { since: at, from };
        for (seat, player) in self.players.iter_mut().enumerate() {
            if player.is_person() {
                take_up_held_keys(player, seat, cx);
            }
        }
        self.digest(cx);
    }

    pub(super) fn pause(&mut self, cx: &mut Context) {
        if matches!(self.phase, Phase::Countdown(..) | Phase::Running { .. }) {
            self.players
                .iter_mut()
                .filter(|player| player.is_person())
                .for_each(Player::release_all);
            self.phase = Phase::Paused;
            self.save_progress(cx);
        }
    }

    pub(super) fn run(&mut self, cx: &mut Context) {
        if self.wake().is_some_and(|wake| cx.now > wake + ASLEEP) {
            return self.pause(cx);
        }
        while let Phase::Countdown(left, next) = self.phase
            && next <= cx.now
        {
            self.beat(left - 1, next, cx);
        }
        // Each step ends at an input of a bot or a ghost, so junk crosses over when it is sent.
        while let Phase::Running { since, from } = self.phase {
            let now = (from + (cx.now - since)).round_millis();
            let due = self.players.iter().filter_map(Player::due).min().filter(|&due| due <= now);
            self.players.iter_mut().for_each(|player| player.step(due.unwrap_or(now)));
            self.digest(cx);
            if due.is_none() {
                return self.best.iter_mut().for_each(|best| best.advance(now));
            }
        }
    }

    pub(super) fn wake(&self) -> Option<Time> {
        match self.phase {
            Phase::Countdown(_, next) => Some(next),
            Phase::Running { since, from } => {
                let wake = self.players.iter().filter_map(Player::next_wake).min()?;
                Some(since + (wake - from))
            }
            _ => None,
        }
    }
}

/// Gives the game the keys that went down during the countdown.
fn take_up_held_keys(player: &mut Player, seat: usize, cx: &Context) {
    let held = cx.held.buttons(seat);
    let recording = player.timeline.recording();
    if player.timeline.end() == Moment::default() {
        // A game that starts with a direction down has it charged.
        let setup = Setup { held, ..recording.setup.clone() };
        if let Ok(timeline) = Timeline::new(&recording.rules, &setup) {
            player.timeline = timeline;
        }
    } else {
        player.release_all();
        let moves = [Button::Left, Button::Right, Button::SoftDrop].into_iter();
        moves
            .filter(|&button| held.has(button))
            .for_each(|button| player.steer(button, Stroke::Down));
    }
}
