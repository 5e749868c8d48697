//! The questions about features that only a world of Java 1.19.3 or later answers.

use std::collections::BTreeMap;

use rayon::prelude::*;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, ChunkStatus};
use worldloom_modern_features::FeatureTry;
use worldloom_modern_structures::Starts;

use super::order::nine_around;
use crate::{World, WorldError};

/// The side, in chunks, of the squares in which the search for tries is shared out between threads.
const TILE: u32 = 32;

impl World {
    /// The chunks of `area` that may place a feature, such as `amethyst_geode`, found without making any block.
    ///
    /// `name` is that of a placed feature. No chunk that places it is left out, and there are none if no biome of the
    /// dimension has it. The work runs on the current `rayon` pool.
    pub fn feature_tries(&self, name: &str, area: ChunkArea) -> Result<Vec<FeatureTry>, WorldError> {
        let engine = self.modern()?;
        let decoration = &engine.finisher()?.decoration;
        let name = name.into();
        let tiles: Vec<_> = area.intersection(self.border().chunks()).tiles(TILE, TILE).collect();
        let in_tile = |tile| engine.land.with(|terrain, scratch| decoration.tries(terrain, scratch, &name, tile));
        let mut tries: Vec<_> = tiles.into_par_iter().flat_map_iter(in_tile).collect();
        tries.sort_by_key(|it| (it.chunk.z, it.chunk.x));
        Ok(tries)
    }

    /// The structures that the jar and the data packs describe, laid out as they are asked for; `None` in a world
    /// without structures. [`Land::with`](crate::Land::with) gives the terrain and the scratch that they take.
    pub fn modern_starts(&self) -> Result<Option<&Starts>, WorldError> {
        Ok(self.modern()?.finisher()?.starts.as_ref())
    }

    /// The names of the templates that the jar lacks. A world without structures is made all the same, and lacks the
    /// fossils that those would build.
    pub fn missing_templates(&self) -> Vec<String> {
        let finisher = self.modern().ok().and_then(|engine| engine.finisher().ok());
        finisher.iter().flat_map(|it| it.missing_templates()).map(ToString::to_string).collect()
    }

    /// Decorates just these chunks in this order, in place of the fixed one, as a player's path might have.
    ///
    /// The result is those chunks and their neighbours, without light, x outer and z inner. All are held in memory.
    pub fn decorate_in_order(&self, order: impl IntoIterator<Item = ChunkPos>) -> Result<Vec<Chunk>, WorldError> {
        let finisher = self.modern()?.finisher()?;
        let mut chunks = BTreeMap::new();
        for centre in order {
            self.chunks(ChunkArea::single(centre))?.check()?;
            let take =
                |pos| chunks.remove(&pos).unwrap_or_else(|| (finisher.carve(&[pos]).remove(0), ChunkStatus::Carvers));
            let mut nine = nine_around(centre).map(take);
            if std::mem::replace(&mut nine[4].1, ChunkStatus::Features) != ChunkStatus::Features {
                finisher.decorate(nine.each_mut().map(|(chunk, _)| chunk));
            }
            chunks.extend(nine.map(|entry| (entry.0.pos(), entry)));
        }
        Ok(chunks.into_values().map(|(chunk, status)| finisher.present(&chunk, status)).collect())
    }
}
