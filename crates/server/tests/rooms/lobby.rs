//! Who may do what between matches.

use linefall_engine::Goal;
use linefall_engine::matches::Format;
use linefall_engine::replay::{Player, PlayerId};
use linefall_protocol::room::{Introduction, Stance, ToRoom};
use linefall_protocol::{Refusal, RulesChoice, Terms};

use crate::network::{Network, duo, seconds};

fn stances(network: &Network) -> Vec<Stance> {
    network.peers[0].client.roster().members.iter().map(|member| member.stance).collect()
}

fn bot(name: &str) -> Introduction {
    Introduction { name: name.into(), bot: Some("casual".into()), ..Introduction::default() }
}

#[test]
fn a_match_waits_for_every_player_and_new_terms_ask_them_again() {
    let mut network = Network::new(1, 2);
    network.say(1, ToRoom::Stance(Stance::Ready));
    assert_eq!(stances(&network), [Stance::Waiting, Stance::Ready]);
    network.say(0, ToRoom::Terms(duo(Format::versus(1))));
    network.say(0, ToRoom::Stance(Stance::Ready));
    assert!(network.peers[0].client.round().is_none());
    network.say(1, ToRoom::Stance(Stance::Ready));
    assert_eq!(network.round(1).boards()[0].game().rules().title(), "Duo");
}

#[test]
fn only_the_host_changes_the_room() {
    let host = Network::new(1, 1).peers[0].client.roster().host;
    for message in [ToRoom::Terms(Terms::default()), ToRoom::Bots(Vec::new()), ToRoom::Remove(host)]
    {
        let mut network = Network::new(1, 2);
        network.say(1, message);
        assert_eq!(network.peers[1].refusals, [Refusal::NotHost]);
    }
}

#[test]
fn a_contest_or_a_level_that_the_rules_lack_is_refused() {
    let nes = Terms { rules: RulesChoice::Builtin("nes".into()), ..Terms::default() };
    let too_high = Terms { level: Some(30), format: Format::score(1), ..nes.clone() };
    for terms in [nes, too_high, Terms { format: Format::score(1), ..Terms::default() }] {
        let mut network = Network::new(1, 1);
        network.say(0, ToRoom::Terms(terms));
        assert_eq!(network.peers[0].refusals, [Refusal::Terms]);
    }
}

#[test]
fn a_removed_player_cannot_come_back() {
    let mut network = Network::new(1, 2);
    network.say(0, ToRoom::Remove(network.peers[1].client.member().unwrap().id));
    network.reload(1);
    network.run(seconds(1));
    assert_eq!(network.peers[1].refusals, [Refusal::Removed; 2]);
    assert_eq!(stances(&network).len(), 1);
}

#[test]
fn a_tab_that_is_opened_again_is_the_same_member_but_a_second_tab_is_not() {
    let mut network = Network::new(1, 2);
    network.cut(0);
    network.peers[0].token.0[3] += 1;
    network.reload(0);
    network.run(seconds(1));
    assert!(network.peers[0].client.is_host());
    assert_eq!(stances(&network).len(), 2);

    network.peers[0].token.0[3] += 1;
    network.reload(0);
    network.run(seconds(1));
    assert_eq!(stances(&network).len(), 3);
}

#[test]
fn a_host_who_stays_away_is_replaced() {
    let mut network = Network::new(1, 2);
    network.peers[0].offline_until = seconds(1000);
    network.cut(0);
    network.run(seconds(25));
    assert!(!network.peers[1].client.is_host());
    network.run(seconds(10));
    assert!(network.peers[1].client.is_host());
}

#[test]
fn the_ninth_watches_and_the_thirty_third_is_turned_away() {
    let mut network = Network::new(1, 33);
    network.say(8, ToRoom::Stance(Stance::Ready));
    assert_eq!(stances(&network)[7..9], [Stance::Waiting, Stance::Watching]);
    assert_eq!(network.peers[32].refusals, [Refusal::Full]);
}

#[test]
fn the_host_plays_its_bots_and_a_latecomer_watches_without_storing() {
    let mut network = Network::new(1, 1);
    network.say(0, ToRoom::Terms(duo(Format::versus(1))));
    network.say(0, ToRoom::Bots(vec![bot("\u{1b}[2JA"), bot("B")]));
    network.start();
    assert_eq!(network.round(0).own_seats().count(), 3);
    network.peers[0].pace_millis = Some(200);
    network.add_peer();
    network.run_until(Network::is_match_over);

    let seats = &network.peers[0].stored[0].note.seats;
    assert_eq!(seats[0].player, Player::Person(PlayerId(0)));
    assert_eq!((seats[1].name.as_str(), &seats[1].player), ("[2JA", &Player::Bot("casual".into())));
    assert!(network.round(1).has_ended() && network.peers[1].stored.is_empty());
}

#[test]
fn a_race_goes_to_the_quicker_and_a_rematch_is_one_press_each() {
    let terms = Terms { goal: Goal::Sprint(2), ..duo(Format::race(1)) };
    let mut network = Network::playing(3, 2, terms);
    network.peers[0].pace_millis = Some(900);
    network.peers[1].pace_millis = Some(100);
    network.run_until(Network::is_match_over);
    assert_eq!(network.standing(0).champion, Some(1));
    network.start();
    assert!(!network.standing(0).is_over && network.standing(0).seats[1].wins == 0);
}
