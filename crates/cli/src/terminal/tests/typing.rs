//! Text boxes, in the Lab and in a variant.

use super::*;

/// The Lab, with the focus on its queue.
fn at_the_queue() -> Player {
    let mut player = Player::new();
    player.press("b");
    player.go_to("Queue");
    player
}

/// The line of the frame that has the focus, from the sign on, with single spaces.
fn focused_line(player: &Player) -> String {
    let text = player.text();
    let line = text.split('▸').nth(1).unwrap().lines().next().unwrap();
    line.trim_end_matches(['│', '┃']).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn letters_typed_in_a_box_press_no_shortcut() {
    let mut player = at_the_queue();
    // Outside the box I opens the inspector, S moves the cursor, and J and L move the focus.
    player.press("\risjlx\x7f\r");
    assert_eq!(player.screen(), ScreenKind::Lab);
    assert_eq!(focused_line(&player), "Queue isjl");
    player.press("i");
    assert_eq!(player.screen(), ScreenKind::Inspector);
}

#[test]
fn escape_closes_the_box_and_not_the_screen() {
    let mut player = at_the_queue();
    player.press("\rT");
    player.press(ESC);
    assert_eq!(focused_line(&player), "Queue T");
    player.press(ESC);
    assert_eq!(player.screen(), ScreenKind::Home);
}

#[test]
fn a_paste_replaces_a_closed_box_and_goes_in_at_the_cursor_of_an_open_one() {
    let mut player = at_the_queue();
    player.press("\rZZ\r");
    player.paste("TO\r\n");
    player.press(LEFT);
    player.paste("I");
    assert_eq!(focused_line(&player), "Queue TIO");
}

#[test]
fn a_russian_layout_types_its_own_letters() {
    let mut player = at_the_queue();
    player.press("\rЩ");
    assert_eq!(focused_line(&player), "Queue Щ");
}

#[test]
fn a_rules_file_is_edited_with_its_error_in_view() {
    let mut player = Player::new();
    player.press("um");
    player.press("3");
    player.choose("Rules file");
    player.sees("No errors.");
    player.press("oops\r");
    player.press(&"\x1b[6~".repeat(3));
    player.sees("ine 1");
    assert!(!player.text().contains("oops"), "{}", player.text());
    player.press(&"\x1a".repeat(5));
    player.sees("No errors.");
}
