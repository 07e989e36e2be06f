//! The codes of keys and pad buttons, and their labels.

/// Keys other than letters and digits, with their labels on a US keyboard.
const NAMED: &str = "ArrowLeft ←|ArrowRight →|ArrowUp ↑|ArrowDown ↓|Space Space|Enter Enter|\
    Escape Esc|Backspace Backspace|Delete Delete|Insert Insert|Home Home|End End|PageUp PgUp|\
    PageDown PgDn|ShiftLeft Shift|ShiftRight RShift|ControlLeft Ctrl|ControlRight RCtrl|\
    AltLeft Alt|AltRight AltGr|Comma ,|Period .|Slash /|Semicolon ;|Quote '|BracketLeft [|\
    BracketRight ]|Backslash \\|Minus -|Equal =|Backquote `|IntlBackslash <|IntlRo Ro|IntlYen Yen|\
    NumpadAdd Num+|NumpadSubtract Num-|NumpadMultiply Num*|NumpadDivide Num/|NumpadDecimal Num.|\
    NumpadEnter NumEnter";

/// A pad's buttons, in the order of the standard mapping.
const PAD: [&str; 17] = [
    "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "LS", "RS", "Up", "Down",
    "Left", "Right", "Home",
];

pub fn pad_code(button: u8) -> String {
    PAD.get(usize::from(button)).map_or_else(|| format!("Pad{button}"), |name| format!("Pad{name}"))
}

/// Every code that can be bound, with its label. Tab is left for moving the focus.
fn all() -> impl Iterator<Item = (String, String)> {
    let named = NAMED.split('|').filter_map(|pair| pair.split_once(' '));
    let named = named.map(|(code, label)| (code.to_owned(), label.to_owned()));
    let letters = ('A'..='Z').map(|letter| (format!("Key{letter}"), letter.to_string()));
    let digits = (0..10).map(|digit| (format!("Digit{digit}"), digit.to_string()));
    let numpad = (0..10).map(|digit| (format!("Numpad{digit}"), format!("Num{digit}")));
    let function = (1..=12).map(|number| (format!("F{number}"), format!("F{number}")));
    let pad = (0..32).map(pad_code).map(|code| (code.clone(), code.replacen("Pad", "Pad ", 1)));
    named.chain(letters).chain(digits).chain(numpad).chain(function).chain(pad)
}

/// The code that `name` means: a code or a label, in any case.
pub fn canonical(name: &str) -> Option<String> {
    let name = name.trim();
    let is_it = |text: &String| text.eq_ignore_ascii_case(name);
    all().find(|(code, label)| is_it(code) || is_it(label)).map(|(code, _)| code)
}

/// What is printed on the player's keys.
#[derive(Debug)]
pub struct Labels(Vec<(String, String)>);

impl Default for Labels {
    fn default() -> Self {
        Self(all().collect())
    }
}

impl Labels {
    /// Notes that the key at `code` types `letter`.
    pub fn learn(&mut self, code: &str, letter: char) {
        // Shift changes what other keys type, but not what they are called.
        let place = self.0.iter().position(|(known, _)| known == code);
        let Some(place) = place.filter(|_| letter.is_alphabetic()) else { return };
        let label = letter.to_ascii_uppercase().to_string();
        // No other key has that letter. Layouts mostly swap pairs, so it takes this one's label.
        if let Some(other) = self.0.iter().position(|(_, known)| *known == label) {
            self.0[other].1 = self.0[place].1.clone();
        }
        self.0[place].1 = label;
    }

    pub fn of<'a>(&'a self, code: &'a str) -> &'a str {
        self.0.iter().find(|(known, _)| known == code).map_or(code, |(_, label)| label)
    }
}
