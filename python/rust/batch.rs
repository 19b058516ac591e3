//! The batches, which fill arrays that `vector_env.py` and `batch_search.py` make and check.

use std::sync::Mutex;

use inarow::{Proof, SearchSettings, StepBuffers};
use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyReadwriteArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::arguments::{Whole, invalid, seed_or_fresh};
use crate::game::{Game, copies};
use crate::interrupt::{interruptible, lock};
use crate::rules::{Rules, action_of};

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
type Step<'py> =
    (Array<'py, u8>, Array<'py, bool>, Array<'py, u8>, Array<'py, bool>, Array<'py, f32>);

fn writable<'py, T: Element>(array: &Array<'py, T>) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let is_plain = array.is_c_contiguous() && array.is_aligned();
    let borrowed = array.try_readwrite().ok().filter(|_| is_plain);
    borrowed
        .ok_or_else(|| invalid("arrays to fill must be writable and C-contiguous, and not overlap"))
}

#[pyclass(module = "inarow._native")]
pub struct GameBatch {
    batch: inarow::GameBatch,
    rules: Rules,
}

#[pymethods]
impl GameBatch {
    #[new]
    fn new(rules: Rules, games: Whole) -> PyResult<Self> {
        Ok(Self { batch: inarow::GameBatch::new(&rules.start, games.0).map_err(invalid)?, rules })
    }

    /// Steps, or with no actions resets.
    fn step(
        &mut self,
        py: Python<'_>,
        actions: Option<PyReadonlyArrayDyn<'_, i64>>,
        out: Step<'_>,
    ) -> PyResult<()> {
        let actions =
            actions.map(|actions| unsigned(actions.as_slice().map_err(invalid)?)).transpose()?;
        let mut arrays = (
            writable(&out.0)?,
            writable(&out.1)?,
            writable(&out.2)?,
            writable(&out.3)?,
            writable(&out.4)?,
        );
        let out = &mut StepBuffers {
            observations: arrays.0.as_slice_mut()?,
            legal: arrays.1.as_slice_mut()?,
            to_move: arrays.2.as_slice_mut()?,
            done: arrays.3.as_slice_mut()?,
            shares: arrays.4.as_slice_mut()?,
        };
        let batch = &mut self.batch;
        let stepped = py.detach(|| match actions {
            Some(actions) => batch.step(&actions, out),
            None => batch.reset(out),
        });
        stepped.map_err(invalid)
    }

    fn games(&self) -> Vec<Game> {
        let copy = |game| Game { game, rules: self.rules.clone() };
        self.batch.games().map(copy).collect()
    }
}

fn unsigned(actions: &[i64]) -> PyResult<Vec<usize>> {
    match actions.iter().position(|&action| action < 0) {
        Some(game) => Err(invalid(format!("game {game}: action {} is negative", actions[game]))),
        None => Ok(actions.iter().map(|&action| action as usize).collect()),
    }
}

#[pyfunction]
pub fn write_observations(
    games: Vec<PyRef<'_, Game>>,
    observations: Array<'_, u8>,
    legal: Array<'_, bool>,
) -> PyResult<()> {
    observe(games.iter().map(|it| &it.game), &observations, &legal)
}

fn observe<'a>(
    games: impl Iterator<Item = &'a inarow::Game> + Clone,
    observations: &Array<'_, u8>,
    legal: &Array<'_, bool>,
) -> PyResult<()> {
    let (mut observations, mut legal) = (writable(observations)?, writable(legal)?);
    inarow::write_observations(games, observations.as_slice_mut()?, legal.as_slice_mut()?)
        .map_err(invalid)
}

#[pyclass(module = "inarow._native", frozen)]
pub struct BatchSearch {
    /// `None` once it is finished. Python's objects must be `Sync`, which the search is not.
    search: Mutex<Option<inarow::BatchSearch>>,
    rules: inarow::Rules,
}

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
type Results<'py> =
    (Flat<'py, i64>, Flat<'py, f32>, Flat<'py, u32>, Flat<'py, f32>, Vec<Option<&'static str>>);

#[pymethods]
impl BatchSearch {
    #[new]
    #[expect(clippy::too_many_arguments)]
    fn new(
        py: Python<'_>,
        games: Vec<PyRef<'_, Game>>,
        simulations: Whole,
        exploration: f32,
        full_width: bool,
        noise: f32,
        noise_alpha: Option<f32>,
        temperature: f32,
        temperature_drop: Option<Whole>,
        seed: Option<Whole>,
    ) -> PyResult<Self> {
        let (games, mut settings) = (copies(games), SearchSettings::default());
        (settings.simulations, settings.exploration) = (simulations.0, exploration);
        (settings.full_width, settings.seed) = (full_width, seed_or_fresh(seed));
        (settings.noise, settings.noise_alpha) = (noise, noise_alpha);
        (settings.temperature, settings.temperature_drop) =
            (temperature, temperature_drop.map(|ply| ply.0));
        let search = py.detach(|| inarow::BatchSearch::new(&games, settings)).map_err(invalid)?;
        Ok(Self { search: Mutex::new(Some(search)), rules: games[0].rules() })
    }

    fn leaf_count(&self) -> usize {
        lock(&self.search).as_ref().map_or(0, |search| search.leaves().len())
    }

    fn observe(&self, observations: Array<'_, u8>, legal: Array<'_, bool>) -> PyResult<()> {
        observe(lock(&self.search).as_ref().ok_or_else(finished)?.leaves(), &observations, &legal)
    }

    fn answer(
        &self,
        py: Python<'_>,
        values: PyReadonlyArrayDyn<'_, f32>,
        priors: PyReadonlyArrayDyn<'_, f32>,
    ) -> PyResult<()> {
        // They are copied, so that no other thread can change them once they are checked.
        let (values, priors) =
            (values.to_vec().map_err(invalid)?, priors.to_vec().map_err(invalid)?);
        py.detach(|| {
            let mut search = lock(&self.search);
            search.as_mut().ok_or_else(finished)?.answer(&values, &priors).map_err(invalid)
        })
    }

    /// The actions, the policies, the visits, the values and the proofs.
    fn finish<'py>(&self, py: Python<'py>) -> PyResult<Results<'py>> {
        let search = lock(&self.search).take().ok_or_else(finished)?;
        let results: Vec<_> = interruptible(py, |stop| {
            Ok(search.finish().take_while(|_| !stop.is_stopped()).collect())
        })?;
        let each = results.iter();
        Ok((
            PyArray1::from_iter(py, each.clone().map(|it| action_of(self.rules, it.chosen) as i64)),
            PyArray1::from_iter(py, each.clone().flat_map(|it| it.policy.iter().copied())),
            PyArray1::from_iter(py, each.clone().flat_map(|it| it.visits.iter().copied())),
            PyArray1::from_iter(py, each.clone().flat_map(|it| it.values.iter().copied())),
            each.map(|it| it.proof.map(Proof::name)).collect(),
        ))
    }
}

fn finished() -> PyErr {
    invalid("the search is finished")
}
