//! What happens to a round when a line is cut, or the server stops.

use linefall_engine::matches::Verdict;
use linefall_protocol::client::{Ending, Line};
use linefall_protocol::room::ToRoom;
use linefall_protocol::{Refusal, Terms};

use crate::network::{Network, seconds};

fn is_running(network: &Network, peer: usize) -> bool {
    network.round(peer).clock().read(network.now).running
}

fn cut_for(network: &mut Network, peer: usize, span: u64) {
    network.peers[peer].offline_until = network.now + seconds(span);
    network.cut(peer);
}

#[test]
fn a_duel_waits_and_the_player_comes_back_to_the_same_board() {
    let mut network = Network::playing(1, 2, Terms::default());
    network.peers[1].pace_millis = Some(400);
    network.run(seconds(2));
    network.peers[1].pace_millis = None;
    network.run(seconds(1));
    let field = network.round(1).boards()[1].game().field().clone();
    assert!(network.round(1).boards()[1].placed().len() > 2);

    cut_for(&mut network, 1, 25);
    network.run(seconds(24));
    assert!(network.standing(0).seats[1].awaited && !is_running(&network, 0));
    network.reload(1);
    network.run(seconds(1));
    assert_eq!(network.round(1).boards()[1].game().field(), &field);
    assert!((0..2).all(|peer| network.round(peer).countdown(peer, network.now).is_some()));
    network.run(seconds(3));
    assert!((0..2).all(|peer| network.round(peer).time(peer, network.now).is_some()));
}

#[test]
fn a_duel_waits_only_twice_for_each_player() {
    let mut network = Network::playing(1, 2, Terms::default());
    for (peer, waits) in [(1, true), (1, true), (1, false), (0, true)] {
        cut_for(&mut network, peer, 2);
        network.run(seconds(1));
        assert_eq!(is_running(&network, 1 - peer), !waits);
        network.run(seconds(5));
    }
}

#[test]
fn after_thirty_seconds_the_match_is_forfeited() {
    let mut network = Network::playing(1, 2, Terms::default());
    cut_for(&mut network, 0, 40);
    network.run(seconds(29));
    assert!(!network.standing(1).is_over);
    network.run(seconds(2));
    assert_eq!(network.standing(1).champion, Some(1));
    network.run(seconds(11));
    assert_eq!(network.peers[0].stored[0].round.forfeits, [0]);
}

#[test]
fn a_larger_room_plays_on_and_the_absent_board_falls_by_itself() {
    let mut network = Network::playing(1, 3, Terms::default());
    cut_for(&mut network, 2, 25);
    network.run(seconds(24));
    assert!(is_running(&network, 0));
    assert_eq!(network.round(0).boards()[2].placed().len(), 1);
    network.run(seconds(3));
    assert_eq!(network.round(2).own_seats().collect::<Vec<_>>(), [2]);
    assert_eq!(network.round(2).boards()[2].placed().len(), 1);
}

#[test]
fn leaving_forfeits_at_once_and_passes_the_room_on() {
    let mut network = Network::playing(1, 2, Terms::default());
    network.say(0, ToRoom::Leave);
    assert_eq!(network.round(1).verdict(), Some(Verdict::Won(1)));
    assert!(network.standing(1).is_over && network.peers[1].client.is_host());
}

#[test]
fn a_room_that_everyone_has_left_empties_after_five_minutes() {
    let mut network = Network::new(1, 1);
    cut_for(&mut network, 0, 1000);
    network.run(seconds(299));
    assert!(!network.room.is_empty());
    network.run(seconds(3));
    assert!(network.room.is_empty());
    assert_eq!(network.peers[0].client.line(), Line::Ended(Ending::Lost));
}

#[test]
fn a_closing_room_lets_its_round_end_and_starts_no_other() {
    let mut network = Network::playing(1, 2, Terms::default());
    network.room.close(network.now);
    network.peers[0].pace_millis = Some(200);
    network.run_until(|it| it.peers[1].refusals == [Refusal::Closing]);
    assert_eq!(network.peers[1].stored.len(), 1);
    assert_eq!(network.peers[1].stored[0].round.verdict, Some(Verdict::Won(1)));
}

#[test]
fn a_round_that_is_stopped_is_stored_with_no_winner() {
    let mut network = Network::playing(1, 2, Terms::default());
    network.room.close_at_once(network.now);
    network.run(seconds(1));
    assert_eq!(network.peers[0].stored[0].round.verdict, None);
    assert!(network.room.is_empty());
}
