//! Exporting and importing.

use linefall_app::store::{ExportError, IMPORT_BYTES};

use super::*;

fn variant(name: &str) -> UserFile {
    UserFile::Variant(name.into())
}

fn write(file: UserFile, text: &str) -> Request {
    Request::Write(file, Some(text.into()))
}

/// Settings with a comment, two files, two games and a waiting game.
fn home() -> Memory {
    let disk = Memory::default();
    disk.put("settings.toml", "# Theirs\n[handling]\ndas = 90\narr = 0\n");
    let mut store = writer(&disk);
    serve_all(&mut store, [write(UserFile::LabDraft, "draft"), write(variant("wide"), "rules")]);
    serve_all(&mut store, [Request::Finish(game(2, 2)), Request::Finish(game(1, 2))]);
    serve_all(&mut store, playing(3, 2));
    disk
}

/// A store of someone who has yet to play.
fn newcomer(disk: &Memory) -> Store<Memory> {
    let mut store = Store::new(disk.clone());
    store.serve_now(Request::Open { new_id: PlayerId(500) });
    store
}

#[test]
fn everything_moves_to_a_new_home_once_and_is_the_players_own() {
    let backup = export(&mut writer(&home()));
    let disk = Memory::default();
    let mut store = newcomer(&disk);
    let settings = vec![number("handling.das", 90), number("handling.arr", 0)];
    let first = Imported {
        added: 3,
        variants: 1,
        adopted_settings: settings.clone(),
        ..Imported::default()
    };
    assert_eq!(import(&mut store, &backup), first);

    let opened = open(&disk);
    assert_eq!(opened.history, summaries(&[game(1, 2), game(2, 2), game(3, 2)]));
    assert_eq!(opened.files, open(&home()).files);
    assert_eq!(opened.profile.id, PlayerId(500));
    assert!(opened.profile.owns(&Player::Person(ME)));
    assert!(disk.files()["settings.toml"].starts_with(b"# Theirs"));

    let before = disk.files();
    let again = Imported { known: 3, offered_settings: settings, ..Imported::default() };
    assert_eq!(import(&mut store, &backup), again);
    assert_eq!(disk.files(), before);
}

#[test]
fn an_import_replaces_none_of_the_players_files() {
    let backup = export(&mut writer(&home()));
    let disk = Memory::default();
    let mut store = writer(&disk);
    serve_all(&mut store, [write(UserFile::LabDraft, "mine"), write(variant("wide"), "mine")]);
    import(&mut store, &backup);
    let before = disk.files();
    import(&mut store, &backup);
    assert_eq!(disk.files(), before);

    let expected =
        [(UserFile::LabDraft, "mine"), (variant("wide"), "mine"), (variant("wide 2"), "rules")];
    assert_eq!(open(&disk).files, BTreeMap::from(expected.map(|(file, text)| (file, text.into()))));
    assert_eq!(disk.files()["set-aside/lab-draft.txt"], b"draft");
}

#[test]
fn a_backup_holds_games_that_are_waiting_being_played_or_unsaved() {
    let disk = Memory::default();
    let mut other_tab = writer(&disk);
    serve_all(&mut other_tab, playing(1, 3));
    let mut store = writer(&disk);
    disk.fail(0..usize::MAX);
    store.serve_now(Request::Finish(game(2, 2)));
    disk.fail(0..0);
    serve_all(&mut store, playing(3, 2));
    run(&disk, playing(4, 2));

    let before = disk.files();
    let backup = export(&mut store);
    assert_eq!(disk.files(), before);
    let mut elsewhere = writer(&Memory::default());
    import(&mut elsewhere, &backup);
    assert_eq!(elsewhere.history(), summaries(&[game(1, 3), game(2, 2), game(3, 2), game(4, 2)]));
}

#[test]
fn a_browser_that_denies_storage_still_exports_what_was_played() {
    let disk = Memory::private();
    disk.fail(0..usize::MAX);
    let mut store = Store::new(disk);
    let replies = store.serve_now(OPEN);
    assert!(matches!(replies[..], [Reply::NotSaving(_), Reply::Opened(_)]), "{replies:?}");
    store.serve_now(Request::Finish(game(1, 3)));

    let disk = Memory::default();
    assert_eq!(import(&mut newcomer(&disk), &export(&mut store)).added, 1);
    assert!(open(&disk).profile.owns(&Player::Person(ME)));
}

#[test]
fn a_backup_is_whole_or_fails_whichever_read_fails() {
    let disk = home();
    let mut store = writer(&disk);
    let start = disk.steps();
    let whole = export(&mut store);
    let steps = disk.steps() - start;
    let mut errors = Vec::new();
    for step in 0..steps {
        disk.fail(disk.steps() + step..disk.steps() + step + 1);
        match store.serve_now(Request::Export).pop() {
            Some(Reply::Exported(Ok(backup))) => assert_eq!(backup.bytes, whole),
            Some(Reply::Exported(Err(error))) => errors.push(error),
            other => panic!("{other:?}"),
        }
    }
    // Only the lock is not needed.
    assert_eq!(errors.len(), steps - 1);
    assert!(errors.contains(&ExportError::Games { unreadable: 1, all: 3 }));
}

#[test]
fn an_unfinished_and_a_finished_copy_are_one_game_in_either_order() {
    let disk = Memory::default();
    run(&disk, playing(1, 3));
    let mut store = writer(&disk);
    let unfinished = export(&mut store);
    assert_eq!(import(&mut store, &unfinished).known, 1);
    assert_eq!(open(&disk).waiting, Some(summary(&game(1, 3))));
    assert_eq!(open(&disk).history, []);

    serve_all(&mut store, [Request::Resume(id(1)), Request::Finish(lost_game(1))]);
    let finished = export(&mut store);
    for backups in [[&unfinished, &finished], [&finished, &unfinished]] {
        let disk = Memory::default();
        for backup in backups {
            import(&mut writer(&disk), backup);
        }
        assert_eq!(open(&disk).history, summaries(&[lost_game(1)]));
        assert_eq!(disk.files().keys().filter(|name| name.starts_with("games/")).count(), 1);
    }
}

#[test]
fn a_single_replay_is_a_guests_unless_a_backup_says_that_it_is_the_players() {
    let own = |pieces| played_by(Player::Owner, game(1, pieces));
    let source = Memory::default();
    run(&source, [Request::Finish(own(2))]);
    let backup = export(&mut writer(&source));
    let single = own(4).to_bytes();

    let mut store = writer(&Memory::default());
    assert_eq!(import(&mut store, &single).single, Some(id(1)));
    assert_eq!(store.history(), summaries(&[played_by(Player::Guest, game(1, 4))]));
    for files in [[&single, &backup], [&backup, &single]] {
        let mut store = writer(&Memory::default());
        for file in files {
            import(&mut store, file);
        }
        assert_eq!(store.history(), summaries(&[own(4)]));
    }
}

#[test]
fn importing_a_backup_mends_a_damaged_game() {
    let disk = home();
    let mut store = writer(&disk);
    let backup = export(&mut store);
    let mut bytes = disk.files()[&file_of(1)].clone();
    bytes[20] ^= 1;
    disk.put(&file_of(1), bytes);
    assert_eq!(import(&mut store, &backup).added, 1);
    assert_eq!(store.serve_now(Request::Load(id(1))), [Reply::Loaded(id(1), game(1, 2))]);
}

#[test]
fn one_flipped_bit_costs_at_most_one_game_and_nothing_else() {
    let backup = export(&mut writer(&home()));
    for place in 0..backup.len() {
        // Every bit of the start, where the version and a length are, and one of each later byte.
        let bits = if place < 16 { 0..8 } else { place % 8..place % 8 + 1 };
        for bit in bits {
            let mut bytes = backup.clone();
            bytes[place] ^= 1 << bit;
            let disk = Memory::default();
            let imported = import(&mut newcomer(&disk), &bytes);
            assert!(imported.damaged <= 1, "byte {place}");
            assert_eq!(imported.added + imported.damaged, 3, "byte {place}");
            let opened = open(&disk);
            assert_eq!((opened.settings.len(), opened.files.len()), (2, 2), "byte {place}");
            assert!(opened.profile.owns(&Player::Person(ME)), "byte {place}");
        }
    }
}

#[test]
fn a_backup_cut_at_any_byte_gives_its_whole_games_and_counts_the_rest() {
    let backup = export(&mut writer(&home()));
    let mut counts = Vec::new();
    for length in 0..backup.len() {
        let imported = import(&mut Store::new(Memory::default()), &backup[..length]);
        counts.push((imported.added, imported.damaged));
    }
    counts.dedup();
    assert_eq!(counts, [(0, 0), (0, 3), (1, 2), (2, 1), (3, 0)]);
}

#[test]
fn what_cannot_be_imported_is_named_and_adds_nothing() {
    let mut boast = game(1, 3);
    boast.tracks[0].tally.lines = 40;
    let false_frames = [b"LNFA\x02".to_vec(), b"\0\0\x08\0sum!LNFL".repeat(100_000)].concat();
    for (bytes, cause) in [
        (boast.to_bytes(), "does not play as recorded"),
        (b"a shopping list".into(), "not a Linefall replay"),
        (b"LNFA\x03".into(), "newer version"),
        (false_frames, "damaged"),
        (vec![0; IMPORT_BYTES + 1], "limit of 256 MB"),
    ] {
        let replies = run(&Memory::default(), [Request::Import(bytes)]);
        assert!(
            matches!(&notices(&replies)[..], [notice] if notice.contains(cause)),
            "{replies:?}"
        );
        assert_eq!(replies.last(), Some(&Reply::Imported(Imported::default())));
    }
}
