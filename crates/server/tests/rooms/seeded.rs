//! Whole matches under random delay, cuts and repeats.

use linefall_engine::matches::{Format, Targeting};
use linefall_engine::replay::Replay;
use linefall_engine::{Input, Rng, Time};
use linefall_protocol::room::FromRoom;

use crate::network::{Network, duo, seconds};

/// What some matches came to, to show that they put the protocol to work.
#[derive(Debug, Default)]
struct Totals {
    cuts: usize,
    received_rows: usize,
    crossed_rows: usize,
}

/// Plays the match of `seed`, with `fault` on every line from the room, and says what went wrong.
fn play(seed: u64, fault: fn(&mut FromRoom) -> bool, totals: &mut Totals) -> Result<(), String> {
    let mut rng = Rng::new(seed, 0);
    let players = [2, 2, 2, 2, 2, 2, 3, 3, 4, 3 + rng.below(6)][rng.below(10)];
    let targeting = [Targeting::InTurn, Targeting::Payback, Targeting::Leader][rng.below(3)];
    let first_to = if players == 2 && rng.below(4) == 0 { 2 } else { 1 };
    let terms = duo(Format { targeting, ..Format::versus(first_to) });
    let mut network = Network::playing(seed, players, terms);
    network.weather.delay_millis = rng.below(300);
    network.weather.jitter_millis = rng.below(400);
    network.weather.repeats_in_100 = rng.below(20);
    for peer in &mut network.peers {
        peer.pace_millis = Some(150 + rng.below(250));
        peer.tamper_down = fault;
    }

    for _ in 0..rng.below(4) {
        network.run(Time::from_millis(rng.below(2500) as u64));
        let peer = rng.below(players);
        network.peers[peer].offline_until = network.now + seconds(rng.below(4) as u64);
        totals.cuts += 1;
        [Network::cut, Network::cut_silently, Network::reload][rng.below(3)](&mut network, peer);
        // A page that has just been loaded gives up if its first socket fails, so it gets one.
        network.run_until(|it| it.peers[peer].client.member().is_some());
    }
    network.run_until(|it| it.is_match_over() || it.peers.iter().any(|peer| peer.repairs > 0));
    totals.crossed_rows += network.peers.iter().map(|peer| peer.crossed_rows).sum::<usize>();
    check(&network, totals)
}

fn check(network: &Network, totals: &mut Totals) -> Result<(), String> {
    // A page that is reloaded stores its rounds again.
    let distinct = |stored: &[Replay]| {
        let mut replays = stored.to_vec();
        replays.sort_by_key(|replay| replay.note.played_at);
        replays.dedup();
        replays
    };
    let records = distinct(&network.peers[0].stored);
    for (index, peer) in network.peers.iter().enumerate() {
        if peer.repairs > 0 {
            return Err(format!("client {index} differed from the server"));
        }
        if distinct(&peer.stored) != records || network.standing(index) != network.standing(0) {
            return Err(format!("client {index} has another result"));
        }
    }
    let last = records.last().ok_or("no round was stored")?;
    if last.round.format.champion(&last.round.wins()) != network.standing(0).champion {
        return Err("the champion is not the replay's".into());
    }
    for record in &records {
        record.verify().map_err(|error| error.to_string())?;
        for stamped in record.tracks.iter().flat_map(|track| &track.recording.inputs) {
            if let Input::Garbage(rows) = stamped.input {
                totals.received_rows += usize::from(rows);
            }
        }
    }
    Ok(())
}

#[test]
fn a_thousand_matches_end_with_no_desync_and_no_row_lost_or_doubled() {
    let mut totals = Totals::default();
    for seed in 0..1000 {
        assert_eq!(play(seed, |_| true, &mut totals), Ok(()), "seed {seed}");
    }
    let Totals { cuts, received_rows, crossed_rows } = totals;
    assert!(cuts > 1000 && received_rows > 50_000 && crossed_rows > 50_000, "{totals:?}");
}

fn is_found(fault: fn(&mut FromRoom) -> bool) -> bool {
    (0..10).any(|seed| play(seed, fault, &mut Totals::default()).is_err())
}

#[test]
fn a_client_that_does_not_cancel_crossing_attacks_is_found() {
    assert!(is_found(|message| {
        if let FromRoom::Attack(attack) = message {
            attack.seen = 1_000_000;
        }
        true
    }));
}

#[test]
fn a_doubled_attack_and_a_lost_one_are_found() {
    assert!(is_found(|message| {
        if let FromRoom::Attack(attack) = message
            && attack.number % 7 == 6
        {
            attack.rows *= 2;
        }
        true
    }));
    assert!(is_found(|message| !matches!(message, FromRoom::Attack(it) if it.number % 7 == 6)));
}
