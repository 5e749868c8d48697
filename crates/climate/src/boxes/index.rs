//! The surface boxes as a table.
//!
//! The surface boxes tile one large box of the five noises without gap or overlap, and have few distinct ends. So the
//! nearest is the one that holds the point, once the point is moved into the large box: a look-up by band.

use worldloom_model::Biome;

use super::BiomeBox;
use crate::channel::{Channel, Climate, Span};
use crate::estimate::POINTS;

/// The bands of one noise.
pub(crate) struct NoiseBands {
    pub(crate) channel: Channel,
    /// The range from the lowest box end to the highest.
    pub(crate) hull: Span,
    /// The box ends inside `hull`, ascending.
    pub(crate) edges: Vec<i32>,
    /// For each edge, the middle of the readings that are truncated to it. Padded with infinities.
    pub(crate) edge_lanes: [f32; POINTS],
    /// The step in the table index for one band of this noise.
    pub(crate) stride: usize,
}

impl NoiseBands {
    /// The lowest and the highest band that hold `value`.
    #[inline]
    fn bands(&self, value: i32) -> (usize, usize) {
        let lowest = self.edges.iter().filter(|&&edge| edge < value).count();
        (lowest, lowest + usize::from(self.edges.get(lowest) == Some(&value)))
    }
}

pub(crate) struct SurfaceIndex {
    pub(crate) axes: [NoiseBands; 5],
    biomes: Vec<Biome>,
}

impl SurfaceIndex {
    pub(super) fn new(surface: &[BiomeBox]) -> Self {
        let top = || surface.iter().filter(|it| it.span(Channel::Depth).max == 0);
        let mut cells = 1;
        let axes = Channel::NOISES.map(|channel| {
            let mut edges = Vec::new();
            for end in top().flat_map(|it| [it.span(channel).min, it.span(channel).max]) {
                if let Err(place) = edges.binary_search(&end) {
                    edges.insert(place, end);
                }
            }
            let stride = cells;
            cells *= edges.len() - 1;
            let hull = Span::new(edges.remove(0), edges.pop().expect("a box has two ends"));
            let mut edge_lanes = [f32::INFINITY; POINTS];
            edges
                .iter()
                .enumerate()
                .for_each(|(lane, &edge)| edge_lanes[lane] = edge as f32 + 0.5_f32.copysign(edge as f32));
            assert!(!edges.contains(&0), "twice as many readings are truncated to 0 as to any other number");
            NoiseBands { channel, hull, edges, edge_lanes, stride }
        });
        let mut biomes = vec![Biome::THE_VOID; cells];
        for it in top() {
            paint(&axes, it, &mut biomes);
        }
        Self { axes, biomes }
    }

    /// Whether a box lies within the surface boxes on every noise.
    pub(crate) fn encloses(&self, it: &BiomeBox) -> bool {
        self.axes.iter().all(|axis| axis.hull.union(it.span(axis.channel)) == axis.hull)
    }

    /// The biome at one index of the table.
    #[inline]
    pub(crate) fn biome(&self, place: usize) -> Biome {
        self.biomes[place]
    }

    /// The biome of the table cells from index `low` to index `high`, which lie `edges` band edges apart. `None` if
    /// they may hold more than one biome.
    #[inline]
    pub(crate) fn only_biome(&self, low: usize, high: usize, edges: usize) -> Option<Biome> {
        let biome = self.biomes[low];
        (edges <= 1 && biome == self.biomes[high]).then_some(biome)
    }

    /// The squared distance to the nearest surface box, and its biome unless another's may be as near.
    #[inline]
    pub(crate) fn nearest(&self, climate: Climate) -> (i64, Option<Biome>) {
        let depth = i64::from(climate[Channel::Depth]);
        let mut distance = depth.abs().min((depth - i64::from(Climate::UNIT)).abs()).pow(2);
        let (mut low, mut high, mut edges) = (0, 0, 0);
        for axis in &self.axes {
            let value = climate[axis.channel];
            let (lowest, highest) = axis.bands(value);
            distance += axis.hull.gap_to(value).pow(2);
            low += lowest * axis.stride;
            high += highest * axis.stride;
            edges += highest - lowest;
        }
        (distance, self.only_biome(low, high, edges))
    }
}

/// Writes a box's biome to every cell that it covers. `cells` starts where the later axes have placed it.
fn paint(axes: &[NoiseBands], it: &BiomeBox, cells: &mut [Biome]) {
    let Some((axis, inner)) = axes.split_last() else {
        debug_assert_eq!(cells[0], Biome::THE_VOID, "surface boxes must not overlap");
        cells[0] = it.biome;
        return;
    };
    let span = it.span(axis.channel);
    for band in axis.bands(span.min).1..=axis.bands(span.max).0 {
        paint(inner, it, &mut cells[band * axis.stride..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BiomeBoxes, releases};

    #[test]
    fn the_surface_boxes_leave_no_gap() {
        for game in releases() {
            assert!(!BiomeBoxes::of(game).unwrap().index.biomes.contains(&Biome::THE_VOID), "{game}");
        }
    }
}
