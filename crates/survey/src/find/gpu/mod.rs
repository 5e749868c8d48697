//! A query's prefilters (screens) on a GPU. They drop no seed that matches, and the CPU judges the rest.

mod card;
mod shaders;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use self::card::Card;
use self::shaders::ShaderStage;
use super::{FindError, Finder, Seeds};

/// A graphics card, set up for one [`Finder`]. [`Search::gpu`](super::Search::gpu) uses it.
pub struct Gpu<'a> {
    pub(super) finder: &'a Finder,
    name: String,
    tests: Vec<String>,
    card: Mutex<Card>,
}

impl Finder {
    /// Sets up the finder's first, cheapest tests on the best graphics card. `None` if no test can run on a GPU.
    ///
    /// The variables `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` narrow the choice of card.
    pub fn gpu(&self) -> Result<Option<Gpu<'_>>, FindError> {
        let (mut stages, mut tests) = (Vec::new(), Vec::new());
        for screen in self.order(&AtomicBool::new(false))?.screens(self) {
            let own = ShaderStage::all(&screen.condition);
            tests.extend((!own.is_empty()).then(|| format!("{} ({screen})", self.query.nodes[screen.node].text)));
            stages.extend(own);
        }
        if stages.is_empty() {
            return Ok(None);
        }
        let (name, card) = Card::open(&stages).map_err(FindError::Machine)?;
        Ok(Some(Gpu { finder: self, name, tests, card: Mutex::new(card) }))
    }
}

impl Gpu<'_> {
    /// The card's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The clauses that the card tests, each with its method, in order.
    pub fn tests(&self) -> &[String] {
        &self.tests
    }

    /// Prefilters `seeds` on the card. The result keeps their order and every match, and may have false positives.
    pub fn survivors(&self, seeds: &Seeds) -> Result<Vec<i64>, FindError> {
        let (mut rest, mut survivors) = (seeds.clone(), Vec::new());
        while !rest.is_empty() {
            let job = rest.take(Card::most_seeds(rest.sequence()).into());
            survivors.extend(self.indexes(&job)?.into_iter().map(|index| job.sequence().nth(index.into())));
            rest = rest.skip(job.len());
        }
        Ok(survivors)
    }

    /// The indexes of the survivors among fewer than 2³² seeds, ascending.
    pub(super) fn indexes(&self, seeds: &Seeds) -> Result<Vec<u32>, FindError> {
        let (most, mut indexes) = (Card::most_seeds(seeds.sequence()), Vec::new());
        for first in (0..seeds.len() as u32).step_by(most as usize) {
            // No state outlasts a job, so another thread's panic spoils nothing.
            let card = self.card.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            let mut numbers = card.run(&seeds.skip(first.into()).take(most.into())).map_err(FindError::Machine)?;
            drop(card);
            numbers.sort_unstable();
            indexes.extend(numbers.into_iter().map(|number| first + number));
        }
        Ok(indexes)
    }
}
