//! The tags of entities, block entities and ticks.

use worldloom_model::{
    BlockEntity, BlockEntityKind, BlockPos, Compound, Dimension, Enchantment, Entity, Inventory, ItemStack,
    ScheduledTick, StoredLoot, Tag, compound,
};

use crate::dialect::Dialect;
use crate::fields::Fields;

/// A mob's full health, and the tags of its kind. The game takes a mob without `Health` for dead.
fn mob(id: &str, dialect: &Dialect) -> Option<(i16, Compound)> {
    let animal = |mut tags: Compound| {
        if dialect.breeding {
            tags.extend(compound! { "Age" => 0, "InLove" => 0 });
        }
        tags
    };
    let most_health = |base: f64| vec![Tag::from(compound! { "Name" => "generic.maxHealth", "Base" => base })];
    Some(match id {
        "Sheep" => (dialect.sheep_health, animal(compound! { "Color" => 0_i8, "Sheared" => false })),
        "Pig" => (10, animal(compound! { "Saddle" => false })),
        "Cow" | "MushroomCow" => (10, animal(Compound::new())),
        "Chicken" => (4, animal(Compound::new())),
        "Wolf" => (8, animal(compound! { "Owner" => "", "Sitting" => false, "Angry" => false })),
        "Ozelot" => (10, animal(compound! { "Owner" => "", "Sitting" => false, "CatType" => 0 })),
        "EntityHorse" => {
            (22, animal(compound! { "Type" => 0, "Variant" => 0, "Tame" => false, "Attributes" => most_health(22.0) }))
        }
        "Donkey" => (22, animal(compound! { "Tame" => false, "Attributes" => most_health(22.0) })),
        "Llama" => (22, animal(compound! { "Variant" => 0, "Strength" => 2, "Attributes" => most_health(22.0) })),
        "Rabbit" => (if dialect.version.is_some() { 3 } else { 10 }, animal(compound! { "RabbitType" => 0 })),
        "PolarBear" => (30, animal(Compound::new())),
        "Parrot" => (6, animal(compound! { "Owner" => "", "Sitting" => false, "Variant" => 0 })),
        "Guardian" | "Shulker" => (30, Compound::new()),
        "minecraft:evocation_illager" | "minecraft:vindication_illager" => (24, Compound::new()),
        "Villager" => (20, compound! { "Profession" => 0 }),
        "Witch" => (26, Compound::new()),
        "EnderDragon" => (200, Compound::new()),
        "Squid" | "Ghast" => (10, Compound::new()),
        "Bat" => (6, Compound::new()),
        "Silverfish" => (8, Compound::new()),
        "CaveSpider" => (12, Compound::new()),
        "Spider" => (16, Compound::new()),
        "Zombie" | "Skeleton" | "Creeper" | "PigZombie" | "Blaze" => (20, Compound::new()),
        "Enderman" => (40, Compound::new()),
        _ => return None,
    })
}

pub(super) fn entity(entity: &Entity, dialect: &Dialect, dimension: Dimension) -> Compound {
    let mut tags = compound! {
        "id" => &*entity.id,
        "Pos" => entity.pos.map(Tag::from).to_vec(),
        "Motion" => vec![Tag::Double(0.0); 3],
        "Rotation" => vec![Tag::Float(entity.yaw), Tag::Float(0.0)],
        "FallDistance" => 0.0_f32, "Fire" => -1_i16, "Air" => 300_i16, "OnGround" => false,
    };
    if dialect.entity_dimension {
        let dimension = match dimension {
            Dimension::Overworld => 0,
            Dimension::Nether => -1,
            Dimension::End => 1,
        };
        tags.extend(compound! { "Dimension" => dimension, "Invulnerable" => false, "PortalCooldown" => 0 });
    }
    if let Some((full_health, own)) = mob(&entity.id, dialect) {
        let full_health = if entity.tags.flag("Elder") == Some(true) { 80 } else { full_health };
        let health = entity.tags.int("Health").unwrap_or(full_health);
        tags.extend(compound! { "Health" => health, "HurtTime" => 0_i16, "DeathTime" => 0_i16, "AttackTime" => 0_i16 });
        tags.extend(dialect.float_health.then(|| ("HealF".to_owned(), f32::from(health).into())));
        tags.extend(own);
    }
    if let Some(loot) = &entity.loot {
        tags.extend(stored_loot(loot));
    } else if !entity.items.is_empty() || entity.id == "MinecartChest" {
        tags.insert("Items".to_owned(), items(&entity.items));
    }
    tags.extend(entity.tags.clone());
    tags
}

pub(super) fn block_entity(block_entity: &BlockEntity, dialect: &Dialect) -> Compound {
    let mut tags = match &block_entity.kind {
        BlockEntityKind::Chest(slots) => compound! { "id" => "Chest", "Items" => items(slots) },
        BlockEntityKind::Dispenser(slots) => compound! { "id" => "Trap", "Items" => items(slots) },
        BlockEntityKind::UnopenedChest(loot) => unopened("Chest", loot),
        BlockEntityKind::UnopenedDispenser(loot) => unopened("Trap", loot),
        BlockEntityKind::Spawner(mob) => {
            let mut tags = compound! { "id" => "MobSpawner", "EntityId" => &**mob };
            tags.extend(dialect.spawner.iter().map(|&(name, value)| (name.to_owned(), value.into())));
            tags
        }
        BlockEntityKind::Other(tags) => tags.clone(),
        _ => Compound::new(),
    };
    tags.extend(position(block_entity.pos));
    tags
}

pub(super) fn tick(tick: &ScheduledTick, dialect: &Dialect) -> Compound {
    let mut tags = position(tick.pos);
    tags.extend(compound! { "i" => i32::from(tick.block.id()), "t" => tick.delay });
    tags.extend(dialect.tick_priority.then(|| ("p".to_owned(), 0.into())));
    tags
}

fn stored_loot(loot: &StoredLoot) -> Compound {
    compound! { "LootTable" => &*loot.table, "LootTableSeed" => loot.seed }
}

fn unopened(id: &str, loot: &StoredLoot) -> Compound {
    let mut tags = stored_loot(loot);
    tags.insert("id".to_owned(), id.into());
    tags
}

fn position(pos: BlockPos) -> Compound {
    compound! { "x" => pos.x, "y" => pos.y, "z" => pos.z }
}

fn items(slots: &Inventory) -> Tag {
    let item = |(slot, stack): (&u8, &ItemStack)| {
        let mut tags = compound! {
            "Slot" => *slot as i8, "id" => stack.item.0 as i16, "Count" => stack.count as i8, "Damage" => stack.damage as i16,
        };
        if !stack.enchantments.is_empty() {
            let stored = |it: &Enchantment| compound! { "id" => i16::from(it.id), "lvl" => i16::from(it.level) }.into();
            let listed: Vec<Tag> = stack.enchantments.iter().map(stored).collect();
            tags.insert("tag".to_owned(), compound! { stack.item.enchantments_tag() => listed }.into());
        }
        tags.into()
    };
    Tag::List(slots.iter().map(item).collect())
}
