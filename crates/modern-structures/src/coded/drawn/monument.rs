//! Ocean monuments.

use worldloom_structures::PlacedPiece;
use worldloom_structures::shared::Sketch;

use super::{StateCanvas, Style, drawing};
use crate::coded::prelude::*;
use crate::library::Biomes;

/// How far around a monument there must be water, in blocks along each axis.
const OPEN_WATER: i32 = 29;

pub(in crate::coded) struct Monument {
    waters: Biomes,
}

impl Monument {
    pub(in crate::coded) fn read(library: &Library) -> Result<Self> {
        Ok(Self { waters: library.biome_tag("required_ocean_monument_surrounding")? })
    }

    fn has_open_water(&self, attempt: &mut Attempt) -> bool {
        let middle = attempt.chunk.block(9, attempt.land.sea_level(), 9);
        let [first, last] = [-OPEN_WATER, OPEN_WATER]
            .map(|reach| BlockPos::new((middle.x + reach) >> 2, (middle.y + reach) >> 2, (middle.z + reach) >> 2));
        between_corners(first, last)
            .all(|it| self.waters.contains(attempt.terrain.biome(attempt.scratch, [it.x, it.y, it.z])))
    }
}

impl Kind for Monument {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        (attempt.suits_top(Heightmap::OceanFloor) && self.has_open_water(attempt))
            .then(|| drawing(Sketch::monument(attempt.candidate(), attempt.land.sea_level()), AsDrawn))
    }

    fn reach(&self) -> u32 {
        2
    }
}

struct AsDrawn;

impl Style for AsDrawn {
    fn build(&self, placed: &PlacedPiece, site: &mut Site) {
        StateCanvas::new(site, placed.frame, AIR).draw_piece(placed);
    }
}
