//! Review, on games whose mistakes are known.

use linefall_bot::duel::{await_piece, record_turn, take_turn};
use linefall_bot::moves::{Placement, Reach, Step};
use linefall_bot::review::{Grade, Habit, Reason, Review, Reviewer, accuracy, position};
use linefall_bot::{Aim, Choice, Pilot, Sight, Strength};
use linefall_engine::Button::{self, Clockwise, HardDrop, Hold, Left, Right};
use linefall_engine::family::continuous::Spin;
use linefall_engine::replay::Timeline;
use linefall_engine::{Goal, Input, Log, Rules, Setup, Time};

fn review(timeline: &Timeline, aim: Aim) -> Review {
    analysed(timeline, aim).review()
}

fn analysed(timeline: &Timeline, aim: Aim) -> Reviewer {
    let mut reviewer = Reviewer::new(timeline, aim);
    while reviewer.step() {}
    assert_eq!(reviewer.progress(), (timeline.placed().len(), timeline.placed().len()));
    reviewer
}

fn setup(board: &[&str], queue: &str) -> Setup {
    let board = board.iter().map(|&row| row.into()).collect();
    Setup { board, queue: queue.into(), ..Setup::default() }
}

fn tapped(setup: &Setup, buttons: &[Button]) -> Timeline {
    let mut timeline = Timeline::new(&Rules::builtin("modern").unwrap(), setup).unwrap();
    let inputs = buttons.iter().flat_map(|&button| [Input::Press(button), Input::Release(button)]);
    for (step, input) in (1..).zip(inputs) {
        timeline.apply(Time::from_millis(10 * step), input, &mut Log::new());
    }
    timeline
}

fn piloted(rules: &str, strength: Strength, setup: Setup, seconds: u64) -> Timeline {
    let (mut pilot, aim) = (Pilot::new(strength, 1), Aim::of(setup.goal));
    let setup = Setup { handling: pilot.handling(), ..setup };
    let mut timeline = Timeline::new(&Rules::builtin(rules).unwrap(), &setup).unwrap();
    pilot.play(&mut timeline, aim, Time::from_millis(1000 * seconds), &mut Log::new());
    timeline
}

#[test]
fn a_mistake_is_given_its_reason() {
    let slot = ["####......", "###...####", "####.#####"];
    let tower = ["...####..#"; 20];
    let cases: [(&[&str], _, &[Button], _, _); _] = [
        (&["###...####"; 3], "ILJ", &[HardDrop], Aim::Lines, Reason::CoversHoles(9)),
        (&["####.#####"; 4], "OLI", &[HardDrop], Aim::Score, Reason::BlocksWell),
        (
            &["###....###"],
            "IO",
            &[Left, Left, Left, HardDrop],
            Aim::Score,
            Reason::MissesPerfectClear,
        ),
        (&slot, "OLT", &[Right, HardDrop], Aim::Attack, Reason::SpoilsSlot('T')),
        (&slot, "TO", &[Clockwise, HardDrop], Aim::Attack, Reason::MissesSpin('T', 2)),
        (&tower, "OO", &[HardDrop], Aim::Survive, Reason::Loses),
    ];
    for (board, queue, buttons, aim, reason) in cases {
        let reviewer = Reviewer::new(&tapped(&setup(board, queue), buttons), aim);
        let found = reviewer.judge(0).unwrap();
        assert!(found.reasons.contains(&reason), "{reason:?}: {found:?}");
    }
}

#[test]
fn an_attack_is_not_marked_down_for_coming_early() {
    let board = ["##........", "####.#####", "####.#####", "####.#####", "####.#####"];
    let quad = tapped(&setup(&board, "IOSZLJ"), &[Clockwise, Left, HardDrop]);
    assert_eq!(quad.game().stats().lines, 4);
    let found = Reviewer::new(&quad, Aim::Attack).judge(0).unwrap();
    assert!(found.played.grade <= Grade::Good, "{found:?}");
}

#[test]
fn a_slower_finish_is_a_small_mistake() {
    // Two Os clear both lines, unless the first is dropped in the middle of the gap.
    let setup = Setup { goal: Goal::Lines(2), ..setup(&["....######"; 2], "OOSZSZ") };
    let found = &review(&tapped(&setup, &[Left, Left, Left, HardDrop]), Aim::Lines).mistakes[0];
    assert_eq!(found.reasons[0], Reason::DelaysFinish);
    assert!(found.cost < 4.0, "{found:?}");
}

#[test]
fn a_held_piece_is_reported_as_played() {
    let timeline = tapped(&setup(&["####.#####"; 4], "IO"), &[Hold, HardDrop]);
    let found = &review(&timeline, Aim::Score).mistakes[0];
    assert!(found.played.hold);
    assert_eq!(found.played.pose.piece(timeline.game().rules()), timeline.placed()[0].lock.piece);
}

#[test]
fn pieces_out_of_sight_change_nothing() {
    let with = |queue| review(&tapped(&setup(&["####.#####"; 4], queue), &[HardDrop]), Aim::Score);
    assert_eq!(with("OSZJLTIII"), with("OSZJLTSSS"));
    assert_ne!(with("OSZJLTIII"), with("OIZJLTIII"));
}

#[test]
fn gravity_limits_what_is_suggested() {
    // The well is behind a wall that a piece on the floor cannot climb.
    let mut board = vec!["........#."; 6];
    board.extend(["#########."; 4]);
    let needs_no_climb = |level| {
        let setup = Setup { level: Some(level), ..setup(&board, "IOOOOO") };
        let timeline = tapped(&setup, &[HardDrop]);
        let judgement = Reviewer::new(&timeline, Aim::Score).judge(0).unwrap();
        let sight = Sight::of(&position(&timeline, 0)).unwrap();
        let on_the_floor = sight.choices(timeline.game().rules(), Reach::INSTANT);
        judgement.best.iter().all(|line| on_the_floor.contains(&line.moves[0]))
    };
    assert!(!needs_no_climb(1));
    assert!(needs_no_climb(20));
}

#[test]
fn good_play_is_left_alone_and_poor_play_is_not() {
    let good = review(&piloted("modern-plus", Strength::Full, Setup::default(), 10), Aim::Score);
    assert!(good.health.len() > 40 && good.mistakes.len() <= 2, "{good:?}");
    let poor = review(&tapped(&Setup::default(), &[HardDrop; 20]), Aim::Score);
    assert!(poor.mistakes.len() > 3 && poor.health.last() < Some(&10), "{poor:?}");
    assert!(poor.mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
}

#[test]
fn every_goal_gets_a_point_for_each_piece() {
    for goal in [Goal::Lines(6), Goal::Seconds(20), Goal::Dig(4), Goal::Survival, Goal::Zen] {
        let timeline = piloted("modern", Strength::Casual, Setup { goal, ..Setup::default() }, 30);
        let health = review(&timeline, Aim::of(goal)).health;
        assert_eq!(health.len(), timeline.placed().len());
        assert!(health.iter().min() < health.iter().max(), "{goal:?}: {health:?}");
    }
}

#[test]
fn every_ruleset_is_judged_and_its_judgements_agree() {
    for name in ["modern", "modern-plus", "nes", "master", "flash", "smooth"] {
        let timeline = piloted(name, Strength::Beginner, Setup::default(), 25);
        let reviewer = analysed(&timeline, Aim::Score);
        assert_eq!(reviewer.judgements().len(), timeline.placed().len(), "{name}");
        assert!(reviewer.judgements().iter().any(|it| it.played.grade > Grade::Best), "{name}");
        for judgement in reviewer.judgements() {
            assert_eq!(judgement.best[0].grade, Grade::Best);
            assert!(judgement.best.is_sorted_by_key(|line| line.loss));
            for line in judgement.best.iter().chain([&judgement.played]) {
                let idea = reviewer.judge_idea(judgement.index, line.moves[0]).unwrap();
                assert_eq!(&idea.played, line);
            }
        }
    }
}

#[test]
fn a_tower_that_was_built_in_turns_has_mistakes_under_every_ruleset() {
    for name in ["modern", "nes", "master", "flash", "smooth"] {
        let rules = Rules::builtin(name).unwrap();
        let setup = Setup { in_turns: true, ..Setup::default() };
        let mut timeline = Timeline::new(&rules, &setup).unwrap();
        await_piece(&mut timeline, &mut Log::new());
        for _ in 0..6 {
            let game = timeline.game();
            let piece = game.board().dropped(game.piece().unwrap());
            let dropped = Choice::new(false, Placement { piece, spin: Spin::None });
            record_turn(&mut timeline, dropped, &mut Log::new());
        }
        assert!(review(&timeline, Aim::Score).mistakes.len() >= 2, "{name}");
    }
}

#[test]
fn accuracy_puts_the_strengths_in_order() {
    let accuracies = Strength::ALL.map(|strength| {
        let mut judgements = Vec::new();
        for seed in 500..503 {
            let mut pilot = Pilot::new(strength, seed);
            let setup = Setup { seed, handling: pilot.handling(), ..Setup::default() };
            let mut timeline = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
            while timeline.placed().len() < 60 && !timeline.game().is_over() {
                let to = timeline.game().now() + Time::from_millis(500);
                pilot.play(&mut timeline, Aim::Score, to, &mut Log::new());
            }
            judgements.extend_from_slice(analysed(&timeline, Aim::Score).judgements());
        }
        accuracy(&judgements).unwrap()
    });
    assert!(accuracies.is_sorted(), "{accuracies:?}");
}

#[test]
fn the_good_moves_of_a_mistake_are_all_the_ideas_that_are_graded_good() {
    for name in ["modern", "master"] {
        let setup = setup(&["###...####", "####.#####"], "OLJT");
        let mut timeline = Timeline::new(&Rules::builtin(name).unwrap(), &setup).unwrap();
        timeline.advance(Time::from_millis(30_000), &mut Log::new());
        let reviewer = Reviewer::new(&timeline, Aim::Score);
        let good = reviewer.judge(0).unwrap().good;
        let game = position(&timeline, 0);
        let mut ideas = Sight::of(&game).unwrap().choices(game.rules(), Reach::FREE);
        ideas.retain(|&idea| {
            reviewer.judge_idea(0, idea).is_some_and(|it| it.played.grade <= Grade::Good)
        });
        assert!(!good.is_empty() && ideas.len() == good.len(), "{name}: {good:?} {ideas:?}");
    }
}

#[test]
fn a_line_can_be_played_and_bears_out_its_reason() {
    let timeline = piloted("modern", Strength::Casual, Setup::default(), 60);
    let mut checked = 0;
    for judgement in analysed(&timeline, Aim::Attack).judgements() {
        let attacks = |moves: &[Choice]| {
            let mut game = position(&timeline, judgement.index);
            assert!(moves.len() <= 1 + game.previews().len());
            let mut attacks = Vec::new();
            for &choice in moves {
                assert!(game.board().supports(choice.pose.piece(game.rules())));
                assert_eq!(
                    Sight::of(&game).unwrap().start(game.rules(), choice.hold).unwrap().kind(),
                    choice.pose.kind
                );
                attacks.extend(take_turn(&mut game, choice).locks().map(|it| u32::from(it.attack)));
            }
            attacks
        };
        let played = attacks(&judgement.played.moves);
        let best = attacks(&judgement.best[0].moves);
        for reason in &judgement.reasons {
            if let Reason::SendsLess(gap) = reason {
                assert_eq!(gap.played, played[..gap.pieces.into()].iter().sum::<u32>());
                assert_eq!(gap.best, best[..gap.pieces.into()].iter().sum::<u32>());
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}

#[test]
fn under_full_gravity_a_well_behind_a_wall_is_out_of_reach() {
    let mut board = vec!["........#."; 6];
    board.extend(["#########."; 4]);
    let can_reach_the_well = |level| {
        let setup = Setup { level: Some(level), ..setup(&board, "IO") };
        let mut timeline = Timeline::new(&Rules::builtin("master").unwrap(), &setup).unwrap();
        timeline.advance(Time::from_millis(30_000), &mut Log::new());
        let game = position(&timeline, 0);
        let upright = game.rules().rotated(game.piece().unwrap(), 1);
        let cell = upright.cells().next().unwrap();
        let piece = upright.moved((9 - cell.x, -upright.bottom()));
        let idea = Choice { hold: false, pose: piece.into(), spin: Default::default() };
        Reviewer::new(&timeline, Aim::Score).judge_idea(0, idea).is_some()
    };
    assert!(can_reach_the_well(0));
    assert!(!can_reach_the_well(500));
}

#[test]
fn a_judgement_has_its_habit_and_its_finesse_fault() {
    let timeline = tapped(&setup(&["####.#####"; 4], "OLI"), &[Left, Right, Left, HardDrop]);
    let reviewer = Reviewer::new(&timeline, Aim::Score);
    let judgement = reviewer.judge(0).unwrap();
    assert_eq!(judgement.habit, Some(Habit::BlockedWell));
    let fault = judgement.finesse.unwrap();
    assert_eq!((fault.pressed, &fault.fewest[..]), (3, &[Step::Left][..]));
    assert_eq!(toml::Value::try_from(&fault).unwrap().try_into(), Ok(fault));
    assert_eq!(reviewer.judge(1), None);
}

#[test]
fn the_last_pieces_of_a_lost_nes_game_do_not_raise_its_accuracy() {
    let setup = Setup { level: Some(18), seed: 7, piece_set: true, ..Setup::default() };
    let mut timeline = Timeline::new(&Rules::builtin("nes").unwrap(), &setup).unwrap();
    timeline.advance(Time::from_millis(60_000), &mut Log::new());
    let mut reviewer = Reviewer::new(&timeline, Aim::Score);
    while reviewer.step() {}
    let judgements = reviewer.judgements();
    assert!(judgements.last().unwrap().is_hopeless() && !judgements[0].is_hopeless());
    let accuracy = accuracy(judgements).unwrap();
    assert!(accuracy < 40.0, "{accuracy}");
}

#[test]
fn a_needless_burn_is_named() {
    let nes = Rules::builtin("nes").unwrap();
    let board = ["#####.....", "#########.", "#########.", "#########."];
    let setup = Setup { level: Some(18), in_turns: true, ..setup(&board, "II") };
    let mut timeline = Timeline::new(&nes, &setup).unwrap();
    await_piece(&mut timeline, &mut Log::new());
    let sight = Sight::of(timeline.game()).unwrap();
    let burns = |choice: &Choice| {
        let mut board = sight.board(&nes);
        board.place(choice.pose.piece(&nes));
        board.clear().len() == 3
    };
    let burn = sight.choices(&nes, Reach::FREE).into_iter().find(burns).unwrap();
    record_turn(&mut timeline, burn, &mut Log::new());
    let found = Reviewer::new(&timeline, Aim::Score).judge(0).unwrap();
    assert!(found.reasons.contains(&Reason::Burns(3)), "{found:?}");
}

#[test]
fn the_last_pieces_of_a_tower_rank_below_the_blunders_before_them() {
    let timeline = tapped(&Setup::default(), &[HardDrop; 20]);
    assert!(timeline.game().is_over());
    let reviewer = analysed(&timeline, Aim::Score);
    let worst = reviewer.judgements().iter().max_by(|a, b| a.cost.total_cmp(&b.cost)).unwrap();
    assert!(worst.index + 2 < timeline.placed().len(), "{worst:?}");
}
