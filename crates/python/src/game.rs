//! `linefall.Game`: one game, played by placements or by keys.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::UNIX_EPOCH;

use linefall_bot::duel::record_turn;
use linefall_bot::{Choice, Sight};
use linefall_engine::family::continuous::{Chain, Pressure};
use linefall_engine::matches::Playable;
use linefall_engine::replay::{Note, Player, Replay, Seat, Timeline};
use linefall_engine::scenario::Scenario;
use linefall_engine::{Log, Outcome, Setup, fumen};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use crate::actions::{self, Actions};
use crate::arguments::{self, Drawing};
use crate::observation::{Observations, array, stacks};
use crate::placement::{self, Placement};
use crate::recorded::Recorded;
use crate::ruleset::{Named, Rules, Ruleset};
use crate::{IllegalMove, bad_value, picture};

/// One game, played by placements or by keys.
#[pyclass(module = "linefall")]
#[derive(Clone)]
pub struct Game {
    pub ruleset: Arc<Ruleset>,
    pub recorded: Box<Recorded>,
    extras: Extras,
    /// The legal choices, once they have been asked for.
    choices: OnceLock<Vec<Choice>>,
}

/// A replay file, and [`Extras`] as JSON.
type Pickled = (Vec<u8>, String);

/// What a pickle holds beside the replay.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Extras {
    /// The steps by keys so far.
    steps: u64,
    /// The chain and the pressure that the game began with, if it took up a position.
    chain: Chain,
    pressure: Pressure,
}

impl Game {
    pub fn of(ruleset: Arc<Ruleset>, recorded: Recorded) -> Self {
        let recorded = Box::new(recorded);
        Self { ruleset, recorded, extras: Extras::default(), choices: OnceLock::new() }
    }

    /// A game in turns that begins with what `sight` shows.
    pub fn seen(ruleset: &Arc<Ruleset>, sight: &Sight) -> PyResult<Self> {
        let rules = &ruleset.rules;
        let queue = [&sight.piece.kind].into_iter().chain(&sight.previews).chain(&sight.bag);
        let setup = Setup {
            board: sight.board(rules).picture(linefall_engine::limits::ROWS),
            queue: queue.map(|&kind| ruleset.letter(kind)).collect(),
            hold: sight.hold.map(|kind| ruleset.letter(kind)),
            in_turns: true,
            ..Setup::default()
        };
        let mut game = Self::of(ruleset.clone(), Recorded::new(rules, setup).map_err(bad_value)?);
        game.recorded.game.resume_chain(sight.chain, sight.pressure);
        game.extras = Extras { steps: 0, chain: sight.chain, pressure: sight.pressure };
        Ok(game)
    }

    pub fn engine(&self) -> &linefall_engine::Game {
        &self.recorded.game
    }

    pub fn choices(&self) -> &[Choice] {
        self.choices.get_or_init(|| match Sight::of(self.engine()) {
            Some(sight) => self.ruleset.generator.choices(&sight),
            None => Vec::new(),
        })
    }

    pub fn placement(&self, choice: Choice) -> Placement {
        Placement::new(&self.ruleset, self.engine().board(), choice)
    }

    /// Whether `placement` is one of its choices.
    pub fn has(&self, placement: &Placement) -> bool {
        self.choices().iter().any(|&choice| placement.is(choice))
    }

    /// The legal choice that `placement` names.
    pub fn legal(&self, placement: &Placement) -> PyResult<Choice> {
        self.must_be(Actions::Placements)?;
        let found = self.choices().iter().find(|&&choice| placement.is(choice));
        found.copied().ok_or_else(|| {
            IllegalMove::new_err(format!("{} is not legal in this position", placement.__repr__()))
        })
    }

    /// The choice that has the number `action`, with the best spin that it can earn.
    pub fn choice_numbered(&self, action: i64) -> PyResult<Option<Choice>> {
        self.must_be(Actions::Placements)?;
        let Ruleset { rules, grid, .. } = &*self.ruleset;
        if !(0..grid.actions() as i64).contains(&action) {
            return Err(bad_value(format!("an action is from 0 to {}", grid.actions() - 1)));
        }
        let has_it =
            |it: &&Choice| grid.action(it.hold, it.pose.piece(rules)) == Some(action as usize);
        Ok(self.choices().iter().filter(has_it).max_by_key(|choice| choice.spin).copied())
    }

    /// Fails unless the game goes on, and is played by these `actions`.
    fn must_be(&self, actions: Actions) -> PyResult<()> {
        if self.actions() != actions.name() {
            return Err(IllegalMove::new_err(format!("this game is played by {}", self.actions())));
        }
        if self.over() {
            return Err(IllegalMove::new_err("the game is over"));
        }
        Ok(())
    }

    fn replay(&self, name: &str) -> PyResult<Replay> {
        let timeline = self.recorded.timeline();
        let note = note(&timeline, &[name], "practice")?;
        Ok(Replay::new(note, &[&timeline]))
    }
}

/// The note of a replay whose first board is `timeline`, played by bots of these `names`.
pub fn note(timeline: &Timeline, names: &[&str], mode: &str) -> PyResult<Note> {
    let seat =
        |&name: &&str| Seat { name: name.into(), player: Player::Bot(Player::PROGRAM.into()) };
    Ok(Note {
        played_at: UNIX_EPOCH.elapsed().map_err(bad_value)?.as_millis() as u64,
        id: timeline.last_checksum().into(),
        mode: mode.into(),
        seats: names.iter().map(seat).collect(),
        ..Note::default()
    })
}

/// The game that was pickled as these two parts.
#[pyfunction(name = "_restore")]
pub fn restore(replay: &[u8], extras: &str) -> PyResult<Game> {
    let extras: Extras = serde_json::from_str(extras).map_err(bad_value)?;
    let track = Replay::from_bytes(replay).map_err(bad_value)?.tracks.swap_remove(0);
    let rules = track.recording.rules;
    let mut recorded = Recorded::new(&rules, track.recording.setup).map_err(bad_value)?;
    recorded.game.resume_chain(extras.chain, extras.pressure);
    for stamped in track.recording.inputs {
        recorded.apply(stamped.at(), stamped.input, &mut Log::new());
    }
    recorded.advance(track.recording.end, &mut Log::new());
    Ok(Game { extras, ..Game::of(Ruleset::new(rules), recorded) })
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        rules = Named::modern(), seed = 0, *, actions = "placements", level = None, goal = None,
        board = None, queue = "", hold = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        rules: Named,
        seed: u64,
        actions: &str,
        level: Option<u32>,
        goal: Option<&Bound<PyAny>>,
        board: Option<Drawing>,
        queue: &str,
        hold: Option<char>,
    ) -> PyResult<Self> {
        let ruleset = rules.load()?;
        let rules = &ruleset.rules;
        let mut setup = Setup { seed, level, hold, queue: queue.into(), ..Setup::default() };
        setup.goal = arguments::goal(goal)?;
        setup.in_turns = Actions::named(actions)? == Actions::Placements;
        if let Some(board) = board {
            setup.board = board.field(rules)?.picture(rules);
        }
        let recorded = Recorded::new(rules, setup).map_err(bad_value)?;
        Ok(Self::of(ruleset, recorded))
    }

    fn placements(&self) -> Vec<Placement> {
        self.choices().iter().map(|&choice| self.placement(choice)).collect()
    }

    fn boards<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<u8>> {
        let Ruleset { rules, grid, .. } = &*self.ruleset;
        let after =
            |choice: &Choice| placement::after(*self.engine().board(), choice.pose.piece(rules));
        let boards: Vec<_> = self.choices().iter().map(after).collect();
        array(py, &[boards.len(), grid.rows, grid.columns], stacks(*grid, &boards))
    }

    /// Plays `placement`, and returns the lines that it cleared.
    fn place(&mut self, placement: &Placement) -> PyResult<u32> {
        let choice = self.legal(placement)?;
        let before = self.lines();
        record_turn(&mut *self.recorded, choice, &mut Log::new());
        self.choices.take();
        Ok(self.lines() - before)
    }

    /// Plays the placement of that number, or else drops the piece. Returns whether it was legal.
    fn place_action(&mut self, action: i64) -> PyResult<bool> {
        let choice = self.choice_numbered(action)?;
        actions::place_or_drop(&mut *self.recorded, choice, &mut Log::new());
        self.choices.take();
        Ok(choice.is_some())
    }

    /// Taps `key`, and lets one frame pass.
    fn tap(&mut self, key: &str) -> PyResult<()> {
        self.must_be(Actions::Keys)?;
        let key =
            arguments::one_of("key", key, &actions::keys(&self.ruleset.rules), actions::key_name)?;
        self.extras.steps += 1;
        actions::tap(&mut *self.recorded, key, self.extras.steps, &mut Log::new());
        self.choices.take();
        Ok(())
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let grid = self.ruleset.grid;
        Observations::of(grid, self.engine()).into_dict(py, grid, None)
    }

    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<i8>> {
        let Ruleset { rules, grid, .. } = &*self.ruleset;
        let mut mask = vec![0; grid.actions()];
        for choice in self.choices() {
            if let Some(action) = grid.action(choice.hold, choice.pose.piece(rules)) {
                mask[action] = 1;
            }
        }
        array(py, &[grid.actions()], mask)
    }

    fn image<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<u8>> {
        picture::image(py, self.ruleset.grid, self.engine())
    }

    #[pyo3(signature = (*, whole = false))]
    fn fumen(&self, whole: bool) -> PyResult<String> {
        let pages = if whole {
            fumen::pages(&self.recorded.timeline())
        } else {
            vec![fumen::Page::new(self.engine().field().clone())]
        };
        fumen::write(&pages, &self.ruleset.rules).map_err(bad_value)
    }

    fn scenario(&self) -> PyResult<String> {
        serde_json::to_string(&Scenario::from_recording(&self.recorded.recording()))
            .map_err(bad_value)
    }

    #[pyo3(signature = (path, name = "Python"))]
    fn save(&self, path: PathBuf, name: &str) -> PyResult<()> {
        arguments::write(&path, &self.replay(name)?.to_bytes())
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let restore = py.import("linefall._linefall")?.getattr("_restore")?;
        let extras = serde_json::to_string(&self.extras).map_err(bad_value)?;
        Ok((restore, (self.replay("")?.to_bytes(), extras)))
    }

    fn __str__(&self) -> String {
        picture::text(self.ruleset.grid, self.engine())
    }

    fn __repr__(&self) -> String {
        let title = self.ruleset.rules.title();
        format!("<Game of {title}: {} pieces, {} lines>", self.pieces(), self.lines())
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.ruleset.clone())
    }

    #[getter]
    fn actions(&self) -> &'static str {
        if self.recorded.is_in_turns() { Actions::Placements } else { Actions::Keys }.name()
    }

    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<u8>> {
        let grid = self.ruleset.grid;
        array(py, &[grid.rows, grid.columns], stacks(grid, &[*self.engine().board()]))
    }

    #[getter]
    fn piece(&self) -> Option<char> {
        self.engine().piece().map(|piece| self.ruleset.letter(piece.kind()))
    }

    #[getter]
    fn hold(&self) -> Option<char> {
        self.engine().hold().map(|kind| self.ruleset.letter(kind))
    }

    #[getter]
    fn queue(&self) -> String {
        self.engine().previews().map(|kind| self.ruleset.letter(kind)).collect()
    }

    #[getter]
    fn over(&self) -> bool {
        self.engine().is_over()
    }

    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        Some(match self.engine().outcome()? {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Limit => "limit",
        })
    }

    #[getter]
    fn lines(&self) -> u32 {
        self.engine().lines()
    }

    #[getter]
    fn score(&self) -> u64 {
        self.engine().score()
    }

    #[getter]
    fn level(&self) -> u32 {
        self.engine().level()
    }

    #[getter]
    fn pieces(&self) -> u32 {
        self.engine().stats().pieces
    }

    #[getter]
    fn attack(&self) -> u32 {
        self.engine().stats().attack
    }

    #[getter]
    fn combo(&self) -> u16 {
        self.engine().chain().combo
    }

    #[getter]
    fn back_to_back(&self) -> u16 {
        self.engine().chain().difficult
    }

    #[getter]
    fn incoming(&self) -> u32 {
        self.engine().garbage().map_or(0, |garbage| garbage.rows())
    }
}
