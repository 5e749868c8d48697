//! Structure positions against the starts that saves of Java 1.7 to 1.12 record.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{Dimension, WorldType};
use worldloom_world::{World, WorldBuilder};

use super::climate::game;
use super::places::{chunk, count, is_found, kind};
use super::{Reference, Table};

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    structure_files(reference, table)
}

/// The world of an index entry. A range of releases, as in 1.8.8-1.8.9, counts as its last.
fn world_of(entry: &Value) -> Result<WorldBuilder> {
    let version = entry["version"].as_str().and_then(|range| range.rsplit('-').next()).context("no version")?;
    let world_type = if entry["generatorName"] == "largeBiomes" { WorldType::LargeBiomes } else { WorldType::Default };
    Ok(World::builder()
        .game(game(version))
        .seed(entry["seed"].as_str().context("no seed")?.parse()?)
        .world_type(world_type))
}

/// Our name and the dimension for a start in one of the files under `data/`.
fn kind_in_file(file: &str, start: &Value) -> Result<(&'static str, Dimension)> {
    Ok(match (file, start["id"].as_str()) {
        ("Fortress", _) => ("fortress", Dimension::Nether),
        ("EndCity", _) => ("end_city", Dimension::End),
        (_, Some("TeDP")) => ("desert_pyramid", Dimension::Overworld),
        (_, Some("TeJP")) => ("jungle_pyramid", Dimension::Overworld),
        (_, Some("TeSH")) => ("swamp_hut", Dimension::Overworld),
        (_, Some("Iglu")) => ("igloo", Dimension::Overworld),
        _ => (kind(&file.to_lowercase())?, Dimension::Overworld),
    })
}

fn structure_files(reference: &Reference, table: &mut Table) -> Result<()> {
    let index = reference.json("worlds-1.12/index.json")?;
    let mut results: BTreeMap<_, Vec<bool>> = BTreeMap::new();
    // One save has a biome size of its own, which the index notes under `seed_check`.
    for (name, save) in index["worlds"].as_object().into_iter().flatten().filter(|(_, it)| it["seed_check"].is_null()) {
        for (file, starts) in save["structure_files"].as_object().into_iter().flatten() {
            for start in starts.as_array().into_iter().flatten() {
                let (kind, dimension) = kind_in_file(file, start)?;
                let world = world_of(save)?.dimension(dimension).build()?;
                let chunk = chunk(&start["chunk"]).context("a start has no chunk")?;
                // Two saves have starts beyond the world's border, where `locate` does not look.
                if !world.border().chunks().contains(chunk) {
                    continue;
                }
                let is_built = start["valid"] != false && start["pieces"] != 0;
                let agrees = is_found(&world, &[kind], chunk) == is_built;
                if !agrees {
                    println!("{name}: {kind} {start} differs");
                }
                results.entry(kind).or_default().push(agrees);
            }
        }
    }
    for (kind, results) in results {
        count(table, &format!("1.7 to 1.12: listed if and only if built: {kind}"), &results, 100.0);
    }
    Ok(())
}
