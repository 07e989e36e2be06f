use fearless_simd::Level;
use linefall_engine::{Game, Rng, Rules, Setup};

use super::position::Scene;
use super::survey::{self, Batch, LANES};
use super::weights::NOTHING;
use super::{Aim, Bot, Budget, features};
use crate::duel::take_turn;
use crate::{Choice, Sight};

/// The turns of games in which every fourth move is a poor one.
fn turns(rules: &Rules, count: usize) -> Vec<(Game, Choice)> {
    let (bot, mut rng, mut turns) = (Bot::new(rules), Rng::new(1, 0), Vec::new());
    while turns.len() < count {
        let setup = Setup { seed: turns.len() as u64, ..Setup::default() };
        let mut game = Game::new(rules, &setup).unwrap();
        while let Some(sight) = Sight::of(&game).filter(|_| turns.len() < count) {
            let ranked = bot.think(&sight, Aim::Attack, Budget::Nodes(400)).ranked;
            let place = if rng.below(4) == 0 { rng.below(ranked.len()) } else { 0 };
            turns.push((game.clone(), ranked[place].choice));
            take_turn(&mut game, ranked[place].choice);
        }
    }
    turns
}

#[test]
fn a_position_follows_the_game() {
    for name in ["modern", "modern-plus"] {
        let (rules, mut losses) = (Rules::builtin(name).unwrap(), 0);
        for (mut game, choice) in turns(&rules, 2000) {
            let sight = Sight::of(&game).unwrap();
            let scene = Scene::new(&rules, &sight, Aim::Attack).unwrap();
            let (position, played) = scene.after(scene.start, choice).unwrap();
            let lock = *take_turn(&mut game, choice).locks().next().unwrap();
            assert_eq!(position.board, *game.board());
            assert_eq!(usize::from(position.height), game.board().height());
            assert_eq!((position.chain, position.hand.hold), (game.chain(), game.hold()));
            assert_eq!(position.pressure, sight.pressure.after(lock.attack));
            assert_eq!(played.locks_out || scene.is_blocked(&position), game.is_over());
            losses += u32::from(game.is_over());
        }
        assert!(losses > 0, "the top was never reached");
    }
}

#[test]
fn a_board_has_the_same_features_in_any_lane_and_on_any_processor() {
    let rules = Rules::builtin("modern").unwrap();
    let sights: Vec<_> = turns(&rules, 640).iter().flat_map(|(game, _)| Sight::of(game)).collect();
    let mut batch = Batch::new(&rules);
    for sights in sights.chunks(LANES) {
        let scenes: Vec<_> =
            sights.iter().flat_map(|sight| Scene::new(&rules, sight, Aim::Attack)).collect();
        scenes.iter().enumerate().for_each(|(lane, scene)| batch.put(lane, &scene.start));
        batch.survey(Level::baseline());
        for (lane, scene) in scenes.iter().enumerate() {
            let rare = batch.rare.iter().filter(|rare| usize::from(rare.0) == lane);
            let found = batch.common.iter().map(|lanes| lanes[lane]).chain(rare.map(|rare| rare.1));
            let found: Vec<_> = found.filter(|&one| one != NOTHING).map(|one| one as u16).collect();
            assert!(survey::all_features(scene, &scene.start).starts_with(&found));
        }
    }
}

#[test]
fn slots_are_seen_from_either_side() {
    let rules = Rules::builtin("modern").unwrap();
    let flat = ["##........", "#...######", "##.######."];
    let upright = ["##........", "#.........", "#.########", "#..#######", "#.######.."];
    let slots = [
        (&flat[..], features::FLAT_SLOT.at([0, 1])),
        (&upright[..], features::UPRIGHT_SLOT.at([2, 2])),
    ];
    for (rows, slot) in slots {
        let features = |board: Vec<String>| {
            let game = Game::new(&rules, &Setup { board, ..Setup::default() }).unwrap();
            let sight = Sight::of(&game).unwrap();
            let scene = Scene::new(&rules, &sight, Aim::Attack).unwrap();
            survey::all_features(&scene, &scene.start)
        };
        assert!(features(rows.iter().map(|&row| row.into()).collect()).contains(&(slot as u16)));
        let mirrored = rows.iter().map(|row| row.chars().rev().collect()).collect();
        assert!(features(mirrored).contains(&(slot as u16)));
        assert!(
            !features(rows[1..].iter().map(|&row| row.into()).collect()).contains(&(slot as u16))
        );
    }
}
