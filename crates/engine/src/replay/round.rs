//! What passed between the boards of a replay.

use super::Track;
use crate::limits;
use crate::matches::{Attack, Contest, Delivery, Finish, Format, Verdict, decide, wins_after};

/// One round of a match, apart from its boards. A solo game is a round too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// What was being played.
    pub format: Format,
    /// How garbage reached its target.
    pub delivery: Delivery,
    /// The rounds that each seat had won before this one.
    pub wins_before: Vec<u8>,
    /// Every attack, in order. A versus game from version 1 has no such list.
    pub attacks: Option<Vec<Attack>>,
    /// The seats that gave up or were removed.
    pub forfeits: Vec<usize>,
    /// Who won, if the round was played to its end.
    pub verdict: Option<Verdict>,
}

/// The round of a solo game.
impl Default for Round {
    fn default() -> Self {
        Self {
            format: Format::SOLO,
            delivery: Delivery::AtOnce,
            wins_before: vec![0],
            attacks: Some(Vec::new()),
            forfeits: Vec::new(),
            verdict: None,
        }
    }
}

impl Round {
    /// All that the boards alone can tell: one is a solo game, and two played versus.
    pub(super) fn of_tracks(tracks: &[Track]) -> Self {
        let is_solo = tracks.len() == 1;
        let format = if is_solo { Format::SOLO } else { Format::versus(1) };
        let finish = |track: &Track| Finish {
            goal: track.recording.setup.goal,
            tally: track.tally,
            forfeited: false,
        };
        let finishes: Vec<Finish> = tracks.iter().map(finish).collect();
        Self {
            format,
            delivery: Delivery::AtOnce,
            wins_before: vec![0; tracks.len()],
            attacks: is_solo.then(Vec::new),
            forfeits: Vec::new(),
            verdict: decide(format.contest, &finishes),
        }
    }

    /// The rounds that each seat has won, with this one counted.
    pub fn wins(&self) -> Vec<u8> {
        wins_after(&self.wins_before, self.verdict)
    }

    /// Whether this can be a round of that many boards: every seat that it names exists.
    pub(crate) fn suits(&self, boards: usize) -> bool {
        let count_suits = match self.format.contest {
            Contest::Solo => boards == 1,
            Contest::Versus if self.attacks.is_none() => boards == 2,
            Contest::Versus | Contest::Race | Contest::Score => {
                (2..=limits::BOARDS).contains(&boards)
            }
        };
        let is_versus = self.format.contest == Contest::Versus;
        let attack_suits = |attack: &Attack| {
            is_versus && attack.from < boards && attack.to < boards && attack.from != attack.to
        };
        count_suits
            && self.wins_before.len() == boards
            && self.attacks.iter().flatten().all(attack_suits)
            && self.forfeits.len() <= boards
            && self.forfeits.iter().all(|&seat| seat < boards)
            && !matches!(self.verdict, Some(Verdict::Won(seat)) if seat >= boards)
    }
}
