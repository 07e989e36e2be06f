//! Whole games on the engine, by presses and releases.

use linefall_engine::replay::Timeline;
use linefall_engine::{Game, Input, Log, Piece};

use super::bot::{Bot, Rated};
use super::position::Position;
use super::route::Frames;

/// A copy of `game` once it has a piece to move, unless it ends first.
fn with_piece(game: &Game) -> Option<Game> {
    let mut game = game.clone();
    while game.piece().is_none() {
        game.advance(game.next_deadline()?, &mut Log::new());
    }
    Some(game)
}

impl Bot<'_> {
    /// Plays `timeline` to its end, thinking in line. It never presses Down.
    pub fn play(&self, timeline: &mut Timeline) {
        while !timeline.game().is_over() {
            self.play_piece(timeline, |ranked| ranked[0].piece);
        }
    }

    /// Plays the next piece until it locks, at the place that `choose` takes from the bot's
    /// ranking. Returns that place, unless there was no piece to play or no way there.
    pub fn play_piece(
        &self,
        timeline: &mut Timeline,
        choose: impl FnOnce(&[Rated]) -> Piece,
    ) -> Option<Piece> {
        let placed = timeline.placed().len();
        let chosen = self.steer(timeline, choose);
        while timeline.placed().len() == placed
            && let Some(due) = timeline.game().next_deadline()
        {
            timeline.advance(due.ceil_millis(), &mut Log::new());
        }
        chosen
    }

    fn steer(
        &self,
        timeline: &mut Timeline,
        choose: impl FnOnce(&[Rated]) -> Piece,
    ) -> Option<Piece> {
        let log = &mut Log::new();
        // A player knows the coming piece and the stack already. The copy adds only when it comes.
        let coming = with_piece(timeline.game())?;
        let frames = Frames::of(&coming)?;
        let mut position = Position::of(&coming)?;
        if timeline.game().piece().is_none() {
            position = position.charged(&coming);
        }
        position.free_at = self.rested_at(timeline, frames);
        let decision = self.decide(&position)?;
        if let Some(key) = decision.early_key() {
            timeline.apply(frames.before(key.frame), key.input, log);
        }
        timeline.advance(frames.before(1), log);
        let piece = choose(&decision.rank(timeline.game().previews().next()));
        for key in decision.keys(piece)? {
            // The early key is among these. Pressing it again does nothing.
            timeline.apply(frames.before(key.frame), key.input, log);
        }
        Some(piece)
    }

    /// The first frame on which a tap is far enough from the last piece's.
    fn rested_at(&self, timeline: &Timeline, frames: Frames) -> usize {
        let inputs = &timeline.recording().inputs;
        let press = inputs.iter().rfind(|stamped| matches!(stamped.input, Input::Press(_)));
        let Some(press) = press else { return 1 };
        (frames.after(press.at()) + i64::from(self.hands().tap_frames)).max(1) as usize
    }
}
