//! Naming a terminal's keys as a browser would. The numbers are the kitty keyboard protocol's.

/// The keys that are neither letters nor digits, with what each types alone and with Shift.
const PUNCTUATION: [(&str, &str); 12] = [
    ("Space", " "),
    ("Backquote", "`~"),
    ("Minus", "-_"),
    ("Equal", "=+"),
    ("BracketLeft", "[{"),
    ("BracketRight", "]}"),
    ("Backslash", "\\|"),
    ("Semicolon", ";:"),
    ("Quote", "'\""),
    ("Comma", ",<"),
    ("Period", ".>"),
    ("Slash", "/?"),
];

/// Where the protocol's numbers for keys that type nothing lie.
pub const FUNCTIONAL: std::ops::Range<char> = '\u{E000}'..'\u{F900}';

/// The key that types `letter` on a US keyboard, with or without Shift.
pub fn of_letter(letter: char) -> String {
    if let Some((code, _)) = PUNCTUATION.iter().find(|(_, typed)| typed.contains(letter)) {
        (*code).into()
    } else if let Some(digit) = "0123456789".find(letter).or(")!@#$%^&*(".find(letter)) {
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
