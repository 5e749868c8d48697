//! The seed finder, turned from a callback into something to ask for more.

use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use worldloom_survey::find::{self, FindError, Seeds};
use worldloom_world::WorldError;

use crate::errors::{as_json, named, refused};
use crate::pool::{self, Stop};
use crate::world::{GivenHeight, World, height};

#[pyclass(frozen, module = "worldloom._native")]
pub(crate) struct Finder(Arc<find::Finder>);

#[pymethods]
impl Finder {
    #[new]
    fn new(
        py: Python,
        world: &World,
        clauses: Vec<String>,
        y: Option<GivenHeight>,
        exact_only: bool,
    ) -> PyResult<Self> {
        let builder = find::Finder::builder(world.inner.to_builder()).dimension(world.inner.dimension());
        let builder =
            height(y.as_ref(), world)?.into_iter().fold(builder.exact_only(exact_only), find::FinderBuilder::y);
        pool::run(py, |_| builder.build(&clauses).map_err(refused)).map(|finder| Self(Arc::new(finder)))
    }

    /// Where the seed meets each clause, as JSON.
    fn check(&self, py: Python, seed: i64) -> PyResult<String> {
        pool::run(py, |_| as_json(&self.0.check(seed).map_err(refused)?))
    }

    fn search_range(&self, range: &str) -> PyResult<Search> {
        Search::start(Arc::clone(&self.0), named(range)?)
    }

    fn search_in_any_order(&self) -> PyResult<Search> {
        Search::start(Arc::clone(&self.0), self.0.any_order())
    }

    fn search_list(&self, seeds: Vec<i64>) -> PyResult<Search> {
        Search::start(Arc::clone(&self.0), Seeds::list(seeds))
    }
}

/// The new hits, and whether they are the last.
type Report = (Vec<i64>, bool);

/// A search on threads of its own. Its reports are handed over and never queued, so it rests while nobody asks for them.
#[pyclass(frozen, module = "worldloom._native")]
pub(crate) struct Search {
    reports: Mutex<Receiver<PyResult<Report>>>,
    stop: Arc<Stop>,
}

impl Search {
    fn start(finder: Arc<find::Finder>, seeds: Seeds) -> PyResult<Self> {
        let ((sender, reports), stop, pool) = (sync_channel(0), Arc::<Stop>::default(), pool::new_pool()?);
        let search = Self { reports: Mutex::new(reports), stop: Arc::clone(&stop) };
        let work = move || {
            let ended = finder.search(seeds).cancel(&stop.0).run(|hits, progress| {
                let report = (hits.to_vec(), progress.is_finished());
                sender.send(Ok(report)).map_err(|_| FindError::from(WorldError::Cancelled))
            });
            if let Err(error) = ended {
                // If the search was dropped, nobody is left to tell.
                _ = sender.send(Err(refused(error)));
            }
        };
        std::thread::Builder::new().spawn(move || pool.install(work))?;
        Ok(search)
    }
}

#[pymethods]
impl Search {
    fn next_report(&self, py: Python) -> PyResult<Report> {
        py.detach(|| pool::wait(&self.reports.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn stop(&self) {
        self.stop.set();
        // Hanging up frees a worker that is waiting to report.
        *self.reports.lock().unwrap_or_else(PoisonError::into_inner) = sync_channel(0).1;
    }
}
