//! The bot, its hints and the pilot under players' own rules.

use linefall_bot::review::Reviewer;
use linefall_bot::{Aim, Pilot, Sight, Strength, finesse, think};
use linefall_engine::replay::Timeline;
use linefall_engine::{Goal, Log, Outcome, Rng, Rules, Setup, Time};

fn played(rules: &Rules, goal: Goal, strength: Strength, seconds: u64) -> Timeline {
    let mut pilot = Pilot::new(strength, 0);
    let setup = Setup { goal, handling: pilot.handling(), ..Setup::default() };
    let mut timeline = Timeline::new(rules, &setup).unwrap();
    pilot.play(&mut timeline, Aim::of(goal), Time::from_millis(1000 * seconds), &mut Log::new());
    timeline
}

#[test]
fn the_pilot_wins_a_sprint_and_a_dig_in_each_example() {
    for rules in Rules::examples() {
        for goal in [Goal::Sprint(10), Goal::Cheese(10)] {
            let timeline = played(&rules, goal, Strength::Skilled, 600);
            assert_eq!(timeline.game().outcome(), Some(Outcome::Won), "{rules:?} {goal:?}");
        }
    }
}

#[test]
fn the_pilot_digs_through_cheese_that_is_topped_up_in_every_ruleset() {
    for name in Rules::names() {
        let timeline =
            played(&Rules::builtin(name).unwrap(), Goal::Cheese(11), Strength::Expert, 600);
        assert_eq!(timeline.game().outcome(), Some(Outcome::Won), "{name}");
    }
}

/// A piece of any cells, joined or not, in a grid of at most `largest` by `largest`.
fn random_piece(letter: char, largest: usize, rng: &mut Rng) -> String {
    let size = 1 + rng.below(largest);
    let mut rows = vec![vec!['.'; size]; size];
    for _ in 0..[1, 4, 4, 5, 30][rng.below(5)] {
        rows[rng.below(size)][rng.below(size)] = '#';
    }
    let picture: Vec<String> = rows.iter().map(String::from_iter).collect();
    format!(
        "[[pieces]]\nletter = '{letter}'\ncolour = '#FF9900'\nkicks = 'own'\nrotations = {}\n\
         pictures = {:?}\n",
        [1, 2, 4][rng.below(3)],
        picture.join("\n"),
    )
}

/// The family of a built-in ruleset, with a random field and random pieces.
fn random_variant(seed: u64) -> Rules {
    let rng = &mut Rng::new(seed, 0);
    let name =
        ["modern", "modern-plus", "modern", "nes", "master", "flash", "smooth"][rng.below(7)];
    let original = Rules::builtin(name).unwrap();
    let text = original.text();
    let end = text.find("[kicks.").or(text.find("[[pieces]]")).unwrap();
    let family = &text[text.find("[family.").unwrap()..end];
    let columns = [4, 5, 10, 12, 16][rng.below(5)];
    let rows = [5, 8, 20, 32][rng.below(4)];
    let mut text = format!(
        "format = 1\ntitle = 'Random'\nlook = 'modern'\n\
         field = {{ columns = {columns}, rows = {rows} }}\n\
         deal = {{ randomizer = 'bag', previews = {}, column = 0, rows_above = {} }}\n\
         kicks.own.any = [[0, 0], [-1, 0], [2, -1], [0, 4]]\n{family}",
        rng.below(8),
        rng.below(6),
    );
    for letter in ('A'..='Z').chain('0'..='9').take([1, 2, 9, 32][rng.below(4)]) {
        text += &random_piece(letter, columns.min(5), rng);
    }
    Rules::parse(&text).unwrap()
}

#[test]
fn any_pieces_on_any_field_are_hinted_played_and_judged() {
    let goals = [Goal::Endless, Goal::Sprint(3), Goal::Cheese(12), Goal::EndlessCheese];
    for seed in 0..120 {
        let rules = random_variant(seed);
        let strength = Strength::ALL[seed as usize % 5];
        let goal = goals[seed as usize % 4];
        let timeline =
            played(&rules, goal, strength, if strength < Strength::Expert { 12 } else { 3 });
        let game = timeline.game();
        assert!(game.is_over() || game.stats().keys > 0, "{}", rules.text());
        if let Some(sight) = Sight::of(game)
            && game.clearing().is_none()
            && let Some(hint) = think(&rules, &sight, Aim::of(goal), Strength::Expert, 0)
        {
            let piece = hint.placement(&rules).piece;
            assert!(game.board().supports(piece), "{}", rules.text());
        }
        assert_eq!(finesse::tally(&timeline).is_some(), rules.continuous().is_some());
        let mut reviewer = Reviewer::new(&timeline, Aim::of(goal));
        assert_eq!(reviewer.step(), !timeline.placed().is_empty());
    }
}
