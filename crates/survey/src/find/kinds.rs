//! The targets of a clause that are not biomes: everything else that `locate` finds.

use worldloom_layers::Sieve;
use worldloom_model::WorldType;
use worldloom_structures::Structures;
use worldloom_structures::placement::Placement;

use super::land::{Land, Reseeding};
use crate::locate::{self, Filter, Place};

/// One alternative of a clause.
pub(super) struct Kind {
    pub(super) name: String,
    /// A place counts if it passes all the filters of one of these lists.
    pub(super) wishes: Vec<Vec<Filter>>,
    /// Whether the kind is found only by making blocks.
    pub(super) needs_blocks: bool,
    /// Whether every result for this kind is an estimate.
    pub(super) is_estimate: bool,
    /// Whether distances to it are measured on the map, though it may have a y.
    pub(super) is_flat: bool,
    /// The kind's placement rule, if the seed and the biomes are enough to find it.
    pub(super) placement: Option<Placement>,
    /// A prefilter for the biomes that the kind needs.
    pub(super) sieve: Option<Sieve>,
    /// How many blocks outside its start chunk the kind can be reported.
    pub(super) slack: u32,
}

impl Kind {
    pub(super) fn new(land: &Land, name: String, filters: Vec<Filter>) -> Self {
        let (world, options) = (&land.template, land.template.options());
        let placement = Placement::of(options, world.dimension(), &name);
        let is_estimate =
            placement.as_ref().is_some_and(|it| it.is_estimate_on(land.ground)) || locate::is_estimate(world, &name);
        let is_flat = placement.is_some() || name == "spawn";
        let is_laid_out = world.structures().kinds().contains(&&*name);
        let slack = if placement.is_none() && (is_laid_out || name == "ravine") { FARTHEST } else { 0 };
        // A superflat preset can move the structures that we lay out.
        let is_stock = world.has_stock_structures() && !(is_laid_out && options.world_type == WorldType::Flat);
        let placement = placement.filter(|_| world.is_template() && is_stock);
        let sieve = match (&land.source, placement.as_ref().and_then(Placement::needed_biomes)) {
            // A layer after the last zoom, such as a biome override, can give a block a biome that no 1:4 cell shows.
            (Reseeding::Layers(stack), Some(needed)) if stack.names().last() == Some("voronoi_zoom") => {
                Some(stack.sieve(needed))
            }
            _ => None,
        };
        let needs_blocks = locate::needs_blocks(world, &name);
        Self { name, wishes: vec![filters], needs_blocks, is_estimate, is_flat, placement, sieve, slack }
    }

    /// Whether only some places of the kind count.
    pub(super) fn is_filtered(&self) -> bool {
        !self.wishes.iter().any(Vec::is_empty)
    }

    pub(super) fn reads_variants(&self) -> bool {
        self.wishes.iter().flatten().any(Filter::reads_variants)
    }

    /// Whether the kind's attempts follow from the low bits of the seed alone.
    pub(super) fn is_scattered(&self) -> bool {
        self.placement.as_ref().is_some_and(|placement| placement.scatter().is_some())
    }

    /// Whether the kind is found from its attempts, and those are then tested against the land.
    pub(super) fn reads_ground(&self) -> bool {
        self.placement.as_ref().is_some_and(Placement::reads_ground)
    }

    /// `None` if a place does not count, or else whether it is certain that it does.
    pub(super) fn verdict(&self, place: &Place) -> Option<bool> {
        let passes = |filters: &&Vec<Filter>| place.kind == self.name && filters.iter().all(|it| it.holds(place));
        let is_certain = |filters: &Vec<Filter>| place.exact && !filters.iter().any(|it| it.is_estimate(place));
        self.wishes.iter().filter(passes).map(is_certain).max()
    }
}

/// How far a ravine, or a mod's structure, can lie from the chunk that it starts in.
pub(super) const FARTHEST: u32 = 16 * (Structures::REACH + 1);
