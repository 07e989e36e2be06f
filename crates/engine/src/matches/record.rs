//! A match as a replay, and back again.

use super::Match;
use crate::replay::{Note, Replay, ReplayError, Round, Seat, Timeline, Track};

impl Match {
    /// How this round stands, apart from its boards.
    pub fn round(&self) -> Round {
        Round {
            format: self.format,
            delivery: self.delivery,
            wins_before: self.wins_before.clone(),
            attacks: self.has_every_attack.then(|| self.attacks.clone()),
            forfeits: self.forfeits.clone(),
            verdict: self.verdict(),
        }
    }

    /// A replay of this round as it stands, with no ghost.
    pub fn replay(&self, mut note: Note) -> Replay {
        note.seats.resize(self.boards.len(), Seat::default());
        let tracks = self.boards.iter().map(Track::of).collect();
        Replay { note, round: self.round(), tracks, ghost: None }
    }

    /// Plays a replay, and checks every board, the garbage between them and the verdict. The
    /// match can then be played on.
    ///
    /// ```
    /// use linefall_engine::matches::Format;
    /// use linefall_engine::replay::{Note, Timeline};
    /// use linefall_engine::{Match, Rules, Setup};
    ///
    /// let timeline = Timeline::new(&Rules::builtin("modern")?, &Setup::default())?;
    /// let boards = vec![timeline.clone(), timeline];
    /// let third_round = Match::new(Format::versus(3), boards).with_wins(vec![0, 2]);
    /// let replay = third_round.replay(Note::default());
    /// assert_eq!(Match::from_replay(&replay)?.wins(), [0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_replay(replay: &Replay) -> Result<Self, ReplayError> {
        let boards = replay.tracks.iter().map(Track::verify).collect::<Result<_, _>>()?;
        let played = Self::resume(&replay.round, boards)?;
        if played.verdict() != replay.round.verdict {
            return Err(ReplayError::Verdict);
        }
        Ok(played)
    }

    /// The match of `round` with these boards, which have already been played. It checks the
    /// garbage between them, and works out the verdict afresh. A journal is rebuilt with this.
    pub fn resume(round: &Round, boards: Vec<Timeline>) -> Result<Self, ReplayError> {
        if !round.suits(boards.len()) {
            return Err(ReplayError::Damaged);
        }
        let mut resumed = Self {
            delivery: round.delivery,
            wins_before: round.wins_before.clone(),
            forfeits: round.forfeits.clone(),
            attacks: round.attacks.clone().unwrap_or_default(),
            has_every_attack: round.attacks.is_some(),
            ..Self::new(round.format, boards)
        };
        resumed.audit()?;
        Ok(resumed)
    }

    /// The boards, by seat.
    pub fn into_boards(self) -> Vec<Timeline> {
        self.boards
    }
}
