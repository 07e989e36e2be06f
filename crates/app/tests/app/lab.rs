//! The Lab.

use linefall_app::store::Memory;
use linefall_app::view::ScreenKind;
use linefall_app::{Contact, HostEvent, Key, Point, Stroke};
use linefall_engine::{Rules, fumen};

use crate::player::{Player, key, terminal};

/// One page, with an I placed over a row that it fills.
const FUMEN_WITH_A_PIECE: &str = "v115@bhC8DeC8JeRQJ";

fn modern_with(from: &str, to: &str) -> String {
    Rules::builtin("modern").unwrap().text().replace(from, to)
}

/// A quick drag along row `y`, of which the page sees only the ends.
fn drag(player: &mut Player, from: f32, to: f32, y: f32) {
    for (contact, x) in [(Contact::Down, from), (Contact::Move, to), (Contact::Up, to)] {
        player.send(HostEvent::Pointer(contact, Point { x, y }));
    }
}

/// All that the Lab holds, on its first and last tabs.
fn work(player: &mut Player) -> String {
    let rules = player.press("Rules file").entry("Rules file");
    format!("{}\n{:?}\n{:?}", player.press("Board").text(), rules.error, rules.widget)
}

#[test]
fn a_painted_board_can_be_undone_played_and_shared() {
    let mut player = Player::at("#/lab");
    drag(&mut player, 0.5, 2.5, 0.5);
    drag(&mut player, 7.5, 9.5, 0.5);
    drag(&mut player, 0.5, 9.5, 5.5);
    assert_eq!(player.stack().len(), 16, "a quick drag skips no cell");
    let painted = player.press("Undo").set("Queue", "i").stack();
    assert_eq!(painted.len(), 6);

    let mut friend = Player::at(&player.press("Share").press("Copy link").copied);
    assert_eq!(friend.press("Play from here").begin().tap("Space").figure("Lines"), "1");

    let fumen = format!("<https://fumen.zui.jp/?{}>", player.press("Copy fumen").copied);
    assert_eq!(Player::at("#/lab").press("Share").set("Paste", &fumen).stack(), painted);
}

#[test]
fn the_terminal_paints_with_a_cursor() {
    let mut player = Player::start(&Memory::default(), terminal(false));
    player.press("Lab").tap("KeyE KeyD KeyW KeyE");
    assert_eq!(player.stack(), [(0, 0), (1, 1)]);
}

#[test]
fn the_work_outlasts_a_reload_a_game_the_inspector_and_leaving() {
    let mut player = Player::at("#/lab");
    drag(&mut player, 0.5, 4.5, 0.5);
    player.set("Queue", "TI").set("Hold", "o").expect("Hold O, next TI");
    player.press("Rules file").set("Rules file", &modern_with("previews = 5", "previews = 2"));
    let made = work(&mut player);
    assert_eq!(work(player.reload()), made);
    assert_eq!(work(player.press("Inspect").reload().back()), made);
    assert_eq!(work(player.press("Play from here").begin().tap("Space").reload().back()), made);
    assert_eq!(work(player.tap("Escape Escape").reload().press("Lab")), made);
}

#[test]
fn work_with_errors_in_it_outlasts_a_reload_too() {
    let mut player = Player::at("#/lab");
    player
        .set("Queue", "T?&#")
        .press("Rules file")
        .set("Rules file", &modern_with("rows = 20", "rows = é"));
    let made = work(&mut player);
    assert!(made.contains("'?' is not a piece") && made.contains("Line 9"));
    assert_eq!(work(player.reload()), made);
    assert_eq!(work(player.follow("#/").reload().press("Lab")), made);
}

#[test]
fn undo_brings_back_the_rules_the_columns_and_the_queue() {
    let mut player = Player::at("#/lab?board=xxxxxxxx.x&queue=TI");
    player.press("Rules file").set("Rules file", &modern_with("previews = 5", "previews = 2"));
    let made = work(&mut player);
    assert_eq!(work(player.set("Rules", "NES").press("Undo")), made);
    assert_eq!(work(player.press("Share").set("Paste", FUMEN_WITH_A_PIECE).press("Undo")), made);

    player.press("Rules file").set("Rules file", &modern_with("columns = 10", "columns = 8"));
    assert_eq!(player.stack().len(), 8);
    player.send(HostEvent::Key(Key { control: true, ..key("KeyZ") }, Stroke::Down));
    assert_eq!(work(&mut player), made);
}

#[test]
fn a_width_that_is_only_typed_in_passing_costs_no_cells() {
    let mut player = Player::at("#/lab?board=xxxxxxxx.x");
    player.press("Rules file");
    for columns in ["columns = 8", "columns = ", "columns = 12"] {
        player.set("Rules file", &modern_with("columns = 10", columns));
    }
    assert_eq!((player.seat().field.columns, player.stack().len()), (12, 9));
}

#[test]
fn a_link_does_not_cost_the_player_their_own_work() {
    let mut player = Player::at("#/lab");
    let made = work(player.set("Queue", "SZ"));
    player.follow("#/").follow("#/lab?board=xx........").expect("Queue: \"\"");
    assert_eq!(work(player.press("Undo")), made);
}

#[test]
fn edited_gravity_is_played_and_can_be_switched_off() {
    let mut player = Player::at("#/lab?queue=O");
    player.press("Rules file").set("Rules file", &modern_with("1000000,", "100000,"));
    let fall = |player: &mut Player| {
        let top = player.press("Play from here").begin().seat().field.piece[0].y;
        top - player.wait(550).seat().field.piece[0].y
    };
    assert_eq!(fall(&mut player), 5);
    assert_eq!(fall(player.back().back().press("Board").set("Gravity", "off")), 0);
}

#[test]
fn rules_with_an_error_are_neither_played_nor_shared() {
    let mut player = Player::at("#/lab");
    player.press("Rules file").set("Rules file", &modern_with("columns = 10", "columns = 99"));
    for label in ["Play from here", "Inspect"] {
        player.press(label).expect("The rules file has an error, at line 8: 99 is outside");
        assert_eq!(player.screen(), ScreenKind::Lab);
    }
    assert_eq!(player.press("Share").press("Copy link").press("Copy fumen").copied, "");
}

#[test]
fn a_copied_fumen_has_the_queue_and_hold_that_are_on_screen() {
    let rules = Rules::builtin("modern").unwrap();
    let with_comment = |comment: &str| {
        let page = fumen::read(FUMEN_WITH_A_PIECE, &rules).unwrap().remove(0);
        let page = fumen::Page { comment: comment.into(), piece: None, ..page };
        fumen::write(&[page], &rules).unwrap()
    };
    for pasted in [FUMEN_WITH_A_PIECE.into(), with_comment("hello"), with_comment("#Q=[](S)Z")] {
        let mut player = Player::at("#/lab");
        assert_eq!(player.press("Share").set("Paste", &pasted).press("Copy fumen").copied, pasted);
        player
            .press("Board")
            .set("Queue", "t, o")
            .set("Hold", "L")
            .press("Share")
            .press("Copy fumen");
        let mut friend = Player::at("#/lab");
        friend.press("Share").set("Paste", &player.copied).expect("Hold L, next TO.");
        assert_eq!(friend.stack(), player.stack());
    }
}

#[test]
fn a_board_may_be_written_as_solution_finders_users_write_it() {
    assert_eq!(Player::at("#/lab?board=XXXXXX____/XXXXXXX___").stack().len(), 13);
}

#[test]
fn the_chance_of_a_perfect_clear_is_shown_for_as_long_as_its_board_is() {
    let board = "xxx.....xx/xxx....xxx/xxx...xxxx/xxx....xxx";
    let mut player = Player::at(&format!("#/lab?board={board}&hold=I"));
    player.press("Perfect-clear chance").expect("84.6%, in 4 lines.").expect("711 of 840");
    player.set("Queue", "O").expect_no("84.6%");
    Player::at("#/lab?board=x.........").press("Perfect-clear chance").expect("There is none");
    let mut player = Player::at("#/lab?board=xxxxxx....&queue=I");
    player.press("Perfect-clear chance").expect("100.0%, in 1 line.");
}
