//! The last river zoom, the river layer, both smooth layers and the river mixer fused into one step, for large areas.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x32, u8x32};

use super::river_bits::Bits;
use super::smooth::smooth_lanes;
use super::zoom::{parent_area, zoom};
use super::{RiverInitLayer, RiverLayer, RiverMixerLayer, SmoothLayer, ZoomLayer};
use crate::grid::{LANES, OutputRows};
use crate::lanes::{prefetch, splat};
use crate::layer::FillRows;
use crate::node::LayerNode;
use crate::random::Salt;
use crate::{Area, Biome, Grid, Isa, Layer, LayerSeed};

/// The fused river step. Its parents are the biomes before their smooth layer, and the river marks before their last
/// zoom.
pub(crate) struct RiverFinish {
    river: RiverLayer,
    mixer: RiverMixerLayer,
    /// Salts of the biome smooth, river smooth and zoom layers.
    salts: [Salt; 3],
}

impl RiverFinish {
    /// The fused step and its parents, if the layer at `place` and those before it are the game's own.
    pub(crate) fn of(nodes: &[LayerNode], place: usize) -> Option<(Self, [usize; 2])> {
        let mixer = *nodes[place].get::<RiverMixerLayer>()?;
        let smooths = [0, 1].map(|parent| &nodes[nodes[place].parents[parent]]);
        smooths.iter().try_for_each(|node| node.get::<SmoothLayer>().map(drop))?;
        let river = &nodes[smooths[1].parents[0]];
        let zoom = Some(&nodes[*river.parents.first()?]).filter(|node| node.get::<ZoomLayer>().is_some())?;
        let finish = Self { river: *river.get()?, mixer, salts: [smooths[0].salt, smooths[1].salt, zoom.salt] };
        let mut source = zoom;
        while source.get::<ZoomLayer>().is_some() {
            source = &nodes[source.parents[0]];
        }
        let has_two_bits = finish.river == RiverLayer::Borders || source.get::<RiverInitLayer>().is_some();
        has_two_bits.then(|| (finish, [smooths[0].parents[0], zoom.parents[0]]))
    }

    #[inline(always)]
    fn finish<S: Simd>(&self, simd: S, seed: &LayerSeed, [biomes, marks]: [&Grid; 2], mut out: OutputRows) {
        let (area, [for_biomes, for_rivers, _]) = (out.area, self.salts.map(|salt| salt.seed(seed.world)));
        let (rivers, floods) = (Bits::rivers(simd, self.river, &for_rivers, marks, area), self.mixer.floods());
        let (mut drawn, two_rows) = (Bits::new(area), 2 * out.stride);
        for (row, z) in (area.z..area.end_z()).enumerate() {
            let places = out.runs(row);
            let runs = places.len();
            let line =
                |east: i32, south: i32| &Biome::as_bytes(biomes.onward(area.x + east, z + south)).as_chunks().0[..runs];
            let [centre, north, east, west, south] = [line(0, 0), line(0, -1), line(1, 0), line(-1, 0), line(0, 1)];
            let (rivers, drawn) = (&rivers.row(row)[..runs], &mut drawn.row_mut(row)[..runs]);
            for run in 0..runs {
                let mut cells = [u8x32::splat(simd, 0); 5];
                for (cells, line) in cells.iter_mut().zip([centre, north, east, west, south]) {
                    *cells = u8x32::load_array(simd, line[run]);
                }
                // The caller's rows are seldom in the cache.
                prefetch(simd, places[run].as_ptr().wrapping_add(two_rows));
                let [centre, sides @ ..] = cells;
                let (land, draws) = smooth_lanes(centre, sides);
                let flooded = floods.lanes(land, splat(simd, Biome::RIVER));
                let mixed = mask8x32::from_bitmask(simd, rivers[run].into()).select(flooded, land);
                mixed.store_slice(Biome::as_bytes_mut(&mut places[run]));
                drawn[run] = draws.to_bitmask() as u32;
            }
        }
        drawn.each_one(simd, |column, row| {
            let (x, z) = (area.x + column as i32, area.z + row as i32);
            if let Some(place) = out.row(row).get_mut(column) {
                let land = for_biomes.at(x, z).pick(&[biomes.get(x - 1, z), biomes.get(x, z - 1)]);
                let is_river = rivers.row(row)[column / LANES] >> (column % LANES) & 1 == 1;
                *place = select_unpredictable(is_river, floods.get(land).unwrap_or(Biome::RIVER), land);
            }
        });
    }
}

impl FillRows for RiverFinish {
    fn fill_rows(&self, level: Level, seed: &LayerSeed, parents: &[&Grid], out: OutputRows) {
        let marks = &mut Grid::default();
        marks.reset(out.area.grow(2));
        zoom::<false>(&self.salts[2].seed(seed.world), parents[1], marks, self.river.mask());
        dispatch!(level, simd => self.finish(simd, seed, [parents[0], marks], out));
    }
}

impl Layer for RiverFinish {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let Isa::Vector(level) = seed.isa else { unreachable!("the plain twins take no shortcuts") };
        self.fill_rows(level, seed, parents, out.rows());
    }

    fn parents(&self) -> usize {
        2
    }

    fn needs(&self, parent: usize, area: Area) -> Area {
        if parent == 0 { area.grow(1) } else { parent_area(area.grow(2)) }
    }
}
