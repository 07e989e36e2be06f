//! `review` and `tune`, on the real binary.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
use serde_json::{Value, json};

fn run(folder: &Path, args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
    command.current_dir(folder).args(args.split(' ')).output().unwrap()
}

/// A folder with `game`, in which an O is dropped over the well with an I next.
fn with_game(rules: &str) -> tempfile::TempDir {
    let rules = Rules::builtin(rules).unwrap();
    let well = rules.spawn(rules.kind('O').unwrap()).cells().map(|cell| cell.x).min().unwrap();
    let row: String =
        (0..rules.columns() as i8).map(|x| if x == well { '.' } else { '#' }).collect();
    let board = vec![row; 4];
    let setup = Setup { board, queue: "OI".into(), ..Setup::default() };
    let mut timeline = Timeline::new(&rules, &setup).unwrap();
    timeline.apply(Time::from_millis(500), Input::Press(Button::HardDrop), &mut Log::new());
    // Rules with no hard drop let it fall.
    timeline.advance(Time::from_millis(30_000), &mut Log::new());
    timeline.rewind(timeline.after_pieces(1));
    let folder = tempfile::tempdir().unwrap();
    let bytes = Replay::new(Note::default(), &[&timeline]).to_bytes();
    fs::write(folder.path().join("game"), bytes).unwrap();
    folder
}

#[test]
fn a_review_shows_both_boards_and_the_reason() {
    let folder = with_game("modern");
    let text = String::from_utf8(run(folder.path(), "review game").stdout).unwrap();
    assert!(text.starts_with("1 piece, 1 mistake.") && text.contains("blocks your well"), "{text}");
    assert!(text.contains("| # # # # . # # # # # |    | # # # # I # # # # # |"), "{text}");

    let found: Value =
        serde_json::from_slice(&run(folder.path(), "review game --json").stdout).unwrap();
    let mistake = &found["mistakes"][0];
    assert_eq!((&mistake["index"], &mistake["better"]["hold"]), (&json!(0), &json!(true)));
    assert_eq!(mistake["played"]["cells"], json!([[4, 5], [5, 5], [4, 4], [5, 4]]));
}

#[test]
fn a_review_gives_accuracy_grades_and_habits_under_every_ruleset() {
    for rules in ["modern", "nes", "master", "flash", "smooth"] {
        let folder = with_game(rules);
        let text = String::from_utf8(run(folder.path(), "review game").stdout).unwrap();
        for words in ["Accuracy ", "Best 0, Good 0, ", "Blocking the well: 1 piece"] {
            assert!(text.contains(words), "{rules}: {text}");
        }
        let found: Value =
            serde_json::from_slice(&run(folder.path(), "review game --json").stdout).unwrap();
        let placement = &found["placements"][0];
        assert!(found["accuracy"].as_f64().unwrap() < 60.0, "{rules}: {found}");
        assert_eq!(placement["habit"], "blocked_well");
        assert_eq!(placement["best"][0]["grade"], "best");
    }
}

#[test]
fn an_aim_that_the_rules_cannot_be_judged_by_is_refused() {
    let output = run(with_game("master").path(), "review game --aim attack");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("can only be judged by survive"));
}

#[test]
fn tuning_is_the_same_on_any_threads_and_runs_can_be_merged() {
    let folder = tempfile::tempdir().unwrap();
    let tuned = |name: &str, options: &str| {
        assert!(run(folder.path(), &format!("tune --out {name} {options}")).status.success());
        fs::read(folder.path().join(name)).unwrap()
    };
    let a = tuned("a", "--seeds 0..3 --nodes 1 --rate 9000 --threads 1");
    assert!(a == tuned("again", "--seeds 0..3 --nodes 1 --rate 9000 --threads 2"));
    let b = tuned("b", "--seeds 3..6 --nodes 1 --rate 9000");
    let mean = tuned("mean", "--merge a b");
    assert!(a != b && mean != a && mean != b);
    assert!(run(folder.path(), "bot --weights mean").status.success());

    fs::write(folder.path().join("b"), &b[..100]).unwrap();
    let refused = run(folder.path(), "bot --weights b");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("b: there are 81"), "{refused:?}");
}

#[test]
fn tune_writes_over_weights_and_over_nothing_else() {
    let folder = with_game("modern");
    let game = fs::read(folder.path().join("game")).unwrap();
    let tune = |out| run(folder.path(), &format!("tune --out {out} --seeds 0..1 --nodes 1"));
    assert!(tune("weights").status.success() && tune("weights").status.success());
    for refused in [tune("game"), run(folder.path(), "tune --out game --merge weights")] {
        assert!(!refused.status.success());
        assert!(
            String::from_utf8_lossy(&refused.stderr).contains("game exists and is not weights")
        );
    }
    assert_eq!(fs::read(folder.path().join("game")).unwrap(), game);
}
