//! A kind of structure.

use worldloom_levelsource::Level;
use worldloom_model::{ChunkArea, MobSpawn};

use crate::Site;
use crate::StructureStart;
use crate::start_rule::Candidate;

/// A kind of structure in one world. Its answers must not depend on the area asked for, nor on earlier calls.
pub trait StructureFeature: Send + Sync {
    /// The structure's id in a save, which is also the name of its file: `Village`.
    fn id(&self) -> &str;

    /// The names of the kinds that this feature lays out, by which they are located: `village`.
    fn kinds(&self) -> Vec<&str>;

    /// The chunks of `area` in which the structure may start; see [`start_rule`](crate::start_rule). With the biome
    /// test in [`lay_out`](Self::lay_out), this is the game's `isFeatureChunk`.
    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate>;

    /// Lays out the start of a candidate, if the place suits it: the game's `createStructureStart`. Pieces are built up to
    /// [`Structures::REACH`](crate::Structures::REACH) chunks away.
    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart>;

    /// Does what is left to do in a window once all of a start's pieces are built there, as a mansion lays its
    /// foundation.
    fn finish_window(&self, start: &StructureStart, level: &mut Level) {
        let _ = (start, level);
    }

    /// How many chunks beyond a finite world's edge the structure may start.
    fn reach_beyond_edge(&self, site: &Site) -> u32 {
        let _ = site;
        0
    }

    /// Whether any of the feature's pieces may have [templates](crate::StructurePiece::templates).
    fn uses_templates(&self) -> bool {
        false
    }

    /// The monsters that spawn inside the pieces of a start, in place of the biome's.
    fn mobs(&self, start: &StructureStart) -> Option<Vec<MobSpawn>> {
        let _ = start;
        None
    }
}

impl Site {
    /// A feature's candidates in the part of `area` where it can start.
    pub(crate) fn candidates(&self, feature: &dyn StructureFeature, area: ChunkArea) -> Vec<Candidate> {
        let area = self.land.map_or(area, |land| land.grow(feature.reach_beyond_edge(self)).intersection(area));
        if area.is_empty() { Vec::new() } else { feature.candidates(self, area) }
    }
}
