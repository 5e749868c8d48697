//! The surface of the mesas: red sand, bands of terracotta, and the spires of a bryce.

use std::f64::consts::PI;

use worldloom_model::{BiomeDef, Block, BlockKind, BlockPos, SurfaceKind};
use worldloom_noise::{JavaRandom, Permutation};

use super::column::{Covering, SurfaceColumn};
use crate::settings::TerrainRules;

const BANDS: usize = 64;
const WHITE: Block = Block::STAINED_CLAY;
const ORANGE: Block = Block::STAINED_CLAY.with_data(1);
const YELLOW: Block = Block::STAINED_CLAY.with_data(4);
const LIGHT_GRAY: Block = Block::STAINED_CLAY.with_data(8);
const BROWN: Block = Block::STAINED_CLAY.with_data(12);
const RED: Block = Block::STAINED_CLAY.with_data(14);

/// The bands and noises that all the mesas of a world share.
pub(super) struct Mesa {
    bands: [Block; BANDS],
    band_shift: Permutation,
    spires: [Permutation; 4],
    spire_roof: Permutation,
    /// How many blocks of stone in a column the bands can take.
    band_depth: i32,
    /// How many the bands of a bryce can take.
    spire_band_depth: i32,
}

impl Mesa {
    pub(super) fn new(seed: i64, rules: &TerrainRules) -> Self {
        let mut random = JavaRandom::new(seed);
        let band_shift = Permutation::draw(&mut random);
        let bands = draw_bands(&mut random);
        // PARITY: the spires take the seed of the last world that had a bryce, which is 0 in a game that has just started.
        let mut random = JavaRandom::new(0);
        let spires = [(); 4].map(|()| Permutation::draw(&mut random));
        let spire_roof = Permutation::draw(&mut random);
        let (band_depth, spire_band_depth) = (rules.band_depth, rules.spire_band_depth);
        Self { bands, band_shift, spires, spire_roof, band_depth, spire_band_depth }
    }

    /// Covers a column. `noise` is the surface noise, and `depth` the depth of soil that it gives.
    pub(super) fn cover(&self, mut column: SurfaceColumn, def: &BiomeDef, noise: f64, depth: i32) {
        let has_spires = def.surface == SurfaceKind::MesaSpires;
        if has_spires {
            column.raise(self.spire_top(column.pos(), noise));
        }
        // PARITY: the game passes x for both coordinates.
        let along = f64::from(column.mirrored_pos().x) / 512.0;
        let shift = (self.band_shift.early_simplex(along, along) * 2.0 + 0.5).floor() as i32;
        let mut clay = Clay {
            bands: &self.bands,
            shift,
            def,
            depth,
            is_unbanded: libm::cos(noise / 3.0 * PI) > 0.0,
            stone_left: if has_spires { self.spire_band_depth } else { self.band_depth },
            left: None,
            is_under_sand: false,
        };
        column.cover(&mut clay);
    }

    /// One above the top of the spire in a column, or 0.
    fn spire_top(&self, pos: BlockPos, noise: f64) -> i32 {
        let (x, z) = (f64::from(pos.x), f64::from(pos.z));
        let octave = |(table, size): (&Permutation, f64)| table.early_simplex(x * 0.25 / size, z * 0.25 / size) * size;
        let spires: f64 = self.spires.iter().zip([1.0, 2.0, 4.0, 8.0]).map(octave).sum();
        let strength = spires.min(noise.abs());
        if strength <= 0.0 {
            return 0;
        }
        let roof = (self.spire_roof.early_simplex(x / 512.0, z / 512.0).abs() * 50.0).ceil() + 14.0;
        ((strength * strength * 2.5).min(roof) + 64.0) as i32
    }
}

fn draw_bands(random: &mut JavaRandom) -> [Block; BANDS] {
    let mut bands = [Block::HARDENED_CLAY; BANDS];
    let mut paint = |place: i32, block| bands.get_mut(place as usize).into_iter().for_each(|band| *band = block);
    let mut place = 0;
    while place < BANDS as i32 {
        place += random.next_int(5) + 1;
        paint(place, ORANGE);
        place += 1;
    }
    for (thinnest, block) in [(1, YELLOW), (2, BROWN), (1, RED)] {
        for _ in 0..random.next_int(4) + 2 {
            let thickness = random.next_int(3) + thinnest;
            let bottom = random.next_int(BANDS as i32);
            (bottom..bottom + thickness).for_each(|place| paint(place, block));
        }
    }
    let mut place = 0;
    for _ in 0..random.next_int(3) + 3 {
        place += random.next_int(16) + 4;
        if place >= BANDS as i32 {
            break;
        }
        paint(place, WHITE);
        if random.next_bool() {
            paint(place - 1, LIGHT_GRAY);
        }
        if place < BANDS as i32 - 1 && random.next_bool() {
            paint(place + 1, LIGHT_GRAY);
        }
    }
    bands
}

/// The terracotta of one column.
struct Clay<'a> {
    bands: &'a [Block; BANDS],
    shift: i32,
    def: &'a BiomeDef,
    depth: i32,
    /// Whether the top block is plain terracotta, or coarse dirt in a wood.
    is_unbanded: bool,
    /// How much more stone the column may change.
    stone_left: i32,
    /// How much more terracotta goes on this stretch of rock; `None` in the air.
    left: Option<i32>,
    is_under_sand: bool,
}

impl Clay<'_> {
    #[inline]
    fn band(&self, y: i32) -> Block {
        self.bands[(y + self.shift).rem_euclid(BANDS as i32) as usize]
    }

    /// Starts a stretch of rock, and gives its first block.
    fn start_surface(&mut self, y: i32, sea_level: i32) -> Block {
        self.left = Some(self.depth + (y - sea_level).max(0));
        self.is_under_sand = false;
        if y < sea_level - 1 {
            return match self.def.filler.kind() {
                _ if self.depth <= 0 => Block::STONE,
                BlockKind::STAINED_CLAY => ORANGE,
                _ => self.def.filler,
            };
        }
        if self.def.surface == SurfaceKind::WoodedMesa && y > 86 + self.depth * 2 {
            return if self.is_unbanded { Block::COARSE_DIRT } else { Block::GRASS };
        }
        if y <= sea_level + 3 + self.depth {
            self.is_under_sand = true;
            return self.def.top;
        }
        match y {
            64..128 if self.is_unbanded => Block::HARDENED_CLAY,
            64..128 => self.band(y),
            _ => ORANGE,
        }
    }
}

impl Covering for Clay<'_> {
    #[inline]
    fn meet_air(&mut self) {
        self.left = None;
    }

    #[inline]
    fn meet_stone(&mut self, y: i32, column: &mut SurfaceColumn) {
        if self.stone_left == 0 {
            return;
        }
        self.stone_left -= 1;
        match self.left {
            None => column.set(y, self.start_surface(y, column.sea_level)),
            Some(..=0) => {}
            Some(left) => {
                self.left = Some(left - 1);
                column.set(y, if self.is_under_sand { ORANGE } else { self.band(y) });
            }
        }
    }

    #[inline]
    fn is_spent(&self) -> bool {
        self.stone_left == 0 || self.left.is_some_and(|left| left <= 0)
    }
}
