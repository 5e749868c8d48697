//! Each source's terrain, carvers and light beside their plain twins, on a tile of the size that worlds use.

use std::sync::Arc;

use criterion::{Criterion, Throughput};
use worldloom_levelsource::{
    BetaLevelSource, ChunkSource, HellRandomLevelSource, Lighting, RandomLevelSource, SourceSettings,
    TheEndLevelRandomLevelSource,
};
use worldloom_model::{Biome, BlockTable, ChunkArea, Game, Stage, WorldOptions};
use worldloom_noise::simd::Isa;

fn sources(isa: Isa) -> [(&'static str, Box<dyn ChunkSource>); 4] {
    let settings = |game| {
        let mut settings = SourceSettings::new(WorldOptions::new(game, 42), Arc::new(Biome::FOREST));
        settings.isa = isa;
        settings
    };
    let java = settings(Game::java(1, 6, 4));
    [
        ("beta", Box::new(BetaLevelSource::new(&settings(Game::beta(1, 7, 3))))),
        ("overworld", Box::new(RandomLevelSource::new(&java))),
        ("nether", Box::new(HellRandomLevelSource::new(&java))),
        ("end", Box::new(TheEndLevelRandomLevelSource::new(&java))),
    ]
}

fn main() {
    let (mut criterion, tile) = (Criterion::default().configure_from_args(), ChunkArea::new(-8, -4, 16, 8));
    for isa in [Isa::Scalar, Isa::detect()] {
        for (name, source) in sources(isa) {
            let mut group = criterion.benchmark_group(format!("{name}/{}", isa.name()));
            group.throughput(Throughput::Elements(tile.len() as u64)).sample_size(10);
            for stage in [Stage::Terrain, Stage::Carved] {
                group.bench_function(stage.name(), |bencher| bencher.iter(|| source.create(tile, stage)));
            }
            group.bench_function("light", |bencher| {
                let chunks = source.create(tile.grow(1), Stage::Carved);
                let lighting = Lighting::new(BlockTable::stock().clone(), source.has_sky(), isa);
                bencher.iter(|| lighting.light(tile, |pos| tile.grow(1).index(pos).map(|index| &chunks[index])));
            });
        }
    }
    criterion.final_summary();
}
