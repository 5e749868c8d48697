//! Writes a template into the world.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use worldloom_gamedata::Pose;
use worldloom_model::{BoundingBox, Entity};

use super::entities::posed;
use super::processors::{Laid, Processor, Site};
use super::stencil::{Stencil, StencilBlock};
use crate::behaviour::FilledBox;
use crate::prelude::*;

/// The way in which a template is placed.
#[derive(Clone, Copy)]
pub struct Placing<'a> {
    /// Where the template stands, and how it is turned.
    pub pose: Pose,
    /// The point from which rules measure distances.
    pub reference: BlockPos,
    /// Only the blocks in this box are set.
    pub clip: BoundingBox,
    /// The processors, in order.
    pub processors: &'a [Arc<dyn Processor>],
    /// Whether the palette and the processors draw from the RNG that is passed in, not from that of each position.
    pub shares_random: bool,
    /// Whether blocks take up the water that they replace.
    pub waterlogs: bool,
    /// Whether the blocks are then fitted to their neighbours. Jigsaw pieces are not.
    pub updates_shapes: bool,
    /// Whether the template's entities are placed too.
    pub places_entities: bool,
}

impl Placing<'_> {
    /// The game's usual way, with no processors.
    pub fn new(pose: Pose, clip: BoundingBox) -> Self {
        Self {
            pose,
            reference: pose.origin,
            clip,
            processors: &[],
            shares_random: false,
            waterlogs: true,
            updates_shapes: true,
            places_entities: true,
        }
    }

    /// Places a template. Tells whether it has any blocks.
    pub fn place(&self, stencil: &Stencil, region: &mut Region, random: &mut FeatureRandom) -> bool {
        let blocks = match self.shares_random {
            true => random.pick(&stencil.variants),
            false => Site::random_at(self.pose.origin).pick(&stencil.variants),
        };
        let laid = self.process(blocks, region, random);
        self.write(&laid, region, random);
        if self.places_entities {
            self.entities(stencil).for_each(|entity| region.add_entity(entity));
        }
        !blocks.is_empty()
    }

    /// The template's entities within the clip, moved and turned.
    pub fn entities(&self, stencil: &Stencil) -> impl Iterator<Item = Entity> {
        let within = stencil.entities.iter().filter(|entity| self.clip.contains(self.pose.pos(entity.block)));
        within.filter_map(|entity| posed(entity, self.pose))
    }

    /// The blocks within the clip, as the processors leave them.
    pub fn process(&self, blocks: &[StencilBlock], region: &Region, random: &mut FeatureRandom) -> Vec<Laid> {
        let shared_random = self.shares_random.then_some(random);
        let mut site = Site { region, origin: self.pose.origin, reference: self.reference, shared_random };
        let needs_all = self.shares_random || self.processors.iter().any(|it| it.needs_all_blocks());
        let mut laid = Vec::new();
        for StencilBlock { at, state, tags } in blocks {
            let pos = self.pose.pos(*at);
            // A processor may move a block up or down.
            if needs_all || self.clip.contains(pos.with_y(self.clip.min.y)) {
                let mut block = Laid { at: *at, pos, state: *state, tags: tags.clone() };
                if self.processors.iter().all(|processor| processor.process(&mut site, &mut block)) {
                    laid.push(block);
                }
            }
        }
        self.processors.iter().for_each(|processor| processor.finish(&mut site, &mut laid));
        laid.retain(|block| self.clip.contains(block.pos));
        laid
    }

    /// Sets blocks that have been processed. Each container draws the seed of its loot from `random`.
    pub fn write(&self, laid: &[Laid], region: &mut Region, random: &mut FeatureRandom) {
        let mut own_sources = Vec::new();
        let mut dry = Vec::new();
        // Turning a state is slow, and a template has few.
        let mut turned = [(State::AIR, State::AIR); 64];
        for block in laid {
            let old_fluid = region.get(block.pos).fluid();
            let known = &mut turned[block.state.index() % 64];
            if known.0 != block.state {
                *known = (block.state, block.state.mirrored(self.pose.mirror).rotated(self.pose.rotation));
            }
            let state = known.1;
            if block.tags.is_some() {
                // The old block entity goes, even if the new one is of its kind.
                region.set(block.pos, BARRIER);
            }
            region.set(block.pos, state);
            if let Some(tags) = &block.tags
                && let Some(entity) = region.block_entity(block.pos)
            {
                let own = tags.iter().filter(|(name, _)| !matches!(name.as_str(), "id" | "x" | "y" | "z"));
                entity.extend(own.map(|(name, tag)| (name.clone(), tag.clone())));
                // PARITY: a container draws a seed even if it has no loot table.
                let seed = state.block().holds_loot().then(|| random.next_long());
                if let Some(seed) = seed.filter(|_| entity.contains_key("LootTable")) {
                    entity.insert("LootTableSeed".to_owned(), seed.into());
                }
            }
            if !self.waterlogs {
                continue;
            }
            if state.fluid().is_source() {
                own_sources.push(block.pos);
            } else if old_fluid == Fluid::Water {
                waterlog(region, block.pos);
            } else if !old_fluid.is_source() && state.has(Property::Waterlogged) {
                dry.push(block.pos);
            }
        }
        seep(region, dry, &own_sources);
        if let Some(bounds) = self.updates_shapes.then(|| bounds_of(laid.iter().map(|block| block.pos))).flatten() {
            let mut shape = FilledBox::new(bounds);
            laid.iter().for_each(|block| shape.fill(block.pos));
            region.update_edges(&shape);
            laid.iter().for_each(|block| region.fit_to_neighbours(block.pos));
        }
    }
}

fn waterlog(region: &mut Region, pos: BlockPos) {
    let state = region.get(pos);
    let wet = state.with_flag(Property::Waterlogged, true);
    if wet != state && !state.says(Property::Type, "double") {
        region.set(pos, wet.with_flag(Property::Lit, false));
        region.schedule_fluid(pos, Fluid::Water);
    }
}

/// Waterlogs the `dry` blocks that touch water from above or from the side, but not the template's own.
fn seep(region: &mut Region, mut dry: Vec<BlockPos>, own_sources: &[BlockPos]) {
    let own_sources: FxHashSet<_> = if dry.is_empty() { FxHashSet::default() } else { own_sources.iter().collect() };
    loop {
        let count = dry.len();
        dry.retain(|&pos| {
            let beside = [Up, North, East, South, West].into_iter().map(|side| pos.step(side));
            let mut sources = beside.filter(|it| region.get(*it).fluid().is_source() && !own_sources.contains(it));
            let fluid = sources.next().map(|source| region.get(source).fluid());
            if fluid == Some(Fluid::Water) {
                waterlog(region, pos);
            }
            fluid.is_none()
        });
        if dry.len() == count {
            return;
        }
    }
}
