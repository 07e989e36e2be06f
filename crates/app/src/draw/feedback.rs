//! Turns a game's events into sounds, and into events for the stage.

use linefall_engine::family::continuous::Spin;
use linefall_engine::{Cell, Event, Game, Lock, Outcome};

use super::Painter;
use crate::outbox::Outbox;
use crate::sound::Sound;
use crate::state::State;
use crate::view::{BoardEvent, Clear, Role, Square, StageEvent};

/// Where a board is on the stage, and whether it is heard.
#[derive(Clone, Copy)]
pub struct Audience {
    pub seat: usize,
    pub is_heard: bool,
}

/// Shows and sounds `events`, which have brought `game` to where it is.
pub fn give_feedback(
    events: &[Event],
    game: &Game,
    audience: Audience,
    state: &State,
    outbox: &mut Outbox,
) {
    if events.is_empty() {
        return;
    }
    for event in board_events(events, game, state) {
        outbox.animate(StageEvent::Board { seat: audience.seat, event });
    }
    if audience.is_heard {
        for sound in sounds(events, game) {
            outbox.sound(sound);
        }
    }
}

fn board_events(events: &[Event], game: &Game, state: &State) -> Vec<BoardEvent> {
    let painter = Painter::of(game, &state.settings);
    let mut shown = Vec::new();
    // Full rows are reported just before the lock that filled them.
    let mut full_rows = Vec::new();
    for &event in events {
        match event {
            Event::Blocked(side) => shown.push(BoardEvent::Blocked(side)),
            Event::Dropped { from, rows } => {
                let squares = painter.piece(from.moved((0, -(rows as i8))), Role::Block);
                shown.push(BoardEvent::Dropped { squares, rows });
            }
            Event::RowFilled { y, tiles } => {
                for (x, &tile) in tiles.iter().enumerate() {
                    full_rows.extend(painter.square(tile, Cell { x: x as i8, y: y as i8 }));
                }
            }
            Event::Locked(lock) => {
                shown.push(locked(lock, std::mem::take(&mut full_rows), game, &painter));
            }
            Event::Cancelled(rows) => shown.push(BoardEvent::Cancelled(rows)),
            Event::Rose(rows) => shown.push(BoardEvent::Rose(rows)),
            Event::Level(level) if is_worth_telling(level, game) => {
                shown.push(BoardEvent::Level(level));
            }
            Event::Ended(Outcome::Lost) => shown.push(BoardEvent::KnockedOut),
            Event::Ended(Outcome::Won) => shown.push(BoardEvent::Finished),
            _ => {}
        }
    }
    shown
}

fn locked(lock: Lock, squares: Vec<Square>, game: &Game, painter: &Painter) -> BoardEvent {
    let piece = painter.piece(lock.piece, Role::Block);
    if lock.rows.is_empty() && lock.spin == Spin::None {
        return BoardEvent::Locked(piece);
    }
    let has_cleared = !lock.rows.is_empty();
    BoardEvent::Cleared(Clear {
        piece,
        letter: game.rules().piece(lock.piece.kind()).letter(),
        rows: lock.rows.iter().map(|y| y as u8).collect(),
        squares,
        spin: lock.spin,
        perfect: lock.perfect,
        combo: lock.chain.combo.saturating_sub(1),
        back_to_back: if has_cleared { lock.chain.difficult.saturating_sub(1) } else { 0 },
        points: lock.points,
    })
}

/// The arcade's level rises with every piece, so only its hundreds are news.
fn is_worth_telling(level: u32, game: &Game) -> bool {
    game.progress().is_none() || level.is_multiple_of(100)
}

fn sounds(events: &[Event], game: &Game) -> Vec<Sound> {
    let mut sounds = Vec::new();
    let mut was_dropped = false;
    for &event in events {
        match event {
            Event::Shifted => sounds.push(Sound::Move),
            Event::Turned => sounds.push(Sound::Rotate),
            Event::Held => sounds.push(Sound::Hold),
            Event::Rose(_) => sounds.push(Sound::Garbage),
            Event::Level(level) if is_worth_telling(level, game) => sounds.push(Sound::Level),
            Event::Dropped { .. } => was_dropped = true,
            Event::Locked(lock) => {
                sounds.push(if was_dropped { Sound::Drop } else { Sound::Land });
                was_dropped = false;
                sounds.extend(reward_sounds(lock));
            }
            _ => {}
        }
    }
    // A slide to the wall is one sound.
    sounds.dedup();
    sounds
}

fn reward_sounds(lock: Lock) -> Vec<Sound> {
    let mut sounds = Vec::new();
    if lock.spin != Spin::None {
        sounds.push(Sound::Spin);
    }
    if lock.rows.is_empty() {
        return sounds;
    }
    sounds.push(Sound::Clear(lock.rows.len()));
    if lock.chain.combo > 1 {
        sounds.push(Sound::Combo(lock.chain.combo.min(255) as u8));
    }
    if lock.chain.difficult > 1 {
        sounds.push(Sound::BackToBack);
    }
    if lock.perfect {
        sounds.push(Sound::Perfect);
    }
    sounds
}
