//! What a game's events look and sound like.

use linefall_engine::family::continuous::Spin;
use linefall_engine::{Event, Game, Lock, Time};

use super::Painter;
use crate::Cue;
use crate::context::Context;
use crate::view::{Callout, Flourish, Role, Skin};

const CALLOUT: Time = Time::from_millis(1600);

/// The effects that are showing on one board.
#[derive(Debug, Default)]
pub struct Feedback {
    /// Each with the time at which it began.
    flourishes: Vec<(Flourish, Time)>,
    callout: Option<(Callout, Time)>,
    callouts: u32,
    /// A hard drop has made the sound of the next lock.
    dropped: bool,
}

fn span(flourish: &Flourish) -> Time {
    Time::from_millis(match flourish {
        Flourish::Lock(_) => 180,
        Flourish::Trail(..) => 200,
        Flourish::Clear(_) => 380,
        Flourish::Burst(_) => 1500,
    })
}

impl Feedback {
    /// Shows `event`, and returns its sounds.
    pub fn note(&mut self, event: Event, game: &Game, cx: &Context) -> Vec<Cue> {
        let painter = Painter::new(game.rules(), game.level(), &cx.settings);
        let modern = painter.skin() == Skin::Modern;
        match event {
            Event::Shifted => vec![Cue::Move],
            Event::Turned => vec![Cue::Turn],
            Event::Held => vec![Cue::Hold],
            Event::Rose(_) => vec![Cue::Garbage],
            // The arcade's level rises with every piece.
            Event::Level(level) if game.progress().is_none() || level % 100 == 0 => {
                vec![Cue::Level]
            }
            Event::Dropped { from, rows } => {
                if modern && rows > 0 {
                    let landed = painter.piece(from.moved((0, -(rows as i8))), Role::Block);
                    self.show(Flourish::Trail(landed, rows), cx);
                }
                self.dropped = true;
                vec![Cue::Drop]
            }
            Event::Locked(lock) => {
                let rows: Vec<_> = lock.rows.iter().map(|y| y as u8).collect();
                match (painter.skin(), rows.is_empty()) {
                    (Skin::Modern, true) => {
                        self.show(Flourish::Lock(painter.piece(lock.piece, Role::Block)), cx);
                    }
                    (Skin::Modern, false) => self.show(Flourish::Clear(rows), cx),
                    (Skin::Snow, false) => self.show(Flourish::Burst(rows), cx),
                    _ => {}
                }
                if modern {
                    self.call_out(praise(lock, game), cx.now);
                }
                sounds(lock, std::mem::take(&mut self.dropped))
            }
            _ => Vec::new(),
        }
    }

    fn show(&mut self, flourish: Flourish, cx: &Context) {
        self.flourishes.retain(|(flourish, since)| cx.now - *since < span(flourish));
        if !cx.reduced_motion() {
            self.flourishes.push((flourish, cx.now));
        }
    }

    pub fn call_out(&mut self, lines: Vec<String>, now: Time) {
        if !lines.is_empty() {
            self.callouts += 1;
            self.callout = Some((Callout { number: self.callouts, lines }, now + CALLOUT));
        }
    }

    pub fn flourishes(&self, now: Time) -> Vec<(Flourish, f32)> {
        let age = |(flourish, since): &(Flourish, Time)| {
            let age = (now - *since).micros() as f32 / span(flourish).micros() as f32;
            (age < 1.0).then(|| (flourish.clone(), age))
        };
        self.flourishes.iter().filter_map(age).collect()
    }

    pub fn callout(&self, now: Time) -> Option<Callout> {
        self.callout.as_ref().filter(|(_, until)| now < *until).map(|(callout, _)| callout.clone())
    }

    /// Whether anything is still showing.
    pub fn is_moving(&self, now: Time) -> bool {
        self.callout.as_ref().is_some_and(|(_, until)| now < *until)
            || self.flourishes.iter().any(|(flourish, since)| now - *since < span(flourish))
    }
}

fn sounds(lock: Lock, dropped: bool) -> Vec<Cue> {
    let cleared = !lock.rows.is_empty();
    let cues = [
        (!dropped, Cue::Land),
        (cleared, Cue::Clear(lock.rows.len())),
        (lock.spin != Spin::None, Cue::Spin),
        (lock.chain.combo > 1, Cue::Combo(lock.chain.combo.min(255) as u8)),
        (cleared && lock.perfect, Cue::Perfect),
    ];
    cues.into_iter().filter_map(|(on, cue)| on.then_some(cue)).collect()
}

fn praise(lock: Lock, game: &Game) -> Vec<String> {
    let rows = usize::from(lock.rows.len());
    let size = ["", "Single", "Double", "Triple", "Quad", "Quint"][rows.min(5)];
    let letter = game.rules().piece(lock.piece.kind()).letter();
    let spun = lock.spin != Spin::None;
    let mini = if lock.spin == Spin::Mini { "Mini " } else { "" };
    let lines = [
        (rows > 0 && lock.perfect, "Perfect clear".into()),
        (spun, format!("{mini}{letter}-spin")),
        (rows > 1 || (rows > 0 && spun), size.into()),
        (rows > 0 && lock.chain.difficult > 1, "Back to back".into()),
        (lock.chain.combo > 1, format!("Combo {}", lock.chain.combo.saturating_sub(1))),
    ];
    lines.into_iter().filter_map(|(on, line)| on.then_some(line)).collect()
}
