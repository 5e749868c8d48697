//! Telling apart, by their chunks, the releases that write the same `level.dat`.

use worldloom_model::{ChunkArea, Compound, Dimension, Edition, Era, Game};

use super::Save;
use crate::console::is_aquatic_chunk;
use crate::fields::Fields;
use crate::level::console::{AQUATIC, BEFORE_AQUATIC};
use crate::level::old_generator::DEFAULT_1_1;
use crate::level::release::{BETA_1_7, JAVA_1_1, JAVA_1_4, JAVA_1_5, JAVA_1_6, JAVA_1_7};
use crate::{Format, Region, SaveError, upgraded_by};

/// How many chunks of a region stand for it.
const SAMPLED: usize = 16;
const BETA_ON_CONSOLE: &str =
    "it is from a console's Beta era: its land is Beta's, on the console's bedrock and with slightly other veins";

impl Save {
    /// Strikes off the releases that the chunks rule out.
    pub(super) fn narrow_release(&mut self) {
        let games = &self.level.games;
        let is_before_1_7 = self.saved_by.edition() == Edition::Java && self.saved_by.profile().era == Era::Classic;
        let mut narrowed = None;
        if games.contains(&AQUATIC) && !self.level.is_converted {
            narrowed = self.console_era();
        } else if self.is_beta_on_console() {
            narrowed = Some(BETA_1_7);
            self.level.caveats.push(BETA_ON_CONSOLE.to_owned());
        } else if is_before_1_7 && self.level.format == Format::Anvil {
            let chunks = self.chunks_at_spawn();
            narrowed = chunks.iter().find_map(upgraded_by);
            if narrowed.is_some() && games.contains(&JAVA_1_1) {
                self.level.unsupported.push(DEFAULT_1_1.to_owned());
            }
            if !chunks.is_empty() && self.level.games.contains(&JAVA_1_6) {
                self.level.games.retain(|game| *game != JAVA_1_7);
            }
        }
        if let Some(game) = narrowed.or_else(|| self.java_1_4_or_1_5()) {
            (self.saved_by, self.level.options.game, self.level.games) = (game, game, vec![game]);
        }
    }

    /// Detects Java 1.7 or later. 1.7 left `level.dat` as it was, but marks the chunks that it saves, and always loads
    /// the spawn's.
    /// Where those have been cut out, others stand in.
    fn chunks_at_spawn(&self) -> Vec<Compound> {
        let spawn = self.level.spawn.chunk();
        let region = self.region(Dimension::Overworld, spawn.region());
        let read = |pos| region.as_ref().ok()?.tags(pos).ok()?;
        let at_spawn: Vec<_> = ChunkArea::single(spawn).grow(1).positions().filter_map(read).collect();
        if at_spawn.is_empty() { self.some_chunks().into_iter().flatten().collect() } else { at_spawn }
    }

    /// Tells Java 1.4 from 1.5, which left `level.dat` as it was, but gave ticks a priority and mobs a name. `None` if
    /// we find neither a tick nor a mob.
    fn java_1_4_or_1_5(&self) -> Option<Game> {
        if self.saved_by != JAVA_1_5 {
            return None;
        }
        let judge = |root: Compound| {
            let level = root.compound("Level").ok()?;
            let mob = level.compounds("Entities").find(|tags| tags.contains_key("PersistenceRequired"));
            let by_mob = mob.map(|mob| !mob.contains_key("CustomNameVisible"));
            let is_older = level.compounds("TileTicks").next().map(|tick| !tick.contains_key("p")).or(by_mob)?;
            Some(if is_older { JAVA_1_4 } else { JAVA_1_5 })
        };
        let mut regions = self.nearest_regions(Dimension::Overworld).take(2);
        regions.find_map(|region| region.positions().find_map(|pos| judge(region.tags(pos).ok()??)))
    }

    /// Update Aquatic left `level.dat` as it was, but writes chunks of version 12. The era is that of most chunks, or
    /// that of the archive where none can be read.
    fn console_era(&self) -> Option<Game> {
        let is_aquatic = |chunk: &Result<Compound, SaveError>| chunk.as_ref().is_ok_and(is_aquatic_chunk);
        let chunks = self.some_chunks();
        let mostly_aquatic = 2 * chunks.iter().filter(|chunk| is_aquatic(chunk)).count() > chunks.len();
        let is_aquatic = if chunks.is_empty() { self.container()?.is_aquatic() } else { mostly_aquatic };
        Some(if is_aquatic { AQUATIC } else { BEFORE_AQUATIC })
    }

    /// Chunks from the regions nearest the spawn, in the first dimension that has any.
    fn some_chunks(&self) -> Vec<Result<Compound, SaveError>> {
        let sample = |region: Region| -> Vec<_> {
            let step = region.positions().count().div_ceil(SAMPLED);
            region.positions().step_by(step).filter_map(|pos| region.tags(pos).transpose()).collect()
        };
        let of_dimension = |it: &Dimension| self.nearest_regions(*it).take(4).flat_map(sample).collect::<Vec<_>>();
        Dimension::ALL.iter().map(of_dimension).find(|chunks| !chunks.is_empty()).unwrap_or_default()
    }

    /// The regions that can be read and hold chunks, nearest to the spawn first.
    fn nearest_regions(&self, dimension: Dimension) -> impl Iterator<Item = Region> {
        let (spawn, mut regions) = (self.level.spawn.chunk().region(), self.regions(dimension).unwrap_or_default());
        regions.sort_by_key(|pos| pos.x.abs_diff(spawn.x) + pos.z.abs_diff(spawn.z));
        let regions = regions.into_iter().filter_map(move |pos| self.region(dimension, pos).ok());
        regions.filter(|region| region.positions().next().is_some())
    }
}
