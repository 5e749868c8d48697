//! Layers that are a rule for one cell, and the loop that applies them.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use crate::around::Around;
use crate::lanes::{Run, each_run};
use crate::{Area, Biome, BiomeSet, CellRng, Grid, Isa, Layer, LayerSeed};

/// A layer that decides each cell from its parent's cell, that cell's neighbours and its own RNG.
///
/// A function with the signature of [`cell`](Self::cell) is a rule too.
///
/// ```
/// use worldloom_layers::{Around, Biome, CellRng, Game, LayerStack, WorldOptions};
///
/// fn oasis(at: Around, rng: &mut CellRng) -> Biome {
///     let deep_in_desert = at.centre == Biome::DESERT && at.sides() == [Biome::DESERT; 4];
///     if deep_in_desert && rng.one_in(20) { Biome::JUNGLE } else { at.centre }
/// }
///
/// let mut stack = LayerStack::stock(&WorldOptions::new(Game::CONSOLE, 0)).unwrap();
/// stack.insert_after("shore", "oasis", oasis, 4242)?;
/// # Ok::<(), worldloom_layers::StackError>(())
/// ```
pub trait Rule: Send + Sync + 'static {
    /// The new value of one cell.
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome;

    /// Which cells the rule may change, and whether it reads their neighbours. A narrower scope only saves time.
    fn scope(&self) -> Scope {
        Scope::Everywhere
    }

    /// Every value that [`cell`](Self::cell) can return when the centre is `from`. See [`Layer::offspring`].
    fn offspring(&self, from: Biome) -> BiomeSet {
        let _ = from;
        BiomeSet::ALL
    }

    /// See [`Layer::rarity`].
    fn rarity(&self) -> Option<u32> {
        None
    }

    /// See [`Layer::assigns_biomes`].
    fn assigns_biomes(&self) -> bool {
        false
    }
}

/// Which cells a [`Rule`] may change, and whether it reads their neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Any cell, with its neighbours.
    Everywhere,
    /// Cells that differ from one of their [`sides`](Around::sides).
    SideEdges,
    /// Cells of these few biomes that differ from one of their [`sides`](Around::sides).
    SideEdgesOf(&'static [Biome]),
    /// Cells of this biome whose four sides are of this biome too.
    Inside(Biome),
    /// Any cell, without its neighbours: they read as the cell itself.
    Alone,
    /// Cells of these few biomes, without their neighbours.
    Among(&'static [Biome]),
}

impl Scope {
    const fn margin(self) -> u32 {
        match self {
            Self::Alone | Self::Among(_) => 0,
            _ => 1,
        }
    }

    #[inline(always)]
    fn lanes<S: Simd, const MARGIN: usize>(self, run: Run<S, MARGIN>) -> fearless_simd::mask8x32<S> {
        match self {
            Self::Everywhere | Self::Alone => !run.none(),
            Self::SideEdges => run.differences(run.sides()).simd_ne(0),
            Self::SideEdgesOf(biomes) => run.among(run.centre(), biomes) & run.differences(run.sides()).simd_ne(0),
            Self::Inside(biome) => (run.differences(run.sides()) | (run.centre() ^ biome.0)).simd_eq(0),
            Self::Among(biomes) => run.among(run.centre(), biomes),
        }
    }
}

impl<F: Fn(Around, &mut CellRng) -> Biome + Send + Sync + 'static> Rule for F {
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        self(at, rng)
    }
}

impl<R: Rule> Layer for R {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        match seed.isa {
            Isa::Vector(level) => dispatch!(level, simd => apply_in_scope(simd, self, seed, parents[0], out)),
            Isa::Scalar => {
                each_cell(parents[0], self.scope().margin(), out, |at| self.cell(at, &mut seed.at(at.x, at.z)))
            }
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(self.scope().margin())
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        Rule::offspring(self, from)
    }

    fn ancestors(&self, area: Area) -> Area {
        area
    }

    fn rarity(&self) -> Option<u32> {
        Rule::rarity(self)
    }

    fn alone(&self, seed: &LayerSeed, x: i32, z: i32, from: Biome) -> Option<Biome> {
        (self.scope().margin() == 0).then(|| self.cell(Around::new(x, z, [[from; 3]; 3]), &mut seed.at(x, z)))
    }

    fn assigns_biomes(&self) -> bool {
        Rule::assigns_biomes(self)
    }
}

/// Sets every cell of `out` from the parent's cell and, if `margin` is 1, its neighbours.
pub(crate) fn each_cell(parent: &Grid, margin: u32, out: &mut Grid, cell: impl Fn(Around) -> Biome) {
    let steps = [-(margin as i32), 0, margin as i32];
    out.fill_with(|x, z| cell(Around::new(x, z, steps.map(|dz| steps.map(|dx| parent.get(x + dx, z + dz))))));
}

/// Copies the parent, and asks the rule only about the cells in its scope.
#[inline(always)]
fn apply_in_scope<S: Simd>(simd: S, rule: &impl Rule, seed: &LayerSeed, parent: &Grid, out: &mut Grid) {
    let scope = rule.scope();
    if scope.margin() == 0 {
        each_run::<S, 0>(
            simd,
            &[parent],
            out.rows(),
            #[inline(always)]
            |run| (run.centre(), scope.lanes(run)),
            #[inline(always)]
            |at| rule.cell(at, &mut seed.at(at.x, at.z)),
        );
    } else {
        each_run::<S, 1>(
            simd,
            &[parent],
            out.rows(),
            #[inline(always)]
            |run| (run.centre(), scope.lanes(run)),
            #[inline(always)]
            |at| rule.cell(at, &mut seed.at(at.x, at.z)),
        );
    }
}
