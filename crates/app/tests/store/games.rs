//! The history and its index.

use super::*;

#[test]
fn an_id_never_changes() {
    let game = game(1_800_000_000_000, 3);
    assert_eq!(Summary::of(&game).id.to_string(), "1800000000000-0c5df910177dfbe9");
    assert_eq!(Summary::of(&Replay::from_bytes(&game.to_bytes()).unwrap()), Summary::of(&game));
}

#[test]
fn a_rules_key_follows_the_rules_and_not_how_they_were_saved() {
    let builtin = Rules::builtin("flash").unwrap();
    let key = |text: &str| Summary::rules_key(&Rules::parse(text).unwrap());
    let text = builtin.text();
    assert_eq!(Summary::rules_key(&builtin), "flash");
    assert_eq!(key(text), key(&format!("\u{feff}# My copy\n\n{text}").replace('\n', "\r\n")));
    assert_ne!(key(text), key(&text.replace("gravity_frames = 10", "gravity_frames = 11")));
}

#[test]
fn a_start_reads_no_game_however_many_there_are() {
    let steps = |games: u64| {
        let disk = Memory::default();
        run(&disk, (0..games).rev().map(|seed| Request::Finish(game(seed, 1))));
        assert!(open(&disk).history.iter().map(|game| game.played_at).eq(0..games));
        let before = disk.steps();
        open(&disk);
        disk.steps() - before
    };
    assert_eq!(steps(100), steps(1));
}

#[test]
fn files_dropped_in_by_hand_are_found_and_loaded_once() {
    let disk = Memory::default();
    let mut store = Store::new(disk.clone());
    store.serve_now(Request::Finish(game(2, 2)));
    disk.put("games/Zoë's best.LINEFALL", game(1, 3).to_bytes());
    disk.put("games/a copy.linefall", game(2, 2).to_bytes());
    disk.put("games/notes.txt", "mine");
    disk.put("games/._a copy.linefall", "the system's");
    let history = summaries(&[game(1, 3), game(2, 2)]);
    assert_eq!(store.serve_now(Request::Refresh), [Reply::History(history.clone())]);
    let id = history[0].id.clone();
    assert_eq!(run(&disk, [Request::Load(id.clone())]), [Reply::Loaded(id, game(1, 3))]);
}

#[test]
fn a_dropped_file_with_a_false_result_is_set_aside() {
    let (disk, mut boast) = (Memory::default(), game(1, 3));
    boast.tracks[0].tally.score = 999_999;
    disk.put("games/\x1b[31m.linefall", boast.to_bytes());
    let opened = open(&disk);
    assert_eq!(opened.history, []);
    assert!(opened.notices[0].contains("does not play as recorded"));
    assert!(!opened.notices[0].contains('\x1b'));
}

#[test]
fn a_newer_versions_game_stays_in_place_even_under_the_name_we_want() {
    let (disk, name) = (Memory::default(), file_of(&game(1, 1)));
    disk.put(&name, "LNFL\x09 anything");
    let replies = run(&disk, [Request::Open, Request::Finish(game(1, 1)), Request::Refresh]);
    assert!(matches!(&notices(&replies)[..], [once] if once.contains("newer version")));
    assert_eq!(replies.last(), Some(&Reply::History(summaries(&[game(1, 1)]))));
    assert_eq!(disk.files()[&name], b"LNFL\x09 anything");
}

#[test]
fn damage_that_keeps_the_length_shows_on_loading() {
    let (disk, name) = (Memory::default(), file_of(&game(1, 1)));
    let load = || run(&disk, [Request::Load(Summary::of(&game(1, 1)).id)]);
    for aside in ["set-aside/1-", "set-aside/2-1-"] {
        run(&disk, [Request::Finish(game(1, 1))]);
        disk.put(&name, vec![0; game(1, 1).to_bytes().len()]);
        assert!(matches!(&load()[..], [Reply::Notice(notice)] if notice.contains(aside)));
    }
    assert!(matches!(&load()[..], [Reply::Notice(notice)] if notice.contains("no longer")));
    assert_eq!(open(&disk), Opened::default());
}

#[test]
fn a_start_trusts_a_private_index_only_while_it_is_whole() {
    const INDEX: &str = "history-1.index";
    let disk = Memory::private();
    run(&disk, [Request::Finish(game(1, 1))]);
    disk.put(&file_of(&game(2, 1)), game(2, 1).to_bytes());
    let (index, both) = (disk.files()[INDEX].clone(), summaries(&[game(1, 1), game(2, 1)]));
    assert_eq!(open(&disk).history, both[..1]);
    assert_eq!(run(&disk, [Request::Refresh]), [Reply::History(both.clone())]);
    for damaged in [vec![], [&index[..], b"torn"].concat()] {
        disk.put(INDEX, damaged);
        assert_eq!(open(&disk).history, both);
    }
}

#[test]
fn a_game_that_a_private_index_lacks_is_not_called_saved() {
    for step in 0..5 {
        let disk = Memory::private();
        run(&disk, [Request::Finish(game(1, 1))]);
        disk.fail(disk.steps() + step..usize::MAX);
        let saved = matches!(run(&disk, [Request::Finish(game(2, 1))])[..], [Reply::Saved(_)]);
        disk.fail(0..0);
        assert_eq!(saved, step == 4);
        assert!(!saved || open(&disk).history.len() == 2);
    }
}
