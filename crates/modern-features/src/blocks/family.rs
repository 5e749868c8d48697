//! The families into which blocks fall.

/// Blocks that share a shape and a way to stand. Those that are one of a kind go by their bulk alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// The three kinds of air.
    Air,
    /// Water and lava.
    Liquid,
    /// An opaque cube.
    Cube,
    /// A soil that turns white under snow.
    Snowy,
    /// Sand, gravel and other cubes that fall.
    Falling,
    /// The cap or the stem of a huge mushroom.
    HugeMushroom,
    /// A cube of living coral.
    CoralBlock,
    /// A cube that lets all light through.
    Glass,
    /// A cube that dims light, such as ice.
    Translucent,
    /// Leaves.
    Leaves,
    /// A block with a whole floor and no whole top, such as farmland.
    Low,
    /// Any other block that counts as solid, such as a cactus.
    Bulky,
    /// Any other block that does not count as solid, such as a vine.
    Slight,
    /// A plant of one block that stands on soil.
    Plant,
    /// A plant that also stands on sand.
    DryPlant,
    /// A plant of two blocks that stands on soil.
    TallPlant,
    /// A crop on farmland.
    Crop,
    /// The stem of a melon or a pumpkin.
    Stem,
    /// A small mushroom.
    Mushroom,
    /// An azalea bush.
    Azalea,
    /// The tip or the body of kelp, or of cave, weeping or twisting vines.
    Tendril,
    /// A film on any of a block's faces, such as glow lichen.
    Multiface,
    /// A living coral or fan on the floor.
    Coral,
    /// A dead coral or fan on the floor.
    DeadCoral,
    /// A living fan on a wall.
    WallCoral,
    /// A dead fan on a wall.
    DeadWallCoral,
    /// An amethyst bud or cluster.
    Crystal,
    /// Pointed dripstone or a sulfur spike.
    Speleothem,
    /// Stairs.
    Stairs,
    /// A slab, single or double.
    Slab,
    /// Half a door.
    Door,
    /// A trapdoor.
    Trapdoor,
    /// A fence.
    Fence,
    /// A fence gate.
    Gate,
    /// A wall.
    Wall,
    /// A glass pane or bars.
    Pane,
    /// A chain.
    Chain,
    /// An end rod or a lightning rod.
    Rod,
    /// A carpet.
    Carpet,
    /// Half a bed.
    Bed,
    /// A chest that can pair with another.
    Chest,
    /// A shelf.
    Shelf,
    /// An anvil.
    Anvil,
    /// A cauldron, full or empty.
    Cauldron,
    /// A flower pot, full or empty.
    Pot,
    /// A head, on the floor or a wall.
    Skull,
    /// A copper golem statue.
    Statue,
    /// A cake.
    Cake,
    /// Candles.
    Candle,
    /// A lantern.
    Lantern,
    /// A torch on the floor.
    Torch,
    /// A torch on a wall.
    WallTorch,
    /// A sign on the floor.
    Sign,
    /// A sign on a wall.
    WallSign,
    /// A hanging sign.
    HangingSign,
    /// A banner on the floor.
    Banner,
    /// A banner on a wall.
    WallBanner,
    /// A rail.
    Rail,
    /// A lever or a button.
    Switch,
    /// A pressure plate.
    Plate,
    /// A repeater or a comparator.
    Diode,
    /// The base of a piston.
    Piston,
}
