//! The estimates beside their plain twins, the search for the nearest box, and a filter over seeds.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use worldloom_climate::*;

const GAME: Game = Game::java(1, 20, 6);

fn areas(criterion: &mut Criterion) {
    let (options, area) = (WorldOptions::new(GAME, 42), Area::new(1000, 0, 128, 128));
    let mut group = criterion.benchmark_group("area");
    group.throughput(Throughput::Elements(area.len() as u64));
    let surfaces = Dimension::ALL.iter().map(|&dimension| (dimension, Height::Surface));
    for (dimension, y) in surfaces.chain([(Dimension::Overworld, Height::At(64))]) {
        for isa in [Isa::Scalar, Isa::detect()] {
            let source = biome_source_with(&options, dimension, isa).expect("1.20 has all three");
            let name = format!("{dimension}/y {y}/{}", isa.name());
            group.bench_function(name, |bencher| bencher.iter(|| source.area(Scale::Quart, area, y)));
        }
    }
}

fn nearest_box(criterion: &mut Criterion) {
    let (boxes, climate) = (BiomeBoxes::of(GAME).expect("1.20 has boxes"), Climate([0, 335, -951, 0, 0, 305]));
    criterion.bench_function("nearest/index", |bencher| bencher.iter(|| boxes.biome(black_box(climate))));
    criterion.bench_function("nearest/tree", |bencher| bencher.iter(|| boxes.search(black_box(climate))));
}

fn filter(criterion: &mut Criterion) {
    let filter = BiomeFilter::new(&WorldOptions::new(GAME, 0), &[Biome::MUSHROOM_FIELDS], Height::At(252));
    let filter = filter.expect("1.20 has boxes");
    criterion.bench_function("filter/1,000 seeds", |bencher| {
        bencher.iter(|| filter.retain(std::hint::black_box(&mut (0..1000).collect()), 0, 0));
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    areas(&mut criterion);
    nearest_box(&mut criterion);
    filter(&mut criterion);
    criterion.final_summary();
}
