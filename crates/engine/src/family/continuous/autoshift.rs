//! The clock behind a held direction. It runs on across pieces.

use crate::{Button, Buttons, Handling, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Active {
    columns: i8,
    /// When it next repeats. With an ARR of 0 that happens once, and leaves it charged: `None`.
    repeat_at: Option<Time>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct AutoShift {
    das: Time,
    arr: Time,
    cut: Time,
    fresh_das: bool,
    active: Option<Active>,
    /// When DAS passes for Left and for Right, while each is held.
    charged_at: [Option<Time>; 2],
    /// Whether the last move tried was refused.
    pub blocked: bool,
    /// A refused repeat would be refused again, so there is none until something else happens.
    pub asleep: bool,
}

fn side(columns: i8) -> usize {
    usize::from(columns > 0)
}

impl AutoShift {
    /// A direction that is already `down` starts charged.
    pub fn new(handling: Handling, down: Buttons) -> Self {
        let mut shift = Self {
            das: Time::from_millis(handling.das_ms.into()),
            arr: Time::from_millis(handling.arr_ms.into()),
            cut: Time::from_millis(handling.das_cut_ms.into()),
            fresh_das: handling.fresh_das,
            active: None,
            charged_at: [None; 2],
            blocked: false,
            asleep: false,
        };
        for (button, columns) in [(Button::Left, -1), (Button::Right, 1)] {
            if down.has(button) {
                shift.activate(columns, Time::ZERO);
            }
        }
        shift
    }

    /// The later press wins.
    pub fn press(&mut self, columns: i8, now: Time) {
        self.activate(columns, now + self.das);
    }

    fn activate(&mut self, columns: i8, charged_at: Time) {
        self.charged_at[side(columns)] = Some(charged_at);
        self.active = Some(Active { columns, repeat_at: Some(charged_at) });
    }

    /// If the other direction is still held, it takes over.
    pub fn release(&mut self, columns: i8, now: Time) {
        self.charged_at[side(columns)] = None;
        if self.active.is_none_or(|active| active.columns != columns) {
            return;
        }
        self.active = None;
        let other = -columns;
        if let Some(charged_at) = self.charged_at[side(other)] {
            let resume =
                if self.fresh_das { now + self.das } else { charged_at.max(now + self.arr) };
            self.active = Some(Active { columns: other, repeat_at: Some(resume) });
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        if self.asleep { None } else { self.active?.repeat_at }
    }

    /// Skips the repeats that were slept through, keeping to their beat.
    pub fn wake(&mut self, now: Time) {
        if std::mem::take(&mut self.asleep)
            && let Some(Active { repeat_at: Some(due), .. }) = &mut self.active
            && *due <= now
        {
            *due = now + self.arr - Time::from_micros((now - *due).micros() % self.arr.micros());
        }
    }

    /// Takes the repeat that is due, and returns the one move that it makes, unless it slides.
    pub fn repeat(&mut self, now: Time) -> Option<i8> {
        let active = self.active.as_mut()?;
        if self.arr == Time::ZERO {
            active.repeat_at = None;
            return None;
        }
        active.repeat_at = Some(now + self.arr);
        Some(active.columns)
    }

    /// The direction in which the piece slides to the obstacle, when charged with an ARR of 0.
    pub fn sliding(&self, now: Time) -> Option<i8> {
        let active = self.active?;
        let is_charged = active.repeat_at.is_none_or(|due| due <= now);
        if self.arr == Time::ZERO && is_charged { Some(active.columns) } else { None }
    }

    /// DAS cut: after a spawn or a rotation, a direction that was blocked waits a little.
    pub fn cut(&mut self, now: Time) {
        if let Some(active) = &mut self.active
            && self.blocked
            && self.cut > Time::ZERO
        {
            active.repeat_at = active.repeat_at.max(Some(now + self.cut));
        }
    }

    /// When DAS passes for the direction that is in force.
    pub fn charged_at(&self) -> Option<Time> {
        self.charged_at[side(self.active?.columns)]
    }
}
