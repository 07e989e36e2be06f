//! Real games for the tests: the bot plays one first, and a test then presses the same keys.

use linefall_app::Stroke;
use linefall_bot::{Aim, Pilot, Strength};
use linefall_engine::replay::{Note, Player as Who, PlayerId, Replay, Seat, Timeline};
use linefall_engine::{Button, Goal, Input, Log, Rules, Setup, Time};

use crate::player::{NOON, Player};

/// A game of `rules` that the bot has played for at most `seconds`, with the default handling.
pub fn game(rules: &str, setup: &Setup, strength: Strength, seconds: u64) -> Timeline {
    let mut timeline = Timeline::new(&Rules::builtin(rules).unwrap(), setup).unwrap();
    let end = Time::from_millis(seconds * 1000);
    Pilot::new(strength, 1).play(&mut timeline, Aim::of(setup.goal), end, &mut Log::new());
    timeline
}

/// A modern sprint of `lines`, played to its end.
pub fn sprint(lines: u16, seed: u64, strength: Strength) -> Timeline {
    game("modern", &Setup { goal: Goal::Sprint(lines), seed, ..Setup::default() }, strength, 600)
}

/// `timeline` as a stranger's replay of `mode`.
pub fn strangers(mode: &str, timeline: &Timeline) -> Replay {
    let seats = vec![Seat { name: String::new(), player: Who::Person(PlayerId(7)) }];
    let note = Note { played_at: NOON - 1000, id: 77, mode: mode.into(), seats, ..Note::default() };
    Replay::new(note, &[timeline])
}

pub fn race_link(replay: &Replay) -> String {
    format!("#/race?r={}", linefall_app::link::encode(replay))
}

impl Player {
    /// Presses the keys of `timeline` at its times, in a game that has just begun.
    pub fn play_like(&mut self, timeline: &Timeline) -> &mut Self {
        let start = self.now;
        for stamped in &timeline.recording().inputs {
            self.wait((start + stamped.at() - self.now).millis());
            match stamped.input {
                Input::Press(button) => self.stroke(code(button), Stroke::Down),
                Input::Release(button) => self.stroke(code(button), Stroke::Up),
                Input::Garbage(_) | Input::Place(_) => self,
            };
        }
        self.wait((start + timeline.end().at - self.now).millis());
        for button in timeline.game().buttons_down().iter() {
            self.stroke(code(button), Stroke::Up);
        }
        if timeline.game().is_over() { self.wait(1000) } else { self }
    }
}

/// The default key for a button that the bot or a solution presses.
pub fn code(button: Button) -> &'static str {
    match button {
        Button::Left => "ArrowLeft",
        Button::Right => "ArrowRight",
        Button::SoftDrop => "ArrowDown",
        Button::HardDrop => "Space",
        Button::Clockwise => "KeyX",
        Button::CounterClockwise => "KeyZ",
        Button::Hold => "KeyC",
        other => panic!("the bot does not press {other:?}"),
    }
}
