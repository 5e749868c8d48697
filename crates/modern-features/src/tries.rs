//! Where a placed feature is tried, as far as that follows from the seed without any block.

use worldloom_model::{BlockPos, ChunkPos};

use crate::placement::{Modifier, PlacedFeature};
use crate::random::{Draws, FeatureRandom};

/// A chunk whose decoration may place a feature. Whether it does depends on the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeatureTry {
    /// The chunk that is decorated.
    pub chunk: ChunkPos,
    /// The x and z of the feature's origin. `None` if it is tried several times, since each try moves the later draws.
    pub column: Option<[i32; 2]>,
    /// The y of the origin. `None` also if it goes by the ground.
    pub y: Option<i32>,
}

impl PlacedFeature {
    /// The try that starts from a chunk's `corner`, unless a filter is sure to stop it. `may_be_home` tests the biome
    /// of a column, at a y if that is known.
    pub(crate) fn foresee(
        &self,
        random: &mut FeatureRandom,
        corner: BlockPos,
        mut may_be_home: impl FnMut([i32; 2], Option<i32>) -> bool,
    ) -> Option<FeatureTry> {
        let anywhere = FeatureTry { chunk: corner.chunk(), column: None, y: None };
        let mut column = [corner.x, corner.z];
        let mut y = Some(corner.y);
        for modifier in self.modifiers.iter() {
            match modifier {
                Modifier::Count(count) => match count.draw(random) {
                    ..=0 => return None,
                    1 => {}
                    _ => return Some(anywhere),
                },
                Modifier::Rarity(chance) => random.chance(*chance).then_some(())?,
                Modifier::Biome => may_be_home(column, y).then_some(())?,
                Modifier::InSquare => column = column.map(|at| at + random.next_int(16)),
                Modifier::HeightRange(heights) => y = Some(heights.draw(random)),
                Modifier::Offset { level, upward } => {
                    let [east, up, south] = [level, upward, level].map(|spread| spread.draw(random));
                    column = [column[0] + east, column[1] + south];
                    y = y.map(|y| y + up);
                }
                Modifier::Heightmap(_) | Modifier::Scan { .. } => y = None,
                Modifier::Blocks(_) | Modifier::WaterDepth(_) | Modifier::NearSurface(..) => {}
                Modifier::Fixed(all) => return all.iter().any(|it| it.chunk() == anywhere.chunk).then_some(anywhere),
                Modifier::NoiseCount { .. }
                | Modifier::NoiseThresholdCount { .. }
                | Modifier::CountOnEveryLayer(_)
                | Modifier::CarvingMask => return Some(anywhere),
            }
        }
        Some(FeatureTry { column: Some(column), y, ..anywhere })
    }
}
