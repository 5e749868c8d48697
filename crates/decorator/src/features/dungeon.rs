//! Monster rooms.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Game, Inventory, Item, ItemStack};
use worldloom_noise::JavaRandom;

use crate::Feature;
use crate::loot::{
    CHEST_SLOTS, Contents, DungeonLoot, Loot, LootRules, LootTable, draw_enchantment, draw_stored, place_chest,
    stores_loot,
};
use crate::rules::DecorationRules;

const PICKS: i32 = 8;
/// The height of the ceiling above the spawner.
const CEILING: i32 = 4;

const JAVA_1_6_LOOT: LootTable = LootTable::new(&[
    Loot::new(Item::SADDLE, 1, 1, 10),
    Loot::new(Item::IRON_INGOT, 1, 4, 10),
    Loot::new(Item::BREAD, 1, 1, 10),
    Loot::new(Item::WHEAT, 1, 4, 10),
    Loot::new(Item::GUNPOWDER, 1, 4, 10),
    Loot::new(Item::STRING, 1, 4, 10),
    Loot::new(Item::BUCKET, 1, 1, 10),
    Loot::new(Item::GOLDEN_APPLE, 1, 1, 1),
    Loot::new(Item::REDSTONE, 1, 4, 10),
    Loot::new(Item::MUSIC_DISC_13, 1, 1, 10),
    Loot::new(Item::MUSIC_DISC_CAT, 1, 1, 10),
    Loot::new(Item::NAME_TAG, 1, 1, 10),
    Loot::new(Item::GOLDEN_HORSE_ARMOR, 1, 1, 2),
    Loot::new(Item::IRON_HORSE_ARMOR, 1, 1, 5),
    Loot::new(Item::DIAMOND_HORSE_ARMOR, 1, 1, 1),
    Loot::book(1, 1, 1),
]);

/// A cobblestone room beside a cave, with a spawner and up to two chests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DungeonFeature {
    /// The loot table of the dungeon's chests. `None` for the hard-coded picks that the game made before it had a
    /// table.
    pub loot: Option<LootTable>,
    /// Whether `loot` replaces the table in the jar, which the chests name from Java 1.9.
    is_replaced: bool,
}

impl DungeonFeature {
    /// The dungeon of this release.
    pub fn stock(game: Game) -> Self {
        let DungeonLoot::Table { discs } = LootRules::of(game).dungeon else {
            return Self { loot: None, is_replaced: false };
        };
        let mut table = JAVA_1_6_LOOT;
        let is_disc = |loot: &&mut Loot| matches!(loot.item, Item::MUSIC_DISC_13 | Item::MUSIC_DISC_CAT);
        table.0.to_mut().iter_mut().filter(is_disc).for_each(|disc| disc.weight = discs);
        Self { loot: Some(table), is_replaced: false }
    }

    /// A dungeon whose chests are filled from `loot`.
    pub fn holding(loot: LootTable) -> Self {
        Self { loot: Some(loot), is_replaced: true }
    }

    fn contents(&self, game: Game, random: &mut JavaRandom) -> Contents {
        if !stores_loot(game) {
            return self.fill_chest(game, random).into();
        }
        let replacement = self.loot.as_ref().filter(|_| self.is_replaced);
        draw_stored(random, "simple_dungeon", replacement, |table, own| table.fill(game, own, PICKS, CHEST_SLOTS))
    }

    fn fill_chest(&self, game: Game, random: &mut JavaRandom) -> Inventory {
        if let Some(table) = &self.loot {
            return table.fill(game, random, PICKS, CHEST_SLOTS);
        }
        let kinds = if LootRules::of(game).dungeon == DungeonLoot::Picks { 11 } else { 12 };
        let mut inventory = Inventory::new();
        for _ in 0..PICKS {
            if let Some(stack) = old_pick(random, kinds) {
                inventory.insert(random.next_int(CHEST_SLOTS.into()) as u8, stack);
            }
        }
        inventory
    }
}

fn old_pick(random: &mut JavaRandom, kinds: i32) -> Option<ItemStack> {
    const COCOA_BEANS: u16 = 3;
    let one = |item| ItemStack::new(item, 1);
    let few = |item, random: &mut JavaRandom| ItemStack::new(item, random.next_int(4) as u8 + 1);
    Some(match random.next_int(kinds) {
        0 => one(Item::SADDLE),
        1 => few(Item::IRON_INGOT, random),
        2 => one(Item::BREAD),
        3 => few(Item::WHEAT, random),
        4 => few(Item::GUNPOWDER, random),
        5 => few(Item::STRING, random),
        6 => one(Item::BUCKET),
        7 if random.one_in(100) => one(Item::GOLDEN_APPLE),
        8 if random.one_in(2) => few(Item::REDSTONE, random),
        9 if random.one_in(10) => one([Item::MUSIC_DISC_13, Item::MUSIC_DISC_CAT][random.next_int(2) as usize]),
        10 => ItemStack { damage: COCOA_BEANS, ..one(Item::DYE) },
        11 => ItemStack { enchantments: vec![draw_enchantment(random)], ..one(Item::ENCHANTED_BOOK) },
        _ => return None,
    })
}

/// If `old`, which stood at `pos`, was half of a door, removes the door's other half.
fn drop_other_half(level: &mut Level, pos: BlockPos, old: Block) {
    const UPPER_HALF: u8 = 8;
    if matches!(old.kind(), BlockKind::WOODEN_DOOR | BlockKind::IRON_DOOR) {
        let other = if old.data() & UPPER_HALF == 0 { pos.above() } else { pos.below() };
        if level.kind(other) == old.kind() {
            level.set_block(other, Block::AIR);
        }
    }
}

impl Feature for DungeonFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, centre: BlockPos) -> bool {
        let (half_x, half_z) = (random.next_int(2) + 2, random.next_int(2) + 2);
        let columns = || (-half_x - 1..half_x + 2).flat_map(|x| (-half_z - 1..half_z + 2).map(move |z| (x, z)));
        let is_wall = |x: i32, z: i32| x.abs() > half_x || z.abs() > half_z;
        let solid = |level: &Level, pos: BlockPos| level.material(pos).is_solid();

        // The doors come first since they rule out solid rock, which is most places, in the fewest reads.
        let is_door = |&(x, z): &(i32, i32)| {
            is_wall(x, z) && level.is_air(centre.offset(x, 0, z)) && level.is_air(centre.offset(x, 1, z))
        };
        let closed = |(x, z)| solid(level, centre.offset(x, -1, z)) && solid(level, centre.offset(x, CEILING, z));
        if !closed((0, 0)) || !(1..=5).contains(&columns().filter(is_door).count()) || !columns().all(closed) {
            return false;
        }

        let breaks_doors = DecorationRules::of(level.game()).dungeon_breaks_doors;
        let spares_chests = DecorationRules::at(level).dungeons_spare_chests;
        for x in -half_x - 1..=half_x + 1 {
            for y in (-1..CEILING).rev() {
                for z in -half_z - 1..=half_z + 1 {
                    let pos = centre.offset(x, y, z);
                    let old = level.state(pos);
                    let is_inside = y >= 0 && !is_wall(x, z);
                    let is_unsupported = !is_inside && pos.y >= 0 && !solid(level, pos.below());
                    if spares_chests && !is_unsupported && old.with_data(0) == Block::CHEST {
                        continue;
                    }
                    if is_inside || is_unsupported {
                        level.set_block(pos, Block::AIR);
                    } else if solid(level, pos) {
                        let mossy = y == -1 && !random.one_in(4);
                        level.set_block(pos, if mossy { Block::MOSSY_COBBLESTONE } else { Block::COBBLESTONE });
                    }
                    if breaks_doors {
                        drop_other_half(level, pos, old);
                    }
                }
            }
        }
        for _ in 0..2 {
            let against_wall = |pos: &BlockPos| {
                level.is_air(*pos) && pos.sides().iter().filter(|side| solid(level, **side)).count() == 1
            };
            let mut along = |half: i32| random.next_int(half * 2 + 1) - half;
            if let Some(pos) = (0..3).map(|_| centre.offset(along(half_x), 0, along(half_z))).find(against_wall) {
                let contents = self.contents(level.game(), random);
                place_chest(level, pos, contents);
            }
        }
        let mob = ["Skeleton", "Zombie", "Zombie", "Spider"][random.next_int(4) as usize];
        level.set_block(centre, Block::SPAWNER);
        level.set_block_entity(centre, BlockEntityKind::Spawner(mob.to_owned()));
        true
    }
}
