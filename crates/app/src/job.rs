//! Work that is too slow for the input path. It travels as bytes, because a browser's worker
//! shares no memory with its page.

use std::ops::Range;

use linefall_bot::puzzles::{self, Outcome};
use linefall_bot::review::{Basis, Judgement, Reviewer};
use linefall_bot::solver::{Chance, MOST_LINES, Puzzle, Solver, Tally};
use linefall_bot::{Aim, Choice, Sight, Strength, think};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::task::Task;
use linefall_engine::{Kind, Rules};
use serde::{Deserialize, Serialize};

/// The perfect-clear drill's height.
pub(crate) const CLEAR_ROWS: usize = 4;
/// The boards that are searched for a chance. They take about a second.
const CHANCE_EFFORT: usize = 1_000_000;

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

/// One board's game in a form that can be sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SentGame(Vec<u8>);

impl SentGame {
    pub fn of(timeline: &Timeline) -> Self {
        Self(Replay::new(Note::default(), &[timeline]).to_bytes())
    }

    fn read(&self) -> Option<Timeline> {
        Timeline::play(&Replay::from_bytes(&self.0).ok()?.tracks[0].recording).ok()
    }

    fn reviewer(&self, aim: Aim) -> Option<Reviewer> {
        Some(Reviewer::new(&self.read()?, aim))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Job {
    /// Chooses a place for one piece: by the front end's program if `by_program` and it has one.
    Think {
        rules: SentRules,
        sight: Sight,
        aim: Aim,
        strength: Strength,
        seed: u64,
        by_program: bool,
    },
    /// Finds a perfect clear. The sight's previews run as far ahead as it needs.
    Solve { rules: SentRules, sight: Sight },
    /// Finds the chance of a perfect clear on a board, whose first pieces may be known.
    Chance { rules: SentRules, rows: Vec<u16>, queue: Vec<Kind>, hold: Option<Kind> },
    /// Solves a task from where its game stands.
    Task { game: SentGame, task: Task },
    /// Grades these pieces of a game, with an answer for each.
    Judge { game: SentGame, aim: Aim, pieces: Range<usize> },
    /// Grades another move for the piece at `index`.
    JudgeIdea { game: SentGame, aim: Aim, index: usize, idea: Choice },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    /// The moves to make, in order. There are none if there is no way.
    Moves(Vec<Choice>),
    /// There is none if the board has no perfect clear that the solver can look for.
    Chance(Option<ClearChance>),
    Task(Outcome),
    /// The grade of the piece at `index`, or of an idea for it, if it can have one.
    Judged {
        index: usize,
        basis: Basis,
        judgement: Option<Box<Judgement>>,
    },
}

/// How many of the queues that could come have a perfect clear of so many lines.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ClearChance {
    pub lines: usize,
    pub queues: usize,
    pub solved: usize,
    /// Those whose search was given up.
    pub unknown: usize,
    /// Whether the queues are a sample.
    pub is_sample: bool,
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
    run_with(job, None, reply);
}

/// What chooses the moves of a [`BotOpponent::Program`](crate::BotOpponent::Program).
pub type Program<'a> = &'a dyn Fn(&Rules, &Sight) -> Option<Choice>;

/// As [`run`], with a `program` to ask. Without one, the built-in bot stands in for it.
pub fn run_with(job: &[u8], program: Option<Program>, reply: &mut dyn FnMut(Vec<u8>) -> bool) {
    let Ok(Envelope { id, content: job }) = postcard::from_bytes::<Envelope<Job>>(job) else {
        return;
    };
    let mut send = |answer: Answer| reply(Envelope { id, content: answer }.to_bytes());
    let answer = match job {
        Job::Think { rules, sight, aim, strength, seed, by_program } => {
            let choice = rules.read().and_then(|rules| match program {
                Some(program) if by_program => program(&rules, &sight),
                _ => think(&rules, &sight, aim, strength, seed),
            });
            Some(Answer::Moves(choice.into_iter().collect()))
        }
        Job::Solve { rules, sight } => {
            let moves = rules.read().and_then(|rules| perfect_clear(&rules, &sight));
            Some(Answer::Moves(moves.unwrap_or_default()))
        }
        Job::Chance { rules, rows, queue, hold } => {
            let chance = rules.read().and_then(|rules| {
                let board = rules.board().with_rows(rows);
                clear_chance(&rules, Puzzle { hold, ..Puzzle::new(board, queue, 0) })
            });
            Some(Answer::Chance(chance))
        }
        Job::Task { game, task } => {
            let outcome = game.read().map(|timeline| puzzles::solve(&task, &timeline));
            Some(Answer::Task(outcome.unwrap_or(Outcome::Unknown)))
        }
        Job::Judge { game, aim, pieces } => {
            let Some(reviewer) = game.reviewer(aim) else { return };
            for index in pieces {
                if !send(judged(&reviewer, index, reviewer.judge(index))) {
                    break;
                }
            }
            None
        }
        Job::JudgeIdea { game, aim, index, idea } => {
            game.reviewer(aim).map(|it| judged(&it, index, it.judge_idea(index, idea)))
        }
    };
    if let Some(answer) = answer {
        send(answer);
    }
}

fn judged(reviewer: &Reviewer, index: usize, judgement: Option<Judgement>) -> Answer {
    Answer::Judged { index, basis: reviewer.basis(), judgement: judgement.map(Box::new) }
}

/// The chance of the lowest perfect clear, of four lines or more, that whole pieces add up to. A
/// lower one counts only if the pieces that are known make it.
fn clear_chance(rules: &Rules, mut puzzle: Puzzle) -> Option<ClearChance> {
    let solver = Solver::new(rules).ok()?;
    for lines in 1..CLEAR_ROWS {
        puzzle.lines = lines;
        if let Ok(Some(_)) = solver.solve(&puzzle) {
            return Some(ClearChance { lines, queues: 1, solved: 1, unknown: 0, is_sample: false });
        }
    }
    puzzle.lines = (CLEAR_ROWS..=MOST_LINES).find(|&lines| puzzle.moves_for(lines).is_some())?;
    let Chance { tally, is_sample } = solver.chance(&puzzle, CHANCE_EFFORT).ok()?;
    let Tally { solved, unknown, .. } = tally;
    Some(ClearChance { lines: puzzle.lines, queues: tally.queues(), solved, unknown, is_sample })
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
