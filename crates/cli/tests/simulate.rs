//! `simulate` and `rules`, on the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const CLEAR: &str = r####"{"rules": "modern", "board": ["###....###"], "queue": "I",
    "inputs": [[0, "hard_drop"]], "until": 0}"####;

/// Runs in a folder that holds `files`. Gives standard output, or on a fault standard error.
fn run(args: &[&str], files: &[(&str, &str)]) -> Result<String, String> {
    let folder = tempfile::Builder::new().prefix("Zoë's rules").tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
    let output = command.current_dir(&folder).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn simulate(scenarios: &str) -> Result<String, String> {
    run(&["simulate", "in.json"], &[("in.json", scenarios)])
}

#[test]
fn each_scenario_gets_a_line_however_the_file_was_saved() {
    let one = simulate(CLEAR).unwrap();
    assert!(one.contains(r#""lines":1"#));
    let saved = format!("\u{feff}\n{CLEAR}\n\n{CLEAR}\n").replace('\n', "\r\n");
    assert_eq!(simulate(&saved).unwrap(), one.repeat(2));
}

#[test]
fn a_scenario_is_answered_before_the_input_ends() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
    command.args(["simulate", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(CLEAR.as_bytes()).unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(answer + "\n", simulate(CLEAR).unwrap());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_fault_names_the_file_the_scenario_and_the_cause() {
    let message = simulate(&[CLEAR, &CLEAR.replace("queue", "\\u001b[2J")].join("\n")).unwrap_err();
    assert!(
        message.starts_with("linefall: in.json: scenario 2: unknown field ` [2J`"),
        "{message}"
    );
    assert!(simulate(&format!("[{CLEAR}]")).unwrap_err().contains("one after another"));
    assert_eq!(simulate("").unwrap_err(), "linefall: in.json: it is empty\n");
}

#[test]
fn an_edited_copy_of_a_ruleset_runs_and_a_wrong_one_is_refused() {
    assert_eq!(run(&["rules"], &[]).unwrap().lines().count(), 7);
    let text = run(&["rules", "modern"], &[]).unwrap();
    let scenario = CLEAR.replace("modern", "my rules.toml");
    let with = |from, to| {
        let files = [("my rules.toml", &*text.replace(from, to)), ("in.json", &scenario)];
        run(&["simulate", "in.json"], &files)
    };
    assert!(with("[0, 100, 300", "[0, 7000, 300").unwrap().contains(r#""score":7838"#));
    let message = with("rows = 20", "rows = 99").unwrap_err();
    assert!(
        message.ends_with("my rules.toml: line 9: 99 is outside the range 4 to 32\n"),
        "{message}"
    );
}
