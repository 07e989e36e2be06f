//! What only real files can show. The store's own tests cover its logic, in memory.

use std::fs;
use std::path::Path;
use std::sync::mpsc;

use linefall_app::store::{Change, GameId, Opened, Reply, Request, Store, Value};
use linefall_engine::replay::{Note, PlayerId, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};

use super::{Disk, Storage};

const OPEN: Request = Request::Open { new_id: PlayerId(1) };

fn game(seed: u64) -> Replay {
    let rules = Rules::builtin("modern").unwrap();
    let mut timeline = Timeline::new(&rules, &Setup { seed, ..Setup::default() }).unwrap();
    timeline.apply(Time::from_millis(400), Input::Press(Button::HardDrop), &mut Log::new());
    Replay::new(Note { played_at: seed, id: 100, ..Note::default() }, &[&timeline])
}

fn set(key: String) -> Request {
    Request::Set(vec![Change { key, value: Some(Value::Bool(true)), help: String::new() }])
}

fn serve(store: &mut Store<Disk>, request: Request) -> Vec<Reply> {
    pollster::block_on(store.serve(request))
}

fn open(home: &Path) -> Opened {
    match &serve(&mut Store::new(Disk::at(home)), OPEN)[..] {
        [Reply::Opened(opened)] => opened.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn two_writers_lose_nothing_and_closing_finishes_the_queue() {
    let home = tempfile::tempdir().unwrap();
    let (sender, replies) = mpsc::channel();
    let writers = [sender.clone(), sender].map(|sender| {
        Storage::start(Disk::at(home.path()), move |reply| sender.send(reply).unwrap())
    });
    for (seed, writer) in (0..20).zip(writers.iter().cycle()) {
        writer.send(OPEN);
        writer.send(Request::Begin(game(seed)));
        writer.send(set(format!("table.key{seed}")));
        writer.send(Request::Finish(game(seed)));
    }
    for writer in writers {
        writer.close().unwrap();
    }
    assert_eq!(replies.iter().filter(|reply| matches!(reply, Reply::Saved(_))).count(), 20);
    let opened = open(home.path());
    assert_eq!(opened.settings.len(), 20);
    assert_eq!(opened.waiting, None);
    assert!(opened.history.iter().map(|game| game.seed).eq(0..20));
}

#[test]
fn a_journal_is_offered_only_once_its_writer_is_gone() {
    let home = tempfile::tempdir().unwrap();
    let mut writer = Store::new(Disk::at(home.path()));
    assert_eq!(serve(&mut writer, Request::Begin(game(1))), []);
    assert_eq!(open(home.path()).waiting, None);
    drop(writer);
    assert_eq!(open(home.path()).waiting.unwrap().id, GameId::of(&game(1)));
}

#[test]
fn an_unsaved_game_is_stored_at_the_close_or_the_close_says_why_not() {
    for is_mended in [true, false] {
        let home = tempfile::tempdir().unwrap();
        let obstacle = home.path().join("games");
        fs::write(&obstacle, "a file where the folder should be").unwrap();
        let (sender, replies) = mpsc::channel();
        let storage = Storage::start(Disk::at(home.path()), move |it| sender.send(it).unwrap());
        storage.send(Request::Finish(game(1)));
        assert!(matches!(replies.recv(), Ok(Reply::NotSaving(_))));

        if is_mended {
            fs::remove_file(obstacle).unwrap();
            storage.close().unwrap();
            assert_eq!(open(home.path()).history.len(), 1);
        } else {
            let message = storage.close().unwrap_err().to_string();
            assert!(message.starts_with("1 game could not be saved: "), "{message}");
            assert!(message.ends_with(".linefall"), "{message}");
        }
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_named_once_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let storage = Storage::start(Disk::at(&file.path().join("home")), drop);
    storage.send(Request::Begin(game(1)));
    storage.send(Request::Suspend);
    assert!(storage.close().is_err());

    let replies = serve(&mut Store::new(Disk::at(&file.path().join("home"))), OPEN);
    let [Reply::NotSaving(cause), Reply::Opened(_)] = &replies[..] else { panic!("{replies:?}") };
    assert!(cause.contains(file.path().to_str().unwrap()), "{cause}");
}

#[test]
fn a_file_past_the_limit_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("settings.toml");
    fs::File::create(&path).unwrap().set_len(super::FILE_BYTES + 1).unwrap();
    let replies = serve(&mut Store::new(Disk::at(home.path())), set("key".into()));
    assert!(
        matches!(&replies[..], [Reply::Notice(_), Reply::NotSaving(why)] if why.contains("64 MB"))
    );
    assert_eq!(fs::metadata(path).unwrap().len(), super::FILE_BYTES + 1);
}

#[cfg(unix)]
#[test]
fn settings_behind_a_symbolic_link_stay_there() {
    let home = tempfile::tempdir().unwrap();
    let real = home.path().join("dotfile");
    fs::write(&real, "# mine\n").unwrap();
    std::os::unix::fs::symlink(&real, home.path().join("settings.toml")).unwrap();
    assert_eq!(serve(&mut Store::new(Disk::at(home.path())), set("key".into())), []);
    assert!(fs::read_to_string(real).unwrap().contains("key = true"));
}
