//! Whatever its clients say, a room says only what is true. Whatever a server says, a client lives.
//!
//! Each line of the input starts with a character that says what happens. `0` to `3` are sockets,
//! on which the rest of the line is sent. `t` lets 200 ms pass for each character of its line, `x`
//! cuts the socket that follows it, and `s` gives the rest of the line to a client.
#![no_main]

use linefall_engine::Time;
use linefall_protocol::room::{FromRoom, Introduction, ToRoom};
use linefall_protocol::{Client, SocketEvent, decode, desk, encode};
use linefall_server::room::{ConnectionId, Room, TICK};

libfuzzer_sys::fuzz_target!(|script: &str| {
    let mut room = Room::new(1, 0);
    let mut client = Client::new(Introduction::default(), false, Time::ZERO);
    let mut has_joined = [false; 4];
    let mut now = Time::ZERO;
    for line in script.lines().take(200) {
        let Some((kind, rest)) = line.split_at_checked(1) else { continue };
        _ = decode::<desk::Request>(rest);
        match (kind, kind.parse::<usize>()) {
            ("t", _) => {
                for _ in 0..line.len().min(200) {
                    now = now + TICK;
                    room.tick(now);
                }
            }
            ("x", _) => room.disconnect(ConnectionId(rest.parse().unwrap_or(0)), now),
            ("s", _) => client.handle(SocketEvent::Text(rest.into()), now),
            (_, Ok(socket @ 0..4)) => match decode(rest) {
                Ok(ToRoom::Join { token, player, .. }) if !has_joined[socket] => {
                    has_joined[socket] = true;
                    room.join(ConnectionId(socket as u64), token, player, now);
                }
                Ok(message) => room.receive(ConnectionId(socket as u64), message, now),
                Err(_) => {}
            },
            _ => {}
        }
        for outgoing in room.take_output() {
            check(&outgoing.message);
            if outgoing.to.contains(&ConnectionId(0)) {
                client.receive(outgoing.message, now);
            }
        }
        _ = client.wake();
    }
});

fn check(message: &FromRoom) {
    assert_eq!(decode(&encode(message)).as_ref(), Ok(message));
    let replay = match message {
        FromRoom::Snapshot(snapshot) => &snapshot.replay,
        FromRoom::Record(replay) => replay,
        _ => return,
    };
    replay.read().and_then(|replay| replay.verify()).expect("a room's replay verifies");
}
