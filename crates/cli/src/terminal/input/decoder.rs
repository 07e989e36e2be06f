//! Reading a terminal's bytes, in the kitty keyboard protocol or the older encoding.
//!
//! crossterm's reader drops a key's place on the keyboard, by which game keys are bound. Its
//! query holds keys back for two seconds when no answer comes, and takes any answer for yes.

use linefall_app::{Key, Stroke};

use super::{Input, names};

const ESC: u8 = 0x1B;
/// The flags for event types and for all keys as escape codes. Letters have releases with both.
const RELEASES: u32 = 0b1010;
const SHIFT: u32 = 0b1;
const CONTROL: u32 = 0b100;
const COMMAND: u32 = 0b1000;
/// A sequence that is longer than this is not one of ours.
const LONGEST: usize = 256;

#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence or a character.
    pending: Vec<u8>,
    releases: bool,
    pasting: bool,
}

impl Decoder {
    /// Takes the bytes of one read, and returns what they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        for &byte in bytes {
            // A control character ends whatever was unfinished, so Ctrl+C always gets through.
            if byte.is_ascii_control() || self.pending.len() > LONGEST {
                inputs.extend(self.lone_escape());
                self.pending.clear();
            }
            self.pending.push(byte);
            let input = self.take();
            inputs.extend(input.filter(|input| !self.pasting || *input == Input::Quit));
        }
        inputs.extend(self.lone_escape());
        inputs
    }

    /// In the older encoding, Esc is known only by nothing following it.
    fn lone_escape(&mut self) -> Option<Input> {
        let alone = self.pending == [ESC] && !self.releases && !self.pasting;
        self.pending.pop_if(|_| alone).and_then(|_| typed(ESC.into()))
    }

    /// Decodes what is pending, unless more must come.
    fn take(&mut self) -> Option<Input> {
        let bytes = std::mem::take(&mut self.pending);
        match &bytes[..] {
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', .., 0x20..0x40] => {}
            [ESC, b'O', last] => return named(names::of_sequence(1, *last)?),
            [ESC, b'[', fields @ .., last] => {
                return self.sequence(str::from_utf8(fields).ok()?, *last);
            }
            // Alt changes nothing.
            [ESC, text @ ..] | text => match str::from_utf8(text) {
                Ok(text) => return typed(text.chars().next()?),
                Err(error) if error.error_len().is_some() => return None,
                Err(_) => {}
            },
        }
        self.pending = bytes;
        None
    }

    fn sequence(&mut self, fields: &str, last: u8) -> Option<Input> {
        match (fields.strip_prefix('?'), fields, last) {
            (Some(flags), _, b'u') => {
                self.releases = flags.parse().is_ok_and(|flags: u32| flags & RELEASES == RELEASES);
                Some(Input::Releases(self.releases))
            }
            (Some(_), _, last) => (last == b'c').then_some(Input::Attributes),
            (_, "", b'O') => Some(Input::FocusLost),
            (_, "200" | "201", b'~') => {
                self.pasting = fields == "200";
                None
            }
            _ => self.key(fields, last),
        }
    }

    /// `fields` is `key:shifted:base;modifiers:event`, and any part may be missing.
    fn key(&self, fields: &str, last: u8) -> Option<Input> {
        let part = |field: usize, part: usize| -> Option<u32> {
            fields.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
        };
        let stroke = match (part(1, 1).unwrap_or(1), self.releases) {
            (1, true) => Stroke::Down,
            (2, true) => Stroke::Repeat,
            (1 | 2, false) => Stroke::Tap,
            (3, true) => Stroke::Up,
            _ => return None,
        };
        let letter_in = |place| {
            let letter = char::from_u32(part(0, place).filter(|_| last == b'u')?)?;
            (!letter.is_control() && !names::FUNCTIONAL.contains(&letter)).then_some(letter)
        };
        let (code, letter) = match letter_in(0) {
            Some(letter) => {
                let base = letter_in(2).unwrap_or(letter);
                // Shortcuts are Latin letters and digits, which other layouts have as second labels.
                let second = letter >= '\u{370}' || base.is_ascii_digit();
                let letter = if second { base } else { letter_in(1).unwrap_or(letter) };
                (names::of_letter(base), Some(letter))
            }
            None => {
                let code = names::of_sequence(part(0, 0).unwrap_or(1), last)?;
                let digit = code.strip_prefix("Numpad").and_then(|digit| digit.parse().ok());
                (code, digit)
            }
        };
        let modifiers = part(1, 0).unwrap_or(1).saturating_sub(1);
        let key = Key { code, letter, control: modifiers & (CONTROL | COMMAND) != 0 };
        let shift = modifiers & SHIFT != 0 || last == b'Z';
        // Command+C is for copying.
        let quits = modifiers & COMMAND == 0;
        Some(if quits { Input::key(key, stroke, shift) } else { Input::Key { key, stroke, shift } })
    }
}

/// A key that came as a plain character, and so will have no release.
fn typed(character: char) -> Option<Input> {
    if let Some(code) = names::of_sequence(character.into(), b'u') {
        return named(code);
    }
    let (letter, control) = match character {
        '\x01'..='\x1A' => (char::from(character as u8 - 1 + b'a'), true),
        _ if character.is_control() => return None,
        _ => (character, false),
    };
    let key = Key { code: names::of_letter(letter), letter: Some(letter), control };
    Some(Input::key(key, Stroke::Tap, false))
}

fn named(code: String) -> Option<Input> {
    Some(Input::key(Key { code, ..Key::default() }, Stroke::Tap, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    const KITTY: &str = "\x1b[?15u";

    /// What `reads` come to, after the terminal has given `answer`.
    fn decode(answer: &str, reads: &[&[u8]]) -> String {
        let mut decoder = Decoder::default();
        decoder.feed(answer.as_bytes());
        let words = reads.iter().flat_map(|bytes| decoder.feed(bytes)).map(|input| match input {
            Input::Key { key, stroke, .. } => {
                let letter = key.letter.map(|letter| format!("({letter})")).unwrap_or_default();
                format!("{stroke:?} {}{}{letter}", if key.control { "^" } else { "" }, key.code)
            }
            other => format!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn the_protocol_gives_each_key_its_place_its_letter_and_its_event() {
        for (bytes, expected) in [
            ("\x1b[D\x1b[1;1:2D\x1b[1;129:3D", "Down ArrowLeft, Repeat ArrowLeft, Up ArrowLeft"),
            ("\x1b[97:65;2u\x1b[97;65:3u", "Down KeyA(A), Up KeyA(a)"),
            // AZERTY, its top row, and Cyrillic.
            ("\x1b[119::122u", "Down KeyZ(w)"),
            ("\x1b[38::49u\x1b[38:49:49;2:3u", "Down Digit1(1), Up Digit1(1)"),
            ("\x1b[1103::122u\x1b[1089::99;5u", "Down KeyZ(z), Quit"),
            ("\x1b[57403;129u\x1b[57417u", "Down Numpad4(4), Down ArrowLeft"),
            ("\x1b[57441;2u\x1b[57358;65u\x1b[0;;229u", "Down ShiftLeft"),
            ("\x1b[13~\x1b[P\x1b[24;1:3~\x1b[27u", "Down F3, Down F1, Up F12, Down Escape"),
            ("\x1b[99;9u\x1b[99;5:3u", "Down ^KeyC(c), Up ^KeyC(c)"),
            ("z", "Tap KeyZ(z)"),
        ] {
            assert_eq!(decode(KITTY, &[bytes.as_bytes()]), expected);
            let one_by_one: Vec<_> = bytes.as_bytes().chunks(1).collect();
            assert_eq!(decode(KITTY, &one_by_one), expected);
        }
    }

    #[test]
    fn with_part_of_the_protocol_every_key_is_a_tap() {
        for answer in ["", "\x1b[?1u", "\x1b[?7u"] {
            let held = b"\x1b[D\x1b[1;1:2D\x1b[1;1:3D";
            assert_eq!(decode(answer, &[held]), "Tap ArrowLeft, Tap ArrowLeft");
        }
    }

    #[test]
    fn keys_on_either_side_of_the_answer_are_kept() {
        assert_eq!(
            decode("", &[b"\x1b[D\x1b[?1", b"5u\x1b[?62;22c\x1b[C\x1b[O"]),
            "Tap ArrowLeft, Releases(true), Attributes, Down ArrowRight, FocusLost"
        );
    }

    #[test]
    fn the_older_encoding_is_read() {
        assert_eq!(
            decode("", &[b"\x1bOA\r\x7f\x1a\x1bx\xc3", b"\xa9\xff\x1b\x1b", b"\x1b[6~"]),
            "Tap ArrowUp, Tap Enter, Tap Backspace, Tap ^KeyZ(z), Tap KeyX(x), Tap KeyÉ(é), \
             Tap Escape, Tap Escape, Tap PageDown"
        );
    }

    #[test]
    fn ctrl_c_gets_through_whatever_came_before() {
        let mut rng = linefall_engine::Rng::new(1, 0);
        let alphabet = b"\x1b\x1b[[O?;:0129u~Dc\xc3\xe2\xff";
        for _ in 0..2000 {
            let noise: Vec<_> = (0..12).map(|_| alphabet[rng.below(alphabet.len())]).collect();
            assert!(decode("", &[&noise, b"\x03"]).ends_with("Quit"), "{noise:?}");
        }
        assert_eq!(decode("", &[b"\x1b[200~q\r\x1b", b"\x03"]), "Quit");
    }
}
