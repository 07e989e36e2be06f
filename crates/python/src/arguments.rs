//! Reading the words, boards and files that Python passes.

use std::io::{self, Read};
use std::path::Path;

use linefall_bot::{Aim, Strength};
use linefall_engine::{Field, Goal, Rules, board_rows, fumen};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::bad_value;
use crate::observation::BLOCK;

/// The one of `all` that has `name`, in any letter case.
pub fn one_of<T: Copy>(
    what: &str,
    name: &str,
    all: &[T],
    name_of: impl Fn(T) -> &'static str,
) -> PyResult<T> {
    let found = all.iter().copied().find(|&it| name_of(it).eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let names: Vec<String> = all.iter().map(|&it| name_of(it).to_lowercase()).collect();
        bad_value(format!("{what} cannot be {name:?}; it is one of {}", names.join(", ")))
    })
}

pub fn aim(name: &str) -> PyResult<Aim> {
    one_of("aim", name, &Aim::ALL, Aim::name)
}

pub fn strength(name: &str) -> PyResult<Strength> {
    one_of("strength", name, &Strength::ALL, Strength::name)
}

/// A goal as a scenario has it, such as `"zen"` or `{"lines": 40}`.
pub fn goal(goal: Option<&Bound<PyAny>>) -> PyResult<Goal> {
    let Some(goal) = goal else { return Ok(Goal::default()) };
    let json: String = goal.py().import("json")?.call_method1("dumps", (goal,))?.extract()?;
    let value: serde_json::Value = serde_json::from_str(&json).map_err(bad_value)?;
    let such_as = r#"such as "zen", {"lines": 40} or {"seconds": 120}"#;
    serde_json::from_value(value)
        .map_err(|error| bad_value(format!("give a goal {such_as}: {error}")))
}

/// A board as text, a fumen, a list of rows, or an array.
#[derive(FromPyObject)]
pub enum Drawing {
    Text(String),
    Rows(Vec<String>),
    Cells(Vec<Vec<u8>>),
    Other(Py<PyAny>),
}

impl Drawing {
    pub fn field(&self, rules: &Rules) -> PyResult<Field> {
        match self {
            Self::Text(text) if fumen::is_fumen(text) => {
                Ok(fumen::read(text, rules).map_err(bad_value)?.swap_remove(0).field)
            }
            Self::Text(text) => Field::parse(rules, &board_rows(text)).map_err(bad_value),
            Self::Rows(rows) => Field::parse(rules, rows).map_err(bad_value),
            Self::Cells(cells) => {
                let sign = |&cell: &u8| if cell == BLOCK { '#' } else { '.' };
                let rows = cells.iter().map(|row| row.iter().map(sign).collect::<String>());
                Field::parse(rules, &rows.collect::<Vec<_>>()).map_err(bad_value)
            }
            Self::Other(other) => Err(PyTypeError::new_err(format!(
                "a board is rows, a fumen or an array of 0 and 1, and not {other}"
            ))),
        }
    }
}

/// The start of a file: one byte more than `limit`, so that whoever reads it can refuse it.
pub fn file(path: &Path, limit: usize) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| naming(path, error))?;
    Ok(bytes)
}

pub fn write(path: &Path, bytes: &[u8]) -> PyResult<()> {
    Ok(std::fs::write(path, bytes).map_err(|error| naming(path, error))?)
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
