//! A whole bot: it tries every placement, and keeps the one that leaves the tidiest board.
//!
//! Run it with `cargo run -p linefall-bot --example simple_bot`, then change `untidiness`.

use linefall_bot::moves::Reach;
use linefall_bot::{Choice, Pilot, Sight, Strength};
use linefall_engine::{Board, Game, Goal, Log, Rules, Setup};

/// Lower is better: a low, flat stack with nothing buried in it.
fn untidiness(board: &Board) -> usize {
    let is_filled = |x: usize, y: usize| board.rows()[y] & (1 << x) != 0;
    let height = |x| (0..board.height()).rfind(|&y| is_filled(x, y)).map_or(0, |y| y + 1);
    let heights: Vec<usize> = (0..board.width()).map(height).collect();
    let holes_in = |x: usize| (0..heights[x]).filter(|&y| !is_filled(x, y)).count();
    let holes: usize = (0..board.width()).map(holes_in).sum();
    let bumps: usize = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    2 * heights.iter().sum::<usize>() + 6 * holes + bumps
}

fn choose(rules: &Rules, sight: &Sight) -> Option<Choice> {
    sight.choices(rules, Reach::FREE).into_iter().min_by_key(|choice| {
        let mut board = sight.board(rules);
        board.place(choice.placement(rules).piece);
        board.clear();
        untidiness(&board)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::builtin("modern")?;
    // We choose where each piece goes, and the pilot presses the keys that take it there.
    let mut pilot = Pilot::new(Strength::FULL, 0);
    let setup = Setup { goal: Goal::Lines(100), handling: pilot.handling(), ..Setup::default() };
    let mut game = Game::new(&rules, &setup)?;
    let mut log = Log::new();
    loop {
        if let Some(sight) = pilot.question(&game) {
            pilot.answer(choose(&rules, &sight));
        }
        let Some(due) = pilot.due(&game) else { break };
        game.advance(due, &mut log);
        if let Some(input) = pilot.act(&game) {
            game.apply(due, input, &mut log);
        }
    }
    println!("{}", game.field().picture(&rules).join("\n"));
    println!("{} lines with {} pieces", game.lines(), game.stats().pieces);
    Ok(())
}
