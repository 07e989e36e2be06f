//! The native half of the Python package. `python/linefall/_linefall.pyi` documents it for users.
//!
//! It holds no rule: it turns Python's arguments into calls of the engine and the bot, and their
//! answers into objects and arrays.

mod actions;
mod arguments;
mod batch;
mod calls;
mod duel;
mod follower;
mod game;
mod grid;
mod listing;
mod observation;
mod picture;
mod placement;
mod recorded;
mod ruleset;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(linefall, IllegalMove, PyValueError, "A move that cannot be made now.");

// Python aligns its objects to 16 bytes, and a board needs more. So a class keeps one in a `Box`.
const _: () = {
    assert!(align_of::<batch::Batch>() <= 16);
    assert!(align_of::<duel::Duel>() <= 16);
    assert!(align_of::<follower::Follower>() <= 16);
    assert!(align_of::<game::Game>() <= 16);
    assert!(align_of::<placement::Placement>() <= 16);
    assert!(align_of::<ruleset::Rules>() <= 16);
};

/// Any error, as Python's `ValueError`.
fn bad_value(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule]
mod _linefall {
    #[pymodule_export]
    use crate::IllegalMove;
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::calls::{analyse, choose, rulesets, search, solve, solve_pattern};
    #[pymodule_export]
    use crate::duel::Duel;
    #[pymodule_export]
    use crate::follower::Follower;
    #[pymodule_export]
    use crate::game::{Game, restore};
    #[pymodule_export]
    use crate::placement::{Placement, restore_placement};
    #[pymodule_export]
    use crate::ruleset::Rules;

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "this is Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
