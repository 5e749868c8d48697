//! Laying a modder's biome over a finished map, so that no other border moves.
//!
//! A side branch marks the regions that are taken, and zooms them as the biomes are zoomed. It joins the map at 1:4.

use crate::node::LayerNode;
use crate::random::Salt;
use crate::{
    Around, Biome, BiomeSet, CellRng, Grid, Layer, LayerSeed, LayerStack, NewBiome, Scale, SmoothLayer, StackError,
    ZoomLayer,
};

/// The bits of a mark. The rest hold the region's biome, so that the marks' borders follow the biomes'.
const TAKEN: u8 = 128;
const HILLY: u8 = 64;
const REGION: u8 = 63;

const BEACHES: BiomeSet =
    BiomeSet::of(&[Biome::BEACH, Biome::STONY_SHORE, Biome::SNOWY_BEACH, Biome::MUSHROOM_FIELD_SHORE]);

/// Changes the cells of its first parent where its second says that they are taken.
struct OverlayLayer(NewBiome);

impl OverlayLayer {
    fn cell(&self, biome: Biome, Biome(mark): Biome) -> Biome {
        let NewBiome { replaces, hills, shore, .. } = self.0;
        match mark & TAKEN {
            0 => biome,
            _ if replaces.contains(biome) => hills.filter(|_| mark & HILLY != 0).unwrap_or(self.0.biome),
            _ => shore.filter(|_| BEACHES.contains(biome) && replaces.contains(Biome(mark & REGION))).unwrap_or(biome),
        }
    }
}

impl Layer for OverlayLayer {
    fn fill(&self, _: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        out.fill_with(|x, z| self.cell(parents[0].get(x, z), parents[1].get(x, z)));
    }

    fn parents(&self) -> usize {
        2
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        (0..=u8::MAX).map(|mark| self.cell(from, Biome(mark))).collect()
    }
}

fn raise_hills(at: Around, rng: &mut CellRng) -> Biome {
    let hilly = at.centre.0 & TAKEN != 0 && at.sides() == [at.centre; 4] && rng.one_in(3);
    Biome(at.centre.0 | if hilly { HILLY } else { 0 })
}

/// Layers that are to go into a stack from place `first` on.
struct Branch {
    name: String,
    first: usize,
    nodes: Vec<LayerNode>,
}

impl Branch {
    fn add(&mut self, layer: impl Layer, salt: i64, parents: &[usize]) -> usize {
        let (name, layer) = (format!("{}_{}", self.name, self.nodes.len()), std::sync::Arc::new(layer));
        self.nodes.push(LayerNode {
            name,
            layer,
            salt: Salt::new(salt),
            parents: parents.into(),
            hidden: false,
            view: false,
        });
        self.first + self.nodes.len() - 1
    }
}

impl LayerStack {
    /// Lays a biome over the finished map of a stock stack, in patches as large as its regions.
    ///
    /// Unlike [`add_biome`](Self::add_biome), this changes only cells of the replaced biomes, and their beaches if the
    /// new biome has a shore. Any biome can be replaced, rivers and hills too. [`NewBiome::listed`] is ignored.
    ///
    /// ```
    /// use worldloom_layers::{Area, Biome, BiomeSet, BiomeSource, Game, Height, LayerStack, NewBiome, Scale, WorldOptions};
    ///
    /// let mut orchard = NewBiome::new(Biome(100));
    /// orchard.replaces = BiomeSet::of(&[Biome::PLAINS]);
    ///
    /// let mut stack = LayerStack::stock(&WorldOptions::new(Game::CONSOLE, 0)).unwrap();
    /// let map = |stack: &LayerStack| stack.seed(7).area(Scale::Quart, Area::around(0, 0, 400), Height::Surface);
    /// let (before, after) = (map(&stack), map(stack.overlay_biome(&orchard)?));
    /// assert!(after.contains(&Biome(100)));
    /// assert!(before.iter().zip(&after).all(|(old, new)| old == new || *old == Biome::PLAINS));
    /// # Ok::<(), worldloom_layers::StackError>(())
    /// ```
    pub fn overlay_biome(&mut self, new: &NewBiome) -> Result<&mut Self, StackError> {
        const STEPS: u32 = 1_000_003;
        let (regions, plans) = (self.place("biome_init")?, self.plans().clone());
        let output = |scale| plans.output(scale).map(|(place, _)| place);
        let quarts = output(Scale::Quart).filter(|place| *place > regions);
        let quarts = quarts.ok_or_else(|| StackError::NotStock("biome_init".to_owned()))?;

        let stem = format!("overlay_{}_", new.biome.0);
        let earlier = self.names().filter(|name| name.starts_with(&stem) && name.ends_with("_0")).count();
        let mut branch = Branch { name: format!("{stem}{earlier}"), first: quarts + 1, nodes: Vec::new() };
        let (salt, taken) = (9000 + 256 * earlier as i64 + i64::from(new.biome.0), new.share * f64::from(STEPS));
        let choose = move |at: Around, rng: &mut CellRng| {
            Biome(at.centre.0 & REGION | if f64::from(rng.next_int(STEPS)) < taken { TAKEN } else { 0 })
        };
        let (mut marks, mut scale) = (branch.add(choose, salt, &[regions]), plans.scales[regions]);
        let mut coarse: Vec<_> =
            [Scale::Coarsest, Scale::Coarse, Scale::Chunk].into_iter().filter_map(output).collect();
        coarse.dedup();
        // The salts of the stock zooms, with which both branches make the same choices.
        for (round, zoom_salt) in [1000, 1001].into_iter().chain(1000..).enumerate() {
            if round == 2 && new.hills.is_some() {
                marks = branch.add(raise_hills, salt, &[marks]);
            }
            if scale <= plans.scales[quarts] {
                break;
            }
            for map in coarse.iter().filter(|map| plans.scales[**map] == scale) {
                let view = branch.add(OverlayLayer(new.clone()), 0, &[*map, marks]);
                branch.nodes[view - branch.first].view = true;
            }
            (marks, scale) = (branch.add(ZoomLayer, zoom_salt, &[marks]), scale / 2);
        }
        marks = branch.add(SmoothLayer, 1000, &[marks]);
        let joined = branch.add(OverlayLayer(new.clone()), 0, &[quarts, marks]);

        let added = branch.nodes.len();
        self.renumber(branch.first, |parent| {
            if parent == quarts { joined } else { parent + added * usize::from(parent > quarts) }
        });
        self.nodes_mut().splice(branch.first..branch.first, branch.nodes);
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Area, BiomeSource, Game, Height, WorldOptions, WorldType};

    #[test]
    fn at_every_scale_only_replaced_cells_change() {
        let [mut orchard, mut dunes] = [Biome(100), Biome(110)].map(NewBiome::new);
        (orchard.replaces, orchard.hills, orchard.shore) =
            (BiomeSet::of(&[Biome::FOREST]), Some(Biome(101)), Some(Biome(102)));
        (dunes.replaces, dunes.share) = (BiomeSet::of(&[Biome::DESERT, Biome::RIVER]), 1.0);
        let games = [(Game::CONSOLE, WorldType::Default), (Game::java(1, 16, 5), WorldType::LargeBiomes)];
        for (game, world_type) in games {
            let mut options = WorldOptions::new(game, 0);
            options.world_type = world_type;
            let plain = LayerStack::stock(&options).unwrap();
            let mut modded = plain.clone();
            modded.overlay_biome(&orchard).unwrap().overlay_biome(&dunes).unwrap();
            let mut seen = BiomeSet::EMPTY;
            for scale in Scale::ALL {
                let [before, after] = [&plain, &modded]
                    .map(|stack| stack.seed(7).early_layers().area(*scale, Area::around(0, 0, 200), Height::Surface));
                for (old, new) in before.into_iter().zip(after) {
                    seen = seen.with(new);
                    let fits = match new.0 {
                        100 | 101 => old == Biome::FOREST,
                        102 => BEACHES.contains(old),
                        110 => dunes.replaces.contains(old),
                        _ => old == new && !dunes.replaces.contains(old),
                    };
                    assert!(fits, "{game} at 1:{scale}: {old} became {new}");
                }
            }
            assert!([100, 101, 102, 110, Biome::FOREST.0].iter().all(|id| seen.contains(Biome(*id))), "{game}");
        }
    }
}
