//! Streaming the biomes of an area.

use worldloom_model::{Area, Biome, BiomeSource, Height, Scale};

use crate::OrderedJobs;

/// The most rows in a strip: the depth of the layers' tiles.
const ROWS: u32 = 256;
/// The most cells that a strip of several rows holds.
const MOST_CELLS: u32 = 16 << 20;

/// Streams the biomes of `area`, given in cells of `scale`, to `consume` in strips of whole rows from north to south.
///
/// The strips are made on the current `rayon` pool, one for each thread at a time, so memory is flat.
pub fn stream_biomes<E>(
    source: &dyn BiomeSource,
    scale: Scale,
    area: Area,
    y: Height,
    mut consume: impl FnMut(Area, &[Biome]) -> Result<(), E>,
) -> Result<(), E> {
    if area.is_empty() {
        return Ok(());
    }
    let threads = rayon::current_num_threads();
    let rows = (MOST_CELLS / area.width).clamp(1, ROWS).min(area.depth.div_ceil(threads as u32));
    let make = |strip: Area, mut cells: Vec<Biome>| {
        if cells.len() != strip.len() {
            return (strip, source.area(scale, strip, y));
        }
        source.fill(scale, strip, y, &mut cells);
        (strip, cells)
    };
    OrderedJobs::scope(threads, |mut jobs| {
        // A buffer that is used again stays in the cache.
        let mut spare = Vec::new();
        for strip in area.tiles(area.width, rows) {
            let cells = std::mem::take(&mut spare);
            if let Some((strip, cells)) = jobs.push(move || make(strip, cells)) {
                consume(strip, &cells)?;
                spare = cells;
            }
        }
        jobs.try_for_each(|(strip, cells)| consume(strip, &cells))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::World;

    fn pool(threads: usize) -> rayon::ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
    }

    #[test]
    fn strips_join_up_to_the_area() {
        let (world, area) = (World::builder().seed(7).build().unwrap(), Area::new(-20, -700, 33, 1400));
        let stream = || {
            let mut streamed = Vec::new();
            let keep = |_, cells: &[Biome]| {
                streamed.extend_from_slice(cells);
                Ok::<(), ()>(())
            };
            stream_biomes(world.biome_source(), Scale::Quart, area, Height::Surface, keep).unwrap();
            streamed
        };
        let whole = world.biome_source().area(Scale::Quart, area, Height::Surface);
        assert_eq!(stream(), whole);
        for threads in 1..=3 {
            assert_eq!(pool(threads).install(stream), whole, "on {threads} threads");
        }
    }

    #[test]
    fn the_consumers_error_ends_the_stream() {
        let (world, area) = (World::builder().seed(7).build().unwrap(), Area::new(0, 0, 8, 10 * ROWS));
        let mut handed = 0;
        let fail = |strip: Area, _: &[Biome]| {
            handed += 1;
            if strip.z == 0 { Ok(()) } else { Err("full") }
        };
        let result = pool(2).install(|| stream_biomes(world.biome_source(), Scale::Quart, area, Height::Surface, fail));
        assert_eq!((result, handed), (Err("full"), 2));
    }
}
