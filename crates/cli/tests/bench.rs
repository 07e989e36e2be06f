//! `bench`, on the real binary.

use std::path::Path;
use std::process::{Command, Output};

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
