//! Small worlds whose features come from a pack.

use std::collections::BTreeMap;

use worldloom_gamedata::{DataError, GameData, Pack};
use worldloom_model::{ChunkPos, Dimension, Game};
use worldloom_modern_features::{Builders, Decoration, ProtoChunk};
use worldloom_modern_terrain::{Beards, Blueprint, LandStage, Preset, Scratch};

const GAME: Game = Game::java(26, 2, 0);

/// The file of a biome with these steps of features.
pub(crate) fn biome(name: &str, steps: &str) -> (String, String) {
    (format!("worldgen/biome/{name}"), format!(r#"{{"temperature": 0.8, "carvers": [], "features": {steps}}}"#))
}

/// A dimension of a pack with these JSON files. The Overworld is all plains.
pub(crate) fn load(dimension: Dimension, files: &[(String, String)]) -> Result<(Blueprint, Decoration), DataError> {
    let files = files.iter().map(|(path, text)| (format!("data/minecraft/{path}.json"), text.clone().into_bytes()));
    let pack = Pack::from_files("test", files.chain([("pack.mcmeta".to_owned(), b"{}".to_vec())]))?;
    let data = GameData::new(GAME, None, &[pack])?;
    let land = Blueprint::new(GAME, dimension, &Preset::SingleBiome("plains".into()), Some(&data)).unwrap();
    let decoration = Decoration::new(&data, &land)?;
    Ok((land, decoration))
}

/// Decorates a square of chunks from `corner`, x outer and z inner.
pub(crate) fn decorate(
    (land, decoration): &(Blueprint, Decoration),
    seed: i64,
    corner: ChunkPos,
    side: i32,
    builders: &mut impl Builders,
) -> BTreeMap<ChunkPos, ProtoChunk> {
    let terrain = land.seeded(seed);
    let mut scratch = Scratch::default();
    let carve = |pos| terrain.chunk(&mut scratch, pos, LandStage::Carved, &Beards::default());
    let mut chunks = BTreeMap::new();
    let order = (0..side * side).map(|place| corner.offset(place / side, place % side));
    decoration.decorate_in_order(&terrain, &mut chunks, order, carve, builders);
    chunks
}
