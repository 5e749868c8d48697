//! A chunk is a pure function of the game, the options and the seed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use worldloom_levelsource::Level;
use worldloom_model::{Chunk, ChunkArea, ChunkPos, Dimension, Game, Stage};
use worldloom_noise::simd::Isa;
use worldloom_world::{World, WorldBuilder, WorldError};

fn java() -> WorldBuilder {
    World::builder().game(Game::java(1, 6, 4)).seed(404)
}

fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn lit(world: &World, area: ChunkArea) -> Vec<Chunk> {
    world.chunks(area).unwrap().stage(Stage::Lit).collect().unwrap()
}

/// A few chunks on the east edge of the spawn area, where the game's order meets the four passes.
fn seam(world: &World) -> ChunkArea {
    let spawn = world.spawn().chunk();
    ChunkArea::new(spawn.x + 11, spawn.z - 9, 3, 2)
}

#[test]
fn a_chunk_is_the_same_for_any_area_thread_count_and_simd_level() {
    let world = java().build().unwrap();
    let area = seam(&world);
    let expected = on_threads(1, || lit(&world, area));
    assert_eq!(expected.len(), area.len());

    let wider = on_threads(3, || lit(&world, ChunkArea::new(area.x - 3, area.z - 10, 9, 15)));
    assert!(wider.into_iter().filter(|chunk| area.contains(chunk.pos)).eq(expected.iter().cloned()));
    for chunk in expected.iter().rev() {
        assert!(*world.chunk(chunk.pos).unwrap() == *chunk, "one at a time, {}", chunk.pos);
    }
    for isa in Isa::available() {
        assert!(on_threads(2, || lit(&java().isa(isa).build().unwrap(), area)) == expected, "{}", isa.name());
    }
}

#[test]
fn tall_land_is_the_same_for_any_area_and_simd_level() {
    let builder = java().game(Game::java(1, 8, 9)).world_type(worldloom_model::WorldType::Amplified);
    let area = ChunkArea::new(300, -77, 2, 2);
    let expected = lit(&builder.clone().isa(Isa::Scalar).build().unwrap(), area);
    let wider = lit(&builder.build().unwrap(), area.grow(2));
    assert!(wider.into_iter().filter(|chunk| area.contains(chunk.pos)).eq(expected));
}

#[test]
fn a_wide_area_comes_in_rows_and_agrees_across_its_strips() {
    let world = java().dimension(Dimension::End).build().unwrap();
    let area = ChunkArea::new(-100, -1, 210, 2);
    let chunks = world.chunks(area).unwrap().collect().unwrap();
    assert!(chunks.iter().map(|chunk| chunk.pos).eq(area.positions()));

    let world = java().build().unwrap();
    let (area, border) = (ChunkArea::new(1000, 500, 90, 1), ChunkArea::new(1087, 500, 2, 1));
    let wide = world.chunks(ChunkArea { width: 100, ..area }).unwrap().in_strips().collect().unwrap();
    let narrow = world.chunks(border).unwrap().collect().unwrap();
    assert!(wide.into_iter().filter(|chunk| border.contains(chunk.pos)).eq(narrow));
}

#[test]
fn the_rim_holds_every_chunk_of_the_windows_that_ran() {
    let world = java().build().unwrap();
    for area in [seam(&world), ChunkArea::new(-301, 77, 2, 3)] {
        let job = world.chunks(area).unwrap().stage(Stage::Lit).with_rim();
        let saved: BTreeMap<ChunkPos, Chunk> =
            job.collect().unwrap().into_iter().map(|chunk| (chunk.pos, chunk)).collect();
        assert_eq!(saved.len(), job.len());
        assert!(saved.keys().all(|pos| job.contains(*pos)));
        assert!(lit(&world, area).iter().all(|chunk| saved[&chunk.pos] == *chunk));
        for chunk in saved.values() {
            assert!(!chunk.populated || Level::positions(chunk.pos).iter().all(|pos| saved.contains_key(pos)));
            let touched = Level::positions(chunk.pos.offset(-1, -1))
                .iter()
                .any(|pos| saved.get(pos).is_some_and(|first| first.populated));
            assert!(touched && chunk.light.is_some(), "{}", chunk.pos);
        }
    }
}

#[test]
fn a_finite_world_ends_at_its_bounds() {
    let world = World::builder().seed(7).build().unwrap();
    assert!(world.has_chunk(ChunkPos::new(-27, 26)) && !world.has_chunk(ChunkPos::new(27, 0)));
    assert!(world.chunk(ChunkPos::new(0, -28)).is_none());
    assert!(matches!(world.chunks(ChunkArea::new(20, 0, 8, 1)), Err(WorldError::PastBorder { .. })));

    let corner = ChunkArea::new(25, -27, 2, 2);
    let with_margin = World::builder().seed(7).ocean_margin(2).build().unwrap();
    let inside = |world: &World| world.chunks(corner).unwrap().collect().unwrap();
    assert!(inside(&world) == inside(&with_margin));
    assert!(with_margin.chunk(ChunkPos::new(28, -29)).is_some_and(|chunk| chunk.populated));
}

#[test]
fn a_job_reports_progress_and_stops_when_told() {
    let world = java().build().unwrap();
    let (stop, seen) = (AtomicBool::new(false), AtomicUsize::new(0));
    let job = world.chunks(ChunkArea::new(500, 0, 2, 1000)).unwrap().cancel_on(&stop).on_progress(|done, total| {
        assert_eq!(total, 2000);
        seen.store(done, Ordering::Relaxed);
        stop.store(done > 0, Ordering::Relaxed);
    });
    assert!(matches!(job.collect(), Err(WorldError::Cancelled)));
    assert!((1..100).contains(&seen.load(Ordering::Relaxed)));
}
