//! Every round of the course, on the real engine.

use linefall_bot::course::{self, Round, lessons};
use linefall_bot::duel::take_turn;
use linefall_bot::moves::{self, Reach, Step};
use linefall_bot::{Choice, Sight, finesse, puzzles};
use linefall_engine::replay::Timeline;
use linefall_engine::task::{Standing, Task};
use linefall_engine::{Button, Game, Handling, Input, Lock, Log, Rules};

/// Every round, with a name for messages.
fn rounds() -> impl Iterator<Item = (String, &'static Round)> {
    lessons().iter().flat_map(|lesson| {
        (1..).zip(&lesson.rounds).map(|(n, round)| (format!("{}, round {n}", lesson.id), round))
    })
}

fn start(task: &Task) -> Timeline {
    task.start(&Rules::builtin("modern").unwrap(), Handling::default()).unwrap()
}

/// How many ways there are to play a task to its end, and how many of them solve it.
#[derive(Debug, Default)]
struct Ways {
    all: u32,
    solved: u32,
}

type IsAllowed = fn(&Game, Choice) -> bool;

impl Ways {
    fn of(task: &Task, is_allowed: IsAllowed) -> Self {
        let mut ways = Self::default();
        ways.count(task, start(task).game(), &[], is_allowed);
        ways
    }

    fn count(&mut self, task: &Task, game: &Game, locks: &[Lock], is_allowed: IsAllowed) {
        let standing = task.judge_locks(game, locks);
        if standing != Standing::Open {
            self.all += 1;
            self.solved += u32::from(standing == Standing::Solved);
            return;
        }
        let sight = Sight { can_hold: task.allows_hold(), ..Sight::of(game).unwrap() };
        for choice in sight.choices(game.rules(), Reach::FREE) {
            if is_allowed(game, choice) {
                let mut game = game.clone();
                let mut locks = locks.to_vec();
                locks.extend(take_turn(&mut game, choice).locks());
                self.count(task, &game, &locks, is_allowed);
            }
        }
    }
}

#[test]
fn every_round_is_solved_by_touch_gestures() {
    for (name, round) in rounds() {
        let mut timeline = start(&round.task);
        for (index, step) in round.steps.iter().enumerate() {
            assert_eq!(round.task.judge(&timeline), Standing::Open, "{name}");
            assert!(round.task.allows_hold() || !step.choice.hold, "{name}");
            let game = timeline.game();
            let from = Sight::of(game).unwrap().start(game.rules(), step.choice.hold).unwrap();
            let to = step.choice.placement(game.rules());
            let keys = moves::keys(game.rules(), game.board(), from, to).unwrap();
            assert!(!keys.contains(&Step::Down), "{name} needs a soft drop that stops halfway");

            puzzles::play(&mut timeline, step.choice).expect(&name);
            if round.finesse {
                assert!(!finesse::judge(&timeline, index).unwrap().is_fault(), "{name}");
            }
        }
        assert_eq!(round.task.judge(&timeline), Standing::Solved, "{name}");
    }
}

#[test]
fn no_round_is_solved_by_dropping_its_pieces_where_they_appear() {
    for (name, round) in rounds() {
        let mut timeline = start(&round.task);
        while round.task.judge(&timeline) == Standing::Open {
            for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
                timeline.apply(Task::START, input, &mut Log::new());
            }
        }
        assert_eq!(round.task.judge(&timeline), Standing::Failed, "{name}");
    }
}

#[test]
fn lessons_about_a_move_cannot_be_solved_without_it() {
    let without_hold: IsAllowed = |_, choice| !choice.hold;
    let without_rotating: IsAllowed = |_, choice| choice.pose.rotation == 0;
    let from_above: IsAllowed =
        |game, choice| !moves::is_under_cover(game.board(), choice.pose.piece(game.rules()));
    for (id, is_allowed) in [
        ("rotate", without_rotating),
        ("hold", without_hold),
        ("tucks", from_above),
        ("spins", from_above),
    ] {
        let lesson = lessons().iter().find(|lesson| lesson.id == id).unwrap();
        for Round { task, .. } in &lesson.rounds {
            let ways = Ways::of(task, is_allowed);
            assert!(ways.all > 0 && ways.solved == 0, "{id}, {}: {ways:?}", task.queue);
        }
    }
}

#[test]
fn few_ways_of_playing_an_unguided_round_solve_it() {
    // Longer rounds have millions of ways.
    for (name, round) in rounds().filter(|(_, round)| !round.guided && round.task.pieces <= 3) {
        let ways = Ways::of(&round.task, |_, _| true);
        assert!((1..=ways.all / 30).contains(&ways.solved), "{name}: {ways:?}");
    }
}

#[test]
fn the_lessons_that_habits_link_to_exist() {
    let ids = "flat well hold queue holes dig finesse tucks t-spin-double t-spin-triple \
        back-to-back combos defence";
    for id in ids.split(' ') {
        assert!(lessons().iter().any(|lesson| lesson.id == id), "{id}");
    }
}

#[test]
fn a_lesson_is_guided_first_and_then_played_alone_on_another_board() {
    for lesson in lessons() {
        let id = &lesson.id;
        let (guided, alone) = lesson.rounds.split_at(lesson.rounds.partition_point(|it| it.guided));
        assert!(!guided.is_empty() && !alone.is_empty() && lesson.rounds.len() <= 4, "{id}");
        for round in alone {
            assert!(!round.guided, "{id}");
            assert!(guided.iter().all(|shown| shown.task.board != round.task.board), "{id}");
        }
    }
}

#[test]
fn every_round_fits_the_screen() {
    for (name, round) in rounds() {
        assert!(round.task.queue.len() <= 8, "{name}");
        for text in round.steps.iter().map(|step| &step.text).chain([&round.text]) {
            assert!(text.chars().count() <= 90, "{name}: {text}");
        }
    }
}

const LESSON: &str = r#"
[[lessons]]
id = "mine"
part = "Part"
title = "Title"
about = "About"
moral = "Moral"

[[lessons.rounds]]
queue = "SIO"
objective = { lines = 1 }
picture = """
.......22.
1111JJJ22L
####.#####
"""
text = "Text"
"#;

#[test]
fn a_drawing_becomes_a_board_and_moves() {
    let round = &course::parse(LESSON).unwrap()[0].rounds[0];
    assert_eq!(round.task.board, ["....JJJ..L", "####.#####"]);
    let holds: Vec<bool> = round.steps.iter().map(|step| step.choice.hold).collect();
    assert_eq!(holds, [true, false]);
}

#[test]
fn a_mistake_is_reported_with_the_lessons_id() {
    for (right, wrong, cause) in [
        ("title =", "titel =", "unknown field `titel`"),
        ("lines = 1", "lanes = 1", "unknown variant `lanes`"),
        ("JJJ22L", "JJJ22", "round 1: row 1 of the board has 9 cells"),
        ("SIO", "I", "round 1: the queue has fewer than the 2 pieces"),
        ("SIO", "SIT", "round 1: no piece that is at hand can reach the cells marked 2"),
        ("SIO", "OI", "round 1: no piece that is at hand can reach the cells marked 1"),
        ("lines = 1", "lines = 2", "round 1: the moves do not meet the objective"),
        ("JJJ22L", "JJJLLL", "round 1: the objective is met before move 2"),
        ("text = \"Text\"", "steps = [\"One\"]", "a sentence for each of its 2 moves"),
    ] {
        let message = course::parse(&LESSON.replace(right, wrong)).unwrap_err().to_string();
        assert!(message.starts_with("lesson \"mine\"") && message.contains(cause), "{message}");
    }
    let twice = course::parse(&LESSON.repeat(2)).unwrap_err();
    assert_eq!(twice.to_string(), "there are two lessons called \"mine\"");
}
