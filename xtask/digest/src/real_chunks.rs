//! Digests of chunks that the game itself made.

use std::fmt;

use worldloom_model::{Biome, ChunkPos, Dimension, Stage, WorldOptions};

/// One row of `real-chunks.tsv`. The conformance topic `digests` holds each row to its save.
#[derive(Clone, Debug)]
pub struct RealChunk {
    /// The name of the save in the reference folder.
    pub save: String,
    /// The options that make the save's world.
    pub options: WorldOptions,
    /// The chunk's dimension.
    pub dimension: Dimension,
    /// The chunk's position.
    pub pos: ChunkPos,
    /// How far the game had taken the chunk.
    pub stage: Stage,
    /// The biome in the chunk's middle.
    pub biome: Biome,
    /// What [`of_stage`](crate::of_stage) gives for the game's chunk.
    pub digest: String,
}

impl RealChunk {
    /// Every row.
    pub fn all() -> Vec<Self> {
        let rows = include_str!("../real-chunks.tsv").lines().skip(1);
        rows.map(|row| Self::parse(row).unwrap_or_else(|| panic!("real-chunks.tsv has a bad row: {row}"))).collect()
    }

    fn parse(row: &str) -> Option<Self> {
        let cells: [&str; 13] = Vec::from_iter(row.split('\t')).try_into().ok()?;
        let [save, game, seed, world_type, platform, server, spawn, dimension, x, z, stage, biome, digest] = cells;
        let mut options = WorldOptions::new(game.parse().ok()?, seed.parse().ok()?);
        options.world_type = world_type.parse().ok()?;
        options.platform = platform.parse().ok()?;
        options.made_by_server = server.parse().ok()?;
        if let Some((x, z)) = spawn.split_once(',') {
            options.spawn = Some((x.parse().ok()?, z.parse().ok()?));
        }
        Some(Self {
            save: save.to_owned(),
            options,
            dimension: dimension.parse().ok()?,
            pos: ChunkPos::new(x.parse().ok()?, z.parse().ok()?),
            stage: stage.parse().ok()?,
            biome: biome.parse().ok()?,
            digest: digest.to_owned(),
        })
    }
}

/// The chunk's row.
impl fmt::Display for RealChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { save, options, dimension, pos, stage, biome, digest } = self;
        let WorldOptions { game, seed, world_type, platform, made_by_server, .. } = options;
        let spawn = options.spawn.map_or("-".to_owned(), |(x, z)| format!("{x},{z}"));
        write!(f, "{save}\t{game}\t{seed}\t{world_type}\t{platform}\t{made_by_server}\t{spawn}\t")?;
        write!(f, "{dimension}\t{}\t{}\t{stage}\t{biome}\t{digest}", pos.x, pos.z)
    }
}
