//! Where it is cold in Java 1.0 and 1.1, whose map of temperature blurs the borders of the biomes.
//!
//! The map is read once for many chunks. Each chunk then notes the columns in which the map overrules its biomes.

use worldloom_model::{Area, BiomeTable, Chunk, ChunkArea};

use crate::SourceSettings;

/// Water freezes and snow lies up to this temperature.
pub(crate) const FREEZING: f32 = 0.15;

/// The temperatures of some chunks.
pub(crate) struct FrostMap {
    area: Area,
    /// In 65,536ths.
    temperatures: Vec<i32>,
    /// For each biome, whether it is cold. `None` if a mod has set its temperature, which the map does not follow.
    cold_biomes: [Option<bool>; 256],
}

impl FrostMap {
    /// `None` where the biomes alone decide.
    pub(crate) fn new(settings: &SourceSettings, area: ChunkArea) -> Option<Self> {
        let layers = settings.layers.as_ref().filter(|_| settings.rules().frost_by_map)?;
        let area = area.blocks();
        let temperatures = layers.numbers("temperature", area).ok()?;
        let mut cold_biomes = [None; 256];
        for (biome, stock) in BiomeTable::stock(settings.options.game).iter() {
            let is_stock = settings.biomes.get(biome).temperature.to_bits() == stock.temperature.to_bits();
            cold_biomes[biome.index()] = is_stock.then_some(stock.temperature <= FREEZING);
        }
        Some(Self { area, temperatures, cold_biomes })
    }

    /// Notes the columns of `chunk` that are cold in a mild biome, or mild in a cold one.
    pub(crate) fn note_exceptions(&self, chunk: &mut Chunk) {
        let start = self.area.index(chunk.pos.x * 16, chunk.pos.z * 16).expect("the chunk is in the area");
        for (column, biome) in chunk.biomes.iter().enumerate() {
            let temperature = self.temperatures[start + column / 16 * self.area.width as usize + column % 16];
            let is_cold = temperature <= (FREEZING * 65536.0) as i32;
            let is_exception = self.cold_biomes[biome.index()] == Some(!is_cold);
            chunk.handover.frost_exceptions[column / 16] |= u16::from(is_exception) << (column % 16);
        }
    }
}

/// Whether the map overrules the biome of a column, given its chunk's exceptions.
#[inline]
pub(crate) fn is_exception(exceptions: &[u16; 16], column: usize) -> bool {
    exceptions[column / 16] >> (column % 16) & 1 == 1
}
