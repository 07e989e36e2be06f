//! The bot protocol's side of `linefall.run_bot`.

use std::sync::Arc;

use linefall_bot::tbp::{self, FromBot, Info, Move, ToBot};
use pyo3::prelude::*;

use crate::bad_value;
use crate::game::Game;
use crate::placement::Placement;
use crate::ruleset::Ruleset;

/// Reads a front end's lines, and writes a bot's.
#[pyclass(module = "linefall._linefall")]
pub struct Follower {
    ruleset: Arc<Ruleset>,
    follower: Box<tbp::Follower>,
}

fn line(message: &FromBot) -> PyResult<String> {
    serde_json::to_string(message).map_err(bad_value)
}

#[pymethods]
impl Follower {
    #[new]
    fn new() -> Self {
        let follower = Box::new(tbp::Follower::default());
        Self { ruleset: Ruleset::new(follower.rules().clone()), follower }
    }

    /// Takes in a line. Returns `rules`, `suggest` or `quit` if the bot must act on it.
    fn hear(&mut self, line: &str) -> PyResult<Option<&'static str>> {
        match serde_json::from_str(line).map_err(bad_value)? {
            ToBot::Rules { .. } => Ok(Some("rules")),
            ToBot::Suggest => Ok(Some("suggest")),
            ToBot::Quit => Ok(Some("quit")),
            message => {
                self.follower.hear(message).map_err(bad_value)?;
                Ok(None)
            }
        }
    }

    /// The position, unless there is none or no piece can fall.
    fn game(&self) -> PyResult<Option<Game>> {
        self.follower.sight().map(|sight| Game::seen(&self.ruleset, &sight)).transpose()
    }

    fn info(&self, name: String, version: String, author: String) -> PyResult<String> {
        line(&FromBot::Info(Info { name, version, author, features: vec!["randomizer".into()] }))
    }

    fn ready(&self) -> PyResult<String> {
        line(&FromBot::Ready)
    }

    fn suggestion(&self, placement: Option<&Placement>) -> PyResult<String> {
        let rules = &self.ruleset.rules;
        let moves = placement.map(|it| Move::of(rules, it.choice.placement(rules)));
        line(&FromBot::Suggestion {
            moves: moves.into_iter().collect(),
            move_info: serde_json::json!({}),
        })
    }
}
