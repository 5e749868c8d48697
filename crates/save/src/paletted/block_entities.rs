//! The tags of a block entity from Java 1.19.3.

use worldloom_model::{BlockEntity, BlockEntityKind, Compound, StoredLoot, Tag, compound};

use super::layout::Layout;
use crate::fields::Fields;

/// The id under which a half-made chunk notes a block whose entity the game has yet to make.
const PLACEHOLDER: &str = "DUMMY";

/// A block entity's tags, with those that the game writes for every one of its kind.
pub(super) fn tags(block_entity: &BlockEntity, layout: &Layout, is_in_full_chunk: bool) -> Compound {
    let mut own = own_tags(&block_entity.kind);
    let id = own.text("id").unwrap_or_default();
    let is_placeholder = id == PLACEHOLDER;
    let mut tags = defaults(id.trim_start_matches("minecraft:"), layout);
    if layout.always_components && !is_placeholder {
        tags.insert("components".to_owned(), Compound::new().into());
    }
    tags.append(&mut own);
    if tags.contains_key("LootTable") {
        tags.remove("Items");
    }
    let pos = block_entity.pos;
    tags.extend(compound! { "x" => pos.x, "y" => pos.y, "z" => pos.z });
    if is_in_full_chunk {
        // The game makes a packed one only when it is first needed, and only then does it accept a placeholder.
        tags.insert("keepPacked".to_owned(), is_placeholder.into());
    }
    tags
}

pub(super) fn loot_tags(loot: &StoredLoot) -> Compound {
    compound! { "LootTable" => &*loot.table, "LootTableSeed" => loot.seed }
}

fn own_tags(kind: &BlockEntityKind) -> Compound {
    let (id, mut tags) = match kind {
        BlockEntityKind::Other(tags) => return tags.clone(),
        BlockEntityKind::UnopenedChest(loot) => ("minecraft:chest", loot_tags(loot)),
        BlockEntityKind::UnopenedDispenser(loot) => ("minecraft:dispenser", loot_tags(loot)),
        BlockEntityKind::Spawner(mob) => {
            let entity = compound! { "id" => &**mob };
            ("minecraft:mob_spawner", compound! { "SpawnData" => compound! { "entity" => entity } })
        }
        // Numbered items have no meaning in these releases.
        _ => (PLACEHOLDER, Compound::new()),
    };
    tags.insert("id".to_owned(), id.into());
    tags
}

fn defaults(id: &str, layout: &Layout) -> Compound {
    let none = Vec::<Tag>::new;
    let listener = || compound! { "event_delay" => 0, "selector" => compound! { "tick" => -1_i64 } };
    match id {
        "chest" | "trapped_chest" | "barrel" | "dispenser" | "dropper" => compound! { "Items" => none() },
        "hopper" => compound! { "Items" => none(), "TransferCooldown" => -1 },
        "brewing_stand" => compound! { "Items" => none(), "BrewTime" => 0_i16, "Fuel" => 0_i8 },
        "campfire" => compound! { "Items" => none(), "CookingTimes" => vec![0; 4], "CookingTotalTimes" => vec![0; 4] },
        "furnace" | "blast_furnace" | "smoker" => {
            let timers: &[&str] = if layout.lower_case_furnace {
                &["cooking_time_spent", "cooking_total_time", "lit_time_remaining", "lit_total_time"]
            } else {
                &["BurnTime", "CookTime", "CookTimeTotal"]
            };
            let mut tags = compound! { "Items" => none(), "RecipesUsed" => Compound::new() };
            tags.extend(timers.iter().map(|name| ((*name).to_owned(), Tag::Short(0))));
            tags
        }
        "mob_spawner" => compound! {
            "Delay" => 20_i16, "MinSpawnDelay" => 200_i16, "MaxSpawnDelay" => 800_i16, "SpawnCount" => 4_i16,
            "MaxNearbyEntities" => 6_i16, "RequiredPlayerRange" => 16_i16, "SpawnRange" => 4_i16,
            "SpawnPotentials" => none(),
        },
        "beehive" => compound! { if layout.lower_case_bees { "bees" } else { "Bees" } => none() },
        "sculk_catalyst" => compound! { "cursors" => none() },
        "sculk_sensor" if layout.vibration_selector => {
            compound! { "last_vibration_frequency" => 0, "listener" => listener() }
        }
        "sculk_shrieker" if layout.vibration_selector => compound! { "warning_level" => 0, "listener" => listener() },
        "vault" => compound! { "server_data" => Compound::new(), "shared_data" => Compound::new() },
        "end_gateway" => compound! { "Age" => 0_i64 },
        "comparator" => compound! { "OutputSignal" => 0 },
        "potent_sulfur" => compound! { "countdown" => -1 },
        _ => Compound::new(),
    }
}
