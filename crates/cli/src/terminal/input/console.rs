//! The Windows console, which gives records instead of bytes, and always reports releases.
//!
//! crossterm's reader drops Shift pressed alone, and each key's scan code, which is its place on
//! the keyboard whatever the layout. So the records are read here.

use linefall_app::Stroke;

use super::{KeyReport, Report, names};

/// The bits of a record's control key state.
const RIGHT_ALT: u32 = 0x1;
const LEFT_ALT: u32 = 0x2;
const RIGHT_CONTROL: u32 = 0x4;
const LEFT_CONTROL: u32 = 0x8;
const SHIFT: u32 = 0x10;
/// Set for the second key with a scan code, such as the right Control.
const ENHANCED: u32 = 0x100;

/// A row of keys whose scan codes follow one another.
struct KeyRow {
    first: u16,
    /// What they type on a US keyboard.
    letters: &'static str,
}

const ROWS: [KeyRow; 5] = [
    KeyRow { first: 0x02, letters: "1234567890-=" },
    KeyRow { first: 0x10, letters: "qwertyuiop[]" },
    KeyRow { first: 0x1E, letters: "asdfghjkl;'`" },
    KeyRow { first: 0x2B, letters: "\\zxcvbnm,./" },
    KeyRow { first: 0x39, letters: " " },
];

/// What the console says about one key.
#[derive(Clone, Copy, Default)]
pub struct Record {
    pub down: bool,
    pub scan_code: u16,
    pub virtual_key: u16,
    /// What it types, in UTF-16, or 0.
    pub character: u16,
    pub state: u32,
}

impl Record {
    fn has(&self, bits: u32) -> bool {
        self.state & bits != 0
    }

    /// What the key in this place types on a US keyboard.
    fn on_us(&self) -> Option<char> {
        if self.has(ENHANCED) {
            return None;
        }
        ROWS.iter().find_map(|row| {
            let index = self.scan_code.checked_sub(row.first)?;
            row.letters.chars().nth(index.into())
        })
    }

    /// The name of a key outside those rows, from Windows' virtual-key code.
    fn name(&self) -> Option<String> {
        let second = self.has(ENHANCED);
        let name = match self.virtual_key {
            0x08 => "Backspace",
            0x09 => "Tab",
            0x0D if second => "NumpadEnter",
            0x0D => "Enter",
            0x10 if self.scan_code == 0x36 => "ShiftRight",
            0x10 => "ShiftLeft",
            0x11 if second => "ControlRight",
            0x11 => "ControlLeft",
            0x12 if second => "AltRight",
            0x12 => "AltLeft",
            0x1B => "Escape",
            0x21 => "PageUp",
            0x22 => "PageDown",
            0x23 => "End",
            0x24 => "Home",
            0x25 => "ArrowLeft",
            0x26 => "ArrowUp",
            0x27 => "ArrowRight",
            0x28 => "ArrowDown",
            0x2D => "Insert",
            0x2E => "Delete",
            key @ 0x60..=0x69 => return Some(format!("Numpad{}", key - 0x60)),
            0x6A => "NumpadMultiply",
            0x6B => "NumpadAdd",
            0x6D => "NumpadSubtract",
            0x6E => "NumpadDecimal",
            0x6F => "NumpadDivide",
            key @ 0x70..=0x7B => return Some(format!("F{}", key - 0x70 + 1)),
            _ => return None,
        };
        Some(name.into())
    }

    fn key(&self) -> Option<KeyReport> {
        let text = char::from_u32(self.character.into()).filter(|typed| !typed.is_control());
        let mut key = if let Some(on_us) = self.on_us() {
            // With Control down a key types nothing, but a letter's virtual-key code is its capital.
            let capital = char::from_u32(self.virtual_key.into()).filter(char::is_ascii_uppercase);
            let typed = text.or(capital.map(|capital| capital.to_ascii_lowercase()));
            let letter = names::shortcut_letter(typed.unwrap_or(on_us), on_us);
            KeyReport { letter: Some(letter), ..KeyReport::named(names::of_letter(on_us)) }
        } else if let Some(code) = self.name() {
            KeyReport { letter: names::keypad_digit(&code), ..KeyReport::named(code) }
        } else {
            // Pasted text can hold characters that no key types.
            KeyReport { letter: text, ..KeyReport::named(names::of_letter(text?)) }
        };
        key.text = text;
        key.shift = self.has(SHIFT);
        // AltGr is reported as Control with Alt.
        key.control = self.has(LEFT_CONTROL | RIGHT_CONTROL) && !self.has(LEFT_ALT | RIGHT_ALT);
        Some(key)
    }
}

/// The keys that are down, since the console reports a repeat as another press.
#[derive(Default)]
pub struct Keyboard {
    down: Vec<String>,
}

impl Keyboard {
    /// What `record` amounts to.
    pub fn report(&mut self, record: Record) -> Option<Report> {
        let mut key = record.key()?;
        if !record.down {
            self.down.retain(|code| *code != key.code);
            key.stroke = Stroke::Up;
        } else if self.down.contains(&key.code) {
            key.stroke = Stroke::Repeat;
        } else {
            self.down.push(key.code.clone());
            key.stroke = Stroke::Down;
        }
        Some(key.into_report())
    }
}

/// Sends every report, until the console can no longer be read.
#[cfg(windows)]
pub fn read(send: impl Fn(Report)) -> std::io::Result<()> {
    use crossterm_winapi::{Console, Handle, InputRecord};

    let console = Console::from(Handle::current_in_handle()?);
    let mut keyboard = Keyboard::default();
    send(Report::Releases(true));
    loop {
        match console.read_single_input_event()? {
            InputRecord::KeyEvent(key) => {
                let bits = [RIGHT_ALT, LEFT_ALT, RIGHT_CONTROL, LEFT_CONTROL, SHIFT, ENHANCED];
                let set = bits.into_iter().filter(|&bit| key.control_key_state.has_state(bit));
                let record = Record {
                    down: key.key_down,
                    scan_code: key.virtual_scan_code,
                    virtual_key: key.virtual_key_code,
                    character: key.u_char,
                    state: set.sum(),
                };
                if let Some(report) = keyboard.report(record) {
                    send(report);
                }
            }
            InputRecord::WindowBufferSizeEvent(_) => send(Report::Resized),
            InputRecord::FocusEvent(focus) if focus.set_focus => send(Report::FocusGained),
            InputRecord::FocusEvent(_) => {
                keyboard = Keyboard::default();
                send(Report::FocusLost);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::describe;
    use super::*;

    fn press(scan_code: u16, virtual_key: u8, typed: char, state: u32) -> Record {
        let virtual_key = virtual_key.into();
        Record { down: true, scan_code, virtual_key, character: typed as u16, state }
    }

    fn reports(records: &[Record]) -> String {
        let mut keyboard = Keyboard::default();
        describe(records.iter().filter_map(|&record| keyboard.report(record)))
    }

    #[test]
    fn a_second_press_without_a_release_is_a_repeat() {
        let down = press(0x4B, 0x25, '\0', ENHANCED);
        let up = Record { down: false, ..down };
        assert_eq!(
            reports(&[down, down, up, down]),
            "Down ArrowLeft, Repeat ArrowLeft, Up ArrowLeft, Down ArrowLeft"
        );
    }

    #[test]
    fn each_shift_is_a_key_of_its_own() {
        let left = press(0x2A, 0x10, '\0', SHIFT);
        let right = press(0x36, 0x10, '\0', SHIFT);
        assert_eq!(reports(&[left, right]), "Down ShiftLeft, Down ShiftRight");
    }

    #[test]
    fn keys_go_by_their_place_on_any_layout() {
        let russian = press(0x2C, b'Z', 'я', 0);
        assert_eq!(reports(&[russian]), "Down KeyZ(z) types я");
        let azerty = press(0x2C, b'W', 'w', 0);
        assert_eq!(reports(&[azerty]), "Down KeyZ(w)");
    }

    #[test]
    fn control_c_interrupts_but_alt_gr_types() {
        assert_eq!(reports(&[press(0x2E, b'C', '\x03', LEFT_CONTROL)]), "Interrupt");
        let polish = press(0x2E, b'C', 'ć', LEFT_CONTROL | RIGHT_ALT);
        assert_eq!(reports(&[polish]), "Down KeyC(ć)");
    }
}
