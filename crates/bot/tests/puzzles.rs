//! The built-in puzzles, their solver and their maker, on the real engine.

use std::collections::HashSet;
use std::ops::Range;

use linefall_bot::duel::take_turn;
use linefall_bot::moves::Reach;
use linefall_bot::puzzles::make::{Maker, rate};
use linefall_bot::puzzles::{self, Outcome, Puzzle, Theme};
use linefall_bot::{Aim, Choice, Sight, Strength, think};
use linefall_engine::replay::Timeline;
use linefall_engine::task::{Objective, Standing, Task};
use linefall_engine::{Button, Game, Handling, Input, Lock, Log, Rng, Rules, Time};

fn modern() -> Rules {
    Rules::builtin("modern").unwrap()
}

fn start(task: &Task) -> Timeline {
    task.start(&modern(), Handling::default()).unwrap()
}

fn tap(timeline: &mut Timeline, button: Button) {
    let at = timeline.game().now() + Time::from_millis(200);
    timeline.apply(at, Input::Press(button), &mut Log::new());
    timeline.apply(at, Input::Release(button), &mut Log::new());
}

/// Solves `task` from `timeline`, and checks with real keys that the moves do solve it.
fn solve(task: &Task, timeline: &Timeline) -> Outcome {
    let outcome = puzzles::solve(task, timeline);
    if let Outcome::Solved(moves) = &outcome {
        let mut timeline = timeline.clone();
        for &choice in moves {
            assert!(task.allows_hold() || !choice.hold, "{task:?}");
            puzzles::play(&mut timeline, choice).expect("it is in reach");
        }
        assert_eq!(task.judge(&timeline), Standing::Solved, "{task:?}");
    }
    outcome
}

fn solution(task: &Task, timeline: &Timeline) -> Vec<Choice> {
    match solve(task, timeline) {
        Outcome::Solved(moves) => moves,
        other => panic!("{other:?} for {task:?}"),
    }
}

/// What the player of `task` sees.
fn sight(task: &Task, game: &Game) -> Sight {
    let mut sight = Sight::of(game).unwrap();
    sight.can_hold &= task.allows_hold();
    sight
}

#[test]
fn there_are_a_thousand_of_every_theme_size_and_rating() {
    let all = puzzles::all();
    let count = |is_one: &dyn Fn(&Puzzle) -> bool| all.iter().filter(|it| is_one(it)).count();
    assert!(all.iter().map(|it| &it.id).collect::<HashSet<_>>().len() == all.len());
    assert!(all.len() >= 1000);
    assert_eq!(count(&|it| it.task.board.len() > 12), 0);
    for theme in Theme::ALL {
        assert!(count(&|it| it.theme == theme && it.task.allows_hold()) >= 100, "{theme:?}");
        assert!(count(&|it| it.theme == theme && !it.task.allows_hold()) >= 100, "{theme:?}");
        assert!(count(&|it| it.theme == theme && it.rating < 1000) >= 10, "{theme:?}");
    }
    for pieces in 1..=7 {
        assert!(count(&|it| it.task.pieces == pieces) >= 40, "{pieces} pieces");
    }
    for lines in 1..=3 {
        assert!(count(&|it| it.task.objective == Objective::TSpin(lines)) >= 40, "{lines} lines");
    }
    // Both ends count, as the hardest puzzles are all rated 2400.
    for from in (600..2400).step_by(200) {
        assert!(count(&|it| (from..=from + 200).contains(&it.rating)) >= 20, "from {from}");
    }
}

#[test]
fn every_puzzle_is_solved_by_taps_that_a_finger_can_give() {
    use Button::{Clockwise, CounterClockwise, HardDrop, Hold, Left, Right, SoftDrop};
    for Puzzle { id, task, solution, .. } in puzzles::all() {
        let mut timeline = start(task);
        for &choice in solution {
            assert_eq!(task.judge(&timeline), Standing::Open, "{id}");
            for button in puzzles::buttons(timeline.game(), choice).expect(id) {
                let gestures = [Left, Right, Clockwise, CounterClockwise, SoftDrop, HardDrop];
                assert!(gestures.contains(&button) || (button == Hold && task.allows_hold()));
                tap(&mut timeline, button);
            }
        }
        assert_eq!(task.judge(&timeline), Standing::Solved, "{id}");
    }
}

#[test]
fn no_puzzle_is_solved_by_dropping_its_pieces_where_they_appear() {
    for Puzzle { id, task, .. } in puzzles::all() {
        // Each bit says whether to hold before one piece.
        for holds in 0..1 << task.pieces {
            let mut timeline = start(task);
            for piece in 0..task.pieces {
                if holds & (1 << piece) != 0 {
                    tap(&mut timeline, Button::Hold);
                }
                tap(&mut timeline, Button::HardDrop);
                assert_ne!(task.judge(&timeline), Standing::Solved, "{id}");
            }
        }
    }
}

#[test]
fn the_solver_gives_a_hint_at_every_step_and_finds_nothing_shorter() {
    for Puzzle { id, task, solution: stored, .. } in puzzles::all().iter().step_by(25) {
        let mut timeline = start(task);
        for (placed, &choice) in stored.iter().enumerate() {
            assert_eq!(solution(task, &timeline).len(), task.pieces - placed, "{id}");
            puzzles::play(&mut timeline, choice).unwrap();
        }
        assert_eq!(solution(task, &timeline), []);
    }
}

/// The fewest pieces that solve `task` from `game`, by trying every move on the engine.
fn fewest_by_trying_all(task: &Task, game: &Game, locks: &[Lock]) -> Option<usize> {
    match task.judge_locks(game, locks) {
        Standing::Solved => return Some(locks.len()),
        Standing::Failed => return None,
        Standing::Open => {}
    }
    let choices = sight(task, game).choices(game.rules(), Reach::FREE);
    let lengths = choices.into_iter().filter_map(|choice| {
        let mut game = game.clone();
        let log = take_turn(&mut game, choice);
        let locks: Vec<Lock> = locks.iter().chain(log.locks()).copied().collect();
        fewest_by_trying_all(task, &game, &locks)
    });
    lengths.min()
}

/// The last two pieces of `puzzle`, now and then with a spare piece, garbage or a full row.
fn ending_of(puzzle: &Puzzle, rng: &mut Rng) -> Task {
    let rules = modern();
    let mut timeline = start(&puzzle.task);
    let (early, late) = puzzle.solution.split_at(puzzle.solution.len().saturating_sub(2));
    for &choice in early {
        puzzles::play(&mut timeline, choice).unwrap();
    }
    let queue: String = late.iter().map(|choice| rules.piece(choice.pose.kind).letter()).collect();
    let mut task = Task::new(&[], &queue, puzzle.task.objective.clone());
    task.board = timeline.game().field().picture(&rules);
    match rng.below(6) {
        0 => task.hold = Some('I'),
        1 => task.queue.insert(0, 'T'),
        2 => task.incoming = 1 + rng.below(3) as u8,
        3 => task.board.push("##########".into()),
        _ => {}
    }
    task
}

/// One objective of each kind. Those that name cells take them from random moves.
fn objectives_for(task: &Task, rng: &mut Rng) -> Vec<Objective> {
    let rules = modern();
    let mut game = start(task).game().clone();
    let mut cells = Vec::new();
    for _ in 0..task.pieces {
        let choices = Sight::of(&game).unwrap().choices(&rules, Reach::FREE);
        let choice = choices[rng.below(choices.len())];
        cells.push(choice.pose.piece(&rules).cells().map(|cell| [cell.x, cell.y]).collect());
        take_turn(&mut game, choice);
    }
    let amount = 1 + rng.below(2) as u8;
    vec![
        Objective::TSpin(amount),
        Objective::PerfectClear,
        Objective::Combo(amount),
        Objective::Dig(amount),
        Objective::Lines(amount + 1),
        Objective::Quad,
        Objective::BackToBack(amount),
        Objective::Defend,
        Objective::Stack(task.board.len() as u8),
        Objective::Uncover,
        Objective::Build(game.field().picture(&rules)),
        Objective::Place(cells),
    ]
}

#[test]
fn the_solver_agrees_with_trying_every_move_for_every_objective() {
    let mut rng = Rng::new(1, 0);
    let mut tasks: Vec<Task> =
        puzzles::all().iter().step_by(20).map(|puzzle| ending_of(puzzle, &mut rng)).collect();
    let well = ["#######...", "#########.", "#########.", "#########."];
    tasks.push(Task::new(&well[1..], "OI", Objective::Quad));
    tasks.push(Task { incoming: 4, ..Task::new(&[well[1]; 5], "IO", Objective::Quad) });
    tasks.push(Task::new(&well, "OI", Objective::Quad));
    let mut answers = HashSet::new();
    for base in tasks {
        for objective in objectives_for(&base, &mut rng) {
            let task = Task { objective, ..base.clone() };
            let timeline = start(&task);
            let found = match solve(&task, &timeline) {
                Outcome::Solved(moves) => Some(moves.len()),
                Outcome::Impossible => None,
                Outcome::Unknown => panic!("two pieces are within its limit: {task:?}"),
            };
            assert_eq!(found, fewest_by_trying_all(&task, timeline.game(), &[]), "{task:?}");
            answers.insert((std::mem::discriminant(&task.objective), found.is_some()));
        }
    }
    assert_eq!(answers.len(), 2 * 12, "each objective was both met and missed");
}

#[test]
fn the_solver_starts_from_where_the_piece_is() {
    let task = Task::new(&["##........", "#...######", "##.#######"], "T", Objective::TSpin(2));
    let mut timeline = start(&task);
    let choice = solution(&task, &timeline)[0];
    let buttons = puzzles::buttons(timeline.game(), choice).unwrap();
    for &button in &buttons[..buttons.len() - 1] {
        tap(&mut timeline, button);
        assert_eq!(solution(&task, &timeline), [choice]);
    }
    assert_eq!(puzzles::buttons(timeline.game(), choice).unwrap(), [Button::HardDrop]);

    // The O has gone down the wrong one of two pits.
    let task = Task::new(&["#..#..####", "####..####"], "O", Objective::Lines(1));
    let mut timeline = start(&task);
    assert_eq!(solution(&task, &timeline).len(), 1);
    for button in [[Button::Left; 3].as_slice(), &[Button::SoftDrop; 20]].concat() {
        tap(&mut timeline, button);
    }
    assert_eq!(solve(&task, &timeline), Outcome::Impossible);
}

#[test]
fn the_solver_does_not_hold_twice_or_without_need() {
    let task = Task { pieces: 1, ..Task::new(&["###....###"], "IO", Objective::Lines(1)) };
    let mut timeline = start(&task);
    assert!(!solution(&task, &timeline)[0].hold);
    tap(&mut timeline, Button::Hold);
    assert_eq!(solve(&task, &timeline), Outcome::Impossible);
}

#[test]
fn the_solver_manages_long_tasks_and_admits_when_it_gives_up() {
    let bags = "TIOLJSZOSTJZILLZIOTSJ";
    for (objective, pieces) in [
        (Objective::Stack(8), 20),
        (Objective::Quad, 20),
        (Objective::BackToBack(2), 20),
        (Objective::TSpin(2), 8),
        (Objective::PerfectClear, 10),
    ] {
        let task = Task { pieces, ..Task::new(&[], bags, objective) };
        assert!(!solution(&task, &start(&task)).is_empty());
    }
    // Whole lines never use up 48 cells, but the search has no test for that.
    let task = Task::new(&[], &bags[..12], Objective::Stack(0));
    assert_eq!(solve(&task, &start(&task)), Outcome::Unknown);
}

/// Whether a built-in strength, which plays for its own aim and knows no objective, meets it.
fn is_solved_by(strength: Strength, puzzle: &Puzzle) -> bool {
    let task = &puzzle.task;
    let aim = if puzzle.theme == Theme::Dig { Aim::Dig } else { Aim::Attack };
    let mut game = start(task).game().clone();
    let mut locks = Vec::new();
    while task.judge_locks(&game, &locks) == Standing::Open {
        let seed = puzzle.id.bytes().map(u64::from).sum();
        let choice = think(&modern(), &sight(task, &game), aim, strength, seed).unwrap();
        locks.extend(take_turn(&mut game, choice).locks().copied());
    }
    task.judge_locks(&game, &locks) == Standing::Solved
}

/// The share that `strength` solves of those `puzzles` that have these `ratings`, in per cent.
fn share(strength: Strength, puzzles: &[Puzzle], ratings: Range<u16>) -> usize {
    let within = puzzles.iter().filter(|puzzle| ratings.contains(&puzzle.rating));
    100 * within.clone().filter(|puzzle| is_solved_by(strength, puzzle)).count() / within.count()
}

#[test]
fn a_weaker_bot_fails_more_and_above_all_the_harder_puzzles() {
    // A sample is too small for more than two bands.
    let some = &puzzles::all()[..300];
    let shares = |strength| [600..1400, 1400..2401].map(|band| share(strength, some, band));
    let [weak_easy, weak_hard] = shares(Strength::Casual);
    let [strong_easy, strong_hard] = shares(Strength::Skilled);
    assert!(weak_hard < weak_easy && strong_hard < strong_easy);
    assert!(weak_easy < strong_easy && weak_hard < strong_hard);
}

#[test]
#[ignore = "it is slow, and prints the table in docs/making-puzzles.md"]
fn every_strength_fails_more_of_the_harder_puzzles() {
    for strength in Strength::ALL {
        let bands = [600..1000, 1000..1400, 1400..1800, 1800..2401];
        let shares = bands.map(|band| share(strength, puzzles::all(), band));
        println!("{}: {shares:?}", strength.name());
        assert!(shares.is_sorted_by(|easier, harder| easier >= harder));
    }
}

#[test]
fn the_built_in_puzzles_are_what_the_maker_makes() {
    let maker = Maker::new(1);
    for made in rate((0..12).filter_map(|number| maker.draft(number)).collect()) {
        let shipped = puzzles::all().iter().find(|puzzle| puzzle.id == made.id);
        let shipped = shipped.expect("remake the puzzles, as docs/making-puzzles.md says");
        // A rating depends on all the other puzzles.
        assert_eq!(*shipped, Puzzle { rating: shipped.rating, ..made });
    }
}

#[test]
fn a_bad_line_is_named() {
    let text = puzzles::write(&puzzles::all()[..1]) + "abc123 900 dig 1 - I ###....### I,0,x,1\n";
    let message = puzzles::read(&text).unwrap_err().to_string();
    assert_eq!(message, "line 3: the move is missing or cannot be read");
}
