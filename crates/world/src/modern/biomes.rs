//! The biomes of a world that has land: from the climate where that is enough, since it is far faster.

use std::sync::Arc;

use worldloom_model::{Area, Biome, BiomeSource, Height, Scale};

use super::land::{BiomeOrigin, Land, paste};

/// The side, in cells, of the squares in which the terrain is asked.
const TILE: u32 = 64;

pub(crate) struct LandBiomes {
    climate: Arc<dyn BiomeSource>,
    land: Arc<Land>,
}

impl LandBiomes {
    /// The biomes of `land`, whose game and options give the source `stock`.
    pub(crate) fn over(stock: Arc<dyn BiomeSource>, land: &Arc<Land>) -> Arc<dyn BiomeSource> {
        match land.settings.biome_origin {
            BiomeOrigin::Single => stock,
            _ => Arc::new(Self { climate: stock, land: Arc::clone(land) }),
        }
    }

    #[inline]
    fn climate_suffices(&self, y: Height) -> bool {
        match self.land.settings.biome_origin {
            BiomeOrigin::Single | BiomeOrigin::Climate => y != Height::Ground,
            BiomeOrigin::ClimateAtSurface => y == Height::Surface,
            BiomeOrigin::Terrain => false,
        }
    }

    fn by_terrain(&self, scale: Scale, tile: Area, y: Height) -> Vec<Biome> {
        if !self.land.is_borrowed() {
            let ids = self.land.with(|terrain, scratch| terrain.biomes(scratch, scale, tile, y));
            return ids.into_iter().map(|id| self.land.biome(id)).collect();
        }
        // Bedrock has Java's ground, but boxes and a zoom of its own.
        let ground = self.land.with(|terrain, scratch| terrain.heights(scratch, scale, tile));
        let biome = |(cell, y): (Area, i16)| self.climate.at(scale, cell.x, cell.z, Height::At(y.into()));
        tile.tiles(1, 1).zip(ground).map(biome).collect()
    }
}

impl BiomeSource for LandBiomes {
    fn fill(&self, scale: Scale, area: Area, y: Height, out: &mut [Biome]) {
        if self.climate_suffices(y) {
            return self.climate.fill(scale, area, y, out);
        }
        assert_eq!(out.len(), area.len(), "the buffer must fit the area");
        area.tiles(TILE, TILE).for_each(|tile| paste(&self.by_terrain(scale, tile, y), tile, out, area));
    }

    fn at(&self, scale: Scale, x: i32, z: i32, y: Height) -> Biome {
        match self.climate_suffices(y) {
            true => self.climate.at(scale, x, z, y),
            false => self.by_terrain(scale, Area::new(x, z, 1, 1), y)[0],
        }
    }

    fn scan(&self, area: Area, y: Height) -> Vec<Biome> {
        match y {
            _ if self.climate_suffices(y) => self.climate.scan(area, y),
            Height::At(y) => {
                let ids = self.land.with(|terrain, scratch| terrain.scan(scratch, area, y));
                ids.into_iter().map(|id| self.land.biome(id)).collect()
            }
            _ => self.area(Scale::Quart, area, y),
        }
    }
}
