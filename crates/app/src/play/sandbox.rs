//! A board with no gravity and no end, which is not recorded: for the lesson and the settings.

use linefall_engine::replay::Timeline;
use linefall_engine::{Button, Event, Goal, Rules, Setup, Time};

use super::player::{Driver, Player};
use crate::context::Context;
use crate::view::{Seat, Stage};
use crate::{Stroke, draw};

pub struct Sandbox {
    player: Player,
    started: Time,
}

impl Sandbox {
    /// `rules` are continuous, and `setup` suits them.
    pub fn new(rules: &Rules, setup: Setup, cx: &Context) -> Self {
        let setup = Setup { goal: Goal::Zen, handling: cx.settings.handling(), ..setup };
        let timeline = Timeline::new(rules, &setup).expect("the app's own setups suit their rules");
        Self { player: Player::new(timeline, Driver::Person), started: cx.now }
    }

    pub fn rules(&self) -> &Rules {
        self.player.game().rules()
    }

    pub fn advance(&mut self, cx: &mut Context) -> Vec<Event> {
        self.player.step(cx.now - self.started);
        self.player.digest(true, cx)
    }

    pub fn steer(&mut self, button: Button, stroke: Stroke, cx: &mut Context) -> Vec<Event> {
        self.player.steer(button, stroke);
        self.player.digest(true, cx)
    }

    pub fn next_wake(&self) -> Option<Time> {
        self.player.next_wake().map(|wake| self.started + wake)
    }

    pub fn is_moving(&self, cx: &Context) -> bool {
        self.player.feedback.is_moving(cx.now)
    }

    pub fn stage(&self, cx: &Context) -> Stage {
        let seat = draw::seat(self.player.game(), &self.player.feedback, cx);
        Stage {
            seats: vec![Seat { figures: Vec::new(), ..seat }],
            ..cx.steering_stage(self.rules(), &[])
        }
    }
}
