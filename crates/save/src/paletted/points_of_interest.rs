//! The blocks that villagers, bees, portals and lightning look for, as a chunk of `poi` lists them.

use worldloom_model::{Chunk, Compound, Tag, compound};

use super::put_sections::Palettes;

/// The type of point that a state is, and how many mobs can claim it.
fn point(state: &str) -> Option<(&'static str, i32)> {
    let (block, properties) = state.split_once('[').unwrap_or((state, ""));
    Some(match block.strip_prefix("minecraft:")? {
        "blast_furnace" => ("armorer", 1),
        "smoker" => ("butcher", 1),
        "cartography_table" => ("cartographer", 1),
        "brewing_stand" => ("cleric", 1),
        "composter" => ("farmer", 1),
        "barrel" => ("fisherman", 1),
        "fletching_table" => ("fletcher", 1),
        "lectern" => ("librarian", 1),
        "stonecutter" => ("mason", 1),
        "loom" => ("shepherd", 1),
        "smithing_table" => ("toolsmith", 1),
        "grindstone" => ("weaponsmith", 1),
        "bell" => ("meeting", 32),
        "beehive" => ("beehive", 0),
        "bee_nest" => ("bee_nest", 0),
        "nether_portal" => ("nether_portal", 0),
        "lodestone" => ("lodestone", 0),
        block if block.ends_with("cauldron") => ("leatherworker", 1),
        block if block.ends_with("_bed") && properties.contains("part=head") => ("home", 1),
        block if block.ends_with("lightning_rod") => ("lightning_rod", 0),
        _ => return None,
    })
}

/// The tag `Sections`, which has an entry for each section with a point in it.
pub(super) fn sections(chunk: &Chunk, palettes: &Palettes) -> Compound {
    let mut sections = Compound::new();
    let Some(states) = chunk.states() else { return sections };
    for (bottom, palette) in palettes {
        let names = states.table().names();
        let points: Vec<_> = palette.iter().filter_map(|it| Some((it, point(&names[usize::from(it.0)])?))).collect();
        if points.is_empty() {
            continue;
        }
        let mut records: Vec<Tag> = Vec::new();
        for y in *bottom..bottom + 16 {
            for (at, state) in (0..).zip(states.layer(y)) {
                let Some((_, (kind, tickets))) = points.iter().find(|(known, _)| *known == state) else { continue };
                let pos = chunk.pos.block(at & 15, y, at >> 4);
                let record = compound! {
                    "pos" => vec![pos.x, pos.y, pos.z], "type" => format!("minecraft:{kind}"), "free_tickets" => *tickets,
                };
                records.push(record.into());
            }
        }
        sections.insert((bottom >> 4).to_string(), compound! { "Valid" => true, "Records" => records }.into());
    }
    sections
}
