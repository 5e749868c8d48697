//! The layers' kernels beside their plain twins, and the small queries that chunks and searches make.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use worldloom_layers::*;

fn stock(minor: u8) -> LayerStack {
    LayerStack::stock(&WorldOptions::new(Game::java(1, minor, 0), 0)).expect("these games have layers")
}

/// Each figure includes the layers before the one that it names.
fn kernels(criterion: &mut Criterion) {
    let (stack, area) = (stock(16), Area::new(0, 0, 512, 256));
    let mut group = criterion.benchmark_group("up to");
    group.throughput(Throughput::Elements(area.len() as u64));
    for name in ["add_island_1", "river_zoom_6", "river_smooth", "river_mixer", "ocean_mixer", "voronoi_zoom"] {
        for isa in [Isa::Scalar, Isa::detect()] {
            let biomes = stack.seed_with(42, isa);
            group.bench_function(format!("{name}/{}", isa.name()), |bencher| bencher.iter(|| biomes.layer(name, area)));
        }
    }
}

fn small_queries(criterion: &mut Criterion) {
    for minor in [6, 16] {
        let (biomes, mut x) = (stock(minor).seed(42), 0);
        for (scale, size) in [(Scale::Quart, 1), (Scale::Quart, 37), (Scale::Block, 128)] {
            criterion.bench_function(&format!("java-1.{minor}/{size} by {size} at 1:{scale}"), |bencher| {
                bencher.iter(|| {
                    x = (x + 997) % 1_000_000;
                    biomes.area(scale, Area::new(x, -x, size, size), Height::Surface)
                });
            });
        }
    }
}

fn sieve(criterion: &mut Criterion) {
    let sieve = stock(6).sieve(BiomeSet::of(&[Biome::MUSHROOM_FIELDS]));
    criterion.bench_function("sieve/10,000 seeds", |bencher| {
        bencher.iter(|| sieve.retain(black_box(&mut (0..10_000).collect()), Area::new(0, 0, 1, 1)));
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    kernels(&mut criterion);
    small_queries(&mut criterion);
    sieve(&mut criterion);
    criterion.final_summary();
}
