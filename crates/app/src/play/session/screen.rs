//! What keys, controls and answers do to a game.

use linefall_engine::replay::Timeline;
use linefall_engine::{Button, Rules, Time};

use super::{GUARD, Phase, Session};
use crate::action::Do;
use crate::context::{Context, Move};
use crate::input::{Command, Group};
use crate::job::{Answer, Ticket};
use crate::play::Act;
use crate::play::pace::Best;
use crate::play::player::Driver;
use crate::screens::review::ReviewScreen;
use crate::screens::watch::Watch;
use crate::screens::{Page, Screen};
use crate::settings::PREVIEWS;
use crate::store::{Reply, Value};
use crate::view::View;
use crate::{Contact, Key, Stroke, link};

/// Each ignored game key keeps the results ignoring keys for this long, until the player notices.
const STREAM: Time = Time::from_millis(350);

impl Screen for Session {
    fn view(&self, cx: &Context) -> View {
        crate::play::view::view(self, cx)
    }

    fn act(&mut self, action: Do, _: Option<Value>, cx: &mut Context) {
        let Do::Play(act) = action else { return };
        match (act, &self.phase) {
            (Act::Go, Phase::Ready | Phase::Paused) => self.count_down(cx),
            (Act::End, Phase::Paused) => self.finish(cx),
            (Act::Go | Act::End, _) => {}
            (Act::Command(command), _) => self.command(command, cx),
            (Act::Modes, _) => {
                cx.moves.push(Move::Home);
                Page::Modes(self.plan.rules.clone()).open(cx);
            }
            (Act::Review, _) => ReviewScreen::open(&self.players[0].timeline, &self.note, cx),
            (Act::Watch, _) => Watch::open(self.replay(), cx),
            (Act::Challenge, _) => cx.share(&format!("#/race?r={}", link::encode(&self.replay()))),
        }
    }

    fn away(&mut self, cx: &mut Context) {
        self.pause(cx);
    }

    fn leave(&mut self, cx: &mut Context) {
        self.abandon(cx);
    }

    fn advance(&mut self, cx: &mut Context) {
        self.run(cx);
    }

    fn next_wake(&self, _: &Context) -> Option<Time> {
        self.wake()
    }

    fn is_moving(&self, cx: &Context) -> bool {
        matches!(self.phase, Phase::Running { .. })
            || self.players.iter().any(|player| player.feedback.is_moving(cx.now))
    }

    fn key(&mut self, key: &Key, stroke: Stroke, cx: &mut Context) -> bool {
        let commands = Group::of(&self.plan.rules).commands(&key.code, &cx.settings);
        let steers = matches!(commands[..], [Command::Game(_), ..]);
        match &mut self.phase {
            Phase::Ready if stroke != Stroke::Repeat => {
                // Any key starts, but for those that the title screen itself needs.
                let types = key.letter.is_some_and(|letter| !"mMuU".contains(letter));
                if steers || types {
                    self.count_down(cx);
                }
                steers || types
            }
            _ if commands.contains(&Command::Restart) => false,
            Phase::Saving(..) => true,
            Phase::Over(_, until) if cx.now < *until => {
                if steers {
                    *until = (*until).max(cx.now + STREAM);
                }
                true
            }
            _ => false,
        }
    }

    fn steered(&self) -> Option<(&Rules, usize)> {
        let live = matches!(self.phase, Phase::Countdown(..) | Phase::Running { .. });
        live.then(|| (&self.plan.rules, self.plan.people().max(1)))
    }

    fn steer(&mut self, seat: usize, button: Button, stroke: Stroke, cx: &mut Context) {
        let player = self.players.get_mut(seat).filter(|player| player.is_person());
        if let (Some(player), Phase::Running { .. }) = (player, &self.phase) {
            player.steer(button, stroke);
            self.digest(cx);
        }
    }

    fn command(&mut self, command: Command, cx: &mut Context) {
        let timeline = &mut self.players[0].timeline;
        let coach = self.coach.as_mut().filter(|_| matches!(self.phase, Phase::Running { .. }));
        let rewound = match (command, coach) {
            (Command::Pause, _) => return self.pause(cx),
            (Command::Restart, _) => return self.restart(cx),
            (Command::Preview, _) => {
                return cx.set(PREVIEWS, Value::Bool(!cx.settings.is_on(PREVIEWS)));
            }
            (Command::Hint, Some(coach)) => {
                return coach.hint(timeline.game(), self.plan.aim(timeline.game().goal()), cx);
            }
            (Command::Undo, Some(coach)) => coach.undo(timeline),
            (Command::Redo, Some(coach)) => coach.redo(timeline),
            _ => false,
        };
        if rewound {
            self.rewound(cx);
        }
    }

    fn pointer(&mut self, contact: Contact, _: (f32, f32), cx: &mut Context) {
        if matches!((contact, &self.phase), (Contact::Up, Phase::Ready)) {
            self.count_down(cx);
        }
    }

    fn stored(&mut self, reply: &Reply, cx: &mut Context) {
        match (reply, &mut self.phase) {
            (Reply::Loaded(id, replay), _) if self.best_id.as_ref() == Some(id) => {
                let timeline = Timeline::play(&replay.tracks[0].recording).ok();
                self.best =
                    timeline.zip(self.plan.mode.measure()).map(|(it, by)| Best::new(it, by));
            }
            (Reply::Saved(game), Phase::Saving(id, _)) if game.id != *id => {}
            (Reply::Saved(_) | Reply::NotSaving(_), Phase::Saving(_, results)) => {
                self.phase = Phase::Over(std::mem::take(results), cx.now + GUARD);
            }
            _ => {}
        }
    }

    fn worked(&mut self, ticket: Ticket, answer: &Answer, _: &mut Context) {
        let Answer::Moves(moves) = answer else { return };
        if let Some(coach) = &mut self.coach {
            coach.worked(ticket, moves);
        }
        for player in &mut self.players {
            if let Driver::Bot(pilot, awaited) = &mut player.driver
                && awaited.take_if(|awaited| *awaited == ticket).is_some()
            {
                pilot.answer(moves.first().copied());
            }
        }
    }
}
