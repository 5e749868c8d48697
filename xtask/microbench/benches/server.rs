//! What a server pays for single chunks.

use criterion::{Criterion, criterion_group, criterion_main};
use worldloom_model::{ChunkArea, ChunkPos, Game};
use worldloom_world::World;

fn world() -> World {
    World::builder().game(Game::java(1, 6, 4)).seed(42).build().expect("the options are the defaults")
}

fn single_chunks(criterion: &mut Criterion) {
    let (far, mut x) = (world(), 1000);
    criterion.bench_function("a cold chunk", |bencher| {
        bencher.iter(|| {
            x += 37;
            far.chunk(ChunkPos::new(x, 1000))
        });
    });
    criterion.bench_function("a new world's first chunk at its spawn", |bencher| {
        bencher.iter(|| {
            let world = world();
            world.chunk(world.spawn().chunk())
        });
    });
    criterion.bench_function("a step east, which brings 21 chunks into view", |bencher| {
        bencher.iter(|| {
            x += 1;
            ChunkArea::new(x, 2000, 1, 21).positions().filter_map(|pos| far.chunk(pos)).count()
        });
    });
}

criterion_group!(benches, single_chunks);
criterion_main!(benches);
