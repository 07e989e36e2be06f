//! `perft` and `solve`, on the real binary.

use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use linefall_engine::fumen::{self, Page};
use linefall_engine::{Field, Rules};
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
fn a_pattern_gets_the_same_count_on_any_number_of_threads() {
    for threads in ["1", "3"] {
        assert_eq!(
            solve(&["--board", OPENER, "--patterns", "*p4", "--threads", threads]),
            json!({"solved": 514, "unsolved": 326, "unknown": 0, "queues": 840, "lines": 4})
        );
    }
    assert_eq!(
        printed(&["solve", "--board", OPENER, "--patterns", "*p4"]),
        "A perfect clear of 4 lines for 514 of 840 queues (61.19%).\n"
    );
    let short = printed(&["solve", "--board", OPENER, "--patterns", "*p2"]);
    assert!(short.contains("0 of 42") && short.contains("do not add up to 12"), "{short}");
}

#[test]
fn hold_changes_the_count_of_a_pattern() {
    let solved = |more: &[&str]| {
        solve(&[&["--board", "###....###", "--patterns", "*p2"], more].concat())["solved"].clone()
    };
    assert_eq!(solved(&[]), 12);
    assert_eq!(solved(&["--no-hold"]), 1);
    assert_eq!(solved(&["--hold", "I"]), 7);
}

#[test]
fn eight_lines_can_be_cleared() {
    let board = ["########.."; 8].join("/");
    assert_eq!(solve(&["--board", &board, "--queue", "IOIO", "--lines", "8"])["solved"], true);
}

#[test]
fn a_quiz_gives_its_own_pieces_unless_others_are_given() {
    let rules = Rules::builtin("modern").unwrap();
    let field = Field::parse(&rules, &["###....###"]).unwrap();
    let page = Page { comment: "#Q=[I](T)S".into(), ..Page::new(field) };
    let quiz = fumen::write(&[page], &rules).unwrap();
    let answer = solve(&["--board", &quiz]);
    assert_eq!((&answer["queue"], &answer["solved"]), (&json!("TS"), &json!(true)));
    assert_eq!(solve(&["--board", &quiz, "--queue", "TS"])["solved"], false);
}

#[test]
fn the_distinct_solutions_are_the_pages_of_a_fumen() {
    let rules = Rules::builtin("modern").unwrap();
    let board = "######..../######....";
    let answer = solve(&["--board", board, "--patterns", "OO[OT];JJT;SZT", "--solutions"]);
    assert_eq!((&answer["solutions"], &answer["all_solutions"]), (&json!(2), &json!(true)));
    let pages = fumen::read(answer["fumen"].as_str().unwrap(), &rules).unwrap();
    assert_eq!(pages[0].field.picture(&rules), ["######OOOO"; 2]);
    assert_eq!(pages[0].comment, "2 of 4 queues");
    assert_eq!(pages[1].field.picture(&rules), ["######JJJJ"; 2]);
    let none = solve(&["--board", board, "--queue", "SZ", "--solutions"]);
    assert_eq!((&none["solutions"], &none["fumen"]), (&json!(0), &Value::Null));
}

#[test]
fn a_search_that_runs_out_of_time_is_unknown() {
    let hopeless = "SZ".repeat(10);
    let limit = ["--lines", "8", "--time-limit", "0.01"];
    let one = solve(&[&["--queue", &hopeless], &limit[..]].concat());
    assert_eq!((&one["solved"], &one["unknown"]), (&Value::Null, &json!(true)));
    assert_eq!(
        solve(&[&["--patterns", &format!("{hopeless}[SZ]")], &limit[..]].concat()),
        json!({"solved": 0, "unsolved": 0, "unknown": 2, "queues": 2, "lines": 8})
    );
    // The second answer is ready first, and waits its turn.
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{hopeless}\nT\n")).unwrap();
    let args = ["solve", "--threads", "2", "--queues", file.path().to_str().unwrap()];
    assert_eq!(printed(&[&args, &limit[..]].concat()), format!("{hopeless} unknown\nT unsolved\n"));
}

#[test]
fn a_fault_names_its_flag() {
    for (args, cause) in [
        ("perft --queue TX", "--queue: "),
        ("perft --queue T --board ###", "--board: row 1"),
        ("perft --queue T --board v115@bh", "--board: this fumen is damaged"),
        ("perft --queue T --threads 0", "--threads"),
        ("solve --queue T --lines 9", "--lines: "),
        ("solve --patterns T --lines 9", "--lines: "),
        ("solve --patterns *p8", "--patterns: in \"*p8\", p must be followed"),
        ("solve --patterns *!,*!", "--patterns: a pattern may have up to 5000000 queues"),
        ("solve --patterns T --queue T", "cannot be used with"),
        ("solve --queue *p4", "use --patterns"),
        ("solve --queue T --time-limit soon", "a number of seconds"),
        ("solve --board v115@vhAAgH", "or a quiz fumen"),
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
