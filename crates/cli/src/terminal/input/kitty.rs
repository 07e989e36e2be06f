//! One key in the kitty keyboard protocol, of which the older sequences are a part.
//!
//! <https://sw.kovidgoyal.net/kitty/keyboard-protocol/>

use linefall_app::Stroke;

use super::{KeyReport, Report, names};

const SHIFT: u32 = 1;
const CONTROL: u32 = 4;
const COMMAND: u32 = 8;
const CAPS_LOCK: u32 = 64;

/// The numbers of `key:shifted:base;modifiers:event;text`, any of which may be left out.
struct Numbers {
    key: u32,
    /// What the key types with Shift.
    shifted: Option<char>,
    /// What the key in the same place types on a US keyboard.
    base: Option<char>,
    modifiers: u32,
    event: u32,
    text: Option<char>,
}

impl Numbers {
    fn parse(fields: &str) -> Self {
        let number = |field: usize, part: usize| -> Option<u32> {
            fields.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
        };
        Self {
            key: number(0, 0).unwrap_or(1),
            shifted: number(0, 1).and_then(printable),
            base: number(0, 2).and_then(printable),
            // The protocol adds one to the bits.
            modifiers: number(1, 0).unwrap_or(1).saturating_sub(1),
            event: number(1, 1).unwrap_or(1),
            text: number(2, 0).and_then(printable),
        }
    }

    fn has(&self, modifier: u32) -> bool {
        self.modifiers & modifier != 0
    }

    /// A key that types `plain` when it is pressed alone.
    fn typing_key(&self, plain: char) -> KeyReport {
        let on_us = self.base.unwrap_or(names::latin_label(plain));
        let shifted = self.shifted.unwrap_or(plain);
        let capital = self.has(CAPS_LOCK) != self.has(SHIFT);
        let typed = if plain.is_alphabetic() && capital {
            plain.to_uppercase().next().unwrap_or(plain)
        } else if plain.is_alphabetic() {
            plain
        } else {
            shifted
        };
        KeyReport {
            letter: Some(names::shortcut_letter(shifted, on_us)),
            text: Some(self.text.unwrap_or(typed)),
            ..KeyReport::named(names::of_letter(on_us))
        }
    }
}

fn printable(number: u32) -> Option<char> {
    char::from_u32(number).filter(|it| !it.is_control() && !names::FUNCTIONAL.contains(it))
}

/// The key whose sequence has these `fields` and ends with `last`.
///
/// Unless the terminal has promised `releases` for every key, each press counts as a tap.
pub fn key(fields: &str, last: u8, releases: bool) -> Option<Report> {
    let numbers = Numbers::parse(fields);
    if numbers.key == 0 {
        // An input method has composed some text, which belongs to no key.
        let codes = fields.split(';').nth(2)?.split(':');
        let text = codes.filter_map(|code| printable(code.parse().ok()?));
        return Some(Report::Paste(text.collect()));
    }

    let mut key = match printable(numbers.key) {
        Some(plain) if last == b'u' => numbers.typing_key(plain),
        _ => {
            let code = names::of_sequence(numbers.key, last)?;
            let digit = names::keypad_digit(&code);
            KeyReport { letter: digit, text: numbers.text.or(digit), ..KeyReport::named(code) }
        }
    };
    key.stroke = match numbers.event {
        1 | 2 if !releases => Stroke::Tap,
        1 => Stroke::Down,
        2 => Stroke::Repeat,
        3 if releases => Stroke::Up,
        _ => return None,
    };
    key.control = numbers.has(CONTROL) || numbers.has(COMMAND);
    // The older encoding has a sequence of its own for Shift+Tab.
    key.shift = numbers.has(SHIFT) || last == b'Z';
    if numbers.has(COMMAND) {
        // Command+C is for copying, and does not quit.
        return Some(Report::Key(key));
    }
    Some(key.into_report())
}
