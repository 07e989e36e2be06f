//! Pairing and the leaderboards.

use linefall_engine::replay::{Note, Player, PlayerId, Replay, Seat, Timeline};
use linefall_engine::{Button, Input, Log, Rules, Setup, Time};
use linefall_protocol::ReplayBytes;
use linefall_protocol::desk::{Answer, Entry, Request};
use linefall_server::{Leaderboards, LeaderboardsError};

use crate::TestServer;

/// A game of `mode` that scores more with more `drops`.
pub fn game(mode: &str, seed: u64, drops: u64) -> Replay {
    let setup = Setup { seed, ..Setup::default() };
    let mut timeline = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
    for drop in 0..drops {
        for input in [Input::Press(Button::HardDrop), Input::Release(Button::HardDrop)] {
            timeline.apply(Time::from_millis(100 * drop), input, &mut Log::new());
        }
    }
    let seats = vec![Seat { name: String::new(), player: Player::Person(PlayerId(5)) }];
    Replay::new(Note { mode: mode.into(), seats, ..Note::default() }, &[&timeline])
}

impl TestServer {
    pub async fn ask(&self, request: Request) -> Answer {
        let mut socket = self.socket(None).await;
        socket.send(&request).await;
        socket.next().await
    }

    async fn post(&self, name: &str, game: &Replay) -> Option<u32> {
        match self.ask(Request::Post { name: name.into(), replay: ReplayBytes::of(game) }).await {
            Answer::Posted { place, .. } => Some(place),
            _ => None,
        }
    }

    async fn entries(&self, leaderboard: &str) -> Vec<Entry> {
        match self.ask(Request::Leaderboard(leaderboard.into())).await {
            Answer::Leaderboard(entries) => entries,
            other => panic!("{other:?}"),
        }
    }

    async fn names(&self, leaderboard: &str) -> Vec<String> {
        self.entries(leaderboard).await.into_iter().map(|entry| entry.name).collect()
    }
}

#[tokio::test]
async fn two_who_ask_to_be_paired_get_one_room_and_the_next_two_another() {
    let server = TestServer::start(|_| {}).await;
    let first = tokio::join!(server.ask(Request::Pair), server.ask(Request::Pair));
    let second = tokio::join!(server.ask(Request::Pair), server.ask(Request::Pair));
    assert!(matches!(first.0, Answer::Room(_)));
    assert!(first.0 == first.1 && second.0 == second.1 && first.0 != second.0);
}

#[tokio::test]
async fn each_name_stands_once_by_its_best_game() {
    let server = TestServer::start(|_| {}).await;
    assert_eq!(server.post("Ada", &game("ultra", 1, 3)).await, Some(1));
    assert_eq!(server.post("Bo'); DROP--", &game("ultra", 2, 5)).await, Some(1));
    assert_eq!(server.post("Ada", &game("ultra", 3, 1)).await, Some(2));
    assert_eq!(server.names("ultra").await, ["Bo'); DROP--", "Ada"]);
    assert_eq!(server.entries("ultra").await[1].value, game("", 1, 3).tracks[0].tally.score);

    server.post("Many", &game("golf", 1, 5)).await;
    server.post("Few\u{1b}\n", &game("golf", 2, 1)).await;
    assert_eq!(server.names("golf").await, ["Few", "Many"]);
}

#[tokio::test]
async fn an_entry_can_be_fetched_but_not_posted_again_under_another_name() {
    let server = TestServer::start(|_| {}).await;
    let played = game("ultra", 1, 3);
    server.post("Ada", &played).await;
    let id = server.entries("ultra").await[0].id;
    let Answer::Replay(bytes) = server.ask(Request::Replay(id)).await else { panic!() };
    let fetched = bytes.read().unwrap();
    assert_eq!(fetched.tracks, played.tracks);
    assert_eq!(fetched.note.seats, [Seat { name: "Ada".into(), player: Player::Guest }]);

    assert_eq!(server.post("Eve", &fetched).await, None);
    assert_eq!(server.post("Ada", &played).await, Some(1));
    assert_eq!(server.names("ultra").await, ["Ada"]);
}

#[tokio::test]
async fn the_owner_removes_an_entry_while_the_server_runs() {
    let server = TestServer::start(|_| {}).await;
    server.post("Ada", &game("ultra", 1, 3)).await;
    let id = server.entries("ultra").await[0].id;
    let owner = Leaderboards::open(&server.file("scores.sqlite")).unwrap();
    assert!(owner.remove(id).unwrap() && !owner.remove(id).unwrap());
    assert_eq!(server.entries("ultra").await, []);
    assert!(matches!(server.ask(Request::Replay(id)).await, Answer::Declined(_)));
}

#[test]
fn a_file_with_the_first_tables_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("scores.sqlite");
    rusqlite::Connection::open(&path).unwrap().execute_batch(include_str!("first.sql")).unwrap();
    let entry = Entry { id: 7, name: "Zoë".into(), value: 61_250, posted_at: 1_800_000_000_000 };
    assert_eq!(Leaderboards::open(&path).unwrap().best("modern/sprint").unwrap(), [entry]);
}

#[test]
fn a_file_from_a_newer_release_is_left_untouched() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("scores.sqlite");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(matches!(Leaderboards::open(&path), Err(LeaderboardsError::Newer)));
    assert_eq!(std::fs::read(&path).unwrap(), before);
}
