//! The depth and scale of the land: a weighted mean over the biomes nearby.

use worldloom_model::{Area, ChunkArea, ChunkPos, Height, Scale};

use crate::SourceSettings;

/// The radius of the blend, in cells.
const REACH: usize = 2;

/// The blended biome depth and scale at each column of density nodes in some chunks.
pub(crate) struct BiomeBlend {
    nodes: Area,
    depths: Vec<f32>,
    scales: Vec<f32>,
}

impl BiomeBlend {
    /// Blends the biomes of `area`. Cells beyond `bounds` repeat the last one inside. `reshape` gives the depth and the
    /// scale that a biome counts with, from its own.
    #[inline(always)]
    pub(crate) fn new(
        settings: &SourceSettings,
        area: ChunkArea,
        bounds: Option<ChunkArea>,
        reshape: impl Fn(f32, f32) -> [f32; 2],
    ) -> Self {
        let nodes = Area::new(area.x * 4, area.z * 4, area.width * 4 + 1, area.depth * 4 + 1);
        let cells = nodes.grow(REACH as u32);
        let known = bounds.map_or(cells, |bounds| cells.intersection(bounds.blocks().coarsen(4)));
        let biomes = settings.biome_source.area(Scale::Quart, known, Height::Surface);
        let [mut own_depths, mut cell_depths, mut cell_scales] = [(); 3].map(|()| Vec::with_capacity(cells.len()));
        for z in cells.z..cells.end_z() {
            let row = &biomes[(z.clamp(known.z, known.end_z() - 1) - known.z) as usize * known.width as usize..];
            for x in cells.x..cells.end_x() {
                let def = settings.biomes.get(row[(x.clamp(known.x, known.end_x() - 1) - known.x) as usize]);
                let [depth, scale] = reshape(def.depth, def.scale);
                own_depths.push(def.depth);
                cell_depths.push(depth);
                cell_scales.push(scale);
            }
        }

        // The sums keep the stride of `cells`, so that each neighbour is one pass over a flat run.
        let stride = cells.width as usize;
        let len = cells.len() - 2 * REACH * (stride + 1);
        let [mut depths, mut scales, mut totals] = [(); 3].map(|()| vec![0.0_f32; len]);
        let centres = &own_depths[REACH * (stride + 1)..][..len];
        for (x, z) in (0..=2 * REACH).flat_map(|x| (0..=2 * REACH).map(move |z| (x, z))) {
            let nearness = 10.0 / ((x.abs_diff(REACH).pow(2) + z.abs_diff(REACH).pow(2)) as f32 + 0.2).sqrt();
            let (depth, scale) = (&cell_depths[z * stride + x..][..len], &cell_scales[z * stride + x..][..len]);
            let own_depth = &own_depths[z * stride + x..][..len];
            for at in 0..len {
                let weight = nearness / (depth[at] + 2.0) * if own_depth[at] > centres[at] { 0.5 } else { 1.0 };
                scales[at] += scale[at] * weight;
                depths[at] += depth[at] * weight;
                totals[at] += weight;
            }
        }
        for at in 0..len {
            scales[at] = scales[at] / totals[at] * 0.9 + 0.1;
            depths[at] = (depths[at] / totals[at] * 4.0 - 1.0) / 8.0;
        }
        Self { nodes: Area { width: cells.width, ..nodes }, depths, scales }
    }

    /// The depth and the scale at a chunk's column of nodes (x, z).
    #[inline(always)]
    pub(crate) fn at(&self, pos: ChunkPos, x: usize, z: usize) -> (f64, f64) {
        let at = self.nodes.index(pos.x * 4 + x as i32, pos.z * 4 + z as i32).expect("the chunk is in the area");
        (self.depths[at].into(), self.scales[at].into())
    }
}
