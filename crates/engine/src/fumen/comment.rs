//! Comments: how they are escaped, and the quiz that one can hold.

use std::fmt::{self, Write};

/// The most characters of a comment once escaped.
const LONGEST: usize = 4095;

/// `text` as one line that is safe to show in a terminal.
pub(super) fn plain(text: &str) -> String {
    let spaced = text.chars().map(|c| if matches!(c, '\n' | '\t') { ' ' } else { c });
    spaced.filter(|c| !c.is_control()).collect()
}

/// As JavaScript's `escape`, stopping before the first character that does not fit.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        let before = escaped.len();
        for &mut unit in c.encode_utf16(&mut [0; 2]) {
            _ = match unit {
                _ if c.is_ascii_alphanumeric() || "@*_+-./".contains(c) => escaped.write_char(c),
                ..=0xFF => write!(escaped, "%{unit:02X}"),
                _ => write!(escaped, "%u{unit:04X}"),
            };
        }
        if escaped.len() > LONGEST {
            escaped.truncate(before);
            break;
        }
    }
    escaped
}

/// As JavaScript's `unescape`: a `%` that starts no code stands for itself.
pub(super) fn unescape(mut escaped: &[u8]) -> String {
    let hex = |digits: &[u8]| {
        let add = |sum, &digit: &u8| Some(sum << 4 | char::from(digit).to_digit(16)? as u16);
        digits.iter().try_fold(0, add)
    };
    let mut units = Vec::new();
    while let [byte, rest @ ..] = escaped {
        let code = match escaped {
            [b'%', b'u', rest @ ..] => rest.split_at_checked(4),
            [b'%', rest @ ..] => rest.split_at_checked(2),
            _ => None,
        };
        let coded = code.and_then(|(digits, rest)| Some((hex(digits)?, rest)));
        let (unit, rest) = coded.unwrap_or((u16::from(*byte), rest));
        units.push(unit);
        escaped = rest;
    }
    String::from_utf16_lossy(&units)
}

/// The pieces that a comment such as `#Q=[S](T)IO` offers. It prints as that comment.
///
/// ```
/// use linefall_engine::fumen::Quiz;
///
/// let quiz = Quiz { hold: Some('S'), queue: "TIO".into() };
/// assert_eq!(quiz.to_string(), "#Q=[S](T)IO");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    /// The letter of the held piece.
    pub hold: Option<char>,
    /// The letters of the falling piece and those after it.
    pub queue: String,
}

impl Quiz {
    pub(super) fn parse(comment: &str) -> Option<Self> {
        let quiz = comment.strip_prefix("#Q=")?.split(';').next()?.replace(' ', "");
        let quiz = quiz.to_ascii_uppercase();
        let (hold, rest) = quiz.strip_prefix('[')?.split_once("](")?;
        let (current, rest) = rest.split_once(')')?;
        let is_piece = |c| "IJLOSTZ".contains(c);
        let coming = rest.split(|c| !is_piece(c)).next()?;
        let is_slot = |slot: &str| slot.len() <= 1 && slot.chars().all(is_piece);
        // With no piece falling, the held one comes out.
        let (hold, current) = if current.is_empty() { (current, hold) } else { (hold, current) };
        (is_slot(hold) && is_slot(current))
            .then(|| Self { hold: hold.chars().next(), queue: [current, coming].concat() })
    }

    /// What is left once `letter` has been placed, directly or by way of hold.
    fn after(&self, letter: char) -> Option<Self> {
        let mut queue = self.queue.chars();
        let current = queue.next()?;
        let hold = if current == letter {
            self.hold
        } else if self.hold.or_else(|| queue.next()) == Some(letter) {
            Some(current)
        } else {
            return None;
        };
        Some(match queue.as_str() {
            "" => Self { hold: None, queue: hold.into_iter().collect() },
            queue => Self { hold, queue: queue.into() },
        })
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut queue = self.queue.chars();
        let [hold, current] = [self.hold, queue.next()].map(String::from_iter);
        write!(f, "#Q=[{hold}]({current}){}", queue.as_str())
    }
}

/// The comment of a page that stores none: the last page's, with its quiz moved on by `placed`.
pub(super) fn inherited(last: &str, placed: Option<char>) -> String {
    let Some(quiz) = placed.and_then(|letter| Quiz::parse(last)?.after(letter)) else {
        return last.into();
    };
    // What follows a semicolon takes over when the quiz is done.
    match last.split_once(';') {
        Some((_, rest)) if quiz.queue.is_empty() => rest.into(),
        Some((_, rest)) => format!("{quiz};{rest}"),
        None if quiz.queue.is_empty() => String::new(),
        None => quiz.to_string(),
    }
}
