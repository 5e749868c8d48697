//! The noise kernels beside their plain twins.

use std::hint::black_box;

use criterion::Criterion;
use fearless_simd::{Level, dispatch};
use worldloom_noise::simd::Isa;
use worldloom_noise::{Axis, Coordinates, JavaRandom, PerlinEstimate, PerlinNoise, PerlinSimplexNoise};

fn perlin(octaves: usize) -> PerlinNoise {
    PerlinNoise::new(&mut JavaRandom::new(42), octaves, Coordinates::Wrapped)
}

/// One limit noise at the nodes of 4 × 4 chunks.
fn density(criterion: &mut Criterion) {
    let (noise, level, mut values) = (perlin(16), Level::new(), vec![0.0; 16 * 17 * 16]);
    let [across, up] = [16, 17].map(|len| Axis::new(0, len, 684.412));
    criterion
        .bench_function("density/exact", |bencher| bencher.iter(|| noise.fill_3d(across, up, across, &mut values)));
    criterion.bench_function("density/estimate", |bencher| {
        bencher.iter(|| {
            dispatch!(level, simd => {
                let estimate = PerlinEstimate::new(&noise, across, up, across).expect("this is not the Far Lands");
                for row in 0..16 * 17 * 2 {
                    black_box(estimate.row(simd, 0..16, [row / 34, row % 17, row / 17 % 2]));
                }
            });
        });
    });
}

/// The depth of one chunk's soil.
fn surface(criterion: &mut Criterion) {
    let (noise, level, step, mut values) = (perlin(4), Level::new(), 1.0 / 16.0, [0.0; 256]);
    let (side, flat) = (Axis::new(32, 16, step), Axis::new(0, 1, step));
    criterion.bench_function("surface/grid", |bencher| bencher.iter(|| noise.fill_3d(side, side, flat, &mut values)));
    criterion.bench_function("surface/sheet", |bencher| {
        bencher.iter(|| dispatch!(level, _simd => noise.upright_sheet(black_box([32, 32]), step)));
    });
}

/// The temperature of one Beta chunk.
fn simplex(criterion: &mut Criterion) {
    let (noise, mut values) = (PerlinSimplexNoise::new(&mut JavaRandom::new(42), 4, 0.025, 0.25), [0.0; 256]);
    let side: Vec<_> = (0..16).map(f64::from).collect();
    for isa in [Isa::Scalar, Isa::detect()] {
        let name = format!("simplex/{}", isa.name());
        criterion.bench_function(&name, |bencher| bencher.iter(|| noise.fill(isa, &side, &side, &mut values)));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for bench in [density, surface, simplex] {
        bench(&mut criterion);
    }
    criterion.final_summary();
}
