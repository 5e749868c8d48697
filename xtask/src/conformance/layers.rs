//! The layer stacks against stored biomes, and against cubiomes.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use worldloom_layers::{JavaRandom, LayerStack};
use worldloom_model::{
    Area, Biome, BiomeScale, BiomeSource, ChunkArea, Dimension, Game, Height, Scale, WorldOptions, WorldSize, WorldType,
};

use super::{Reference, Table};
use crate::peers;

const WORLD_BORDER: i32 = 30_000_000;
const UNSET: Biome = Biome(255);

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    stored_biomes(reference, table)?;
    late_consoles(&reference.dir.join("console-worlds/late-biomes.tsv"), table)?;
    let random = &mut JavaRandom::new(2011);
    for game in ["beta-1.8".to_owned()].into_iter().chain((0..=17).map(|minor| format!("java-1.{minor}"))) {
        against_cubiomes(game.parse()?, random, table)?;
    }
    Ok(())
}

/// The Java saves from 1.2 on, which are the first to store biomes.
fn stored_biomes(reference: &Reference, table: &mut Table) -> Result<()> {
    let (mut equal, mut total) = (0, 0);
    let java = reference.worlds.iter().filter(|world| world.options.game.since(Game::java(1, 2, 0)));
    for world in java.filter(|world| world.options.world_type != WorldType::Flat) {
        let biomes = LayerStack::stock(&world.options).context("the game has layers")?.seed(world.options.seed);
        for (&pos, chunk) in &world.save.chunks(Dimension::Overworld)? {
            let ours = biomes.area(Scale::Block, ChunkArea::single(pos).blocks(), Height::Surface);
            for (ours, stored) in ours.into_iter().zip(chunk.biomes).filter(|&(_, stored)| stored != UNSET) {
                equal += u64::from(ours == stored);
                total += 1;
            }
        }
    }
    if total > 0 {
        table.row("Java saves: stored biomes", equal, total, 100.0);
    }
    Ok(())
}

/// Each world type at each scale: about the origin, somewhere, and in a corner of the world. Each has a new seed.
fn against_cubiomes(game: Game, random: &mut JavaRandom, table: &mut Table) -> Result<()> {
    let (mut equal, mut total) = (0, 0);
    let world_types = [WorldType::Default, WorldType::LargeBiomes];
    for &world_type in &world_types[..if game.since(Game::java(1, 3, 0)) { 2 } else { 1 }] {
        let mut options = WorldOptions::new(game, 0);
        options.world_type = world_type;
        let stack = LayerStack::stock(&options).context("the game has layers")?;
        for &scale in Scale::ALL {
            let (size, border) = (scale.blocks() as i32, WORLD_BORDER / scale.blocks() as i32);
            let [width, depth] = [(); 2].map(|()| 150 + random.next_int(100));
            let somewhere = [width, depth].map(|extent| random.next_int(2 * border - extent) - border);
            let corner = [width, depth].map(|extent| if random.next_bool() { -border } else { border - extent });
            for [x, z] in [[-width / 2, -depth / 2], somewhere, corner] {
                let seed = random.next_long();
                let area = [x, z, width, depth].map(|cells| (cells * size).to_string()).join(",");
                let world = format!("--game {game} --type {world_type} --seed {seed}");
                let theirs = peers::output(&format!("biomes {world} --scale {scale} --area {area}"))?;
                let ours = stack.seed(seed).early_layers().area(
                    scale,
                    Area::between(x, z, x + width, z + depth),
                    Height::Surface,
                );
                equal += ours.iter().zip(theirs).filter(|&(ours, theirs)| ours.0 == theirs).count() as u64;
                total += ours.len() as u64;
            }
        }
    }
    table.row(format!("{game}: cells equal to cubiomes'"), equal, total, 100.0);
    Ok(())
}

fn late_consoles(path: &Path, table: &mut Table) -> Result<()> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (mut equal, mut total, mut stacks) = (0, 0, HashMap::new());
    for row in text.lines().skip(1) {
        let [seed, era, scale, size, x, z, stored] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("{}: `{row}` does not have seven columns", path.display());
        };
        let game = if era == "aquatic" { Game::CONSOLE_LATE } else { Game::console(54) };
        let mut options = WorldOptions::new(game, 0);
        options.biome_scale = *BiomeScale::ALL.get(scale.parse::<usize>()?).context("an unknown biome scale")?;
        let chunks: u32 = size.parse()?;
        let size = WorldSize::ALL.iter().find(|size| size.chunks(Dimension::Overworld) == chunks);
        options.size = *size.context("an unknown world size")?;
        let stack = stacks.entry(options).or_insert_with_key(LayerStack::stock).as_ref().context("no layers")?;
        let ours = stack.seed(seed.parse()?).at(Scale::Block, x.parse()?, z.parse()?, Height::Surface);
        equal += u64::from(worldloom_save::stored_biome(game, ours) == Biome(stored.parse()?));
        total += 1;
    }
    table.row("Late consoles: stored biomes", equal, total, 100.0);
    Ok(())
}
