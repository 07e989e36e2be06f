//! Files cut at every byte, a failure at every step, and writers that interleave.

use std::pin::{Pin, pin};
use std::task::{Context, Waker};

use proptest::prelude::*;

use super::*;

const JOURNAL: &str = "journals/1.journal";

/// Settings, two games, their index and a dead writer's journal.
fn stocked() -> Memory {
    let disk = Memory::default();
    run(
        &disk,
        [set("handling.das", Value::Number(133)), set("look.theme", Value::Text("dusk".into()))],
    );
    run(&disk, [Request::Finish(game(1, 3)), Request::Finish(game(2, 4))]);
    run(&disk, playing(3, 4));
    disk
}

fn copy(disk: &Memory) -> Memory {
    let copy = Memory::default();
    disk.files().into_iter().for_each(|(name, bytes)| copy.put(&name, bytes));
    copy
}

fn poll(future: Pin<&mut impl Future>) -> bool {
    future.poll(&mut Context::from_waker(Waker::noop())).is_ready()
}

#[test]
fn a_file_cut_at_any_byte_is_kept_and_harms_no_other() {
    let whole = stocked();
    let (files, clean) = (whole.files(), open(&whole));
    assert_eq!(files.len(), 5);
    // Where each step of the journal ends.
    let ends = (0..=4).map(|pieces| {
        let disk = Memory::default();
        run(&disk, playing(3, pieces));
        disk.files()[JOURNAL].len()
    });
    let ends: Vec<_> = ends.collect();

    for (name, bytes) in &files {
        for cut in (0..bytes.len()).map(|length| &bytes[..length]) {
            let case = format!("{name} cut to {} bytes", cut.len());
            let disk = copy(&whole);
            disk.put(name, cut);
            let (opened, after) = (open(&disk), disk.files());

            let is_index = |name: &str| name.ends_with(".index");
            for (other, bytes) in files.iter().filter(|(other, _)| *other != name) {
                assert!(is_index(other) || after.get(other) == Some(bytes), "{case}: {other}");
            }
            let aside = after.iter().find(|(name, _)| name.starts_with("set-aside/"));
            if let Some((place, kept)) = aside {
                assert_eq!(kept, cut, "{case}");
                assert!(
                    matches!(&opened.notices[..], [notice] if notice.contains(place)),
                    "{case}"
                );
            } else {
                // Only a cut between two records, or one that leaves TOML, cannot be seen.
                let empty_journal = name == JOURNAL && cut.len() == ends[0];
                let stays = after.get(name).is_some_and(|now| now == cut);
                assert!(stays || is_index(name) || empty_journal, "{case}");
                assert!(!name.starts_with("games/"), "{case}");
                assert!(name != JOURNAL || ends.contains(&cut.len()), "{case}");
            }

            let mut history = clean.history.clone();
            history.retain(|game| !name.contains(&game.id.to_string()));
            assert_eq!(opened.history, history, "{case}");
            let pieces =
                ends[1..].iter().filter(|&&end| name != JOURNAL || end <= cut.len()).count();
            assert_eq!(opened.unfinished, (pieces > 0).then(|| game(3, pieces as u64)), "{case}");
            assert!(name == "settings.toml" || opened.settings == clean.settings, "{case}");
            assert_eq!(open(&disk), Opened { notices: vec![], ..opened }, "{case}");
        }
    }
}

#[test]
fn a_changed_byte_in_the_index_or_a_journal_gives_no_wrong_game() {
    let whole = stocked();
    let history = open(&whole).history;
    for name in ["history-1.index", JOURNAL] {
        for place in 0..whole.files()[name].len() {
            let (disk, mut bytes) = (copy(&whole), whole.files()[name].clone());
            bytes[place] ^= 1;
            disk.put(name, bytes.clone());
            let opened = open(&disk);
            assert_eq!((opened.notices.len(), &opened.history), (1, &history), "{name} {place}");
            assert!(opened.unfinished.is_none_or(|found| (1..=4).any(|n| found == game(3, n))));
            assert!(disk.files().values().any(|kept| *kept == bytes));
        }
    }
}

/// Stocked files with a torn journal and a damaged game, and a session that takes every kind of step.
fn session() -> (Memory, Vec<Request>) {
    let disk = stocked();
    disk.put(JOURNAL, [&disk.files()[JOURNAL][..], b"torn"].concat());
    disk.put("games/bad.linefall", "LNFL\x01 damaged");
    let mut requests = vec![Request::Open, set("handling.arr", Value::Number(0)), Request::Shelve];
    requests.extend(playing(4, 3));
    requests.extend([Request::Finish(game(4, 4)), Request::Import(game(5, 2).to_bytes())]);
    (disk, requests)
}

/// Checks that what was there, and what `replies` say was saved, is still there, once.
fn assert_nothing_lost(disk: &Memory, replies: &[Reply], case: &str) -> Vec<Summary> {
    let opened = open(disk);
    let mut found = opened.history;
    found.extend(opened.unfinished.as_ref().map(Summary::of));
    let saved = replies.iter().flat_map(|reply| match reply {
        Reply::Saved(game) => vec![game.clone()],
        Reply::Imported { games, .. } => games.clone(),
        _ => vec![],
    });
    for game in summaries(&[game(1, 3), game(2, 4), game(3, 4)]).into_iter().chain(saved) {
        assert!(found.contains(&game), "{case}: {game:?}");
    }
    found.sort_by_key(|game| game.played_at);
    assert!(found.windows(2).all(|pair| pair[0].played_at < pair[1].played_at), "{case}");
    assert!(opened.settings.contains(&("handling.das".into(), Value::Number(133))), "{case}");
    for ending in [&b"torn"[..], b"damaged"] {
        assert!(disk.files().values().any(|bytes| bytes.ends_with(ending)), "{case}");
    }
    found
}

#[test]
fn a_failure_at_any_step_is_reported_and_loses_nothing() {
    let (start, requests) = session();
    let clean = copy(&start);
    run(&clean, requests.clone());
    assert!(clean.steps() > 40);
    for (step, length) in (0..clean.steps()).flat_map(|step| [1, 2, 1000].map(|n| (step, n))) {
        let case = format!("{length} failures from step {step}");
        let disk = copy(&start);
        disk.fail(step..step + length);
        let (mut store, mut all) = (Store::new(disk.clone()), Vec::new());
        let mut set_failed = false;
        for request in &requests {
            let replies = store.serve_now(request.clone());
            let failed = replies.iter().any(|reply| matches!(reply, Reply::NotSaving(_)));
            match request {
                Request::Open => assert!(matches!(replies.last(), Some(Reply::Opened { .. }))),
                Request::Set(_) => set_failed = failed,
                Request::Finish(_) => assert!(failed || matches!(replies[..], [Reply::Saved(_)])),
                _ => {}
            }
            all.extend(replies);
        }
        drop(store);
        disk.fail(0..0);
        let found = assert_nothing_lost(&disk, &all, &case);
        assert_eq!(open(&disk).settings.len(), if set_failed { 2 } else { 3 }, "{case}");
        if length < 1000 {
            // The journal mends itself, so the game in play is at most a piece behind.
            assert!(
                found.iter().any(|game| game.played_at == 4 && game.tally.pieces >= 2),
                "{case}"
            );
        }
    }
}

#[test]
fn a_writer_killed_at_any_step_loses_nothing() {
    let (start, requests) = session();
    for steps in 0.. {
        let (disk, mut replies, mut pieces) = (copy(&start), Vec::new(), 0);
        let done = {
            let mut writer = pin!(async {
                let mut store = Store::new(disk.clone());
                for request in requests.iter().cloned() {
                    let piece = matches!(request, Request::Progress(_));
                    replies.extend(store.serve(request).await);
                    pieces += u32::from(piece);
                }
            });
            (0..steps).any(|_| poll(writer.as_mut()))
        };
        let found = assert_nothing_lost(&disk, &replies, &format!("killed after {steps}"));
        let kept =
            found.iter().find(|game| game.played_at == 4).map_or(0, |game| game.tally.pieces);
        assert!(kept >= pieces, "killed after {steps}");
        if done {
            return assert!(steps > 40);
        }
    }
}

#[test]
fn with_storage_denied_games_can_still_be_watched_and_exported() {
    let disk = Memory::default();
    disk.fail(0..usize::MAX);
    let mut store = Store::new(disk.clone());
    let denied = Reply::NotSaving("the disk is full".into());
    let empty = Reply::Opened { settings: vec![], history: vec![], unfinished: None };
    assert_eq!(store.serve_now(Request::Open), [denied.clone(), empty]);
    assert_eq!(serve_all(&mut store, playing(1, 3)), std::slice::from_ref(&denied));
    assert_eq!(store.serve_now(Request::Finish(game(1, 3))), [denied]);

    let id = Summary::of(&game(1, 3)).id;
    assert_eq!(store.serve_now(Request::Load(id.clone())), [Reply::Loaded(id, game(1, 3))]);
    let Some(Reply::Exported(bytes)) = store.serve_now(Request::ExportAll).pop() else { panic!() };
    let elsewhere = Memory::default();
    run(&elsewhere, [Request::Import(bytes)]);
    assert_eq!(open(&elsewhere).history, summaries(&[game(1, 3)]));

    disk.fail(0..0);
    store.serve_now(Request::Finish(game(2, 1)));
    assert_eq!(open(&disk).history, summaries(&[game(1, 3), game(2, 1)]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn two_writers_in_any_order_lose_nothing(turns in prop::collection::vec(any::<bool>(), 0..200)) {
        let disk = stocked();
        let writer = async |seed: u64| {
            let mut store = Store::new(disk.clone());
            let mut requests = vec![Request::Open, Request::Shelve];
            requests.extend(playing(seed, 2));
            requests.extend([set(&format!("key{seed}"), Value::Bool(true)), Request::Open]);
            requests.extend([Request::Finish(game(seed, 3)), Request::Refresh]);
            for request in requests {
                for reply in store.serve(request).await {
                    assert!(!matches!(reply, Reply::Notice(_) | Reply::NotSaving(_)), "{reply:?}");
                    if let Reply::Opened { unfinished: Some(offered), .. } = reply {
                        assert_eq!(offered, game(3, 4), "a live journal was offered");
                    }
                }
            }
        };
        let mut writers = vec![Box::pin(writer(4)), Box::pin(writer(5))];
        let mut turns = turns.into_iter().chain([false, true].into_iter().cycle());
        while !writers.is_empty() {
            let turn = usize::from(turns.next().unwrap()) % writers.len();
            if poll(writers[turn].as_mut()) {
                drop(writers.remove(turn));
            }
        }
        let opened = open(&disk);
        let all = [game(1, 3), game(2, 4), game(3, 4), game(4, 3), game(5, 3)];
        prop_assert_eq!(opened.history, summaries(&all));
        prop_assert_eq!((opened.settings.len(), opened.unfinished), (4, None));
    }
}
