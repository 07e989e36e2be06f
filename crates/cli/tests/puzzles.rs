//! `puzzles`, on the real binary.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Runs in `folder`. Gives standard output, or on a fault standard error.
fn run(folder: &Path, args: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
    let output = command.current_dir(folder).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// How many garbage rows the `locks` of a report cleared from `board`, which is top first.
fn garbage_cleared(board: &[Value], locks: &[Value]) -> u64 {
    let cells = |row: &Value| row.as_str().unwrap().bytes().collect();
    let mut rows: Vec<Vec<u8>> = board.iter().rev().map(cells).collect();
    rows.resize(40, vec![b'.'; 10]);
    for lock in locks {
        for place in lock["cells"].as_array().unwrap() {
            let [x, y] = [0, 1].map(|axis| place[axis].as_u64().unwrap() as usize);
            rows[y][x] = b'T';
        }
        rows.retain(|row| row.contains(&b'.'));
    }
    let before = board.iter().filter(|row| row.as_str().unwrap().contains('#')).count();
    (before - rows.iter().filter(|row| row.contains(&b'#')).count()) as u64
}

#[test]
fn every_scenario_meets_its_objective_under_simulate() {
    let folder = tempfile::tempdir().unwrap();
    let json = run(folder.path(), &["puzzles", "--json"]).unwrap();
    let puzzles: Vec<Value> = serde_json::from_str(&json).unwrap();
    assert!(puzzles.len() >= 1000);
    let scenarios: Vec<String> = puzzles.iter().map(|it| it["scenario"].to_string()).collect();
    std::fs::write(folder.path().join("all.json"), scenarios.join("\n")).unwrap();
    let reports = run(folder.path(), &["simulate", "all.json"]).unwrap();
    assert_eq!(reports.lines().count(), puzzles.len());

    for (puzzle, report) in puzzles.iter().zip(reports.lines()) {
        let report: Value = serde_json::from_str(report).unwrap();
        let locks = report["locks"].as_array().unwrap();
        let last = locks.last().unwrap();
        let theme = puzzle["theme"].as_str().unwrap();
        let amount = puzzle["task"]["objective"][theme].as_u64();
        let is_met = match theme {
            "t-spin" => last["spin"] == "full" && last["lines"].as_u64() >= amount,
            "perfect-clear" => report["board"].as_array().unwrap().is_empty(),
            "combo" => {
                locks.iter().all(|it| it["lines"] != 0) && puzzle["pieces"] == amount.unwrap()
            }
            "dig" => {
                let board = puzzle["scenario"]["board"].as_array().unwrap();
                garbage_cleared(board, locks) >= amount.unwrap()
            }
            _ => false,
        };
        assert!(is_met && puzzle["pieces"] == locks.len(), "{puzzle}\n{report}");
        assert!(puzzle["id"].is_string() && puzzle["rating"].is_u64());
    }
}

#[test]
fn the_list_can_be_of_one_theme() {
    let list = run(Path::new("."), &["puzzles", "--theme", "combo"]).unwrap();
    assert!(list.lines().count() > 100);
    assert!(list.lines().skip(1).all(|line| line.contains("pieces in a row")), "{list}");
    let message = run(Path::new("."), &["puzzles", "--theme", "quad"]).unwrap_err();
    assert!(message.contains("the themes are t-spin, perfect-clear, combo, dig"), "{message}");
}

#[test]
fn a_seed_makes_the_same_puzzles_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let make = |seed, threads| {
        let flags = ["--out", "new.txt", "--count", "8", "--seed", seed, "--threads", threads];
        run(folder.path(), &[["puzzles", "make"].as_slice(), &flags].concat()).unwrap();
        std::fs::read_to_string(folder.path().join("new.txt")).unwrap()
    };
    let made = make("5", "1");
    assert_eq!(made.lines().count(), 1 + 8);
    assert_eq!(make("5", "3"), made);
    assert_ne!(make("6", "1"), made);
}

#[test]
fn making_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.md");
    std::fs::write(&notes, "# Notes").unwrap();
    let make = |out| run(folder.path(), &["puzzles", "make", "--count", "1", "--out", out]);
    assert!(make("notes.md").unwrap_err().contains("notes.md exists and is not puzzles"));
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "# Notes");
    assert!(make("nowhere/new.txt").unwrap_err().contains("does not exist"));
}
