//! One choice for any ruleset, at any strength.

use linefall_engine::family::Family;
use linefall_engine::{Board, Game, Log, Piece, Rng, Rules, Time};

use super::Strength;
use super::console::ConsoleHands;
use super::route::Trial;
use super::strength::Skill;
use super::survive::{ROW, Survivor};
use crate::{Aim, Bot, Budget, Choice, Sight};

/// The most previews that the survival controller looks at. Each more doubles its work.
const SURVIVAL_PREVIEWS: usize = 2;
/// The most positions judged where placements come from the plain search, so that a hint for a
/// variant comes about as soon as any other.
const PLAIN_NODES: u64 = 6000;
/// A misjudgement takes one of this many next best choices.
const RUNNERS_UP: usize = 2;

/// Chooses where the falling piece should go. At [`Strength::FULL`] this is also the hint.
///
/// Only placements that the strength's keys reach in time are weighed. From
/// [`Strength::Skilled`] up, continuous rulesets are searched with `aim`. The console's game is
/// played by the [NES bot](crate::nes) from [`Strength::Casual`] up, if `aim` is score or attack.
/// All else is played to keep a tidy stack. `seed` decides the slips, so the same question has the
/// same answer. There is none if the piece cannot lock anywhere.
///
/// ```
/// use linefall_bot::{Aim, Sight, Strength, think};
/// use linefall_engine::{Game, Rules, Setup};
///
/// let rules = Rules::builtin("nes")?;
/// let board = vec![".#########".into(); 4];
/// let setup = Setup { board, queue: "I".into(), ..Setup::default() };
/// let sight = Sight::of(&Game::new(&rules, &setup)?).expect("a piece is falling");
///
/// let hint = think(&rules, &sight, Aim::Score, Strength::FULL, 0).expect("there is room");
/// assert!(hint.placement(&rules).piece.cells().all(|cell| cell.x == 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn think(
    rules: &Rules,
    sight: &Sight,
    aim: Aim,
    strength: Strength,
    seed: u64,
) -> Option<Choice> {
    let skill = strength.skill();
    let mut sight = sight.clone();
    sight.see_only(rules, skill.previews);
    if !skill.searches() {
        sight.can_hold = false;
    }
    let mut board = sight.board(rules);
    if matches!(rules.family(), Family::Stepped(_)) {
        // Rows that are still flashing will be gone before the piece falls.
        board.clear();
    }

    let console = ConsoleHands::new(rules, strength);
    let choices = match &console {
        Some(console) => console.choices_seen(rules, &sight),
        None => choices_in_reach(rules, &sight, &skill, &board),
    };
    let ranked = if rules.continuous().is_some() && skill.searches() {
        // For every other aim the search leaves overhangs, trusting that it can tuck under them.
        let aim = if skill.knows_tricks { aim } else { Aim::Lines };
        let bot = Bot::new(rules);
        let nodes =
            if bot.generator.is_fast() { skill.nodes } else { skill.nodes.min(PLAIN_NODES) };
        let thought = bot.think_among(&sight, &choices, aim, Budget::Nodes(nodes));
        thought.ranked.iter().map(|ranked| ranked.choice).collect()
    } else if let Some(console) = &console
        && console.plays_for_score()
        && matches!(aim, Aim::Score | Aim::Attack)
    {
        console.rank(rules, &sight)?
    } else {
        let previews = &sight.previews[..sight.previews.len().min(SURVIVAL_PREVIEWS)];
        let fall = match &console {
            Some(console) => console.fall_a_key(sight.level),
            None => fall_a_key(rules, &sight, &skill),
        };
        let guesses = strength >= Strength::Expert;
        Survivor { rules, fall, previews, guesses }.rank(&board, &choices)
    };
    slip(&ranked, &choices, &skill, &mut Rng::new(seed, sight.millis.into()))
}

/// The choices that the keys of `skill` reach in time, found by trying them on the engine.
fn choices_in_reach(rules: &Rules, sight: &Sight, skill: &Skill, board: &Board) -> Vec<Choice> {
    let mut choices = Vec::new();
    for hold in [false, true] {
        let start = sight.start(rules, hold);
        let Some(game) = start.and_then(|piece| pose(rules, sight, skill, board, piece)) else {
            continue;
        };
        let mut trial = Trial::new(&game, skill);
        if hold {
            // The pause comes before hold is pressed, and the time of that key after.
            trial.wait_until(Time::from_millis(skill.key_ms.into()), |_| false);
        } else {
            trial.pause(Time::from_millis(skill.pause_ms));
        }
        choices.extend(trial.placements().into_iter().map(|found| Choice::new(hold, found)));
    }
    choices
}

fn pose(rules: &Rules, sight: &Sight, skill: &Skill, board: &Board, piece: Piece) -> Option<Game> {
    Game::posed(rules, skill.handling(), board, piece, sight.level, sight.lines).ok()
}

/// The parts of a row that a piece falls in one key's time, measured on an empty board.
fn fall_a_key(rules: &Rules, sight: &Sight, skill: &Skill) -> u32 {
    let board = rules.board();
    let start = rules.spawn(sight.piece.kind);
    let Some(mut game) = pose(rules, sight, skill, &board, start) else { return 0 };
    // A key must be up for a frame before it counts again.
    let two_frames = rules.frame_rate().map_or(Time::ZERO, |rate| rate.time_of(2));
    let key = two_frames.max(Time::from_millis(skill.key_ms.into()));
    let floor = board.dropped(start);
    let mut fall = 0;
    for keys in 1..=ROW {
        game.advance(game.now() + key, &mut Log::new());
        let piece = if game.stats().pieces == 0 { game.piece().unwrap_or(floor) } else { floor };
        fall = (start.bottom() - piece.bottom()) as u32 * ROW / keys;
        if piece == floor {
            break;
        }
    }
    fall
}

/// The best of `ranked`, or now and then one of the mistakes that people make.
fn slip(ranked: &[Choice], all: &[Choice], skill: &Skill, rng: &mut Rng) -> Option<Choice> {
    let place = if rng.below(1000) < skill.misjudgements { 1 + rng.below(RUNNERS_UP) } else { 0 };
    let meant = *ranked.get(place).or(ranked.first())?;
    if rng.below(1000) >= skill.misdrops {
        return Some(meant);
    }
    let side = [-1, 1][rng.below(2)];
    let beside = |side| {
        all.iter().find(|other| {
            other.hold == meant.hold
                && other.pose.rotation == meant.pose.rotation
                && other.pose.x == meant.pose.x + side
        })
    };
    Some(*beside(side).or(beside(-side)).unwrap_or(&meant))
}
