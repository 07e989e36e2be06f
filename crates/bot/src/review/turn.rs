//! Finding one piece's turn in a recorded game.

use linefall_engine::replay::{Moment, Timeline};
use linefall_engine::{Event, Game, Log};

use crate::Choice;
use crate::moves::Placement;

/// The game with the piece that `index` pieces came before just in play, after any entry delay and
/// clear. The choices of a [`Judgement`](super::Judgement) are for this board.
///
/// ```
/// # use linefall_bot::review::position;
/// # use linefall_engine::{Log, Rules, Setup, Time};
/// # use linefall_engine::replay::Timeline;
/// let mut timeline = Timeline::new(&Rules::builtin("master")?, &Setup::default())?;
/// timeline.advance(Time::from_millis(60_000), &mut Log::new());
/// assert!(timeline.seek(timeline.after_pieces(1)).piece().is_none()); // the entry delay
/// assert!(position(&timeline, 1).piece().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn position(timeline: &Timeline, index: usize) -> Game {
    Start::of(timeline, index).game
}

/// The first moment at which a piece can be played.
struct Start {
    game: Game,
    moment: Moment,
}

impl Start {
    fn of(timeline: &Timeline, index: usize) -> Self {
        let mut moment = timeline.after_pieces(index);
        let mut game = timeline.seek(moment);
        let end = timeline.after_pieces(index + 1);
        let inputs = &timeline.recording().inputs[..end.inputs];
        while game.piece().is_none() || game.clearing().is_some() {
            let Some(deadline) = game.next_deadline() else { break };
            // Deadlines run before the inputs of their instant.
            let next = match inputs.get(moment.inputs) {
                Some(input) if input.at() < deadline => {
                    Moment { at: input.at(), inputs: moment.inputs + 1 }
                }
                _ => Moment { at: deadline, ..moment },
            };
            if next > end {
                break;
            }
            timeline.play_between(&mut game, moment, next, &mut Log::new());
            moment = next;
        }
        Self { game, moment }
    }

    /// The moves made from here until `end`, as if no garbage had risen.
    fn moves(&self, timeline: &Timeline, end: Moment) -> Vec<Choice> {
        let mut log = Log::new();
        timeline.play_between(&mut self.game.clone(), self.moment, end, &mut log);
        let mut moves = Vec::new();
        let mut hold = false;
        let mut risen = 0;
        for event in log.events {
            match event {
                Event::Held => hold = true,
                Event::Rose(rows) => risen = i8::saturating_add_unsigned(risen, rows),
                Event::Locked(lock) => {
                    let piece = lock.piece.moved((0, -risen));
                    moves.push(Choice::new(hold, Placement { piece, spin: lock.spin }));
                    hold = false;
                }
                _ => {}
            }
        }
        moves
    }
}

/// A position, and what the player did in it.
pub(super) struct Turn {
    pub index: usize,
    pub game: Game,
    pub played: Choice,
}

impl Turn {
    /// `None` if there is no such piece, or it never came into play on a board of its own.
    pub fn of(timeline: &Timeline, index: usize) -> Option<Self> {
        let end = timeline.placed().get(index)?.after;
        let start = Start::of(timeline, index);
        let played = *start.moves(timeline, end).first()?;
        let game = start.game;
        // Of pieces that lock within one millisecond, only the first has a moment of its own.
        if game.stats().pieces as usize != index || game.piece().is_none() {
            return None;
        }
        if !game.board().fits(played.pose.piece(game.rules())) {
            return None;
        }
        Some(Self { index, game, played })
    }
}

/// The moves that the player made from `game` on, which is a [`position`]: `count` at most. They
/// are for its board, as if no garbage had risen.
pub(super) fn moves_from(timeline: &Timeline, game: &Game, count: usize) -> Vec<Choice> {
    let index = game.stats().pieces as usize;
    Start::of(timeline, index).moves(timeline, timeline.after_pieces(index + count))
}
