//! The guide against the code that it quotes, and every live board against its listings.

use std::fs;
use std::path::Path;

use linefall_engine::{Attempt, Cell, Probe, Rng, Rules, Turn};

use super::{CHAPTERS, Chapter, ENTRY, Key, Live, Part, Verdict, excerpt};
use crate::view::{DiagramPoint, Listing};

/// Each live board or exercise, with its chapter and its place there.
fn boards(exercises: bool) -> Vec<(&'static Chapter, usize, &'static str)> {
    let mut boards = Vec::new();
    for chapter in CHAPTERS {
        for (index, part) in chapter.parts.iter().enumerate() {
            if let Part::Live { name, is_exercise, .. } = part
                && *is_exercise == exercises
            {
                boards.push((chapter, index, *name));
            }
        }
    }
    boards
}

fn press_any(live: &mut Live, rng: &mut Rng) {
    let buttons = live.buttons();
    if live.can_drag() && rng.below(2) == 0 {
        let mut coordinate = || rng.below(120) as f32 / 10.0 - 2.0;
        live.press(Key::Drag(DiagramPoint { x: coordinate(), y: coordinate() }));
    } else {
        live.press(buttons[rng.below(buttons.len())].key);
    }
}

#[test]
fn the_markdown_quotes_the_source_as_it_is_now() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let read = |path: &str| fs::read_to_string(checkout.join(path)).unwrap().replace("\r\n", "\n");
    for chapter in CHAPTERS {
        let page = format!("crates/app/guide/{}.md", chapter.name);
        for part in chapter.parts {
            let Part::Source(source) = part else { continue };
            let Listing { caption: path, code: copy, .. } = source.listing;
            let name = source.function;
            let Some(code) = excerpt::function(&read(path), name) else {
                panic!("{page} quotes `{name}`, which is no longer in {path}");
            };
            if std::env::var_os("UPDATE_GUIDE").is_some() {
                fs::write(checkout.join(&page), read(&page).replace(copy, &code)).unwrap();
                continue;
            }
            assert!(
                copy == code,
                "{page} quotes `{name}`, which has changed. Refresh it with \
                 `UPDATE_GUIDE=1 cargo test -p linefall-app --lib guide`, and read the words around it."
            );
        }
    }
}

#[test]
fn every_link_between_chapters_leads_to_one() {
    for chapter in CHAPTERS.iter().chain([&ENTRY]) {
        for part in chapter.parts {
            let Part::Paragraph(runs) = part else { continue };
            for name in runs.iter().filter_map(|run| run.chapter) {
                assert!(Chapter::named(name).is_some(), "{} links to {name}", chapter.title);
            }
        }
    }
}

#[test]
fn every_step_marks_one_line_of_the_source_beside_its_board() {
    for (chapter, index, name) in boards(false) {
        let mut marked = false;
        for seed in 0..6 {
            let mut live = Live::new(name);
            let mut rng = Rng::new(seed, 0);
            for _ in 0..80 {
                press_any(&mut live, &mut rng);
                for _ in 0..live.step_count() {
                    live.step_on();
                    let Some(line) = live.step().line else { continue };
                    let sources =
                        chapter.sources_after(index).filter(|it| it.function == line.function);
                    let lines = sources.flat_map(|source| source.listing.code.lines());
                    assert_eq!(
                        lines.filter(|code| code.contains(line.text)).count(),
                        1,
                        "{name}: {line:?}"
                    );
                    marked = true;
                }
            }
        }
        assert_eq!(marked, chapter.sources_after(index).next().is_some(), "{name}");
    }
}

#[test]
fn every_chapter_ends_with_an_exercise_that_only_the_last_key_of_its_answer_solves() {
    let exercises = boards(true);
    assert_eq!(exercises.len(), CHAPTERS.len());
    for (chapter, index, name) in exercises {
        assert_eq!(index + 1, chapter.parts.len(), "{name}");
        let mut live = Live::new(name);
        for &key in super::demos::named(name).answer() {
            assert_eq!(live.verdict(), Verdict::Open, "{name}");
            assert!(live.buttons().iter().any(|button| button.key == key), "{name} has no {key:?}");
            live.press(key);
        }
        assert!(matches!(live.verdict(), Verdict::Solved(_)), "{name}: {:?}", live.step().says);
    }
}

#[test]
fn a_wrong_answer_is_not_accepted_and_the_next_key_starts_again() {
    let wrong: [(&str, &[Key]); 6] = [
        ("wander", &[Key::Left, Key::Left]),
        ("split-clear", &[Key::Land]),
        ("early-landing", &[Key::Frames(5), Key::Frames(5)]),
        ("last-in-bag", &[Key::Guess('I')]),
        ("lost-key", &[Key::Rotate]),
        ("best-place", &[Key::Land]),
    ];
    for (name, keys) in wrong {
        let mut live = Live::new(name);
        for &key in keys {
            live.press(key);
        }
        assert!(matches!(live.verdict(), Verdict::Failed(_)), "{name}");
        for &key in super::demos::named(name).answer() {
            live.press(key);
        }
        assert!(matches!(live.verdict(), Verdict::Solved(_)), "{name}");
    }
}

#[test]
fn an_exercise_can_be_solved_after_any_keys() {
    for (_, _, name) in boards(true) {
        let mut live = Live::new(name);
        let mut rng = Rng::new(1, 0);
        for _ in 0..200 {
            press_any(&mut live, &mut rng);
        }
        live.show_answer();
        assert!(matches!(live.verdict(), Verdict::Solved(_)) && live.told().is_some(), "{name}");
    }
}

#[test]
fn the_inspector_gets_a_marked_line_for_a_move_and_for_a_kick() {
    let rules = Rules::builtin("modern").unwrap();
    let piece = rules.spawn(rules.kind('T').unwrap());
    let kick = Attempt::Turn(Turn::Clockwise, 1);
    let wall = Some(Cell { x: -1, y: 0 });
    let cases = [
        (Attempt::Fall, None, "collisions", "None"),
        (Attempt::Shift(-1), wall, "collisions", "return Some(cell);"),
        (kick, None, "kicks", "return Some(Turned"),
        (kick, wall, "kicks", "blocker(kicked, kick)"),
    ];
    for (attempt, blocker, name, words) in cases {
        let (chapter, listing) = super::explain(&Probe { attempt, piece, blocker }, &rules);
        assert_eq!(chapter.name, name);
        assert!(listing.code.lines().nth(listing.running.unwrap()).unwrap().contains(words));
    }
}
