//! Whatever rules validate must also play: no panic, and no endless loop at one instant.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use linefall_engine::{Bench, BenchMove, Goal, Handling, Log, Rng, Rules, Setup, SoftDrop};

fuzz_target!(|text: &str| {
    let Ok(rules) = Rules::parse(text) else { return };
    let seed = linefall_engine::replay::checksum(0, text.as_bytes()).into();
    let mut rng = Rng::new(seed, 0);
    let goals = [Goal::Lines(2), Goal::Seconds(9), Goal::Dig(3), Goal::Survival, Goal::Zen];
    let goal = *goals.get(rng.below(6)).unwrap_or(&Goal::TypeB(5));
    let level = rules.family().levels().nth_back(rng.below(30));
    let well = vec![format!("{:#^1$}", "..", rules.columns()); rng.below(rules.rows() + 1)];
    let handling = Handling {
        das_ms: 0,
        arr_ms: 0,
        soft_drop: SoftDrop::Instant,
        initial_turn: true,
        initial_hold: true,
        ..Handling::default()
    };
    let plain = Setup { seed, board: well, ..Setup::default() };
    linefall_fuzz::play(&rules, &plain);
    linefall_fuzz::play(&rules, &Setup { seed, goal, level, handling, ..Setup::default() });
    if let Some(mut bench) = Bench::new(&rules, &plain) {
        use BenchMove::{Down, Left, Right, Swap, Turn, Up};
        let moves = [Down, Down, Down, Left, Right, Turn, Up].into_iter();
        let moves: Vec<_> = moves.chain(rules.kinds().map(Swap)).collect();
        (0..300).for_each(|_| bench.apply(moves[rng.below(moves.len())], &mut Log::new()));
    }
});

// Changing bytes nearly always breaks the TOML, so half the changes keep it whole: they put a
// number near a limit in the place of another, or redraw a cell.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut rng = Rng::new(seed.into(), 0);
    let is_value = |byte: &u8| byte.is_ascii_digit() || b"#.".contains(byte);
    let places: Vec<_> =
        (1..size).filter(|&at| is_value(&data[at]) && !data[at - 1].is_ascii_digit()).collect();
    if places.is_empty() || size + 10 > most || rng.below(2) == 0 {
        return fuzzer_mutate(data, size, most);
    }
    let at = places[rng.below(places.len())];
    let numbers = [0, 1, 2, 3, 4, 5, 8, 16, 32, 100, 240, 250, 255, 1000, 65_535, u32::MAX];
    let (length, value) = match data[at] {
        b'#' => (1, ".".into()),
        b'.' => (1, "#".into()),
        _ => (
            data[at..size].iter().take_while(|byte| byte.is_ascii_digit()).count(),
            numbers[rng.below(numbers.len())].to_string(),
        ),
    };
    data.copy_within(at + length..size, at + value.len());
    data[at..][..value.len()].copy_from_slice(value.as_bytes());
    size + value.len() - length
});
