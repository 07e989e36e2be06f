//! Many games that are stepped together, for a vector environment.

use std::sync::Arc;

use linefall_bot::duel::await_piece;
use linefall_engine::{Board, Button, Game, Log, Outcome, Rng, Setup};
use numpy::{PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::actions::{self, Actions, Reward};
use crate::listing::{self, Legal};
use crate::observation::{self, Observations, STATE, array};
use crate::ruleset::{Named, Ruleset};
use crate::{arguments, bad_value, picture};

/// The games that one thread takes at a time: enough to fill the generator's lanes for each kind.
const SHARE: usize = 512;
const MOST_GAMES: usize = 1 << 20;

/// What all the games have in common.
struct Terms {
    ruleset: Arc<Ruleset>,
    setup: Setup,
    keys: Vec<Option<Button>>,
    reward: Reward,
    /// The steps after which a game is cut short.
    most_steps: u64,
}

/// One game after another.
struct Slot {
    game: Game,
    steps: u64,
    /// Gives the seeds of the games after the first.
    rng: Rng,
    has_ended: bool,
    /// The stack as it was last drawn. Most steps by keys leave it as it is.
    drawn: Board,
    cells: Vec<u8>,
    legal: Legal,
}

/// What a step gives, for all the games.
struct Outputs {
    seen: Observations,
    masks: Vec<i8>,
    results: Vec<Stepped>,
}

#[derive(Clone, Copy, Default)]
struct Stepped {
    reward: f32,
    terminated: bool,
    truncated: bool,
    illegal: bool,
}

/// One thread's games, and its part of the outputs.
struct Share<'a> {
    slots: &'a mut [Slot],
    board: &'a mut [u8],
    pieces: &'a mut [u8],
    state: &'a mut [u8],
    masks: &'a mut [i8],
    results: &'a mut [Stepped],
    actions: Option<&'a [i64]>,
}

impl Terms {
    fn game(&self, seed: u64) -> Game {
        let setup = Setup { seed, ..self.setup.clone() };
        let mut game = Game::new(&self.ruleset.rules, &setup).expect("the setup has been tried");
        if setup.in_turns {
            await_piece(&mut game, &mut Log::new());
        }
        game
    }

    fn actions(&self) -> usize {
        if self.setup.in_turns { self.ruleset.grid.actions() } else { self.keys.len() }
    }

    fn mask_size(&self) -> usize {
        if self.setup.in_turns { self.actions() } else { 0 }
    }
}

impl Slot {
    fn new(terms: &Terms, seed: u64) -> Self {
        Self {
            game: terms.game(seed),
            steps: 0,
            rng: Rng::new(seed, 0),
            has_ended: false,
            drawn: terms.ruleset.rules.board(),
            cells: vec![0; terms.ruleset.grid.cells()],
            legal: Legal::default(),
        }
    }

    /// Takes `action`, or begins a new game if the last step ended one.
    #[inline]
    fn step(&mut self, terms: &Terms, action: usize, log: &mut Log) -> Stepped {
        let mut result = Stepped::default();
        if self.has_ended {
            self.game = terms.game(self.rng.below(u32::MAX as usize) as u64);
            self.steps = 0;
            self.has_ended = false;
            return result;
        }
        let before = terms.reward.total(&self.game);
        self.steps += 1;
        if terms.setup.in_turns {
            let choice = self.legal.choice(action);
            actions::place_or_drop(&mut self.game, choice, log);
            result.illegal = choice.is_none();
        } else {
            actions::tap(&mut self.game, terms.keys[action], self.steps, log);
        }
        log.events.clear();
        result.reward = (terms.reward.total(&self.game) - before) as f32;
        let outcome = self.game.outcome();
        result.terminated = matches!(outcome, Some(Outcome::Won | Outcome::Lost));
        result.truncated = outcome == Some(Outcome::Limit) || self.steps >= terms.most_steps;
        self.has_ended = result.terminated || result.truncated;
        result
    }
}

impl Share<'_> {
    fn run(self, terms: &Terms) {
        let Ruleset { rules, grid, .. } = &*terms.ruleset;
        let mut log = Log::new();
        let mut boards = self.board.chunks_exact_mut(grid.cells());
        let mut pieces = self.pieces.chunks_exact_mut(observation::pieces_seen(rules));
        let states = self.state.as_chunks_mut().0;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            if let Some(actions) = self.actions {
                self.results[index] = slot.step(terms, actions[index] as usize, &mut log);
            }
            if slot.drawn != *slot.game.board() {
                slot.drawn = *slot.game.board();
                observation::write_stack(*grid, &slot.drawn, &mut slot.cells);
            }
            let cells = boards.next().expect("there is one for each game");
            cells.copy_from_slice(&slot.cells);
            observation::write_piece(*grid, slot.game.piece(), cells);
            observation::write_pieces(&slot.game, pieces.next().expect("so there is of these"));
            states[index] = observation::state(&slot.game);
        }
        if terms.setup.in_turns {
            let (games, mut legal): (Vec<_>, Vec<_>) =
                self.slots.iter_mut().map(|slot| (&slot.game, &mut slot.legal)).unzip();
            listing::list(&terms.ruleset, &games, &mut legal);
            for (legal, mask) in legal.iter().zip(self.masks.chunks_exact_mut(grid.actions())) {
                legal.mark(mask);
            }
        }
    }
}

/// Many games that are stepped together. `LinefallVectorEnv` is its public face.
#[pyclass(module = "linefall._linefall")]
pub struct Batch {
    terms: Terms,
    slots: Vec<Slot>,
    /// There is none for one thread, which is then the caller's.
    pool: Option<ThreadPool>,
}

impl Batch {
    /// Steps every game, if there are `actions`, and looks at it.
    fn run(&mut self, actions: Option<&[i64]>) -> Outputs {
        let terms = &self.terms;
        let Ruleset { rules, grid, .. } = &*terms.ruleset;
        let games = self.slots.len();
        let mut outputs = Outputs {
            seen: Observations::zeros(*grid, rules, games),
            masks: vec![0; games * terms.mask_size()],
            results: vec![Stepped::default(); games],
        };
        let mut rest = Share {
            slots: &mut self.slots,
            board: &mut outputs.seen.board,
            pieces: &mut outputs.seen.pieces,
            state: &mut outputs.seen.state,
            masks: &mut outputs.masks,
            results: &mut outputs.results,
            actions,
        };
        let threads = self.pool.as_ref().map_or(1, ThreadPool::current_num_threads);
        let mut shares = Vec::new();
        while !rest.slots.is_empty() {
            let count = SHARE.min(games.div_ceil(threads)).min(rest.slots.len());
            shares.push(Share {
                slots: front(&mut rest.slots, count),
                board: front(&mut rest.board, count * grid.cells()),
                pieces: front(&mut rest.pieces, count * observation::pieces_seen(rules)),
                state: front(&mut rest.state, count * STATE),
                masks: front(&mut rest.masks, count * terms.mask_size()),
                results: front(&mut rest.results, count),
                actions: rest.actions.as_mut().and_then(|actions| actions.split_off(..count)),
            });
        }
        match &self.pool {
            Some(pool) => pool.install(|| shares.into_par_iter().for_each(|it| it.run(terms))),
            None => shares.into_iter().for_each(|share| share.run(terms)),
        }
        outputs
    }

    /// The observations, rewards, terminations, truncations and infos, as Gymnasium has them.
    fn answer<'py>(&self, py: Python<'py>, outputs: Outputs) -> PyResult<Answer<'py>> {
        let Outputs { seen, masks, results } = outputs;
        let games = results.len();
        let flags =
            |flag: fn(&Stepped) -> bool| array(py, &[games], results.iter().map(flag).collect());
        let infos = PyDict::new(py);
        if self.terms.setup.in_turns {
            infos.set_item("action_mask", array(py, &[games, self.terms.mask_size()], masks))?;
            infos.set_item("_action_mask", flags(|_| true))?;
            infos.set_item("illegal", flags(|result| result.illegal))?;
            infos.set_item("_illegal", flags(|_| true))?;
        }
        Ok((
            seen.into_dict(py, self.terms.ruleset.grid, Some(games))?,
            array(py, &[games], results.iter().map(|result| result.reward).collect()),
            flags(|result| result.terminated),
            flags(|result| result.truncated),
            infos,
        ))
    }
}

type Answer<'py> = (
    Bound<'py, PyDict>,
    Bound<'py, PyArrayDyn<f32>>,
    Bound<'py, PyArrayDyn<bool>>,
    Bound<'py, PyArrayDyn<bool>>,
    Bound<'py, PyDict>,
);

/// Takes the first `count` items off `rest`.
fn front<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    rest.split_off_mut(..count).expect("there are enough for every game")
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (rules, actions, reward, level, goal, most_steps, threads))]
    fn new(
        rules: Named,
        actions: &str,
        reward: &str,
        level: Option<u32>,
        goal: Option<&Bound<PyAny>>,
        most_steps: Option<u64>,
        threads: usize,
    ) -> PyResult<Self> {
        let ruleset = rules.load()?;
        let in_turns = Actions::named(actions)? == Actions::Placements;
        let setup = Setup { level, goal: arguments::goal(goal)?, in_turns, ..Setup::default() };
        Game::new(&ruleset.rules, &setup).map_err(bad_value)?;
        let keys = actions::keys(&ruleset.rules);
        let most_steps = most_steps.unwrap_or(u64::MAX);
        let terms = Terms { ruleset, setup, keys, reward: Reward::named(reward)?, most_steps };
        let mut pool = None;
        if threads != 1 {
            // Rayon takes 0 to mean one for each core.
            pool = Some(ThreadPoolBuilder::new().num_threads(threads).build().map_err(bad_value)?);
        }
        Ok(Self { terms, slots: Vec::new(), pool })
    }

    /// Begins one game for each of `seeds`.
    fn reset<'py>(&mut self, py: Python<'py>, seeds: Vec<u64>) -> PyResult<Answer<'py>> {
        if !(1..=MOST_GAMES).contains(&seeds.len()) {
            return Err(bad_value(format!("there can be 1 to {MOST_GAMES} games")));
        }
        let outputs = py.detach(|| {
            self.slots = seeds.into_iter().map(|seed| Slot::new(&self.terms, seed)).collect();
            self.run(None)
        });
        self.answer(py, outputs)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Answer<'py>> {
        // Another thread may write to the array once the GIL is released.
        let actions = actions.to_vec()?;
        if self.slots.is_empty() {
            return Err(bad_value("call reset() before step()"));
        }
        if actions.len() != self.slots.len() {
            return Err(bad_value(format!(
                "give one action for each of {} games",
                self.slots.len()
            )));
        }
        let count = self.terms.actions() as i64;
        if actions.iter().any(|action| !(0..count).contains(action)) {
            return Err(bad_value(format!("an action is from 0 to {}", count - 1)));
        }
        let outputs = py.detach(|| self.run(Some(&actions)));
        self.answer(py, outputs)
    }

    fn texts(&self) -> Vec<String> {
        self.slots.iter().map(|slot| picture::text(self.terms.ruleset.grid, &slot.game)).collect()
    }

    fn images<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyArrayDyn<u8>>> {
        let grid = self.terms.ruleset.grid;
        self.slots.iter().map(|slot| picture::image(py, grid, &slot.game)).collect()
    }
}
