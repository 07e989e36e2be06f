//! Random use of every screen.

use std::collections::BTreeSet;

use linefall_app::store::{Memory, Value};
use linefall_app::view::Input;
use linefall_app::{Contact, Event, Front, Stroke};
use linefall_engine::Rng;

use crate::player::Player;

const KEYS: &str = "ArrowLeft ArrowRight ArrowDown ArrowUp Space Space Enter Escape Comma Period \
    KeyA KeyC KeyE KeyH KeyI KeyP KeyR KeyT KeyU KeyV KeyW KeyZ Digit1 Digit2 Digit5 Backspace";
const TEXTS: [&str; 5] = ["", "TIO", "é <b>\u{1b}[2J", "v115@9gF8DeF8DeF8DeF8NeAgH", "format = 1"];

fn pick<T: Clone>(rng: &mut Rng, from: &[T]) -> Option<T> {
    from.get(rng.below(from.len())).cloned()
}

fn random_event(player: &Player, rng: &mut Rng) -> Option<Event> {
    Some(match rng.below(20) {
        0..4 => {
            let view = player.view();
            Event::Press(pick(rng, &Vec::from_iter(view.controls()))?.action.clone())
        }
        4..6 => {
            let field = pick(rng, &player.fields())?;
            let value = match field.input {
                Input::Switch(on) => Value::Bool(!on),
                Input::Slider { range, .. } => Value::Number(rng.below(range.1 as usize + 1) as _),
                Input::Choice(all, _) => Value::Number(rng.below(all.len()) as _),
                Input::Line(_) | Input::Code(..) => Value::Text(pick(rng, &TEXTS)?.into()),
            };
            Event::Set(field.action, value)
        }
        6 => pick(rng, &[Event::Away, Event::Touch(true), Event::Touch(false)])?,
        7 => Event::Pads(vec![(rng.below(2) as u8, rng.below(17) as u8, rng.below(2) == 0)]),
        8 => {
            let contact = pick(rng, &[Contact::Down, Contact::Move, Contact::Up])?;
            Event::Pointer(contact, rng.below(16) as f32 - 2.5, rng.below(26) as f32 - 2.5)
        }
        _ => {
            let key = crate::player::key(pick(rng, &Vec::from_iter(KEYS.split(' ')))?);
            Event::Key(key, pick(rng, &[Stroke::Down, Stroke::Up, Stroke::Tap, Stroke::Repeat])?)
        }
    })
}

/// Takes the way out that each screen shows.
fn find_home(player: &mut Player) -> bool {
    for _ in 0..100 {
        let view = player.wait(600).view();
        let ways = ["Cancel", "Leave", "Menu", "Back", "Pause"];
        match ways.into_iter().find(|&way| view.controls().any(|it| it.label == way)) {
            Some(way) => _ = player.press(way),
            None => return view.name == "home",
        }
    }
    false
}

/// `MONKEY_RUNS` makes it run for longer.
#[test]
fn random_use_meets_no_panic_no_dead_end_and_no_damaged_file() {
    let runs = std::env::var("MONKEY_RUNS").map_or(12, |runs| runs.parse().unwrap());
    let mut seen = BTreeSet::new();
    for seed in 0..runs {
        let (disk, mut rng) = (Memory::default(), Rng::new(seed, 0));
        let front = if seed % 3 == 0 { Front::Terminal } else { Front::Browser };
        for _ in 0..5 {
            let mut player = Player::start(&disk, front, seed % 2 == 0);
            assert_eq!(player.view().notices, [], "seed {seed}");
            for _ in 0..300 {
                if let Some(event) = random_event(&player, &mut rng) {
                    player.send(event);
                }
                seen.insert(player.wait(rng.below(150) as u64).view().name);
            }
            // The other half are killed where they stand.
            assert!(rng.below(2) == 0 || find_home(&mut player), "seed {seed}");
        }
    }
    for name in ["results", "watch", "review", "lab", "inspector", "settings", "bench", "versus"] {
        assert!(seen.contains(name), "{name} was never reached");
    }
}
