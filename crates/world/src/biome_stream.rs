//! Streaming the biomes of an area.

use rayon::prelude::*;
use worldloom_model::{Area, Biome, BiomeSource, Height, Scale};

/// The rows of a strip: as deep as the layers' tiles.
const ROWS: u32 = 256;
/// The most cells that a strip of several rows holds.
const MOST_CELLS: u32 = 16 << 20;

/// Hands over the biomes of `area`, given in cells of `scale`, in strips of whole rows from north to south.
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
    let mut strips = area.tiles(area.width, rows);
    if threads == 1 {
        // One buffer stays in the cache better than two.
        let mut cells = Vec::new();
        return strips.try_for_each(|strip| {
            cells.resize(strip.len(), Biome::OCEAN);
            source.fill(scale, strip, y, &mut cells);
            consume(strip, &cells)
        });
    }
    let (mut made, mut making) = (Batch::new(), Batch::new());
    loop {
        making.resize_with(threads, Default::default);
        making.retain_mut(|(strip, _)| strips.next().map(|next| *strip = next).is_some());
        if made.is_empty() && making.is_empty() {
            return Ok(());
        }
        // The last batch is consumed while the next is made.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                making.par_iter_mut().for_each(|(strip, cells)| {
                    cells.resize(strip.len(), Biome::OCEAN);
                    source.fill(scale, *strip, y, cells);
                });
            });
            made.iter().try_for_each(|(strip, cells)| consume(*strip, cells))
        })?;
        std::mem::swap(&mut made, &mut making);
    }
}

type Batch = Vec<(Area, Vec<Biome>)>;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::World;

    #[test]
    fn strips_join_up_to_the_area() {
        let (world, area) = (World::builder().seed(7).build().unwrap(), Area::new(-20, -700, 33, 1400));
        let mut streamed = Vec::new();
        let keep = |_, cells: &[Biome]| {
            streamed.extend_from_slice(cells);
            Ok::<(), ()>(())
        };
        stream_biomes(world.biome_source(), Scale::Quart, area, Height::Surface, keep).unwrap();
        assert_eq!(streamed, world.biome_source().area(Scale::Quart, area, Height::Surface));
    }
}
