//! `linefall.Duel`: two games that take turns, as under the referee.

use std::path::PathBuf;
use std::sync::Arc;

use linefall_bot::Choice;
use linefall_bot::duel::{self, Verdict};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::game::{Game, note};
use crate::placement::Placement;
use crate::recorded::Recorded;
use crate::ruleset::{Named, Rules, Ruleset};
use crate::{IllegalMove, actions, arguments, bad_value};

/// Two games that take turns, and send each other garbage.
#[pyclass(module = "linefall")]
#[derive(Clone)]
pub struct Duel {
    ruleset: Arc<Ruleset>,
    duel: duel::Duel,
    /// With the rules, these two are all that a pickle needs.
    seed: u64,
    moves: Vec<Choice>,
}

impl Duel {
    fn play(&mut self, choice: Choice) {
        self.moves.push(choice);
        self.duel.play(choice);
    }

    /// The game of the side that moves.
    fn mover(&self) -> PyResult<Game> {
        if self.over() {
            return Err(IllegalMove::new_err("the duel is over"));
        }
        self.game(self.turn())
    }
}

#[pymethods]
impl Duel {
    #[new]
    #[pyo3(signature = (rules = Named::modern(), seed = 0))]
    fn new(rules: Named, seed: u64) -> PyResult<Self> {
        let ruleset = rules.load()?;
        if ruleset.rules.continuous().is_none() {
            let title = ruleset.rules.title();
            return Err(bad_value(format!("{title} has no garbage, so it has no duels")));
        }
        let duel = duel::Duel::new(&ruleset.rules, seed).map_err(bad_value)?;
        Ok(Self { ruleset, duel, seed, moves: Vec::new() })
    }

    /// A copy of the game of `side`.
    fn game(&self, side: usize) -> PyResult<Game> {
        if side > 1 {
            return Err(bad_value("a side is 0 or 1"));
        }
        Ok(Game::of(self.ruleset.clone(), Recorded::of(self.duel.board(side))))
    }

    fn place(&mut self, placement: &Placement) -> PyResult<()> {
        self.play(self.mover()?.legal(placement)?);
        Ok(())
    }

    /// Plays the placement of that number, or else drops the piece. Returns whether it was legal.
    fn place_action(&mut self, action: i64) -> PyResult<bool> {
        let game = self.mover()?;
        let choice = game.choice_numbered(action)?;
        if let Some(choice) = choice.or_else(|| actions::straight_drop(game.engine())) {
            self.play(choice);
        }
        Ok(choice.is_some())
    }

    #[pyo3(signature = (path, names = ["Player 1".into(), "Player 2".into()]))]
    fn save(&self, path: PathBuf, names: [String; 2]) -> PyResult<()> {
        let note = note(self.duel.board(0), &[&names[0], &names[1]], "versus")?;
        arguments::write(&path, &self.duel.replay(note).to_bytes())
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Rules, u64), String)> {
        let moves = serde_json::to_string(&self.moves).map_err(bad_value)?;
        Ok((py.get_type::<Self>(), (Rules(self.ruleset.clone()), self.seed), moves))
    }

    fn __setstate__(&mut self, moves: &str) -> PyResult<()> {
        for choice in serde_json::from_str::<Vec<Choice>>(moves).map_err(bad_value)? {
            self.play(choice);
        }
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("<Duel of {}: {} pieces>", self.ruleset.rules.title(), self.moves.len())
    }

    #[getter]
    fn turn(&self) -> usize {
        self.duel.turn()
    }

    #[getter]
    fn over(&self) -> bool {
        self.duel.verdict().is_some()
    }

    #[getter]
    fn winner(&self) -> Option<usize> {
        match self.duel.verdict()? {
            Verdict::Won(side) => Some(side),
            Verdict::Draw => None,
        }
    }
}
