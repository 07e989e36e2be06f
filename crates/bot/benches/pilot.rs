//! What a thought costs, and what judging finesse costs.

use divan::Bencher;
use linefall_bot::{Aim, Pilot, Sight, Strength, finesse, think};
use linefall_engine::replay::Timeline;
use linefall_engine::{Log, Rules, Setup, Time};

fn main() {
    divan::main();
}

/// A game that the bot has played for nearly a minute.
fn played(rules: &Rules) -> Timeline {
    let mut pilot = Pilot::new(Strength::Skilled, 1);
    let setup = Setup { handling: pilot.handling(), ..Setup::default() };
    let mut timeline = Timeline::new(rules, &setup).unwrap();
    pilot.play(&mut timeline, Aim::Attack, Time::from_millis(59_000), &mut Log::new());
    timeline
}

#[divan::bench(args = Rules::names(), sample_count = 20)]
fn a_full_thought(bencher: Bencher, name: &str) {
    let rules = Rules::builtin(name).unwrap();
    let timeline = played(&rules);
    let mut game = timeline.seek(timeline.after_pieces(20));
    while game.piece().is_none() {
        game.advance(game.next_deadline().unwrap(), &mut Log::new());
    }
    let sight = Sight::of(&game).unwrap();
    bencher.bench(|| think(&rules, &sight, Aim::Attack, Strength::FULL, 0));
}

/// The worst case: the piece is nearly a minute from the last copy of the game.
#[divan::bench]
fn the_finesse_of_the_last_piece(bencher: Bencher) {
    let timeline = played(&Rules::builtin("modern").unwrap());
    bencher.bench(|| finesse::judge(&timeline, timeline.placed().len() - 1));
}
