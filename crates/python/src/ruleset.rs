//! `linefall.Rules`: a ruleset, with what is worked out once for all its games.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use linefall_bot::Bot;
use linefall_bot::moves::Generator;
use linefall_engine::limits;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::grid::Grid;
use crate::{actions, arguments, bad_value, observation};

pub struct Ruleset {
    pub rules: linefall_engine::Rules,
    pub generator: Generator,
    pub grid: Grid,
    bot: OnceLock<Bot>,
}

impl Ruleset {
    pub fn new(rules: linefall_engine::Rules) -> Arc<Self> {
        let generator = Generator::new(&rules);
        Arc::new(Self { grid: Grid::new(&rules), generator, rules, bot: OnceLock::new() })
    }

    pub fn bot(&self) -> &Bot {
        self.bot.get_or_init(|| Bot::new(&self.rules))
    }

    pub fn letter(&self, kind: linefall_engine::Kind) -> char {
        self.rules.piece(kind).letter()
    }
}

/// Rules as an argument: the object, a built-in name, an example's title or a path.
#[derive(FromPyObject)]
pub enum Named {
    Loaded(Rules),
    Path(PathBuf),
    Other(Py<PyAny>),
}

impl Named {
    pub fn modern() -> Self {
        Self::Path("modern".into())
    }

    pub fn load(self) -> PyResult<Arc<Ruleset>> {
        let path = match self {
            Self::Loaded(rules) => return Ok(rules.0),
            Self::Path(path) => path,
            Self::Other(other) => {
                let message =
                    format!("rules are a ruleset's name or a file's path, and not {other}");
                return Err(PyTypeError::new_err(message));
            }
        };
        let name = path.to_string_lossy();
        let rules = match linefall_engine::Rules::builtin(&name) {
            Ok(rules) => rules,
            Err(unknown) if !path.exists() && path.extension().is_none() => {
                linefall_engine::Rules::example(&name).ok_or_else(|| bad_value(unknown))?
            }
            Err(_) => {
                let text = String::from_utf8(arguments::file(&path, limits::RULES_BYTES)?)
                    .map_err(|_| bad_value(format!("{name}: save it as UTF-8 text")))?;
                linefall_engine::Rules::parse(&text)
                    .map_err(|error| bad_value(format!("{name}: {error}")))?
            }
        };
        Ok(Ruleset::new(rules))
    }
}

/// A ruleset: a built-in name, the title of an example, or the path of a rules file.
#[pyclass(frozen, from_py_object, module = "linefall")]
#[derive(Clone)]
pub struct Rules(pub Arc<Ruleset>);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (rules = Named::modern()))]
    fn new(rules: Named) -> PyResult<Self> {
        Ok(Self(rules.load()?))
    }

    /// The rules of a file's text.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        Ok(Self(Ruleset::new(linefall_engine::Rules::parse(text).map_err(bad_value)?)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str,))> {
        let class = py.get_type::<Self>();
        Ok(match self.0.rules.name() {
            Some(name) => (class.into_any(), (name,)),
            None => (class.getattr("parse")?, (self.0.rules.text(),)),
        })
    }

    fn __repr__(&self) -> String {
        format!("<Rules {}>", self.title())
    }

    #[getter]
    fn title(&self) -> &str {
        self.0.rules.title()
    }

    #[getter]
    fn text(&self) -> &str {
        self.0.rules.text()
    }

    #[getter]
    fn pieces(&self) -> String {
        self.0.rules.kinds().map(|kind| self.0.letter(kind)).collect()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.grid.rows, self.0.grid.columns)
    }

    #[getter]
    fn keys(&self) -> Vec<&'static str> {
        actions::keys(&self.0.rules).into_iter().map(actions::key_name).collect()
    }

    #[getter]
    fn placement_actions(&self) -> usize {
        self.0.grid.actions()
    }

    #[getter]
    fn observed_pieces(&self) -> usize {
        observation::pieces_seen(&self.0.rules)
    }

    #[getter]
    fn frames_a_second(&self) -> f64 {
        1e6 * 1000.0 / actions::frame_end(&self.0.rules, 1000).micros() as f64
    }
}
