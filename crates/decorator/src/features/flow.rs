//! A new spring running its course.
//!
//! While a spring is placed the game runs each block update at once, inside the one that caused it. Where the liquid ends
//! up depends on that nesting, so it is followed call for call.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Chunk};
use worldloom_noise::simd::Isa;

use super::drop_search::{self, Way};
use super::footing;
use crate::rules::DecorationRules;

/// A depth of 8 or more marks falling liquid.
const FALLING: i32 = 8;
/// Updates nested deeper than this, or after this many, are left to the game's ticks.
const MAX_NESTING: u32 = 600;
const MAX_UPDATES: u32 = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Liquid {
    Water,
    Lava,
}

impl Liquid {
    fn of(block: Block) -> Option<Self> {
        match block.kind() {
            BlockKind::WATER | BlockKind::FLOWING_WATER => Some(Self::Water),
            BlockKind::LAVA | BlockKind::FLOWING_LAVA => Some(Self::Lava),
            _ => None,
        }
    }

    fn flowing(self, depth: i32) -> Block {
        [Block::FLOWING_WATER, Block::FLOWING_LAVA][self as usize].with_data(depth as u8)
    }

    fn still(self, depth: i32) -> Block {
        [Block::WATER, Block::LAVA][self as usize].with_data(depth as u8)
    }
}

struct Flow<'a> {
    level: &'a mut Level,
    rules: &'static DecorationRules,
    /// Only while a spring is placed do updates run at once.
    in_spring: bool,
    /// PARITY: up to Java 1.7, each liquid has one array for the best ways to flow, which nested updates overwrite under the outer one.
    best_ways: [u8; 2],
    /// For each liquid, the position for which `best_ways` was last requested. Most results are never read, so each is
    /// computed only when it is read.
    ways_wanted: [Option<BlockPos>; 2],
    quiet: bool,
    nesting: u32,
    updates: u32,
}

/// Places a source of `block` and lets it flow.
pub(super) fn pour(level: &mut Level, pos: BlockPos, block: Block) {
    let Some(liquid) = Liquid::of(block) else { return level.set_block(pos, block) };
    level.set_block(pos, liquid.flowing(0));
    Flow::new(level, true).run_liquid(pos, liquid);
}

/// Updates the blocks beside one that has changed, and leaves flowing and falling to the game's ticks.
pub(super) fn tell_neighbours(level: &mut Level, changed: BlockPos) {
    Flow::new(level, false).tell_neighbours(changed);
}

impl<'a> Flow<'a> {
    fn new(level: &'a mut Level, in_spring: bool) -> Self {
        let rules = DecorationRules::at(level);
        Self {
            level,
            rules,
            in_spring,
            best_ways: [0; 2],
            ways_wanted: [None; 2],
            quiet: false,
            nesting: 0,
            updates: 0,
        }
    }

    #[inline(always)]
    fn depth(&self, pos: BlockPos, liquid: Liquid) -> Option<i32> {
        (Liquid::of(self.level.block(pos)) == Some(liquid)).then(|| self.level.state(pos).data().into())
    }

    /// Whether the block at `pos` stops liquid. Land outside the window is unknown, and most likely rock, so it does.
    #[inline(always)]
    fn blocks_flow(&self, pos: BlockPos) -> bool {
        !self.level.contains(pos) || self.stops_liquid(self.level.block(pos))
    }

    #[inline(always)]
    fn stops_liquid(&self, block: Block) -> bool {
        matches!(block, Block::LADDER | Block::REEDS) | self.level.blocks().get(block).material.blocks_motion()
    }

    #[inline(always)]
    fn can_enter(&self, pos: BlockPos, liquid: Liquid) -> bool {
        !self.blocks_flow(pos)
            && Liquid::of(self.level.block(pos)).is_none_or(|there| there != liquid && there != Liquid::Lava)
    }

    fn set(&mut self, pos: BlockPos, block: Block) {
        let old = self.level.state(pos);
        let is_open = |block: Block| block == Block::AIR || block.is_liquid() && block.data() != 0;
        if !(is_open(old) && is_open(block)
            || Liquid::of(old) == Liquid::of(block) && old.is_liquid() && old.data() == block.data())
        {
            // The terrain is about to change, so the pending flow directions must be computed first.
            self.best_ways(Liquid::Water);
            self.best_ways(Liquid::Lava);
        }
        self.level.set_block(pos, block);
    }

    fn place(&mut self, pos: BlockPos, block: Block) {
        self.set(pos, block);
        if block.is_lava() {
            self.harden(pos);
        }
        if matches!(
            self.level.kind(pos),
            BlockKind::FLOWING_WATER | BlockKind::FLOWING_LAVA | BlockKind::SAND | BlockKind::GRAVEL
        ) {
            self.schedule(pos);
        }
    }

    fn place_and_tell(&mut self, pos: BlockPos, block: Block) {
        self.place(pos, block);
        self.tell_neighbours(pos);
    }

    fn tell_neighbours(&mut self, changed: BlockPos) {
        for pos in changed.neighbours() {
            if self.quiet {
                continue;
            }
            if self.level.block(pos).is_lava() {
                self.harden(pos);
            }
            let block = self.level.block(pos);
            match (block, Liquid::of(block)) {
                (Block::WATER | Block::LAVA, Some(liquid)) => {
                    self.wake(pos, liquid.flowing(self.level.state(pos).data().into()));
                }
                (Block::SAND | Block::GRAVEL, _) => self.schedule(pos),
                _ if !footing::holds(self.level, pos, block) => self.place_and_tell(pos, Block::AIR),
                _ => {}
            }
        }
    }

    fn wake(&mut self, pos: BlockPos, flowing: Block) {
        self.quiet = self.rules.quiet_waking;
        self.place(pos, flowing);
        if self.level.kind(pos) == flowing.kind() {
            self.schedule(pos);
        }
        self.quiet = false;
    }

    fn harden(&mut self, pos: BlockPos) {
        let Some(depth) = self.depth(pos, Liquid::Lava) else { return };
        let wet = pos.sides().into_iter().chain([pos.above()]).any(|side| self.level.block(side).is_water());
        if wet && depth <= 4 {
            self.place_and_tell(pos, if depth == 0 { Block::OBSIDIAN } else { Block::COBBLESTONE });
        }
    }

    fn schedule(&mut self, pos: BlockPos) {
        let liquid = Liquid::of(self.level.block(pos));
        let at_once = self.in_spring
            && (self.rules.instant_springs || liquid.is_none())
            && self.nesting < MAX_NESTING
            && self.updates < MAX_UPDATES
            && self.level.is_loaded_around(pos, 8);
        if !at_once {
            return self.level.schedule_tick(pos, 1);
        }
        self.nesting += 1;
        self.updates += 1;
        match liquid {
            Some(liquid) => self.run_liquid(pos, liquid),
            None => self.fall(pos),
        }
        self.nesting -= 1;
    }

    fn fall(&mut self, pos: BlockPos) {
        let gives_way = |level: &Level, pos: BlockPos| {
            pos.y >= 0 && (level.block(pos).is_liquid() || matches!(level.kind(pos), BlockKind::AIR | BlockKind::FIRE))
        };
        if gives_way(self.level, pos.below()) {
            let block = self.level.block(pos);
            self.place_and_tell(pos, Block::AIR);
            let mut rest = pos;
            while gives_way(self.level, rest.below()) {
                rest = rest.below();
            }
            self.place_and_tell(rest, block);
        }
    }

    /// The depth that the neighbours of flowing liquid give it; `None` if they give it none.
    fn fed_depth(&self, pos: BlockPos, liquid: Liquid, step: i32) -> Option<i32> {
        let sides = pos.sides().map(|side| self.depth(side, liquid));
        let sources = sides.iter().filter(|depth| **depth == Some(0)).count();
        let over_source = || self.rules.sources_over_water && self.depth(pos.below(), liquid) == Some(0);
        let supported = || self.level.material(pos.below()).is_solid() || over_source();
        if liquid == Liquid::Water && sources >= 2 && supported() {
            return Some(0);
        }
        let shallowest = sides.iter().flatten().map(|depth| if *depth >= FALLING { 0 } else { *depth }).min();
        let from_above = self.depth(pos.above(), liquid).map(|depth| depth | FALLING);
        from_above.or(shallowest.map(|depth| depth + step).filter(|depth| *depth < FALLING))
    }

    fn run_liquid(&mut self, pos: BlockPos, liquid: Liquid) {
        let Some(held) = self.depth(pos, liquid) else { return };
        let step = if liquid == Liquid::Lava && self.level.has_sky() { 2 } else { 1 };
        let mut depth = if held == 0 { Some(0) } else { self.fed_depth(pos, liquid, step) };
        match depth {
            Some(fed) if fed == held && pos.sides().iter().all(|side| self.level.contains(*side)) => {
                self.place(pos, liquid.still(held));
            }
            // At the window's edge the flow is cut off, and the game continues it later. Up to Java 1.6 lava also
            // drains only now and then, by a random number that the seed does not fix.
            Some(fed)
                if fed == held
                    || liquid == Liquid::Lava && !self.rules.lava_drains && (held..FALLING).contains(&fed) =>
            {
                depth = Some(held);
                self.level.schedule_tick(pos, 1);
            }
            Some(fed) => {
                let block = self.level.block(pos);
                self.set(pos, block.with_data(fed as u8));
                if block == liquid.flowing(0) {
                    self.schedule(pos);
                }
                self.tell_neighbours(pos);
            }
            None => self.place_and_tell(pos, Block::AIR),
        }

        let below = pos.below();
        if self.can_enter(below, liquid) {
            if liquid == Liquid::Lava && self.rules.lava_makes_stone && self.level.block(below).is_water() {
                return self.place_and_tell(below, Block::STONE);
            }
            // PARITY: liquid that has just dried up still sends a last, shallow block down.
            self.place_and_tell(below, liquid.flowing(depth.map_or(FALLING - 1, |depth| depth | FALLING)));
        } else if let Some(depth) = depth.filter(|depth| *depth == 0 || self.blocks_flow(below)) {
            self.ways_wanted[liquid as usize] = Some(pos);
            // The plain twin searches at once, as the game does.
            if matches!(self.level.isa(), Isa::Scalar) {
                self.best_ways(liquid);
            }
            let onward = if depth >= FALLING { 1 } else { depth + step };
            if onward < FALLING {
                self.spread(pos, liquid, onward);
            }
        }
    }

    /// Lets liquid flow from `pos` to those sides that lead to the nearest drop, with this `depth`.
    fn spread(&mut self, pos: BlockPos, liquid: Liquid, depth: i32) {
        let order = if self.rules.flow_by_sets { [2, 3, 0, 1] } else { [0, 1, 2, 3] };
        let mut own_ways = None;
        for way in order {
            let side = pos.sides()[way];
            if !self.can_enter(side, liquid) {
                continue;
            }
            let ways = own_ways.unwrap_or_else(|| self.best_ways(liquid));
            own_ways = self.rules.flow_by_sets.then_some(ways);
            if ways >> way & 1 == 1 {
                self.place_and_tell(side, liquid.flowing(depth));
            }
        }
    }

    fn best_ways(&mut self, liquid: Liquid) -> u8 {
        if let Some(pos) = self.ways_wanted[liquid as usize].take() {
            let way = |pos| self.way(pos, liquid);
            let sight =
                if liquid == Liquid::Lava && self.level.has_sky() { self.rules.lava_sight } else { drop_search::REACH };
            self.best_ways[liquid as usize] = match self.level.isa() {
                Isa::Scalar => drop_search::plainly(pos, sight, &way),
                Isa::Vector(_) => drop_search::by_rings(pos, sight, &way),
            };
        }
        self.best_ways[liquid as usize]
    }

    /// The block at `pos`, as a liquid that seeks a drop sees it. Outside the window nothing is open.
    #[inline(always)]
    fn way(&self, pos: BlockPos, liquid: Liquid) -> Way {
        let Some(blocks) = self.level.chunk(pos.chunk()).map(Chunk::bytes) else { return Way::Blocked };
        let block = blocks.block(pos);
        if self.stops_liquid(block) || Liquid::of(block) == Some(liquid) && blocks.state(pos).data() == 0 {
            return Way::Blocked;
        }
        if pos.y == 0 || self.stops_liquid(blocks.block(pos.below())) { Way::Level } else { Way::Drop }
    }
}
