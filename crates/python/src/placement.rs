//! `linefall.Placement`: one place where the piece can lock.

use std::sync::Arc;

use linefall_bot::{Choice, moves};
use linefall_engine::family::continuous::Spin;
use linefall_engine::{Board, Piece};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use crate::bad_value;
use crate::observation::{array, stacks};
use crate::ruleset::{Rules, Ruleset};

/// A place where a piece can lock.
#[pyclass(frozen, module = "linefall")]
pub struct Placement {
    ruleset: Arc<Ruleset>,
    /// The board before it.
    before: Box<Board>,
    pub choice: Choice,
}

impl Placement {
    pub fn new(ruleset: &Arc<Ruleset>, before: &Board, choice: Choice) -> Self {
        Self { ruleset: ruleset.clone(), before: Box::new(*before), choice }
    }

    fn locked(&self) -> Piece {
        self.choice.pose.piece(&self.ruleset.rules)
    }

    /// Whether it is `choice`, perhaps in another rotation with the same cells.
    pub fn is(&self, choice: Choice) -> bool {
        let rules = &self.ruleset.rules;
        self.choice.hold == choice.hold
            && self.choice.pose.kind == choice.pose.kind
            && self.choice.placement(rules).matches(choice.placement(rules))
    }
}

/// The board that `piece` leaves, once any full rows have gone.
pub fn after(mut board: Board, piece: Piece) -> Board {
    board.place(piece);
    board.clear();
    board
}

/// The rules, the rows of the board before a placement, and its choice as JSON.
type Pickled = (Rules, Vec<u16>, String);

/// The placement that was pickled as these parts.
#[pyfunction(name = "_restore_placement")]
pub fn restore_placement(rules: Rules, rows: Vec<u16>, choice: &str) -> PyResult<Placement> {
    let choice = serde_json::from_str(choice).map_err(bad_value)?;
    Ok(Placement::new(&rules.0, &rules.0.rules.board().with_rows(rows), choice))
}

#[pymethods]
impl Placement {
    #[getter]
    fn piece(&self) -> char {
        self.ruleset.letter(self.choice.pose.kind)
    }

    #[getter]
    fn hold(&self) -> bool {
        self.choice.hold
    }

    #[getter]
    fn rotation(&self) -> u8 {
        self.choice.pose.rotation
    }

    #[getter]
    fn cells(&self) -> Vec<(i8, i8)> {
        self.locked().cells().map(|cell| (cell.x, cell.y)).collect()
    }

    #[getter]
    fn spin(&self) -> &'static str {
        match self.choice.spin {
            Spin::None => "none",
            Spin::Mini => "mini",
            Spin::Full => "full",
        }
    }

    #[getter]
    fn tuck(&self) -> bool {
        moves::is_under_cover(&self.before, self.locked())
    }

    #[getter]
    fn lines(&self) -> u8 {
        let mut board = *self.before;
        board.place(self.locked());
        board.full_rows().len()
    }

    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> Bound<'py, PyArrayDyn<u8>> {
        let grid = self.ruleset.grid;
        array(py, &[grid.rows, grid.columns], stacks(grid, &[after(*self.before, self.locked())]))
    }

    #[getter]
    fn action(&self) -> Option<usize> {
        self.ruleset.grid.action(self.choice.hold, self.locked())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.is(other.choice)
    }

    fn __hash__(&self) -> u64 {
        let cells = self.locked().cells();
        cells.fold(self.choice.hold.into(), |hash: u64, cell| {
            hash.wrapping_mul(1021).wrapping_add(cell.y as u64 * 16 + cell.x as u64)
        })
    }

    /// It never changes, so it is its own copy.
    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let restore = py.import("linefall._linefall")?.getattr("_restore_placement")?;
        let choice = serde_json::to_string(&self.choice).map_err(bad_value)?;
        Ok((restore, (Rules(self.ruleset.clone()), self.before.rows().to_vec(), choice)))
    }

    pub fn __repr__(&self) -> String {
        let hold = if self.hold() { ", after hold" } else { "" };
        let spin = match self.choice.spin {
            Spin::None => String::new(),
            _ => format!(", {} spin", self.spin()),
        };
        format!("<Placement {} on {:?}{hold}{spin}>", self.piece(), self.cells())
    }
}
