//! Clients that break the rules, beside a room that must not notice.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::SinkExt;
use linefall_engine::matches::Format;
use linefall_engine::replay::Replay;
use linefall_engine::{Button, Input, Time};
use linefall_protocol::client::{Line, Output};
use linefall_protocol::desk::{Answer, Request};
use linefall_protocol::room::{Batch, FromRoom, Introduction, Stance, Step, ToRoom, Token};
use linefall_protocol::{Client, Refusal, ReplayBytes, RulesChoice, Terms, limits, socket_path};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::desk::game;
use crate::{PATIENCE, Socket, TestServer};

/// Plays in room 0 and presses nothing until `is_done`. Seat 0 then drops pieces until it loses.
async fn bystander(server: &TestServer, token: u32, is_done: &Cell<bool>) -> Replay {
    let started = Instant::now();
    let now = || Time::from_micros(started.elapsed().as_micros() as u64);
    let mut socket = server.socket(Some(0)).await;
    let mut client = Client::new(Introduction::default(), true, now());
    client.opened(Token([token; 4]), now());
    let mut ticks = tokio::time::interval(Duration::from_millis(20));
    while started.elapsed() < PATIENCE {
        tokio::select! {
            message = socket.next() => client.receive(message, now()),
            _ = ticks.tick() => {}
        }
        if client.member().is_some_and(|it| it.stance == Stance::Waiting)
            && client.round().is_none()
        {
            client.send(ToRoom::Stance(Stance::Ready));
        }
        if let Some(seat) = client.seat()
            && let Some(round) = client.round_mut()
            && let Some(time) = round.time(seat, now())
        {
            assert_eq!(round.snapshot(), 1, "it was never put right");
            round.play(seat, |board, log| {
                board.advance(time, log);
                if is_done.get() && seat == 0 {
                    board.apply(time, Input::Press(Button::HardDrop), log);
                    board.apply(time, Input::Release(Button::HardDrop), log);
                }
            });
        }
        client.tick(now());
        assert!(matches!(client.line(), Line::Connecting | Line::Joined), "{:?}", client.line());
        for output in client.take_output() {
            match output {
                Output::Send(message) => socket.send(&message).await,
                Output::Store(replay) => return replay,
                Output::Connect | Output::Close => {}
            }
        }
    }
    panic!("the round never ended");
}

/// The sockets of seats 0 and 1, in a round that has just begun its countdown.
async fn duel(server: &TestServer, room: u64) -> [Socket; 2] {
    let is_terms = |message| matches!(message, FromRoom::Terms(_)).then_some(());
    let rules = RulesChoice::Text(include_str!("../rooms/duo.toml").into());
    let mut host = server.join(room, 1, true).await;
    host.until(is_terms).await;
    host.send(&ToRoom::Terms(Terms { rules, format: Format::versus(1), ..Terms::default() })).await;
    host.until(is_terms).await;
    let mut sockets = [host, server.join(room, 2, false).await];
    for socket in &mut sockets {
        socket.send(&ToRoom::Stance(Stance::Ready)).await;
    }
    for socket in &mut sockets {
        socket.until(|message| matches!(message, FromRoom::Snapshot(_)).then_some(())).await;
    }
    sockets
}

fn batch(seat: usize, until: u32, steps: Vec<(u32, Step)>) -> ToRoom {
    ToRoom::Batch(Batch { snapshot: 1, number: 0, seat, steps, until, checksum: 0 })
}

async fn refusal_after(server: &TestServer, room: u64, messages: Vec<ToRoom>) -> Refusal {
    let [mut cheat, _other] = duel(server, room).await;
    for message in &messages {
        cheat.send(message).await;
    }
    cheat.refusal().await
}

async fn stalls_garbage(server: &TestServer) -> Refusal {
    let [mut attacker, mut staller] = duel(server, 5).await;
    let keys = [Button::Left, Button::HardDrop, Button::Right, Button::HardDrop];
    let steps = keys.into_iter().flat_map(|key| [(0, Step::Press(key)), (0, Step::Release(key))]);
    attacker.send(&batch(0, 0, steps.collect())).await;
    staller.refusal().await
}

/// Returns once the room has given up on a member that never reads.
async fn never_reads(server: &TestServer) {
    let mut witness = server.join(6, 1, true).await;
    let _deaf = server.join(6, 2, true).await;
    let has_lost_one = |message| match message {
        FromRoom::Roster(roster) => roster.members.iter().any(|it| !it.present).then_some(()),
        _ => None,
    };
    witness.until(has_lost_one).await;
}

async fn posts_a_false_score(server: &TestServer) -> Answer {
    let mut boast = game("ultra", 1, 3);
    boast.tracks[0].tally.score = 999_999;
    server.ask(Request::Post { name: "Eve".into(), replay: ReplayBytes::of(&boast) }).await
}

#[tokio::test]
async fn each_cheat_is_refused_while_another_room_plays_on() {
    let server = TestServer::start(|_| {}).await;
    let is_done = Cell::new(false);
    let cheats = async {
        let (fast, slow, thief, flood, staller, (), boast) = tokio::join!(
            refusal_after(&server, 1, vec![batch(0, 60_000, Vec::new())]),
            refusal_after(&server, 2, vec![batch(0, 0, Vec::new())]),
            refusal_after(&server, 3, vec![batch(1, 0, Vec::new())]),
            refusal_after(&server, 4, vec![ToRoom::Stance(Stance::Ready); 1000]),
            stalls_garbage(&server),
            never_reads(&server),
            posts_a_false_score(&server),
        );
        assert_eq!([fast, slow], [Refusal::ClockAhead, Refusal::ClockBehind]);
        assert_eq!([thief, flood], [Refusal::NotYourSeat, Refusal::Flood]);
        assert_eq!(staller, Refusal::GarbageOverdue);
        assert!(
            matches!(boast, Answer::Declined(why) if why.contains("does not play as recorded"))
        );
        is_done.set(true);
    };
    let ((), first, second) =
        tokio::join!(cheats, bystander(&server, 1, &is_done), bystander(&server, 2, &is_done));
    assert_eq!(first, second);
    assert!(first.round.verdict.is_some() && first.round.forfeits.is_empty());
    assert_eq!(server.ask(Request::Leaderboard("ultra".into())).await, Answer::Leaderboard(vec![]));
}

#[tokio::test]
async fn a_client_of_another_version_is_told_so() {
    let server = TestServer::start(|_| {}).await;
    let mut socket = server.open("socket/2222-2222?version=999", &[]).await.unwrap();
    assert_eq!(socket.refusal().await, Refusal::Version { server: linefall_protocol::VERSION });
}

#[tokio::test]
async fn nonsense_is_refused_and_an_oversized_message_ends_the_socket() {
    let server = TestServer::start(|_| {}).await;
    let mut socket = server.join(1, 1, true).await;
    socket.send(&"nonsense").await;
    assert_eq!(socket.refusal().await, Refusal::Malformed);

    let mut witness = server.join(2, 1, true).await;
    let mut socket = server.join(2, 2, true).await;
    socket.until(|message| matches!(message, FromRoom::Welcome(_)).then_some(())).await;
    let padded = format!("\"leave\"{}", " ".repeat(limits::MESSAGE_BYTES));
    let _ = socket.0.send(Message::text(padded)).await;
    // It is cut off. Had its message been read, it would have left.
    let is_cut_off = |message| match message {
        FromRoom::Roster(roster) => roster.members.iter().any(|it| !it.present).then_some(()),
        _ => None,
    };
    witness.until(is_cut_off).await;
}

#[tokio::test]
async fn only_the_servers_own_pages_may_open_a_socket() {
    let server = TestServer::start(|_| {}).await;
    let own = format!("http://{}", server.address);
    assert!(server.open(&socket_path(None), &[("origin", &own)]).await.is_ok());
    for origin in ["http://other.example", "null"] {
        let refused = server.open(&socket_path(None), &[("origin", origin)]).await;
        assert!(matches!(refused, Err(Error::Http(response)) if response.status() == 403));
    }
}

#[tokio::test]
async fn guessing_at_codes_is_soon_stopped() {
    let server = TestServer::start(|config| config.sockets_an_address = 20).await;
    let mut refusals = Vec::new();
    for code in 0..25 {
        refusals.push(server.join(code, 1, false).await.refusal().await);
    }
    assert_eq!(refusals[0], Refusal::NoRoom);
    assert!(refusals.contains(&Refusal::Busy));
}

#[tokio::test]
async fn an_address_has_only_so_many_rooms() {
    let server = TestServer::start(|config| config.sockets_an_address = 2).await;
    let mut first = server.join(1, 1, true).await;
    assert!(matches!(first.next().await, FromRoom::Welcome(_)));
    assert_eq!(server.join(2, 1, true).await.refusal().await, Refusal::Busy);
}

#[tokio::test]
async fn an_address_has_only_so_many_sockets_and_a_header_names_it_only_behind_a_proxy() {
    for behind_proxy in [false, true] {
        let server = TestServer::start(|config| {
            config.sockets_an_address = 1;
            config.behind_proxy = behind_proxy;
        })
        .await;
        let mut first = server.join(1, 1, true).await;
        assert!(matches!(first.next().await, FromRoom::Welcome(_)));
        let header = [("x-forwarded-for", "127.0.0.1, 127.0.0.2")];
        let mut second = server.open(&socket_path(None), &header).await.unwrap();
        second.send(&Request::NewRoom).await;
        let is_refused = second.next::<Answer>().await == Answer::Refused(Refusal::Busy);
        assert_eq!(is_refused, !behind_proxy);
    }
}
