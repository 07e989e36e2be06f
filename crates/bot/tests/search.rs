//! The search, the duel and the tuner, as their users meet them.

use linefall_bot::duel::{Duel, take_turn};
use linefall_bot::moves::Reach;
use linefall_bot::tune::{self, Learner};
use linefall_bot::{Aim, Bot, Budget, Sight, Weights, WeightsError};
use linefall_engine::{Event, Game, Goal, Outcome, Rules, Setup};

fn modern() -> Rules {
    Rules::builtin("modern").unwrap()
}

/// The game after `bot` has played up to `pieces` of it.
fn played(bot: &Bot, goal: Goal, aim: Aim, pieces: u32) -> Game {
    let mut game = Game::new(bot.rules(), &Setup { goal, ..Setup::default() }).unwrap();
    while let Some(sight) = Sight::of(&game).filter(|_| game.stats().pieces < pieces) {
        take_turn(&mut game, bot.think(&sight, aim, Budget::Nodes(2000)).best().unwrap());
    }
    game
}

#[test]
fn each_aim_is_met() {
    let bot = Bot::new(&modern());
    assert!(played(&bot, Goal::Endless, Aim::Attack, 500).stats().attack > 350);
    assert_eq!(played(&bot, Goal::Lines(40), Aim::Lines, 104).outcome(), Some(Outcome::Won));
    assert_eq!(played(&bot, Goal::Dig(10), Aim::Dig, 40).outcome(), Some(Outcome::Won));
    let [scorer, survivor] =
        [Aim::Score, Aim::Survive].map(|aim| played(&bot, Goal::Endless, aim, 300));
    assert!(survivor.board().height() <= 5);
    assert!(scorer.score() > survivor.score() * 3 / 2);
}

#[test]
fn every_choice_is_ranked_once_and_alike_each_time() {
    let (rules, bot) = (modern(), Bot::new(&modern()));
    let sight = Sight::of(&played(&bot, Goal::Endless, Aim::Attack, 30)).unwrap();
    let legal = sight.choices(&rules, Reach::FREE);
    for nodes in [1, 1000, 30_000] {
        let thought = bot.think(&sight, Aim::Attack, Budget::Nodes(nodes));
        assert_eq!(thought, Bot::new(&rules).think(&sight, Aim::Attack, Budget::Nodes(nodes)));
        // Past the pieces in sight, it stops once one choice is plainly the best.
        let fewest = nodes.min(8000) * 3 / 4;
        assert!((fewest..2 * nodes + 100).contains(&thought.nodes), "{}", thought.nodes);
        assert!(thought.ranked.is_sorted_by(|a, b| a.value >= b.value));
        assert_eq!(thought.ranked.len(), legal.len());
    }
}

#[test]
fn a_deadline_is_heeded_and_a_search_without_one_ends() {
    let bot = Bot::new(&modern());
    let mut sight = Sight::of(&played(&bot, Goal::Endless, Aim::Attack, 30)).unwrap();
    let hurried = bot.think(&sight, Aim::Attack, Budget::Until(&mut || true));
    assert_eq!(hurried.nodes, hurried.ranked.len() as u64);
    sight.see_only(bot.rules(), 1);
    assert!(bot.think(&sight, Aim::Attack, Budget::Until(&mut || false)).nodes > hurried.nodes);
}

#[test]
fn it_clears_a_line_to_hold_back_garbage_that_would_kill() {
    let mut board = vec![".####.####".to_string(); 13];
    board.insert(0, "######....".into());
    let setup = Setup { board, queue: "IOOOOO".into(), ..Setup::default() };
    let mut game = Game::new(&modern(), &setup).unwrap();
    let sight = Sight { incoming: 8, ..Sight::of(&game).unwrap() };
    let thought = Bot::new(&modern()).think(&sight, Aim::Attack, Budget::Nodes(1));
    take_turn(&mut game, thought.best().unwrap());
    assert_eq!(game.lines(), 1);
}

#[test]
fn it_plays_rules_that_it_was_not_tuned_on() {
    let changes = [
        ("columns = 10", "columns = 16"),
        ("columns = 10", "columns = 7"),
        ("rows = 20", "rows = 32"),
        ("hold = true", "hold = false"),
        ("previews = 5", "previews = 0"),
        (r#"randomizer = "bag""#, r#"randomizer = "uniform""#),
    ];
    for (from, to) in changes {
        let rules = Rules::parse(&modern().text().replace(from, to)).unwrap();
        assert_ne!(rules.text(), modern().text());
        for aim in [Aim::Score, Aim::Survive] {
            assert!(!played(&Bot::new(&rules), Goal::Endless, aim, 150).is_over(), "{to} {aim:?}");
        }
    }
}

#[test]
fn garbage_enters_with_the_next_piece_that_clears_nothing() {
    let (bot, mut duel, mut risen) = (Bot::new(&modern()), Duel::new(&modern(), 3).unwrap(), 0);
    while duel.verdict().is_none() {
        let side = duel.turn();
        let sight = Sight::of(duel.game(side)).unwrap();
        let budget = Budget::Nodes([300, 2000][side]);
        let log = duel.play(bot.think(&sight, Aim::Attack, budget).best().unwrap());
        let rose = log.events.iter().find_map(|event| match event {
            Event::Rose(rows) => Some(u32::from(*rows)),
            _ => None,
        });
        if duel.verdict().is_none() {
            let is_quiet = log.locks().all(|lock| lock.rows.is_empty());
            assert_eq!(rose.unwrap_or(0), if is_quiet { sight.incoming.min(8) } else { 0 });
        }
        risen += rose.unwrap_or(0);
    }
    assert!(risen > 10);
}

#[test]
fn tuning_from_nothing_learns_to_dig() {
    let mut learner = Learner::blank();
    let lines = |learner: &Learner| {
        let bot = Bot::with_weights(&modern(), learner.weights().into());
        played(&bot, Goal::EndlessCheese, Aim::Dig, 300).lines()
    };
    let before = lines(&learner);
    for round in 0..10 {
        let bot = Bot::with_weights(&modern(), learner.weights().into());
        for seed in 30 * round..30 * (round + 1) {
            learner.remember(tune::practise(&bot, seed, 100).lessons);
        }
        learner.study(60_000, 0.0005);
    }
    let after = lines(&learner);
    assert!(after > before * 5 / 4, "{before} {after}");
}

#[test]
fn weights_are_read_as_saved_or_refused_with_the_cause() {
    let (builtin, bytes) = (Weights::builtin(), Weights::builtin().to_bytes());
    assert_eq!(bytes, include_bytes!("../weights.bin"));
    assert_eq!(Weights::from_bytes(b"{}"), Err(WeightsError::Header));
    assert_eq!(Weights::from_bytes(&bytes[..100]), Err(WeightsError::Count(81)));
    assert_eq!(tune::mean(&[(*builtin).clone(), (*builtin).clone()]), Some((*builtin).clone()));
}

#[test]
fn weights_of_version_1_still_play_and_are_saved_in_version_2() {
    let weights = Weights::from_bytes(include_bytes!("data/weights-1.bin")).unwrap();
    assert_eq!(Weights::from_bytes(&weights.to_bytes()).as_ref(), Ok(&weights));
    let bot = Bot::with_weights(&modern(), weights.into());
    assert!(played(&bot, Goal::Endless, Aim::Attack, 500).stats().attack > 350);
    assert_eq!(played(&bot, Goal::Dig(10), Aim::Dig, 40).outcome(), Some(Outcome::Won));
}
