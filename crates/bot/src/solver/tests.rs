//! The solver against published counts, and against a search that prunes nothing.

use linefall_engine::{Field, Rng};

use super::*;
use crate::moves::{entry, placements};

fn board(rules: &Rules, rows: &str) -> Board {
    *Field::parse(rules, &rows.split('/').collect::<Vec<_>>()).unwrap().board()
}

/// The piece that a move plays, and the puzzle's pieces after it, as in a game.
fn draw(puzzle: &Puzzle, hold: bool) -> Option<(Kind, Puzzle)> {
    let mut after = Puzzle { can_hold: true, ..puzzle.clone() };
    let mut take = || (!after.queue.is_empty()).then(|| after.queue.remove(0));
    let mut kind = take();
    if hold {
        after.hold = std::mem::replace(&mut kind, puzzle.hold.or_else(take));
    }
    Some((kind.filter(|_| puzzle.can_hold || !hold)?, after))
}

fn lock(mut puzzle: Puzzle, placement: Placement) -> Puzzle {
    puzzle.board.place(placement.piece);
    puzzle.lines -= usize::from(puzzle.board.clear().len());
    puzzle
}

/// Solves `puzzle`, and checks any solution by playing it.
fn is_solved(rules: &Rules, puzzle: &Puzzle) -> bool {
    let Some(moves) = solve(rules, puzzle).unwrap() else { return false };
    let end = moves.into_iter().fold(puzzle.clone(), |puzzle, Move { hold, placement }| {
        let (kind, after) = draw(&puzzle, hold).unwrap();
        let from = entry(rules, &puzzle.board, kind).unwrap();
        assert!(placements(rules, &puzzle.board, from).iter().any(|it| it.matches(placement)));
        lock(after, placement)
    });
    assert!(end.board.is_empty() && end.lines == 0, "{puzzle:?}");
    true
}

fn by_brute_force(generator: &Generator, has_hold: bool, puzzle: &Puzzle) -> bool {
    let mut draws = [false, has_hold].into_iter().filter_map(|hold| draw(puzzle, hold));
    puzzle.lines == 0
        || draws.any(|(kind, after)| {
            let mut all = Vec::new();
            generator.placements(&puzzle.board, kind, &mut all);
            all.retain(|it| (it.piece.top() as usize) < puzzle.lines);
            all.iter().any(|&it| by_brute_force(generator, has_hold, &lock(after.clone(), it)))
        })
}

#[test]
fn counts_are_those_of_solution_finder() {
    let rules = Rules::builtin("modern").unwrap();
    let count = |rows, first: &str| {
        let orders = (0..7usize.pow(4)).map(|n| [n % 7, n / 7 % 7, n / 49 % 7, n / 343]);
        let orders = orders.filter(|order| (1..4).all(|i| !order[..i].contains(&order[i])));
        let queues =
            orders.map(|order| first.to_owned() + &order.map(|i| &"IJLOSTZ"[i..=i]).concat());
        let puzzles =
            queues.map(|it| Puzzle::new(board(&rules, rows), rules.queue(&it).unwrap(), 4));
        puzzles.filter(|puzzle| is_solved(&rules, puzzle)).count()
    };
    assert_eq!(count("###.....##/###....###/###...####/###....###", "I"), 711);
    assert_eq!(count("####....##/####...###/####..####/####...###", ""), 514);
}

#[test]
fn pruning_loses_no_solution() {
    let mut rng = Rng::new(1, 0);
    for name in ["modern", "modern-plus", "nes", "smooth"] {
        let rules = Rules::builtin(name).unwrap();
        let (generator, has_hold) = (Generator::new(&rules), rules.buttons().has(Button::Hold));
        let kinds: Vec<Kind> = rules.kinds().collect();
        let mut outcomes = [0; 2];
        for _ in 0..1500 {
            // Dig the room for a few pieces out of full rows, mostly from the top down.
            let (lines, moves) = (2 + rng.below(7), 1 + rng.below(4));
            let mut rows = vec![u16::MAX; lines];
            let span = (moves * PIECE).div_ceil(lines) + 1;
            let left = rng.below(rules.columns() - span + 1);
            while rows.iter().map(|row| row.count_zeros() as usize).sum::<usize>() < moves * PIECE {
                let bit = 1 << (left + rng.below(span));
                let top = rows.iter().rposition(|row| row & bit != 0).filter(|_| rng.below(8) > 0);
                rows[top.unwrap_or(rng.below(lines))] &= !bit;
            }
            let mut board = rules.board().with_rows(rows);
            let lines = lines - usize::from(board.clear().len());
            let pieces = moves - 1 + rng.below(4);
            let mut kind = || kinds[rng.below(kinds.len())];
            let (queue, held) = ((0..pieces).map(|_| kind()).collect(), kind());
            let hold = (rng.below(2) == 0).then_some(held);
            let puzzle =
                Puzzle { hold, can_hold: rng.below(3) > 0, ..Puzzle::new(board, queue, lines) };
            let expected = by_brute_force(&generator, has_hold, &puzzle);
            assert_eq!(is_solved(&rules, &puzzle), expected, "{name}: {puzzle:?}");
            outcomes[usize::from(expected)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 20), "{name}: {outcomes:?}");
    }
}

#[test]
fn an_empty_board_is_cleared_in_ten_pieces() {
    let rules = Rules::builtin("modern").unwrap();
    let solves =
        |queue| is_solved(&rules, &Puzzle::new(rules.board(), rules.queue(queue).unwrap(), 4));
    assert!(solves("SZOTLJIZSOT"));
    assert!(solves("OOOOOOOOOO"));
    assert!(!solves("OOOOOOOOO"));
    assert!(!solves("SSSSSSSSSSS"));
}

#[test]
fn full_rows_count_towards_the_lines() {
    let rules = Rules::builtin("modern").unwrap();
    let puzzle = Puzzle::new(board(&rules, "##########/######...."), rules.queue("I").unwrap(), 2);
    assert_eq!(solve(&rules, &puzzle).unwrap().unwrap()[0].placement.piece.bottom(), 0);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let rules = Rules::builtin("modern").unwrap();
    for lines in [0, 9, usize::MAX] {
        let puzzle = Puzzle::new(rules.board(), Vec::new(), lines);
        assert_eq!(solve(&rules, &puzzle), Err(SolveError::Lines { most: 8 }));
    }
    let odd = Rules::parse(&rules.text().replace("##\n##\n", "##\n#.\n")).unwrap();
    assert_eq!(Solver::new(&odd).unwrap_err(), SolveError::Piece('O'));
}
