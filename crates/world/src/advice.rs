//! Which game opens a save.

use std::collections::BTreeSet;

use worldloom_model::{BiomeTable, BlockTable};
use worldloom_save::{Format, LevelData};

use crate::World;
use crate::classic::releases::decoration_game;

/// A sentence that says which releases open a save with this `level.dat` and the land of these `worlds`.
pub fn opening_advice(level: &LevelData, worlds: &[&World]) -> String {
    const NAMED: usize = 3;
    let release = level.opens_in().to_string().replace("java-", "Java Edition ").replace("beta-", "Beta ");
    let own: BTreeSet<_> =
        worlds.iter().filter(|_| !level.is_paletted()).flat_map(|world| own_names(world, level.format)).collect();
    if !own.is_empty() {
        let names: Vec<_> = own.iter().copied().take(NAMED).collect();
        let rest = if own.len() > NAMED { format!(" and {} more", own.len() - NAMED) } else { String::new() };
        return format!(
            "Open it in Minecraft {release} with a mod that gives {}{rest} the same ids. \
             Any other game may lose them, take them for something else, or crash.",
            names.join(", ")
        );
    }
    match level.format {
        Format::McRegion => format!("Open it in Minecraft {release}. Today's game does not open its McRegion format."),
        _ => format!("Open it in Minecraft {release} or any later release, which upgrades it."),
    }
}

/// The blocks and biomes that packs and mods have added, and that a save would hold by their ids.
fn own_names(world: &World, format: Format) -> Vec<&str> {
    let stock = BiomeTable::stock(world.options().game);
    let blocks = world
        .block_table()
        .iter()
        .filter(|(block, _)| !BlockTable::of(decoration_game(world.options().game)).contains(*block));
    let biomes = world.biome_table().iter().filter(|(biome, _)| stock.get(*biome).name.is_empty());
    let stored_biomes = biomes.filter(|_| format == Format::Anvil);
    blocks.map(|(_, def)| &*def.name).chain(stored_biomes.map(|(_, def)| &*def.name)).collect()
}
