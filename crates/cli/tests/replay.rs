//! `replay`, `export` and `import`, on the real binary.

use std::fs;
use std::process::{Command, Output};

use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time, fumen};
use serde_json::Value;

/// A folder to work in, with a home of its own.
struct Player(tempfile::TempDir);

impl Player {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("Zoë's games").tempdir().unwrap())
    }

    fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn run(&self, args: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_linefall"));
        command.current_dir(self.0.path()).env("LINEFALL_HOME", "home").args(args).output().unwrap()
    }

    fn prints(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn fails(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn games(&self) -> Vec<Value> {
        serde_json::from_str(&self.prints(&["replay", "list", "--json"])).unwrap()
    }
}

fn game(rules: &str) -> Replay {
    let mut timeline = Timeline::new(&Rules::builtin(rules).unwrap(), &Setup::default()).unwrap();
    let buttons = [Button::Left, Button::Clockwise, Button::SoftDrop, Button::Right];
    for (second, button) in (0..40_u64).zip(buttons.into_iter().cycle()) {
        let at = |millis: u64| Time::from_millis(second * 1000 + millis);
        timeline.apply(at(0), Input::Press(button), &mut Log::new());
        timeline.apply(at(900), Input::Release(button), &mut Log::new());
    }
    let note = Note { played_at: 1_800_000_000_000, mode: "endless".into(), ..Note::default() };
    Replay::new(note, &[&timeline])
}

#[test]
fn list_gives_paths_that_verify() {
    assert!(Player::new().games().is_empty());
    let player = Player::new().with("home/games/best.linefall", game("nes").to_bytes());
    let [listed] = &player.games()[..] else { panic!("one game") };
    assert_eq!(listed["rules"], "nes");
    assert_eq!(listed["score"], game("nes").tracks[0].tally.score);
    let path = listed["path"].as_str().unwrap();
    assert!(Player::new().prints(&["replay", "verify", path]).starts_with("Verified"));
    let table = player.prints(&["replay", "list"]);
    assert!(table.contains("2027-01-1") && table.contains(path), "{table}");
}

#[test]
fn list_keeps_a_game_that_was_cut_short_and_says_where() {
    let bytes = game("modern").to_bytes();
    let player = Player::new().with("home/games/a.linefall", &bytes);
    assert_eq!(player.games().len(), 1);
    let player = player.with("home/games/a.linefall", &bytes[..bytes.len() - 20]);
    let output = player.run(&["replay", "list", "--json"]);
    assert_eq!(output.stdout, b"[]\n");
    let told = String::from_utf8(output.stderr).unwrap();
    let place = told.split_once("set aside as ").unwrap().1.trim_end_matches(".\n");
    assert_eq!(fs::read(place).unwrap(), bytes[..bytes.len() - 20]);
}

#[test]
fn verify_names_the_file_and_the_cause() {
    let mut boast = game("modern");
    boast.tracks[0].tally.score += 1;
    for (bytes, cause) in [
        (&boast.to_bytes()[..], "does not play as recorded"),
        (&boast.to_bytes()[..50], "cut short"),
        (b"", "cut short"),
        (b"LNFL\x02", "newer version"),
        (b"hello", "not a Linefall replay"),
    ] {
        let message = Player::new().with("game", bytes).fails(&["replay", "verify", "game"]);
        assert!(message.starts_with("linefall: game: ") && message.contains(cause), "{message}");
    }
    assert!(Player::new().fails(&["replay", "verify", "absent"]).contains("absent: "));
    let message = Player::new().fails(&["replay", "verify", "https://example.org/#/play"]);
    assert!(message.contains("not a link to a Linefall replay"), "{message}");
}

#[test]
fn a_link_stands_for_its_file() {
    let player = Player::new().with("game", game("modern").to_bytes());
    let link = player.prints(&["replay", "export", "game", "--to", "link"]);
    assert!(link.starts_with("http://127.0.0.1:8137/#/watch?r="), "{link}");
    let player = player.with("link.txt", format!("\u{feff}{}\r\n", link.trim()));
    for source in [&link, "link.txt"] {
        let site = "https://example.org/linefall/#/menu";
        let again = player.prints(&["replay", "export", source, "--to", "link", "--site", site]);
        assert_eq!(again, link.replace("http://127.0.0.1:8137/", "https://example.org/linefall/"));
    }
    assert!(player.fails(&["replay", "verify", &link[..90]]).contains("cut short"));
    assert!(player.prints(&["import", &link]).contains("New games: 1."));
    assert!(player.prints(&["import", "link.txt"]).contains("New games: 0."));
}

#[test]
fn an_exported_scenario_plays_to_the_same_result() {
    for rules in Rules::names() {
        let player = Player::new().with("game", game(rules).to_bytes());
        let scenario = player.prints(&["replay", "export", "game", "--to", "scenario"]);
        let report = player.with("scenario", scenario).prints(&["simulate", "scenario"]);
        let (report, tally): (Value, _) =
            (serde_json::from_str(&report).unwrap(), game(rules).tracks[0].tally);
        assert_eq!(report["score"], tally.score, "{rules}");
        assert_eq!(report["locks"].as_array().unwrap().len(), tally.pieces as usize, "{rules}");
    }
}

#[test]
fn an_exported_fumen_has_the_pages_of_the_game() {
    let player = Player::new().with("game", game("modern").to_bytes());
    let text = player.prints(&["replay", "export", "game", "--to", "fumen"]);
    let pages = fumen::read(text.trim(), &Rules::builtin("modern").unwrap()).unwrap();
    assert!(pages.len() > 1);
    assert_eq!(pages.len(), fumen::pages(&game("modern").verify().unwrap()[0]).len());
}

#[test]
fn everything_moves_to_another_home() {
    let old = Player::new()
        .with("home/settings.toml", "[handling]\ndas = 90\n")
        .with("home/games/a.linefall", game("nes").to_bytes())
        .with("home/games/b.linefall", game("flash").to_bytes());
    old.prints(&["export", "all"]);
    assert!(old.fails(&["export", "all"]).contains("all: it already exists"));
    let all = fs::read(old.0.path().join("all")).unwrap();
    assert_eq!(old.run(&["export", "-"]).stdout, all);

    let new = Player::new().with("all", all).with("junk", "hello");
    assert_eq!(new.prints(&["import", "all"]), "New games: 2. New settings: 1.\n");
    let ids =
        |player: &Player| player.games().iter().map(|game| game["id"].clone()).collect::<Vec<_>>();
    assert_eq!(ids(&new), ids(&old));

    let new = new.with("one", game("modern").to_bytes());
    let message = new.fails(&["import", "junk", "absent", "one"]);
    assert!(message.contains("junk: ") && message.contains("absent: "), "{message}");
    assert_eq!(new.games().len(), 3);
}
