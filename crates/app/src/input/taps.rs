//! Play in a terminal that reports no key releases, where a held key is a stream of taps.

use linefall_engine::{Button, Time};

use crate::host::Stroke;
use crate::keys::Command;

/// Taps of one key that are closer than this come from the system's key repeat, not a finger.
const REPEAT: Time = Time::from_millis(80);
/// Taps that are closer than this were pasted or scripted, as no system repeats so fast.
const BURST: Time = Time::from_millis(10);
/// Soft drop counts as held for this long after a tap, which bridges the gaps in a stream.
const SOFT_DROP: Time = Time::from_millis(100);

/// Tells a finger's taps from a held key's repeats.
#[derive(Debug, Default)]
pub struct Taps {
    last_command: Option<Command>,
    last_at: Time,
    soft_drop_until: Option<Time>,
}

impl Taps {
    /// What a tap amounts to. Directions and soft drop repeat; nothing else does.
    pub fn read(&mut self, now: Time, command: Command) -> Option<Stroke> {
        let gap = if self.last_command == Some(command) { now - self.last_at } else { REPEAT };
        self.last_command = Some(command);
        self.last_at = now;
        let is_repeat = (BURST..REPEAT).contains(&gap);
        match command {
            Command::Game(Button::SoftDrop) => {
                self.soft_drop_until = Some(now + SOFT_DROP);
                Some(Stroke::Down)
            }
            Command::Game(Button::Left | Button::Right) if is_repeat => Some(Stroke::Repeat),
            Command::Game(Button::HardDrop) if gap < REPEAT => None,
            _ if is_repeat => None,
            _ => Some(Stroke::Tap),
        }
    }

    /// When soft drop should come up, if it is down.
    pub fn deadline(&self) -> Option<Time> {
        self.soft_drop_until
    }

    /// That time, once, if it has come.
    pub fn take_due(&mut self, now: Time) -> Option<Time> {
        self.soft_drop_until.take_if(|until| *until <= now)
    }
}
