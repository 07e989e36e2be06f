//! The codes of keys and pad buttons, and their labels.

use std::collections::BTreeMap;

/// Keys other than letters and digits: each code, and its label on a US keyboard.
const NAMED: [(&str, &str); 40] = [
    ("ArrowLeft", "←"),
    ("ArrowRight", "→"),
    ("ArrowUp", "↑"),
    ("ArrowDown", "↓"),
    ("Space", "Space"),
    ("Enter", "Enter"),
    ("Escape", "Esc"),
    ("Backspace", "Backspace"),
    ("Delete", "Delete"),
    ("Insert", "Insert"),
    ("Home", "Home"),
    ("End", "End"),
    ("PageUp", "PgUp"),
    ("PageDown", "PgDn"),
    ("ShiftLeft", "Shift"),
    ("ShiftRight", "RShift"),
    ("ControlLeft", "Ctrl"),
    ("ControlRight", "RCtrl"),
    ("AltLeft", "Alt"),
    ("AltRight", "AltGr"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
    ("Semicolon", ";"),
    ("Quote", "'"),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Backslash", "\\"),
    ("Minus", "-"),
    ("Equal", "="),
    ("Backquote", "`"),
    ("IntlBackslash", "<"),
    ("IntlRo", "Ro"),
    ("IntlYen", "Yen"),
    ("NumpadAdd", "Num+"),
    ("NumpadSubtract", "Num-"),
    ("NumpadMultiply", "Num*"),
    ("NumpadDivide", "Num/"),
    ("NumpadDecimal", "Num."),
    ("NumpadEnter", "NumEnter"),
];

/// A pad's buttons, in the order of the standard mapping.
const PAD: [&str; 17] = [
    "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "LS", "RS", "Up", "Down",
    "Left", "Right", "Home",
];

/// The code of a pad's button, such as `PadStart`.
pub fn pad_code(button: u8) -> String {
    match PAD.get(usize::from(button)) {
        Some(name) => format!("Pad{name}"),
        None => format!("Pad{button}"),
    }
}

/// Every code that can be bound, with its label. Tab is left for moving the focus.
fn us_labels() -> BTreeMap<String, String> {
    let mut labels = BTreeMap::new();
    for (code, label) in NAMED {
        labels.insert(code.into(), label.into());
    }
    for letter in 'A'..='Z' {
        labels.insert(format!("Key{letter}"), letter.to_string());
    }
    for digit in 0..10 {
        labels.insert(format!("Digit{digit}"), digit.to_string());
        labels.insert(format!("Numpad{digit}"), format!("Num{digit}"));
    }
    for number in 1..=12 {
        labels.insert(format!("F{number}"), format!("F{number}"));
    }
    for code in (0..32).map(pad_code) {
        labels.insert(code.clone(), code.replacen("Pad", "Pad ", 1));
    }
    labels
}

/// The code that `name` means. It may be a code or a label, in any case.
pub fn code_named(name: &str) -> Option<String> {
    let name = name.trim();
    let mut labels = us_labels().into_iter();
    let (code, _) = labels.find(|(code, label)| {
        code.eq_ignore_ascii_case(name) || label.eq_ignore_ascii_case(name)
    })?;
    Some(code)
}

/// The letter by which a shortcut knows the key at `code`, which typed `letter`.
///
/// A key of another alphabet has the letter of its place on a US keyboard.
pub fn typed_letter(letter: Option<char>, code: &str) -> Option<char> {
    let letter = letter?;
    // The top row of a French keyboard types its digits only with Shift.
    if letter.is_ascii() && !code.starts_with("Digit") {
        return Some(letter);
    }
    let latin: char = us_labels().get(code)?.parse().ok()?;
    Some(if letter.is_uppercase() { latin } else { latin.to_ascii_lowercase() })
}

/// What is printed on the player's keys.
#[derive(Debug)]
pub struct Labels {
    by_code: BTreeMap<String, String>,
}

impl Default for Labels {
    fn default() -> Self {
        Self { by_code: us_labels() }
    }
}

impl Labels {
    /// Notes that the key at `code` types `letter`.
    pub fn learn(&mut self, code: &str, letter: char) {
        // Keyboards for other alphabets carry the Latin letters too, in their US places.
        if !letter.is_ascii_alphabetic() {
            return;
        }
        let Some(old) = self.by_code.get(code).cloned() else { return };
        let new = letter.to_ascii_uppercase().to_string();
        // Layouts mostly swap pairs, so the key that had this letter takes the old label.
        for label in self.by_code.values_mut() {
            if *label == new {
                label.clone_from(&old);
            }
        }
        self.by_code.insert(code.into(), new);
    }

    pub fn of<'a>(&'a self, code: &'a str) -> &'a str {
        self.by_code.get(code).map_or(code, String::as_str)
    }
}
