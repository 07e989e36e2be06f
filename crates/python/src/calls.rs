//! The search, the solver and analysis as plain functions. Each releases the GIL while it works.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use linefall_bot::review::{self, Reviewer};
use linefall_bot::solver::{Pattern, Puzzle, Solver, Tally, Verdict};
use linefall_bot::{Aim, Budget, Choice, Sight, think};
use linefall_engine::matches::Contest;
use linefall_engine::replay::Replay;
use linefall_engine::{Rules, limits};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::arguments::{self, Drawing};
use crate::game::Game;
use crate::placement::{self, Placement};
use crate::ruleset::Named;
use crate::{IllegalMove, bad_value};

/// The names of the built-in rulesets.
#[pyfunction]
pub fn rulesets() -> Vec<&'static str> {
    Rules::names().collect()
}

fn sight(game: &Game) -> PyResult<Sight> {
    Sight::of(game.engine()).ok_or_else(|| IllegalMove::new_err("no piece is in play"))
}

/// The aim that `name` gives, or else that of the game's goal.
fn aim_in(game: &Game, name: Option<&str>) -> PyResult<Aim> {
    name.map_or(Ok(Aim::of(game.engine().goal())), arguments::aim)
}

/// Every placement with its value, best first.
#[pyfunction]
#[pyo3(signature = (game, aim = None, nodes = 8000))]
pub fn search(
    py: Python,
    game: &Game,
    aim: Option<&str>,
    nodes: u64,
) -> PyResult<Vec<(Placement, f32)>> {
    if game.ruleset.rules.continuous().is_none() {
        return Err(bad_value("search() plays the modern rulesets; choose() plays any"));
    }
    let aim = aim_in(game, aim)?;
    let sight = sight(game)?;
    let thought = py.detach(|| game.ruleset.bot().think(&sight, aim, Budget::Nodes(nodes)));
    Ok(thought.ranked.iter().map(|it| (game.placement(it.choice), it.value)).collect())
}

/// The placement that a built-in strength would make, under any rules.
#[pyfunction]
#[pyo3(signature = (game, strength = "full", aim = None, seed = 0))]
pub fn choose(
    py: Python,
    game: &Game,
    strength: &str,
    aim: Option<&str>,
    seed: u64,
) -> PyResult<Placement> {
    let strength = arguments::strength(strength)?;
    let aim = aim_in(game, aim)?;
    let sight = sight(game)?;
    // A position from the protocol has no clock, so its board varies the slips instead.
    let seed = if sight.millis == 0 { seed.wrapping_add(sight.board_seed()) } else { seed };
    let chosen = py.detach(|| think(&game.ruleset.rules, &sight, aim, strength, seed));
    // A strength finds no move where the game is all but lost, and then any will do.
    let legal = chosen.map(|choice| game.placement(choice)).filter(|it| game.has(it));
    let any = || game.choices().first().map(|&choice| game.placement(choice));
    legal.or_else(any).ok_or_else(|| IllegalMove::new_err("the piece has no place"))
}

/// Runs `search` with the GIL released. It is told to stop after `seconds`, or at Ctrl+C.
fn within<T: Send>(
    py: Python,
    seconds: f64,
    search: impl FnOnce(&mut dyn FnMut(usize) -> bool) -> T + Send,
) -> PyResult<T> {
    const BETWEEN_CHECKS: Duration = Duration::from_millis(100);
    let limit = Duration::try_from_secs_f64(seconds).map_err(bad_value)?;
    let start = Instant::now();
    let mut checked = start;
    let mut signals = Ok(());
    let found = py.detach(|| {
        search(&mut |_boards| {
            if signals.is_ok() && checked.elapsed() > BETWEEN_CHECKS {
                checked = Instant::now();
                signals = Python::attach(|py| py.check_signals());
            }
            signals.is_err() || start.elapsed() >= limit
        })
    });
    signals.map(|()| found)
}

/// The placements of a perfect clear, or `None` if there is none.
#[pyfunction]
#[pyo3(signature = (board, queue, lines = 4, *, hold = None, rules = Named::modern(), seconds = 30.0))]
pub fn solve(
    py: Python,
    board: Drawing,
    queue: &str,
    lines: usize,
    hold: Option<char>,
    rules: Named,
    seconds: f64,
) -> PyResult<Option<Vec<Placement>>> {
    let ruleset = rules.load()?;
    let rules = &ruleset.rules;
    let mut board = *board.field(rules)?.board();
    let mut puzzle = Puzzle::new(board, rules.queue(queue).map_err(bad_value)?, lines);
    puzzle.hold = rules.queue(&String::from_iter(hold)).map_err(bad_value)?.pop();
    let solver = Solver::new(rules).map_err(bad_value)?;
    let verdict = within(py, seconds, |stop| solver.solve_until(&puzzle, stop))?;
    let moves = match verdict.map_err(bad_value)? {
        Verdict::Solved(moves) => moves,
        Verdict::Unsolved => return Ok(None),
        Verdict::Unknown => return Err(PyTimeoutError::new_err("the solver ran out of time")),
    };
    // The solver begins by removing any full rows.
    board.clear();
    let mut placements = Vec::new();
    for step in moves {
        placements.push(Placement::new(&ruleset, &board, Choice::new(step.hold, step.placement)));
        board = placement::after(board, step.placement.piece);
    }
    Ok(Some(placements))
}

/// How many queues of a pattern have a perfect clear, and how many there are.
#[pyfunction]
#[pyo3(signature = (board, pattern, lines = 4, *, rules = Named::modern(), seconds = 30.0))]
pub fn solve_pattern(
    py: Python,
    board: Drawing,
    pattern: &str,
    lines: usize,
    rules: Named,
    seconds: f64,
) -> PyResult<(usize, usize)> {
    let rules = &rules.load()?.rules;
    let puzzle = Puzzle::new(*board.field(rules)?.board(), Vec::new(), lines);
    let pattern = Pattern::parse(pattern, rules).map_err(bad_value)?;
    let solver = Solver::new(rules).map_err(bad_value)?;
    let count = solver.count(&puzzle, &pattern).map_err(bad_value)?;
    let tally: Tally =
        within(py, seconds, |stop| count.shares(1).iter().map(|it| it.run(stop)).sum())?;
    if tally.unknown > 0 {
        return Err(PyTimeoutError::new_err("the solver ran out of time"));
    }
    Ok((tally.solved, tally.queues()))
}

/// A game to analyse.
#[derive(FromPyObject)]
pub enum Played {
    Game(Py<Game>),
    File(PathBuf),
}

/// What `linefall review --json` gives for a game or a replay file.
#[pyfunction]
#[pyo3(signature = (game, aim = None, side = 0))]
pub fn analyse<'py>(
    py: Python<'py>,
    game: Played,
    aim: Option<&str>,
    side: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let (contest, boards) = match game {
        Played::Game(game) => (Contest::Solo, vec![game.borrow(py).recorded.timeline()]),
        Played::File(path) => {
            let bytes = arguments::file(&path, limits::REPLAY_BYTES)?;
            let replay = Replay::from_bytes(&bytes).map_err(bad_value)?;
            (replay.round.format.contest, replay.verify().map_err(bad_value)?)
        }
    };
    let timeline =
        boards.get(side).ok_or_else(|| bad_value(format!("this game has no side {side}")))?;
    let aim = match aim {
        Some(name) => arguments::aim(name)?,
        None => Aim::in_contest(contest, timeline.game().goal()),
    };
    let mut reviewer = Reviewer::new(timeline, aim);
    while py.detach(|| reviewer.step()) {
        py.check_signals()?;
    }
    py.import("json")?.call_method1("loads", (review::to_json(timeline, &reviewer).to_string(),))
}
