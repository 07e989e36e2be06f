//! What the fuzz targets share.

use linefall_app::store::{Memory, Opened, Reply, Request, Store};
use linefall_app::{App, Effect, Front, Host, HostEvent};
use linefall_engine::replay::{Note, PlayerId, Replay, Timeline, checksum};
use linefall_engine::{Input, Log, Rng, Rules, Setup, Time, fumen};

/// Longer games find nothing that shorter ones do not, and slow the search.
pub const LONGEST: Time = Time::from_millis(60_000);

/// The built-in ruleset that `choice` picks.
pub fn builtin(choice: usize) -> Rules {
    let name = Rules::names().nth(choice % Rules::names().count()).expect("it is in range");
    Rules::builtin(name).expect("it is built in")
}

/// Plays random keys if `setup` suits `rules`, and checks that the game's replay verifies.
pub fn play(rules: &Rules, setup: &Setup) {
    let Ok(mut timeline) = Timeline::new(rules, setup) else { return };
    let (mut rng, mut log) = (Rng::new(setup.seed, 7), Log::new());
    let buttons: Vec<_> = rules.buttons().iter().collect();
    for _ in 0..150 {
        let game = timeline.game();
        let input = match buttons[rng.below(buttons.len())] {
            _ if rng.below(40) == 0 => Input::Garbage(rng.below(9) as u8),
            button if game.buttons_down().has(button) => Input::Release(button),
            button => Input::Press(button),
        };
        let most = [1, 60, 600][rng.below(3)];
        timeline.apply(game.now() + Time::from_millis(rng.below(most) as u64), input, &mut log);
        let game = timeline.game();
        assert!(game.next_deadline().is_none_or(|due| due > game.now()), "time stands still");
        _ = (game.ghost(), game.counters(), game.progress());
    }
    let bytes = Replay::new(Note::default(), &[&timeline]).to_bytes();
    let again = Replay::from_bytes(&bytes).and_then(|replay| replay.verify()).expect("it verifies");
    assert_eq!(again[0].game(), timeline.game());
    if let Ok(text) = fumen::write(&fumen::pages(&timeline), rules) {
        fumen::read(&text, &builtin(0)).expect("an exported game is a fumen");
    }
}

/// `bytes` as a journal or a backup, with each frame's checksum put right. A fuzzer would never
/// guess those.
pub fn with_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let mut start = 5;
    while let Some(&length) = bytes.get(start..).and_then(<[u8]>::first_chunk::<4>) {
        let end = start + 8 + u32::from_le_bytes(length) as usize;
        let Some(payload) = bytes.get(start + 8..end) else { break };
        let sum = checksum(checksum(0, &length), payload);
        bytes[start + 4..start + 8].copy_from_slice(&sum.to_le_bytes());
        start = end;
    }
    bytes
}

/// Opens the store on `disk`, and gives what it finds.
pub fn open(disk: &Memory) -> (Store<Memory>, Opened) {
    let mut store = Store::new(disk.clone());
    for reply in store.serve_now(Request::Open { new_id: PlayerId(1) }) {
        if let Reply::Opened(opened) = reply {
            return (store, opened);
        }
    }
    panic!("Open is always answered");
}

/// Starts the app on `disk`, and opens and draws each of `links`. No job of the bot's is run.
pub fn visit(disk: &Memory, links: &[&str]) {
    let mut store = Store::new(disk.clone());
    let mut app = App::new(Host {
        front: Front::Browser,
        releases: true,
        site: Some("https://example.org/".into()),
        share_sheet: false,
        seed: 1,
        calendar: || 1_800_000_000_000,
    });
    serve(&mut app, &mut store);
    for &link in links {
        app.handle(Time::ZERO, HostEvent::Link(link.into()));
        serve(&mut app, &mut store);
        app.view();
    }
}

/// Answers what `app` asks of storage, until it asks no more.
fn serve(app: &mut App, store: &mut Store<Memory>) {
    let mut effects = app.take_effects();
    while !effects.is_empty() {
        for effect in effects {
            let Effect::Store(request) = effect else { continue };
            for reply in store.serve_now(request) {
                app.handle(Time::ZERO, HostEvent::Stored(reply));
            }
        }
        effects = app.take_effects();
    }
}
