//! The properties of one block that the generator needs.

use std::borrow::Cow;

/// A block's material, which decides what stands on it, grows through it or washes it away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Material {
    /// Air.
    Air,
    /// Stone and metal.
    Rock,
    /// Soil, sand and other soft blocks.
    Ground,
    /// Wood.
    Wood,
    /// Leaves.
    Leaves,
    /// Solid but transparent blocks: glass, ice, cactus.
    Glass,
    /// Cobweb: solid, but things move through it.
    Web,
    /// Water.
    Water,
    /// Lava.
    Lava,
    /// Flowers, crops and mushrooms.
    Plant,
    /// Plants that give way to a placed block: grass, vines.
    Undergrowth,
    /// A layer of snow.
    Snow,
    /// Fire and portals.
    Fire,
    /// Torches, rails and redstone parts.
    Fitting,
}

impl Material {
    /// Whether the game counts the material as solid.
    #[inline]
    pub const fn is_solid(self) -> bool {
        self.blocks_motion() || matches!(self, Self::Web)
    }

    /// Whether the material stops mobs, rain and liquids.
    #[inline]
    pub const fn blocks_motion(self) -> bool {
        self.is_opaque() || matches!(self, Self::Leaves | Self::Glass)
    }

    /// Whether the material is solid and cannot be seen through.
    #[inline]
    pub const fn is_opaque(self) -> bool {
        matches!(self, Self::Rock | Self::Ground | Self::Wood)
    }

    /// Whether the material is water or lava.
    #[inline]
    pub const fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }
}

/// The properties of one block id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockDef {
    /// The block's name.
    pub name: Cow<'static, str>,
    /// Other names that the block has had.
    pub other_names: &'static [&'static str],
    /// The data value that the block's name stands for.
    pub(crate) data: u8,
    /// The block's material.
    pub material: Material,
    /// Whether the block is a full cube that hides what is behind it.
    pub opaque_cube: bool,
    /// The block's light opacity: how much light it absorbs, 0 to 15.
    pub opacity: u8,
    /// The light level that the block emits, 0 to 15.
    pub light: u8,
    /// The block's RGB colour on a map.
    pub colour: [u8; 3],
}

impl BlockDef {
    /// A block that behaves as stone does.
    pub fn new(name: impl Into<Cow<'static, str>>, colour: [u8; 3]) -> Self {
        let name = name.into();
        let material = Material::Rock;
        Self { name, other_names: &[], data: 0, material, opaque_cube: true, opacity: 15, light: 0, colour }
    }

    /// This block with another material, and the shape and opacity that the game's blocks of that material have.
    #[must_use]
    pub fn made_of(self, material: Material) -> Self {
        let (opaque_cube, opacity) = match material {
            Material::Leaves => (true, 1),
            _ if material.is_opaque() => (true, 15),
            _ => (false, 0),
        };
        Self { material, opaque_cube, opacity, ..self }
    }

    /// This block, emitting a light level of up to 15.
    #[must_use]
    pub fn glowing(self, light: u8) -> Self {
        Self { light, ..self }
    }
}
