//! The digests that `cargo test` holds, against the saves and the peer that they were taken from.

use std::collections::HashSet;

use anyhow::{Context, Result};
use worldloom_digest::{CubiomesMap, RealChunk, of_bytes, of_stage};
use worldloom_model::{Area, Chunk, ChunkArea, Dimension, Game, Height, Scale, Stage, WorldOptions, WorldType};
use worldloom_survey::verify::Share;
use worldloom_world::World;

use super::reference::RealWorld;
use super::{Reference, Table, fresh};
use crate::peers;

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let rows = RealChunk::all();
    let mut chunks = Share::default();
    for rows in rows.chunk_by(|a, b| a.save == b.save && a.dimension == b.dimension) {
        let mut saves = reference.fresh.iter().chain(&reference.worlds).chain(&reference.tall);
        let real = saves.find(|real| real.name == rows[0].save).with_context(|| format!("no save for {}", rows[0]))?;
        let stored = real.save.chunks(rows[0].dimension)?;
        let is_true = |row: &RealChunk| stored.get(&row.pos).is_some_and(|it| of_stage(it, row.stage) == row.digest);
        chunks += rows.iter().map(is_true).collect();
    }
    table.row("Digests of chunks that their saves confirm", chunks.equal, chunks.total, 100.0);
    let maps: Share = CubiomesMap::all().iter().map(is_cubiomes).collect::<Result<_>>()?;
    table.row("Digests of maps that cubiomes confirms", maps.equal, maps.total, 100.0);
    if reference.thorough {
        print_missing_rows(reference, &rows)?;
    }
    Ok(())
}

fn is_cubiomes(map: &CubiomesMap) -> Result<bool> {
    let CubiomesMap { game, seed, dimension, scale, .. } = map;
    let Area { x, z, width, depth } = map.cells;
    let area = [x, z, width as i32, depth as i32].map(|cells| (cells * scale.blocks() as i32).to_string()).join(",");
    let world = format!("--game {game} --seed {seed} --dimension {dimension}");
    let ids = peers::output(&format!("biomes {world} --scale {scale} --area {area} --y {}", CubiomesMap::Y))?;
    Ok(of_bytes(&ids) == map.digest)
}

/// What a row covers: a stage in its release's dimension, and a stage in its biome.
fn subjects(row: &RealChunk) -> [String; 2] {
    let RealChunk { options, dimension, stage, biome, .. } = row;
    [format!("{} {dimension} {stage}", options.game), format!("{:?} {biome} {stage}", options.game.profile().era)]
}

/// Prints rows for `real-chunks.tsv` that would cover more releases, biomes or stages.
fn print_missing_rows(reference: &Reference, rows: &[RealChunk]) -> Result<()> {
    let mut covered: HashSet<_> = rows.iter().flat_map(subjects).collect();
    let fresh = reference.fresh.iter().map(|real| (real, fresh::options_of(real)));
    // Later releases need a jar, which `cargo test` lacks.
    let tall = reference.tall.iter().filter(|real| !real.options.game.since(Game::java(1, 9, 0)));
    let played = reference.worlds.iter().chain(tall).map(|real| (real, real.options.clone()));
    for (real, options) in
        fresh.chain(played).filter(|(_, options)| options.preset.is_none() && options.world_type != WorldType::Flat)
    {
        for dimension in real.dimensions() {
            for row in matching_chunks(real, &options, dimension)? {
                if subjects(&row).map(|subject| covered.insert(subject)).contains(&true) {
                    println!("{row}");
                }
            }
        }
    }
    Ok(())
}

/// The chunks of a save that equal ours at some stage.
fn matching_chunks(real: &RealWorld, options: &WorldOptions, dimension: Dimension) -> Result<Vec<RealChunk>> {
    let world = World::builder().options(options.clone()).dimension(dimension).build()?;
    let mut rows = Vec::new();
    for (&pos, stored) in real.save.chunks(dimension)?.iter().filter(|(pos, _)| world.has_chunk(**pos)) {
        let middle = pos.block(8, 0, 8);
        let biome = world.biome_source().at(Scale::Block, middle.x, middle.z, Height::Surface);
        let mut keep_if_equal = |ours: &Chunk, stage| {
            let digest = of_stage(stored, stage);
            if digest == of_stage(ours, stage) {
                let save = real.name.clone();
                rows.push(RealChunk { save, options: options.clone(), dimension, pos, stage, biome, digest });
            }
        };
        if !stored.populated {
            keep_if_equal(&world.chunks(ChunkArea::single(pos))?.stage(Stage::Carved).collect()?[0], Stage::Carved);
        } else if world.first_decorated().contains(pos) {
            let ours = world.chunk(pos).context("a stored chunk lies outside the world")?;
            keep_if_equal(&ours, Stage::Populated);
            keep_if_equal(&ours, Stage::Lit);
        }
    }
    Ok(rows)
}
