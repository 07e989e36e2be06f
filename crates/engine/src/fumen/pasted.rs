//! Finding a fumen in pasted text: a bare one, a link, or a line from a chat.

use super::comment;
use super::sheet::CELLS;

/// Each version's mark, and the cells that it stores. 1.10 lacks the top two rows.
const VERSIONS: [(&str, usize); 2] = [("115@", CELLS), ("110@", CELLS - 20)];
/// What can follow a fumen: the rest of a link, a bracket or quote, or the end of a sentence.
const ENDINGS: &str = "&#<>()[]{}\"'`|*_~.,;:!";

/// The digits that follow a version's mark.
pub(super) struct Pasted {
    /// How many cells this version stores.
    pub cells: usize,
    pub digits: Vec<u8>,
    /// The counts of digits after which the fumen may end. A space can be a wrapped line, or can
    /// part the fumen from the words after it, and only reading the pages tells which.
    pub ends: Vec<usize>,
}

impl Pasted {
    pub fn find(text: &str) -> Option<Self> {
        // A link may have escaped the punctuation.
        let text = comment::unescape(text.replace('…', "...").as_bytes());
        for (mark, cells) in VERSIONS {
            if let Some((before, after)) = text.split_once(mark)
                && before.ends_with(['v', 'm', 'd', 'V', 'M', 'D'])
            {
                return Some(Self::after_mark(after, cells));
            }
        }
        None
    }

    fn after_mark(text: &str, cells: usize) -> Self {
        let length = text.find(|c: char| ENDINGS.contains(c) || !c.is_ascii());
        let (body, rest) = text.split_at(length.unwrap_or(text.len()));
        let mut pasted = Self { cells, digits: Vec::new(), ends: Vec::new() };
        for word in body.split_ascii_whitespace() {
            // Editors put a `?` after every few dozen digits.
            pasted.digits.extend(word.bytes().filter(|&byte| byte != b'?'));
            pasted.ends.push(pasted.digits.len());
        }
        // A chat shortens a long link with dots.
        if rest.starts_with("...") && !body.ends_with(' ') {
            pasted.ends.pop();
        }
        pasted
    }
}
