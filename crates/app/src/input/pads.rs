//! Cleans up what a pad reports.

use linefall_engine::Time;

const UP: u8 = 12;
const SIDEWAYS: [u8; 2] = [14, 15];
/// A press this soon after the same button's release is its contacts bouncing.
const BOUNCE: Time = Time::from_millis(35);

/// Drops bounces, and any press of Up that is part of a diagonal.
#[derive(Debug, Default)]
pub struct Debouncer {
    down: Vec<(u8, u8)>,
    released: Vec<((u8, u8), Time)>,
}

impl Debouncer {
    /// The changes of one poll that count.
    pub fn clean(&mut self, now: Time, mut changes: Vec<(u8, u8, bool)>) -> Vec<(u8, u8, bool)> {
        self.released.retain(|&(_, at)| now - at < BOUNCE);
        // Up is judged last, so that a diagonal which arrives in one poll is seen as one.
        let ups: Vec<_> = changes.extract_if(.., |&mut (_, button, _)| button == UP).collect();
        changes.extend(ups);
        changes.retain(|&(pad, button, down)| self.counts(now, (pad, button), down));
        changes
    }

    fn counts(&mut self, now: Time, id: (u8, u8), down: bool) -> bool {
        if !down {
            self.down.retain(|&other| other != id);
            self.released.push((id, now));
            return true;
        }
        self.down.push(id);
        let just_released = |id| self.released.iter().any(|&(other, _)| other == id);
        let leaning = |side| self.down.contains(&(id.0, side)) || just_released((id.0, side));
        match id.1 {
            // Ignoring these would strand a direction that is really held.
            13..=15 => true,
            UP if SIDEWAYS.into_iter().any(leaning) => false,
            _ => !just_released(id),
        }
    }
}
