//! All structures of one dimension.

use std::collections::BTreeSet;
use std::sync::Arc;

use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, ChunkArea, ChunkPos, MobSpawn, PieceStates, StructureRecord};
use worldloom_noise::JavaRandom;

use crate::order::sort_for_building;
use crate::regions::RegionCache;
use crate::{PlacedPiece, Site, SplitPiece, StructureFeature, StructureStart};

/// The structures of one dimension of one world.
pub struct Structures {
    site: Site,
    features: Vec<Arc<dyn StructureFeature>>,
    regions: RegionCache,
}

impl Structures {
    /// How many chunks from its start a structure may reach.
    pub const REACH: u32 = 10;

    /// The structures of these features, which are built in this order.
    pub fn new(site: Site, features: impl IntoIterator<Item = Arc<dyn StructureFeature>>) -> Self {
        Self { site, features: features.into_iter().collect(), regions: RegionCache::new() }
    }

    /// The names of all kinds that this dimension has.
    pub fn kinds(&self) -> Vec<&str> {
        self.features.iter().flat_map(|feature| feature.kinds()).collect()
    }

    fn features_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a dyn StructureFeature> {
        self.features.iter().map(|feature| &**feature).filter(move |feature| feature.kinds().contains(&kind))
    }

    fn lay_out(&self, feature: &dyn StructureFeature, area: ChunkArea) -> impl Iterator<Item = StructureStart> {
        let candidates = self.site.candidates(feature, area).into_iter();
        candidates.filter_map(move |candidate| feature.lay_out(&self.site, candidate))
    }

    /// Visits each feature, by its place in the list, with its starts that may reach the window at `window`.
    fn near(&self, window: ChunkPos, mut visit: impl FnMut(usize, Vec<&StructureStart>)) {
        let around = ChunkArea::new(window.x, window.z, 2, 2).grow(Self::REACH);
        let regions = self.regions.over(self.features.len(), around);
        for (index, feature) in self.features.iter().map(|feature| &**feature).enumerate() {
            let starts = regions.iter().flat_map(|region| region.starts(&self.site, (index, feature), around));
            visit(index, starts.collect());
        }
    }

    /// Builds all that lies in the level's window. Returns whether a village reaches it, which keeps lakes away.
    pub fn place(&self, level: &mut Level, random: &mut JavaRandom) -> bool {
        let (window, mut village) = (self.site.rules.built_box(level), false);
        self.near(level.window(), |feature, mut starts| {
            sort_for_building(self.site.rules.start_table, feature, &mut starts, level);
            for start in starts.iter().filter(|start| start.is_built() && start.bounds.overlaps_from_above(window)) {
                start.place(&self.site, level, random);
                self.features[feature].finish_window(start, level);
                village |= start.kind == "village";
            }
        });
        village
    }

    /// The names of the jar's templates from which the structures that reach `area` may be built, tile by tile.
    pub fn templates_in(&self, area: ChunkArea) -> impl Iterator<Item = String> {
        let has_any = self.features.iter().any(|feature| feature.uses_templates());
        let reached = area.grow(1);
        let tiles = has_any.then(|| reached.grow(Self::REACH).tiles(64, 64)).into_iter().flatten();
        tiles.flat_map(move |tile| {
            let regions = self.regions.over(self.features.len(), tile);
            let features =
                self.features.iter().map(|feature| &**feature).enumerate().filter(|(_, it)| it.uses_templates());
            let starts =
                features.flat_map(|it| regions.iter().flat_map(move |region| region.starts(&self.site, it, tile)));
            let near =
                starts.filter(|start| !self.site.rules.windows_over(start.bounds).intersection(reached).is_empty());
            near.flat_map(StructureStart::templates).collect::<BTreeSet<_>>()
        })
    }

    /// The indivisible pieces that the window at `window` shares with other windows.
    pub fn split_pieces(&self, window: ChunkPos) -> Vec<SplitPiece> {
        let mut split = Vec::new();
        self.near(window, |_, starts| {
            for start in starts
                .iter()
                .filter(|start| start.is_built() && self.site.rules.windows_over(start.bounds).contains(window))
            {
                for (index, PlacedPiece { frame, piece }) in start.pieces.iter().enumerate() {
                    let windows = self.site.rules.windows_over(frame.bounds);
                    if windows.contains(window) && windows.len() > 1 && piece.is_indivisible() {
                        split.push(SplitPiece { id: start.piece_id(index), bounds: frame.bounds, windows });
                    }
                }
            }
        });
        split
    }

    /// The starts of one kind that are built and whose start chunk is in `area`, z outer and x inner.
    pub fn starts_in(&self, kind: &str, area: ChunkArea) -> Vec<StructureStart> {
        let laid_out = self.features_of(kind).flat_map(|feature| self.lay_out(feature, area));
        let mut starts: Vec<_> = laid_out.filter(|start| start.kind == kind && start.is_built()).collect();
        starts.sort_by_key(|start| (start.chunk.z, start.chunk.x));
        starts
    }

    /// The built start whose landmark is nearest to `pos` on the map, within `radius` blocks: the game's
    /// `findNearestMapFeature`.
    pub fn find_nearest(&self, kind: &str, pos: BlockPos, radius: u32) -> Option<StructureStart> {
        let distance = |start: &StructureStart| {
            u64::from(start.landmark.x.abs_diff(pos.x)).pow(2) + u64::from(start.landmark.z.abs_diff(pos.z)).pow(2)
        };
        self.features_of(kind).next()?;
        let mut reach = radius.min(128);
        loop {
            let area = ChunkArea::single(pos.chunk()).grow(reach.div_ceil(16) + Self::REACH);
            let whole_world = self.site.land.is_some_and(|land| land.intersection(area) == land);
            reach = if whole_world { radius } else { reach };
            let nearest = self.starts_in(kind, area).into_iter().min_by_key(distance);
            let nearest = nearest.filter(|start| distance(start) <= u64::from(reach).pow(2));
            if nearest.is_some() || reach == radius {
                return nearest;
            }
            reach = radius.min(reach.saturating_mul(2));
        }
    }

    /// The monsters that spawn at `pos` in place of the biome's, if it lies in a fortress, a hut or a monument. `states`
    /// gives those of the finished chunk there, which tell how high a hut stands; it is called only above or below such
    /// a piece.
    pub fn mobs_at(&self, pos: BlockPos, states: impl Fn() -> PieceStates) -> Option<Vec<MobSpawn>> {
        let mut mobs = None;
        self.near(pos.chunk(), |feature, starts| {
            let feature = &self.features[feature];
            let inside = |start| feature.mobs(start).filter(|_| start.is_built() && start.holds(pos, &states));
            mobs = mobs.take().or_else(|| starts.into_iter().find_map(inside));
        });
        mobs
    }

    /// What a save records of the starts in `area`, failed villages included. `states` are those of all its chunks,
    /// merged.
    pub fn records(&self, area: ChunkArea, states: &PieceStates) -> Vec<StructureRecord> {
        let features = self.features.iter().map(|feature| &**feature);
        features.flat_map(|it| self.lay_out(it, area).map(|start| start.record(it.id(), states))).collect()
    }
}
