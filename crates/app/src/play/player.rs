//! One board, and whoever drives it. People, bots and ghosts all reach it by the same inputs.

use std::collections::VecDeque;

use linefall_bot::{Aim, Pilot};
use linefall_engine::replay::{Recording, Timeline};
use linefall_engine::{Button, Event, Game, Input, Log, Time};

use crate::context::Context;
use crate::draw::Feedback;
use crate::job::{Job, Ticket};
use crate::{Effect, Stroke};

/// More inputs than this, all waiting for frames, are no person's.
const MOST_WAITING: usize = 64;

pub enum Driver {
    Person,
    /// With the ticket of the thought that it is waiting for.
    Bot(Box<Pilot>, Option<Ticket>),
    /// With how many of its inputs have been applied.
    Ghost(Box<Recording>, usize),
}

pub struct Player {
    pub timeline: Timeline,
    pub driver: Driver,
    pub feedback: Feedback,
    /// A second press within a frame would look like the first still held, so it waits here.
    waiting: VecDeque<Input>,
    log: Log,
}

impl Player {
    pub fn new(timeline: Timeline, driver: Driver) -> Self {
        let (feedback, waiting, log) = Default::default();
        Self { timeline, driver, feedback, waiting, log }
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn is_person(&self) -> bool {
        matches!(self.driver, Driver::Person)
    }

    pub fn apply(&mut self, input: Input) {
        self.timeline.apply(self.game().now(), input, &mut self.log);
    }

    pub fn steer(&mut self, button: Button, stroke: Stroke) {
        let inputs = match stroke {
            Stroke::Up => &[Input::Release(button)][..],
            _ if self.waiting.len() > MOST_WAITING => &[],
            Stroke::Repeat if !self.waiting.is_empty() => &[],
            Stroke::Down => &[Input::Press(button)],
            Stroke::Tap | Stroke::Repeat => &[Input::Press(button), Input::Release(button)],
        };
        self.waiting.extend(inputs);
        self.apply_waiting();
    }

    fn apply_waiting(&mut self) {
        while let Some(&input) = self.waiting.front() {
            let game = self.game();
            if matches!(input, Input::Press(button) if game.accepts(input) && game.would_merge(button))
            {
                return;
            }
            self.waiting.pop_front();
            self.apply(input);
        }
    }

    /// Lets go of every button.
    pub fn release_all(&mut self) {
        self.waiting.clear();
        self.game().buttons_down().iter().for_each(|button| self.apply(Input::Release(button)));
    }

    /// When its driver next has an input to give.
    pub fn due(&self) -> Option<Time> {
        let deadline = self.game().next_deadline()?;
        match &self.driver {
            Driver::Person => self.waiting.front().map(|_| deadline.ceil_millis()),
            Driver::Bot(pilot, _) => pilot.due(self.game()),
            Driver::Ghost(recording, next) => recording.inputs.get(*next).map(|input| input.at()),
        }
    }

    /// When anything next happens to it.
    pub fn next_wake(&self) -> Option<Time> {
        self.game().next_deadline().map(Time::ceil_millis).into_iter().chain(self.due()).min()
    }

    /// Runs to `time`, which is not past [`Self::due`], and gives the input that is due then.
    pub fn step(&mut self, time: Time) {
        let acts = self.due().is_some_and(|due| due <= time);
        let end = if let Driver::Ghost(recording, _) = &self.driver { recording.end } else { time };
        self.timeline.advance(time.min(end), &mut self.log);
        let input = match &mut self.driver {
            _ if !acts => None,
            Driver::Person => return self.apply_waiting(),
            Driver::Bot(pilot, _) => pilot.act(self.timeline.game()),
            Driver::Ghost(recording, next) => {
                *next += 1;
                Some(recording.inputs[*next - 1].input)
            }
        };
        if let Some(input) = input {
            self.apply(input);
        }
    }

    /// Sends off a bot's question, if it has one.
    pub fn ask(&mut self, aim: Aim, cx: &mut Context) {
        let game = self.timeline.game();
        if let Driver::Bot(pilot, ticket) = &mut self.driver
            && let Some(sight) = pilot.question(game)
        {
            let (rules, strength, seed) = (game.rules().into(), pilot.strength(), cx.seed());
            *ticket = Some(cx.work(&Job::Think { rules, sight, aim, strength, seed }));
        }
    }

    /// Shows what has happened since the last call, sounds it if `heard`, and returns it.
    pub fn digest(&mut self, heard: bool, cx: &mut Context) -> Vec<Event> {
        let mut cues = Vec::new();
        for &event in &self.log.events {
            cues.extend(self.feedback.note(event, self.timeline.game(), cx));
            cx.locked |= self.is_person() && matches!(event, Event::Locked(_));
        }
        // A slide to the wall is one sound.
        cues.dedup();
        cx.effects.extend(cues.into_iter().filter(|_| heard).map(Effect::Sound));
        std::mem::take(&mut self.log.events)
    }
}
