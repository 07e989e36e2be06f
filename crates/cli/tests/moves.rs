//! `perft` and `solve`, on the real binary.

use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const OPENER: &str = "####....##/####...###/####..####/####...###";

fn run(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_linefall")).args(args).output().unwrap()
}

fn printed(args: &[&str]) -> String {
    let output = run(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn solve(args: &[&str]) -> Value {
    serde_json::from_str(&printed(&[&["solve", "--json"], args].concat())).unwrap()
}

#[test]
fn perft_prints_the_count_alone() {
    assert_eq!(printed(&["perft", "--queue", "t"]), "34\n");
    assert_eq!(printed(&["perft", "--queue", "I,O,L,J,S", "--threads", "3"]), "3497187\n");
    let slot = "##......../#...######/##.#######";
    assert_eq!(printed(&["perft", "--board", slot, "--queue", "TSZIL"]), "8340554\n");
}

#[test]
fn perft_as_a_ruleset_plays_counts_its_spins() {
    let count = |rules: &[&str]| {
        let args = [&["perft", "--board", ".#########", "--queue", "T"], rules].concat();
        printed(&args).trim().parse::<u32>().unwrap()
    };
    assert!(count(&["--rules", "modern-plus"]) > count(&[]));
}

#[test]
fn a_board_is_rows_or_a_fumen_or_its_link() {
    let cells = json!([[3, 0], [4, 0], [5, 0], [6, 0]]);
    let i = json!({"piece": "I", "hold": true, "rotation": 0, "cells": cells, "spin": "none"});
    let fumen = "v115@bhC8DeC8JeRQJ";
    let link = format!("<https://fumen.zui.jp/?{fumen}>");
    for board in ["###....###", "zzz....###\r\n", "XXX____XXX", fumen, &link] {
        let answer = solve(&["--board", board, "--queue", "OI"]);
        assert_eq!(answer, json!({"queue": "OI", "lines": 1, "solved": true, "placements": [i]}));
    }
}

#[test]
fn lines_and_hold_change_the_answer() {
    let is_solved = |args: &[&str]| solve(args)["solved"].as_bool().unwrap();
    assert!(is_solved(&["--queue", "OOOOO"]));
    assert!(!is_solved(&["--queue", "OOOOO", "--lines", "4"]));
    assert!(!is_solved(&["--queue", "OOOOT"]));
    // These add up to one line or to three, and only one can be cleared.
    assert_eq!(solve(&["--board", "###....###", "--queue", "ISSSSS"])["lines"], 1);
    assert!(is_solved(&["--queue", "OOOOT", "--hold", "o"]));
}

#[test]
fn an_answer_in_words_shows_the_moves_or_the_cause() {
    let answer = |board, queue| printed(&["solve", "--board", board, "--queue", queue]);
    assert_eq!(
        answer("###....###", "OI"),
        "A perfect clear of 1 line.\n\n1. hold, then I\n###IIII###\n"
    );
    assert!(answer(OPENER, "OOOO").contains("every way to play these pieces fails"));
    assert!(answer(OPENER, "TI").contains("do not add up to 12 empty cells"));
    assert!(answer(&format!("#........./{OPENER}"), "T").contains("5 rows high"));
}

#[test]
fn a_file_gets_a_line_for_each_queue_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("queues.txt");
    let args = ["solve", "--board", "######..../######....", "--queues", path.to_str().unwrap()];
    for text in ["OTO\nSZS\n", "\u{feff}o t o\r\n\r\nS,Z,S", "OTO\rSZS\r"] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(printed(&args), "OTO solved OO\nSZS unsolved\n");
    }
    std::fs::write(&path, "OTO\r\n\r\nSXS\r\n").unwrap();
    let output = run(&args);
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("queues.txt: line 3"));
}

#[test]
fn a_fault_names_its_flag() {
    for (args, cause) in [
        ("perft --queue TX", "--queue: "),
        ("perft --queue T --board ###", "--board: row 1"),
        ("perft --queue T --board v115@bh", "--board: this fumen is damaged"),
        ("perft --queue T --threads 0", "--threads"),
        ("solve --queue T --lines 7", "--lines: "),
        ("solve --queue T --hold IO", "--hold: "),
        ("solve --queue T --hold I --rules nes", "no hold"),
        ("solve --queue ,", "--queue: a queue has 1 to 64"),
        ("solve", "--queue"),
    ] {
        let output = run(&args.split(' ').collect::<Vec<_>>());
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{args}: {message}");
    }
}

#[test]
fn the_piece_that_a_fumens_page_places_counts_and_that_is_said() {
    let args = ["--board", "v115@RhD8DeF8DeB8JeTLJ", "--queue", "O"];
    let answer = solve(&args);
    assert_eq!((&answer["solved"], &answer["lines"]), (&json!(true), &json!(2)));
    let output = run(&[&["perft"], &args[..]].concat());
    assert!(String::from_utf8_lossy(&output.stderr).contains("O counts as placed"));
}

#[test]
fn a_long_perft_reports_its_progress_even_to_a_pipe() {
    let mut perft = Command::new(env!("CARGO_BIN_EXE_linefall"))
        .args(["perft", "--queue", "IOLJSZTIOLJSZT"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let stderr = BufReader::new(perft.stderr.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(stderr.lines().next()));
    let first = lines.recv_timeout(std::time::Duration::from_secs(60));
    perft.kill().unwrap();
    perft.wait().unwrap();
    assert!(first.unwrap().unwrap().unwrap().contains("nodes so far"));
}

#[test]
fn an_example_variant_is_named_like_a_ruleset() {
    assert_eq!(printed(&["perft", "--rules", "Threes", "--queue", "I"]), "10\n");
}
