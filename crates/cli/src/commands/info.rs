//! `worldloom info`.

use std::fmt::Write;

use anyhow::Result;
use clap::Args;
use serde_json::{Map, Value, json};
use worldloom_model::{Area, Biome, BlockPos, ChunkArea, Dimension, Height, Scale, Stage, WorldType};
use worldloom_survey::locate::{census, kinds};
use worldloom_world::{World, WorldError};

use crate::flags::coordinates;
use crate::output::print;
use crate::session::Session;

/// Structures are counted in areas up to this many blocks wide.
const WIDEST_CENSUS: u32 = 10_000;

/// Describe a world: its seed, spawn, sizes, biomes and structures
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom info --seed Glacier --at 0,64,0")]
pub(crate) struct Info {
    /// Also give the biome, the ground, the block and the mobs at this place
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = coordinates::<3>)]
    at: Option<[i32; 3]>,
}

impl Info {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let choice = session.choose(None)?;
        let world = session.world_of(&choice)?;
        let (options, spawn) = (world.options(), session.spawn(&world));
        let mut info = json!({
            "game": options.game.to_string(),
            "seed": options.seed.to_string(),
            "seed_text": session.flags.seed,
            "seed_read_as": choice.reading.map(|reading| reading.to_string()),
            "seed_note": choice.reading.and_then(|reading| reading.note()),
            "save": choice.source.as_ref().map(|source| source.to_json(options.game)),
            "dimension": world.dimension().name(),
            "type": options.world_type.name(),
            "biome": (options.world_type == WorldType::SingleBiome).then(|| options.biome.to_string()),
            "platform": world.bounds().map(|_| options.platform.name()),
            "preset": options.preset,
            "structures": options.structures,
            "spawn": [spawn.x, spawn.y, spawn.z],
            "spawn_exact": choice.source.is_some() || world.spawn_is_exact(),
            "sizes": sizes(&world),
            "kinds": kinds(&world),
            "layers": layers(&world),
            "statistics": statistics(&world, session.area(&world)?, session.y()),
            "at": self.at.map(|[x, y, z]| at(&world, BlockPos::new(x, y, z))).transpose()?,
        });
        drop_nulls(&mut info);
        if session.flags.json {
            return print(info);
        }
        let mut text = String::new();
        outline(&mut text, &info, 0);
        print(text.trim_end())
    }
}

fn rectangle(area: Area) -> Value {
    json!([area.x, area.z, area.width, area.depth])
}

fn sizes(world: &World) -> Value {
    let options = world.options();
    let finite = world.bounds().is_some();
    let chunks = |dimension| options.bounds(dimension).map(|bounds| bounds.width);
    json!({
        "border": rectangle(world.border()),
        "size": finite.then(|| options.size.name()),
        "overworld_chunks": chunks(Dimension::Overworld),
        "nether_chunks": chunks(Dimension::Nether),
        "end_chunks": chunks(Dimension::End),
        "nether_scale": world.nether_scale(),
    })
}

/// Each layer's name, with the width of its cells in blocks.
fn layers(world: &World) -> Option<Vec<String>> {
    let stack = world.layers()?.stack();
    Some(stack.names().filter_map(|name| Some(format!("{name} 1:{}", stack.scale_of(name).ok()?))).collect())
}

fn statistics(world: &World, area: Area, y: Height) -> Value {
    let stats = world.gather_stats(area, y);
    let cells: u64 = stats.biomes.iter().map(|(_, count)| count).sum();
    let percent = |count: u64| (count as f64 * 10_000.0 / cells as f64).round() / 100.0;
    let shares: Map<_, _> =
        stats.biomes.iter().map(|&(biome, count)| (name(world, biome), percent(count).into())).collect();
    let small = area.width.max(area.depth) <= WIDEST_CENSUS;
    let counts: Option<Value> = small.then(|| census(world, area).into_iter().collect());
    json!({ "area": rectangle(stats.area), "scale": stats.scale.blocks(), "biome_percent": shares, "structures": counts })
}

fn name(world: &World, biome: Biome) -> String {
    world.biome_table().get(biome).name.to_string()
}

fn at(world: &World, pos: BlockPos) -> Result<Value> {
    if !world.border().contains(pos.x, pos.z) {
        return Err(WorldError::PastBorder { what: format!("the block at {pos}"), border: world.border() }.into());
    }
    let biome = world.biome_source().at(Scale::Block, pos.x, pos.z, Height::At(pos.y));
    let mut found = json!({ "position": [pos.x, pos.y, pos.z], "biome": name(world, biome), "biome_id": biome.0 });
    let column = Area::new(pos.x, pos.z, 1, 1);
    if world.has_heights() {
        found["ground"] = world.heights(1, column)?[0].into();
    }
    if let Some(land) = world.land() {
        let top = land.tops(1, column)[0];
        let state = |state: u16| land.states().names()[usize::from(state)].as_str();
        found["ground_block"] = state(top.block).into();
        found["fluid"] = (top.fluid_depth > 0).then(|| state(top.fluid)).into();
        found["fluid_depth"] = top.fluid_depth.into();
        found["ground_exact"] = land.estimate_reason().is_none().into();
    }
    if let Some(stages) = world.stages() {
        let lacks_jar = world.land().is_some() && world.check_jar(ChunkArea::single(pos.chunk())).is_err();
        let stage = if lacks_jar { Stage::Carved } else { Stage::Populated.min(*stages.end()) };
        let chunk = world.chunks(ChunkArea::single(pos.chunk()))?.stage(stage).collect()?.remove(0);
        found["height"] = chunk.height(pos.x, pos.z).into();
        found["block"] = match chunk.states() {
            Some(states) => states.table().names()[usize::from(states.get(pos).0)].clone().into(),
            None => world.block_table().name(chunk.state(pos)).into(),
        };
        found["stage"] = (stage < Stage::Populated).then(|| stage.name()).into();
    }
    if world.has_blocks() {
        let mobs = world.mobs_at(pos).into_iter().map(|spawn| {
            json!({ "category": spawn.category.name(), "mob": spawn.mob, "weight": spawn.weight, "min": spawn.min, "max": spawn.max })
        });
        found["mobs"] = mobs.collect();
    }
    Ok(found)
}

fn drop_nulls(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(drop_nulls);
    }
}

/// Writes an object's fields as indented lines.
fn outline(text: &mut String, object: &Value, indent: usize) {
    for (key, value) in object.as_object().into_iter().flatten() {
        let _ = write!(text, "{:indent$}{key}:", "");
        let _ = match value {
            Value::Object(_) => {
                text.push('\n');
                outline(text, value, indent + 2);
                continue;
            }
            Value::Array(rows) if rows.iter().any(Value::is_object) => {
                rows.iter().try_for_each(|row| write!(text, "\n{:indent$}  {}", "", inline(row)))
            }
            _ => write!(text, " {}", inline(value)),
        };
        text.push('\n');
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => text.replace(char::is_control, " "),
        Value::Array(items) => items.iter().map(inline).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            fields.iter().map(|(key, field)| format!("{key} {}", inline(field))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
