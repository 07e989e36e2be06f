//! Puzzles as text, one to a line. `docs/making-puzzles.md` describes the fields.

use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::checksum;
use linefall_engine::task::{Objective, Task};
use linefall_engine::{Rules, board_rows};

use super::{Puzzle, Theme, modern};
use crate::{Choice, Pose};

const HEADER: &str = "# id rating theme amount hold queue board moves";
/// An id has none of `i`, `l`, `o` and `u`, which are easy to misread.
const ID_DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const ID_LENGTH: usize = 6;

/// A line that is not a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: the {field} is missing or cannot be read")]
pub struct FileError {
    /// Which line, from 1.
    pub line: usize,
    /// Which of its fields.
    pub field: &'static str,
}

/// The text of a file of puzzles, such as those that [`make`](super::make) gives.
///
/// ```
/// # use linefall_bot::puzzles;
/// let some = &puzzles::all()[..3];
/// assert_eq!(puzzles::read(&puzzles::write(some))?, some);
/// # Ok::<(), puzzles::FileError>(())
/// ```
pub fn write(puzzles: &[Puzzle]) -> String {
    let rules = modern();
    let mut text = format!("{HEADER}\n");
    for Puzzle { id, theme, rating, task, solution } in puzzles {
        let moves: Vec<String> = solution.iter().map(|&it| write_move(&rules, it)).collect();
        text += &format!("{id} {rating} {} {}\n", write_task(*theme, task), moves.join(" "));
    }
    text
}

/// The puzzles in a text that [`write()`] gave.
pub fn read(text: &str) -> Result<Vec<Puzzle>, FileError> {
    let rules = modern();
    let mut puzzles = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        if content != HEADER {
            puzzles.push(read_puzzle(&rules, content).map_err(|field| FileError { line, field })?);
        }
    }
    Ok(puzzles)
}

/// The id of the puzzle that has this task.
pub(super) fn id(theme: Theme, task: &Task) -> String {
    let sum = checksum(0, write_task(theme, task).as_bytes()) as usize;
    (0..ID_LENGTH).map(|place| char::from(ID_DIGITS[(sum >> (5 * place)) % 32])).collect()
}

fn write_task(theme: Theme, task: &Task) -> String {
    let amount = match task.objective {
        Objective::TSpin(amount) | Objective::Combo(amount) | Objective::Dig(amount) => amount,
        _ => 0,
    };
    let hold = task.hold.unwrap_or('-');
    format!("{} {amount} {hold} {} {}", theme.name(), task.queue, task.board.join("/"))
}

fn write_move(rules: &Rules, choice: Choice) -> String {
    let Pose { kind, rotation, x, y } = choice.pose;
    let hold = if choice.hold { "+" } else { "" };
    let spin = match choice.spin {
        Spin::None => "",
        Spin::Mini => ",mini",
        Spin::Full => ",full",
    };
    format!("{hold}{},{rotation},{x},{y}{spin}", rules.piece(kind).letter())
}

/// The error is the name of the field that is wrong.
fn read_puzzle(rules: &Rules, line: &str) -> Result<Puzzle, &'static str> {
    let mut words = line.split_whitespace();
    let id = words.next().ok_or("id")?.into();
    let rating = parse_next(&mut words).ok_or("rating")?;
    let theme = words.next().and_then(Theme::named).ok_or("theme")?;
    let amount = parse_next(&mut words).ok_or("amount")?;
    let hold = match parse_next(&mut words).ok_or("hold")? {
        '-' => None,
        letter => Some(letter),
    };
    let queue = words.next().ok_or("queue")?;
    let board = board_rows(words.next().ok_or("board")?);
    let moves = words.map(|word| read_move(rules, word).ok_or("move"));
    let solution: Vec<Choice> = moves.collect::<Result<_, _>>()?;
    if solution.is_empty() {
        return Err("move");
    }
    let objective = match theme {
        Theme::TSpin => Objective::TSpin(amount),
        Theme::PerfectClear => Objective::PerfectClear,
        Theme::Combo => Objective::Combo(amount),
        Theme::Dig => Objective::Dig(amount),
    };
    let task = Task { board, hold, pieces: solution.len(), ..Task::new(&[], queue, objective) };
    Ok(Puzzle { id, theme, rating, task, solution })
}

fn read_move(rules: &Rules, word: &str) -> Option<Choice> {
    let mut parts = word.trim_start_matches('+').split(',');
    let pose = Pose {
        kind: rules.kind(parse_next(&mut parts)?)?,
        rotation: parse_next(&mut parts)?,
        x: parse_next(&mut parts)?,
        y: parse_next(&mut parts)?,
    };
    let spin = match parts.next() {
        None => Spin::None,
        Some("mini") => Spin::Mini,
        Some("full") => Spin::Full,
        Some(_) => return None,
    };
    Some(Choice { hold: word.starts_with('+'), pose, spin })
}

fn parse_next<'a, T: std::str::FromStr>(words: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    words.next()?.parse().ok()
}
