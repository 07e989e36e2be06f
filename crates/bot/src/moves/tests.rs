//! The vector search against the plain one, and the plain one against real games.

use fearless_simd::{Level, prelude::*};
use linefall_engine::family::continuous::Spin;
use linefall_engine::limits::ROWS;
use linefall_engine::{
    Board, Button, Cell, Event, Game, Goal, Input, Log, Rng, Rules, Setup, Time,
};

use super::{Generator, Options, Placement, Reach, Step, entry, keys, placements};

/// Every instruction set that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [best.as_avx2().map(Simd::level), best.as_sse4_2().map(Simd::level)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser: [Option<Level>; 0] = [];
    lesser.into_iter().flatten().chain([best, Level::baseline()]).collect()
}

/// Noise of a random density, or a stack of pieces left anywhere that they rest.
fn random_board(rules: &Rules, rng: &mut Rng, height: usize) -> Board {
    let mut board = rules.board();
    if rng.below(2) == 0 {
        let density = 1 + rng.below(6);
        let mut row = || (0..16).fold(0, |row, x| row | u16::from(rng.below(10) < density) << x);
        return board.with_rows((0..height).map(|_| row()));
    }
    let kinds: Vec<_> = rules.kinds().collect();
    for _ in 0..height * 4 {
        let piece = rules.rotated(rules.spawn(kinds[rng.below(kinds.len())]), rng.below(4) as u8);
        let piece = piece.moved((rng.below(14) as i8 - 6, ROWS as i8 - 1 - piece.top()));
        if board.fits(piece) && board.dropped(piece).top() < height as i8 {
            board.place(board.dropped(piece));
        }
    }
    board
}

fn sorted(placements: &[Placement]) -> Vec<(Vec<Cell>, Spin)> {
    let mut all: Vec<_> =
        placements.iter().map(|it| (it.piece.cells().collect(), it.spin)).collect();
    all.sort();
    all
}

/// Compares the searches on boards of every height, and returns how often each grade came up.
fn compare(rules: &Rules, options: Options, seed: u64, rounds: usize) -> [usize; 3] {
    let mut rng = Rng::new(seed, 0);
    let heights = (0..=ROWS).flat_map(|height| vec![height; if height < 24 { rounds } else { 1 }]);
    let boards: Vec<_> = heights.map(|height| random_board(rules, &mut rng, height)).collect();
    let generators = levels().into_iter().map(|level| Generator::at_level(rules, options, level));
    let generators: Vec<_> = generators.collect();
    let mut grades = [0; 3];
    let mut alone = Vec::new();
    for kind in rules.kinds() {
        let plain: Vec<_> =
            boards.iter().map(|it| sorted(&generators[0].plain(it, kind))).collect();
        plain.iter().flatten().for_each(|&(_, spin)| grades[spin as usize] += 1);
        for generator in &generators {
            let mut visited = 0;
            let check = |index: usize, found: &[Placement]| {
                let picture = || boards[index].picture(ROWS).join("\n");
                assert_eq!(sorted(found), plain[index], "seed {seed}, {kind:?} on\n{}", picture());
            };
            generator.each(&boards, kind, |index, found| {
                check(index, found);
                visited += 1;
            });
            assert_eq!(visited, boards.len());
            for (index, board) in boards.iter().enumerate() {
                generator.placements(board, kind, &mut alone);
                check(index, &alone);
            }
            assert_eq!(generator.count(&boards, kind), plain.iter().flatten().count() as u64);
        }
    }
    grades
}

#[test]
fn the_searches_agree_on_the_modern_rulesets() {
    for (seed, name) in (0..).zip(["modern", "modern-plus"]) {
        let rules = Rules::builtin(name).unwrap();
        let grades = compare(&rules, Options::default(), seed, 16);
        assert!(grades.iter().all(|&count| count > 20), "{name} met too few spins: {grades:?}");
    }
}

#[test]
fn the_searches_agree_wherever_pieces_spawn() {
    let rules = Rules::builtin("modern-plus").unwrap();
    compare(&rules, Options::PERFT, 0, 2);
    for row in [0, 1, 5, 36, 38, 39, 200] {
        compare(&rules, Options { spawn_row: Some(row), ..Options::default() }, row.into(), 1);
    }
}

#[test]
fn the_searches_agree_on_every_built_in_ruleset() {
    for name in Rules::names() {
        compare(&Rules::builtin(name).unwrap(), Options::default(), 7, 1);
    }
}

/// Modern Plus on another width, with random kicks, and corner spins for most pieces.
fn random_rules(rng: &mut Rng) -> Rules {
    let text = Rules::builtin("modern-plus").unwrap().text().replace("corner_spins = true\n", "");
    let width = format!("columns = {}", 7 + rng.below(7));
    let mut rewrite = |line: &str| match line.split_once(" = ") {
        Some(("columns", _)) => width.clone(),
        Some(("kicks", "\"three\"")) => format!("{line}\ncorner_spins = {}", rng.below(4) > 0),
        Some((turn, kicks)) if kicks.starts_with("[[") => {
            let first = (rng.below(16) > 0).then_some([0, 0]);
            let count = rng.below(7);
            let rest = (0..count).map(|_| [rng.below(5) as i8 - 2, rng.below(9) as i8 - 4]);
            format!("{turn} = {:?}", first.into_iter().chain(rest).collect::<Vec<_>>())
        }
        _ => line.into(),
    };
    Rules::parse(&text.lines().map(&mut rewrite).collect::<Vec<_>>().join("\n")).unwrap()
}

#[test]
fn the_searches_agree_on_random_kick_tables() {
    for seed in 0..10 {
        compare(&random_rules(&mut Rng::new(seed, 1)), Options::default(), seed, 1);
    }
}

#[test]
#[ignore = "takes a minute"]
fn the_searches_agree_at_length() {
    for seed in 100..140 {
        for name in ["modern", "modern-plus"] {
            compare(&Rules::builtin(name).unwrap(), Options::default(), seed, 16);
        }
        compare(&random_rules(&mut Rng::new(seed, 1)), Options::default(), seed, 8);
    }
}

/// Plays `keys` in a real game, and returns the piece that locks with its spin.
fn play(rules: &Rules, board: &Board, letter: char, keys: &[Step]) -> Placement {
    let (board, queue) = (board.picture(ROWS), letter.into());
    let setup = Setup { board, queue, goal: Goal::Zen, ..Setup::default() };
    let mut game = Game::new(rules, &setup).unwrap();
    let mut log = Log::new();
    let presses = keys.iter().flat_map(|&step| match step {
        Step::Left => vec![Button::Left],
        Step::Right => vec![Button::Right],
        Step::SlideLeft => vec![Button::Left; rules.columns()],
        Step::SlideRight => vec![Button::Right; rules.columns()],
        Step::Turn(turn) => vec![turn.button()],
        Step::Down => vec![Button::SoftDrop],
        Step::SoftDrop => vec![Button::SoftDrop; ROWS],
    });
    for button in presses.chain([Button::HardDrop]) {
        game.apply(Time::ZERO, Input::Press(button), &mut log);
        game.apply(Time::ZERO, Input::Release(button), &mut log);
    }
    let lock = log.events.iter().find_map(|event| match event {
        Event::Locked(lock) => Some(Placement { piece: lock.piece, spin: lock.spin }),
        _ => None,
    });
    lock.unwrap()
}

#[test]
fn the_keys_of_each_placement_play_it_in_a_real_game() {
    let mut rng = Rng::new(3, 0);
    let mut spins = 0;
    for rules in ["modern", "modern-plus"].map(|name| Rules::builtin(name).unwrap()) {
        for height in 2..14 {
            let mut board = random_board(&rules, &mut rng, height);
            board.clear();
            for kind in rules.kinds() {
                let from = entry(&rules, &board, kind).unwrap();
                for to in placements(&rules, &board, from) {
                    let keys = keys(&rules, &board, from, to).unwrap();
                    let played = play(&rules, &board, rules.piece(kind).letter(), &keys);
                    assert!(played.matches(to), "{keys:?} on {:#?}", board.picture(ROWS));
                    spins += usize::from(to.spin != Spin::None);
                }
            }
        }
    }
    assert!(spins > 20, "only {spins} spins were played");
}

#[test]
fn keys_are_as_few_as_the_finesse_table_says() {
    let rules = Rules::builtin("modern").unwrap();
    let board = rules.board();
    let presses = |letter, rotation| {
        let from = entry(&rules, &board, rules.kind(letter).unwrap()).unwrap();
        let pieces = (-6..8).map(|x| rules.rotated(from, rotation).moved((x, 0)));
        let count = |piece| {
            let to = Placement { piece: board.dropped(piece), spin: Spin::None };
            keys(&rules, &board, from, to).unwrap().len()
        };
        pieces.filter(|&piece| board.fits(piece)).map(count).collect::<Vec<_>>()
    };
    assert_eq!(presses('O', 0), [1, 2, 2, 1, 0, 1, 2, 2, 1]);
    assert_eq!(presses('I', 1), [2, 2, 2, 2, 1, 1, 2, 2, 2, 2]);
    assert_eq!(presses('S', 1), [2, 2, 2, 1, 1, 2, 3, 2, 2]);
    assert_eq!(presses('T', 2), [3, 4, 3, 2, 3, 4, 4, 3]);
}

#[test]
fn gravity_decides_whether_a_piece_clears_a_tower() {
    // The O starts in row 19 and needs three steps to be over a tower of 16 rows.
    let rules = Rules::builtin("modern").unwrap();
    let board = rules.board().with_rows([1 << 8; 16]);
    let from = entry(&rules, &board, rules.kind('O').unwrap()).unwrap();
    let on_top = Placement { piece: from.moved((3, -3)), spin: Spin::None };
    for (rows, steps, is_reached) in [(1, 2, true), (1, 1, true), (4, 3, false), (2, 1, false)] {
        let reach = Reach::falling(rows, steps);
        assert_eq!(reach.placements(&rules, &board, from).contains(&on_top), is_reached);
        assert_eq!(reach.keys(&rules, &board, from, on_top).is_some(), is_reached);
    }
}
