//! Patterns, counts, chances and lists of solutions.

use std::collections::BTreeSet;

use linefall_bot::solver::{Count, Pattern, Puzzle, Solver, Tally};
use linefall_engine::{Field, Kind, Rules, board_rows};

const OPENER: &str = "####....##/####...###/####..####/####...###";

fn modern() -> Rules {
    Rules::builtin("modern").unwrap()
}

fn field(rows: &str) -> Field {
    Field::parse(&modern(), &board_rows(rows)).unwrap()
}

fn puzzle(rows: &str, lines: usize) -> Puzzle {
    Puzzle::new(*field(rows).board(), Vec::new(), lines)
}

fn pattern(text: &str) -> Pattern {
    Pattern::parse(text, &modern()).unwrap()
}

fn queues(pattern: &Pattern) -> BTreeSet<Vec<Kind>> {
    let mut queues = BTreeSet::new();
    pattern.each_start(pattern.pieces(), |queue| _ = queues.insert(queue.to_vec()));
    queues
}

fn tally(count: &Count, threads: usize) -> Tally {
    count.shares(threads).iter().map(|share| share.run(&mut |_| false)).sum()
}

#[test]
fn a_pattern_gives_its_queues() {
    for (text, expected) in [
        ("I,T,S", "ITS"),
        ("[SZ] , o, [jl]", "SOJ SOL ZOJ ZOL"),
        ("L*", "LI LJ LL LO LS LT LZ"),
        ("[^IJLOS]", "T Z"),
        ("[^^IJLOS]!", "TZ ZT"),
        ("[S, Z, T]P2", "SZ ST ZS ZT TS TZ"),
        ("[SZ]p1T", "ST ZT"),
        ("'T,I; S,Z;'", "TI SZ"),
        ("# mine\r\nTI # the first; not this\r\nSZ\r\n", "TI SZ"),
        ("#Q=[S](T)IO", "STIO"),
    ] {
        let expected = expected.split(' ').map(|queue| modern().queue(queue).unwrap());
        assert_eq!(queues(&pattern(text)), expected.collect(), "{text}");
    }
    for (text, size) in [("I,*p4", 840), ("[IJL]p2,*!", 30_240), ("**", 49), ("*;*", 14)] {
        assert_eq!(pattern(text).size(), size, "{text}");
    }
}

#[test]
fn a_wrong_pattern_is_refused_with_the_cause() {
    for (text, cause) in [
        (" ;, # none", "no pattern"),
        ("T;X", "in \"X\", 'X' is not a piece; the pieces are IJLOSTZ"),
        ("[SZ", "brackets"),
        ("SZ]", "brackets"),
        ("[[SZ]]", "brackets"),
        ("[]", "no piece in it"),
        ("[^IJLOSTZ]", "no piece in it"),
        ("[STs]", "S is in one set twice"),
        ("*p", "from 1 to 7"),
        ("*p0", "from 1 to 7"),
        ("*p44444444444444444444444", "from 1 to 7"),
        ("Tp2", "'p' is out of place"),
        ("*7", "'7' is out of place"),
        ("T;TI", "have 1 and 2 pieces"),
        (&"T".repeat(65), "more than 64 pieces"),
        (&"*!".repeat(9), "up to 5000000 queues"),
        ("*!*p4;*!*p4", "up to 5000000 queues"),
    ] {
        let error = Pattern::parse(text, &modern()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_count_is_that_of_its_queues_one_by_one() {
    let rules = modern();
    let with_hold = Solver::new(&rules).unwrap();
    let without_hold = with_hold.clone().without_hold();
    let tall = "#######.../########../########../#########./########../#########./#########.";
    let opener = puzzle(OPENER, 4);
    let held = Puzzle { hold: rules.kind('T'), ..opener.clone() };
    for (solver, puzzle, text) in [
        (&with_hold, opener.clone(), "****"),
        (&with_hold, opener.clone(), "***"),
        (&with_hold, opener.clone(), "T*p3;*p4"),
        (&without_hold, opener.clone(), "***"),
        (&with_hold, Puzzle { can_hold: false, ..opener.clone() }, "*p4"),
        (&with_hold, Puzzle { plain_drops: true, ..opener }, "*p4"),
        (&with_hold, Puzzle { can_hold: false, ..held.clone() }, "***"),
        (&with_hold, held, "***"),
        (&with_hold, puzzle(tall, 7), "****"),
    ] {
        let queues = queues(&pattern(text));
        let is_solved = |queue: &&Vec<Kind>| {
            solver.solve(&Puzzle { queue: queue.to_vec(), ..puzzle.clone() }).unwrap().is_some()
        };
        let solved = queues.iter().filter(is_solved).count();
        assert!(0 < solved && solved < queues.len(), "{text}: {solved}");
        let expected = Tally { solved, unsolved: queues.len() - solved, unknown: 0 };
        let count = solver.count(&puzzle, &pattern(text)).unwrap();
        for threads in [1, 5, 10_000] {
            assert_eq!(tally(&count, threads), expected, "{text} on {threads}");
        }
    }
}

#[test]
fn pieces_out_of_reach_make_no_more_queues() {
    let solver = Solver::new(&modern()).unwrap();
    let count = solver.count(&puzzle(OPENER, 4), &pattern("*!")).unwrap();
    assert_eq!(tally(&count, 1), Tally { solved: 514, unsolved: 326, unknown: 0 });
}

#[test]
fn queues_that_are_searched_together_share_their_boards() {
    let solver = Solver::new(&modern()).unwrap();
    let count = solver.count(&puzzle(OPENER, 4), &pattern("*p4")).unwrap();
    let boards = |threads| {
        let mut all = 0;
        for share in count.shares(threads) {
            share.run(&mut |boards| {
                all += boards;
                false
            });
        }
        all
    };
    assert!(boards(1) * 10 < boards(840), "{} and {}", boards(1), boards(840));
}

#[test]
fn a_chance_keeps_to_its_effort() {
    let solver = Solver::new(&modern()).unwrap();
    let chance = |effort| solver.chance(&puzzle(OPENER, 4), effort).unwrap();
    assert_eq!(chance(0).tally, Tally { solved: 0, unsolved: 0, unknown: 840 });
    let tallies: Vec<Tally> = (10..100).map(|effort| chance(effort).tally).collect();
    assert!(tallies.iter().all(|it| it.solved <= 514 && it.unsolved <= 326 && it.queues() == 840));
    assert!(tallies.iter().any(|it| it.solved > 0 && it.unknown > 0), "{tallies:?}");
    assert_eq!(chance(100_000).tally, Tally { solved: 514, unsolved: 326, unknown: 0 });
    assert!(!chance(100_000).is_sample);
}

#[test]
fn the_chance_of_an_empty_board_is_sampled() {
    let chance = Solver::new(&modern()).unwrap().chance(&puzzle("", 4), 500_000).unwrap();
    assert!(chance.is_sample && chance.tally.queues() == 256);
    assert!(chance.tally.solved > 128 && chance.tally.unsolved == 0, "{chance:?}");
}

#[test]
fn a_solution_is_listed_once_with_its_pieces_where_they_lay_before_any_clear() {
    let rules = modern();
    let solver = Solver::new(&rules).unwrap();
    let pictures = |rows, lines, text| {
        let count = solver.count(&puzzle(rows, lines), &pattern(text)).unwrap();
        let solutions = count.solutions(&mut |_| false);
        assert!(solutions.is_complete && !count.solutions(&mut |_| true).is_complete);
        let mut pictures = Vec::new();
        for solution in solutions.list {
            let mut field = field(rows);
            solution.draw(&mut field);
            pictures.push(format!("{} for {}", field.picture(&rules).join("/"), solution.queues));
        }
        pictures
    };
    // The Os can go down in either order.
    assert_eq!(pictures("######..../######....", 2, "OO"), ["######OOOO/######OOOO for 1"]);
    // The J clears the middle row, and the T then fills the rows on both sides of it.
    let split = pictures("#####....#/#####...##/#######.##", 3, "[JT]!");
    assert!(split.contains(&"#####JTTT#/#####JJJ##/#######T## for 2".into()), "{split:?}");
}
