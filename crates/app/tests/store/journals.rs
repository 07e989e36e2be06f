//! Games in play, waiting games, and unsaved games.

use linefall_engine::Match;
use linefall_engine::matches::Format;

use super::*;

fn waiting(game: &Replay) -> Reply {
    Reply::Waiting(Some(summary(game)))
}

fn journals(disk: &Memory) -> Vec<String> {
    disk.files().into_keys().filter(|name| name.starts_with("journals/")).collect()
}

#[test]
fn a_game_is_offered_to_every_writer_once_its_own_is_gone_and_only_one_gets_it() {
    let disk = Memory::default();
    let mut player = writer(&disk);
    assert_eq!(serve_all(&mut player, playing(1, 3)), []);
    assert_eq!(open(&disk).waiting, None);
    assert_eq!(run(&disk, [Request::Resume(id(1))]), [Reply::Missing(id(1))]);
    drop(player);

    let mut first = writer(&disk);
    let mut second = writer(&disk);
    assert!(first.serve_now(Request::Refresh).contains(&waiting(&game(1, 3))));
    assert_eq!(second.serve_now(Request::Resume(id(1))), [Reply::Resumed(id(1), game(1, 3))]);
    assert_eq!(first.serve_now(Request::Resume(id(1))), [Reply::Missing(id(1))]);

    second.serve_now(progress(&game(1, 3), &game(1, 4)));
    assert_eq!(second.serve_now(Request::Suspend), [waiting(&game(1, 4))]);
    assert_eq!(first.serve_now(Request::Resume(id(1))), [Reply::Resumed(id(1), game(1, 4))]);
    first.serve_now(Request::Finish(game(1, 5)));
    assert_eq!(open(&disk).history, summaries(&[game(1, 5)]));
    assert_eq!(journals(&disk), [""; 0]);
}

#[test]
fn a_new_game_moves_the_waiting_one_into_the_history_and_an_undo_does_not() {
    let disk = Memory::default();
    let mut store = writer(&disk);
    serve_all(&mut store, playing(2, 4));
    run(&disk, playing(1, 3));
    assert_eq!(store.serve_now(Request::Begin(game(2, 2))), []);
    store.serve_now(Request::Discard);
    assert_eq!(open(&disk).waiting, Some(summary(&game(1, 3))));

    let games = Reply::Games { changed: summaries(&[game(1, 3)]), removed: Vec::new() };
    assert_eq!(store.serve_now(Request::Begin(game(3, 1))), [games, Reply::Waiting(None)]);
}

#[test]
fn of_several_waiting_games_the_last_is_offered_and_one_that_is_over_never_is() {
    let disk = Memory::default();
    let mut writers = Vec::new();
    for snapshot in [game(1, 2), game(2, 2), lost_game(3), game(4, 0)] {
        let mut store = writer(&disk);
        store.serve_now(Request::Begin(snapshot));
        writers.push(store);
    }
    drop(writers);
    let opened = open(&disk);
    assert_eq!(opened.waiting, Some(summary(&game(2, 2))));
    assert_eq!(opened.history, summaries(&[game(1, 2), lost_game(3)]));
    assert_eq!(journals(&disk).len(), 1);
}

#[test]
fn a_match_comes_back_with_its_round_score_and_its_garbage() {
    let board = vec!["####..####".to_owned(); 6];
    let setup = Setup { board, queue: "OOO".into(), ..Setup::default() };
    let timeline = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
    let mut round = Match::new(Format::versus(3), vec![timeline; 2]).with_wins(vec![1, 2]);
    let note = Note { played_at: 1, id: 5, ..Note::default() };
    let before = round.replay(note.clone());
    for second in 1..=3 {
        round.advance(1, Time::from_millis(second * 1000));
        for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
            round.apply(0, Time::from_millis(second * 1000), input);
        }
    }
    assert!(!round.attacks().is_empty());
    let after = round.replay(note);

    let disk = Memory::default();
    run(&disk, [Request::Begin(before.clone()), progress(&before, &after)]);
    assert_eq!(open(&disk).waiting.unwrap().wins, [1, 2]);
    let id = GameId::of(&after);
    assert_eq!(run(&disk, [Request::Resume(id)]), [Reply::Resumed(id, after)]);
}

#[test]
fn a_race_comes_back_with_its_ghost() {
    let race = |pieces| Replay { ghost: game(9, 8).tracks.pop(), ..game(1, pieces) };
    let disk = Memory::default();
    run(&disk, [Request::Begin(race(1)), progress(&race(1), &race(2))]);
    assert_eq!(run(&disk, [Request::Resume(id(1))]), [Reply::Resumed(id(1), race(2))]);
}

#[test]
fn a_writer_whose_journal_was_taken_writes_it_again_whole() {
    let disk = Memory::default();
    let mut frozen = writer(&disk);
    serve_all(&mut frozen, playing(1, 2));
    disk.take(&journals(&disk)[0]);
    assert_eq!(frozen.serve_now(progress(&game(1, 2), &game(1, 3))), []);
    drop(frozen);
    assert_eq!(open(&disk).waiting, Some(summary(&game(1, 3))));
}

#[test]
fn on_a_full_disk_a_game_can_be_suspended_resumed_and_watched_and_is_saved_at_the_end() {
    let disk = Memory::default();
    let mut store = writer(&disk);
    disk.fail(0..usize::MAX);
    let full = Reply::NotSaving("the disk is full".into());
    assert_eq!(serve_all(&mut store, playing(1, 3)), std::slice::from_ref(&full));
    assert_eq!(store.serve_now(Request::Suspend), [full.clone(), waiting(&game(1, 3))]);
    assert_eq!(store.serve_now(Request::Retry), [full.clone(), Reply::NotSaved(id(1))]);
    assert_eq!(store.serve_now(Request::Resume(id(1))), [Reply::Resumed(id(1), game(1, 3))]);

    let not_saved = [full, Reply::NotSaved(id(1))];
    assert_eq!(store.serve_now(Request::Finish(game(1, 4))), not_saved);
    assert_eq!(store.serve_now(Request::Load(id(1))), [Reply::Loaded(id(1), game(1, 4))]);
    assert_eq!(store.serve_now(Request::Retry), not_saved);

    disk.fail(0..0);
    assert_eq!(store.serve_now(Request::Retry).last(), Some(&Reply::Saved(id(1))));
    assert_eq!(open(&disk).history, summaries(&[game(1, 4)]));
}
