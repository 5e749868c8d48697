//! The blocks of one world, by id and by name.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use crate::block_list::STOCK;
use crate::block_variants::variants;
use crate::later_blocks::LATER_BLOCKS;
use crate::{Block, BlockDef, BlockKind, Collision, Game, Material, UnknownName, Versions, same_name};

/// How a release's blocks differ from those of Java 1.6.
#[derive(Debug)]
struct BlockRules {
    /// The ids of the later blocks that the release has.
    new_ids: &'static [RangeInclusive<u16>],
    /// Whether light passes through lava, so that the heightmap does too.
    clear_lava: bool,
    double_plants: Material,
}

impl BlockRules {
    fn has(&self, later: Block) -> bool {
        self.new_ids.iter().any(|ids| ids.contains(&later.id()))
    }
}

const OLD: BlockRules = BlockRules { new_ids: &[], clear_lava: false, double_plants: Material::Plant };
const JAVA_1_7: BlockRules = BlockRules { new_ids: &[95..=95, 160..=164, 174..=175], clear_lava: true, ..OLD };
const JAVA_1_8: BlockRules =
    BlockRules { new_ids: &[95..=95, 160..=197], double_plants: Material::Undergrowth, ..JAVA_1_7 };
const JAVA_1_12: BlockRules = BlockRules { new_ids: &[95..=252, 255..=255], ..JAVA_1_8 };
const RULES: Versions<BlockRules> = Versions::new(
    &[
        (Game::beta(1, 5, 0), OLD),
        (Game::java(1, 0, 0), OLD),
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 9, 0), BlockRules { new_ids: &[95..=212, 255..=255], ..JAVA_1_8 }),
        (Game::java(1, 10, 0), BlockRules { new_ids: &[95..=217, 255..=255], ..JAVA_1_8 }),
        (Game::java(1, 11, 0), BlockRules { new_ids: &[95..=234, 255..=255], ..JAVA_1_8 }),
        (Game::java(1, 12, 0), JAVA_1_12),
        (Game::console(12), OLD),
        // The late consoles' worlds are saved for Java 1.12.
        (Game::console(31), JAVA_1_12),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(75)],
);

/// The blocks of one world: the game's, and those that mods add. An id that has no entry behaves as stone does.
#[derive(Clone, Debug)]
pub struct BlockTable {
    defs: Box<[BlockDef; Block::MAX_ID as usize + 1]>,
    rules: &'static BlockRules,
}

impl BlockTable {
    /// The blocks of Java 1.6, which serve the games before it and the early consoles too.
    pub fn stock() -> &'static Arc<Self> {
        Self::of(Game::java(1, 6, 4))
    }

    /// The blocks of Java 1.12, the last release that numbers them.
    pub fn newest() -> &'static Arc<Self> {
        Self::of(Game::java(1, 12, 2))
    }

    /// The blocks of a release.
    ///
    /// # Panics
    /// If Worldloom has no numbered blocks for the release.
    #[track_caller]
    pub fn of(game: Game) -> &'static Arc<Self> {
        static TABLES: [OnceLock<Arc<BlockTable>>; RULES.rows().len()] = [const { OnceLock::new() }; _];
        let rules = RULES.of(game);
        let row = RULES.position(game).filter(|_| !rules.new_ids.is_empty()).unwrap_or(0);
        TABLES[row].get_or_init(|| Arc::new(Self::new(rules)))
    }

    fn new(rules: &'static BlockRules) -> Self {
        let unknown = vec![BlockDef::new("", [255, 0, 255]); usize::from(Block::MAX_ID) + 1];
        let mut table = Self { defs: unknown.try_into().expect("one entry for each id"), rules };
        for (block, def) in STOCK.iter().chain(LATER_BLOCKS.iter().filter(|(block, _)| rules.has(*block))) {
            let opacity = if block.is_lava() && rules.clear_lava { 0 } else { def.opacity };
            let material = if *block == Block::DOUBLE_PLANT { rules.double_plants } else { def.material };
            table.set(*block, BlockDef { opacity, material, ..def.clone() });
        }
        table
    }

    fn variants(&self) -> impl Iterator<Item = (Block, String)> {
        variants(|block| block == Block::STONE || self.rules.has(block))
    }

    /// The properties of a block.
    #[inline]
    pub fn get(&self, block: Block) -> &BlockDef {
        &self.defs[usize::from(block.id())]
    }

    /// Whether the block's id has an entry.
    pub fn contains(&self, block: Block) -> bool {
        !self.get(block).name.is_empty()
    }

    /// Adds a mod's block, unless its id or its name is taken. The name then stands for `block` with its data.
    pub fn add(&mut self, block: Block, def: BlockDef) -> Result<(), Collision> {
        if self.contains(block) {
            let free = (block.id()..=Block::MAX_ID).find(|id| !self.contains(Block::new(*id, 0)));
            return Err(Collision::Id { id: block.id(), owner: self.get(block).name.to_string(), free });
        }
        if let Some(owner) = self.named(&def.name) {
            return Err(Collision::Name { name: def.name.into_owned(), owner: owner.id() });
        }
        self.set(block, def);
        Ok(())
    }

    /// Adds or replaces the entry of a block's id.
    pub fn set(&mut self, block: Block, def: BlockDef) {
        let (opacity, light) = (def.opacity.min(15), def.light.min(15));
        self.defs[usize::from(block.id())] = BlockDef { data: block.data(), opacity, light, ..def };
    }

    /// Every entry, by id.
    pub fn iter(&self) -> impl Iterator<Item = (Block, &BlockDef)> {
        (0..=Block::MAX_ID).map(|id| Block::new(id, 0)).filter(|block| self.contains(*block)).map(|b| (b, self.get(b)))
    }

    /// A block's name in the form that [`find`](Self::find) takes: `stone`, or `log:2`.
    pub fn name(&self, block: Block) -> String {
        let name = if self.contains(block) { self.get(block).name.to_string() } else { block.id().to_string() };
        if block.data() == self.get(block).data { name } else { format!("{name}:{}", block.data()) }
    }

    /// The block with this name or id, in any letter case, followed by `:data` if it has any.
    pub fn find(&self, text: &str) -> Result<Block, UnknownName> {
        let with_data = text.rsplit_once(':').and_then(|(name, data)| Some((name, data.trim().parse::<u8>().ok()?)));
        let with_data = with_data.filter(|(_, data)| *data < 16);
        let name = with_data.map_or(text, |(name, _)| name);
        let id = name.trim().parse().ok().filter(|id| *id <= Block::MAX_ID);
        let numbered = id.map(|id| Block::new(id, 0)).filter(|block| self.contains(*block));
        let unknown = || {
            let variants: Vec<_> = self.variants().map(|(_, name)| name).collect();
            UnknownName::new("block", text, self.names().chain(variants.iter().map(String::as_str)))
        };
        let block = numbered.or_else(|| self.named(name)).ok_or_else(unknown)?;
        Ok(with_data.map_or(block, |(_, data)| block.with_data(data)))
    }

    fn named(&self, name: &str) -> Option<Block> {
        let own = self.iter().find(|(_, def)| def_names(def).any(|known| same_name(known, name)));
        let variant = || self.variants().find(|(_, known)| same_name(known, name)).map(|(block, _)| block);
        own.map(|(block, def)| block.with_data(def.data)).or_else(variant)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().flat_map(|(_, def)| def_names(def))
    }
}

fn def_names(def: &BlockDef) -> impl Iterator<Item = &str> {
    std::iter::once(&*def.name).chain(def.other_names.iter().copied())
}

impl fmt::Debug for BlockKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_data(0).fmt(f)
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&BlockTable::newest().name(*self))
    }
}
