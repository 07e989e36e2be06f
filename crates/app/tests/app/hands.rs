//! Plays the moves of a task as a person does: by keys, or by a finger on the board.

use linefall_app::{Contact, HostEvent, Point, Stroke};
use linefall_bot::{Choice, puzzles};
use linefall_engine::task::Task;
use linefall_engine::{Button, Handling, Rules};

use crate::player::Player;
use crate::recorded;

#[derive(Clone, Copy, Debug)]
pub enum Hands {
    Keys,
    Gestures,
}

impl Hands {
    pub const BOTH: [Self; 2] = [Self::Keys, Self::Gestures];

    /// Plays `moves` from the start of `task`, which is on the player's screen.
    pub fn play(self, player: &mut Player, task: &Task, moves: &[Choice]) {
        let rules = Rules::builtin("modern").unwrap();
        let mut timeline = task.start(&rules, Handling::default()).unwrap();
        player.send(HostEvent::Touch(matches!(self, Self::Gestures)));
        for &choice in moves {
            for button in puzzles::play(&mut timeline, choice).expect("the move is within reach") {
                player.wait(60);
                match self {
                    Self::Keys => key(player, button),
                    Self::Gestures => gesture(player, button),
                }
            }
        }
    }
}

fn key(player: &mut Player, button: Button) {
    let code = recorded::code(button);
    player.stroke(code, Stroke::Down).stroke(code, Stroke::Up);
}

fn gesture(player: &mut Player, button: Button) {
    let middle = Point { x: 7.0, y: 10.0 };
    let left_half = Point { x: 2.0, ..middle };
    let (from, to, millis) = match button {
        Button::Left => (middle, Point { x: 5.8, ..middle }, 100),
        Button::Right => (middle, Point { x: 8.2, ..middle }, 100),
        Button::SoftDrop => (middle, Point { y: 8.0, ..middle }, 300),
        Button::HardDrop => (middle, Point { y: 6.0, ..middle }, 50),
        Button::Hold => (middle, Point { y: 14.0, ..middle }, 50),
        Button::Clockwise => (middle, middle, 50),
        Button::CounterClockwise => (left_half, left_half, 50),
        _ => panic!("no gesture gives {button:?}"),
    };
    player.send(HostEvent::Pointer(Contact::Down, from));
    player.wait(millis).send(HostEvent::Pointer(Contact::Up, to));
}

/// Places one piece by the hints alone: asks until the way is spelt out, and presses those keys.
pub fn follow_the_words(player: &mut Player) {
    player.tap("KeyH KeyH KeyH");
    if player.sees("Use hold") {
        player.tap("KeyC KeyH KeyH KeyH");
    }
    let text = player.text();
    let way = text.split_once("From here: ").map_or("", |(_, way)| way);
    for step in way.split(", and drop.").next().unwrap().split_terminator(", ") {
        let (words, times) = step.split_once(" ×").unwrap_or((step, "1"));
        for _ in 0..times.parse().unwrap() {
            match words {
                "move left" => player.tap("ArrowLeft"),
                "move right" => player.tap("ArrowRight"),
                "rotate clockwise" => player.tap("KeyX"),
                "rotate counter-clockwise" => player.tap("KeyZ"),
                "down a row" => {
                    player.stroke("ArrowDown", Stroke::Down).stroke("ArrowDown", Stroke::Up)
                }
                "soft drop" => player
                    .stroke("ArrowDown", Stroke::Down)
                    .wait(1500)
                    .stroke("ArrowDown", Stroke::Up),
                _ => panic!("{words} is no key:\n{text}"),
            };
        }
    }
    player.tap("Space");
}
