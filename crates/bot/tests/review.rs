//! Review, on games whose mistakes are known.

use linefall_bot::moves::Reach;
use linefall_bot::review::{Grade, Reason, Review, Reviewer, position};
use linefall_bot::{Aim, Pilot, Sight, Strength};
use linefall_engine::Button::{self, Clockwise, HardDrop, Hold, Left, Right};
use linefall_engine::replay::Timeline;
use linefall_engine::{Goal, Input, Log, Rules, Setup, Time};

fn review(timeline: &Timeline, aim: Aim) -> Review {
    let mut reviewer = Reviewer::new(timeline, aim).unwrap();
    while reviewer.step() {}
    assert_eq!(reviewer.progress(), (timeline.placed().len(), timeline.placed().len()));
    reviewer.review()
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
        let reviewer = Reviewer::new(&tapped(&setup(board, queue), buttons), aim).unwrap();
        let found = reviewer.judge(0).unwrap();
        assert!(found.reasons.contains(&reason), "{reason:?}: {found:?}");
    }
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
        let judgement = Reviewer::new(&timeline, Aim::Score).unwrap().judge(0).unwrap();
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
    assert!(good.health.len() > 40 && good.mistakes.len() <= 1, "{good:?}");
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
        let mut reviewer = Reviewer::new(&timeline, Aim::Score).unwrap();
        while reviewer.step() {}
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
