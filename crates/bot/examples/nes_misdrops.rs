//! Measures NES analysis: how often a planted misdrop is among a game's three worst mistakes.
//!
//!     cargo run --release -p linefall-bot --example nes_misdrops -- GAMES SEED STRENGTH CELLS
//!
//! An opponent of that strength plays from level 18 to 230 lines. One piece of each game is dropped
//! a column away from where it was meant to go, so that it covers at least CELLS more empty cells.
//! Below Full, the opponent's own slips compete with it.

use std::error::Error;
use std::time::Instant;

use linefall_bot::nes::{Hands, Position};
use linefall_bot::review::Reviewer;
use linefall_bot::{Aim, Choice, Pilot, Strength, think};
use linefall_engine::replay::Timeline;
use linefall_engine::{Board, Game, Goal, Log, Piece, Rng, Rules, Setup};

/// Slow enough that any strength from Skilled up can make the misdrop.
const HANDS: Hands = Hands { tap_frames: 6, das: false, reaction: 0 };
/// The misdrop comes at the first chance after a piece that is picked from this many.
const PIECES: usize = 500;

/// The empty cells that have a filled one above them, once `piece` has locked.
fn covered(board: &Board, piece: Piece) -> u32 {
    let mut board = *board;
    board.place(piece);
    board.clear();
    let mut above = 0;
    let mut count = 0;
    for &row in board.rows().iter().rev() {
        count += (above & !row).count_ones();
        above |= row;
    }
    count
}

/// A place one column from `meant` that covers at least `cells` more empty cells.
fn misdrop(game: &Game, meant: Choice, cells: u32, rng: &mut Rng) -> Option<Choice> {
    let rules = game.rules();
    let least = covered(game.board(), meant.pose.piece(rules)) + cells;
    let column = meant.pose.x + [-1, 1][rng.below(2)];
    let placements = Position::of(game)?.placements(rules, HANDS);
    // The last is the highest, where a plain drop lands.
    let beside = placements
        .into_iter()
        .rfind(|piece| piece.rotation() == meant.pose.rotation && piece.origin().x == column)?;
    (covered(game.board(), beside) >= least).then_some(Choice { pose: beside.into(), ..meant })
}

/// A game, and the number of its misdropped piece unless it ended too soon for one.
fn play(
    seed: u64,
    strength: Strength,
    cells: u32,
) -> Result<(Timeline, Option<usize>), Box<dyn Error>> {
    let rules = &Rules::builtin("nes")?;
    let goal = Goal::Lines(230);
    let setup = Setup { seed, level: Some(18), goal, piece_set: true, ..Setup::default() };
    let mut timeline = Timeline::new(rules, &setup)?;
    let mut pilot = Pilot::new(strength, seed);
    let mut rng = Rng::new(seed, 9);
    let earliest = rng.below(PIECES);
    let mut planted = None;
    loop {
        if let Some(sight) = pilot.question(timeline.game()) {
            let mut choice = think(rules, &sight, Aim::Score, strength, seed);
            let index = timeline.placed().len();
            if planted.is_none()
                && index >= earliest
                && let Some(meant) = choice
                && let Some(wrong) = misdrop(timeline.game(), meant, cells, &mut rng)
            {
                choice = Some(wrong);
                planted = Some(index);
            }
            pilot.answer(choice);
        }
        let Some(due) = pilot.due(timeline.game()) else { return Ok((timeline, planted)) };
        timeline.advance(due, &mut Log::new());
        if let Some(input) = pilot.act(timeline.game()) {
            timeline.apply(due, input, &mut Log::new());
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [games, first_seed, name, cells] = &args[..] else {
        return Err("give GAMES, SEED, STRENGTH and CELLS".into());
    };
    let games: u64 = games.parse()?;
    let first_seed: u64 = first_seed.parse()?;
    let named = Strength::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
    let strength = named.ok_or(format!("{name} is not a strength"))?;
    let cells = cells.parse()?;

    let mut planted_in = 0;
    let mut first = 0;
    let mut in_top_three = 0;
    let mut seconds = Vec::new();
    for seed in first_seed..first_seed + games {
        let (timeline, Some(planted)) = play(seed, strength, cells)? else { continue };
        let start = Instant::now();
        let mut reviewer = Reviewer::new(&timeline, Aim::Score);
        while reviewer.step() {}
        let mistakes = reviewer.review().mistakes;
        if timeline.game().lines() >= 230 {
            seconds.push(start.elapsed().as_secs_f64());
        }
        let place = mistakes.iter().position(|mistake| mistake.index == planted);
        planted_in += 1;
        first += u32::from(place == Some(0));
        in_top_three += u32::from(place.is_some_and(|place| place < 3));
    }
    println!("{planted_in} misdrops: {first} ranked first, and {in_top_three} in the top three");
    seconds.sort_by(f64::total_cmp);
    if let Some(median) = seconds.get(seconds.len() / 2) {
        println!("a game of 230 lines is reviewed in {median:.2} s by the clock (the median)");
    }
    Ok(())
}
