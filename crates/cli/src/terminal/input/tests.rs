use linefall_engine::Rng;

use super::{Decoder, LONGEST_PASTE, Report};

/// A terminal's answer that it has the kitty keyboard protocol.
const KITTY: &str = "\x1b[?31u";

/// Reports in a few words each, such as `Down ^KeyZ(z)` for a press of Ctrl+Z.
pub fn describe(reports: impl Iterator<Item = Report>) -> String {
    let mut all = Vec::new();
    for report in reports {
        let Report::Key(key) = report else {
            all.push(format!("{report:?}"));
            continue;
        };
        let control = if key.control { "^" } else { "" };
        let mut words = format!("{:?} {control}{}", key.stroke, key.code);
        if let Some(letter) = key.letter {
            words += &format!("({letter})");
        }
        if let Some(text) = key.text.filter(|_| key.text != key.letter) {
            words += &format!(" types {text}");
        }
        all.push(words);
    }
    all.join(", ")
}

/// What `reads` come to, after the terminal has given `answer`.
fn decode(answer: &str, reads: &[&[u8]]) -> String {
    let mut decoder = Decoder::default();
    decoder.feed(answer.as_bytes());
    describe(reads.iter().flat_map(|bytes| decoder.feed(bytes)))
}

/// Checks `bytes` in one read, and then with a read for each byte.
#[track_caller]
fn check(answer: &str, bytes: &str, expected: &str) {
    assert_eq!(decode(answer, &[bytes.as_bytes()]), expected);
    let one_by_one: Vec<_> = bytes.as_bytes().chunks(1).collect();
    assert_eq!(decode(answer, &one_by_one), expected);
}

#[test]
fn the_protocol_gives_each_key_its_place_its_letter_and_its_event() {
    for (bytes, expected) in [
        ("\x1b[D\x1b[1;1:2D\x1b[1;129:3D", "Down ArrowLeft, Repeat ArrowLeft, Up ArrowLeft"),
        ("\x1b[97:65;2u\x1b[97;65:3u", "Down KeyA(A), Up KeyA(a) types A"),
        // AZERTY, its top row, and Cyrillic.
        ("\x1b[119::122u", "Down KeyZ(w)"),
        ("\x1b[38::49u\x1b[38:49:49;2:3u", "Down Digit1(1) types &, Up Digit1(1)"),
        ("\x1b[1103::122u\x1b[1089::99;5u", "Down KeyZ(z) types я, Interrupt"),
        ("\x1b[57403;129u\x1b[57417u", "Down Numpad4(4), Down ArrowLeft"),
        ("\x1b[57441;2u\x1b[57358;65u", "Down ShiftLeft"),
        ("\x1b[13~\x1b[P\x1b[24;1:3~\x1b[27u", "Down F3, Down F1, Up F12, Down Escape"),
        ("\x1b[99;9u\x1b[99;5:3u", "Down ^KeyC(c), Up ^KeyC(c)"),
        // A dead key's accent, and an input method.
        ("\x1b[101;;233u\x1b[0;;26085:26412u", "Down KeyE(e) types é, Paste(\"日本\")"),
        ("z", "Tap KeyZ(z)"),
    ] {
        check(KITTY, bytes, expected);
    }
}

#[test]
fn with_part_of_the_protocol_every_key_is_a_tap() {
    for answer in ["", "\x1b[?1u", "\x1b[?7u"] {
        check(answer, "\x1b[D\x1b[1;1:2D\x1b[1;1:3D", "Tap ArrowLeft, Tap ArrowLeft");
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
fn an_arrow_that_is_split_after_its_first_byte_is_still_an_arrow() {
    assert_eq!(decode("", &[b"\x1b", b"[D"]), "Tap ArrowLeft");
    assert_eq!(decode("", &[b"\x1b", b"OD"]), "Tap ArrowLeft");
}

#[test]
fn escape_is_a_key_when_nothing_or_another_key_follows() {
    let mut decoder = Decoder::default();
    assert_eq!(decoder.feed(b"\x1b"), []);
    assert!(decoder.may_be_escape());
    assert_eq!(describe(decoder.take_escape().into_iter()), "Tap Escape");
    assert!(!decoder.may_be_escape());

    assert_eq!(decode("", &[b"\x1b", b"e"]), "Tap Escape, Tap KeyE(e)");
}

#[test]
fn without_the_protocol_russian_and_greek_letters_find_their_keys() {
    check("", "уЙζ", "Tap KeyE(e) types у, Tap KeyQ(q) types Й, Tap KeyZ(z) types ζ");
}

#[test]
fn a_paste_is_one_report_with_plain_line_ends() {
    check("", "\x1b[200~a\r\nб\r\x1b[D\x1b[201~x", r#"Paste("a\nб\n\u{1b}[D"), Tap KeyX(x)"#);
}

#[test]
fn a_paste_past_the_limit_is_refused_whole() {
    let paste = |length| {
        let bytes = format!("\x1b[200~{}\x1b[201~", "q".repeat(length));
        Decoder::default().feed(bytes.as_bytes())
    };
    assert_eq!(paste(LONGEST_PASTE), [Report::Paste("q".repeat(LONGEST_PASTE))]);
    assert_eq!(paste(LONGEST_PASTE + 1), [Report::PasteTooLong]);
}

#[test]
fn ctrl_c_gets_through_whatever_came_before() {
    let mut rng = Rng::new(1, 0);
    let alphabet = b"\x1b\x1b[[O?;:0129u~Dc\xc3\xe2\xff";
    for _ in 0..2000 {
        let noise: Vec<_> = (0..12).map(|_| alphabet[rng.below(alphabet.len())]).collect();
        assert!(decode("", &[&noise, b"\x03"]).ends_with("Interrupt"), "{noise:?}");
    }
    assert_eq!(decode("", &[b"\x1b[200~q\r\x1b", b"\x03"]), "Interrupt");
}
