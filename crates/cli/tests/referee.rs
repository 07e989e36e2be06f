//! `linefall match` against bots that misbehave, and `linefall bot` against a rough front end.

use std::io::{BufRead, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use linefall_engine::matches::Verdict;
use linefall_engine::replay::Replay;
use serde_json::{Value, json};

const LINEFALL: &str = env!("CARGO_BIN_EXE_linefall");

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, flag, manner] = &arguments[..]
        && flag == "--mock"
    {
        return mock(manner);
    }
    let tests: [(&str, fn()); _] = [
        (
            "a_fault_loses_the_game_and_the_match_goes_on",
            a_fault_loses_the_game_and_the_match_goes_on,
        ),
        ("a_bot_with_no_move_resigns", a_bot_with_no_move_resigns),
        ("a_bot_that_sleeps_is_charged_for_it", a_bot_that_sleeps_is_charged_for_it),
        ("a_false_spin_earns_nothing", a_false_spin_earns_nothing),
        ("the_deeper_search_wins_through_garbage", the_deeper_search_wins_through_garbage),
        ("a_fault_is_shown_with_its_board", a_fault_is_shown_with_its_board),
        ("games_are_watched_and_saved", games_are_watched_and_saved),
        ("the_ladder_stops_at_the_first_defeat", the_ladder_stops_at_the_first_defeat),
        ("a_missing_program_is_named", a_missing_program_is_named),
        ("the_bot_outlasts_a_rough_front_end", the_bot_outlasts_a_rough_front_end),
    ];
    for (name, test) in tests {
        test();
        println!("test {name} ... ok");
    }
}

/// A bot that passes on what ours says, except as `manner` has it.
fn mock(manner: &str) {
    let mut real = Command::new(LINEFALL);
    let mut real = real.args(["bot", "--nodes", "300"]).stdout(Stdio::piped()).spawn().unwrap();
    for line in std::io::BufReader::new(real.stdout.take().unwrap()).lines() {
        let mut message: Value = serde_json::from_str(&line.unwrap()).unwrap();
        match (manner, message["type"].as_str().unwrap()) {
            ("refuses", "ready") => message = json!({ "type": "error", "reason": "no" }),
            ("hangs", "suggestion") => std::thread::sleep(Duration::from_secs(60)),
            ("dawdles", "suggestion") => std::thread::sleep(Duration::from_millis(500)),
            ("crashes", "suggestion") => {
                // On Windows the real bot has inherited our output, and would hold it open.
                real.kill().unwrap();
                real.wait().unwrap();
                std::process::exit(3)
            }
            ("babbles", "suggestion") => println!("\x1b[2Jhello"),
            ("floods", "suggestion") => loop {
                writeln!(std::io::stdout(), r#"{{"type": "chatter"}}"#).unwrap_or_default();
            },
            ("resigns", "suggestion") => message["moves"] = json!([]),
            ("floats", "suggestion") => {
                let mut first = message["moves"][0].take();
                first["location"]["y"] = json!(10);
                message["moves"] = json!([first]);
            }
            ("boasts", "suggestion") => {
                for each in message["moves"].as_array_mut().unwrap() {
                    if each["location"]["type"] != "T" {
                        each["spin"] = json!("full");
                    }
                }
            }
            _ => {}
        }
        println!("{message}");
    }
    real.wait().unwrap();
}

fn mocked(manner: &str) -> String {
    let this = std::env::current_exe().unwrap();
    shlex::try_join([this.to_str().unwrap(), "--mock", manner]).unwrap()
}

fn ours(nodes: &str) -> String {
    shlex::try_join([LINEFALL, "bot", "--nodes", nodes]).unwrap()
}

/// What a command that went well printed.
struct Printed {
    result: Value,
    progress: String,
}

fn run(subcommand: &str, options: &[&str], bots: &[&str]) -> Printed {
    let mut command = Command::new(LINEFALL);
    command.args([subcommand, "--json", "--think-ms", "1"]).args(options).args(bots);
    let output = command.output().unwrap();
    assert!(output.status.success() && !output.stderr.contains(&0x1b), "{output:?}");
    Printed {
        result: serde_json::from_slice(&output.stdout).unwrap(),
        progress: String::from_utf8(output.stderr).unwrap(),
    }
}

fn referee(options: &[&str], a: &str, b: &str) -> Value {
    run("match", options, &[a, b]).result
}

fn a_fault_loses_the_game_and_the_match_goes_on() {
    let faults = [
        ("refuses", "refused the rules"),
        ("crashes", "exited"),
        ("babbles", "hello"),
        ("floats", "no legal move"),
        ("hangs", "no suggestion within"),
        ("floods", "no suggestion within"),
    ];
    for (manner, cause) in faults {
        let (games, patience) = if cause.contains("within") { (1, "2000") } else { (2, "20000") };
        let options = ["--games", &games.to_string(), "--patience-ms", patience];
        let result = referee(&options, &mocked(manner), &ours("1"));
        assert_eq!(result["wins"], json!([0, games]), "{manner}: {result}");
        for fault in 0..games {
            assert!(result["faults"][fault]["cause"].as_str().unwrap().contains(cause), "{result}");
        }
    }
}

fn a_bot_with_no_move_resigns() {
    let Printed { result, progress } =
        run("match", &["--games", "2"], &[&mocked("resigns"), "casual"]);
    assert!(progress.contains("bot A resigns"), "{progress}");
    assert_eq!((&result["wins"], &result["resigned"]), (&json!([0, 2]), &json!([2, 0])));
    assert_eq!(result["faults"], json!([]));
}

fn a_bot_that_sleeps_is_charged_for_it() {
    let result =
        referee(&["--games", "1", "--patience-ms", "3000"], &mocked("dawdles"), "beginner");
    assert!(result["faults"][0]["cause"].as_str().unwrap().contains("overran"), "{result}");
}

fn a_false_spin_earns_nothing() {
    // The mock's work is done in another process, which a busy machine makes dear.
    let options = ["--games", "1", "--apart", "--patience-ms", "600000"];
    let result = referee(&options, &mocked("boasts"), &ours("300"));
    assert_eq!((&result["draws"], &result["pieces"]), (&json!(1), &json!([500, 500])), "{result}");
    assert_eq!(result["attack"][0], result["attack"][1]);
    assert!(result["attack"][0].as_u64().unwrap() > 100);
    assert!(result["overruled"][0].as_u64().unwrap() > 400 && result["overruled"][1] == 0);
}

fn the_deeper_search_wins_through_garbage() {
    let result = referee(&["--games", "4"], &ours("1"), &ours("3000"));
    assert_eq!((&result["wins"], &result["faults"]), (&json!([0, 4]), &json!([])), "{result}");
}

fn a_fault_is_shown_with_its_board() {
    let shown = run("match", &["--games", "1"], &[&mocked("floats"), &ours("1")]).progress;
    assert!(shown.contains("bot A loses: ") && shown.contains("Piece 1, as asked"), "{shown}");
    let rows: Vec<&str> = shown.lines().filter(|line| line.starts_with("  |")).collect();
    let letters = rows.concat().chars().filter(char::is_ascii_uppercase).count();
    assert!(rows.len() > 10 && letters == 4, "{shown}");
}

fn games_are_watched_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("my games");
    let options = ["--games", "2", "--seed", "7", "--watch", "--save", games.to_str().unwrap()];
    let weak = shlex::try_join([LINEFALL, "bot", "--strength", "beginner"]).unwrap();
    let Printed { result, progress } = run("match", &options, &[&weak, &ours("1000")]);
    assert_eq!(result["wins"], json!([0, 2]));
    let pieces = result["pieces"][0].as_u64().unwrap() + result["pieces"][1].as_u64().unwrap();
    assert_eq!(progress.matches("A: Linefall Beginner").count() as u64, pieces);

    // The bots take turns to move first, and the first to move has the first board.
    for (name, winner) in [("match-7.linefall", 1), ("match-8.linefall", 0)] {
        let replay = Replay::from_bytes(&std::fs::read(games.join(name)).unwrap()).unwrap();
        replay.verify().unwrap();
        assert_eq!(replay.round.verdict, Some(Verdict::Won(winner)));
        assert!(replay.note.seats[1 - winner].name.contains("Beginner"));
    }
}

fn the_ladder_stops_at_the_first_defeat() {
    let climb = run("ladder", &["--games", "3"], &[&ours("1")]).result;
    let rungs = climb["rungs"].as_array().unwrap();
    let [.., beaten, last] = &rungs[..] else { panic!("{climb}") };
    assert_eq!(rungs[0], json!({ "strength": "beginner", "won": 3, "lost": 0, "drawn": 0 }));
    assert_eq!(climb["beats"], beaten["strength"]);
    assert!(last["won"].as_u64().unwrap() < 2, "{climb}");

    let climb = run("ladder", &["--games", "1"], &[&mocked("resigns")]).result;
    assert_eq!((&climb["beats"], climb["rungs"].as_array().unwrap().len()), (&Value::Null, 1));
}

fn a_missing_program_is_named() {
    let output =
        Command::new(LINEFALL).args(["match", "no-such-bot", &ours("1")]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains(r#"cannot run "no-such-bot""#));
}

fn the_bot_outlasts_a_rough_front_end() {
    let mut row = vec![json!("garbage"); 9];
    row.push(Value::Null);
    let board = vec![row; 4];
    let start = json!({
        "type": "start", "hold": "I", "queue": ["O"], "combo": 0, "back_to_back": false, "board": board,
    });
    let suggest = r#"{"type": "suggest"}"#;
    let input =
        format!("\u{feff}{suggest}\r\n\r\nnot json\n{{\"type\": \"new\"}}\n{start}\n{suggest}");
    let mut bot = Command::new(LINEFALL);
    let bot = bot.arg("bot").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut bot = bot.spawn().unwrap();
    bot.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = bot.wait_with_output().unwrap();
    assert!(output.status.success());
    let said: Vec<Value> =
        output.stdout.lines().map(|line| line.unwrap().parse().unwrap()).collect();
    assert_eq!((&said[0]["type"], &said[1]["moves"]), (&json!("info"), &json!([])));
    // The I goes down the well, or the O goes on the stack, which is 4 rows high.
    let best = &said[2]["moves"][0]["location"];
    assert!(
        best["type"] == "I" && best["x"] == 9 || best["type"] == "O" && best["y"] == 4,
        "{best}"
    );
}
