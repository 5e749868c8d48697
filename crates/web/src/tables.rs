//! The climate tables that take seconds to measure. The page polls for them, and gets the progress so far.
//!
//! Polling holds none of the browser's six connections, and the work goes on while the user looks at another view.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;
use worldloom_api::{Answer, Refusal, Request};

use crate::requests::App;
use crate::work::Limit;

/// How many tables are cached. Each takes up to 3 MB.
const KEPT: NonZeroUsize = NonZeroUsize::new(8).unwrap();

#[derive(Clone)]
pub(crate) enum Table {
    /// So much is done, from 0 to 1.
    Measuring(f64),
    Done(Result<Answer, Refusal>),
}

pub(crate) struct Tables {
    by_address: Mutex<LruCache<String, Table>>,
    running: Limit,
}

impl Tables {
    pub(crate) fn new() -> Self {
        Self { by_address: Mutex::new(LruCache::new(KEPT)), running: Limit::new(1, "tables") }
    }

    fn lock(&self) -> MutexGuard<'_, LruCache<String, Table>> {
        self.by_address.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The table at an address. The first call starts to measure it.
    pub(crate) fn poll(app: Arc<App>, address: String) -> Table {
        if let Some(table) = app.tables.lock().get(&address) {
            return table.clone();
        }
        // While another table is being measured, a later request starts this one.
        if let Ok(slot) = app.tables.running.take() {
            tokio::task::spawn_blocking(move || {
                let tell = |table| drop(app.tables.lock().put(address.clone(), table));
                let progress = |share| tell(Table::Measuring(share));
                let mut request = Request::new(&address);
                request.progress = &progress;
                tell(Table::Done(app.work.long.install(|| app.api.answer(request))));
                drop(slot);
            });
        }
        Table::Measuring(0.0)
    }
}
