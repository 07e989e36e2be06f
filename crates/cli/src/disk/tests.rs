//! What only real files can show. The store's own tests cover its logic, in memory.

use std::fs;
use std::sync::mpsc;

use linefall_app::store::{Change, Reply, Request, Store, Summary, Value};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};

use super::{Disk, Storage};

fn game(seed: u64) -> Replay {
    let rules = Rules::builtin("modern").unwrap();
    let mut timeline = Timeline::new(&rules, &Setup { seed, ..Setup::default() }).unwrap();
    timeline.apply(Time::from_millis(400), Input::Press(Button::HardDrop), &mut Log::new());
    Replay::new(Note { played_at: seed, ..Note::default() }, &[&timeline])
}

fn set(key: String) -> Request {
    Request::Set(vec![Change { key, value: Value::Bool(true), help: String::new() }])
}

fn serve(store: &mut Store<Disk>, request: Request) -> Vec<Reply> {
    pollster::block_on(store.serve(request))
}

#[test]
fn two_writers_lose_nothing_and_a_drop_finishes_the_queue() {
    let home = tempfile::tempdir().unwrap();
    let (sender, replies) = mpsc::channel();
    let writers = [sender.clone(), sender].map(|sender| {
        Storage::start(Disk::at(home.path()), move |reply| sender.send(reply).unwrap())
    });
    for (seed, writer) in (0..30).zip(writers.iter().cycle()) {
        writer.send(Request::Open);
        writer.send(Request::Begin(game(seed)));
        writer.send(set(format!("table.key{seed}")));
        writer.send(Request::Finish(game(seed)));
    }
    drop(writers);
    for reply in replies {
        assert!(
            matches!(reply, Reply::Saved(_) | Reply::Opened { unfinished: None, .. }),
            "{reply:?}"
        );
    }
    let replies = serve(&mut Store::new(Disk::at(home.path())), Request::Open);
    let [Reply::Opened { settings, history, unfinished: None }] = &replies[..] else {
        panic!("{replies:?}");
    };
    assert_eq!(settings.len(), 30);
    assert_eq!(*history, (0..30).map(|seed| Summary::of(&game(seed))).collect::<Vec<_>>());
}

#[test]
fn a_journal_is_offered_only_once_its_writer_is_gone() {
    let home = tempfile::tempdir().unwrap();
    let offered = || match serve(&mut Store::new(Disk::at(home.path())), Request::Open).pop() {
        Some(Reply::Opened { unfinished, .. }) => unfinished,
        other => panic!("{other:?}"),
    };
    let mut writer = Store::new(Disk::at(home.path()));
    assert_eq!(serve(&mut writer, Request::Begin(game(1))), []);
    assert_eq!(offered(), None);
    drop(writer);
    assert_eq!(offered(), Some(game(1)));
}

#[test]
fn a_folder_that_cannot_be_made_is_named_once_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut store = Store::new(Disk::at(&file.path().join("home")));
    let replies = serve(&mut store, Request::Open);
    let [Reply::NotSaving(cause), Reply::Opened { .. }] = &replies[..] else {
        panic!("{replies:?}")
    };
    assert!(cause.contains(file.path().to_str().unwrap()), "{cause}");
    assert!(matches!(serve(&mut store, Request::Finish(game(1)))[..], [Reply::NotSaving(_)]));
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
