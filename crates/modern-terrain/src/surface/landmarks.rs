//! The pillars of eroded badlands, and icebergs.

use worldloom_model::Biome;

use super::{Site, Surroundings, temperature};
use crate::BiomeId;
use crate::density::NoiseId;
use crate::palette::{Matter, PACKED_ICE, SNOW_BLOCK, State, WATER};

impl<S: Surroundings> Site<'_, S> {
    /// How strongly a pillar or an iceberg rises here.
    fn strength(&self, [surface, pillar, _]: [NoiseId; 3], pillar_scale: f64) -> f64 {
        (self.scaled_noise(surface, 1.0) * 8.25).abs().min(self.scaled_noise(pillar, pillar_scale) * 15.0)
    }

    fn roof(&self, [.., roof]: [NoiseId; 3], scale: f64, height: f64) -> f64 {
        ((self.scaled_noise(roof, scale) * 1.5).abs() * height).ceil()
    }

    /// Raises a pillar if the column's biome has them, and gives that biome. `filled` blocks of it are not sky.
    pub(crate) fn raise_pillar(&mut self, column: &mut [State], filled: i32) -> BiomeId {
        let plan = &*self.terrain.plan;
        let ground = plan.range.min_y + filled;
        let biome = self.surroundings.biome(self.pos(if plan.legacy_random { 0 } else { ground }));
        if biome != Biome::ERODED_BADLANDS.into() {
            return biome;
        }
        let strength = self.strength(plan.surface.pillars, 0.2);
        if strength <= 0.0 {
            return biome;
        }
        let top = (64.0 + (strength * strength * 2.5).min(self.roof(plan.surface.pillars, 0.75, 50.0) + 24.0)).floor();
        if ground <= top as i32 {
            let end = ((top as i32).min(plan.range.end_y() - 1) - plan.range.min_y + 1) as usize;
            let over_stone = column[..end].iter().rev().take_while(|&&state| state != plan.default_block);
            if !over_stone.into_iter().any(|&state| state == WATER) {
                column[filled as usize..end].fill(plan.default_block);
            }
        }
        biome
    }

    /// Raises an iceberg if the biome has them. `filled` blocks of the column were not sky before it had a surface.
    pub(crate) fn raise_iceberg(&mut self, column: &mut [State], filled: i32, biome: BiomeId) {
        let plan = &*self.terrain.plan;
        if !matches!(biome.stock(), Some(Biome::FROZEN_OCEAN | Biome::DEEP_FROZEN_OCEAN)) {
            return;
        }
        let strength = self.strength(plan.surface.icebergs, 1.28);
        if strength <= 1.8 {
            return;
        }
        let sea = plan.sea_level;
        let mut height = (strength * strength * 1.2).min(self.roof(plan.surface.icebergs, 1.17, 40.0) + 14.0);
        if temperature::at(plan, biome, self.pos(plan.climate_sea_level())) > 0.1 {
            height -= 2.0;
        }
        // PARITY: an iceberg that has melted away still fills the air below y 0.
        let (keel, top) =
            if height > 2.0 { (f64::from(sea) - height - 7.0, height + f64::from(sea)) } else { (0.0, 0.0) };
        let top = (top as i32).min(8192);
        let mut random = self.terrain.noises.family.at(self.pos(0));
        let mut snow_left = 3 + random.int(4);
        let snow_line = sea + 18 + random.int(10);
        for y in (self.lowest().max(plan.range.min_y)..=top.max(plan.range.min_y + filled)).rev() {
            let mut above_world = crate::palette::AIR;
            let state = column.get_mut((y - plan.range.min_y) as usize).unwrap_or(&mut above_world);
            let in_air = plan.palette.matter(*state) == Matter::Air && y < top && random.double() > 0.01;
            if in_air || *state == WATER && y > keel as i32 && y < sea && keel != 0.0 && random.double() > 0.15 {
                let snowy = snow_left > 0 && y > snow_line;
                snow_left -= i32::from(snowy);
                *state = if snowy { SNOW_BLOCK } else { PACKED_ICE };
            }
        }
    }
}
