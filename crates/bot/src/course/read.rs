//! Reads lessons from TOML, and plays each round's drawing to find its moves.

use linefall_engine::family::continuous::Spin;
use linefall_engine::task::{Objective, Standing, Task, TaskError};
use linefall_engine::{Cell, Game, Handling, Rules, board_rows};
use serde::Deserialize;

use super::{Lesson, Round, Step};
use crate::duel::take_turn;
use crate::moves::Reach;
use crate::{Choice, Sight};

/// A mistake in a file of lessons.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CourseError {
    /// It is not TOML, or holds no list of lessons.
    #[error(transparent)]
    File(#[from] toml::de::Error),
    /// A lesson has a field that is missing, unknown or of the wrong type.
    #[error("lesson {id:?}: {cause}")]
    Fields {
        /// The lesson's id, or nothing if that is what is missing.
        id: String,
        /// What is wrong.
        cause: Box<toml::de::Error>,
    },
    /// Two lessons have one id.
    #[error("there are two lessons called {0:?}")]
    Repeated(String),
    /// A round cannot be played as it is drawn.
    #[error("lesson {id:?}, round {round}: {cause}")]
    Round {
        /// The lesson's id.
        id: String,
        /// Which round, from 1.
        round: usize,
        /// What is wrong.
        cause: RoundError,
    },
}

/// Why a round cannot be played as it is drawn. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RoundError {
    /// The board or the queue is wrong.
    #[error(transparent)]
    Task(#[from] TaskError),
    /// It is neither guided nor unguided.
    #[error("it needs either a `text`, or `steps` with a sentence for each of its {0} moves")]
    Words(usize),
    /// No piece that is at hand can get to a move's cells.
    #[error("no piece that is at hand can reach the cells marked {0}")]
    Unreachable(usize),
    /// There are moves after the objective is met.
    #[error("the objective is met before move {0}")]
    SolvedEarly(usize),
    /// The drawn moves are no solution.
    #[error("the moves do not meet the objective")]
    Unsolved,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    /// Each is read by itself, so that an error can name it.
    lessons: Vec<toml::Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLesson {
    id: String,
    part: String,
    title: String,
    about: String,
    moral: String,
    rounds: Vec<WrittenRound>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenRound {
    picture: String,
    queue: String,
    hold: Option<char>,
    #[serde(default)]
    incoming: u8,
    objective: Objective,
    #[serde(default)]
    finesse: bool,
    #[serde(default)]
    text: String,
    #[serde(default)]
    steps: Vec<String>,
}

/// Reads lessons that are written as in `data/course.toml`, and checks each round's solution.
pub fn parse(text: &str) -> Result<Vec<Lesson>, CourseError> {
    let rules = Rules::builtin("modern").expect("it is built in");
    let mut lessons: Vec<Lesson> = Vec::new();
    for table in toml::from_str::<File>(text)?.lessons {
        let lesson = lesson(&rules, table)?;
        if lessons.iter().any(|earlier| earlier.id == lesson.id) {
            return Err(CourseError::Repeated(lesson.id));
        }
        lessons.push(lesson);
    }
    Ok(lessons)
}

fn lesson(rules: &Rules, table: toml::Table) -> Result<Lesson, CourseError> {
    let id = table.get("id").and_then(toml::Value::as_str).unwrap_or_default().to_owned();
    let WrittenLesson { id, part, title, about, moral, rounds: written } =
        table.try_into().map_err(|cause| CourseError::Fields { id, cause: Box::new(cause) })?;
    let mut rounds = Vec::new();
    for (number, written) in (1..).zip(written) {
        match round(rules, written) {
            Ok(round) => rounds.push(round),
            Err(cause) => return Err(CourseError::Round { id, round: number, cause }),
        }
    }
    Ok(Lesson { id, part, title, about, rounds, moral })
}

fn round(rules: &Rules, written: WrittenRound) -> Result<Round, RoundError> {
    let WrittenRound { picture, queue, hold, incoming, objective, finesse, text, steps } = written;
    let pieces = picture.chars().filter_map(|mark| mark.to_digit(10)).max().unwrap_or(0) as usize;
    let mut board = board_rows(&picture.replace(|mark: char| mark.is_ascii_digit(), "."));
    while board.first().is_some_and(|row| row.chars().all(|mark| mark == '.')) {
        board.remove(0);
    }
    let task = Task { board, queue, hold, pieces, incoming, objective };

    let guided = text.is_empty();
    let sentences = if guided { pieces } else { 0 };
    if steps.len() != sentences {
        return Err(RoundError::Words(pieces));
    }
    let mut texts = steps.into_iter();
    let steps = solution(rules, &task, board_rows(&picture))?
        .into_iter()
        .map(|choice| Step { choice, text: texts.next().unwrap_or_default() })
        .collect();
    Ok(Round { task, guided, text, steps, finesse })
}

/// Plays the moves that are numbered in `picture`.
fn solution(
    rules: &Rules,
    task: &Task,
    mut picture: Vec<String>,
) -> Result<Vec<Choice>, RoundError> {
    let mut game = task.start(rules, Handling::default())?.game().clone();
    let mut choices = Vec::new();
    let mut locks = Vec::new();
    // From here on the picture is as the board is: floor first, and without the cleared rows.
    picture.reverse();
    for number in 1..=task.pieces {
        if task.judge_locks(&game, &locks) == Standing::Solved {
            return Err(RoundError::SolvedEarly(number));
        }
        let choice =
            drawn_choice(task, &game, &picture, number).ok_or(RoundError::Unreachable(number))?;
        for &lock in take_turn(&mut game, choice).locks() {
            let kept = picture.into_iter().enumerate().filter(|(y, _)| !lock.rows.has(*y));
            picture = kept.map(|(_, row)| row).collect();
            locks.push(lock);
        }
        choices.push(choice);
    }
    if task.judge_locks(&game, &locks) != Standing::Solved {
        return Err(RoundError::Unsolved);
    }
    Ok(choices)
}

/// The choice that fills the cells marked `number`. It uses hold only if it must, and is a full
/// spin if it can be.
fn drawn_choice(task: &Task, game: &Game, picture: &[String], number: usize) -> Option<Choice> {
    let rules = game.rules();
    let is_marked = |Cell { x, y }| {
        let mark = picture.get(y as usize).and_then(|row| row.chars().nth(x as usize));
        mark.and_then(|mark| mark.to_digit(10)) == Some(number as u32)
    };
    let mut sight = Sight::of(game)?;
    sight.can_hold = task.allows_hold();
    sight
        .choices(rules, Reach::FREE)
        .into_iter()
        .filter(|choice| choice.pose.piece(rules).cells().all(is_marked))
        .min_by_key(|choice| (choice.hold, choice.spin != Spin::Full, choice.spin))
}
