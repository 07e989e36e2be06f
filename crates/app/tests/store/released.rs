//! The files that release 0.1 wrote.

use std::fs;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use linefall_engine::matches::Verdict;

use super::*;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-0.1").join(name)
}

fn backup(name: &str) -> Vec<u8> {
    fs::read(data(name)).unwrap()
}

fn home() -> Memory {
    let disk = Memory::default();
    for folder in ["", "games/", "journals/"] {
        for entry in fs::read_dir(data("home").join(folder)).unwrap() {
            let entry = entry.unwrap();
            if entry.path().is_file() {
                let name = format!("{folder}{}", entry.file_name().display());
                disk.put(&name, fs::read(entry.path()).unwrap());
            }
        }
    }
    disk
}

fn browser() -> Memory {
    let dump = fs::read(data("browser-database.json")).unwrap();
    let chunks: BTreeMap<String, String> = serde_json::from_slice(&dump).unwrap();
    let disk = Memory::private();
    for (key, chunk) in chunks {
        let (name, _) = key.split_once('\0').unwrap();
        let earlier = disk.take(name).unwrap_or_default();
        disk.put(name, [earlier, STANDARD.decode(chunk).unwrap()].concat());
    }
    disk
}

/// Each game's title, mode and pieces placed.
fn described(games: &[Summary]) -> Vec<String> {
    let describe =
        |game: &Summary| format!("{} {} {}", game.title, game.mode, game.boards[0].tally.pieces);
    games.iter().map(describe).collect()
}

const STORED: [&str; 3] = ["Modern endless 13", "Modern versus 3", "Narrow endless 12"];

#[test]
fn a_home_folder_opens_whole_and_none_of_its_files_changes() {
    let disk = home();
    let opened = open(&disk);
    assert_eq!(described(&opened.history), STORED);
    assert_eq!(described(opened.waiting.as_slice()), ["Modern sprint 4"]);
    assert_eq!(opened.settings[..2], [number("handling.das", 117), number("game.countdown", 0)]);
    assert_eq!(opened.history[1].verdict, Some(Verdict::Won(1)));
    assert_eq!(opened.history[1].boards[1].seat.player, Player::Bot("expert".into()));
    assert_eq!(opened.history[2].rules, "custom-a5df51cc532415aa");

    let mut store = writer(&disk);
    for game in &opened.history {
        assert!(opened.profile.owns(&game.boards[0].seat.player));
        let [Reply::Loaded(_, replay)] = &store.serve_now(Request::Load(game.id))[..] else {
            panic!("{game:?}");
        };
        assert_eq!(summary(replay), *game);
    }
    for (name, bytes) in home().files() {
        assert_eq!(disk.files()[&name], bytes, "{name}");
    }
}

#[test]
fn a_browsers_database_opens_whole_and_its_waiting_round_goes_on() {
    let disk = browser();
    let opened = open(&disk);
    assert_eq!(described(&opened.history), ["Modern endless 3", "Flash endless 12"]);
    assert!(opened.settings.contains(&("game.ghost".into(), Value::Bool(false))));

    let waiting = opened.waiting.unwrap();
    let mut store = writer(&disk);
    let [Reply::Resumed(_, replay)] = &store.serve_now(Request::Resume(waiting.id))[..] else {
        panic!("{waiting:?}");
    };
    assert_eq!((waiting.boards.len(), waiting.boards[0].tally.pieces), (2, 2));
    assert_eq!(store.serve_now(Request::Suspend), [Reply::Waiting(Some(waiting.clone()))]);
    serve_all(&mut store, [Request::Resume(waiting.id), Request::Finish(replay.clone())]);
    assert_eq!(open(&disk).history[2..], [waiting]);
}

#[test]
fn two_backups_of_one_game_give_it_once_in_either_order_and_keep_its_old_id() {
    let listed: Vec<serde_json::Value> = serde_json::from_slice(&backup("list.json")).unwrap();
    let both = ["unfinished.linefall", "finished.linefall"];
    for names in [both, [both[1], both[0]]] {
        let disk = Memory::default();
        let mut store = writer(&disk);
        assert_eq!(import(&mut store, &backup(names[0])).added, 4);
        import(&mut store, &backup(names[1]));

        let history = open(&disk).history;
        assert_eq!(history.len(), 4);
        for (game, listed) in history.iter().zip(&listed) {
            assert_eq!(listed["id"], store.listed_id(game.id).to_string());
            assert_eq!(listed["score"], game.boards[0].tally.score);
        }
        assert_eq!(disk.files()["settings.toml"], home().files()["settings.toml"]);
    }
}

#[test]
fn importing_a_backup_at_home_keeps_the_offer_to_resume_until_the_game_has_ended() {
    let disk = home();
    let mut store = writer(&disk);
    assert_eq!(import(&mut store, &backup("unfinished.linefall")).known, 4);
    assert_eq!(described(&open(&disk).history), STORED);
    assert!(open(&disk).waiting.is_some());

    assert_eq!(import(&mut store, &backup("finished.linefall")).added, 1);
    assert_eq!((open(&disk).history.len(), open(&disk).waiting), (4, None));
}

#[test]
fn one_flipped_bit_in_a_backup_costs_at_most_one_game() {
    let whole = backup("finished.linefall");
    // With the games here already, an import need not verify them, and the test is quick.
    let mut store = writer(&Memory::default());
    import(&mut store, &whole);
    let start = (0..16 * 8).map(|bit| (bit / 8, bit % 8));
    let rest = (16..whole.len()).step_by(3).map(|place| (place, place % 8));
    for (place, bit) in start.chain(rest) {
        let mut bytes = whole.clone();
        bytes[place] ^= 1 << bit;
        let imported = import(&mut store, &bytes);
        assert!(imported.damaged <= 1, "byte {place}");
        assert_eq!(imported.known + imported.damaged, 4, "byte {place}");
    }
}
