//! Variants are real games.

use linefall_app::store::Memory;
use linefall_app::view::{Block, Role, ScreenKind, Widget};
use linefall_app::{HostEvent, Stroke};
use linefall_engine::Rules;

use crate::player::{Player, terminal};

fn editing(rules: &str) -> Player {
    let mut player = Player::at(&format!("#/modes?rules={rules}"));
    player.press("Make a variant of this");
    player
}

fn file(player: &mut Player) -> String {
    let Widget::Code { text, .. } = player.press("Rules file").entry("Rules file").widget else {
        panic!()
    };
    player.press("Game");
    text
}

fn toggle(player: &mut Player, row: usize, column: usize) {
    let grid = |block| if let Block::Grid(grid) = block { Some(grid) } else { None };
    let grid = player.blocks().into_iter().find_map(grid).expect("the painter is showing");
    player.send(HostEvent::Change(grid.rows[row][column].toggle.clone()));
}

#[test]
fn a_variant_made_by_the_form_is_saved_falls_and_plays_the_same_for_a_friend() {
    let mut player = editing("modern");
    player
        .set("Name", "Narrow")
        .set("Columns", "6")
        .set("Next pieces", "2")
        .set("Time to fall", "100");
    assert_eq!((player.seat().field.columns, player.seat().next.len()), (6, 2));
    let link = player.reload().expect("Edit: Narrow").press("Share").copied.clone();

    let mut friend = Player::at(&link.replace("#/modes?", "#/play?seed=4&"));
    player.follow("#/").follow(&link.replace("#/modes?", "#/play?seed=4&"));
    for player in [&mut player, &mut friend] {
        assert_eq!(player.press("Start").begin().wait(3000).stack().len(), 4);
    }
    assert_eq!(player.tap("Space").seat(), friend.tap("Space").seat());
    player.end_game().expect("Your first result").follow("#/").expect("Narrow · Endless");
}

#[test]
fn a_variant_is_backed_up_and_listed_in_the_terminal_with_its_records() {
    let mut player = editing("modern");
    player.set("Name", "Mine").press("Play").begin().tap("Space").end_game();
    let mut elsewhere = Player::start(&Memory::default(), terminal(true));
    elsewhere.import(&player.export()).press("Rulesets").press("Mine").expect("[Edit (E)]");
    elsewhere.expect("with no other goal. | Best ");
}

#[test]
fn the_form_keeps_the_files_comments_and_undo_restores_it() {
    let mut player = editing("modern");
    let before = file(&mut player);
    player.set("Rows", "12").set("Kicks", "A nudge").expect("Kicks: A nudge");
    let after = file(&mut player);
    assert!(after.contains("rows = 12") && after.contains("[kicks.nudge]"));
    for comment in before.lines().filter(|line| line.starts_with("# ")) {
        assert!(after.contains(comment), "{comment}");
    }
    assert_eq!(file(player.press("Undo").press("Undo")), before);
}

#[test]
fn every_choice_of_the_form_leaves_every_family_valid() {
    for name in Rules::names() {
        let mut player = editing(name);
        for entry in player.entries() {
            let values = match entry.widget {
                Widget::Slider(slider) => vec![slider.least.to_string(), slider.most.to_string()],
                Widget::List(_) => vec!["None".into(), "Modern".into(), "A nudge".into()],
                _ => Vec::new(),
            };
            for value in values {
                player.set(&entry.label, &value).expect(&format!("{}: {value}", entry.label));
                assert!(Rules::parse(&file(&mut player)).is_ok(), "{name}:\n{}", player.text());
            }
        }
        player.press("Pieces").press("Add a piece").set("Grid", "5 by 5").set("Colour", "Pink");
        player.press("Remove this piece").press("Remove this piece");
        assert_eq!(Rules::parse(&file(&mut player)).unwrap().kinds().len(), 6, "{name}");
    }
}

#[test]
fn a_piece_is_painted_once_and_the_board_follows() {
    let mut player = editing("modern");
    player.press("Pieces").press("Add a piece");
    toggle(&mut player, 0, 0);
    toggle(&mut player, 0, 2);
    assert_eq!(player.expect("#.#\n###\n...").seat().field.piece.len(), 5);
    let rules = Rules::parse(&file(&mut player)).unwrap();
    assert_eq!(rules.piece(rules.kind('A').unwrap()).pictures().len(), 4);
}

#[test]
fn a_piece_with_no_cells_is_named_refused_and_kept() {
    let mut player = editing("modern");
    player.press("Pieces").press("Add a piece");
    for column in 0..3 {
        toggle(&mut player, 1, column);
    }
    player.expect("has no filled cell").press("Play").expect("The rules file has an error");
    assert_eq!(player.screen(), ScreenKind::Variant);
    player.follow("#/rulesets").reload().expect("has no filled cell").press("my-modern");
    assert_eq!(player.screen(), ScreenKind::Variant);
}

#[test]
fn a_deleted_variant_can_be_brought_back() {
    let mut player = Player::at("#/rulesets");
    player.press("Make a variant").press("Delete").expect_no("My Modern");
    player.press("Undo").reload().expect("[My Modern]");
}

#[test]
fn a_dropped_rules_file_becomes_a_variant_once() {
    let text = Rules::builtin("flash").unwrap().text().replace("\"Flash\"", "\"Dropped\"");
    let mut player = Player::at("");
    player.import(text.as_bytes()).expect("# Dropped");
    player.import(format!("\u{feff}{}", text.replace('\n', "\r\n")).as_bytes());
    assert_eq!(player.follow("#/rulesets").text().matches("[Dropped]").count(), 1);
    player.import(text.replace("columns = 10", "columns = 2").as_bytes()).expect("2 is outside");
}

#[test]
fn each_example_plays_in_every_mode_that_it_offers_with_hints_and_the_bot() {
    for rules in Rules::examples() {
        let mut player = Player::at("#/rulesets");
        let menu = player.press(rules.title()).addresses[2].clone();
        for mode in player.cards().into_iter().filter(|mode| mode != "Versus") {
            player.follow("#/").follow(&menu).press(&mode).begin().wait(100);
            if mode == "Practice" {
                assert_ne!(player.tap("KeyH").cells(Role::Hint), [], "{}", rules.title());
            }
            let key = if player.sees("Hard drop") { "Space" } else { "ArrowDown" };
            player.stroke(key, Stroke::Down).wait(3000).stroke(key, Stroke::Up);
            if player.view().playing {
                player.end_game();
            }
            assert_ne!(player.wait(1000).figure("Pieces"), "0", "{}: {mode}", rules.title());
        }
    }
}
