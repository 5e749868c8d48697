//! Layers that are a rule for one cell, and the loop that applies them.

use crate::{Area, Biome, BiomeSet, CellRng, Grid, Layer, LayerSeed};

/// A layer that decides each cell from its parent's cell, that cell's neighbours and its own generator.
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

    /// Where it acts and what it sees. A narrower scope only saves time.
    fn scope(&self) -> Scope {
        Scope::Everywhere
    }

    /// See [`Layer::offspring`].
    fn offspring(&self, from: Biome) -> BiomeSet {
        let _ = from;
        BiomeSet::ALL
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
    /// Cells that differ from one of their [`corners`](Around::corners).
    CornerEdges,
    /// Any cell, alone: its neighbours read as the cell itself.
    Alone,
    /// Cells of these few biomes, alone.
    Among(&'static [Biome]),
}

impl Scope {
    const fn margin(self) -> u32 {
        match self {
            Self::Alone | Self::Among(_) => 0,
            _ => 1,
        }
    }
}

/// A cell of the parent layer and its eight neighbours. North is toward -z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Around {
    /// The cell's x, in cells of this layer.
    pub x: i32,
    /// Its z.
    pub z: i32,
    /// The cell itself.
    pub centre: Biome,
    /// The cell at z - 1.
    pub north: Biome,
    /// The cell at x + 1.
    pub east: Biome,
    /// The cell at x - 1.
    pub west: Biome,
    /// The cell at z + 1.
    pub south: Biome,
    corners: [Biome; 4],
}

impl Around {
    /// The cell (x, z) in the middle of three rows, which run from north to south.
    #[inline(always)]
    pub const fn new(x: i32, z: i32, rows: [[Biome; 3]; 3]) -> Self {
        let [[north_west, north, north_east], [west, centre, east], [south_west, south, south_east]] = rows;
        Self { x, z, centre, north, east, west, south, corners: [north_west, north_east, south_west, south_east] }
    }

    /// The neighbours to the north, east, west and south.
    #[inline(always)]
    pub const fn sides(&self) -> [Biome; 4] {
        [self.north, self.east, self.west, self.south]
    }

    /// The neighbours to the north-west, north-east, south-west and south-east.
    #[inline(always)]
    pub const fn corners(&self) -> [Biome; 4] {
        self.corners
    }
}

impl<F: Fn(Around, &mut CellRng) -> Biome + Send + Sync + 'static> Rule for F {
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        self(at, rng)
    }
}

impl<R: Rule> Layer for R {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let cell = |at: Around| self.cell(at, &mut seed.at(at.x, at.z));
        if self.scope().margin() == 0 {
            each_alone(parents[0], out, cell);
        } else {
            each_around(parents[0], out, cell);
        }
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        area.grow(self.scope().margin())
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        Rule::offspring(self, from)
    }

    fn assigns_biomes(&self) -> bool {
        Rule::assigns_biomes(self)
    }
}

#[inline(always)]
fn each_alone(parent: &Grid, out: &mut Grid, cell: impl Fn(Around) -> Biome) {
    let west = out.area().x;
    for (z, row) in out.rows_mut() {
        for ((x, place), &centre) in (west..).zip(row).zip(parent.onward(west, z)) {
            *place = cell(Around::new(x, z, [[centre; 3]; 3]));
        }
    }
}

/// Sets every cell of `out` from the parent's cell and its neighbours.
#[inline(always)]
pub(crate) fn each_around(parent: &Grid, out: &mut Grid, cell: impl Fn(Around) -> Biome) {
    let west = out.area().x;
    for (z, row) in out.rows_mut() {
        let threes = |z| parent.onward(west - 1, z).windows(3).map(|three| [three[0], three[1], three[2]]);
        let rows = threes(z - 1).zip(threes(z)).zip(threes(z + 1));
        for ((x, place), ((north, middle), south)) in (west..).zip(row).zip(rows) {
            *place = cell(Around::new(x, z, [north, middle, south]));
        }
    }
}
