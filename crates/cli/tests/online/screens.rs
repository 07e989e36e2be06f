//! The app's online screens against a real room, with no sockets and a clock that moves when told.

use std::collections::{BTreeMap, VecDeque};

use linefall_app::store::{Memory, Store};
use linefall_app::view::{Block, Page, Room as RoomPage, ScreenKind, Stat, View, Widget};
use linefall_app::{
    App, Effect, Front, Host, HostEvent, Key, SocketCommand, SocketEvent, SocketId, Stroke, job,
};
use linefall_engine::Time;
use linefall_protocol::desk::{Answer, Request};
use linefall_protocol::room::{ToRoom, Token};
use linefall_protocol::{RoomCode, decode, encode};
use linefall_server::room::{ConnectionId, Room};

struct Window {
    app: App,
    store: Store<Memory>,
    /// Each open socket, with its connection if it leads to the room.
    sockets: BTreeMap<SocketId, Option<ConnectionId>>,
    events: VecDeque<HostEvent>,
    /// Everything that it has said to the desk.
    requests: Vec<Request>,
    is_offline: bool,
}

struct World {
    room: Room,
    windows: Vec<Window>,
    now: Time,
    connections: u64,
}

fn code() -> RoomCode {
    RoomCode::from_random(1)
}

impl World {
    fn new(fronts: &[Front]) -> Self {
        let window = |(seed, &front)| Window {
            app: App::new(Host {
                front,
                releases: true,
                site: Some("http://attic.test/".into()),
                share_sheet: false,
                seed,
                calendar: || 0,
            }),
            store: Store::new(Memory::default()),
            sockets: BTreeMap::new(),
            events: VecDeque::new(),
            requests: Vec::new(),
            is_offline: false,
        };
        let windows = (0..).zip(fronts).map(window).collect();
        let mut world = Self { room: Room::new(1, 0), windows, now: Time::ZERO, connections: 0 };
        world.wait(100);
        world
    }

    /// Everyone is in the room, and its host is the first.
    fn in_room(fronts: &[Front]) -> Self {
        let mut world = Self::new(fronts);
        for window in 0..fronts.len() {
            world.send(window, HostEvent::Link(code().fragment()));
            world.press(window, "Join");
        }
        world
    }

    /// The same, past the countdown of a match.
    fn playing(fronts: &[Front]) -> Self {
        let mut world = Self::in_room(fronts);
        for window in 0..fronts.len() {
            world.press(window, "Ready");
        }
        world.wait(3200);
        world
    }

    fn wait(&mut self, millis: u64) {
        for _ in 0..millis / 20 {
            self.now = self.now + Time::from_millis(20);
            for index in 0..self.windows.len() {
                let window = &mut self.windows[index];
                // As a front end does, it wakes the app only when the app has asked.
                if window.app.next_wake().is_some_and(|wake| wake <= self.now) {
                    window.app.advance(self.now);
                }
                for event in std::mem::take(&mut window.events) {
                    window.app.handle(self.now, event);
                }
                for effect in window.app.take_effects() {
                    self.perform(index, effect);
                }
            }
            self.room.tick(self.now);
            for outgoing in self.room.take_output() {
                for window in &mut self.windows {
                    let is_told =
                        |line: &Option<_>| line.is_some_and(|it| outgoing.to.contains(&it));
                    for (&id, _) in window.sockets.iter().filter(|(_, line)| is_told(line)) {
                        let text = SocketEvent::Text(encode(&outgoing.message));
                        window.events.push_back(HostEvent::Socket(id, text));
                    }
                }
            }
        }
    }

    fn perform(&mut self, index: usize, effect: Effect) {
        let window = &mut self.windows[index];
        match effect {
            Effect::Store(request) => {
                window
                    .events
                    .extend(window.store.serve_now(request).into_iter().map(HostEvent::Stored));
            }
            Effect::Work(work) => job::run(&work, &mut |answer| {
                window.events.push_back(HostEvent::Worked(answer));
                true
            }),
            Effect::Socket(id, SocketCommand::Open(_)) if window.is_offline => {
                window.events.push_back(HostEvent::Socket(id, SocketEvent::Closed));
            }
            Effect::Socket(id, SocketCommand::Open(url)) => {
                self.connections += 1;
                let is_room = url.starts_with(&format!("ws://attic.test/socket/{}?", code()));
                window.sockets.insert(id, is_room.then_some(ConnectionId(self.connections)));
                let opened = SocketEvent::Opened(Token([index as u32; 4]));
                window.events.push_back(HostEvent::Socket(id, opened));
            }
            Effect::Socket(id, SocketCommand::Send(text)) => match window.sockets[&id] {
                None => window.requests.push(decode(&text).unwrap()),
                Some(line) => match decode(&text).unwrap() {
                    ToRoom::Join { token, player, .. } => {
                        self.room.join(line, token, player, self.now)
                    }
                    message => self.room.receive(line, message, self.now),
                },
            },
            Effect::Socket(id, SocketCommand::Close) => {
                if let Some(line) = window.sockets.remove(&id).flatten() {
                    self.room.disconnect(line, self.now);
                }
            }
            _ => {}
        }
    }

    fn send(&mut self, window: usize, event: HostEvent) {
        self.windows[window].events.push_back(event);
        self.wait(140);
    }

    fn view(&self, window: usize) -> View {
        self.windows[window].app.view()
    }

    #[track_caller]
    fn press(&mut self, window: usize, label: &str) {
        let view = self.view(window);
        let control = view.controls().into_iter().find(|control| control.label == label);
        self.send(window, HostEvent::Press(control.expect(label).action.clone()));
    }

    /// The host chooses `option` in the list `label`.
    #[track_caller]
    fn choose(&mut self, label: &str, option: &str) {
        for block in self.lobby(0).choices {
            if let Block::Entry(entry) = block
                && entry.label == label
                && let Widget::List(choices) = entry.widget
            {
                let choice = choices.into_iter().find(|choice| choice.label == option);
                return self.send(0, HostEvent::Change(choice.expect(option).action));
            }
        }
        panic!("there is no list of {label}");
    }

    fn tap(&mut self, window: usize, code: &str) {
        let key = Key { code: code.into(), ..Key::default() };
        self.windows[window].events.push_back(HostEvent::Key(key.clone(), Stroke::Down));
        self.send(window, HostEvent::Key(key, Stroke::Up));
    }

    #[track_caller]
    fn lobby(&self, window: usize) -> RoomPage {
        let Page::Room(room) = self.view(window).page else { panic!("it is not in the lobby") };
        *room
    }

    fn message(&self, window: usize) -> Option<String> {
        self.view(window).stage?.message
    }

    /// Drops pieces until the stage says `message`.
    fn drop_until(&mut self, window: usize, message: &str) {
        for _ in 0..200 {
            if self.message(window).as_deref() == Some(message) {
                return;
            }
            self.tap(window, "Space");
        }
        panic!("it never said {message:?}");
    }

    fn cut(&mut self, window: usize) {
        let id = *self.windows[window].sockets.keys().next().unwrap();
        self.send(window, HostEvent::Socket(id, SocketEvent::Closed));
    }
}

const TWO: [Front; 2] = [Front::Browser, Front::Terminal];

#[test]
fn nothing_is_sent_until_the_player_asks() {
    let mut world = World::new(&TWO);
    world.press(0, "Online");
    world.send(1, HostEvent::Link(code().fragment()));
    world.wait(10_000);
    assert_eq!(world.connections, 0);
}

#[test]
fn a_match_goes_round_by_round_to_the_lobby_where_late_keys_press_nothing() {
    let mut world = World::playing(&TWO);
    world.drop_until(1, "Guest wins the round");
    assert_eq!(world.message(0).unwrap(), "You win the round");
    // Each player's own board and score come first.
    let wins = |window| world.view(window).stage.unwrap().score.unwrap().wins;
    assert_eq!([wins(0), wins(1)], [[1, 0], [0, 1]]);

    world.drop_until(1, "Guest wins the match");
    for _ in 0..25 {
        let space = HostEvent::Key(Key { code: "Space".into(), ..Key::default() }, Stroke::Tap);
        assert!(world.windows[1].app.handle(world.now, space), "the focus must not get the key");
        world.wait(200);
    }
    assert_eq!(world.lobby(0).heading, "You win the match");
    world.press(0, "Rematch");
    assert_eq!(world.lobby(0).heading, "Waiting for Guest");
}

#[test]
fn back_asks_before_it_forfeits_and_home_offers_no_online_match_to_resume() {
    let mut world = World::playing(&TWO);
    world.drop_until(0, "Guest wins the round");
    world.send(0, HostEvent::History(vec!["#/".into()]));
    assert_eq!(world.view(0).dialog.unwrap().title, "Leave the match?");
    world.press(0, "Leave");
    let Page::Home(home) = world.view(0).page else { panic!("it is not at home") };
    assert_eq!(home.resume, None);
    assert_eq!(world.view(1).notices[0].text, "Guest has left. You are now the host.");
    world.wait(3000);
    assert_eq!(world.lobby(1).heading, "You win the match");
}

#[test]
fn a_terminal_that_quits_forfeits_at_once_but_a_page_keeps_its_seat() {
    let mut world = World::playing(&TWO);
    world.windows[0].app.close(world.now);
    world.wait(200);
    assert_eq!(world.message(1), None);
    world.windows[1].app.close(world.now);
    world.wait(200);
    assert_eq!(world.message(0).unwrap(), "You win the match");
}

#[test]
fn both_players_are_told_of_a_cut_and_get_a_countdown_after_it() {
    let mut world = World::playing(&TWO);
    world.windows[0].is_offline = true;
    world.cut(0);
    world.wait(5000);
    assert!(world.message(0).unwrap().contains("Connecting again"));
    assert!(world.message(1).unwrap().contains("30 seconds to come back"));
    world.windows[0].is_offline = false;
    world.wait(1000);
    assert!((0..2).all(|window| world.view(window).stage.unwrap().countdown.is_some()));
}

#[test]
fn a_room_keeps_its_line_under_another_screen() {
    let mut world = World::in_room(&TWO);
    world.send(1, HostEvent::Link("#/settings".into()));
    world.cut(1);
    world.wait(20_000);
    assert_eq!(world.lobby(0).members[1].readiness.label(), "Not ready");
}

#[test]
fn the_hosts_bots_play_in_everyones_view() {
    let mut world = World::in_room(&TWO);
    world.press(0, "Casual");
    world.press(0, "Casual");
    assert_eq!(world.lobby(1).members[3].name, "Casual 2");
    assert!(world.lobby(1).choices.is_empty());
    world.press(1, "Just watch");
    world.press(0, "Ready");
    world.wait(8000);
    let seats = world.view(1).stage.unwrap().seats;
    let has_played = |seat: &linefall_app::view::SeatView| !seat.field.stack.is_empty();
    assert_eq!(seats.iter().map(has_played).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn pairing_goes_on_under_practice_and_opens_the_room_once() {
    let mut world = World::new(&TWO[..1]);
    for label in ["Online", "Find an opponent", "Practise meanwhile"] {
        world.press(0, label);
    }
    assert_eq!(world.view(0).kind, ScreenKind::Game);
    assert_eq!(world.windows[0].requests, [Request::Pair]);
    let id = *world.windows[0].sockets.keys().next().unwrap();
    for _ in 0..2 {
        world.send(0, HostEvent::Socket(id, SocketEvent::Text(encode(&Answer::Room(code())))));
    }
    world.wait(2000);
    world.press(0, "Join");
    assert_eq!((world.lobby(0).members.len(), world.connections), (1, 2));
}

#[test]
fn in_a_score_match_both_get_the_same_pieces_and_the_one_who_tops_out_waits() {
    let mut world = World::in_room(&TWO);
    world.choose("Rules", "NES");
    world.choose("Start at level", "9");
    world.choose("Line cap", "230 lines");
    world.choose("Rounds to win", "1");
    assert_eq!(world.lobby(1).game, "NES · Score match to 230 lines, level 9, one round");
    world.press(0, "Ready");
    world.press(1, "Ready");
    world.wait(3200);

    // One pushes every piece down, for a few points. The other lets them fall, for none.
    let down = |stroke| HostEvent::Key(Key { code: "ArrowDown".into(), ..Key::default() }, stroke);
    for _ in 0..50 {
        if world.message(0).is_none() {
            world.send(0, down(Stroke::Down));
            world.wait(400);
            world.send(0, down(Stroke::Up));
        }
    }
    assert!(world.message(0).unwrap().starts_with("Guest plays on, and must beat"));
    assert_eq!(world.message(1), None);
    let lead = |window| {
        let figures = world.view(window).stage.unwrap().seats.remove(0).figures;
        figures.iter().find(|figure| figure.stat == Stat::Lead).unwrap().amount.to_string()
    };
    assert_eq!(lead(0).replace('+', "-"), lead(1));

    world.cut(1);
    world.wait(30_000);
    assert_eq!(world.lobby(0).heading, "You win the match");
    world.press(1, "Last round");
    let seats = world.view(1).stage.unwrap().seats;
    assert_eq!(seats[0].field.stack, seats[1].field.stack);
}
