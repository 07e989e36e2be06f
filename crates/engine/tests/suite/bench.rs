//! The JavaScript article's test bench.

use linefall_engine::BenchMove::{self, Down, Left, Right, Swap, Turn, Up};
use linefall_engine::{Bench, Cell, Log, Setup};

use crate::support::{left_of, rules, setup};

fn after(board: &[&str], queue: &str, moves: &[&[BenchMove]]) -> Bench {
    let mut bench = Bench::new(&rules("smooth"), &setup(board, queue)).unwrap();
    moves.concat().into_iter().for_each(|step| bench.apply(step, &mut Log::new()));
    bench
}

/// The piece's leftmost column and lowest row, and how many pixels it is below that.
fn place(bench: &Bench) -> (i8, i8, u8) {
    let piece = bench.piece().unwrap();
    (left_of(piece), piece.bottom(), bench.pixels_down())
}

fn swap(letter: char) -> BenchMove {
    Swap(rules("smooth").kind(letter).unwrap())
}

#[test]
fn down_and_up_move_15_pixels_and_left_and_right_a_tile() {
    assert_eq!(place(&after(&[], "O", &[&[Down; 3]])), (5, 19, 15));
    assert_eq!(place(&after(&[], "O", &[&[Down; 3], &[Up; 2]])), (5, 20, 15));
    assert_eq!(place(&after(&[], "O", &[&[Left, Left, Right]])), (4, 20, 0));
}

#[test]
fn up_stops_at_the_spawn_height() {
    assert_eq!(place(&after(&[], "O", &[&[Down], &[Up; 5]])), (5, 20, 0));
}

#[test]
fn up_does_not_pass_through_a_tile_overhead_or_stick_to_it() {
    let roof = ["....#.......", "............", "............", "............"];
    let bench = after(&roof, "O", &[&[Down; 40], &[Left], &[Up; 9]]);
    assert_eq!(place(&bench), (4, 1, 0));
}

#[test]
fn keys_1_to_7_are_the_articles_shapes_in_order() {
    let smooth = rules("smooth");
    let names: Vec<_> = smooth.kinds().map(|kind| smooth.piece(kind).name()).collect();
    assert_eq!(names, ["square", "line", "tee", "right hook", "left hook", "right L", "left L"]);
}

#[test]
fn a_swap_keeps_the_place_and_starts_from_the_first_grid() {
    let turned = after(&[], "T", &[&[Down, Down, Left, Turn]]).piece().unwrap();
    let swapped = after(&[], "T", &[&[Down, Down, Left, Turn, swap('J')]]).piece().unwrap();
    assert_eq!((turned.rotation(), swapped.rotation()), (1, 0));
    assert_eq!((Swap(swapped.kind()), swapped.origin()), (swap('J'), Cell { x: 3, y: 20 }));
}

#[test]
fn a_swap_that_would_overlap_is_refused() {
    assert_eq!(after(&[], "O", &[&[Left; 5], &[swap('I')]]), after(&[], "O", &[&[Left; 5]]));
}

#[test]
fn down_sticks_merges_and_clears_as_in_play() {
    let gap = ["#####..#####"];
    assert_eq!(after(&gap, "OT", &[&[Down; 40]]).lines(), 0);
    let bench = after(&gap, "OT", &[&[Down; 41]]);
    assert_eq!(bench.field().picture(bench.rules()), [".....OO....."]);
    assert_eq!((bench.lines(), place(&bench)), (1, (5, 20, 0)));
}

#[test]
fn only_gliding_rules_have_a_bench() {
    assert_eq!(Bench::new(&rules("flash"), &Setup::default()), None);
}
