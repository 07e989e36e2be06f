//! Replay files: their size, and what happens to damaged and hostile ones.

use linefall_engine::replay::{Note, Replay, ReplayError, Stamped, Timeline};
use linefall_engine::{Button, Goal, Input, Log, Outcome, Setup, Time, limits};

use crate::support::person::Person;
use crate::support::{rules, setup};

fn sprint(lines: u16, seed: u64) -> Replay {
    let setup = Setup { seed, goal: Goal::Lines(lines), ..Setup::default() };
    let mut timeline = Timeline::new(&rules("modern"), &setup).unwrap();
    Person::new(seed).play(&mut timeline, |_| false);
    assert_eq!(timeline.game().outcome(), Some(Outcome::Won));
    let note = Note { played_at: 1_800_000_000_000, mode: "sprint".into(), ..Note::default() };
    Replay::new(note, &[&timeline])
}

fn reread(replay: &Replay) -> Result<Replay, ReplayError> {
    Replay::from_bytes(&replay.to_bytes())
}

#[test]
fn a_40_line_sprint_with_uneven_timing_takes_at_most_2_kb() {
    for seed in 0..5 {
        let replay = sprint(40, seed);
        let (inputs, bytes) = (replay.tracks[0].recording.inputs.len(), replay.to_bytes().len());
        assert!(inputs > 800 && bytes <= 2000, "{inputs} inputs in {bytes} bytes");
        assert_eq!(reread(&replay), Ok(replay));
    }
}

#[test]
fn a_file_cut_or_changed_at_any_byte_is_refused() {
    let bytes = sprint(2, 0).to_bytes();
    for at in 0..bytes.len() {
        assert_eq!(Replay::from_bytes(&bytes[..at]), Err(ReplayError::Damaged));
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        let expected = match at {
            0..4 => ReplayError::NotAReplay,
            4 => ReplayError::Newer,
            _ => ReplayError::Damaged,
        };
        assert_eq!(Replay::from_bytes(&changed), Err(expected));
    }
}

#[test]
fn a_forged_input_or_result_fails_to_verify_and_says_by_which_piece() {
    let honest = sprint(20, 0);
    let mut forged = honest.clone();
    forged.tracks[0].tally.score += 1;
    let piece = honest.tracks[0].tally.pieces as usize;
    assert_eq!(forged.verify().err(), Some(ReplayError::Diverged { piece }));

    let mut forged = honest;
    let inputs = forged.tracks[0].recording.inputs.iter_mut();
    inputs.filter(|it| it.input == Input::Press(Button::HardDrop)).nth(25).unwrap().millis -= 1;
    assert_eq!(forged.verify().err(), Some(ReplayError::Diverged { piece: 40 }));
}

#[test]
fn a_small_file_that_unpacks_past_the_limit_is_refused() {
    let mut replay = sprint(1, 0);
    replay.tracks[0].recording.setup.queue = "I".repeat(limits::REPLAY_BYTES);
    let bytes = replay.to_bytes();
    assert!(bytes.len() < 20_000);
    assert_eq!(Replay::from_bytes(&bytes), Err(ReplayError::TooLarge));
}

#[test]
fn a_game_of_more_than_24_hours_is_refused() {
    let mut replay = sprint(1, 0);
    let late = Stamped { millis: limits::GAME.millis() as u32 + 1, input: Input::Garbage(1) };
    replay.tracks[0].recording.inputs.push(late);
    assert_eq!(reread(&replay), Err(ReplayError::TooLarge));
}

#[test]
fn names_in_a_shared_replay_lose_their_escape_codes() {
    let mut replay = sprint(1, 0);
    replay.note.mode = "\u{1b}[2J".into();
    replay.note.seats[0].name = "a\nb".into();
    let note = reread(&replay).unwrap().note;
    assert_eq!((note.mode.as_str(), note.seats[0].name.as_str()), ("[2J", "ab"));
}

#[test]
fn a_stamp_is_rounded_to_the_millisecond_and_a_late_one_counts_as_now() {
    let mut timeline = Timeline::new(&rules("modern"), &Setup::default()).unwrap();
    timeline.apply(Time::from_micros(7600), Input::Press(Button::Left), &mut Log::new());
    timeline.apply(Time::from_micros(2000), Input::Release(Button::Left), &mut Log::new());
    assert!(timeline.recording().inputs.iter().map(|stamped| stamped.millis).eq([8, 8]));
}

#[test]
fn undo_after_hold_restores_the_held_piece() {
    let mut timeline = Timeline::new(&rules("modern"), &setup(&[], "TIOS")).unwrap();
    for button in [Button::Hold, Button::HardDrop, Button::Hold, Button::HardDrop] {
        timeline.apply(Time::ZERO, Input::Press(button), &mut Log::new());
        timeline.apply(Time::ZERO, Input::Release(button), &mut Log::new());
    }
    timeline.rewind(timeline.after_pieces(1));
    assert_eq!(timeline.game().hold(), rules("modern").kind('T'));
    assert_eq!((timeline.placed().len(), timeline.game().can_hold()), (1, true));
}

#[test]
fn play_from_just_before_a_lock_is_recorded_as_it_was_applied() {
    let mut timeline = Timeline::new(&rules("modern"), &Setup::default()).unwrap();
    timeline.advance(Time::from_millis(20_000), &mut Log::new());
    timeline.rewind(timeline.just_before(&timeline.placed()[0]));
    timeline.apply(Time::ZERO, Input::Press(Button::HardDrop), &mut Log::new());
    assert_eq!(Timeline::play(timeline.recording()).unwrap().placed(), timeline.placed());
}
