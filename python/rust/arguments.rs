//! Arguments from Python. Whatever is out of range raises `ValueError`.

use std::fmt::Display;
use std::time::Duration;

use inarow::{Level, Limits, fresh_seed};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// An integer from 0 up. Extracting a plain `usize` would raise `OverflowError` for a negative one.
#[derive(Clone, Copy)]
pub struct Whole(pub usize);

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let refusal = |_| match value.is_instance_of::<PyInt>() && value.gt(0).unwrap_or(false) {
            true => invalid("the integer is far too large"),
            false => invalid(format!("expected an integer of at least 0, not {value:?}")),
        };
        value.extract().map(Self).map_err(refusal)
    }
}

pub fn seed_or_fresh(seed: Option<Whole>) -> u64 {
    seed.map_or_else(fresh_seed, |seed| seed.0 as u64)
}

/// A level's number, or its name.
pub fn level(value: &Bound<'_, PyAny>) -> PyResult<Level> {
    let number = match value.extract::<String>() {
        Ok(name) if name.parse::<usize>().is_err() => return name.parse().map_err(invalid),
        Ok(digits) => digits.parse().ok(),
        Err(_) => value.extract().ok(),
    };
    let level = number.and_then(Level::numbered);
    level.ok_or_else(|| {
        invalid(format!("a level is a number from 1 to 10 or a name, not {value:?}"))
    })
}

pub fn limited(limits: Limits, seconds: Option<f64>, nodes: Option<Whole>) -> PyResult<Limits> {
    let limits = match seconds {
        None => limits,
        Some(seconds @ 0.0..) => {
            limits.with_time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        Some(seconds) => return Err(invalid(format!("seconds must be at least 0, not {seconds}"))),
    };
    Ok(nodes.into_iter().fold(limits, |limits, nodes| limits.with_nodes(nodes.0 as u64)))
}
