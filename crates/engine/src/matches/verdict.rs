//! Who won a round.

use serde::{Deserialize, Serialize};

use super::Contest;
use crate::replay::Tally;
use crate::{Goal, Outcome};

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Verdict {
    /// This seat won.
    Won(usize),
    /// The best two did equally well.
    Draw,
}

/// How one board stands.
pub(crate) struct Finish {
    pub goal: Goal,
    pub tally: Tally,
    pub forfeited: bool,
}

/// How well a board did. The greater is the better, and earlier fields count first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    stayed: bool,
    succeeded: bool,
    measure: i128,
    tie_break: u32,
}

impl Finish {
    fn is_playing(&self) -> bool {
        self.tally.outcome.is_none() && !self.forfeited
    }

    fn merit(&self, contest: Contest) -> Merit {
        let Tally { outcome, millis, score, lines, .. } = self.tally;
        let base = Merit { stayed: !self.forfeited, ..Merit::default() };
        if contest == Contest::Versus {
            return Merit { succeeded: self.is_playing(), measure: millis.into(), ..base };
        }
        if contest == Contest::Score {
            return Merit { measure: score.into(), ..base };
        }
        match self.goal {
            Goal::Survival => Merit { measure: millis.into(), ..base },
            Goal::Endless | Goal::Seconds(_) | Goal::Zen => {
                Merit { measure: score.into(), tie_break: lines, ..base }
            }
            // The other goals have a finish line: the sooner the better, or else the nearer.
            _ if outcome == Some(Outcome::Won) => {
                Merit { succeeded: true, measure: -i128::from(millis), ..base }
            }
            _ => Merit { measure: lines.into(), ..base },
        }
    }
}

/// Whether a round is over when its boards stand so.
pub(super) fn is_over(contest: Contest, finishes: &[Finish]) -> bool {
    let mut playing = finishes.iter().filter(|finish| finish.is_playing());
    let Some(survivor) = playing.next() else { return true };
    if playing.next().is_some() {
        return false;
    }
    match contest {
        Contest::Solo | Contest::Race => false,
        Contest::Versus => true,
        Contest::Score => {
            let mut ended = finishes.iter().filter(|finish| !finish.is_playing());
            ended.all(|other| survivor.merit(contest) > other.merit(contest))
        }
    }
}

/// The verdict on boards that stand so, if their round is over and has one.
pub(crate) fn decide(contest: Contest, finishes: &[Finish]) -> Option<Verdict> {
    if contest == Contest::Solo || !is_over(contest, finishes) {
        return None;
    }
    let merits: Vec<Merit> = finishes.iter().map(|finish| finish.merit(contest)).collect();
    let best = merits.iter().max()?;
    let leaders: Vec<usize> = (0..merits.len()).filter(|&seat| merits[seat] == *best).collect();
    match leaders[..] {
        [seat] => Some(Verdict::Won(seat)),
        _ => Some(Verdict::Draw),
    }
}

/// The round score `before`, with a round that ended in `verdict` counted.
pub(crate) fn wins_after(before: &[u8], verdict: Option<Verdict>) -> Vec<u8> {
    let mut wins = before.to_vec();
    if let Some(Verdict::Won(seat)) = verdict
        && let Some(won) = wins.get_mut(seat)
    {
        *won = won.saturating_add(1);
    }
    wins
}
