//! How the workers of a search share its seeds, and hand in their hits in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::FindError;
use super::sifter::Sifted;

type Outcome = Result<Sifted, FindError>;

/// The stretches of a search by their first positions. A worker takes the first that is free, and gives back what it has
/// no time for, since one stretch may cost a million times as much as the next.
pub(super) struct Board {
    state: Mutex<State>,
    work_is_free: Condvar,
    outcome_is_due: Condvar,
    /// How many outcomes may wait ahead of a stretch that is taken. This bounds the memory.
    lead: usize,
}

struct State {
    /// The end of each stretch that nobody has taken.
    free: BTreeMap<u128, u128>,
    finished: BTreeMap<u128, Outcome>,
    /// The position whose outcome is collected next.
    due: u128,
    is_closed: bool,
}

/// Closes a board when it is dropped, so that nobody waits for a thread that has failed.
pub(super) struct Closing<'a>(pub(super) &'a Board);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.state().is_closed = true;
        self.0.work_is_free.notify_all();
        self.0.outcome_is_due.notify_all();
    }
}

impl Board {
    pub(super) fn new(positions: Range<u128>, lead: usize) -> Self {
        let free = BTreeMap::from_iter((!positions.is_empty()).then_some((positions.start, positions.end)));
        let state = Mutex::new(State { free, finished: BTreeMap::new(), due: positions.start, is_closed: false });
        Self { state, work_is_free: Condvar::new(), outcome_is_due: Condvar::new(), lead }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    /// Waits for a stretch of at most `len` positions. `None` once the board is closed.
    pub(super) fn take(&self, len: u128) -> Option<Range<u128>> {
        let must_wait = |state: &mut State| {
            let has_room = |(&start, _)| state.finished.range(..start).nth(self.lead).is_none();
            !state.is_closed && !state.free.first_key_value().is_some_and(has_room)
        };
        let mut state = self.work_is_free.wait_while(self.state(), must_wait).unwrap_or_else(PoisonError::into_inner);
        let (start, end) = state.free.pop_first().filter(|_| !state.is_closed)?;
        let cut = end.min(start.saturating_add(len));
        state.free.extend((cut < end).then_some((cut, end)));
        Some(start..cut)
    }

    /// Hands in the outcome of a stretch, and frees the part of it that is not done.
    pub(super) fn finish(&self, stretch: Range<u128>, outcome: Outcome) {
        let mut state = self.state();
        if let Some(rest) = outcome.as_ref().ok().map(|it| stretch.start + it.done).filter(|&rest| rest < stretch.end) {
            let end = state.free.remove(&stretch.end).unwrap_or(stretch.end);
            state.free.insert(rest, end);
            self.work_is_free.notify_all();
        }
        state.finished.insert(stretch.start, outcome);
        if stretch.start == state.due {
            self.outcome_is_due.notify_one();
        }
    }

    /// The next outcome in order, if it comes within `time`.
    pub(super) fn collect(&self, time: Duration) -> Option<Outcome> {
        let must_wait = |state: &mut State| !state.is_closed && !state.finished.contains_key(&state.due);
        let waited = self.outcome_is_due.wait_timeout_while(self.state(), time, must_wait);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let due = state.due;
        let outcome = state.finished.remove(&due)?;
        state.due += outcome.as_ref().map_or(0, |sifted| sifted.done);
        self.work_is_free.notify_all();
        Some(outcome)
    }
}
