//! Puzzles, their ratings, the daily one, the rush, and those that the Lab makes.

use linefall_app::store::Memory;
use linefall_app::view::{Role, ScreenKind};
use linefall_bot::puzzles::{self, Puzzle};

use crate::hands::{Hands, follow_the_words};
use crate::player::{Answers, DAY, Player, pass};

/// The built-in puzzle that is showing, by its address.
fn shown(player: &Player) -> &'static Puzzle {
    let address = player.addresses.last().unwrap();
    let id = address.split("id=").nth(1).unwrap().split('&').next().unwrap();
    puzzles::all().iter().find(|puzzle| puzzle.id == id).unwrap()
}

fn solve(player: &mut Player) -> &mut Player {
    let puzzle = shown(player);
    Hands::Keys.play(player, &puzzle.task, &puzzle.solution);
    player.expect("Solved.").wait(1000)
}

fn fail(player: &mut Player) -> &mut Player {
    player.until(|it| it.sees("run out"), |it| _ = it.tap("Space")).wait(1000)
}

fn rating(disk: &Memory) -> u32 {
    let text = Player::on(disk, "#/puzzle").text();
    text.split("Your rating is ").nth(1).unwrap().split('.').next().unwrap().parse().unwrap()
}

fn with_pieces(pieces: usize) -> String {
    let puzzle = puzzles::all().iter().find(|puzzle| puzzle.solution.len() == pieces).unwrap();
    format!("#/puzzle?id={}", puzzle.id)
}

#[test]
fn every_puzzle_is_solved_by_keys_and_by_gestures() {
    assert!(puzzles::all().len() >= 1000);
    for puzzle in puzzles::all() {
        for hands in Hands::BOTH {
            let mut player = Player::at(&format!("#/puzzle?id={}", puzzle.id));
            hands.play(&mut player, &puzzle.task, &puzzle.solution);
            assert!(player.sees("Solved."), "{} by {hands:?}:\n{}", puzzle.id, player.text());
        }
    }
}

#[test]
fn a_solution_raises_the_rating_and_a_miss_lowers_it_but_only_on_a_first_try_without_help() {
    let disk = Memory::default();
    let mut player = Player::on(&disk, "#/puzzle");
    let first = shown(&player);
    solve(&mut player).expect("You are now");
    let raised = rating(&disk);
    assert!(raised > 1000);

    solve(player.follow(&format!("#/puzzle?id={}", first.id))).expect("Only a first try");
    solve(player.press("Next puzzle").tap("KeyH")).expect("Only a first try");
    solve(player.press("Next puzzle").tap("KeyH").reload()).expect("Only a first try");
    assert_eq!(rating(&disk), raised);

    let lowered = rating(&fail(player.press("Next puzzle")).disk);
    assert!(lowered < raised);
    solve(player.press("Try again"));
    assert_eq!(rating(&disk), lowered);
}

#[test]
fn puzzles_keep_to_their_theme_do_not_repeat_and_grow_harder_for_a_player_who_solves_them() {
    let mut player = Player::at("#/puzzles");
    player.press("T-spins");
    let mut seen: Vec<&Puzzle> = Vec::new();
    for _ in 0..15 {
        assert!(!seen.contains(&shown(&player)));
        seen.push(shown(&player));
        solve(&mut player).press("Next puzzle");
    }
    assert!(seen.iter().all(|puzzle| puzzle.theme.name() == "t-spin"));
    assert!(seen[14].rating > seen[0].rating + 200);
    player.back().expect("15 of").expect("Your rating");
}

#[test]
fn a_reload_keeps_the_puzzle_and_a_shared_link_opens_it_for_a_friend() {
    let mut player = Player::at("#/puzzle");
    let puzzle = shown(&player);
    assert_eq!(shown(player.reload()), puzzle);
    let link = solve(&mut player).press("Share").copied.clone();
    assert_eq!(shown(&Player::at(&link)), puzzle);
    Player::at("#/puzzle?id=nothing").expect("The puzzle in this link is not one");
    Player::at("#/puzzle?p=eJw").expect("This link is damaged");
}

#[test]
fn hints_come_by_steps_and_lead_to_a_solution() {
    let mut player = Player::at(&with_pieces(3));
    player.tap("KeyH").expect("covers the marked cell");
    assert_eq!((player.seat().field.probes.len(), player.cells(Role::Hint).len()), (1, 0));
    assert_eq!(player.tap("KeyH").cells(Role::Hint).len(), 4);
    for _ in 0..3 {
        follow_the_words(&mut player);
    }
    player.expect("Solved.");
}

#[test]
fn a_hint_says_when_a_move_has_spoilt_the_puzzle_and_a_late_one_is_not_shown() {
    let mut player = Player::at("#/lab?board=xxxx..xxxx/xxxx..xxxx&queue=OOO");
    player.press("Puzzle").press("Empty the board").tap("Home Space");
    player.answers = Answers::Late;
    player.tap("KeyH").expect("Thinking").deliver().expect("It cannot be done from here");
    player.answers = Answers::Late;
    player.tap("KeyU Home Space KeyH KeyU").deliver().expect_no("cannot be done");
}

#[test]
fn a_puzzle_deals_only_its_own_pieces() {
    let mut player = Player::at("#/lab?board=xxx....xxx&queue=OI");
    player.press("Puzzle").press("Empty the board").expect("This cannot be done");
    let labels = |player: &Player| -> Vec<String> {
        player.seat().next.into_iter().map(|picture| picture.label).collect()
    };
    assert_eq!(labels(player.tap("KeyC")), ["I"]);
    assert_eq!(labels(player.tap("Space")), ["nothing"]);
    assert_eq!(player.tap("Space").expect("run out").seat().field.piece, []);
}

#[test]
fn the_lab_makes_a_puzzle_that_a_friend_solves_in_their_own_way() {
    let mut maker = Player::at("#/lab?board=xx......xx/xx......xx&queue=OOO");
    let link = maker.press("Puzzle").press("Empty the board").press("Share").copied.clone();
    let left = "ArrowLeft ArrowLeft Space";
    let right = "ArrowRight ArrowRight Space";
    for order in [[left, "Space", right], [right, left, "Space"]] {
        Player::at(&link).tap(&order.join(" ")).expect("Solved.");
    }
    Player::at("#/lab?rules=nes&queue=T").press("Puzzle").expect("needs the Modern");
    Player::at("#/lab").press("Puzzle").expect("Type its queue");
}

#[test]
fn the_daily_puzzle_is_everyones_and_is_new_the_next_day() {
    let mut player = Player::at("#/daily-puzzle");
    let today = player.stack();
    assert_eq!(Player::at("#/daily-puzzle").stack(), today);
    player.until(|it| it.sees("Solved."), follow_the_words).wait(1000);
    player.follow("#/puzzles").expect("A new one comes");
    pass(DAY);
    assert_ne!(player.expect_no("A new one comes").press("Daily puzzle").stack(), today);
}

/// The rush does not say which puzzle it shows, so this looks for its board and its piece.
fn solve_in_rush(player: &mut Player) -> &'static Puzzle {
    let mut cells = player.stack();
    cells.sort();
    let next: String = player.seat().next.iter().map(|picture| picture.label.as_str()).collect();
    let is_shown = |puzzle: &&Puzzle| {
        let mut own = Vec::new();
        for (y, row) in puzzle.task.board.iter().rev().enumerate() {
            own.extend(row.match_indices(|it| it != '.').map(|(x, _)| (x as i8, y as i8)));
        }
        own.sort();
        own == cells && next.starts_with(&puzzle.task.queue[1..])
    };
    let puzzle = puzzles::all().iter().find(is_shown).unwrap();
    Hands::Keys.play(player, &puzzle.task, &puzzle.solution);
    player.expect("Solved.").wait(600);
    puzzle
}

#[test]
fn a_rush_grows_harder_and_ends_at_its_third_miss() {
    let mut player = Player::at("#/rush");
    assert_eq!(player.stack(), []);
    player.press("Start");
    let solved: Vec<_> = (0..10).map(|_| solve_in_rush(&mut player)).collect();
    assert!(solved[9].rating > solved[0].rating + 100);
    assert_eq!(player.tap("KeyH").seat().field.probes, []);
    player.press("Pass").press("Pass").wait(600).expect("Missed: 1 of 3");
    player.press("Pass").wait(600).press("Pass").wait(600);
    player.expect("10 puzzles solved").expect("That is your best").expect("third miss");
}

#[test]
fn a_rush_ends_after_three_minutes_and_a_reload_keeps_its_record() {
    let mut player = Player::at("#/rush");
    solve_in_rush(player.press("Start"));
    player.reload().press("Start").wait(179_900).expect_no("Time is up");
    player.wait(100).expect("Time is up").expect("Your best is 1.");
    assert_eq!(player.wait(1000).press("Again").screen(), ScreenKind::Drill);
}

#[test]
fn two_machines_merge_to_the_same_rating_and_progress_whichever_imports_first() {
    let mut first = Player::at("#/puzzle?theme=dig");
    let mut second = Player::at("#/puzzle?theme=combo");
    for _ in 0..3 {
        solve(&mut first).press("Next puzzle");
        fail(&mut second).press("Next puzzle");
    }
    solve(&mut second);
    let backups = [first.export(), second.export()];
    let apart = [rating(&first.disk), rating(&second.disk)];
    first.import(&backups[1]).import(&backups[1]).import(&backups[0]);
    second.import(&backups[0]);

    let page = |player: &Player| Player::on(&player.disk, "#/puzzles").text();
    assert_eq!(page(&first), page(&second));
    assert!(page(&first).contains("3 of") && page(&first).contains("1 of"));
    assert!(!apart.contains(&rating(&first.disk)));
}

#[test]
fn two_tabs_lose_none_of_each_others_puzzles() {
    let disk = Memory::default();
    let mut tabs = ["dig", "combo"].map(|it| Player::on(&disk, &format!("#/puzzle?theme={it}")));
    for tab in &mut tabs {
        solve(tab);
    }
    tabs[1].expect(&format!("You are now {}", rating(&disk)));
    assert_eq!(Player::on(&disk, "#/puzzles").text().matches("1 of").count(), 2);
}

#[test]
fn a_puzzle_that_is_skipped_does_not_come_back() {
    let mut player = Player::at("#/puzzle");
    let mut seen = Vec::new();
    for _ in 0..30 {
        assert!(!seen.contains(&shown(&player)));
        seen.push(shown(&player));
        player.press("Skip");
    }
    assert_eq!(rating(&player.disk), 1000);
}
