//! `bench`, on the real binary.

use std::path::Path;
use std::process::{Command, Output};

use linefall_engine::replay::Replay;
use serde_json::Value;

fn bench(folder: &Path, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
    command.current_dir(folder).arg("bench").args(args.split(' ')).output().unwrap()
}

fn report(folder: &Path, args: &str) -> Value {
    serde_json::from_slice(&bench(folder, &format!("classic --json {args}")).stdout).unwrap()
}

fn complaint(folder: &Path, args: &str) -> String {
    let output = bench(folder, args);
    assert!(!output.status.success() && output.stdout.is_empty(), "{args}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_default_seed_gives_the_published_test_vector() {
    let report = report(Path::new("."), "--height 10 --games 20 --controller Dellacherie");
    assert_eq!((&report["pieces"], &report["mean_lines"]), (&112_431.into(), &2239.9.into()));
}

#[test]
fn threads_share_the_games_and_play_different_ones() {
    let pieces = |args| {
        let report = report(Path::new("."), &format!("--height 7 --controller dt10 {args}"));
        (report["games"].as_u64().unwrap(), report["pieces"].as_u64().unwrap())
    };
    assert_eq!(pieces("--games 7 --threads 3").0, 7);
    assert_eq!(pieces("--games 7 --threads 3"), pieces("--games 7 --threads 3"));
    assert_ne!(pieces("--games 2 --threads 9").1, 2 * pieces("--games 1").1);
}

#[test]
fn a_trained_network_can_be_played_and_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert!(bench(folder, "train-classic --steps 2 mine.bin").status.success());
    let trained = std::fs::read(folder.join("mine.bin")).unwrap();
    assert!(report(folder, "--games 5 --network mine.bin")["mean_lines"].as_f64().unwrap() < 500.0);

    assert!(complaint(folder, "train-classic --steps 1 mine.bin").contains("mine.bin"));
    assert_eq!(std::fs::read(folder.join("mine.bin")).unwrap(), trained);
    std::fs::write(folder.join("cut.bin"), &trained[..100]).unwrap();
    assert!(complaint(folder, "classic --network cut.bin").contains("cut.bin: a network is"));
}

#[test]
fn a_bad_flag_is_named() {
    for flag in ["--height 3", "--height 29", "--games 0", "--threads 0", "--controller best"] {
        let name = flag.split(' ').next().unwrap();
        assert!(complaint(Path::new("."), &format!("classic {flag}")).contains(name), "{flag}");
    }
}

fn nes_report(folder: &Path, args: &str) -> Value {
    let output = bench(folder, &format!("nes --json {args}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn saved_nes_games_verify_and_give_the_reported_figures() {
    let folder = tempfile::tempdir().unwrap();
    let args = "--level 19 --hz 12 --reaction 18 --lines 12 --games 3 --seed 40 --save kept";
    let report = nes_report(folder.path(), args);
    let mut score = 0;
    let mut pieces = 0;
    for seed in 40..43 {
        let bytes = std::fs::read(folder.path().join(format!("kept/nes-{seed}.linefall"))).unwrap();
        let timelines = Replay::from_bytes(&bytes).unwrap().verify().unwrap();
        let game = timelines[0].game();
        assert!(game.lines() >= 12 && game.level() == 19);
        score += game.score();
        pieces += game.stats().pieces;
    }
    assert_eq!(report["mean_score"].as_f64().unwrap().round(), (score as f64 / 3.0).round());
    assert_eq!(report["pieces"], pieces);
    assert_eq!(report["tap_frames"], 5);
}

#[test]
fn the_nes_bot_plays_by_das_and_under_other_console_rules() {
    let report = nes_report(Path::new("."), "--das --rules nes-pal --level 12 --lines 8 --games 1");
    assert_eq!(report["das"], true);
    assert_eq!(report["lost"], 0);
}

#[test]
fn a_trained_nes_network_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert!(bench(folder, "train-nes --steps 2 mine.bin").status.success());
    assert_eq!(nes_report(folder, "--games 2 --lines 50 --network mine.bin")["lost"], 2);
    std::fs::write(folder.join("cut.bin"), [0; 100]).unwrap();
    assert!(complaint(folder, "nes --network cut.bin").contains("cut.bin: an NES network is"));
}

#[test]
fn a_bad_nes_flag_is_named() {
    let flags = ["--level 30", "--hz 0", "--hz 31", "--hz nan", "--reaction 256", "--lines 0"];
    for flag in flags.into_iter().chain(["--games 0", "--rules modern", "--das --hz 10"]) {
        let name = flag.split(' ').next().unwrap();
        assert!(complaint(Path::new("."), &format!("nes {flag}")).contains(name), "{flag}");
    }
}

#[test]
fn digging_takes_more_pieces_for_more_rows_and_the_same_for_the_same_seed() {
    let pieces = |lines: u32| {
        let args = format!("dig --lines {lines} --games 3 --seed 5 --nodes 500 --json");
        let report: Value = serde_json::from_slice(&bench(Path::new("."), &args).stdout).unwrap();
        report["mean_pieces"].as_f64().unwrap()
    };
    assert!((10.0..40.0).contains(&pieces(10)));
    assert!(pieces(30) > pieces(10) + 20.0);
    assert_eq!(pieces(10), pieces(10));
    assert!(complaint(Path::new("."), "dig --lines 0").contains("--lines"));
}
