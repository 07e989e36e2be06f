//! What each version of the replay format keeps. Never change the files that these read.

use linefall_engine::matches::{Contest, Format, Targeting, Verdict};
use linefall_engine::replay::{Note, Player, PlayerId, Replay, ReplayError, Timeline};
use linefall_engine::{Match, Setup, limits};

use crate::support::rules;

fn kept(name: &str) -> Replay {
    let path = format!("{}/tests/golden/{name}.linefall", env!("CARGO_MANIFEST_DIR"));
    Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

fn players(replay: &Replay) -> Vec<Player> {
    replay.note.seats.iter().map(|seat| seat.player.clone()).collect()
}

#[test]
fn version_1_tells_a_bot_from_a_friend_and_finds_the_winner() {
    for (name, rival) in [("v1-bot", Player::Bot("skilled".into())), ("v1-friend", Player::Guest)] {
        let replay = kept(name);
        assert_eq!(players(&replay), [Player::Owner, rival]);
        assert_eq!(replay.note.id, replay.tracks[0].recording.setup.seed);
        assert_eq!(replay.round.verdict, Some(Verdict::Won(0)));
        assert!(replay.verify().unwrap()[0].sent().count() > 0);
        assert_eq!(Replay::from_bytes(&replay.to_bytes()), Ok(replay));
    }
}

#[test]
fn version_2_keeps_its_seats_round_and_ghost() {
    let replay = kept("v2-room");
    assert_eq!((replay.note.id, replay.note.options["seed"].as_str()), (77, "5"));
    let bot = Player::Bot("full".into());
    assert_eq!(players(&replay), [Player::Person(PlayerId(9)), Player::Guest, bot]);
    assert_eq!(replay.note.seats[0].name, "Zoë");
    let format = Format { contest: Contest::Versus, first_to: 3, targeting: Targeting::Payback };
    assert_eq!((replay.round.format, replay.round.wins()), (format, vec![3, 0, 1]));
    assert!(replay.round.attacks.iter().flatten().any(|attack| attack.cancelled > 0));
    assert!(replay.ghost.is_some());
    assert_eq!(replay.verify().unwrap().len(), 3);
}

#[test]
fn too_many_boards_are_refused_and_too_many_options_are_cut() {
    let board = Timeline::new(&rules("modern"), &Setup::default()).unwrap();
    let crowd = Match::new(Format::race(1), vec![board.clone(); limits::BOARDS + 1]);
    let bytes = crowd.replay(Note::default()).to_bytes();
    assert_eq!(Replay::from_bytes(&bytes), Err(ReplayError::TooLarge));

    let options = (0..99).map(|key| (key.to_string(), "🙂".repeat(999))).collect();
    let bytes = Replay::new(Note { options, ..Note::default() }, &[&board]).to_bytes();
    let options = Replay::from_bytes(&bytes).unwrap().note.options;
    assert_eq!((options.len(), options["0"].chars().count()), (limits::OPTIONS, limits::OPTION));
}
