//! Naming a terminal's keys as a browser would.

/// A key that is neither a letter nor a digit.
struct Sign {
    code: &'static str,
    /// What it types on a US keyboard, alone and with Shift.
    types: &'static str,
}

const SIGNS: [Sign; 12] = [
    Sign { code: "Space", types: " " },
    Sign { code: "Backquote", types: "`~" },
    Sign { code: "Minus", types: "-_" },
    Sign { code: "Equal", types: "=+" },
    Sign { code: "BracketLeft", types: "[{" },
    Sign { code: "BracketRight", types: "]}" },
    Sign { code: "Backslash", types: "\\|" },
    Sign { code: "Semicolon", types: ";:" },
    Sign { code: "Quote", types: "'\"" },
    Sign { code: "Comma", types: ",<" },
    Sign { code: "Period", types: ".>" },
    Sign { code: "Slash", types: "/?" },
];

/// The letters of a layout, above what the same keys type on a US keyboard.
struct Layout {
    own: &'static str,
    latin: &'static str,
}

/// Russian, the letters that Ukrainian and Belarusian add to it, and Greek.
#[rustfmt::skip]
const LAYOUTS: [Layout; 3] = [
    Layout {
        own:   "ёйцукенгшщзхъфывапролджэячсмитьбю",
        latin: "`qwertyuiop[]asdfghjkl;'zxcvbnm,.",
    },
    Layout {
        own:   "іїєґў",
        latin: "s]'\\o",
    },
    Layout {
        own:   "ςερτυθιοπασδφγηξκλζχψωβνμ",
        latin: "wertyuiopasdfghjklzxcvbnm",
    },
];

/// Where the kitty keyboard protocol's numbers for keys that type nothing lie.
pub const FUNCTIONAL: std::ops::Range<char> = '\u{E000}'..'\u{F900}';

/// The Latin label of the key that types `typed`, for a terminal that does not say where it is.
pub fn latin_label(typed: char) -> char {
    let lower = typed.to_lowercase().next().unwrap_or(typed);
    for layout in &LAYOUTS {
        for (own, latin) in layout.own.chars().zip(layout.latin.chars()) {
            if own == lower {
                return latin;
            }
        }
    }
    typed
}

/// The letter by which shortcuts know a key that types `typed`, and `on_us` on a US keyboard.
///
/// Shortcuts are Latin letters and digits. Layouts that put something else on a key, such as
/// Russian, or AZERTY in its top row, print those beside it.
pub fn shortcut_letter(typed: char, on_us: char) -> char {
    let is_latin = typed < '\u{370}';
    if is_latin && !on_us.is_ascii_digit() { typed } else { on_us }
}

/// The key that types `letter` on a US keyboard, with or without Shift.
pub fn of_letter(letter: char) -> String {
    if let Some(sign) = SIGNS.iter().find(|sign| sign.types.contains(letter)) {
        sign.code.into()
    } else if letter.is_ascii_digit() {
        format!("Digit{letter}")
    } else if let Some(digit) = ")!@#$%^&*(".find(letter) {
        format!("Digit{digit}")
    } else {
        format!("Key{}", letter.to_uppercase())
    }
}

/// The key of a sequence that starts with `number` and ends with `last`, if it types nothing.
pub fn of_sequence(number: u32, last: u8) -> Option<String> {
    let name = match (last, number) {
        (b'u', 9) | (b'Z', _) => "Tab",
        (b'u', 13) => "Enter",
        (b'u', 27) => "Escape",
        (b'u', 8 | 127) => "Backspace",
        // Without Num Lock, the keypad's keys are what their second labels say.
        (b'D', _) | (b'u', 57417) => "ArrowLeft",
        (b'C', _) | (b'u', 57418) => "ArrowRight",
        (b'A', _) | (b'u', 57419) => "ArrowUp",
        (b'B', _) | (b'u', 57420) => "ArrowDown",
        (b'~', 5) | (b'u', 57421) => "PageUp",
        (b'~', 6) | (b'u', 57422) => "PageDown",
        (b'H', _) | (b'~', 1 | 7) | (b'u', 57423) => "Home",
        (b'F', _) | (b'~', 4 | 8) | (b'u', 57424) => "End",
        (b'~', 2) | (b'u', 57425) => "Insert",
        (b'~', 3) | (b'u', 57426) => "Delete",
        (b'P'..=b'S', _) => return Some(format!("F{}", last - b'P' + 1)),
        (b'~', 11..=15) => return Some(format!("F{}", number - 10)),
        (b'~', 17..=21) => return Some(format!("F{}", number - 11)),
        (b'~', 23 | 24) => return Some(format!("F{}", number - 12)),
        (b'u', 57399..=57408) => return Some(format!("Numpad{}", number - 57399)),
        (b'u', 57409) => "NumpadDecimal",
        (b'u', 57410) => "NumpadDivide",
        (b'u', 57411) => "NumpadMultiply",
        (b'u', 57412) => "NumpadSubtract",
        (b'u', 57413) => "NumpadAdd",
        (b'u', 57414) => "NumpadEnter",
        (b'u', 57441) => "ShiftLeft",
        (b'u', 57442) => "ControlLeft",
        (b'u', 57443) => "AltLeft",
        (b'u', 57447) => "ShiftRight",
        (b'u', 57448) => "ControlRight",
        (b'u', 57449 | 57453) => "AltRight",
        _ => return None,
    };
    Some(name.into())
}

/// The digit on a key of the keypad.
pub fn keypad_digit(code: &str) -> Option<char> {
    code.strip_prefix("Numpad")?.parse().ok()
}
