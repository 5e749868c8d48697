//! A query's prefilters (screens) on a GPU. They drop no seed that matches, and the CPU judges the rest.

mod card;
mod climate;
mod positions;
mod shaders;

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use worldloom_model::Area;

use self::card::{Card, Job, MOST_LOWS, Stage};
use self::shaders::ShaderStage;
use super::any_order::Solution;
use super::prefilter::{MOST_SEEDS, Prefilter, SeedLattice, Survivors};
use super::query::Query;
use super::seeds::Sequence;
use super::syntax::Amount;
use super::{FindError, Finder, Seeds};

/// The bits of a seed on which the card's tests of positions depend.
const POSITION_BITS: u32 = 48;
/// A place of more chunks on a side has a structure's biomes in nearly every seed.
const WIDEST_SITE: u32 = 128;

/// A graphics card, set up for one [`Finder`]. [`Search::gpu`](super::Search::gpu) uses it.
pub struct Gpu<'a> {
    pub(super) finder: &'a Finder,
    name: String,
    tests: Vec<String>,
    card: Card,
    stages: Vec<Stage>,
    /// The same without the tests of positions, which would give all sisters one answer.
    biome_stages: Vec<Stage>,
    /// The test for the bases of a search in any order, once one has asked for it.
    base_stage: OnceLock<Option<Stage>>,
}

/// One test of a clause.
struct CardTest {
    label: String,
    is_of_positions: bool,
    stages: Vec<ShaderStage>,
}

impl Finder {
    /// Sets up the finder's first, cheapest tests on the best graphics card. `None` if no test can run on a GPU.
    ///
    /// The variables `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` narrow the choice of card.
    pub fn gpu(&self) -> Result<Option<Gpu<'_>>, FindError> {
        let screens = self.order(&AtomicBool::new(false))?.screens(self).map(|screen| CardTest {
            label: format!("{} ({screen})", self.query.nodes[screen.node].text),
            is_of_positions: screen.condition.is_of_positions(),
            stages: ShaderStage::all(&screen.condition),
        });
        let sites = (0..self.query.nodes.len()).filter_map(|index| biomes_of_site(&self.query, index));
        let mut tests = Vec::from_iter(screens.chain(sites).filter(|test| !test.stages.is_empty()));
        // The processor's timings order the rest, but on a card positions cost next to nothing.
        tests.sort_by_key(|test| !test.is_of_positions);
        if tests.is_empty() {
            return Ok(None);
        }
        let (name, card) = Card::open().map_err(FindError::Machine)?;
        let stages = tests.iter().flat_map(|test| &test.stages).map(|stage| card.compile(stage));
        let stages = stages.collect::<Result<Vec<_>, _>>().map_err(FindError::Machine)?;
        let of_positions = tests.iter().filter(|test| test.is_of_positions).map(|test| test.stages.len()).sum();
        let (biome_stages, tests) = (stages[of_positions..].to_vec(), tests.into_iter().map(|it| it.label).collect());
        Ok(Some(Gpu { finder: self, name, tests, card, stages, biome_stages, base_stage: OnceLock::new() }))
    }
}

/// The test that the place of a clause about one structure has a biome in which that can stand.
fn biomes_of_site(query: &Query, index: usize) -> Option<CardTest> {
    let node = Some(&query.nodes[index]).filter(|node| node.is_scattered())?;
    let ([kind], Amount::AtLeast(1..)) = (&node.kinds[..], node.amount) else { return None };
    let chunks = Some(query.reach(index)?.blocks.chunks()).filter(|it| it.width.max(it.depth) <= WIDEST_SITE)?;
    let cells = Area::new(4 * chunks.x, 4 * chunks.z, 4 * chunks.width, 4 * chunks.depth);
    let stages = ShaderStage::of_sieve(kind.sieve.as_ref()?, cells);
    Some(CardTest { label: format!("{} (its biomes in the coarse layers)", node.text), is_of_positions: false, stages })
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
            let some = rest.take(MOST_SEEDS.into());
            survivors.extend(self.run(&self.stages, &some)?.into_iter().map(|index| some.sequence().nth(index.into())));
            rest = rest.skip(some.len());
        }
        Ok(survivors)
    }

    /// The indexes of the survivors among at most [`MOST_SEEDS`], ascending.
    fn run(&self, stages: &[Stage], seeds: &Seeds) -> Result<Vec<u32>, FindError> {
        let run = |lows: &[i64], step, len, is_scrambled| {
            let job = Job { seeds: SeedLattice { lows, step, first: 0, len }, is_scrambled };
            self.card.run(stages, job).map_err(FindError::Machine)
        };
        let len = seeds.len() as u32;
        match *seeds.sequence() {
            Sequence::Stepped { first, step } => run(&[first], step, len, false),
            Sequence::Scrambled { first } => run(&[first as i64], 1, len, true),
            Sequence::Listed { .. } | Sequence::Scrambled32 { .. } | Sequence::Solved(_) => {
                let mut indexes = Vec::new();
                for first in (0..len).step_by(MOST_LOWS as usize) {
                    let list = Vec::from_iter(seeds.skip(first.into()).take(MOST_LOWS.into()).iter());
                    indexes.extend(run(&list, 0, list.len() as u32, false)?.into_iter().map(|index| first + index));
                }
                Ok(indexes)
            }
        }
    }

    fn run_lattice(&self, stages: &[Stage], seeds: SeedLattice) -> Survivors {
        let fits = !stages.is_empty() && seeds.lows.len() <= MOST_LOWS as usize;
        fits.then(|| self.card.run(stages, Job { seeds, is_scrambled: false })).transpose().map_err(FindError::Machine)
    }
}

impl Prefilter for Gpu<'_> {
    fn seeds(&self, seeds: &Seeds) -> Survivors {
        let stages = if seeds.shared_bits() >= POSITION_BITS { &self.biome_stages } else { &self.stages };
        (!stages.is_empty()).then(|| self.run(stages, seeds)).transpose()
    }

    fn tests_biomes(&self) -> bool {
        !self.biome_stages.is_empty()
    }

    fn sisters(&self, sisters: SeedLattice) -> Survivors {
        self.run_lattice(&self.biome_stages, sisters)
    }

    fn bases(&self, solution: &Solution, lifts: SeedLattice) -> Survivors {
        // The seeds of a search may be in another finder's order.
        if !self.finder.solution().is_some_and(|own| std::ptr::eq(&**own, solution)) {
            return Ok(None);
        }
        if self.base_stage.get().is_none() {
            let stage = positions::constellation(&solution.constellation, &[0]).map(|it| self.card.compile(&it));
            _ = self.base_stage.set(stage.transpose().map_err(FindError::Machine)?);
        }
        self.run_lattice(self.base_stage.get().map_or(&[], Option::as_slice), lifts)
    }
}

#[cfg(test)]
mod tests {
    use worldloom_world::World;

    use super::*;

    #[test]
    fn gpu_a_lost_card_ends_the_search_after_the_last_hit_that_was_reported() {
        let worlds = World::builder().game("java-1.16".parse().unwrap());
        let finder = Finder::builder(worlds).build(&["mushroom_fields at 0,0"]).unwrap();
        let (gpu, mut hits, mut done) = (finder.gpu().unwrap().unwrap(), Vec::new(), 0);
        let ended = finder.search(Seeds::range(0..i64::MAX)).gpu(&gpu).run(|found, progress| {
            hits.extend_from_slice(found);
            done = progress.done;
            if !hits.is_empty() {
                gpu.card.lose();
            }
            Ok::<(), FindError>(())
        });
        let cause = ended.unwrap_err().to_string();
        assert!(cause.starts_with("the graphics card failed") && cause.contains("hint"), "{cause}");
        let mut expected = Vec::new();
        let search = finder.search(Seeds::range(0..done as i64)).run(|found, _| {
            expected.extend_from_slice(found);
            Ok::<(), FindError>(())
        });
        assert!(search.is_ok() && !hits.is_empty() && hits == expected);
    }
}
