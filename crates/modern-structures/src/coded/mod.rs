//! The structures whose layouts are in the game's code.

mod buried_treasure;
mod drawn;
mod prelude;
mod questions;
mod rules;
mod templated;

use worldloom_structures::shared::TempleKind;

use self::prelude::*;

/// Reads a structure of this `type`. `None` if the type is unknown.
pub(crate) fn read(kind: &str, json: &Json, library: &Library) -> Result<Option<Box<dyn Kind>>> {
    let rules = *rules::RULES.get(library.data.game()).ok_or_else(|| json.error("is not known in this release"))?;
    Ok(Some(match kind {
        "buried_treasure" => Box::new(buried_treasure::BuriedTreasure),
        "desert_pyramid" => Box::new(drawn::Temple { kind: TempleKind::DesertPyramid, rules }),
        "end_city" => Box::new(templated::EndCity::read(library, rules)?),
        "fortress" => Box::new(drawn::Fortress),
        "igloo" => Box::new(templated::Igloo::read(library)?),
        "jungle_temple" => Box::new(drawn::Temple { kind: TempleKind::JunglePyramid, rules }),
        "mineshaft" => Box::new(drawn::Mineshaft::read(json, library, rules)?),
        "nether_fossil" => Box::new(templated::NetherFossil::read(json, library, rules)?),
        "ocean_monument" => Box::new(drawn::Monument::read(library)?),
        "ocean_ruin" => Box::new(templated::OceanRuin::read(json, library, rules)?),
        "ruined_portal" => Box::new(templated::RuinedPortal::read(json, library)?),
        "shipwreck" => Box::new(templated::Shipwreck::read(json, library, rules)?),
        "stronghold" => Box::new(drawn::Stronghold),
        "swamp_hut" => Box::new(drawn::Temple { kind: TempleKind::SwampHut, rules }),
        "woodland_mansion" => Box::new(templated::Mansion::read(library, rules)?),
        _ => return Ok(None),
    }))
}

/// The tags of a mob that has an item in its main hand.
pub(crate) fn holding(game: worldloom_model::Game, item: &str) -> Compound {
    rules::RULES.of(game).holding(item)
}
