//! The NES bot and NES analysis, checked by playing their keys on the engine.

use linefall_bot::nes::{Bot, Depth, Frames, Hands, Key, Network, Position, Trainer};
use linefall_bot::review::{self, Basis, Grade, Reviewer};
use linefall_bot::{Aim, Pilot, Strength};
use linefall_engine::replay::Timeline;
use linefall_engine::{
    Attempt, Button, Event, Game, Goal, Input, Log, Piece, Probe, Rng, Rules, Setup, Time,
};

const TWELVE_HZ: Hands = Hands { tap_frames: 5, das: false, reaction: 0 };

fn nes() -> Rules {
    Rules::builtin("nes").unwrap()
}

fn edited(from: &str, to: &str) -> Rules {
    assert!(nes().text().contains(from), "{from}");
    Rules::parse(&nes().text().replace(from, to)).unwrap()
}

fn setup(level: u32, lines: u16, seed: u64) -> Setup {
    let goal = Goal::Lines(lines);
    Setup { seed, level: Some(level), goal, piece_set: true, ..Setup::default() }
}

fn played(hands: Hands, setup: &Setup) -> Timeline {
    let mut timeline = Timeline::new(&nes(), setup).unwrap();
    let mut bot = Bot::new(&nes(), hands).unwrap();
    bot.depth = Depth::NextBox;
    bot.play(&mut timeline);
    timeline
}

/// The game with `piece` just come onto `board`, top row first.
fn posed(board: &[&str], piece: &str, level: u32) -> Game {
    let start = Game::new(&nes(), &Setup::position(board, piece)).unwrap();
    Game::posed(&nes(), Default::default(), start.board(), start.piece().unwrap(), level, 0)
        .unwrap()
}

/// Where `keys` lock the next piece of `game`, whose frames are `frames`.
fn locked_by(mut game: Game, frames: Frames, keys: &[Key]) -> Option<Piece> {
    let mut log = Log::new();
    for key in keys {
        game.apply(frames.before(key.frame), key.input, &mut log);
    }
    game.advance(game.now() + Time::from_millis(20_000), &mut log);
    log.events.iter().find_map(|event| match event {
        Event::Locked(lock) => Some(lock.piece),
        _ => None,
    })
}

/// The fewest frames from one press of a direction to the next.
fn closest_taps(timeline: &Timeline) -> Option<u64> {
    let rate = timeline.game().rules().frame_rate().unwrap();
    let mut frames = Vec::new();
    for stamped in &timeline.recording().inputs {
        if matches!(stamped.input, Input::Press(Button::Left | Button::Right)) {
            frames.push(rate.frame_at(stamped.at()));
        }
    }
    frames.windows(2).map(|pair| pair[1] - pair[0]).min()
}

/// Checks that presses come on one frame or a whole tap apart, and that Down is never pressed.
fn assert_taps_no_faster(timeline: &Timeline, hands: Hands) {
    let rate = timeline.game().rules().frame_rate().unwrap();
    let mut last = None;
    for stamped in &timeline.recording().inputs {
        let Input::Press(button) = stamped.input else { continue };
        assert_ne!(button, Button::SoftDrop);
        let frame = rate.frame_at(stamped.at());
        if let Some(last) = last {
            assert!(frame == last || frame - last >= hands.tap_frames.into(), "{hands:?}");
        }
        last = Some(frame);
    }
}

#[test]
fn every_planned_placement_lands_there_and_no_tap_is_too_fast() {
    let rulesets = [
        nes(),
        nes(),
        Rules::builtin("nes-pal").unwrap(),
        edited("das_limit = 16\ndas_reset = 10", "das_limit = 5\ndas_reset = 3"),
        edited("das_reset = 10", "das_reset = 0"),
        edited("das_limit = 16", "das_limit = 1"),
    ];
    let mut tucks = 0;
    for seed in 0..600 {
        let rng = &mut Rng::new(seed, 0);
        let rules = &rulesets[rng.below(rulesets.len())];
        let hands = Hands {
            tap_frames: 2 + rng.below(14) as u8,
            das: rng.below(2) == 0,
            reaction: [0, 0, 1, 7, 18, 40][rng.below(6)],
        };
        let level = [0, 9, 15, 18, 18, 19, 19, 29][rng.below(8)];
        let mut bot = Bot::new(rules, hands).unwrap();
        bot.depth = Depth::Piece;
        let mut timeline = Timeline::new(rules, &setup(level, 10, seed)).unwrap();
        while !timeline.game().is_over() {
            let board = *timeline.game().board();
            // Random placements build the overhangs that tucks and spins need.
            let plan =
                bot.play_piece(&mut timeline, |ranked| ranked[rng.below(ranked.len())].piece);
            if let Some(plan) = plan {
                assert_eq!(timeline.placed().last().unwrap().lock.piece, plan, "seed {seed}");
                tucks += u32::from(!board.fits(plan.moved((0, 1))));
            }
        }
        if !hands.das {
            assert_taps_no_faster(&timeline, hands);
        }
    }
    assert!(tucks > 100, "{tucks}");
}

/// Every place that the engine lets the piece lock, with inputs `tap_frames` apart or more.
fn placements_by_trial(game: &Game, tap_frames: u8) -> Vec<Piece> {
    let shifts = [None, Some(Button::Left), Some(Button::Right)];
    let turns = [None, Some(Button::Clockwise), Some(Button::CounterClockwise)];
    let is_landing = |probe: &Probe| probe.attempt == Attempt::Fall && probe.blocker.is_some();
    let mut found = Vec::new();
    let mut games = vec![(game.clone(), 0_u8)];
    while !games.is_empty() {
        let mut later: Vec<(Game, u8)> = Vec::new();
        for (game, wait) in games {
            for buttons in shifts.into_iter().flat_map(|shift| turns.map(|turn| [shift, turn])) {
                let is_tap = buttons != [None, None];
                if is_tap && wait > 0 {
                    continue;
                }
                let mut game = game.clone();
                let mut log = Log::new();
                log.probes = Some(Vec::new());
                for button in buttons.into_iter().flatten() {
                    game.apply(game.now(), Input::Press(button), &mut log);
                    game.apply(game.now(), Input::Release(button), &mut log);
                }
                game.advance(game.next_deadline().unwrap(), &mut log);
                let wait = if is_tap { tap_frames - 1 } else { wait.saturating_sub(1) };
                if log.probes.iter().flatten().any(is_landing) {
                    found.extend(game.piece());
                } else if !later.iter().any(|it| it.0.piece() == game.piece() && it.1 == wait) {
                    later.push((game, wait));
                }
            }
        }
        games = later;
    }
    found
}

#[test]
fn it_finds_every_placement_that_the_engine_allows() {
    let board = [
        "##........",
        "#.......##",
        "#....#....",
        "##..###...",
        "#...####.#",
        "##.#####.#",
        "####.####.",
        "#########.",
    ];
    for (piece, level, tap_frames) in [("T", 18, 5), ("J", 19, 4), ("S", 19, 7), ("I", 29, 2)] {
        let game = posed(&board, piece, level);
        let hands = Hands { tap_frames, ..TWELVE_HZ };
        let found = Position::of(&game).unwrap().placements(&nes(), hands);
        let tried = placements_by_trial(&game, tap_frames);
        assert!(tried.iter().all(|piece| found.contains(piece)), "{piece}");
        assert!(found.iter().all(|piece| tried.contains(piece)), "{piece}");
    }
}

#[test]
fn keys_that_come_a_row_late_miss() {
    // At 12 Hz on level 19, the fifth tap has just time to take an I over a stack this high.
    let game = posed(&[".#########"; 8], "I", 19);
    let position = Position::of(&game).unwrap();
    let in_well = |piece: &Piece| piece.cells().all(|cell| cell.x == 0);
    let target = position.placements(&nes(), TWELVE_HZ).into_iter().find(in_well).unwrap();
    let mut keys = position.keys(&nes(), TWELVE_HZ, target).unwrap();
    let frames = Frames::of(&game).unwrap();
    assert_eq!(locked_by(game.clone(), frames, &keys), Some(target));
    for key in &mut keys {
        key.frame += 2;
    }
    assert_ne!(locked_by(game, frames, &keys), Some(target));
}

#[test]
fn the_next_box_changes_nothing_until_the_reaction_time_is_over() {
    let hands = TWELVE_HZ.reacting_in(18);
    let bot = Bot::new(&nes(), hands).unwrap();
    let timeline = played(hands, &setup(18, 60, 3));
    let mut adjustments = 0;
    for index in 1..50 {
        let position = Position::of(&review::position(&timeline, index)).unwrap();
        let decision = bot.decide(&position).unwrap();
        let plans: Vec<Vec<Key>> = nes()
            .kinds()
            .map(|next| decision.keys(decision.rank(Some(next))[0].piece).unwrap())
            .collect();
        let early = |keys: &[Key]| keys[..keys.partition_point(|key| key.frame <= 18)].to_vec();
        assert!(plans.iter().all(|keys| early(keys) == early(&plans[0])), "piece {index}");
        adjustments += u32::from(plans.iter().any(|keys| *keys != plans[0]));
    }
    assert!(adjustments > 5, "{adjustments}");
}

#[test]
fn it_scores_mostly_by_quads_from_level_18() {
    for hands in [TWELVE_HZ, TWELVE_HZ.reacting_in(18), Hands::DAS.reacting_in(18)] {
        let scores = (0..3).map(|seed| played(hands, &setup(18, 100, seed)).game().score());
        // Singles would give 76,000 a game, and quads alone 570,000.
        assert!(scores.sum::<u64>() > 3 * 350_000, "{hands:?}");
    }
}

#[test]
fn it_takes_its_scoring_from_the_rules() {
    let rules = edited("points = [0, 40, 100, 300, 1200]", "points = [0, 1200, 100, 100, 400]");
    let mut timeline = Timeline::new(&rules, &setup(18, 30, 1)).unwrap();
    Bot::new(&rules, TWELVE_HZ).unwrap().play(&mut timeline);
    assert!(timeline.game().stats().clears[0] > 20, "{:?}", timeline.game().stats());
}

#[test]
fn it_knows_only_the_consoles_field_and_pieces() {
    assert!(Bot::new(&edited("columns = 10", "columns = 12"), TWELVE_HZ).is_none());
    assert!(Bot::new(&edited("column = 3", "column = 2"), TWELVE_HZ).is_none());
    assert!(Bot::new(&Rules::builtin("master").unwrap(), TWELVE_HZ).is_none());
}

#[test]
fn training_is_repeatable_and_learns_to_clear_lines() {
    let trained = |seed, steps| {
        let mut trainer = Trainer::new(seed, steps);
        while trainer.step().is_some() {}
        trainer.network().clone()
    };
    assert!(trained(1, 20) == trained(1, 20) && trained(1, 20) != trained(2, 20));
    let lines = |network: &Network| {
        let mut bot = Bot::new(&nes(), TWELVE_HZ).unwrap();
        bot.network = network;
        let mut timeline = Timeline::new(&nes(), &setup(18, 30, 1)).unwrap();
        bot.play(&mut timeline);
        timeline.game().lines()
    };
    assert_eq!(lines(&trained(1, 1)), 0);
    assert!(lines(&trained(1, 2500)) >= 5);
}

fn piloted(strength: Strength, setup: &Setup) -> Timeline {
    let mut timeline = Timeline::new(&nes(), setup).unwrap();
    let end = Time::from_millis(3_600_000);
    Pilot::new(strength, setup.seed).play(&mut timeline, Aim::Score, end, &mut Log::new());
    timeline
}

#[test]
fn each_strength_outscores_the_one_below() {
    let total = |strength| -> u64 {
        (0..4).map(|seed| piloted(strength, &setup(18, 130, seed)).game().score()).sum()
    };
    let totals = Strength::ALL.map(total);
    assert!(totals.is_sorted(), "{totals:?}");
}

#[test]
fn a_strength_taps_at_its_own_rate() {
    for (strength, frames) in [(Strength::Skilled, 6), (Strength::Expert, 5), (Strength::Full, 4)] {
        assert_eq!(closest_taps(&piloted(strength, &setup(18, 12, 1))), Some(frames));
    }
}

#[test]
fn analysis_measures_the_players_hands() {
    let basis = |hands| Reviewer::new(&played(hands, &setup(18, 20, 1)), Aim::Score).basis();
    assert_eq!(basis(TWELVE_HZ), Basis::Tapping(12.0));
    assert_eq!(basis(Hands { tap_frames: 8, ..TWELVE_HZ }), Basis::Tapping(7.5));
    assert_eq!(basis(Hands::DAS), Basis::Das);
}

#[test]
fn analysis_suggests_only_moves_that_the_players_hands_can_make() {
    for hands in [Hands { tap_frames: 9, ..TWELVE_HZ }, Hands::DAS] {
        // The stack starts high, so that many placements are out of reach.
        let board = vec![".#########".into(); 7];
        let timeline = played(hands, &Setup { board, ..setup(19, 20, 2) });
        let reviewer = Reviewer::new(&timeline, Aim::Score);
        assert!(timeline.placed().len() > 10);
        for index in 1..timeline.placed().len() {
            let game = review::position(&timeline, index);
            let frames = Frames::of(&game).unwrap();
            let position = Position::of(&game).unwrap().charged(&game);
            // A frame before the piece comes, with every key up.
            let mut before = timeline.seek(timeline.moment_at(frames.before(0)));
            for button in before.buttons_down().iter() {
                before.apply(before.now(), Input::Release(button), &mut Log::new());
            }
            for line in reviewer.judge(index).unwrap().best {
                let piece = line.moves[0].pose.piece(&nes());
                let keys = position.keys(&nes(), hands, piece).expect("it is in reach");
                assert_eq!(locked_by(before.clone(), frames, &keys), Some(piece), "{hands:?}");
            }
        }
    }
}

#[test]
fn analysis_ranks_a_planted_misdrop_first() {
    let bot = Bot::new(&nes(), TWELVE_HZ).unwrap();
    let mut timeline = Timeline::new(&nes(), &setup(18, 230, 5)).unwrap();
    for index in 0..60 {
        let is_planted = index == 20;
        bot.play_piece(&mut timeline, |ranked| {
            ranked[if is_planted { ranked.len() * 2 / 3 } else { 0 }].piece
        });
    }
    let mut reviewer = Reviewer::new(&timeline, Aim::Score);
    while reviewer.step() {}
    assert_eq!(reviewer.review().mistakes[0].index, 20);
    let good = reviewer.judgements().iter().filter(|it| it.played.grade <= Grade::Good);
    assert!(good.count() * 10 >= timeline.placed().len() * 9);
}
