//! The native part of the Python package, which uses only the library's public items.
//!
//! Doc comments here become docstrings. `src/inarow/_native.pyi` has the types.

mod arguments;
mod batch;
mod game;
mod interrupt;
mod rules;
mod thinking;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{BatchSearch, GameBatch, write_observations};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::thinking::{Engine, Player, Solver, opening, review};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
