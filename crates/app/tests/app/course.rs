//! The lessons of the course, and the opener trainer.

use linefall_app::Stroke;
use linefall_app::view::Role;
use linefall_bot::course::{self, Round};
use linefall_bot::{Choice, openers};
use linefall_engine::task::Task;
use linefall_engine::{Game, Rules, Setup};

use crate::hands::{Hands, follow_the_words};
use crate::player::Player;

fn moves(round: &Round) -> Vec<Choice> {
    round.steps.iter().map(|step| step.choice).collect()
}

/// Presses the button that the screen leads with.
fn go_on(player: &mut Player) -> &mut Player {
    let view = player.wait(1000).view();
    let primary = view.controls().into_iter().find(|control| control.primary);
    player.press(&primary.unwrap_or_else(|| panic!("{}", player.text())).label)
}

/// The link to a round of the lesson `id`: its first guided one, or its first unguided one.
fn round_of(id: &str, guided: bool) -> (String, &'static Round) {
    let lesson = course::lessons().iter().find(|lesson| lesson.id == id).unwrap();
    let place = lesson.rounds.iter().position(|round| round.guided == guided).unwrap();
    (format!("#/course?lesson={id}&round={}", place + 1), &lesson.rounds[place])
}

#[test]
fn the_whole_course_is_played_through_by_gestures() {
    let mut player = Player::at("#/course");
    let count = course::lessons().len();
    go_on(player.expect(&format!("0 of {count} lessons")));
    for lesson in course::lessons() {
        for round in &lesson.rounds {
            player.expect(&lesson.title);
            Hands::Gestures.play(&mut player, &round.task, &moves(round));
            go_on(&mut player);
        }
    }
    player.reload().follow("#/course").expect(&format!("{count} of {count} lessons"));
}

#[test]
fn every_round_is_solved_by_the_keys_that_its_hints_name() {
    for lesson in course::lessons() {
        for (place, round) in (1..).zip(&lesson.rounds) {
            let mut player = Player::at(&format!("#/course?lesson={}&round={place}", lesson.id));
            for _ in &round.steps {
                follow_the_words(&mut player);
            }
            let is_done = player.sees("That is it.") || player.sees("Lesson done");
            assert!(is_done, "{}, round {place}:\n{}", lesson.id, player.text());
        }
    }
}

#[test]
fn a_guided_round_outlines_each_move_and_takes_back_any_other() {
    let (link, round) = round_of("t-spin-double", true);
    let mut player = Player::at(&link);
    let board = player.expect(&round.steps[0].text).stack();
    assert_eq!(player.cells(Role::Hint).len(), 4);
    assert_eq!(player.tap("End Space").expect("Not quite. From here:").stack(), board);
    player.tap("KeyX").expect_no("Not quite").stroke("ArrowDown", Stroke::Down).wait(1500);
    player.stroke("ArrowDown", Stroke::Up).tap("KeyX").expect("Drop it.");
    player.tap("Space").expect("That is it.");
}

#[test]
fn an_unguided_round_shows_nothing_and_only_its_last_finishes_the_lesson() {
    let (link, round) = round_of("t-spin-double", false);
    let mut player = Player::at(&link);
    assert_eq!(player.expect(&round.text).cells(Role::Hint), []);
    player.until(|it| it.sees("Not this time"), |it| _ = it.tap("Space")).wait(1000);
    player.press("Try again").reload().expect(&round.text).follow("#/course").expect("0 of");
}

#[test]
fn the_finesse_lesson_takes_back_a_piece_that_took_too_many_keys() {
    let (link, round) = round_of("finesse", true);
    let mut player = Player::at(&link);
    let board = player.tap("ArrowLeft ArrowRight").stack();
    Hands::Keys.play(&mut player, &round.task, &moves(round)[..1]);
    assert_eq!(player.expect("keys. Try:").stack(), board);
}

/// Builds the opener that is showing, by its outlines or else its hints.
fn build(player: &mut Player) -> &mut Player {
    player.until(|it| it.sees("Built"), follow_the_words).wait(1000)
}

#[test]
fn every_opener_is_built_and_pays_off() {
    for opener in openers::openers() {
        let mut player = Player::at("#/openers");
        player.press(&opener.title).expect("This bag can build");
        player.until(
            |it| it.sees("paid off"),
            |it| {
                if it.sees("Built") {
                    it.press("New bag");
                }
                build(it.expect(&format!("# {}", opener.title)));
            },
        );
    }
}

#[test]
fn a_bag_lists_what_it_can_build_and_a_reload_keeps_it() {
    let mut texts = String::new();
    for seed in 0..12 {
        let mut player = Player::at(&format!("#/opener?seed={seed}"));
        let text = player.text();
        assert_eq!(player.reload().text(), text);
        texts += &text;
    }
    assert!(texts.contains(", mirrored]") && texts.contains("[+TKI]"));
    Player::at("#/opener?name=nothing").expect("The opener in this link is not one");
}

#[test]
fn a_move_that_spoils_an_opener_is_taken_back() {
    let mut player = Player::at("#/opener?name=tki&seed=1");
    player.until(|it| it.sees("That would spoil it"), |it| _ = it.tap("KeyX Space"));
    build(&mut player);
}

#[test]
fn the_guide_to_an_opener_goes_as_it_is_learnt_and_comes_back_after_misses() {
    let link = "#/opener?name=tki&seed=1";
    let rules = Rules::builtin("modern").unwrap();
    let game = Game::new(&rules, &Setup { seed: 1, ..Setup::default() }).unwrap();
    let queue = [vec![game.piece().unwrap().kind()], game.upcoming(21)].concat();
    let letters: String = queue.iter().map(|&kind| rules.piece(kind).letter()).collect();
    let build_of_bag = openers::build("tki", &queue).unwrap();
    let task = Task::new(&[], &letters, build_of_bag.payoff);
    let all_moves = [build_of_bag.moves, build_of_bag.follow_up].concat();

    let mut player = Player::at("");
    let guides = |player: &mut Player| {
        player.follow(link);
        (player.cells(Role::Hint).len(), player.cells(Role::Faded).len() > 20)
    };
    for shown in [(4, true), (4, true), (0, true), (0, true), (0, false)] {
        assert_eq!(guides(&mut player), shown);
        Hands::Keys.play(&mut player, &task, &all_moves);
        player.expect("Built").wait(1000);
    }
    for _ in 0..2 {
        player.follow(link).until(|it| it.sees("would spoil"), |it| _ = it.tap("KeyX Space"));
        build(&mut player);
    }
    assert_eq!(guides(&mut player), (0, true));
}
