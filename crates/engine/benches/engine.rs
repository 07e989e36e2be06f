//! Seeking in, and playing again, an hour of each ruleset: `cargo bench -p linefall-engine`.

#[path = "../tests/suite/support/person.rs"]
mod person;

use divan::Bencher;
use divan::counter::ItemsCount;
use linefall_engine::replay::{Note, Replay, Timeline};
use linefall_engine::{Rules, Setup, Time};
use person::Person;

const HOUR: Time = Time::from_millis(3_600_000);

/// Nobody lasts an hour as the speed rises, so the rules are eased. A frame's work is the same.
const EASINGS: [(&str, &str); 5] = [
    ("lines_a_level = 10", "lines_a_level = 1000"),
    ("lines_a_pixel = 10", "lines_a_pixel = 1000"),
    ("gravity_frames = [", "gravity_frames = [30]"),
    ("gravity = [", "gravity = [[0, 4]]"),
    ("entry_frames = 30", "entry_frames = 255"),
];

fn main() {
    divan::main();
}

fn an_hour_of(name: &str) -> Timeline {
    let ease = |text: String, (from, to): (&str, &str)| {
        let Some((before, after)) = text.split_once(from) else { return text };
        // A list is replaced whole.
        let after = if from.ends_with('[') { after.split_once("\n]").unwrap().1 } else { after };
        [before, to, after].concat()
    };
    let text = EASINGS.into_iter().fold(Rules::builtin(name).unwrap().text().into(), ease);
    let mut timeline = Timeline::new(&Rules::parse(&text).unwrap(), &Setup::default()).unwrap();
    Person::new(0).play(&mut timeline, |game| game.now() >= HOUR);
    assert!(!timeline.game().is_over(), "{name} ended at {:?}", timeline.game().now());
    timeline
}

/// The slowest kind of seek: to just before a minute, when a kept copy is furthest behind.
#[divan::bench(args = Rules::names(), sample_count = 600, sample_size = 1)]
fn seek(bencher: Bencher, name: &str) {
    let timeline = an_hour_of(name);
    let mut times = (1..=60).cycle().map(|minute| Time::from_millis(60_000 * minute - 1));
    bencher.bench_local(|| timeline.seek(timeline.moment_at(times.next().unwrap())));
}

/// Reading the file and simulating the whole hour. An item is a piece.
#[divan::bench(args = Rules::names(), sample_count = 20)]
fn open_and_verify(bencher: Bencher, name: &str) {
    let timeline = an_hour_of(name);
    let bytes = Replay::new(Note::default(), &[&timeline]).to_bytes();
    let bencher = bencher.counter(ItemsCount::new(timeline.placed().len()));
    bencher.bench(|| Replay::from_bytes(&bytes).unwrap().verify().unwrap());
}
