//! Bots in a room, the leaderboards' file, and the signals that stop a server.

use std::process::Stdio;

use linefall_bot::{Aim, Pilot, Strength};
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Goal, Log, Rules, Setup, limits};
use linefall_protocol::desk::{Answer, Request};
use linefall_protocol::room::FromRoom;
use linefall_protocol::{Refusal, ReplayBytes, RoomCode};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{LOST, Running, Server, WON, bot, linefall};

#[test]
fn a_program_and_a_strength_finish_and_store_their_round_though_the_server_is_told_to_stop() {
    let homes = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let mut server = Server::start(homes[0].path(), &[]);
    let code = RoomCode::from_random(1);
    let mut host = server.socket(Some(code)).host_a_race();
    let link = format!("http://{}/{}", server.address, code.fragment());
    let program = format!("'{}' bot", env!("CARGO_BIN_EXE_linefall"));
    let quick = Running(bot(homes[1].path(), &link, &program).spawn().unwrap());
    let slow = Running(bot(homes[2].path(), &link, "Beginner").spawn().unwrap());

    host.until(|message| matches!(message, FromRoom::Snapshot(_)));
    kill(Pid::from_raw(server.process.0.id() as i32), Signal::SIGTERM).unwrap();
    let FromRoom::Record(record) = host.until(|it| matches!(it, FromRoom::Record(_))) else {
        unreachable!()
    };
    host.until(|message| *message == FromRoom::Refused(Refusal::Closing));
    assert_eq!([quick.finish(), slow.finish()], [WON, LOST]);
    assert!(server.process.0.wait().unwrap().success());

    for home in &homes[1..] {
        let file = std::fs::read_dir(home.path().join("games")).unwrap().next().unwrap().unwrap();
        let stored = Replay::from_bytes(&std::fs::read(file.path()).unwrap()).unwrap();
        assert_eq!(stored, record.read().unwrap());
    }
}

fn sprint(lines: u16, mode: &str) -> Replay {
    let mut pilot = Pilot::new(Strength::Skilled, 1);
    let setup = Setup { goal: Goal::Sprint(lines), handling: pilot.handling(), ..Setup::default() };
    let mut timeline = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
    pilot.play(&mut timeline, Aim::Lines, limits::GAME, &mut Log::new());
    Replay::new(Note { mode: mode.into(), ..Note::default() }, &[&timeline])
}

fn ask(server: &Server, request: Request) -> Answer {
    let mut desk = server.socket(None);
    desk.send(&request);
    desk.next()
}

#[test]
fn a_post_survives_a_killed_server_until_the_owner_removes_it() {
    let home = tempfile::tempdir().unwrap();
    let game = sprint(20, "sprint-20");
    let post = |game| Request::Post { name: "Ada".into(), replay: ReplayBytes::of(game) };
    let server = Server::start(home.path(), &[]);
    let shorter = sprint(2, "sprint-20");
    assert!(matches!(ask(&server, post(&shorter)), Answer::Declined(_)));
    let leaderboard = String::from("modern/sprint-20");
    assert_eq!(
        ask(&server, post(&game)),
        Answer::Posted { leaderboard: leaderboard.clone(), place: 1 }
    );
    // Dropping it sends SIGKILL.
    drop(server);

    let server = Server::start(home.path(), &[]);
    let Answer::Leaderboard(entries) = ask(&server, Request::Leaderboard(leaderboard.clone()))
    else {
        panic!("it has no leaderboard");
    };
    assert_eq!((entries.len(), entries[0].value), (1, game.tracks[0].tally.millis.into()));
    let run = |words: &[&str]| Running(linefall(home.path()).args(words).spawn().unwrap()).finish();
    assert!(run(&["leaderboards", "list"]).contains("Ada"));
    run(&["leaderboards", "remove", &entries[0].id.to_string()]);
    assert_eq!(ask(&server, Request::Leaderboard(leaderboard)), Answer::Leaderboard(Vec::new()));
}

#[test]
fn a_taken_port_a_wrong_site_and_a_wrong_room_are_each_named() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::start(home.path(), &[]);
    let link = format!("{}/#/room?code=2222-2222", server.address);
    for (words, cause) in [
        (&["serve", "--listen", &server.address][..], "--listen"),
        (&["serve", "--site", home.path().to_str().unwrap()], "no index.html"),
        (&["join", &link, "--bot", "casual"], "no room with that code"),
        (&["join", "two words"], "a room's link"),
    ] {
        let output = linefall(home.path()).args(words).stderr(Stdio::piped()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.contains(cause), "{said}");
    }
}
