//! Resuming.

use linefall_engine::Rng;

use super::*;

#[test]
fn every_ruleset_comes_back_as_it_stood_after_any_step() {
    for (name, boards) in Rules::names().map(|name| (name, 1)).chain([("modern", 2)]) {
        let rules = Rules::builtin(name).unwrap();
        let mut timelines = vec![Timeline::new(&rules, &Setup::default()).unwrap(); boards];
        let snapshot = |timelines: &[Timeline]| {
            Replay::new(Note::default(), &timelines.iter().collect::<Vec<_>>())
        };
        let (mut rng, mut now) = (Rng::new(7, 0), Time::ZERO);
        let mut last = snapshot(&timelines);
        let mut requests = vec![Request::Begin(last.clone())];
        for _ in 0..12 {
            for _ in 0..6 {
                now = now + Time::from_micros(rng.below(300_000) as u64);
                for timeline in &mut timelines {
                    let button = Button::ALL[rng.below(8)];
                    let held = timeline.game().buttons_down().has(button);
                    let input = if held { Input::Release(button) } else { Input::Press(button) };
                    timeline.apply(now, input, &mut Log::new());
                    timeline.apply(
                        now,
                        Input::Garbage((boards == 1 && rng.below(20) == 0).into()),
                        &mut Log::new(),
                    );
                }
            }
            let next = snapshot(&timelines);
            requests.push(progress(&last, &next));
            last = next;

            let disk = Memory::default();
            assert_eq!(run(&disk, requests.clone()), []);
            let opened = open(&disk);
            if timelines.iter().any(|timeline| timeline.game().is_over()) {
                assert_eq!(opened.history, [Summary::of(&last)], "{name}");
            } else {
                assert_eq!(opened.unfinished.as_ref(), Some(&last), "{name}");
                last.verify().unwrap();
            }
        }
    }
}

#[test]
fn the_newest_dead_journal_is_offered_and_older_ones_are_stored() {
    let disk = Memory::default();
    for seed in 1..=11 {
        run(&disk, playing(seed, 2));
    }
    let mut alive = Store::new(disk.clone());
    serve_all(&mut alive, playing(12, 2));
    let opened = open(&disk);
    assert_eq!(opened.unfinished, Some(game(11, 2)));
    assert_eq!(opened.history, summaries(&(1..=10).map(|seed| game(seed, 2)).collect::<Vec<_>>()));
}

#[test]
fn an_offer_belongs_to_one_writer_until_it_is_shelved() {
    let disk = Memory::default();
    run(&disk, playing(1, 2));
    let mut first = Store::new(disk.clone());
    first.serve_now(Request::Open);
    assert_eq!(open(&disk), Opened::default());
    assert_eq!(first.serve_now(Request::Shelve), [Reply::Saved(Summary::of(&game(1, 2)))]);
    assert!(disk.files().keys().all(|name| !name.starts_with("journals/")));
}

#[test]
fn an_adopted_game_goes_on_in_one_journal_and_can_be_undone() {
    let disk = Memory::default();
    run(&disk, playing(1, 2));
    let resume = |pieces| [Request::Open, Request::Adopt, Request::Begin(game(1, pieces))];
    run(&disk, resume(2).into_iter().chain([progress(&game(1, 2), &game(1, 3))]));
    assert_eq!(open(&disk), Opened { unfinished: Some(game(1, 3)), ..Opened::default() });
    run(&disk, resume(3).into_iter().chain([Request::Begin(game(1, 1))]));
    assert_eq!(open(&disk), Opened { unfinished: Some(game(1, 1)), ..Opened::default() });
}

#[test]
fn a_game_that_had_ended_is_stored_and_not_offered() {
    let disk = Memory::default();
    run(&disk, playing(1, 20));
    assert!(game(1, 20).tracks[0].tally.outcome.is_some());
    assert_eq!(open(&disk), Opened { history: summaries(&[game(1, 20)]), ..Opened::default() });
}

#[test]
fn a_game_with_nothing_in_it_leaves_nothing() {
    let disk = Memory::default();
    run(&disk, [Request::Begin(game(1, 0)), Request::Discard]);
    assert!(disk.files().is_empty());
    run(&disk, [Request::Begin(game(1, 0))]);
    assert_eq!(open(&disk), Opened::default());
    assert!(disk.files().is_empty());
}

#[test]
fn a_newer_versions_journal_stays_in_place() {
    let disk = Memory::default();
    disk.put("journals/1.journal", "LNFJ\x02 anything");
    run(&disk, playing(1, 1));
    let opened = open(&disk);
    assert!(opened.notices[0].contains("newer version"), "{opened:?}");
    assert_eq!(opened.unfinished, Some(game(1, 1)));
    assert_eq!(disk.files()["journals/1.journal"], b"LNFJ\x02 anything");
}
