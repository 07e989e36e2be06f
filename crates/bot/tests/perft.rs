//! The generator against known perft counts.

use linefall_bot::moves::{Generator, Options, perft};
use linefall_engine::{Field, Rules};

/// Checks the rows whose count `is_chosen`, and returns how many those are.
fn check(is_chosen: impl Fn(u64) -> bool) -> usize {
    let rules = Rules::builtin("modern").unwrap();
    let generator = Generator::with(&rules, Options::PERFT);
    let mut checked = 0;
    for line in include_str!("data/perft.tsv").lines().filter(|line| !line.starts_with('#')) {
        let [name, rows, queue, depth, nodes] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line:?} does not have five columns");
        };
        let (queue, nodes) = (&queue[..depth.parse().unwrap()], nodes.parse().unwrap());
        if is_chosen(nodes) {
            let field = Field::parse(&rules, &rows.split('/').collect::<Vec<_>>()).unwrap();
            let found = perft(&generator, &[*field.board()], &rules.queue(queue).unwrap());
            assert_eq!(found, nodes, "{queue} on {name}");
            checked += 1;
        }
    }
    checked
}

const LARGE: u64 = 100_000_000;

#[test]
fn counts_to_depth_six_agree() {
    assert!(check(|nodes| nodes < LARGE) > 200);
}

#[test]
#[ignore = "counts 19 billion nodes; run it with --release"]
fn counts_at_depth_seven_agree() {
    assert_eq!(check(|nodes| nodes >= LARGE), 7);
}
