//! Finesse: the minimum, and the verdicts on real games.

use linefall_bot::finesse::{self, Tally};
use linefall_bot::{Aim, Pilot, Strength};
use linefall_engine::Button::{self, *};
use linefall_engine::replay::Timeline;
use linefall_engine::{Goal, Handling, Input, Log, Rules, Setup, Time};

/// The published minimum for some pieces in some pictures, by the piece's leftmost column.
const TABLE: [(&str, &[u8], &[usize]); 9] = [
    ("O", &[0], &[1, 2, 2, 1, 0, 1, 2, 2, 1]),
    ("I", &[0, 2], &[1, 2, 1, 0, 1, 2, 1]),
    ("I", &[1, 3], &[2, 2, 2, 2, 1, 1, 2, 2, 2, 2]),
    ("SZ", &[0, 2], &[1, 2, 1, 0, 1, 2, 2, 1]),
    ("SZ", &[1, 3], &[2, 2, 2, 1, 1, 2, 3, 2, 2]),
    ("JLT", &[0], &[1, 2, 1, 0, 1, 2, 2, 1]),
    ("JLT", &[1], &[2, 2, 3, 2, 1, 2, 3, 3, 2]),
    ("JLT", &[2], &[3, 4, 3, 2, 3, 4, 4, 3]),
    ("JLT", &[3], &[2, 3, 2, 1, 2, 3, 3, 2, 2]),
];

/// A game in which a held key slides at once. A tap is shorter than that.
fn start(rules: &str, queue: &str, board: &[&str], level: u32) -> Timeline {
    let setup = Setup {
        queue: queue.into(),
        board: board.iter().map(|&row| row.into()).collect(),
        handling: Handling { das_ms: 50, arr_ms: 0, ..Handling::default() },
        level: Some(level),
        ..Setup::default()
    };
    Timeline::new(&Rules::builtin(rules).unwrap(), &setup).unwrap()
}

fn hold(timeline: &mut Timeline, button: Button, millis: u64) {
    let now = timeline.game().now();
    timeline.apply(now, Input::Press(button), &mut Log::new());
    timeline.apply(now + Time::from_millis(millis), Input::Release(button), &mut Log::new());
}

fn tap(timeline: &mut Timeline, buttons: &[Button]) {
    buttons.iter().for_each(|&button| hold(timeline, button, 20));
}

/// The keys used and the keys needed.
fn counts(timeline: &Timeline, index: usize) -> Option<(u32, usize)> {
    finesse::judge(timeline, index).map(|verdict| (verdict.keys, verdict.best.len()))
}

#[test]
fn the_minimum_equals_the_published_table() {
    for rules in ["modern", "modern-plus"].map(|name| Rules::builtin(name).unwrap()) {
        let board = rules.board();
        for (letters, rotations, expected) in TABLE {
            for kind in rules.queue(letters).unwrap() {
                for &rotation in rotations {
                    let piece = rules.rotated(rules.spawn(kind), rotation);
                    let places = (-9..9).map(|x| piece.moved((x, 0))).filter(|&at| board.fits(at));
                    let minimum = |at| finesse::minimum(&rules, &board, board.dropped(at));
                    let found: Vec<_> = places.map(|at| minimum(at).unwrap().len()).collect();
                    assert_eq!(found, expected, "{rules:?}, {kind:?} in picture {rotation}");
                }
            }
        }
    }
}

#[test]
fn a_tap_of_soft_drop_hides_no_fault_and_makes_none() {
    let mut timeline = start("modern", "TT", &[], 1);
    tap(&mut timeline, &[SoftDrop, Left, Left, Left, HardDrop, Right, SoftDrop, HardDrop]);
    assert_eq!((counts(&timeline, 0), counts(&timeline, 1)), (Some((3, 1)), Some((1, 1))));
    assert_eq!(finesse::tally(&timeline), Some(Tally { judged: 2, faults: 1 }));
    assert_eq!(finesse::judge(&timeline, 2), None);
}

#[test]
fn a_tuck_is_not_judged() {
    let mut timeline = start("modern", "O", &["####......", "..........", ".........."], 1);
    hold(&mut timeline, SoftDrop, 1100);
    tap(&mut timeline, &[Left, Left, Right, Left, HardDrop]);
    assert_eq!(timeline.placed()[0].lock.piece.bottom(), 0);
    assert_eq!(finesse::judge(&timeline, 0), None);
}

#[test]
fn hold_starts_the_count_again_only_when_it_holds() {
    let mut timeline = start("modern", "TOI", &[], 1);
    tap(&mut timeline, &[Left, Left, Hold, Right, Hold, Left, HardDrop]);
    let verdict = finesse::judge(&timeline, 0).unwrap();
    assert_eq!((verdict.keys, verdict.advice().as_str()), (2, "just drop"));
}

#[test]
fn a_half_turn_counts_as_two_quarters() {
    let mut timeline = start("modern-plus", "TS", &[], 1);
    tap(&mut timeline, &[Half, HardDrop, Half, HardDrop]);
    assert_eq!((counts(&timeline, 0), counts(&timeline, 1)), (Some((2, 2)), Some((2, 0))));
}

#[test]
fn a_piece_that_locks_by_itself_is_judged() {
    let mut timeline = start("modern", "I", &[], 1);
    tap(&mut timeline, &[Clockwise, Clockwise, Clockwise]);
    timeline.advance(Time::from_millis(25_000), &mut Log::new());
    assert_eq!(
        finesse::judge(&timeline, 0).unwrap().advice(),
        "rotate counter-clockwise, then drop"
    );
}

#[test]
fn keys_that_gravity_calls_for_are_no_fault() {
    // Lying on the floor, the I cannot slide over the step. It has to stand up to get on it.
    let play = |level| {
        let mut timeline = start("modern", "I", &["........##"], level);
        tap(&mut timeline, &[Right, Clockwise, Clockwise]);
        hold(&mut timeline, Right, 60);
        tap(&mut timeline, &[HardDrop]);
        let piece = timeline.placed()[0].lock.piece;
        assert!(piece.cells().all(|cell| cell.y == 1 && cell.x >= 6), "{piece:?}");
        finesse::judge(&timeline, 0).unwrap().best.len()
    };
    assert_eq!(play(1), 1);
    assert!(play(20) > 1);
}

#[test]
fn a_whole_game_is_judged_as_each_of_its_pieces_is() {
    let mut pilot = Pilot::new(Strength::Casual, 1);
    let setup = Setup { goal: Goal::Lines(30), handling: pilot.handling(), ..Setup::default() };
    let mut timeline = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
    pilot.play(&mut timeline, Aim::Lines, Time::from_millis(600_000), &mut Log::new());
    let verdicts: Vec<_> = (0..200).filter_map(|i| finesse::judge(&timeline, i)).collect();
    let faults = verdicts.iter().filter(|verdict| verdict.is_fault()).count() as u32;
    assert!(verdicts.len() >= 75);
    assert_eq!(finesse::tally(&timeline), Some(Tally { judged: verdicts.len() as u32, faults }));
    // The pilot finds its keys by another search.
    assert_eq!(faults, 0);
}

#[test]
fn rules_that_run_in_frames_have_no_finesse() {
    let mut timeline = start("nes", "T", &[], 18);
    timeline.advance(Time::from_millis(5000), &mut Log::new());
    assert!(!timeline.placed().is_empty());
    assert_eq!((finesse::judge(&timeline, 0), finesse::tally(&timeline)), (None, None));
}

#[test]
fn a_wall_button_counts_as_one_key() {
    let mut timeline = start("modern", "O", &[], 1);
    tap(&mut timeline, &[LeftWall, Right, HardDrop]);
    let verdict = finesse::judge(&timeline, 0).unwrap();
    assert_eq!((verdict.keys, verdict.is_fault()), (2, false));
}
