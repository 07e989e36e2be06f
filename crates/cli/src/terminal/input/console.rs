//! The Windows console, which gives records instead of bytes, and always reports releases.

use std::convert::Infallible;
use std::io;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use linefall_app::{Key, Stroke};

use super::{Input, names};

pub fn read(send: impl Fn(Input)) -> io::Result<Infallible> {
    send(Input::Releases(true));
    let mut held = Vec::new();
    loop {
        match event::read()? {
            Event::Key(event) => send(key(&event, &mut held)),
            Event::Resize(..) => send(Input::Resized),
            Event::FocusLost => {
                held.clear();
                send(Input::FocusLost);
            }
            _ => {}
        }
    }
}

/// The console reports a repeat as another press, so the keys that are down are kept in `held`.
fn key(event: &KeyEvent, held: &mut Vec<String>) -> Input {
    let code = match event.code {
        KeyCode::Char(letter) => names::of_letter(letter),
        code @ (KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down) => {
            format!("Arrow{code:?}")
        }
        KeyCode::BackTab => "Tab".into(),
        KeyCode::Esc => "Escape".into(),
        KeyCode::F(number) => format!("F{number}"),
        code => format!("{code:?}"),
    };
    let was_down = held.contains(&code);
    held.retain(|held| *held != code);
    held.extend((!event.is_release()).then(|| code.clone()));
    let stroke = match was_down {
        _ if event.is_release() => Stroke::Up,
        true => Stroke::Repeat,
        false => Stroke::Down,
    };
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let key = Key { code, letter: event.code.as_char(), control };
    Input::key(key, stroke, event.modifiers.contains(KeyModifiers::SHIFT))
}

#[test]
fn a_second_press_without_a_release_is_a_repeat() {
    use crossterm::event::KeyEventKind::{Press, Release};

    let mut held = Vec::new();
    let strokes = [('z', Press), ('Z', Press), ('Z', Release), ('z', Press)].map(
        |(letter, kind)| match key(&KeyEvent { kind, ..KeyCode::Char(letter).into() }, &mut held) {
            Input::Key { stroke, .. } => stroke,
            other => panic!("{other:?}"),
        },
    );
    assert_eq!(strokes, [Stroke::Down, Stroke::Repeat, Stroke::Up, Stroke::Down]);
}
