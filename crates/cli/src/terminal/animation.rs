//! The stage's events, kept for as long as each is shown.

use linefall_app::view::{BoardEvent, StageEvent, StageId, View};
use linefall_engine::Time;

/// The most animations at once. A replay at its top speed can start many in one frame.
const MOST: usize = 64;

struct Animation {
    event: StageEvent,
    start: Time,
    end: Time,
    /// The stage that it was first drawn on.
    stage: Option<StageId>,
}

/// An event that is being shown.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub event: &'a StageEvent,
    /// The milliseconds since it happened.
    pub age: u32,
}

impl Moment<'_> {
    /// How far along an effect is that lasts `millis`, from 0 up to 1, unless it is over.
    pub fn progress(&self, millis: u32) -> Option<f32> {
        (self.age < millis).then(|| self.age as f32 / millis as f32)
    }
}

#[derive(Default)]
pub struct Animations {
    running: Vec<Animation>,
}

impl Animations {
    pub fn start(&mut self, now: Time, event: StageEvent) {
        if event == StageEvent::Jumped {
            self.running.clear();
            return;
        }
        if self.running.len() == MOST {
            self.running.remove(0);
        }
        let end = now + Time::from_millis(lifetime_in_millis(&event));
        self.running.push(Animation { event, start: now, end, stage: None });
    }

    /// Drops those that are over, and those of a stage that is no longer in `view`.
    pub fn update(&mut self, now: Time, view: &View) {
        let shown = view.stage.as_ref().map(|stage| stage.id);
        for animation in &mut self.running {
            animation.stage = animation.stage.or(shown);
        }
        self.running.retain(|it| now < it.end && shown.is_some() && it.stage == shown);
    }

    pub fn are_running(&self) -> bool {
        !self.running.is_empty()
    }

    /// What is being shown at `now`, oldest first.
    pub fn moments(&self, now: Time) -> Vec<Moment<'_>> {
        let mut moments = Vec::new();
        for animation in &self.running {
            let age = ((now - animation.start).micros() / 1000) as u32;
            moments.push(Moment { event: &animation.event, age });
        }
        moments
    }
}

/// How long the longest part of an event's animation lasts.
fn lifetime_in_millis(event: &StageEvent) -> u64 {
    match event {
        StageEvent::Record => 2500,
        StageEvent::Go | StageEvent::Attack { .. } => 500,
        StageEvent::Jumped => 0,
        StageEvent::Board { event, .. } => match event {
            BoardEvent::Cleared(_) | BoardEvent::Level(_) | BoardEvent::Cancelled(_) => 1500,
            BoardEvent::KnockedOut | BoardEvent::Finished => 800,
            BoardEvent::Rose(_) => 250,
            BoardEvent::Dropped { .. } | BoardEvent::Locked(_) => 100,
            BoardEvent::Blocked(_) => 0,
        },
    }
}
