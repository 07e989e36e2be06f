//! Damage at every byte, and a failure or a death at every step.

use std::pin::pin;
use std::task::{Context, Waker};

use super::*;

fn journal() -> String {
    format!("journals/1-{}.journal", id(3))
}

/// Settings, a profile, two games, their index and a dead writer's journal.
fn stocked() -> Memory {
    let disk = Memory::default();
    let mut store = writer(&disk);
    store.serve_now(set("handling.das", Value::Number(133)));
    serve_all(&mut store, [Request::Finish(game(1, 3)), Request::Finish(game(2, 4))]);
    serve_all(&mut store, playing(3, 4));
    disk
}

#[test]
fn a_game_cut_at_any_byte_is_set_aside_and_harms_no_other() {
    let whole = stocked();
    let bytes = &whole.files()[&file_of(1)];
    for length in 0..bytes.len() {
        let disk = copy(&whole);
        disk.put(&file_of(1), &bytes[..length]);
        let (opened, notices) = open_with_notices(&disk);
        let aside = file_of(1).replace("games/", "set-aside/");
        assert_eq!(opened.history, summaries(&[game(2, 4)]));
        assert!(matches!(&notices[..], [notice] if notice.contains(&aside)), "{notices:?}");
        assert_eq!(disk.files()[&aside], &bytes[..length]);
        assert_eq!(open(&disk), opened);
    }
}

#[test]
fn a_cut_or_a_flipped_bit_in_the_index_costs_nothing() {
    let whole = stocked();
    let clean = open(&whole);
    let bytes = &whole.files()[INDEX];
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1 << (place % 8);
        for damaged in [&bytes[..place], &flipped] {
            let disk = copy(&whole);
            disk.put(INDEX, damaged);
            assert_eq!(open(&disk), clean, "byte {place}");
        }
    }
}

#[test]
fn a_damaged_journal_gives_the_pieces_before_the_damage_and_is_kept() {
    let whole = stocked();
    let bytes = &whole.files()[&journal()];
    let mut recovered = Vec::new();
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 4;
        let disk = copy(&whole);
        disk.put(&journal(), flipped.clone());
        let (opened, notices) = open_with_notices(&disk);
        assert_eq!(notices.len(), 1, "byte {place}");
        run(&disk, [Request::Resume(id(3))]);
        assert!(disk.files().values().any(|kept| *kept == flipped), "byte {place}");
        recovered.push(opened.waiting);
    }
    recovered.dedup();
    let after = |pieces| Some(summary(&game(3, pieces)));
    assert_eq!(recovered, [None, after(1), after(2), after(3)]);
}

/// Stocked files with a torn journal and a damaged game.
fn damaged(disk: Memory) -> Memory {
    for (name, bytes) in stocked().files() {
        disk.put(&name, bytes);
    }
    disk.put(&journal(), [&disk.files()[&journal()][..], b"torn"].concat());
    disk.put("games/bad.linefall", "LNFL\x01 damaged");
    disk
}

/// A session that takes every kind of step.
fn session() -> Vec<Request> {
    let mut requests = vec![OPEN, set("handling.arr", Value::Number(0))];
    requests.extend([Request::Resume(id(3)), Request::Suspend]);
    requests.extend(playing(4, 3));
    requests.extend([Request::Finish(lost_game(4)), Request::Import(game(5, 2).to_bytes())]);
    requests.extend([Request::Refresh, Request::Retry]);
    requests
}

/// Checks that what was there, and what `replies` say was stored, is still there, once.
fn assert_nothing_lost(disk: &Memory, replies: &[Reply], case: &str) -> Vec<Summary> {
    let (opened, _) = open_with_notices(disk);
    let mut found = opened.history;
    // A writer that dies as it stores a stopped game leaves it both stored and waiting.
    found.extend(opened.waiting.filter(|waiting| !found.contains(waiting)));
    found.sort_by_key(|game| game.id);
    assert!(found.windows(2).all(|pair| pair[0].id < pair[1].id), "{case}");

    let mut expected = vec![game(1, 3), game(2, 4), game(3, 4)];
    if replies.contains(&Reply::Saved(id(4))) {
        expected.push(lost_game(4));
    }
    if replies.iter().any(|reply| matches!(reply, Reply::Imported(Imported { added: 1, .. }))) {
        expected.push(game(5, 2));
    }
    for game in summaries(&expected) {
        assert!(found.contains(&game), "{case}: game {}", game.seed);
    }
    assert!(opened.settings.contains(&number("handling.das", 133)), "{case}");
    for ending in [&b"torn"[..], b"damaged"] {
        assert!(disk.files().values().any(|bytes| bytes.ends_with(ending)), "{case}");
    }
    found
}

#[test]
fn a_failure_at_any_step_is_reported_and_loses_nothing() {
    let requests = session();
    for new_disk in [Memory::default, Memory::private] {
        let clean = damaged(new_disk());
        run(&clean, requests.clone());
        assert!(clean.steps() > 40);
        for step in 0..clean.steps() {
            for failures in [1, 3, 1000] {
                let case = format!("{failures} failures from step {step}");
                let disk = damaged(new_disk());
                disk.fail(step..step + failures);
                let replies = run(&disk, requests.clone());
                disk.fail(0..0);

                assert_nothing_lost(&disk, &replies, &case);
                let is_saved = replies.contains(&Reply::Saved(id(4)));
                let has_failed = replies.iter().any(|reply| matches!(reply, Reply::NotSaving(_)));
                assert!(is_saved || (has_failed && failures == 1000), "{case}");
                let is_set = open_with_notices(&disk).0.settings.len() == 2;
                assert!(is_set || (has_failed && failures == 1000), "{case}");
            }
        }
    }
}

#[test]
fn a_writer_killed_at_any_step_loses_nothing() {
    let requests = session();
    for new_disk in [Memory::default, Memory::private] {
        let clean = damaged(new_disk());
        run(&clean, requests.clone());
        for steps in 0..=clean.steps() {
            let disk = damaged(new_disk());
            let mut replies = Vec::new();
            let mut pieces = 0;
            {
                let mut writer = pin!(async {
                    let mut store = Store::new(disk.clone());
                    for request in requests.iter().cloned() {
                        let is_piece = matches!(request, Request::Begin(_) | Request::Progress(_));
                        replies.extend(store.serve(request).await);
                        pieces += u32::from(is_piece);
                    }
                });
                for _ in 0..steps {
                    assert!(
                        writer.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending()
                    );
                }
            }
            let case = format!("killed after {steps} steps");
            let found = assert_nothing_lost(&disk, &replies, &case);
            let in_play = found.iter().find(|game| game.id == id(4));
            assert!(in_play.map_or(0, |game| game.boards[0].tally.pieces) >= pieces, "{case}");
        }
    }
}

#[test]
fn a_game_that_is_saved_on_a_second_try_is_in_a_browsers_next_start() {
    for failing in 0..30 {
        let disk = Memory::private();
        let mut store = writer(&disk);
        store.serve_now(Request::Begin(game(1, 1)));
        let index = disk.files()["history-2.index"].clone();
        disk.fail(disk.steps() + failing..disk.steps() + failing + 1);
        let replies = store.serve_now(Request::Finish(game(1, 1)));
        disk.fail(0..0);
        // A browser's append that fails leaves nothing behind.
        if replies.iter().any(|reply| matches!(reply, Reply::NotSaved(_))) {
            disk.put("history-2.index", index);
        }
        store.serve_now(Request::Retry);
        drop(store);
        assert_eq!(open(&disk).history, summaries(&[game(1, 1)]), "step {failing} failed");
    }
}
