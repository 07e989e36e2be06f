//! Exporting and importing.

use super::*;

fn exported() -> Vec<u8> {
    let disk = Memory::default();
    disk.put("settings.toml", "# Theirs\n[handling]\ndas = 90\narr = 0\n");
    run(&disk, [Request::Finish(game(2, 2)), Request::Finish(game(1, 2))]);
    run(&disk, playing(3, 2));
    let before = disk.files();
    let [Reply::Exported(bytes)] = &run(&disk, [Request::ExportAll])[..] else { panic!() };
    assert_eq!(disk.files(), before);
    bytes.clone()
}

fn number(key: &str, number: i64) -> (String, Value) {
    (key.into(), Value::Number(number))
}

#[test]
fn everything_moves_to_an_empty_home_once() {
    let disk = Memory::default();
    let games = summaries(&[game(1, 2), game(2, 2), game(3, 2)]);
    let settings = vec![number("handling.das", 90), number("handling.arr", 0)];
    assert_eq!(run(&disk, [Request::Import(exported())]), [Reply::Imported { games, settings }]);
    assert!(disk.files()["settings.toml"].starts_with(b"# Theirs"));

    let before = disk.files();
    let nothing = Reply::Imported { games: vec![], settings: vec![] };
    assert_eq!(run(&disk, [Request::Import(exported())]), [nothing]);
    assert_eq!(disk.files(), before);
}

#[test]
fn an_import_only_adds() {
    let disk = Memory::default();
    disk.put("games/mine.linefall", game(2, 2).to_bytes());
    run(&disk, [set("handling.das", Value::Number(133))]);
    let (games, settings) = (summaries(&[game(1, 2), game(3, 2)]), vec![number("handling.arr", 0)]);
    assert_eq!(run(&disk, [Request::Import(exported())]), [Reply::Imported { games, settings }]);
    assert_eq!(open(&disk).settings, [number("handling.das", 133), number("handling.arr", 0)]);
}

#[test]
fn an_export_cut_at_any_byte_gives_its_whole_games_and_a_notice() {
    let (bytes, mut counts) = (exported(), Vec::new());
    for length in 0..bytes.len() {
        let replies = run(&Memory::default(), [Request::Import(bytes[..length].into())]);
        let [Reply::Notice(notice), Reply::Imported { games, .. }] = &replies[..] else {
            panic!("{length}: {replies:?}");
        };
        assert!(length <= 4 || notice.contains("cut short"), "{length}: {notice}");
        counts.push(games.len());
    }
    counts.dedup();
    assert_eq!(counts, [0, 1, 2]);
}

#[test]
fn what_cannot_be_imported_is_named_and_leaves_nothing() {
    let mut boast = game(1, 3);
    boast.tracks[0].tally.lines = 40;
    for (bytes, cause) in [
        (boast.to_bytes(), "does not play as recorded"),
        (b"a shopping list".into(), "not a Linefall replay"),
        (b"LNFA\x02".into(), "newer version"),
        (vec![0; linefall_app::store::IMPORT_BYTES + 1], "limit of 256 MB"),
    ] {
        let disk = Memory::default();
        let notices = notices(&run(&disk, [Request::Import(bytes)]));
        assert!(matches!(&notices[..], [notice] if notice.contains(cause)), "{notices:?}");
        assert!(disk.files().is_empty());
    }
}
