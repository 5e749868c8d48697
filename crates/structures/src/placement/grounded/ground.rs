//! The questions that a structure asks of the bare land.

use worldloom_model::HeightRange;

/// How much a block of bare land holds. A height counts the blocks that hold at least some level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fill {
    /// Nothing.
    Air,
    /// Water or lava. Counting from here gives the game's `WORLD_SURFACE_WG`.
    Fluid,
    /// Rock. Counting from here gives the game's `OCEAN_FLOOR_WG`.
    Solid,
}

/// The facts about a dimension's land that hold for every seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroundFacts {
    /// The heights at which the dimension holds blocks.
    pub range: HeightRange,
    /// The heights that the noise fills.
    pub noise_range: HeightRange,
    /// The first y above the sea.
    pub sea_level: i32,
    /// Whether a column has the biome of the surface map at every height but those of its cave biomes.
    pub has_one_surface_biome: bool,
    /// Whether the land is an estimate, or packs may have changed the rules of structures.
    pub is_estimate: bool,
}

/// The land of Java 1.18 and later as structures see it: the noise stage, without surface, carvers or beards.
pub trait Ground {
    /// The dimension's heights and the like.
    fn facts(&self) -> GroundFacts;

    /// The first y above the blocks of a column that hold at least `least`, or the lowest y if none does.
    fn first_free_y(&mut self, x: i32, z: i32, least: Fill) -> i32;

    /// Every block of a column, from the lowest y.
    fn column(&mut self, x: i32, z: i32) -> Vec<Fill>;
}
