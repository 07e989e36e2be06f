//! Work that is too slow for the input path. It travels as bytes, because a browser's worker
//! shares no memory with its page.

use linefall_bot::review::{Review, ReviewError, Reviewer};
use linefall_bot::solver::{Puzzle, Solver};
use linefall_bot::{Aim, Choice, Sight, Strength, think};
use linefall_engine::Rules;
use linefall_engine::replay::{Replay, Timeline};
use serde::{Deserialize, Serialize};

/// The perfect-clear drill's height.
pub(crate) const CLEAR_ROWS: usize = 4;

/// Tells one job's answers from another's.
pub(crate) type Ticket = u32;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum SentRules {
    Named(String),
    Text(String),
}

impl From<&Rules> for SentRules {
    fn from(rules: &Rules) -> Self {
        rules
            .name()
            .map_or_else(|| Self::Text(rules.text().into()), |name| Self::Named(name.into()))
    }
}

impl SentRules {
    fn read(&self) -> Option<Rules> {
        match self {
            Self::Named(name) => Rules::builtin(name).ok(),
            Self::Text(text) => Rules::parse(text).ok(),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Job {
    Think {
        rules: SentRules,
        sight: Sight,
        aim: Aim,
        strength: Strength,
        seed: u64,
    },
    /// A perfect clear. The sight's previews run as far ahead as it needs.
    Solve {
        rules: SentRules,
        sight: Sight,
    },
    Review {
        replay: Vec<u8>,
        aim: Aim,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    /// The moves to make, in order: none if there is no way.
    Moves(Vec<Choice>),
    /// Pieces judged, and pieces in all.
    Progress(usize, usize),
    Review(Result<Review, ReviewError>),
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("these types always encode")
}

impl Job {
    pub fn to_bytes(&self, ticket: Ticket) -> Vec<u8> {
        encode(&(ticket, self))
    }

    fn answer(self, progress: &mut dyn FnMut(Answer) -> bool) -> Option<Answer> {
        Some(match self {
            Self::Think { rules, sight, aim, strength, seed } => Answer::Moves(
                think(&rules.read()?, &sight, aim, strength, seed).into_iter().collect(),
            ),
            Self::Solve { rules, sight } => {
                Answer::Moves(perfect_clear(&rules.read()?, sight).unwrap_or_default())
            }
            Self::Review { replay, aim } => {
                let replay = Replay::from_bytes(&replay).ok()?;
                let timeline = Timeline::play(&replay.tracks[0].recording).ok()?;
                let mut reviewer = match Reviewer::new(&timeline, aim) {
                    Ok(reviewer) => reviewer,
                    Err(error) => return Some(Answer::Review(Err(error))),
                };
                while reviewer.step() {
                    let (done, all) = reviewer.progress();
                    if done.is_multiple_of(4) && !progress(Answer::Progress(done, all)) {
                        return None;
                    }
                }
                Answer::Review(Ok(reviewer.review()))
            }
        })
    }
}

impl Answer {
    pub fn from_bytes(bytes: &[u8]) -> Option<(Ticket, Self)> {
        postcard::from_bytes(bytes).ok()
    }
}

/// The moves of the lowest perfect clear that there is, by plain drops if they can make it.
fn perfect_clear(rules: &Rules, sight: Sight) -> Option<Vec<Choice>> {
    let solver = Solver::new(rules).ok()?;
    let queue = [sight.piece.kind].into_iter().chain(sight.previews.iter().copied()).collect();
    let (hold, can_hold) = (sight.hold, sight.can_hold);
    let mut puzzle = Puzzle { hold, can_hold, ..Puzzle::new(sight.board(rules), queue, 0) };
    let moves =
        (1..=CLEAR_ROWS).flat_map(|lines| [(lines, true), (lines, false)]).find_map(|way| {
            (puzzle.lines, puzzle.plain_drops) = way;
            solver.solve(&puzzle).ok()?
        })?;
    Some(moves.into_iter().map(|step| Choice::new(step.hold, step.placement)).collect())
}

/// Does the work of an [`Effect::Work`](crate::Effect::Work).
///
/// Each call of `reply` is for an [`Event::Worked`](crate::Event::Worked). It stops early if
/// `reply` returns `false`.
pub fn run(job: &[u8], reply: &mut dyn FnMut(Vec<u8>) -> bool) {
    let Ok((ticket, job)) = postcard::from_bytes::<(Ticket, Job)>(job) else { return };
    let mut send = |answer: Answer| reply(encode(&(ticket, answer)));
    if let Some(answer) = job.answer(&mut send) {
        send(answer);
    }
}
