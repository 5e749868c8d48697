//! The ids and data values of the block states that the templates of Java 1.9 to 1.12 name.

use worldloom_model::{Block, BlockKind, BlockTable};

use super::turning::{UPPER_HALF, VINE_BITS, facing_values, has_axis, is_door, is_stairs};

const SIDES: &str = "north south west east";
const WOODS: &str = "oak spruce birch jungle acacia dark_oak";
const COLOURS: &str =
    "white orange magenta light_blue yellow lime pink gray silver cyan purple blue brown green red black";
const RAILS: &str = "north_south east_west ascending_east ascending_west ascending_north ascending_south \
                     south_east south_west north_west north_east";

/// The block for a state such as `minecraft:log2[axis=x,variant=dark_oak]`, or for the number that Java 1.9 writes.
pub(crate) fn numeric_block(state: &str) -> Option<Block> {
    if let Ok(number) = state.parse::<u16>() {
        return Some(Block::new(number, (number >> 12) as u8));
    }
    let (name, properties) = state.strip_suffix(']').and_then(|it| it.split_once('[')).unwrap_or((state, ""));
    let kind = BlockTable::newest().find(name.strip_prefix("minecraft:")?).ok()?.kind();
    let is_upper_half = properties.contains("half=upper");
    let mut data = 0;
    for (key, value) in properties.split(',').filter_map(|pair| pair.split_once('=')) {
        data |= if is_door(kind) { door_bits(kind, is_upper_half, key, value)? } else { bits(kind, key, value)? };
    }
    Some(kind.with_data(data))
}

fn place_in(words: &str, word: &str) -> Option<u8> {
    words.split(' ').position(|known| known == word).map(|place| place as u8)
}

/// The bits that one property sets. `None` for a value that the kind cannot have.
fn bits(kind: BlockKind, key: &str, value: &str) -> Option<u8> {
    use BlockKind as K;
    let flag = |bit: u8| if value == "true" { bit } else { 0 };
    Some(match (key, kind) {
        ("variant" | "type", _) => variant(kind, value)?,
        ("color", _) => place_in(COLOURS, value)?,
        ("facing", _) => facing(kind, value)?,
        ("axis", _) if has_axis(kind) => 4 * place_in("y x z none", value)?,
        ("half", _) if value == "top" && is_stairs(kind) => 4,
        ("half" | "part", _) if matches!(value, "top" | "head") => 8,
        ("age" | "level" | "moisture" | "power", _) => value.parse().ok().filter(|number| *number < 16)?,
        ("damage", K::ANVIL) => 4 * place_in("0 1 2", value)?,
        ("shape", K::RAIL) => place_in(RAILS, value)?,
        ("north" | "south" | "west" | "east", K::VINE) => flag(VINE_BITS[usize::from(place_in(SIDES, key)?)]),
        ("decayable", _) => flag(4) ^ 4,
        ("check_decay" | "powered" | "seamless", _) => flag(8),
        ("open", _) => flag(4),
        ("has_bottle_0", _) => flag(1),
        ("has_bottle_1", _) => flag(2),
        ("has_bottle_2", _) => flag(4),
        // The game works the other properties out from a block's neighbours.
        _ => 0,
    })
}

fn door_bits(kind: BlockKind, is_upper_half: bool, key: &str, value: &str) -> Option<u8> {
    Some(match (is_upper_half, key, value) {
        (true, "half", _) => UPPER_HALF,
        (true, "hinge", "right") => 1,
        (false, "facing" | "open", _) => bits(kind, key, value)?,
        _ => 0,
    })
}

fn facing(kind: BlockKind, value: &str) -> Option<u8> {
    let Some((_, values)) = facing_values(kind) else { return Some(0) };
    match (value, kind) {
        ("up", BlockKind::TORCH | BlockKind::REDSTONE_TORCH) => Some(5),
        ("up", _) => Some(1),
        ("down", _) => Some(0),
        _ => Some(values[usize::from(place_in(SIDES, value)?)]),
    }
}

fn variant(kind: BlockKind, value: &str) -> Option<u8> {
    use BlockKind as K;
    let variants = match kind {
        K::STONE => "stone granite smooth_granite diorite smooth_diorite andesite smooth_andesite",
        K::DIRT => "dirt coarse_dirt podzol",
        K::STONE_BRICKS => "stonebrick mossy_stonebrick cracked_stonebrick chiseled_stonebrick",
        K::INFESTED_STONE => "stone cobblestone stone_brick mossy_brick cracked_brick chiseled_brick",
        K::SLAB | K::DOUBLE_SLAB => "stone sandstone wood_old cobblestone brick stone_brick nether_brick quartz",
        K::COBBLESTONE_WALL => "cobblestone mossy_cobblestone",
        K::PURPUR_SLAB | K::DOUBLE_PURPUR_SLAB => "default",
        K::LOG2 | K::LEAVES2 => "acacia dark_oak",
        _ => WOODS,
    };
    place_in(variants, value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn properties_become_data_values() {
        for (state, id, data) in [
            ("minecraft:air", 0, 0),
            ("minecraft:log2[axis=x,variant=dark_oak]", 162, 5),
            ("minecraft:leaves2[check_decay=true,decayable=false,variant=dark_oak]", 161, 13),
            ("minecraft:stone_stairs[facing=south,half=top,shape=straight]", 67, 6),
            ("minecraft:iron_door[facing=north,half=upper,hinge=right,open=false,powered=false]", 71, 9),
            ("minecraft:iron_door[facing=north,half=lower,hinge=right,open=false,powered=false]", 71, 3),
            ("minecraft:pumpkin_stem[age=7,facing=east]", 104, 7),
            ("minecraft:carpet[color=silver]", 171, 8),
            ("minecraft:redstone_torch[facing=up]", 76, 5),
            ("8290", 98, 2),
        ] {
            assert_eq!(numeric_block(state), Some(Block::new(id, data)), "{state}");
        }
    }

    #[test]
    fn unknown_states_are_refused() {
        for state in ["minecraft:deepslate", "mod:stone", "minecraft:wool[color=teal]", "minecraft:water[level=16]"] {
            assert_eq!(numeric_block(state), None, "{state}");
        }
    }
}
