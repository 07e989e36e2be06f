//! Every opener over all bags, and on the real engine.

use linefall_bot::duel::take_turn;
use linefall_bot::moves::Reach;
use linefall_bot::openers::{Build, Opener, build, can_build, go_on, openers};
use linefall_bot::solver::{Puzzle, Solver};
use linefall_bot::{Choice, Sight, puzzles};
use linefall_engine::family::continuous::Spin;
use linefall_engine::task::{Standing, Task};
use linefall_engine::{Field, Game, Handling, Kind, Rules, Setup};

const MANUAL: &str = include_str!("../../../docs/openers.md");

fn rules() -> Rules {
    Rules::builtin("modern").unwrap()
}

fn queue(letters: &str) -> Vec<Kind> {
    rules().queue(&letters.replace(' ', "")).unwrap()
}

/// Every order of `kinds`.
fn orders(kinds: &[Kind]) -> Vec<Vec<Kind>> {
    if kinds.is_empty() {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for index in 0..kinds.len() {
        let mut others = kinds.to_vec();
        let last = others.remove(index);
        for mut order in orders(&others) {
            order.push(last);
            all.push(order);
        }
    }
    all
}

fn bags() -> Vec<Vec<Kind>> {
    orders(&queue("IJLOSTZ"))
}

/// The first four bags of a real game.
fn dealt(seed: u64) -> Vec<Kind> {
    let game = Game::new(&rules(), &Setup { seed, ..Setup::default() }).unwrap();
    [vec![game.piece().unwrap().kind()], game.upcoming(27)].concat()
}

fn all_moves(build: &Build) -> Vec<Choice> {
    [&build.moves[..], &build.follow_up].concat()
}

fn percent(part: usize, whole: usize) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}

#[test]
fn the_shares_of_all_bags_are_in_the_data_and_the_manual() {
    let bags = bags();
    assert_eq!(bags.len(), 5040);
    let mut wrong = Vec::new();
    for Opener { id, title, bags: stored, .. } in openers() {
        let mut drawn = 0;
        let mut mirrored = 0;
        let mut either = 0;
        for bag in &bags {
            let queue = bag.repeat(2);
            let is_drawn = can_build(id, &queue, false);
            let is_mirrored = can_build(id, &queue, true);
            drawn += usize::from(is_drawn);
            mirrored += usize::from(is_mirrored);
            either += usize::from(is_drawn || is_mirrored);
        }
        let share = percent(either, bags.len());
        let row = format!("| {title} | {drawn} | {mirrored} | {either} | {share} |");
        if either != usize::from(*stored) || !MANUAL.contains(&row) {
            wrong.push(row);
        }
    }
    assert!(wrong.is_empty(), "the data or the manual differs from {wrong:#?}");
}

#[test]
fn the_shares_of_follow_ups_are_in_the_manual() {
    let queues: Vec<_> = (0..1000).map(dealt).collect();
    let mut wrong = Vec::new();
    for Opener { id, title, .. } in openers() {
        let builds: Vec<_> = queues.iter().filter_map(|queue| build(id, queue)).collect();
        let paid = builds.iter().filter(|build| !build.follow_up.is_empty()).count();
        let share = percent(paid, builds.len());
        let row = format!("| {title} | {} | {paid} | {share} |", builds.len());
        if !MANUAL.contains(&row) {
            wrong.push(row);
        }
    }
    assert!(wrong.is_empty(), "the manual differs from {wrong:#?}");
}

#[test]
fn the_manual_shows_each_picture() {
    for opener in openers() {
        assert!(MANUAL.contains(&opener.picture.join("\n")), "{}", opener.id);
    }
}

/// The figures are from the Hard Drop forum, for the 840 ways in which a bag can begin.
#[test]
fn the_perfect_clear_opener_succeeds_as_often_as_is_published() {
    let rules = rules();
    let solver = Solver::new(&rules).unwrap();
    let mut starts: Vec<_> = bags().iter().map(|bag| bag[..4].to_vec()).collect();
    starts.sort_by_key(|start| start.iter().map(|kind| kind.index()).collect::<Vec<_>>());
    starts.dedup();
    let opener = openers().iter().find(|opener| opener.id == "perfect-clear").unwrap();
    let without_i = *Field::parse(&rules, &opener.picture).unwrap().board();
    let with_i = without_i.with_rows(without_i.rows()[..4].iter().map(|row| row | 0b1000));
    let clears = |board, hold| {
        let puzzle = |start: &Vec<Kind>| Puzzle { hold, ..Puzzle::new(board, start.clone(), 4) };
        starts.iter().filter(|start| solver.solve(&puzzle(start)).unwrap().is_some()).count()
    };
    assert_eq!(starts.len(), 840);
    assert_eq!((clears(without_i, rules.kind('I')), clears(with_i, None)), (711, 514));
}

/// As four.lol says of the J, and so by symmetry of the L.
#[test]
fn a_bag_that_begins_with_a_j_or_an_l_builds_dt_cannon() {
    for bag in bags().iter().filter(|bag| queue("JL").contains(&bag[0])) {
        let is_mirrored = bag[0] == queue("L")[0];
        assert!(can_build("dt-cannon", &bag.repeat(2), is_mirrored), "{bag:?}");
    }
}

#[test]
fn touch_gestures_play_each_opener_to_its_payoff_both_ways_round() {
    let rules = rules();
    for Opener { id, .. } in openers() {
        let mut ways_round = Vec::new();
        for seed in 0..100 {
            let queue = &dealt(seed)[..21];
            let Some(build) = build(id, queue) else { continue };
            let moves = all_moves(&build);
            let letters: String = queue.iter().map(|&kind| rules.piece(kind).letter()).collect();
            let task = Task::new(&[], &letters, build.payoff);
            let mut timeline = task.start(&rules, Handling::default()).unwrap();
            for choice in moves {
                assert_eq!(task.judge(&timeline), Standing::Open, "{id} {letters}");
                puzzles::play(&mut timeline, choice).expect(&letters);
            }
            if build.follow_up.is_empty() {
                continue;
            }
            assert_eq!(task.judge(&timeline), Standing::Solved, "{id} {letters}");
            let spins: Vec<u8> = timeline
                .placed()
                .iter()
                .filter(|placed| placed.lock.spin == Spin::Full)
                .map(|placed| placed.lock.rows.len())
                .collect();
            match id.as_str() {
                "dt-cannon" => assert_eq!(spins, [2, 3], "{letters}"),
                "hachispin" => assert_eq!(spins, [1, 3], "{letters}"),
                _ => {}
            }
            ways_round.push(build.mirrored);
        }
        assert!(ways_round.contains(&false) && ways_round.contains(&true), "{id}");
    }
}

#[test]
fn a_player_who_follows_the_guide_is_led_to_the_payoff() {
    for Opener { id, .. } in openers() {
        for queue in (0..50).map(dealt) {
            let Some(first) = build(id, &queue) else { continue };
            let moves = all_moves(&first);
            for played in 0..=moves.len() {
                let rest = go_on(id, &queue, &moves[..played]).unwrap();
                assert_eq!(rest.mirrored, first.mirrored, "{id}");
                assert_eq!(rest.moves, first.moves[played.min(first.moves.len())..], "{id}");
                if id != "perfect-clear" {
                    assert_eq!(all_moves(&rest), moves[played..], "{id}");
                }
                // The solver may find another of several perfect clears.
                assert_eq!(all_moves(&rest).len(), moves.len() - played, "{id}");
            }
        }
    }
}

/// Every move that can follow `played`.
fn choices_after(letters: &str, played: &[Choice]) -> Vec<Choice> {
    let mut game = Game::new(&rules(), &Setup::position(&[], &letters.replace(' ', ""))).unwrap();
    for &choice in played {
        take_turn(&mut game, choice);
    }
    Sight::of(&game).unwrap().choices(&rules(), Reach::FREE)
}

/// Those of them after which opener `id` can go on.
fn accepted_after(id: &str, letters: &str, played: &[Choice]) -> Vec<Choice> {
    let mut choices = choices_after(letters, played);
    choices.retain(|&choice| go_on(id, &queue(letters), &[played, &[choice]].concat()).is_some());
    choices
}

#[test]
fn any_order_that_works_is_accepted_and_no_other_move() {
    // The I lies in the middle either way round. After hold, the O goes in either corner.
    let accepted = accepted_after("tki", "IOLSZJT IOLSZJT IOLSZJT", &[]);
    let holds: Vec<bool> = accepted.iter().map(|choice| choice.hold).collect();
    assert_eq!(holds, [false, true, true]);
}

#[test]
fn the_t_may_be_spun_before_a_piece_that_its_slot_does_not_need() {
    let letters = "ILSZOTJ IOLSZJT IOLSZJT";
    let mut played = build("tki", &queue(letters)).unwrap().moves[..5].to_vec();
    played.extend(
        choices_after(letters, &played)
            .iter()
            .find(|it| it.pose.rotation == 2 && it.spin == Spin::Full),
    );
    assert_eq!(played.len(), 6);
    assert_eq!(all_moves(&go_on("tki", &queue(letters), &played).unwrap()), []);
}

#[test]
fn the_picture_is_built_whenever_the_bag_allows() {
    let rules = rules();
    for (id, letters) in
        [("tki", "ILSZOJT"), ("dt-cannon", "JLZSTIO"), ("perfect-clear", "IJOLZTS")]
    {
        let opener = openers().iter().find(|opener| opener.id == id).unwrap();
        let queue = queue(&format!("{letters} TJLOIZS TJLOIZS"));
        let mut field = Field::new(&rules);
        for choice in build(id, &queue).unwrap().moves {
            field.place(choice.pose.piece(&rules), &rules);
        }
        assert_eq!(field.picture(&rules), opener.picture);
    }
}

#[test]
fn a_spare_piece_may_go_anywhere_that_keeps_the_slot() {
    let letters = "LSTIJZO JLOIZST OIJLSZT";
    let moves = all_moves(&build("dt-cannon", &queue(letters)).unwrap());
    let to_the_double = &moves[..14];
    let accepted = accepted_after("dt-cannon", letters, to_the_double).len();
    assert!((10..choices_after(letters, to_the_double).len()).contains(&accepted), "{accepted}");
}

#[test]
fn nonsense_builds_nothing() {
    let bags = queue("ILSZOJT").repeat(3);
    assert_eq!(build("no-such-opener", &bags), None);
    assert_eq!(build("tki", &[]), None);
    assert_eq!(build("tki", &queue("O").repeat(21)), None);
    let first = build("tki", &bags).unwrap().moves[0];
    assert_eq!(go_on("tki", &bags, &[first; 30]), None);
}
