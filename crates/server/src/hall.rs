//! All of a server's rooms, and the queues that lead from them to their sockets.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use linefall_engine::Time;
use linefall_protocol::room::{FromRoom, Introduction, Token};
use linefall_protocol::{Refusal, RoomCode, encode};
use tokio::sync::mpsc;

use crate::addresses::{Permit, Share};
use crate::room::{ConnectionId, Outgoing, Room};
use crate::{calendar, lock, random};

/// The most rooms on a server.
const ROOMS: usize = 10_000;
/// The most messages that may wait for one socket. A reader that falls further behind is dropped.
const QUEUE: usize = 512;

/// A room, with the queue of each of its sockets.
pub struct HostedRoom {
    room: Room,
    queues: HashMap<ConnectionId, mpsc::Sender<Utf8Bytes>>,
    _permit: Permit,
}

impl HostedRoom {
    /// Lets `action` change the room, and queues what the room then says. It never waits.
    pub fn update(&mut self, action: impl FnOnce(&mut Room)) {
        action(&mut self.room);
        for Outgoing { to, message } in self.room.take_output() {
            let text = Utf8Bytes::from(encode(&message));
            let is_last = matches!(message, FromRoom::Refused(_));
            for connection in to {
                let Some(queue) = self.queues.get(&connection) else { continue };
                if queue.try_send(text.clone()).is_err() || is_last {
                    // The socket's task sends what is queued, closes it, and tells the room.
                    self.queues.remove(&connection);
                }
            }
        }
    }

    /// A socket has closed.
    pub fn disconnect(&mut self, connection: ConnectionId, now: Time) {
        self.update(|room| room.disconnect(connection, now));
        self.queues.remove(&connection);
    }
}

/// One socket's place in a room.
pub struct Place {
    pub room: Arc<Mutex<HostedRoom>>,
    pub connection: ConnectionId,
    /// What the room has said to it. It closes when the room has no more to say.
    pub queue: mpsc::Receiver<Utf8Bytes>,
}

/// The first message on a room's socket.
pub struct Joining {
    pub token: Token,
    pub create: bool,
    pub player: Introduction,
}

pub struct Hall {
    rooms: Mutex<HashMap<RoomCode, Arc<Mutex<HostedRoom>>>>,
    started: Instant,
    connections: AtomicU64,
    is_closing: AtomicBool,
}

impl Hall {
    pub fn new() -> Self {
        Self {
            rooms: Mutex::default(),
            started: Instant::now(),
            connections: AtomicU64::new(0),
            is_closing: AtomicBool::new(false),
        }
    }

    /// The time by which rooms are run.
    pub fn now(&self) -> Time {
        Time::from_micros(self.started.elapsed().as_micros() as u64)
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed)
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.rooms).is_empty()
    }

    pub fn join(&self, code: RoomCode, joining: Joining, share: &Share) -> Result<Place, Refusal> {
        let now = self.now();
        let mut rooms = lock(&self.rooms);
        if !rooms.contains_key(&code) {
            if self.is_closing() {
                return Err(Refusal::Closing);
            }
            if !joining.create {
                return Err(Refusal::NoRoom);
            }
            if rooms.len() >= ROOMS {
                return Err(Refusal::Busy);
            }
            let room = Room::new(random(), calendar().saturating_sub(now.millis()));
            let hosted = HostedRoom { room, queues: HashMap::new(), _permit: share.room()? };
            rooms.insert(code, Arc::new(Mutex::new(hosted)));
        }
        let room = rooms[&code].clone();
        drop(rooms);

        let connection = ConnectionId(self.connections.fetch_add(1, Ordering::Relaxed));
        let (sender, queue) = mpsc::channel(QUEUE);
        let mut hosted = lock(&room);
        hosted.queues.insert(connection, sender);
        hosted.update(|room| room.join(connection, joining.token, joining.player, now));
        drop(hosted);
        Ok(Place { room, connection, queue })
    }

    /// Lets `action` change every room, and then forgets those that are empty.
    pub fn update_all(&self, action: impl Fn(&mut Room, Time)) {
        let rooms: Vec<_> =
            lock(&self.rooms).iter().map(|(&code, room)| (code, room.clone())).collect();
        for (code, room) in rooms {
            let mut hosted = lock(&room);
            let update = AssertUnwindSafe(|| hosted.update(|room| action(room, self.now())));
            if catch_unwind(update).is_err() {
                // A bug has shown itself in this room. The others play on.
                hosted.queues.clear();
                drop(hosted);
                lock(&self.rooms).remove(&code);
                continue;
            }
            if !hosted.room.is_empty() {
                continue;
            }
            hosted.queues.clear();
            drop(hosted);
            // With a third reference, besides the map's and this one, someone may be joining.
            let mut rooms = lock(&self.rooms);
            if Arc::strong_count(&room) == 2 && lock(&room).room.is_empty() {
                rooms.remove(&code);
            }
        }
    }

    /// Makes no more rooms.
    pub fn close(&self) {
        self.is_closing.store(true, Ordering::Relaxed);
    }
}

#[test]
fn a_socket_that_takes_nothing_from_its_queue_loses_it() {
    use linefall_protocol::room::{Stance, ToRoom};

    let share = crate::addresses::Addresses::new(2).share_of([127, 0, 0, 1].into());
    let joining = Joining { token: Token([0; 4]), create: true, player: Introduction::default() };
    let place = Hall::new().join(RoomCode::from_random(0), joining, &share).unwrap();
    assert!(!place.queue.is_closed());
    for _ in 0..QUEUE {
        let message = ToRoom::Stance(Stance::Waiting);
        lock(&place.room).update(|room| room.receive(place.connection, message, Time::ZERO));
    }
    assert!(place.queue.is_closed());
    assert_eq!(place.queue.len(), QUEUE);
}
