//! Patterns: sets of queues, written as solution-finder writes them.

use std::iter::Peekable;
use std::str::Chars;

use linefall_engine::{Kind, Rules};

/// The most queues in a pattern, counted as it is written.
pub const MOST_QUEUES: usize = 5_000_000;
/// The most pieces in a queue.
pub const MOST_PIECES: usize = 64;

/// Why a pattern cannot be read.
///
/// ```
/// # use linefall_bot::solver::Pattern;
/// # use linefall_engine::Rules;
/// let error = Pattern::parse("T,[SZ]p3", &Rules::builtin("modern")?).unwrap_err();
/// assert_eq!(error.to_string(), "in \"T,[SZ]p3\", p must be followed by a number from 1 to 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// There is nothing but blanks and comments.
    #[error("there is no pattern; one looks like I,*p4")]
    Empty,
    /// One of the patterns is wrongly written.
    #[error("in {pattern:?}, {fault}")]
    Syntax {
        /// That pattern, or its start if it is long.
        pattern: String,
        /// What is wrong with it.
        fault: PatternFault,
    },
    /// Patterns that are joined give queues of different lengths.
    #[error("joined patterns must be equally long, and these have {first} and {other} pieces")]
    Lengths {
        /// The pieces of the first pattern.
        first: usize,
        /// The pieces of one that differs.
        other: usize,
    },
    /// It is past [`MOST_QUEUES`].
    #[error("a pattern may have up to {MOST_QUEUES} queues, and this has more")]
    TooMany,
}

/// What is wrong with the writing of one pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternFault {
    /// A character means nothing where it is.
    #[error("{found:?} is not a piece; the pieces are {letters}")]
    Piece {
        /// The character.
        found: char,
        /// The letters of the ruleset's pieces.
        letters: String,
    },
    /// A `p`, a `!` or a number has no set before it.
    #[error("{0:?} is out of place; a set is drawn from as in *p4, [SZT]p2 or [SZT]!")]
    Misplaced(char),
    /// A bracket has no partner.
    #[error("the brackets do not match")]
    Brackets,
    /// A set names a piece twice.
    #[error("{0} is in one set twice")]
    Repeated(char),
    /// A set leaves no piece to draw.
    #[error("a set has no piece in it")]
    EmptySet,
    /// The number after `p` is missing, or does not suit the set.
    #[error("p must be followed by a number from 1 to {most}")]
    Draws {
        /// The pieces in the set.
        most: usize,
    },
    /// It is past [`MOST_PIECES`].
    #[error("a queue has more than {MOST_PIECES} pieces")]
    TooLong,
}

/// Some different pieces from a set, in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Draw {
    pub from: Vec<Kind>,
    pub count: usize,
}

/// A set of queues, all of one length.
///
/// | Written | Means |
/// |---|---|
/// | `T` | that piece |
/// | `[SZ]`, `[^SZ]`, `*` | one of these, one of the others, any one |
/// | `[IJL]p2`, `*p4` | so many different pieces of the set, in every order |
/// | `[IJL]!`, `*!` | all of the set, in every order |
/// | `T,*p2` or `T*p2` | one after the other |
/// | `T*;I*` | the queues of both. A new line does the same, and `#` starts a comment |
///
/// ```
/// # use linefall_bot::solver::Pattern;
/// # use linefall_engine::Rules;
/// let pattern = Pattern::parse("[IJL]p2,*!", &Rules::builtin("modern")?)?;
/// assert_eq!((pattern.pieces(), pattern.size()), (9, 6 * 5040));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// There is at least one.
    alternatives: Vec<Vec<Draw>>,
}

impl Pattern {
    /// Reads `text`, in either case, with the pieces of `rules`.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, PatternError> {
        let mut alternatives: Vec<Vec<Draw>> = Vec::new();
        let mut size = 0usize;
        for line in text.split(['\n', '\r']) {
            for written in without_comment(line).split(';') {
                let mut reader = Reader { rules, rest: written.chars().peekable() };
                let draws = reader.draws().map_err(|fault| {
                    let pattern = written.trim().chars().take(80).collect();
                    PatternError::Syntax { pattern, fault }
                })?;
                if draws.is_empty() {
                    continue;
                }
                let first = length(alternatives.first().unwrap_or(&draws));
                if length(&draws) != first {
                    return Err(PatternError::Lengths { first, other: length(&draws) });
                }
                size = size.saturating_add(orders(&draws));
                if size > MOST_QUEUES {
                    return Err(PatternError::TooMany);
                }
                alternatives.push(draws);
            }
        }
        if alternatives.is_empty() { Err(PatternError::Empty) } else { Ok(Self { alternatives }) }
    }

    /// The pattern of `queue` alone.
    pub fn of(queue: &[Kind]) -> Self {
        Self::drawing(queue.iter().map(|&kind| Draw { from: vec![kind], count: 1 }).collect())
    }

    pub(super) fn drawing(draws: Vec<Draw>) -> Self {
        Self { alternatives: vec![draws] }
    }

    /// How many pieces each queue has.
    pub fn pieces(&self) -> usize {
        length(&self.alternatives[0])
    }

    /// How many queues it has as written: one that two joined patterns share counts twice.
    pub fn size(&self) -> usize {
        self.alternatives.iter().map(|draws| orders(draws)).sum()
    }

    /// Calls `visit` with the first `pieces` pieces of the queues. Each such start comes once for
    /// each of the joined patterns that has it.
    ///
    /// ```
    /// # use linefall_bot::solver::Pattern;
    /// # use linefall_engine::Rules;
    /// let rules = Rules::builtin("modern")?;
    /// let mut starts = Vec::new();
    /// Pattern::parse("T,[SZ]!", &rules)?.each_start(2, |start| starts.push(start.to_vec()));
    /// assert_eq!(starts, [rules.queue("TS")?, rules.queue("TZ")?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_start(&self, pieces: usize, mut visit: impl FnMut(&[Kind])) {
        for draws in &self.alternatives {
            extend(&mut Vec::new(), pieces.min(self.pieces()), draws, 0, &mut visit);
        }
    }
}

/// Visits every way to bring `queue` up to `pieces`. Its last `drawn` are from the first of `draws`.
fn extend(
    queue: &mut Vec<Kind>,
    pieces: usize,
    draws: &[Draw],
    drawn: usize,
    visit: &mut impl FnMut(&[Kind]),
) {
    if queue.len() == pieces {
        visit(queue);
    } else if drawn == draws[0].count {
        extend(queue, pieces, &draws[1..], 0, visit);
    } else {
        for &kind in &draws[0].from {
            if !queue[queue.len() - drawn..].contains(&kind) {
                queue.push(kind);
                extend(queue, pieces, draws, drawn + 1, visit);
                queue.pop();
            }
        }
    }
}

fn length(draws: &[Draw]) -> usize {
    draws.iter().map(|draw| draw.count).sum()
}

/// How many queues `draws` give, or `usize::MAX` if there are more.
pub(super) fn orders(draws: &[Draw]) -> usize {
    let choices = draws.iter().flat_map(|draw| (0..draw.count).map(|n| draw.from.len() - n));
    choices.fold(1, usize::saturating_mul)
}

/// `line` up to any comment. A quiz, as in `#Q=[S](T)IO`, is not one: it gives its letters.
fn without_comment(line: &str) -> String {
    match line.trim_start().strip_prefix("#Q=") {
        Some(quiz) => quiz.replace(['[', ']', '(', ')'], ""),
        None => line.split('#').next().unwrap_or_default().into(),
    }
}

/// Reads one pattern, which has no `;`.
struct Reader<'a> {
    rules: &'a Rules,
    rest: Peekable<Chars<'a>>,
}

impl Reader<'_> {
    fn draws(&mut self) -> Result<Vec<Draw>, PatternFault> {
        let mut draws = Vec::new();
        while let Some(next) = self.next() {
            draws.push(match next {
                '*' => self.draw(self.rules.kinds().collect())?,
                '[' => {
                    let set = self.set()?;
                    self.draw(set)?
                }
                letter => Draw { from: vec![self.kind(letter)?], count: 1 },
            });
            if length(&draws) > MOST_PIECES {
                return Err(PatternFault::TooLong);
            }
        }
        Ok(draws)
    }

    /// The next character that means anything. Some shells pass on the quotes around a pattern.
    fn next(&mut self) -> Option<char> {
        self.rest.find(|&next| !next.is_whitespace() && !",'\"\u{feff}".contains(next))
    }

    fn kind(&self, letter: char) -> Result<Kind, PatternFault> {
        self.rules.kind(letter).ok_or_else(|| match letter {
            '[' | ']' => PatternFault::Brackets,
            'p' | 'P' | '!' | '0'..='9' => PatternFault::Misplaced(letter),
            found => {
                let letters = self.rules.kinds().map(|kind| self.rules.piece(kind).letter());
                PatternFault::Piece { found, letters: letters.collect() }
            }
        })
    }

    /// The pieces of a set whose `[` has been read.
    fn set(&mut self) -> Result<Vec<Kind>, PatternFault> {
        let mut named = Vec::new();
        let mut is_negated = false;
        loop {
            match self.next().ok_or(PatternFault::Brackets)? {
                ']' => break,
                '^' if named.is_empty() => is_negated = true,
                letter => {
                    let kind = self.kind(letter)?;
                    if named.contains(&kind) {
                        return Err(PatternFault::Repeated(self.rules.piece(kind).letter()));
                    }
                    named.push(kind);
                }
            }
        }
        let set: Vec<Kind> =
            self.rules.kinds().filter(|kind| named.contains(kind) != is_negated).collect();
        if set.is_empty() { Err(PatternFault::EmptySet) } else { Ok(set) }
    }

    /// Reads how many pieces to draw from a set that has been read.
    fn draw(&mut self, from: Vec<Kind>) -> Result<Draw, PatternFault> {
        let most = from.len();
        if self.rest.next_if_eq(&'!').is_some() {
            return Ok(Draw { from, count: most });
        }
        if self.rest.next_if(|next| next.eq_ignore_ascii_case(&'p')).is_none() {
            return Ok(Draw { from, count: 1 });
        }
        while self.rest.next_if_eq(&' ').is_some() {}
        let digits = std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit));
        match digits.collect::<String>().parse() {
            Ok(count) if (1..=most).contains(&count) => Ok(Draw { from, count }),
            _ => Err(PatternFault::Draws { most }),
        }
    }
}
