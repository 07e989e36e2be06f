//! The classic benchmark: its published test vectors, and our own controller.

use linefall_bot::classic::{Benchmark, Controller, HEIGHTS, Network, Score, Trainer, Weights};

fn play(rows: u32, controller: Controller, games: usize) -> Vec<Score> {
    let mut benchmark = Benchmark::new(rows, controller, 1).unwrap();
    (0..games).map(|_| benchmark.play(|_| {})).collect()
}

fn pieces(rows: u32, controller: Controller, games: usize) -> u64 {
    play(rows, controller, games).iter().map(|score| score.pieces).sum()
}

#[test]
fn the_published_controllers_draw_the_published_numbers_of_pieces() {
    let weights = [Weights::DELLACHERIE, Weights::BCTS, Weights::DT10, Weights::DT20];
    let drawn = weights.map(|weights| pieces(10, Controller::Linear(weights), 20));
    assert_eq!(drawn, [112_431, 216_811, 165_336, 187_472]);
}

#[test]
fn every_cell_is_either_cleared_or_on_the_last_board() {
    // These weights want a high stack, so games end at any height.
    let careless = Controller::Linear(Weights([0.3, 1.0, -1.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0]));
    for rows in HEIGHTS {
        for Score { pieces, lines } in play(rows, careless, 5) {
            let left = 4 * (pieces - 1) - 10 * lines;
            assert!((1..=9 * u64::from(rows)).contains(&left), "{left} cells on {rows} rows");
        }
    }
}

#[test]
fn a_height_outside_the_range_is_refused() {
    for rows in [0, HEIGHTS.start() - 1, HEIGHTS.end() + 1] {
        assert!(Benchmark::new(rows, Controller::Linear(Weights::DT10), 1).is_err());
    }
}

#[test]
fn ours_outlasts_the_best_published_controller() {
    let theirs = pieces(10, Controller::Linear(Weights::DT10), 2);
    let ours = pieces(10, Controller::Learned(Network::builtin()), 2);
    assert!(ours > 4 * theirs, "{ours} against {theirs}");
}

#[test]
fn a_short_training_makes_a_far_better_player() {
    let mut trainer = Trainer::new(1, 500);
    let before = pieces(10, Controller::Learned(trainer.network()), 10);
    while trainer.step().is_some() {}
    let after = pieces(10, Controller::Learned(trainer.network()), 10);
    assert!(after > 10 * before, "{after} against {before}");
}

#[test]
fn a_network_reads_back_from_its_bytes_and_from_nothing_shorter() {
    let bytes = Network::builtin().to_bytes();
    assert_eq!(Network::from_bytes(&bytes).as_ref(), Ok(Network::builtin()));
    assert!(Network::from_bytes(&bytes[1..]).is_err());
}
