//! The digits of a fumen: numbers in base 64, lowest digit first.
//!
//! A page is its cells, as runs of differences from the page before; then its piece and flags;
//! then its comment, if that has changed.

use super::sheet::{CELLS, Cells, GREY, Mino, Sheet};
use super::{FumenError, comment};
use crate::limits;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Each version's mark, and the cells that it stores. 1.10 lacks the top two rows.
const VERSIONS: [(&str, usize); 2] = [("115@", CELLS), ("110@", CELLS - 20)];
/// A difference is stored with this added, so that it is never negative.
const SAME: usize = GREY as usize;
/// A comment is stored four characters at a time, in this base, counting from the space.
const LETTERS: usize = 96;

const RISES: usize = 1;
const MIRRORS: usize = 2;
const MODERN_COLOURS: usize = 4;
const COMMENTED: usize = 8;
const FLOATS: usize = 16;

/// What follows the version's mark, and how many cells that version stores.
fn body(text: &str) -> Option<(&str, usize)> {
    VERSIONS.into_iter().find_map(|(mark, cells)| {
        let (before, after) = text.split_once(mark)?;
        before.ends_with(['v', 'm', 'd', 'V', 'M', 'D']).then_some((after, cells))
    })
}

pub(super) fn is_marked(text: &str) -> bool {
    body(&comment::unescape(text.as_bytes())).is_some()
}

/// The comment that a page has if it stores none.
fn comment_after(last: Option<&Sheet>) -> String {
    let Some(last) = last else { return String::new() };
    comment::inherited(&last.comment, last.mino.filter(|_| last.locks).and_then(Mino::letter))
}

pub(super) fn decode(text: &str) -> Result<Vec<Sheet>, FumenError> {
    if text.len() > limits::FUMEN_BYTES {
        return Err(FumenError::Size);
    }
    // A link may have escaped the punctuation, and may go on to other parameters.
    let text = comment::unescape(text.as_bytes());
    let (body, cells) = body(&text).ok_or(FumenError::NotAFumen)?;
    let digits = body.bytes().take_while(|byte| !b"&#".contains(byte));
    let digits: Vec<u8> = digits.filter(|&b| b != b'?' && !b.is_ascii_whitespace()).collect();
    let mut reader = Reader { digits: &digits, cells, unchanged: 0 };
    let mut sheets = Vec::new();
    while sheets.is_empty() || !reader.digits.is_empty() {
        if sheets.len() == limits::FUMEN_PAGES {
            return Err(FumenError::Size);
        }
        sheets.push(reader.sheet(sheets.last()).ok_or(FumenError::Damaged(sheets.len() + 1))?);
    }
    Ok(sheets)
}

struct Reader<'a> {
    digits: &'a [u8],
    /// How many cells this version stores.
    cells: usize,
    /// How many more pages store no cells.
    unchanged: usize,
}

impl Reader<'_> {
    fn number(&mut self, digits: usize) -> Option<usize> {
        let add = |sum, digit| Some(sum * 64 + DIGITS.iter().position(|d| d == digit)?);
        self.digits.split_off(..digits)?.iter().rev().try_fold(0, add)
    }

    fn sheet(&mut self, last: Option<&Sheet>) -> Option<Sheet> {
        let mut cells = last.map_or([0; CELLS], Sheet::turned);
        let skipped = CELLS - self.cells;
        self.change(&mut cells[skipped..])?;
        let number = self.number(3)?;
        let (colour, turns) = ((number % 8) as u8, swap_turns((number / 8 % 4) as u8));
        let (place, flags) = (skipped + number / 32 % self.cells, number / 32 / self.cells);
        let mino = (colour > 0).then_some(Mino { colour, turns, place });
        let has = |flag| flags & flag != 0;
        let comment = if has(COMMENTED) { self.comment()? } else { comment_after(last) };
        let (locks, rises, mirrors) = (!has(FLOATS), has(RISES), has(MIRRORS));
        let sheet = Sheet { cells, mino, locks, rises, mirrors, comment };
        mino.is_none_or(Mino::is_inside).then_some(sheet)
    }

    fn change(&mut self, mut cells: &mut [u8]) -> Option<()> {
        if self.unchanged > 0 {
            self.unchanged -= 1;
            return Some(());
        }
        while !cells.is_empty() {
            let number = self.number(2)?;
            let (difference, run) = (number / self.cells, number % self.cells + 1);
            for cell in cells.split_off_mut(..run)? {
                *cell = (*cell + difference as u8).checked_sub(GREY).filter(|&c| c <= GREY)?;
            }
            if (difference, run) == (SAME, self.cells) {
                self.unchanged = self.number(1)?;
            }
        }
        Some(())
    }

    fn comment(&mut self) -> Option<String> {
        let length = self.number(2)?;
        let mut escaped = Vec::new();
        while escaped.len() < length {
            let number = self.number(5)?;
            let letter = |place| b' ' + (number / LETTERS.pow(place) % LETTERS) as u8;
            escaped.extend([0, 1, 2, 3].map(letter));
        }
        Some(comment::plain(&comment::unescape(&escaped[..length])))
    }
}

/// The format counts turns from upside down, anticlockwise. This maps either count to the other.
fn swap_turns(turns: u8) -> u8 {
    (6 - turns) % 4
}

pub(super) fn encode(sheets: impl Iterator<Item = Sheet>) -> String {
    let mut writer = Writer::default();
    let mut last = None;
    for sheet in sheets {
        writer.sheet(&sheet, last.as_ref());
        last = Some(sheet);
    }
    let digits = writer.digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)]));
    "v115@".chars().chain(digits).collect()
}

#[derive(Default)]
struct Writer {
    digits: Vec<u8>,
    /// The digit that counts the present run of pages whose cells are unchanged.
    counter: Option<usize>,
}

impl Writer {
    fn number(&mut self, number: usize, digits: usize) {
        self.digits.extend((0..digits).map(|place| (number >> (6 * place) & 63) as u8));
    }

    fn sheet(&mut self, sheet: &Sheet, last: Option<&Sheet>) {
        self.change(&last.map_or([0; CELLS], Sheet::turned), &sheet.cells);
        // Readers differ on how a quiz moves on, so one is never left to them.
        let commented = sheet.comment != comment_after(last)
            || last.is_some_and(|last| last.comment.starts_with("#Q="));
        let flags =
            [(MODERN_COLOURS, last.is_none()), (COMMENTED, commented), (FLOATS, !sheet.locks)];
        let flags: usize = flags.into_iter().filter_map(|(flag, on)| on.then_some(flag)).sum();
        let piece = sheet.mino.map_or(0, |Mino { colour, turns, place }| {
            usize::from(colour + 8 * swap_turns(turns)) + 32 * place
        });
        self.number(piece + 32 * CELLS * flags, 3);
        if commented {
            let escaped = comment::escape(&sheet.comment);
            self.number(escaped.len(), 2);
            for four in escaped.as_bytes().chunks(4) {
                let add = |sum, letter: &u8| sum * LETTERS + usize::from(letter - b' ');
                self.number(four.iter().rev().fold(0, add), 5);
            }
        }
    }

    fn change(&mut self, from: &Cells, to: &Cells) {
        let counter = self.counter.take().filter(|&at| from == to && self.digits[at] < 63);
        if let Some(at) = counter {
            self.digits[at] += 1;
            self.counter = counter;
            return;
        }
        let differences: Cells = std::array::from_fn(|index| GREY + to[index] - from[index]);
        for run in differences.chunk_by(u8::eq) {
            self.number(usize::from(run[0]) * CELLS + run.len() - 1, 2);
        }
        if from == to {
            self.counter = Some(self.digits.len());
            self.number(0, 1);
        }
    }
}
