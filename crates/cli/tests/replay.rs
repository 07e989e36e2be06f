//! `replay`, `export` and `import`, on the real binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time, fumen};
use serde_json::{Value, json};

const LINEFALL: &str = env!("CARGO_BIN_EXE_linefall");

/// A file that release 0.1 wrote.
fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../app/tests/data/release-0.1").join(name)
}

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
        let mut command = Command::new(LINEFALL);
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

    /// What a command that succeeds says on standard error.
    fn warns(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// One field of each stored game.
    fn column(&self, field: &str) -> Vec<Value> {
        self.games().iter().map(|game| game[field].clone()).collect()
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
        (b"LNFL\x09", "newer version"),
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
fn a_link_opens_the_site_that_is_given_or_set_or_says_that_it_needs_one() {
    let export = ["replay", "export", "game", "--to", "link"];
    let player = Player::new().with("game", game("modern").to_bytes());
    assert!(player.warns(&export).contains("give --site URL or set share.site"));

    let player = player.with("home/settings.toml", "[share]\nsite = 'https://a.example/#/home'\n");
    assert!(player.prints(&export).starts_with("https://a.example/#/watch?r="));
    assert_eq!(player.warns(&export), "");
    let given = player.prints(&[&export[..], &["--site", "https://b.example/"]].concat());
    assert!(given.starts_with("https://b.example/#/watch?r="));
}

#[test]
fn everything_moves_to_another_home() {
    let old = Player::new()
        .with("home/settings.toml", "[handling]\ndas = 90\n")
        .with("home/games/a.linefall", game("nes").to_bytes())
        .with("home/games/b.linefall", game("flash").to_bytes());
    assert_eq!(old.warns(&["export", "all"]), "Wrote all (2 games, 1 kB).\n");
    assert!(old.fails(&["export", "all"]).contains("all: it already exists"));
    let all = old.read("all");
    assert_eq!(old.run(&["export", "-"]).stdout, all);

    let new = Player::new().with("all", all).with("letter", "hello");
    assert_eq!(new.prints(&["import", "all"]), "New games: 2. New settings: 1.\n");
    assert_eq!(new.column("id"), old.column("id"));

    let new = new.with("one", game("modern").to_bytes());
    let message = new.fails(&["import", "letter", "absent", "one"]);
    assert!(message.contains("letter: ") && message.contains("absent: "), "{message}");
    assert_eq!(new.games().len(), 3);
    for game in new.games() {
        assert_eq!(
            game["mine"],
            game["rules"] != "modern",
            "only a backup's games are the player's"
        );
    }
}

#[test]
fn a_game_that_cannot_be_read_fails_the_export() {
    let player = Player::new()
        .with("home/games/a.linefall", game("nes").to_bytes())
        .with("home/games/b.linefall/is a folder", "");
    let message = player.fails(&["export", "all"]);
    assert!(message.ends_with("no backup was written: 1 of the 2 games could not be read\n"));
    assert!(!player.0.path().join("all").exists());
}

#[test]
fn a_damaged_backup_gives_its_other_games_and_fails_with_the_count() {
    let mut backup = fs::read(released("finished.linefall")).unwrap();
    backup[600] ^= 1;
    let player = Player::new().with("all", backup);
    assert!(player.fails(&["import", "all"]).contains("all: Damaged or missing: 1 game."));
    assert_eq!(player.games().len(), 3);
}

#[test]
fn an_import_names_the_settings_that_it_leaves_and_a_flag_takes_them() {
    let old = Player::new().with("home/settings.toml", "[handling]\ndas = 90\narr = '5'\n");
    let new = Player::new()
        .with("all", old.run(&["export", "-"]).stdout)
        .with("home/settings.toml", "[handling]\ndas = 200 # mine\n");
    let settings = || String::from_utf8(new.read("home/settings.toml")).unwrap();

    let told = new.warns(&["import", "all"]);
    assert!(told.contains("yours are kept: handling.das.") && told.contains("--take-settings"));
    assert!(settings().contains("das = 200 # mine") && settings().contains("arr = 5"));
    let printed = new.prints(&["import", "all", "--take-settings"]);
    assert_eq!(printed, "New games: 0. New settings: 1.\n");
    assert!(settings().contains("das = 90 # mine"));
}

#[test]
fn list_gives_all_that_release_0_1_gave_for_its_games_and_who_played_and_won() {
    let mut player = Player::new();
    for file in fs::read_dir(released("home/games")).unwrap().map(Result::unwrap) {
        let name = format!("home/games/{}", file.file_name().display());
        player = player.with(&name, fs::read(file.path()).unwrap());
    }
    let before: Vec<Value> =
        serde_json::from_slice(&fs::read(released("list.json")).unwrap()).unwrap();
    let now = player.games();
    assert_eq!(now.len(), 3);
    for (before, now) in before.iter().zip(&now) {
        for (field, value) in before.as_object().unwrap() {
            if field == "path" {
                assert!(Path::new(now[field].as_str().unwrap()).ends_with(value.as_str().unwrap()));
            } else {
                assert_eq!(now[field], *value, "{field}");
            }
        }
    }
    assert_eq!(player.column("winner"), [json!(null), json!(1), json!(null)]);
    assert_eq!(now[1]["players"][1], json!({"name": "Expert", "kind": "bot"}));
    assert!(player.prints(&["replay", "list"]).contains("you, Expert (won)"));
}

#[cfg(unix)]
#[test]
fn new_files_follow_the_umask() {
    use std::os::unix::fs::PermissionsExt;

    for (umask, mode) in [("022", 0o644), ("077", 0o600)] {
        let player = Player::new().with("all", fs::read(released("finished.linefall")).unwrap());
        let script = format!("umask {umask}; \"$0\" import all && \"$0\" export again");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, LINEFALL]).current_dir(&player.0).env("LINEFALL_HOME", "home");
        assert!(shell.output().unwrap().status.success());
        for name in ["again", "home/settings.toml", player.games()[0]["path"].as_str().unwrap()] {
            let permissions = fs::metadata(player.0.path().join(name)).unwrap().permissions();
            assert_eq!(permissions.mode() & 0o777, mode, "{name}");
        }
    }
}
