//! Chooses between two copies of one game, such as an unfinished and a finished one.

use linefall_engine::replay::{Player, Replay, ReplayError, Timeline};

use super::Summary;

/// How far a copy goes. The fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Length {
    is_over: bool,
    pieces: u64,
    millis: u64,
}

impl Length {
    pub fn of(game: &Summary) -> Self {
        Self {
            is_over: game.is_over(),
            pieces: game.boards.iter().map(|board| u64::from(board.tally.pieces)).sum(),
            millis: game.boards.iter().map(|board| u64::from(board.tally.millis)).sum(),
        }
    }
}

/// A game, with its summary.
#[derive(Clone, Debug)]
pub(super) struct Game {
    pub replay: Replay,
    pub summary: Summary,
}

impl Game {
    /// Plays a game from elsewhere, and checks its result.
    pub fn verified(replay: Replay) -> Result<Self, ReplayError> {
        let summary = Summary::of(&replay, &replay.verify()?);
        Ok(Self { replay, summary })
    }

    /// Plays a game that was played or verified here.
    pub fn trusted(replay: Replay) -> Result<Self, ReplayError> {
        let mut boards = Vec::new();
        for track in &replay.tracks {
            boards.push(Timeline::play(&track.recording)?);
        }
        let summary = Summary::of(&replay, &boards);
        Ok(Self { replay, summary })
    }

    /// Says who played in one of the seats.
    pub fn set_player(&mut self, seat: usize, player: Player) {
        self.summary.boards[seat].seat.player = player.clone();
        self.replay.note.seats[seat].player = player;
    }

    /// The longer of two copies, or this one if they are as long.
    ///
    /// Where only the other copy knows who played, that is kept too. So a game stays the player's
    /// own in whatever order its copies arrive.
    pub fn merge(self, other: Self) -> Self {
        let other_is_longer = Length::of(&other.summary) > Length::of(&self.summary);
        let (mut longer, shorter) = if other_is_longer { (other, self) } else { (self, other) };
        let seats = longer.summary.boards.len();
        for (seat, board) in shorter.summary.boards.into_iter().enumerate().take(seats) {
            if longer.summary.boards[seat].seat.player == Player::Guest {
                longer.set_player(seat, board.seat.player);
            }
        }
        longer
    }
}
