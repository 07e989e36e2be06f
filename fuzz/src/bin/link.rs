//! Any link can be opened and drawn, and a replay in one can be linked again.
#![no_main]

use linefall_app::store::Reply;
use linefall_app::{App, Event, Front, Host, link};
use linefall_engine::Time;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(replay) = link::decode(text) {
        assert_eq!(link::decode(&link::encode(&replay)), Ok(replay));
    }
    let site = "https://example.org/".into();
    let mut app =
        App::new(Host { front: Front::Browser, releases: true, site, seed: 1, calendar: || 0 });
    let nothing = Reply::Opened { settings: vec![], history: vec![], unfinished: None };
    app.handle(Time::ZERO, Event::Stored(nothing));
    app.handle(Time::ZERO, Event::Route(text.into()));
    app.view();
});
