//! Stored games, their index, and the player's files.

use linefall_app::store::rules_key;

use super::*;

fn changed(games: &[Replay]) -> Reply {
    Reply::Games { changed: summaries(games), removed: Vec::new() }
}

#[test]
fn a_finished_game_is_reported_with_what_other_writers_have_added() {
    for disk in [Memory::default(), Memory::private()] {
        let mut first = writer(&disk);
        writer(&disk).serve_now(Request::Finish(game(2, 3)));
        let replies = first.serve_now(Request::Finish(game(1, 4)));
        assert_eq!(replies, [changed(&[game(1, 4), game(2, 3)]), Reply::Saved(id(1))]);
        assert_eq!(first.serve_now(Request::Load(id(2))), [Reply::Loaded(id(2), game(2, 3))]);
        assert_eq!(first.serve_now(Request::Load(id(3))), [Reply::Missing(id(3))]);
    }
}

#[test]
fn a_lost_index_does_not_hold_up_the_start_and_a_reload_carries_on_with_it() {
    for disk in [Memory::default(), Memory::private()] {
        let games: Vec<Replay> = (100..160).map(|seed| game(seed, 1)).collect();
        run(&disk, games.iter().cloned().map(Request::Finish));
        disk.take(INDEX).unwrap();

        let replies = run(&disk, [OPEN]);
        let [Reply::Opened(opened), Reply::Indexing { left: 35 }] = &replies[..] else {
            panic!("{replies:?}");
        };
        assert_eq!(opened.history, summaries(&games[35..]));

        let mut reloaded = Store::new(disk.clone());
        assert_eq!(reloaded.serve_now(OPEN).last(), Some(&Reply::Indexing { left: 10 }));
        let replies = reloaded.serve_now(Request::Load(id(100)));
        assert_eq!(replies, [changed(&games[..1]), Reply::Loaded(id(100), game(100, 1))]);
        let replies = reloaded.serve_now(Request::Index);
        assert_eq!(replies, [changed(&games[1..10]), Reply::Indexing { left: 0 }]);
        assert_eq!(reloaded.serve_now(Request::Index), []);

        // With the index whole again, a start reads no game.
        let before = disk.steps();
        assert_eq!(open(&disk).history, summaries(&games));
        assert!(disk.steps() - before < 15);
    }
}

#[test]
fn a_writer_follows_an_index_that_another_has_written_again() {
    let disk = Memory::private();
    let mut idle = writer(&disk);
    idle.serve_now(Request::Finish(game(1, 1)));
    let mut busy = writer(&disk);
    busy.serve_now(Request::Delete(id(1)));
    serve_all(&mut busy, (2..300).map(|seed| Request::Finish(game(seed, 1))));

    let replies = idle.serve_now(Request::Finish(game(300, 1)));
    let [Reply::Games { changed, removed }, Reply::Saved(_)] = &replies[..] else { panic!() };
    assert_eq!((changed.len(), &removed[..]), (299, &[id(1)][..]));
}

#[test]
fn files_that_were_put_in_the_folder_by_hand_must_prove_their_result() {
    let disk = Memory::default();
    let mut boast = game(2, 3);
    boast.tracks[0].tally.lines = 40;
    disk.put("games/Mine.LINEFALL", game(1, 3).to_bytes());
    disk.put("games/._Mine.linefall", "what macOS adds");
    disk.put("games/boast.linefall", boast.to_bytes());
    disk.put("games/future.linefall", "LNFL\x09");

    let (opened, notices) = open_with_notices(&disk);
    assert_eq!(opened.history, summaries(&[game(1, 3)]));
    let [boast_notice, future_notice] = &notices[..] else { panic!("{notices:?}") };
    assert!(boast_notice.contains("set aside as set-aside/boast.linefall"));
    assert!(future_notice.contains("newer version"));
    assert!(disk.files().contains_key("games/future.linefall"));

    let mut store = writer(&disk);
    let name = String::from("boast.linefall");
    assert!(store.serve_now(Request::Refresh).contains(&Reply::SetAside(vec![name.clone()])));
    let replies = store.serve_now(Request::ReadSetAside(name.clone()));
    assert_eq!(replies, [Reply::SetAsideFile { name, bytes: boast.to_bytes() }]);
    let replies = store.serve_now(Request::ReadSetAside("../profile".into()));
    assert!(matches!(replies[..], [Reply::Notice(_)]));
}

#[test]
fn a_deleted_game_goes_with_all_its_copies_and_undo_brings_it_back() {
    let disk = Memory::default();
    disk.put("games/short.linefall", game(1, 2).to_bytes());
    disk.put("games/long.linefall", game(1, 5).to_bytes());
    let mut store = writer(&disk);
    assert_eq!(store.history(), summaries(&[game(1, 5)]));

    let gone = Reply::Games { changed: Vec::new(), removed: vec![id(1)] };
    assert_eq!(store.serve_now(Request::Delete(id(1))), [gone]);
    assert_eq!(open(&disk).history, []);
    assert_eq!(store.serve_now(Request::Undelete(id(1))), [changed(&[game(1, 5)])]);
    assert_eq!(open(&disk).history, summaries(&[game(1, 5)]));
    assert_eq!(store.serve_now(Request::Undelete(id(1))), [Reply::Missing(id(1))]);
}

#[test]
fn games_with_a_blank_note_are_told_apart_by_what_was_played() {
    let disk = Memory::default();
    for pieces in [2, 3, 3] {
        let note = Note { seats: vec![Seat::default()], ..Note::default() };
        run(&disk, [Request::Finish(Replay { note, ..game(1, pieces) })]);
    }
    assert_eq!(open(&disk).history.len(), 2);
}

#[test]
fn a_claim_makes_a_guests_game_or_another_ids_games_the_players() {
    let disk = Memory::default();
    let other = Player::Person(PlayerId(99));
    let mut store = writer(&disk);
    import(&mut store, &played_by(Player::Owner, game(1, 2)).to_bytes());
    import(&mut store, &played_by(other.clone(), game(2, 2)).to_bytes());
    import(&mut store, &played_by(Player::Bot("full".into()), game(3, 2)).to_bytes());
    let owned = || {
        let Opened { history, profile, .. } = open(&disk);
        Vec::from_iter(history.iter().map(|game| profile.owns(&game.boards[0].seat.player)))
    };
    assert_eq!(owned(), [false, false, false]);
    store.serve_now(Request::Claim(id(1)));
    assert_eq!(owned(), [true, false, false]);
    serve_all(&mut store, [Request::Claim(id(2)), Request::Claim(id(3))]);
    assert_eq!(owned(), [true, true, false]);
}

#[test]
fn a_second_writer_takes_the_first_ones_id_and_one_flipped_bit_does_not_lose_it() {
    let disk = Memory::default();
    run(&disk, [Request::Open { new_id: PlayerId(1234) }]);
    let whole = disk.files()["profile"].clone();
    for bit in 0..whole.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        disk.put("profile", bytes);
        assert_eq!(open(&disk).profile.id, PlayerId(1234));
        assert_eq!(disk.files()["profile"], whole);
    }
}

#[test]
fn a_variant_may_have_any_name() {
    let disk = Memory::default();
    let mut expected = BTreeMap::from([(UserFile::LabDraft, "draft".to_owned())]);
    for name in ["wide", "Wide", "../profile", ".hidden", "100%41", "Zoë: a/b"] {
        expected.insert(UserFile::Variant(name.into()), format!("title = '{name}'"));
    }
    for (file, text) in expected.clone() {
        assert_eq!(run(&disk, [Request::Write(file.clone(), Some(text))]), [Reply::Written(file)]);
    }
    assert!(disk.files().contains_key("variants/%2E%2E%2Fprofile.toml"));
    assert_eq!(open(&disk).files, expected);

    disk.put("variants/By Hand.toml", "old");
    run(&disk, [Request::Write(UserFile::Variant("By Hand".into()), None)]);
    assert_eq!(open(&disk).files, expected);
}

#[test]
fn a_rules_key_ignores_layout_and_comments_but_not_numbers() {
    let modern = Rules::builtin("modern").unwrap();
    let key = |text: &str| rules_key(&Rules::parse(text).unwrap());
    let mine = modern.text().replace("title = \"Modern\"", "title = \"Mine\"");
    assert_eq!(rules_key(&modern), "modern");
    assert_eq!(key(&format!("# My own\r\n\r\n{}", mine.replace('\n', "\r\n"))), key(&mine));
    assert_ne!(key(&mine.replace("Mine", "Yours")), key(&mine));
}

#[test]
fn a_summary_has_a_split_for_every_ten_lines() {
    // Each O fills the last two columns of two rows.
    let board = vec!["####..####".to_owned(); 12];
    let setup = Setup { board, queue: "OOOOOO".into(), ..Setup::default() };
    let mut timeline = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
    for second in 1..=6 {
        for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
            timeline.apply(Time::from_millis(second * 1000), input, &mut Log::new());
        }
    }
    let board = &summary(&Replay::new(Note::default(), &[&timeline])).boards[0];
    assert_eq!((board.tally.lines, board.perfect_clears), (12, 1));
    assert_eq!(board.splits, [5000]);
}
