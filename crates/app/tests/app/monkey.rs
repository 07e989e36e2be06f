//! Random use of every screen.

use std::collections::BTreeSet;

use linefall_app::store::Memory;
use linefall_app::view::{ScreenKind, Widget};
use linefall_app::{Contact, HostEvent, PadChange, Point, Stroke};
use linefall_engine::Rng;

use crate::player::{Answers, Player, browser, key, terminal};

const KEYS: &str = "ArrowLeft ArrowRight ArrowDown ArrowUp Space Space Enter Escape Comma Period \
    KeyA KeyC KeyE KeyH KeyI KeyP KeyR KeyT KeyU KeyV KeyW KeyZ Digit1 Digit2 Digit5 Backspace";
const TEXTS: [&str; 5] = ["", "TIO", "é <b>\u{1b}[2J", "v115@9gF8DeF8DeF8DeF8NeAgH", "format = 1"];
/// Where runs start, so that a short one reaches every screen.
const LINKS: [&str; 13] = [
    "#/",
    "#/play",
    "#/lab",
    "#/rulesets",
    "#/settings",
    "#/records?tab=history",
    "#/learn",
    "#/bench",
    "#/puzzles",
    "#/puzzle",
    "#/rush",
    "#/course",
    "#/opener",
];

pub fn pick<T: Clone>(rng: &mut Rng, from: &[T]) -> Option<T> {
    from.get(rng.below(from.len())).cloned()
}

fn random_event(player: &Player, rng: &mut Rng) -> Option<HostEvent> {
    Some(match rng.below(20) {
        0..5 => HostEvent::Press(pick(rng, &player.view().controls())?.action.clone()),
        5..7 => HostEvent::Change(match pick(rng, &player.entries())?.widget {
            Widget::Switch { toggle, .. } => toggle,
            Widget::Slider(slider) => slider
                .edit
                .action(slider.least + rng.below((slider.most - slider.least + 1) as usize) as i64),
            Widget::List(choices) => pick(rng, &choices)?.action,
            Widget::Line { edit, .. } | Widget::Code { edit, .. } => {
                edit.action(pick(rng, &TEXTS)?.into())
            }
        }),
        7 => pick(
            rng,
            &[
                HostEvent::Away,
                HostEvent::Returned,
                HostEvent::Touch(true),
                HostEvent::Touch(false),
            ],
        )?,
        8 => {
            let change = PadChange {
                pad: rng.below(2) as u8,
                button: rng.below(17) as u8,
                down: rng.below(2) == 0,
            };
            HostEvent::Pads(vec![change])
        }
        9 => {
            let contact = pick(rng, &[Contact::Down, Contact::Move, Contact::Up, Contact::Cancel])?;
            HostEvent::Pointer(
                contact,
                Point { x: rng.below(16) as f32 - 2.5, y: rng.below(26) as f32 - 2.5 },
            )
        }
        _ => {
            let key = key(pick(rng, &Vec::from_iter(KEYS.split(' ')))?);
            HostEvent::Key(
                key,
                pick(rng, &[Stroke::Down, Stroke::Up, Stroke::Tap, Stroke::Repeat])?,
            )
        }
    })
}

/// Takes the way out that each screen shows.
fn find_home(player: &mut Player) -> bool {
    let ways = ["Cancel", "Close", "Leave", "Stop trying", "Back", "Pause", "End game"];
    for _ in 0..200 {
        let view = player.deliver().wait(700).view();
        match ways.into_iter().find(|&way| view.controls().iter().any(|it| it.label == way)) {
            Some(way) => _ = player.press(way),
            None => return view.kind == ScreenKind::Home,
        }
    }
    false
}

/// No two controls that can be pressed at once have the same key.
fn check_shortcuts(player: &Player) {
    let view = player.view();
    let mut keys = BTreeSet::new();
    for control in view.controls().into_iter().filter(|control| control.label != "Dismiss") {
        if let Some(shortcut) = &control.shortcut {
            assert!(
                keys.insert(&shortcut.label),
                "{} is used twice:\n{}",
                shortcut.label,
                player.text()
            );
        }
    }
}

/// `MONKEY_RUNS` makes it run for longer.
#[test]
fn random_use_meets_no_panic_no_dead_end_and_no_damaged_file() {
    let runs = std::env::var("MONKEY_RUNS").map_or(6, |runs| runs.parse().unwrap());
    let mut seen = BTreeSet::new();
    for seed in 0..runs {
        let disk = Memory::default();
        let mut rng = Rng::new(seed, 0);
        for link in LINKS {
            let host = if seed % 3 == 0 { terminal(seed % 2 == 0) } else { browser() };
            let mut player = Player::start(&disk, host);
            assert_eq!(player.view().notices, [], "seed {seed}");
            player.follow(link);
            for _ in 0..200 {
                match rng.below(60) {
                    0 => _ = player.back(),
                    1 => _ = player.reload(),
                    2 => player.answers = pick(&mut rng, &[Answers::Twice, Answers::Late]).unwrap(),
                    3..8 => _ = player.deliver(),
                    _ => _ = random_event(&player, &mut rng).map(|event| player.send(event)),
                }
                check_shortcuts(&player);
                seen.insert(player.wait(rng.below(150) as u64).screen());
            }
            // The other half are killed where they stand.
            assert!(rng.below(2) == 0 || find_home(&mut player), "seed {seed}:\n{}", player.text());
        }
    }
    use ScreenKind::*;
    for kind in [Game, Results, Watch, Review, Lab, Inspector, Settings, Variant, Versus, Drill] {
        assert!(seen.contains(&kind), "{kind:?} was never reached");
    }
}
