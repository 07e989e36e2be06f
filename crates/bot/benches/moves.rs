//! Move generation and the solver: `cargo bench -p linefall-bot --bench moves`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use fearless_simd::Level;
use linefall_bot::moves::{self, Generator, Options, perft};
use linefall_bot::solver::{Puzzle, Solver};
use linefall_engine::{Board, Kind, Rng, Rules};

fn main() {
    divan::main();
}

fn modern() -> Rules {
    Rules::builtin("modern").unwrap()
}

/// The instruction sets of this processor that are worth comparing.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

/// Nodes, with the last ply counted in bulk.
#[divan::bench(args = levels(), sample_count = 10)]
fn perft_by_convention(bencher: Bencher, level: &Level) {
    let rules = modern();
    let generator = Generator::at_level(&rules, Options::PERFT, *level);
    let count = || perft(&generator, &[rules.board()], &rules.queue("LJSZT").unwrap());
    bencher.counter(ItemsCount::new(count())).bench(count);
}

/// Unrelated boards up to 12 rows high, each piece put in one of its three lowest places.
fn boards(rules: &Rules) -> Vec<Board> {
    let (generator, kinds) = (Generator::new(rules), Vec::from_iter(rules.kinds()));
    let (mut rng, mut board, mut found) = (Rng::new(1, 0), rules.board(), Vec::new());
    let next = || {
        generator.placements(&board, kinds[rng.below(kinds.len())], &mut found);
        found.sort_by_key(|placement| placement.piece.top() + placement.piece.bottom());
        board.place(found[rng.below(3)].piece);
        board.clear();
        if board.height() > 12 {
            board = rules.board();
        }
        board
    };
    std::iter::repeat_with(next).take(512).collect()
}

/// Placements, listed with their spins, for each kind on `batch` boards at a time.
fn list(bencher: Bencher, rules: &Rules, level: Level, batch: usize) {
    let (generator, boards) =
        (Generator::at_level(rules, Options::default(), level), boards(rules));
    let count = || {
        let mut count = 0;
        for kind in rules.kinds() {
            for boards in boards.chunks(batch) {
                generator.each(boards, kind, |_, found| count += black_box(found).len());
            }
        }
        count
    };
    bencher.counter(ItemsCount::new(count())).bench(count);
}

#[divan::bench(args = levels())]
fn lists_in_batches(bencher: Bencher, level: &Level) {
    list(bencher, &modern(), *level, 64);
}

#[divan::bench(args = levels())]
fn lists_in_batches_for_modern_plus(bencher: Bencher, level: &Level) {
    list(bencher, &Rules::builtin("modern-plus").unwrap(), *level, 64);
}

#[divan::bench(args = levels())]
fn lists_one_board_at_a_time(bencher: Bencher, level: &Level) {
    list(bencher, &modern(), *level, 1);
}

#[divan::bench(sample_count = 10)]
fn lists_by_the_plain_search(bencher: Bencher) {
    let rules = modern();
    let boards = boards(&rules);
    let count = || {
        let starts = boards.iter().zip(rules.kinds().cycle()).step_by(4);
        starts.map(|(board, kind)| moves::placements(&rules, board, rules.spawn(kind)).len()).sum()
    };
    bencher.counter(ItemsCount::new::<usize>(count())).bench(count);
}

/// Four lines from the empty board, with a new queue of bags each time, begun anywhere in a bag.
#[divan::bench(args = [10, 11], sample_count = 1000, sample_size = 1)]
fn perfect_clear(bencher: Bencher, pieces: usize) {
    let (rules, mut rng) = (modern(), Rng::new(1, 0));
    let solver = Solver::new(&rules).unwrap();
    let puzzle = || {
        let (mut queue, mut bag): (Vec<Kind>, Vec<Kind>) = Default::default();
        let skipped = rng.below(7);
        while queue.len() < skipped + pieces {
            if bag.is_empty() {
                bag.extend(rules.kinds());
            }
            queue.push(bag.swap_remove(rng.below(bag.len())));
        }
        Puzzle::new(rules.board(), queue.split_off(skipped), 4)
    };
    bencher.with_inputs(puzzle).bench_local_refs(|puzzle| solver.solve(puzzle));
}
