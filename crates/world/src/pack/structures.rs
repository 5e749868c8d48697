//! A pack's `[[structure]]` section: a floor plan with a legend.

use std::sync::Arc;

use worldloom_decorator::loot::LootTable;
use worldloom_layers::BiomeSet;
use worldloom_model::{Block, BlockKind, Dimension, UnknownName, same_name};
use worldloom_structures::start_rule::{Chance, Grid, Roll};
use worldloom_structures::{Plan, PlanError};

use super::building::{Building, Design, Sign, Siting};
use super::loader::Loader;
use super::scope::RowScope;
use super::value::{Result, Table, Value};
use super::{PackError, mobs};
use crate::classic::additions::salt;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "plan", "legend", "spacing", "chance", "dimension", "biomes", "y", "sink", "foundation", "remove",
];
const MOST_BUILDINGS: usize = 32;
const LONGEST_SIDE: i32 = 64;
/// Names that a pack cannot use: `locate`'s names for the structures of the games whose blocks we make.
const TAKEN: [&str; 7] =
    ["village", "stronghold", "mineshaft", "fortress", "desert_pyramid", "jungle_pyramid", "swamp_hut"];
/// The default y of a building in the Nether: just above the lava sea.
const NETHER_FLOOR: i32 = 32;

fn sign(loader: &Loader, value: Value) -> Result<Sign> {
    if !value.is_table() {
        return Ok(match value.some(|block| loader.block(block))?[..] {
            [Block::CHEST] => Sign::Chest(LootTable::new(&[]), 0..=0),
            [door] if matches!(door.kind(), BlockKind::WOODEN_DOOR | BlockKind::IRON_DOOR) => Sign::Door(door),
            ref blocks => Sign::Blocks(blocks.to_vec()),
        });
    }
    let table = value.table(&["chest", "picks", "spawner", "mob"])?;
    let picks = table.read("picks", |picks| picks.range(0..=27))?;
    match (table.get("chest"), table.get("spawner"), table.get("mob"), picks) {
        (Some(loot), None, None, picks) => Ok(Sign::Chest(loader.loot(loot)?.1, picks.unwrap_or(3..=6))),
        (None, Some(mob), None, None) => Ok(Sign::Spawner(mobs::mob(mob, loader.parts.game())?.0)),
        (None, None, Some(mob), None) => Ok(Sign::Mob(mobs::mob(mob, loader.parts.game())?.0)),
        _ => Err(value.expected("one of { chest = …, picks = … }, { spawner = … } and { mob = … }")),
    }
}

/// Reads the floor plan and its legend. Each block id in the plan is an index into the signs, and sign 0 is air.
fn drawing(loader: &Loader, row: Table) -> Result<(Plan, Vec<Sign>)> {
    let (mut numbers, mut signs) = (Vec::new(), vec![Sign::Blocks(vec![Block::AIR])]);
    let legend = row.need("legend")?;
    if !legend.is_table() || legend.entries().count() > usize::from(Block::MAX_ID) {
        return Err(legend.expected("a table of signs, such as { \"#\" = \"stone\" }"));
    }
    for entry in legend.entries() {
        let letter = entry.key.parse::<char>().ok().filter(|letter| !letter.is_whitespace() && !".-".contains(*letter));
        let refusal =
            || entry.error(format!("`{}` cannot be a sign\nhint: use one character, but not . or -", entry.key));
        numbers.push((letter.ok_or_else(refusal)?, Block::new(signs.len() as u16, 0)));
        signs.push(sign(loader, entry)?);
    }

    let text = row.need("plan")?;
    let plan = Plan::parse(&numbers, text.text()?).map_err(|fault| plan_error(text, &fault))?;
    if plan.size().iter().any(|side| *side > LONGEST_SIDE) {
        let size = plan.size();
        return Err(
            text.error(format!("a plan may measure {LONGEST_SIDE} blocks each way, but this one measures {size:?}"))
        );
    }
    Ok((plan, signs))
}

/// An error that points at the faulty line of the floor plan, and not at its first line.
fn plan_error(text: Value, fault: &PlanError) -> PackError {
    let mut error = text.error(fault);
    if let PlanError::UnknownSign { line, .. } | PlanError::Ragged { line } = fault {
        // TOML drops a line break that follows the opening quotes.
        let starts_below = text.source().lines().next().is_some_and(|first| matches!(first, "\"\"\"" | "'''"));
        error.place.line = error.place.line.filter(|_| starts_below).map(|first| first + line).or(error.place.line);
    }
    error
}

fn siting(row: Table, name: &str, [width, _, length]: [i32; 3]) -> Result<Siting> {
    if let Some(chance) = row.get("chance") {
        row.forbid(&["spacing"], "and chance both say where it stands\nhint: keep one of them")?;
        let one_in = chance.as_text().and_then(|text| text.replace(' ', "").strip_prefix("1/")?.parse().ok());
        let one_in = one_in.filter(|n| *n >= 16).ok_or_else(|| chance.expected("from \"1/16\" to \"1/65535\""))?;
        return Ok(Siting::Chance(Chance { roll: Roll::OneIn(one_in), fade: 0, salt: salt(name) }));
    }
    // The least number of chunks between two starts that keeps their buildings apart.
    let separation = (width.max(length) as u16).div_ceil(16);
    let spacing = row.read("spacing", |spacing| spacing.whole(separation + 1..=4096))?.unwrap_or(16);
    Ok(Siting::Grid(Grid { spacing, separation: separation.max(spacing / 4), salt: salt(name) }))
}

pub(super) fn apply<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(KEYS)?;
    let (typed, name) = (row.need("name")?, row.need("name")?.new_name()?);
    if TAKEN.iter().any(|taken| same_name(taken, &name)) {
        let hint = "choose another name; --no-structures turns the game's own off";
        return Err(typed.error(format!("{name} is one of the game's structures\nhint: {hint}")));
    }
    let known = loader.buildings.iter().position(|building| same_name(&building.name, &name));
    let earlier = known.map(|place| loader.buildings.remove(place));
    let target = format!("structure {name}");
    if row.removes()? {
        let names = loader.buildings.iter().map(|building| building.name.as_str());
        earlier.ok_or_else(|| typed.unknown(UnknownName::new("structure", &name, names)))?;
        loader.ledger.set_all(&target, &RowScope::default(), row, &[]);
        return Ok(());
    }
    if loader.buildings.len() == MOST_BUILDINGS {
        return Err(row.0.error(format!("packs may add at most {MOST_BUILDINGS} structures")));
    }

    let RowScope { dimension, biomes } = loader.scope(row, Dimension::Overworld)?;
    let (plan, signs) = drawing(loader, row)?;
    let y = row.read("y", |y| y.range(1..=255))?;
    let y = y.or((dimension == Dimension::Nether).then_some(NETHER_FLOOR..=NETHER_FLOOR));
    let sink = row.read("sink", |sink| sink.whole(0..=plan.size()[1]))?.unwrap_or(0);
    let foundation = row.read("foundation", |block| loader.block(block))?;
    // A building on the ground keeps out of oceans and rivers, unless its row names them.
    let wet = loader.parts.biomes.iter().filter(|(_, def)| def.depth <= -0.5 && y.is_none()).map(|(biome, _)| biome);
    let wet: BiomeSet = wet.collect();
    let biomes = match biomes {
        Some(named) => named.into_iter().collect(),
        None => BiomeSet::ALL.iter().filter(|biome| !wet.contains(*biome)).collect(),
    };
    let siting = siting(row, &name, plan.size())?;
    let design =
        Arc::new(Design::new(&name, &plan, signs, &loader.parts.blocks, y.is_none().then_some(sink), foundation));
    loader.buildings.push(Building {
        name,
        dimension,
        biomes,
        siting,
        y: y.map(|y| y.start() - sink..=y.end() - sink),
        design,
    });
    loader.ledger.set(&target, &RowScope::default(), "plan", row.need("plan")?);
    Ok(())
}
