//! The digits of a fumen: numbers in base 64, lowest digit first.
//!
//! A page is its cells, as runs of differences from the page before; then its piece and flags;
//! then its comment, if that has changed.

use super::pasted::Pasted;
use super::sheet::{CELLS, Cells, GREY, Mino, Sheet};
use super::{FumenError, comment};
use crate::limits;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A difference is stored with this added, so that it is never negative.
const SAME: usize = GREY as usize;
/// A comment is stored four characters at a time, in this base, counting from the space.
const LETTERS: usize = 96;

const RISES: usize = 1;
const MIRRORS: usize = 2;
const MODERN_COLOURS: usize = 4;
const COMMENTED: usize = 8;
const FLOATS: usize = 16;

/// The comment that a page has if it stores none.
fn comment_after(last: Option<&Sheet>) -> String {
    let Some(last) = last else { return String::new() };
    let placed = if last.locks { last.mino.and_then(Mino::letter) } else { None };
    comment::inherited(&last.comment, placed)
}

pub(super) fn decode(text: &str) -> Result<Vec<Sheet>, FumenError> {
    if text.len() > limits::FUMEN_BYTES {
        return Err(FumenError::Size);
    }
    let Pasted { cells, digits, ends } = Pasted::find(text).ok_or(FumenError::NotAFumen)?;
    let mut reader = Reader { digits: &digits, cells, unchanged: 0 };
    let mut sheets = Vec::new();
    // How many pages had been read when one last ended where the fumen could.
    let mut whole = 0;
    while let Some(sheet) = reader.sheet(sheets.last()) {
        if sheets.len() == limits::FUMEN_PAGES {
            return Err(FumenError::Size);
        }
        sheets.push(sheet);
        let read = digits.len() - reader.digits.len();
        let promises_more = reader.unchanged > 0 && !reader.digits.is_empty();
        if ends.binary_search(&read).is_ok() && !promises_more {
            whole = sheets.len();
        }
    }
    if whole == 0 {
        return Err(FumenError::Damaged(sheets.len() + 1));
    }
    sheets.truncate(whole);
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
        let mut cells = last.map_or([0; CELLS], Sheet::next_cells);
        let skipped = CELLS - self.cells;
        self.change(&mut cells[skipped..])?;
        let number = self.number(3)?;
        let colour = (number % 8) as u8;
        let turns = swap_turns((number / 8 % 4) as u8);
        let place = skipped + number / 32 % self.cells;
        let flags = number / 32 / self.cells;
        let mino = (colour > 0).then_some(Mino { colour, turns, place });
        if mino.is_some_and(|mino| !mino.is_inside()) {
            return None;
        }
        let has = |flag| flags & flag != 0;
        let comment = if has(COMMENTED) { self.comment()? } else { comment_after(last) };
        Some(Sheet {
            cells,
            mino,
            locks: !has(FLOATS),
            rises: has(RISES),
            mirrors: has(MIRRORS),
            comment,
        })
    }

    fn change(&mut self, mut cells: &mut [u8]) -> Option<()> {
        if self.unchanged > 0 {
            self.unchanged -= 1;
            return Some(());
        }
        while !cells.is_empty() {
            let number = self.number(2)?;
            let difference = number / self.cells;
            let run = number % self.cells + 1;
            for cell in cells.split_off_mut(..run)? {
                *cell = (*cell + difference as u8).checked_sub(GREY).filter(|&c| c <= GREY)?;
            }
            if difference == SAME && run == self.cells {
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

/// The format counts rotations from upside down, anticlockwise. This converts either way.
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
        self.change(&last.map_or([0; CELLS], Sheet::next_cells), &sheet.cells);
        // Readers differ on how a quiz moves on, so one is never left to them.
        let commented = sheet.comment != comment_after(last)
            || last.is_some_and(|last| last.comment.starts_with("#Q="));
        let mut flags = 0;
        if last.is_none() {
            flags |= MODERN_COLOURS;
        }
        if commented {
            flags |= COMMENTED;
        }
        if !sheet.locks {
            flags |= FLOATS;
        }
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
