//! The analysis board, habits, and blunders that come back.

use linefall_app::view::{Grade, Page, Role};
use linefall_engine::Rules;

use crate::hands::follow_the_words;
use crate::player::{Answers, DAY, Player, pass};

/// A game whose first O goes to the wall, and whose second is dropped right over the well.
fn blocked_well() -> Player {
    let well = "xxxx.xxxxx/".repeat(4);
    let mut player = Player::at(&format!("#/lab?board={well}&queue=OOILJSTZ"));
    player.press("Play from here").begin().tap("Home Space Space").end_game().press("Analyse");
    player
}

/// A marathon in which every piece is dropped where it appears.
fn careless_game(player: &mut Player) -> &mut Player {
    player.follow("#/play?mode=marathon").press("Start").begin().top_out()
}

/// The cells of the move that is on the board.
fn shown_move(player: &Player) -> Vec<(i8, i8)> {
    let stack = player.seat().field.stack.into_iter();
    stack.filter(|square| square.role == Role::Block).map(|it| (it.x, it.y)).collect()
}

fn queue(player: &Player) -> String {
    player.seat().next.iter().map(|picture| picture.label.as_str()).collect()
}

fn grades(player: &Player) -> Vec<Option<Grade>> {
    let Page::Analysis(analysis) = player.view().page else { panic!("{}", player.text()) };
    analysis.bars.iter().map(|bar| bar.grade).collect()
}

#[test]
fn the_worst_move_is_shown_with_its_reason_its_queue_and_the_better_place() {
    let mut player = blocked_well();
    player.expect("Piece 1 of 2").press("Worst move").expect("Piece 2 of 2");
    player.expect("It blocks your well.");
    assert_eq!(queue(&player), "ILJST");
    assert!(shown_move(&player).contains(&(4, 4)));

    let mut marked: Vec<_> = player.seat().field.probes.iter().map(|it| (it.x, it.y)).collect();
    marked.sort();
    assert_eq!(marked, [(4, 0), (4, 1), (4, 2), (4, 3)]);

    let outline = player.cells(Role::Hint);
    assert_eq!(shown_move(player.press("Option 1").expect_no("blocks your well")), outline);
    player.reload().expect("Piece 2 of 2").tap("ArrowLeft").expect("Piece 1 of 2");
}

#[test]
fn retry_goes_back_to_just_before_the_piece() {
    let mut player = blocked_well();
    player.tap("End").press("Retry from here");
    assert_eq!((player.stack().len(), queue(&player)), (40, "ILJST".into()));
}

#[test]
fn a_line_plays_on_by_itself_and_then_rests() {
    let mut player = blocked_well();
    player.tap("End").press("Option 1").press("Watch on").expect("Move 1 of");
    let mut seen = String::new();
    player.until(|it| it.app.next_wake().is_none(), |it| _ = it.wait(900));
    player.expect_no("Move 1 of").expect("nothing").press("Stop").press("Watch on");
    for _ in 0..6 {
        seen += &player.text();
        player.wait(900);
    }
    assert!(seen.contains("It clears 4 lines."), "{seen}");
}

#[test]
fn an_idea_is_steered_and_graded() {
    let mut player = blocked_well();
    player.tap("End").press("Try an idea").tap("Space").wait(1000).expect("It blocks your well.");
    player.press("Try an idea").tap("End Space").wait(1000).expect("[+Idea]");
    player.expect("The O goes in columns 9 to 10.").expect_no("blocks your well");
    player.press("Try an idea").back().expect("Piece 2 of 2").expect_no("Idea");
}

#[test]
fn a_finesse_fault_is_marked_on_its_piece() {
    let mut player = Player::playing("mode=zen");
    player.tap("Space ArrowLeft ArrowRight ArrowLeft Space").end_game().press("Analyse");
    player.expect_no("Finesse").tap("Period").expect("Finesse fault: 3 keys. Try: tap left");
}

#[test]
fn grades_arrive_piece_by_piece_and_may_come_twice() {
    let mut player = Player::playing("mode=zen&seed=2");
    player.tap(&["Space"; 70].join(" ")).end_game();
    player.answers = Answers::Late;
    player.press("Analyse").expect("Graded 0 of 70").deliver_some(5).expect("Graded 5 of 70");
    assert_eq!(grades(&player).iter().flatten().count(), 5);
    let whole = player.deliver().expect_no("Graded").text();

    player.back().answers = Answers::Twice;
    assert_eq!(player.press("Analyse").text(), whole);
}

#[test]
fn every_ruleset_is_analysed_and_grades_an_idea() {
    for name in Rules::names() {
        let mut player = Player::playing(&format!("rules={name}"));
        let pieces = |player: &Player| player.stack().len() / 4;
        player.until(|it| pieces(it) >= 3, |it| _ = it.wait(500)).end_game().press("Analyse");
        assert!(grades(&player).iter().all(Option::is_some), "{name}");
        player.press("Try an idea").tap("ArrowLeft").press("Drop it here").wait(1000);
        player.expect("[+Idea]");
    }
}

#[test]
fn habits_name_the_costliest_mistakes_and_lead_to_their_lessons() {
    let mut player = Player::at("#/habits");
    player.expect("Play a game of 10 pieces");
    careless_game(&mut player);
    careless_game(&mut player).follow("#/habits").expect("over your last 2 games");
    player.expect("Covering holes").expect("Accuracy, game by game");

    // What was found is kept, so it shows with no work.
    let text = player.text();
    player.answers = Answers::Late;
    assert_eq!(player.follow("#/habits").text(), text);
    player.deliver().press("Take the lesson").expect("1/");
}

#[test]
fn a_friends_game_says_nothing_of_your_habits() {
    let mut friend = Player::at("");
    let link = careless_game(&mut friend).press("Replay").press("Link").copied.clone();
    let mut player = Player::at(&link);
    player.press("Analyse").expect("Accuracy").follow("#/habits").expect("Play a game of");
}

#[test]
fn blunders_come_back_from_the_next_day_as_puzzles_that_their_own_moves_fail() {
    let mut player = Player::at("");
    careless_game(&mut player).follow("#/blunders").expect("None is due");
    pass(DAY);
    player.follow("#/puzzles").expect("3 due").press("Your blunders");
    player.tap("Space").expect("It has a better place").wait(1000).press("Try again");
    for _ in 0..3 {
        follow_the_words(player.expect("You blundered here 1 day ago"));
        player.expect("Solved.").wait(1000).press("See the game").expect("[+Played (0)] Blunder");
        player.back().press("Next puzzle");
    }
    player.expect("None is due");
}
