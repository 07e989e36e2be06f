//! The speed of the search, and of a review.

use divan::Bencher;
use divan::counter::ItemsCount;
use linefall_bot::review::Reviewer;
use linefall_bot::{Aim, Bot, Budget, Pilot, Sight, Strength};
use linefall_engine::replay::Timeline;
use linefall_engine::{Log, Rules, Setup, Time};

fn main() {
    divan::main();
}

/// 100 pieces, played well enough to last and poorly enough to have mistakes.
fn game() -> Timeline {
    let mut pilot = Pilot::new(Strength::Casual, 1);
    let setup = Setup { handling: pilot.handling(), ..Setup::default() };
    let mut timeline = Timeline::new(&Rules::builtin("modern").unwrap(), &setup).unwrap();
    pilot.play(&mut timeline, Aim::Survive, Time::from_millis(300_000), &mut Log::new());
    timeline.rewind(timeline.after_pieces(100));
    assert_eq!(timeline.placed().len(), 100);
    timeline
}

/// An item is a position judged.
#[divan::bench(sample_count = 20)]
fn search(bencher: Bencher) {
    let timeline = game();
    let (bot, sight) = (Bot::new(timeline.game().rules()), Sight::of(timeline.game()).unwrap());
    let think = || bot.think(&sight, Aim::Attack, Budget::Nodes(20_000));
    bencher.counter(ItemsCount::new(think().nodes)).bench(think);
}

#[divan::bench(sample_count = 5)]
fn review_100_pieces(bencher: Bencher) {
    let timeline = game();
    bencher.bench(|| {
        let mut reviewer = Reviewer::new(&timeline, Aim::Score);
        while reviewer.step() {}
        reviewer.review()
    });
}
