//! Reading a terminal's bytes, in the kitty keyboard protocol or the older encoding.
//!
//! crossterm's reader drops a key's place on the keyboard, by which game keys are bound. Its
//! query holds keys back for two seconds when no answer comes, and takes any answer for yes.

use super::{KeyReport, Report, kitty, names};

/// The most bytes in one paste.
pub const LONGEST_PASTE: usize = 1 << 20;

const ESC: u8 = 0x1B;
const CTRL_C: u8 = 0x03;
const PASTE_END: &[u8] = b"\x1b[201~";
/// The flags for event types and for all keys as escape codes. Letters have releases with both.
const RELEASE_FLAGS: u32 = 0b1010;
/// A sequence that is longer than this is not one of ours.
const LONGEST_SEQUENCE: usize = 256;

/// Turns bytes into reports, however they are split between reads.
#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence or of a character.
    pending: Vec<u8>,
    /// Whether the terminal has said that it reports releases.
    releases: bool,
    paste: Option<Paste>,
}

/// A paste that has not yet ended.
#[derive(Default)]
struct Paste {
    bytes: Vec<u8>,
    too_long: bool,
}

/// What some bytes amount to.
enum Parsed {
    Report(Report),
    /// More must come.
    Unfinished,
    /// They are whole, and mean nothing to the game.
    Nothing,
}

impl From<Option<Report>> for Parsed {
    fn from(report: Option<Report>) -> Self {
        report.map_or(Self::Nothing, Self::Report)
    }
}

impl Decoder {
    /// Takes the bytes of one read, and returns what they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Report> {
        let mut reports = Vec::new();
        // Alt and a key come in one read. A read that does not go on with a sequence is a new key.
        if !matches!(bytes.first(), Some(b'[' | b'O')) {
            reports.extend(self.take_escape());
        }
        for &byte in bytes {
            if self.paste.is_some() {
                reports.extend(self.feed_paste(byte));
                continue;
            }
            // A control character ends whatever was unfinished, so Ctrl+C always gets through.
            if byte.is_ascii_control() || self.pending.len() > LONGEST_SEQUENCE {
                reports.extend(self.take_escape());
                self.pending.clear();
            }
            let mut pending = std::mem::take(&mut self.pending);
            pending.push(byte);
            match self.parse(&pending) {
                Parsed::Report(report) => reports.push(report),
                Parsed::Unfinished => self.pending = pending,
                Parsed::Nothing => {}
            }
        }
        reports
    }

    /// Whether the last byte could be the Esc key, or the start of a sequence.
    ///
    /// In the older encoding the key is known only by nothing following it. So the caller waits
    /// a moment for more bytes, and calls [`take_escape`](Self::take_escape) if none come.
    pub fn may_be_escape(&self) -> bool {
        self.pending == [ESC] && !self.releases
    }

    /// Takes the last byte for the Esc key, if it may be that.
    pub fn take_escape(&mut self) -> Option<Report> {
        if !self.may_be_escape() {
            return None;
        }
        self.pending.clear();
        Some(Report::Key(KeyReport::named("Escape")))
    }

    fn feed_paste(&mut self, byte: u8) -> Option<Report> {
        if byte == CTRL_C {
            self.paste = None;
            return Some(Report::Interrupt);
        }
        let paste = self.paste.as_mut()?;
        paste.bytes.push(byte);
        if let Some(text) = paste.bytes.strip_suffix(PASTE_END) {
            let report = if paste.too_long {
                Report::PasteTooLong
            } else {
                let text = String::from_utf8_lossy(text);
                Report::Paste(text.replace("\r\n", "\n").replace('\r', "\n"))
            };
            self.paste = None;
            return Some(report);
        }
        if paste.bytes.len() >= LONGEST_PASTE + PASTE_END.len() {
            // Only enough is kept to find its end.
            paste.too_long = true;
            paste.bytes.drain(..LONGEST_PASTE);
        }
        None
    }

    fn parse(&mut self, bytes: &[u8]) -> Parsed {
        match bytes {
            [ESC] | [ESC, b'[' | b'O'] => Parsed::Unfinished,
            // Digits and separators, which a letter or `~` will end.
            [ESC, b'[', .., 0x20..0x40] => Parsed::Unfinished,
            [ESC, b'[', fields @ .., last] => {
                self.sequence(&String::from_utf8_lossy(fields), *last).into()
            }
            [ESC, b'O', last] => kitty::key("", *last, false).into(),
            // Alt changes nothing.
            [ESC, text @ ..] | text => match str::from_utf8(text) {
                Ok(text) => text.chars().next().and_then(plain_key).into(),
                Err(error) if error.error_len().is_none() => Parsed::Unfinished,
                Err(_) => Parsed::Nothing,
            },
        }
    }

    fn sequence(&mut self, fields: &str, last: u8) -> Option<Report> {
        if let Some(answer) = fields.strip_prefix('?') {
            return self.answer(answer, last);
        }
        match (fields, last) {
            ("", b'O') => Some(Report::FocusLost),
            ("", b'I') => Some(Report::FocusGained),
            ("200", b'~') => {
                self.paste = Some(Paste::default());
                None
            }
            _ => kitty::key(fields, last, self.releases),
        }
    }

    /// The terminal's answer to a question of ours.
    fn answer(&mut self, fields: &str, last: u8) -> Option<Report> {
        match last {
            b'u' => {
                let flags: u32 = fields.parse().unwrap_or(0);
                self.releases = flags & RELEASE_FLAGS == RELEASE_FLAGS;
                Some(Report::Releases(self.releases))
            }
            b'c' => Some(Report::Attributes),
            _ => None,
        }
    }
}

/// A key that came as a plain character, and so will have no release.
fn plain_key(character: char) -> Option<Report> {
    if let Some(code) = names::of_sequence(character.into(), b'u') {
        return Some(Report::Key(KeyReport::named(code)));
    }
    // Control and a letter come as that letter's place in the alphabet.
    let control = matches!(character, '\x01'..='\x1A');
    let typed = if control { char::from(character as u8 - 1 + b'a') } else { character };
    if typed.is_control() {
        return None;
    }
    let letter = names::latin_label(typed);
    let key = KeyReport {
        letter: Some(letter),
        text: Some(typed),
        control,
        ..KeyReport::named(names::of_letter(letter))
    };
    Some(key.into_report())
}
