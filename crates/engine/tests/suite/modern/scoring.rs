//! Spins, points and attack.

use linefall_engine::Button::{Clockwise, CounterClockwise, HardDrop, Left, Right, SoftDrop};
use linefall_engine::family::continuous::{Attack, Chain, Clear, Spin, Upgrade};
use linefall_engine::{Setup, Time, Turn};

use super::{INTO_THE_WELL, WELL, instant, modern};
use crate::support::{Player, rules, setup};

const FRESH: Chain = Chain { combo: 0, difficult: 0 };
const BACK_TO_BACK: Chain = Chain { combo: 0, difficult: 1 };

fn clear(lines: u8, spin: Spin) -> Clear {
    Clear { lines, spin, perfect: false }
}

fn perfect(lines: u8) -> Clear {
    Clear { lines, spin: Spin::None, perfect: true }
}

fn points(name: &str, before: Chain, clear: Clear) -> u64 {
    rules(name).continuous().unwrap().points(before, clear, 1)
}

fn attack(name: &str, before: Chain, clear: Clear) -> Attack {
    rules(name).continuous().unwrap().attack(before, clear, Time::ZERO)
}

#[test]
fn a_t_with_both_front_corners_filled_is_a_full_spin_and_with_one_a_mini() {
    let mut game = instant("modern", &["####......", "###...####", "####.#####"], "T");
    game.tap(&[Clockwise, SoftDrop, Clockwise, HardDrop]);
    assert_eq!((game.last_lock().spin, game.lines()), (Spin::Full, 2));
    let mut game = instant("modern", &[".#########"], "T");
    game.tap(&[Left, Left, Left, SoftDrop, Clockwise, HardDrop]);
    assert_eq!(game.last_lock().spin, Spin::Mini);
}

#[test]
fn a_fifth_kick_upgrades_a_mini_but_under_modern_plus_only_downwards() {
    let [modern, plus] = ["modern", "modern-plus"].map(|n| rules(n).continuous().unwrap().spins);
    assert_eq!((modern.fifth_kick, plus.fifth_kick), (Upgrade::Any, Upgrade::Downward));
    assert!(modern.upgrades(Turn::Clockwise, 4, 2) && !plus.upgrades(Turn::Clockwise, 4, 2));
    assert!(plus.upgrades(Turn::Clockwise, 4, -2) && !plus.upgrades(Turn::Clockwise, 3, -2));
    assert!(!modern.upgrades(Turn::Half, 4, 0));
}

#[test]
fn any_piece_turned_in_so_that_it_cannot_move_is_a_mini_under_modern_plus() {
    let spin = |name| {
        let mut game = instant(name, &["......#...", "####..####", "###..#####"], "S");
        game.tap(&[CounterClockwise, Right, SoftDrop, CounterClockwise, HardDrop]);
        (game.last_lock().spin, game.lines())
    };
    assert_eq!([spin("modern"), spin("modern-plus")], [(Spin::None, 2), (Spin::Mini, 2)]);
}

#[test]
fn points_follow_the_table() {
    let table: [(_, &[u64]); 3] = [
        (Spin::None, &[0, 100, 300, 500, 800]),
        (Spin::Mini, &[100, 200, 400]),
        (Spin::Full, &[400, 800, 1200, 1600]),
    ];
    for name in ["modern", "modern-plus"] {
        for (spin, row) in table {
            (0..)
                .zip(row)
                .for_each(|(n, &row)| assert_eq!(points(name, FRESH, clear(n, spin)), row));
        }
        let added = |lines| points(name, FRESH, perfect(lines)) - table[0].1[usize::from(lines)];
        assert_eq!([1, 2, 3, 4].map(added), [800, 1200, 1800, 2000]);
    }
    assert_eq!([3, 4].map(|n| points("modern-plus", FRESH, clear(n, Spin::Mini))), [800, 1600]);
}

#[test]
fn the_worked_example_of_two_four_line_clears_scores_5250() {
    let mut game = modern(&[WELL; 8], "II");
    game.tap(&INTO_THE_WELL).tap(&INTO_THE_WELL);
    assert_eq!(game.score(), 5250 + 2 * 2 * 17);
}

#[test]
fn drops_score_1_and_2_a_row_whatever_the_level() {
    let mut game = Player::with(&rules("modern"), &Setup { level: Some(5), ..setup(&[], "O") });
    assert_eq!(game.tap(&[SoftDrop; 3]).score(), 3);
    assert_eq!(game.tap(&[HardDrop]).score(), 3 + 2 * 16);
}

#[test]
fn a_clear_is_multiplied_by_the_level_before_it() {
    let mut game =
        Player::with(&rules("modern"), &Setup { level: Some(3), ..setup(&[WELL; 13], "III") });
    let before = game.tap(&INTO_THE_WELL).tap(&INTO_THE_WELL).score();
    assert_eq!(game.tap(&INTO_THE_WELL).score() - before, 3 * (1200 + 2 * 50) + 2 * 17);
    assert_eq!(game.level(), 4);
}

#[test]
fn only_a_plain_clear_breaks_back_to_back_and_only_no_clear_ends_a_combo() {
    let before = Chain { combo: 2, difficult: 2 };
    let after = |name, clear| {
        let Chain { combo, difficult } =
            rules(name).continuous().unwrap().chain_after(before, clear);
        (combo, difficult)
    };
    assert_eq!(after("modern", clear(0, Spin::Full)), (0, 2));
    assert_eq!(after("modern", clear(1, Spin::Mini)), (3, 3));
    assert_eq!(after("modern", clear(3, Spin::None)), (3, 0));
    assert_eq!([after("modern", perfect(2)), after("modern-plus", perfect(2))], [(3, 0), (3, 3)]);
}

#[test]
fn attack_follows_the_table_and_back_to_back_adds_one() {
    for name in ["modern", "modern-plus"] {
        let sent = |before, spin, lines| attack(name, before, clear(lines, spin)).total();
        assert_eq!([1, 2, 3, 4].map(|lines| sent(FRESH, Spin::None, lines)), [0, 1, 2, 4]);
        assert_eq!([0, 1, 2].map(|lines| sent(FRESH, Spin::Mini, lines)), [0, 0, 1]);
        assert_eq!([0, 1, 2, 3].map(|lines| sent(FRESH, Spin::Full, lines)), [0, 2, 4, 6]);
        assert_eq!([3, 4].map(|lines| sent(BACK_TO_BACK, Spin::None, lines)), [2, 5]);
    }
    assert_eq!([3, 4].map(|n| attack("modern-plus", FRESH, clear(n, Spin::Mini)).total()), [2, 4]);
}

#[test]
fn a_perfect_clear_sends_10_more_or_5() {
    assert_eq!(
        ["modern", "modern-plus"].map(|name| attack(name, FRESH, perfect(4)).total()),
        [14, 9]
    );
}

/// What `clear` sends as each clear of a combo of `N`.
fn combo<const N: usize>(name: &str, before: Chain, clear: Clear) -> [u16; N] {
    std::array::from_fn(|c| attack(name, Chain { combo: c as u16, ..before }, clear).total())
}

#[test]
fn a_modern_combo_adds_the_classic_table() {
    let table = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5];
    assert_eq!(combo("modern", FRESH, clear(1, Spin::None)), table);
}

#[test]
fn a_modern_plus_combo_multiplies() {
    let sent = |before, lines, spin| combo("modern-plus", before, clear(lines, spin));
    assert_eq!(sent(FRESH, 1, Spin::None), [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2]);
    assert_eq!(sent(FRESH, 2, Spin::None), [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4]);
    assert_eq!(sent(FRESH, 3, Spin::None), [2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8]);
    assert_eq!(sent(BACK_TO_BACK, 1, Spin::Full), [3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12]);
    assert_eq!(sent(FRESH, 4, Spin::None), [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
    assert_eq!(sent(BACK_TO_BACK, 4, Spin::None), [5, 6, 7, 8, 10, 11, 12, 13, 15, 16, 17, 18, 20]);
    assert_eq!(sent(FRESH, 3, Spin::Full), [6, 7, 9, 10, 12, 13, 15, 16, 18, 19, 21, 22, 24]);
    assert_eq!(
        sent(BACK_TO_BACK, 3, Spin::Full),
        [7, 8, 10, 12, 14, 15, 17, 19, 21, 22, 24, 26, 28]
    );
}

#[test]
fn breaking_a_back_to_back_count_of_4_or_more_releases_it_in_three_packets_first() {
    let packets = |name, count: u16| -> Vec<u8> {
        attack(name, Chain { combo: 0, difficult: count + 1 }, clear(3, Spin::None))
            .packets()
            .collect()
    };
    assert_eq!(packets("modern-plus", 3), [2]);
    assert_eq!(packets("modern-plus", 4), [1, 1, 2, 2]);
    assert_eq!(packets("modern-plus", 8), [3, 3, 2, 2]);
    assert_eq!(packets("modern", 8), [2]);
}

#[test]
fn modern_plus_attacks_grow_after_three_minutes() {
    let plus = rules("modern-plus");
    let sent = |seconds: u64| {
        let at = Time::from_millis(1000 * seconds);
        plus.continuous().unwrap().attack(FRESH, clear(4, Spin::None), at).total()
    };
    assert_eq!([180, 211, 212, 305].map(sent), [4, 4, 5, 8]);
}
