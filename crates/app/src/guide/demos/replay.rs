//! A game that is recorded, and built again from its keys.

use linefall_engine::replay::Timeline;
use linefall_engine::{Button, Cell, Goal, Input, Log, Setup, Time};

use super::{Demo, Key, KeyButton, frames, small};
use crate::guide::diagram::row;
use crate::guide::live::Step;
use crate::view::Paint;

/// The time that passes for each key.
const PACE: Time = Time::from_millis(200);

fn new_timeline() -> Timeline {
    let setup = Setup { goal: Goal::Zen, ..Setup::position(&[], "JTL") };
    Timeline::new(&small("modern", 6, 8), &setup).expect("zen suits the rules")
}

fn tap(timeline: &mut Timeline, key: Key) {
    let button = match key {
        Key::Left => Button::Left,
        Key::Right => Button::Right,
        Key::Rotate => Button::Clockwise,
        Key::RotateBack => Button::CounterClockwise,
        _ => Button::HardDrop,
    };
    let at = timeline.game().now() + PACE;
    timeline.apply(at, Input::Press(button), &mut Log::new());
    timeline.apply(at, Input::Release(button), &mut Log::new());
}

fn step(timeline: &Timeline, says: impl Into<String>) -> Step {
    let game = timeline.game();
    let inputs = timeline.recording().inputs.len();
    let values = format!("inputs = {inputs}, checksum = {:08x}", timeline.last_checksum());
    Step::new(frames::diagram(game, game.piece()), says).values(values)
}

pub struct Recorder {
    timeline: Timeline,
}

impl Recorder {
    pub fn new() -> Self {
        Self { timeline: new_timeline() }
    }

    fn replay(&mut self) -> Vec<Step> {
        let recording = self.timeline.recording().clone();
        let mut so_far = new_timeline();
        let mut steps =
            vec![step(&so_far, "Start a new game from the same seed.").at("play", "Self::new(")];
        for stamped in &recording.inputs {
            so_far.apply(stamped.at(), stamped.input, &mut Log::new());
            if let Input::Press(button) = stamped.input {
                let says = format!("At {} ms, press {}.", stamped.at().millis(), button.name());
                steps.push(step(&so_far, says).at("play", "timeline.apply("));
            }
        }
        let recorded = self.timeline.last_checksum();
        self.timeline = Timeline::play(&recording).expect("it has been played once");
        let says = format!(
            "Built again from the keys alone. The first game's checksum was {recorded:08x}."
        );
        steps.push(step(&self.timeline, says).at("play", "Ok(timeline)"));
        steps
    }
}

impl Demo for Recorder {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(&[Key::Left, Key::Right, Key::Rotate, Key::Land, Key::Replay])
    }

    fn opening(&self) -> Step {
        step(&self.timeline, "Each press and each release is recorded, with its time.")
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        if key == Key::Replay {
            return self.replay();
        }
        tap(&mut self.timeline, key);
        vec![self.opening()]
    }
}

/// A replay with one key missing, which the reader supplies.
pub struct LostKey {
    original: Timeline,
    tried: Option<Timeline>,
}

impl LostKey {
    pub fn new() -> Self {
        Self { original: Self::played_with(Key::RotateBack), tried: None }
    }

    fn played_with(lost: Key) -> Timeline {
        let mut timeline = new_timeline();
        for key in [Key::Left, Key::Land, lost, Key::Right, Key::Right, Key::Land] {
            tap(&mut timeline, key);
        }
        timeline
    }

    /// Whether the key that was tried gives the original's checksum.
    pub fn agrees(&self) -> Option<bool> {
        Some(self.tried.as_ref()?.checksums() == self.original.checksums())
    }

    fn original_cells(&self) -> Vec<Cell> {
        let game = self.original.game();
        let cells = (0..game.board().height()).flat_map(|y| row(game.rules(), y));
        cells.filter(|&cell| game.board().is_filled(cell)).collect()
    }
}

impl Demo for LostKey {
    fn buttons(&self) -> Vec<KeyButton> {
        KeyButton::all(&[Key::Left, Key::Right, Key::Rotate, Key::RotateBack])
    }

    fn opening(&self) -> Step {
        let start = new_timeline();
        let says = "A J and then a T were played: Left, Land, the lost key, Right, Right, Land.";
        let step = step(self.tried.as_ref().unwrap_or(&start), says);
        Step { diagram: step.diagram.cells(self.original_cells(), Paint::Target), ..step }
    }

    fn press(&mut self, key: Key) -> Vec<Step> {
        self.tried = Some(Self::played_with(key));
        vec![self.opening()]
    }
}
