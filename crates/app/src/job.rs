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
/// How many pieces a review judges between two reports of its progress.
const PIECES_A_REPORT: usize = 4;

/// Tells one job's answers from another's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct JobId(u32);

impl JobId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Rules in a form that can be sent.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum SentRules {
    Named(String),
    Text(String),
}

impl From<&Rules> for SentRules {
    fn from(rules: &Rules) -> Self {
        match rules.name() {
            Some(name) => Self::Named(name.into()),
            None => Self::Text(rules.text().into()),
        }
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
    /// Chooses a place for one piece.
    Think { rules: SentRules, sight: Sight, aim: Aim, strength: Strength, seed: u64 },
    /// Finds a perfect clear. The sight's previews run as far ahead as it needs.
    Solve { rules: SentRules, sight: Sight },
    /// Reviews the first board of a replay.
    Review { replay: Vec<u8>, aim: Aim },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    /// The moves to make, in order. There are none if there is no way.
    Moves(Vec<Choice>),
    /// A review has judged this many pieces.
    Judged(usize),
    Review(Result<Review, ReviewError>),
}

/// A job or an answer, with its id.
#[derive(Serialize, Deserialize)]
pub(crate) struct Envelope<T> {
    pub id: JobId,
    pub content: T,
}

impl<T: Serialize> Envelope<T> {
    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("these types always encode")
    }
}

impl Job {
    pub fn to_bytes(&self, id: JobId) -> Vec<u8> {
        Envelope { id, content: self }.to_bytes()
    }
}

impl Answer {
    pub fn from_bytes(bytes: &[u8]) -> Option<Envelope<Self>> {
        postcard::from_bytes(bytes).ok()
    }
}

/// Does the work of an [`Effect::Work`](crate::Effect::Work).
///
/// Each call of `reply` is for a [`HostEvent::Worked`](crate::HostEvent::Worked). It stops early if
/// `reply` returns `false`.
pub fn run(job: &[u8], reply: &mut dyn FnMut(Vec<u8>) -> bool) {
    let Ok(Envelope { id, content: job }) = postcard::from_bytes::<Envelope<Job>>(job) else {
        return;
    };
    let mut send = |answer: Answer| reply(Envelope { id, content: answer }.to_bytes());
    let answer = match job {
        Job::Think { rules, sight, aim, strength, seed } => {
            let choice = rules.read().and_then(|rules| think(&rules, &sight, aim, strength, seed));
            Some(Answer::Moves(choice.into_iter().collect()))
        }
        Job::Solve { rules, sight } => {
            let moves = rules.read().and_then(|rules| perfect_clear(&rules, &sight));
            Some(Answer::Moves(moves.unwrap_or_default()))
        }
        Job::Review { replay, aim } => review(&replay, aim, &mut send),
    };
    if let Some(answer) = answer {
        send(answer);
    }
}

/// The review, unless `send` asked for it to stop.
fn review(replay: &[u8], aim: Aim, send: &mut dyn FnMut(Answer) -> bool) -> Option<Answer> {
    let replay = Replay::from_bytes(replay).ok()?;
    let timeline = Timeline::play(&replay.tracks[0].recording).ok()?;
    let mut reviewer = match Reviewer::new(&timeline, aim) {
        Ok(reviewer) => reviewer,
        Err(error) => return Some(Answer::Review(Err(error))),
    };
    let mut judged = 0;
    while reviewer.step() {
        judged += 1;
        if judged % PIECES_A_REPORT == 0 && !send(Answer::Judged(judged)) {
            return None;
        }
    }
    Some(Answer::Review(Ok(reviewer.review())))
}

/// The moves of the lowest perfect clear that there is, by plain drops if they can make it.
fn perfect_clear(rules: &Rules, sight: &Sight) -> Option<Vec<Choice>> {
    let solver = Solver::new(rules).ok()?;
    let mut queue = vec![sight.piece.kind];
    queue.extend(&sight.previews);
    let mut puzzle = Puzzle::new(sight.board(rules), queue, 0);
    puzzle.hold = sight.hold;
    puzzle.can_hold = sight.can_hold;
    for lines in 1..=CLEAR_ROWS {
        for plain_drops in [true, false] {
            puzzle.lines = lines;
            puzzle.plain_drops = plain_drops;
            if let Ok(Some(steps)) = solver.solve(&puzzle) {
                return Some(steps.iter().map(|it| Choice::new(it.hold, it.placement)).collect());
            }
        }
    }
    None
}
