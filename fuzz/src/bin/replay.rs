//! A replay that is read can be stored again, played and exported.
//!
//! The input is a file without its CRC, which a fuzzer would never guess. The seeds' parts are
//! deflated without compression, so that a changed byte is a changed value.
#![no_main]

use linefall_engine::replay::{Replay, Timeline};
use linefall_engine::scenario::Scenario;
use linefall_engine::{Log, fumen};
use linefall_fuzz::LONGEST;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let bytes = [body, &linefall_engine::replay::checksum(0, body).to_le_bytes()].concat();
    let Ok(replay) = Replay::from_bytes(&bytes) else { return };
    Replay::from_bytes(&replay.to_bytes()).expect("what was read can be stored");
    for recording in replay.tracks.iter().map(|track| &track.recording) {
        if recording.end > LONGEST || recording.inputs.last().is_some_and(|it| it.at() > LONGEST) {
            return;
        }
        let Ok(timeline) = Timeline::play(recording) else { return };
        assert_eq!(&timeline.seek(timeline.end()), timeline.game());
        _ = fumen::write(&fumen::pages(&timeline), &recording.rules);
        let mut log = Log::new();
        Scenario::from_recording(timeline.recording()).play(&recording.rules, &mut log).unwrap();
        assert!(log.locks().eq(timeline.placed().iter().map(|placed| &placed.lock)));
    }
    _ = replay.verify();
});
