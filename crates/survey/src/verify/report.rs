//! What a comparison finds.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use worldloom_model::{Block, BlockPos, ChunkPos};

use super::classes::BlockClass;
use super::finding::{Change, Finding};

/// How many things are equal, of those that were compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// How many are equal.
    pub equal: u64,
    /// How many were compared.
    pub total: u64,
}

impl Share {
    /// Whether at least `percent` are equal. True if nothing was compared.
    pub fn reaches(self, percent: u64) -> bool {
        self.equal * 100 >= self.total * percent
    }
}

impl From<bool> for Share {
    fn from(equal: bool) -> Self {
        Self { equal: equal.into(), total: 1 }
    }
}

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(results: I) -> Self {
        let add = |sum: Self, equal| Self { equal: sum.equal + u64::from(equal), total: sum.total + 1 };
        results.into_iter().fold(Self::default(), add)
    }
}

impl AddAssign for Share {
    fn add_assign(&mut self, other: Self) {
        self.equal += other.equal;
        self.total += other.total;
    }
}

/// Shows a percentage that is rounded down, so that 100% means all.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.equal * 1000).checked_div(self.total);
        f.pad(&tenths.map_or("-".to_owned(), |tenths| format!("{}.{}%", tenths / 10, tenths % 10)))
    }
}

/// How far the game took a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Progress {
    /// No window that touches the chunk has been populated.
    Pristine,
    /// Some of the chunk's windows have been populated, or we do not make this game's blocks. Only biomes and ground
    /// are compared.
    Partial,
    /// All four windows that touch the chunk have been populated.
    Decorated,
}

/// Blocks of one kind that stand where we have another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What the seed gives.
    pub ours: Block,
    /// What the save has.
    pub real: Block,
    /// How many such blocks there are.
    pub count: u64,
    /// The position of one such block.
    pub example: BlockPos,
    /// Whether game ticks can have made the change.
    pub by_ticks: bool,
}

/// How one chunk compares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChunkReport {
    /// The chunk's position.
    pub pos: ChunkPos,
    /// How far the game took the chunk.
    pub progress: Progress,
    /// Whether the chunk lies in the spawn area, where the game's order of population is known.
    pub known_order: bool,
    /// Whether the save has blocks of a structure's pieces here.
    pub has_structure: bool,
    /// The stored biome cells.
    pub biomes: Share,
    /// The columns in which rock and soil fill the same cells.
    pub ground: Share,
    /// For each class that either side has, whether it is identical.
    pub classes: BTreeMap<BlockClass, bool>,
    /// The blocks that differ, by kind.
    pub differences: Vec<Difference>,
    /// The cells with the same sky light and block light, if no block differs.
    pub light: Share,
    /// The heightmap's columns, if no block differs.
    pub heights: Share,
    /// The save's chests, chest carts and dispensers that are equal slot for slot.
    pub chests: Share,
    /// The save's spawners that have the same mob.
    pub spawners: Share,
    /// Why the chunk is as it is, if the verifier was asked to [`explain`](super::Verifier::explain).
    pub finding: Option<Finding>,
    /// The blocks that players have changed, if the finding is [`Finding::Changed`].
    pub changes: Vec<Change>,
}

impl ChunkReport {
    pub(super) fn new(pos: ChunkPos, progress: Progress) -> Self {
        let none = Share::default();
        Self {
            pos,
            progress,
            known_order: false,
            has_structure: false,
            biomes: none,
            ground: none,
            classes: BTreeMap::new(),
            differences: Vec::new(),
            light: none,
            heights: none,
            chests: none,
            spawners: none,
            finding: None,
            changes: Vec::new(),
        }
    }

    /// Whether every block is the same, or is one that game ticks can have changed.
    pub fn blocks_agree(&self) -> bool {
        self.differences.iter().all(|difference| difference.by_ticks)
    }
}

/// The sum of some chunks' reports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many chunks there are.
    pub chunks: u64,
    /// Stored biome cells.
    pub biomes: Share,
    /// Columns in which rock and soil fill the same cells.
    pub ground: Share,
    /// Pristine chunks that are the same but for fluid that has flowed or frozen.
    pub pristine: Share,
    /// Decorated chunks that are the same but for what game ticks change.
    pub blocks: Share,
    /// Decorated chunks that are the same in every block.
    pub exact: Share,
    /// Cells of light, in the chunks that are the same in every block.
    pub light: Share,
    /// Columns of the heightmap, in the chunks that are the same in every block.
    pub heights: Share,
    /// Chests, chest carts and dispensers.
    pub chests: Share,
    /// Spawners.
    pub spawners: Share,
    classes: BTreeMap<BlockClass, Share>,
    differences: BTreeMap<(Block, Block), Difference>,
}

impl Summary {
    /// Adds a chunk.
    pub fn add(&mut self, report: &ChunkReport) {
        self.chunks += 1;
        self.biomes += report.biomes;
        self.ground += report.ground;
        self.light += report.light;
        self.heights += report.heights;
        self.chests += report.chests;
        self.spawners += report.spawners;
        match report.progress {
            Progress::Pristine => self.pristine += report.blocks_agree().into(),
            Progress::Partial => {}
            Progress::Decorated => {
                self.blocks += report.blocks_agree().into();
                self.exact += report.differences.is_empty().into();
            }
        }
        for (class, identical) in &report.classes {
            *self.classes.entry(*class).or_default() += (*identical).into();
        }
        for new in &report.differences {
            self.differences.entry((new.ours, new.real)).or_insert(Difference { count: 0, ..*new }).count += new.count;
        }
    }

    /// The decorated chunks in which a class is identical, of those that have it.
    pub fn class(&self, class: BlockClass) -> Share {
        self.classes.get(&class).copied().unwrap_or_default()
    }

    /// The kinds of difference, commonest first.
    pub fn differences(&self) -> Vec<Difference> {
        let mut differences: Vec<_> = self.differences.values().copied().collect();
        differences.sort_by_key(|difference| std::cmp::Reverse(difference.count));
        differences
    }

    /// Whether the biomes and the terrain are this seed's; `None` if there was nothing to compare.
    ///
    /// Players dig and build, so not every column need agree. With another seed hardly any does.
    pub fn is_this_seed(&self) -> Option<bool> {
        (self.biomes.total + self.ground.total > 0).then(|| self.biomes.reaches(90) && self.ground.reaches(25))
    }
}
