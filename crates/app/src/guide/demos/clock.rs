//! A clock that the reader moves on, and the frames that come due.

use linefall_engine::{Game, Log, Setup, Time};

use super::{Demo, Key, KeyButton, frames, small};
use crate::guide::live::Step;

pub struct Clock {
    game: Game,
    frames: u32,
}

impl Clock {
    pub fn new() -> Self {
        let game = Game::new(&small("flash", 6, 7), &Setup::position(&[], "T"));
        Self { game: game.expect("it suits the rules"), frames: 0 }
    }

    fn step(&self, says: impl Into<String>) -> Step {
        let values = format!("now = {} ms, frames run = {}", self.game.now().millis(), self.frames);
        Step::new(frames::diagram(&self.game, self.game.piece()), says).values(values)
    }
}

impl Demo for Clock {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(&[Key::Wait(20), Key::Wait(125), Key::Wait(500)])
    }

    fn opening(&self) -> Step {
        self.step("A frame is due every 50 ms.")
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        let Key::Wait(millis) = key else { return vec![self.opening()] };
        let to = self.game.now() + Time::from_millis(millis.into());
        let mut steps = Vec::new();
        let first = self.frames;
        while let Some(due) = self.game.next_deadline() {
            let answer = if due <= to { "Yes" } else { "No" };
            let says = format!(
                "The next frame is at {} ms. Is that by {} ms? {answer}.",
                due.millis(),
                to.millis()
            );
            steps.push(self.step(says).at("advance", "due <= to"));
            if due > to {
                break;
            }
            self.game.advance(due, &mut Log::new());
            self.frames += 1;
            steps.push(self.step("So run it.").at("advance", "self.run_what_is_due"));
        }
        self.game.advance(to, &mut Log::new());
        let says = match self.frames - first {
            0 => "No frame was due, so only the clock moved.".into(),
            1 => "One frame was due.".into(),
            frames => format!("{frames} frames were due."),
        };
        steps.push(self.step(says).at("advance", ".max(to)"));
        steps
    }
}
