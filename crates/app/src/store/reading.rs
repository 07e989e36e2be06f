//! Reading as much as can be read of a settings file that has mistakes.

use toml_edit::DocumentMut;

use super::document::{BYTE_ORDER_MARK, Document, DocumentError};

/// A file with more wrong lines than this is some other kind of file.
const MOST_WRONG_LINES: usize = 20;
/// How many lines back the start of a mistake is looked for.
const LONGEST_LIST: usize = 10;
const NEW_FILE: &str = "\
# Linefall's settings. Edit them here or in the game, which keeps your comments.
version = 1
";

/// As much of a file as can be read.
pub(super) struct Reading {
    /// The file, with each wrong line made into a comment.
    pub document: Document,
    /// The first thing that is wrong with it.
    pub mistake: Option<DocumentError>,
}

impl Reading {
    /// Reads a file's bytes. With none, it reads the text that a new file starts with.
    pub fn of(bytes: Option<&[u8]>) -> Self {
        let Ok(text) = str::from_utf8(bytes.unwrap_or(NEW_FILE.as_bytes())) else {
            return Self { document: Document::default(), mistake: Some(DocumentError::Encoding) };
        };
        let mut text = text.to_owned();
        let mut mistake = None;
        for _ in 0..=MOST_WRONG_LINES {
            match Document::parse(&text) {
                Ok(document) => return Self { document, mistake },
                Err(DocumentError::Line { line, cause }) => {
                    let line = start_of_mistake(&text, line);
                    text = comment_out(&text, line);
                    mistake.get_or_insert(DocumentError::Line { line, cause });
                }
                Err(error) => {
                    mistake.get_or_insert(error);
                    break;
                }
            }
        }
        Self { document: Document::default(), mistake }
    }
}

/// The line on which a mistake begins. A list that is never closed shows only at some later line.
fn start_of_mistake(text: &str, shown_at: usize) -> usize {
    let earliest = shown_at.saturating_sub(LONGEST_LIST).max(1);
    for line in (earliest..=shown_at).rev() {
        let before: String = text.split_inclusive('\n').take(line - 1).collect();
        if before.parse::<DocumentMut>().is_ok() {
            return line;
        }
    }
    shown_at
}

/// `text` with a wrong line made into a comment. A wrong table header takes its keys with it, as
/// they would otherwise fall into the table above.
fn comment_out(text: &str, wrong_line: usize) -> String {
    let mut in_wrong_table = false;
    let mut result = String::new();
    for (index, line) in text.trim_start_matches(BYTE_ORDER_MARK).split_inclusive('\n').enumerate()
    {
        let is_wrong = index + 1 == wrong_line;
        if line.trim_start().starts_with('[') {
            in_wrong_table = is_wrong;
        }
        if is_wrong || in_wrong_table {
            result.push_str("# ");
        }
        result.push_str(line);
    }
    result
}
