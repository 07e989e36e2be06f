//! One live board in a page: what the reader has done to it, and the step that is showing.

use super::demos::{self, Demo, Key, KeyButton};
use super::text::Line;
use crate::view::Diagram;

/// One moment of what a key did.
#[derive(Clone, Debug)]
pub struct Step {
    pub diagram: Diagram,
    pub says: String,
    /// Such as `read = 2, write = 1`.
    pub values: String,
    /// The line that is running.
    pub line: Option<Line>,
}

impl Step {
    pub fn new(diagram: Diagram, says: impl Into<String>) -> Self {
        Self { diagram, says: says.into(), values: String::new(), line: None }
    }

    /// Marks the line of `function` that holds `text`.
    pub fn at(self, function: &'static str, text: &'static str) -> Self {
        Self { line: Some(Line { function, text }), ..self }
    }

    pub fn values(self, values: impl Into<String>) -> Self {
        Self { values: values.into(), ..self }
    }
}

/// How an exercise stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Open,
    /// With what there is to learn from it.
    Solved(&'static str),
    /// With the reason. The next key starts it again.
    Failed(String),
}

pub struct Live {
    name: &'static str,
    demo: Box<dyn Demo>,
    /// What the last key did. There is always at least one step.
    steps: Vec<Step>,
    showing: usize,
    /// Whether the reader asked for the answer, and so has not found it.
    was_told: bool,
}

impl Live {
    /// The board that the guide calls `name`.
    pub fn new(name: &'static str) -> Self {
        let demo = demos::named(name);
        let steps = vec![demo.opening()];
        Self { name, demo, steps, showing: 0, was_told: false }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.name);
    }

    pub fn buttons(&self) -> Vec<KeyButton> {
        self.demo.buttons()
    }

    pub fn can_drag(&self) -> bool {
        self.demo.can_drag()
    }

    /// Does what `key` does, and shows how that ended. A solved exercise stays as it is.
    pub fn press(&mut self, key: Key) {
        match self.verdict() {
            Verdict::Open => {}
            Verdict::Solved(_) => return,
            Verdict::Failed(_) => self.restart(),
        }
        self.steps = self.demo.press(key);
        self.showing = self.steps.len() - 1;
    }

    /// After the last step comes the first.
    pub fn step_on(&mut self) {
        self.showing = (self.showing + 1) % self.steps.len();
    }

    pub fn step_back(&mut self) {
        self.showing = self.showing.saturating_sub(1);
    }

    pub fn step(&self) -> &Step {
        &self.steps[self.showing]
    }

    /// Which step is showing, from 0.
    pub fn showing(&self) -> usize {
        self.showing
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    pub fn verdict(&self) -> Verdict {
        self.demo.verdict()
    }

    /// Starts the exercise again, and solves it.
    pub fn show_answer(&mut self) {
        self.restart();
        for &key in self.demo.answer() {
            self.press(key);
        }
        self.was_told = true;
    }

    /// The keys of the answer in words, once the reader has asked for it.
    pub fn told(&self) -> Option<String> {
        if !self.was_told {
            return None;
        }
        let mut presses = Vec::new();
        for run in self.demo.answer().chunk_by(|a, b| a == b) {
            match run.len() {
                1 => presses.push(run[0].label()),
                times => presses.push(format!("{} ×{times}", run[0].label())),
            }
        }
        Some(presses.join(", "))
    }
}
