//! The End from Java 1.9: a central circle, and beyond it thresholds on the height of the islands.

mod sieve;

use fearless_simd::dispatch;
use worldloom_model::{Area, Biome, BiomeSource, Height, Scale, WorldOptions};
use worldloom_noise::batch::lanes_of;
use worldloom_noise::simd::Isa;
use worldloom_noise::{JavaRandom, MersenneTwister, Permutation};

use self::sieve::IslandPrefilter;
use crate::estimate::POINTS;
use crate::grid::{QuartGrid, Quarts};
use crate::versions::{END, EndRules, Seeding};
use crate::zoom::Zoom;

/// The square of the central circle's radius, in chunks. No outer island stands within it.
const CIRCLE: i64 = 64 * 64;

/// An island stands where its noise is below this.
const ISLAND_BELOW: f32 = -0.9;

/// How many chunks away the game looks for islands.
const SEARCHED: i32 = 12;

/// How many chunks an island's height reaches. The gentlest island falls 9 for each half chunk, so it lifts no chunk
/// above the lowest threshold that is more than this far to its west or north, or one less to its east or south.
const REACH: i32 = 7;

/// The End's biomes in Java from 1.9 and in Bedrock.
///
/// Bedrock itself, like Java before 1.13, stores `the_end` everywhere. There the four outer biomes are labels for the
/// height of the islands, which is real.
pub struct End {
    rules: EndRules,
    islands: Permutation,
    sieve: IslandPrefilter,
    zoom: Zoom,
    isa: Isa,
}

/// The height that an island of this steepness gives the cell (x, z) from its centre.
#[inline]
fn offer(steepness: f32, x: i32, z: i32) -> f32 {
    100.0 - steepness * (x as f32 * x as f32 + z as f32 * z as f32).sqrt()
}

fn in_circle(x: i32, z: i32) -> bool {
    (i64::from(x).pow(2)).saturating_add(i64::from(z).pow(2)) <= CIRCLE
}

impl End {
    /// The End of these options, if their game gives it outer islands.
    pub fn new(options: &WorldOptions) -> Option<Self> {
        let rules = *END.get(options.game)?;
        // The game seeds the terrain's noises first, so their RNG calls are skipped.
        let islands = match rules.seeding {
            Seeding::Java => {
                let mut random = JavaRandom::new(options.seed);
                random.skip(17_292);
                Permutation::draw(&mut random)
            }
            Seeding::Bedrock => {
                let mut random = MersenneTwister::new(options.seed as u32);
                random.skip(10_360);
                Permutation::draw(&mut random)
            }
        };
        Some(Self {
            rules,
            sieve: IslandPrefilter::new(&islands),
            islands,
            zoom: Zoom::new(rules.zoom, options.seed),
            isa: Isa::detect(),
        })
    }

    /// This world, computed with another instruction set.
    #[must_use]
    pub(crate) fn with_isa(self, isa: Isa) -> Self {
        Self { isa, ..self }
    }

    /// The zoom that maps the End's blocks to quarts (4×4 biome cells).
    pub fn zoom(&self) -> &Zoom {
        &self.zoom
    }

    /// The permutation table of the noise that places the islands.
    pub fn island_noise(&self) -> &Permutation {
        &self.islands
    }

    /// The height of the islands in the 8-block cell (x, z), from -100 to 80. It is NaN in the far rings of void.
    pub fn height(&self, x: i32, z: i32) -> f32 {
        let mut height = self.central_height(x, z);
        for b in z / 2 - SEARCHED..=z / 2 + SEARCHED {
            for a in x / 2 - SEARCHED..=x / 2 + SEARCHED {
                if let Some(steepness) = self.island(a, b) {
                    raise(
                        &mut height,
                        offer(steepness, x.wrapping_sub(a.wrapping_mul(2)), z.wrapping_sub(b.wrapping_mul(2))),
                    );
                }
            }
        }
        height.clamp(-100.0, 80.0)
    }

    /// [`height`](Self::height) of each of some cells. Those that lie close together share one search for islands.
    pub fn heights(&self, cells: &[[i32; 2]]) -> Vec<f32> {
        let mut heights = Vec::with_capacity(cells.len());
        let mut islands = Vec::new();
        for close in cells.chunk_by(|a, b| (0..2).all(|axis| a[axis] >> 4 == b[axis] >> 4)) {
            let [across, along] = [0, 1].map(|axis| {
                let chunks = close.iter().map(|cell| cell[axis] / 2);
                chunks.clone().min().unwrap_or(0) - SEARCHED..=chunks.max().unwrap_or(0) + SEARCHED
            });
            islands.clear();
            for b in along {
                for first in across.clone().step_by(POINTS) {
                    islands.extend(self.islands_from(first, b).map(|(a, steepness)| (a, b, steepness)));
                }
            }
            for &[x, z] in close {
                let mut height = self.central_height(x, z);
                for &(a, b, steepness) in &islands {
                    if (a - x / 2).abs().max((b - z / 2).abs()) <= SEARCHED {
                        raise(&mut height, offer(steepness, x - 2 * a, z - 2 * b));
                    }
                }
                heights.push(height.clamp(-100.0, 80.0));
            }
        }
        heights
    }

    /// The x and the steepness of each island at the [`POINTS`] chunks from (`first`, `b`) eastward.
    #[inline]
    fn islands_from(&self, first: i32, b: i32) -> impl Iterator<Item = (i32, f32)> {
        let candidates = match self.isa {
            Isa::Vector(level) => dispatch!(level, simd => self.sieve.candidates(simd, first, b)),
            Isa::Scalar => u16::MAX,
        };
        lanes_of(candidates.into())
            .filter_map(move |lane| Some((first + lane as i32, self.island(first + lane as i32, b)?)))
    }

    /// The biome of a chunk outside the central circle, from the [`height`](Self::height) of its cell (1, 1).
    #[inline]
    pub fn outer_biome(height: f32) -> Biome {
        // NaN fails every test.
        let biome = if height < -20.0 { Biome::SMALL_END_ISLANDS } else { Biome::END_BARRENS };
        let biome = if height >= 0.0 { Biome::END_MIDLANDS } else { biome };
        if height > 40.0 { Biome::END_HIGHLANDS } else { biome }
    }

    #[inline]
    fn central_height(&self, x: i32, z: i32) -> f32 {
        // PARITY: from 1.14 the sum wraps, and the root of a negative sum is NaN.
        let squared = match self.rules.rings {
            true => x.wrapping_mul(x).wrapping_add(z.wrapping_mul(z)) as f32,
            false => x as f32 * x as f32 + z as f32 * z as f32,
        };
        100.0 - 8.0 * squared.sqrt()
    }

    /// The steepness of the island at a chunk's corner, if one stands there.
    #[inline]
    fn island(&self, a: i32, b: i32) -> Option<f32> {
        let stands = !in_circle(a, b) && self.islands.simplex(a.into(), b.into()) < ISLAND_BELOW.into();
        stands.then(|| ((a as f32).abs() * 3439.0 + (b as f32).abs() * 147.0) % 13.0 + 9.0)
    }

    /// The biomes of chunks that are `step` apart. Each island is found once, and raises the chunks that it reaches.
    fn chunks(&self, [x, z]: [i32; 2], step: i32, width: usize, depth: usize) -> Vec<Biome> {
        let along = |first: i32, count: usize| (0..count as i32).map(|steps| first + steps * step).collect::<Vec<_>>();
        let (xs, zs) = (along(x, width), along(z, depth));
        let mut heights = Vec::with_capacity(width * depth);
        for z in &zs {
            heights.extend(xs.iter().map(|x| self.central_height(2 * x + 1, 2 * z + 1)));
        }

        let reached = |chunks: &[i32], island: i32| {
            chunks.partition_point(|&at| at < island - REACH)..chunks.partition_point(|&at| at < island + REACH)
        };
        for b in z + 1 - REACH..=zs[depth - 1] + REACH {
            let rows = reached(&zs, b);
            for first in (x + 1 - REACH..=xs[width - 1] + REACH).step_by(POINTS).filter(|_| !rows.is_empty()) {
                for (a, steepness) in self.islands_from(first, b) {
                    let columns = reached(&xs, a);
                    for row in rows.clone() {
                        for (x, height) in xs[columns.clone()].iter().zip(&mut heights[row * width..][columns.clone()])
                        {
                            raise(height, offer(steepness, 2 * (x - a) + 1, 2 * (zs[row] - b) + 1));
                        }
                    }
                }
            }
        }

        let mut biomes: Vec<_> = heights.into_iter().map(Self::outer_biome).collect();
        for (&z, line) in zs.iter().zip(biomes.chunks_mut(width)).filter(|(z, _)| in_circle(0, **z)) {
            xs.iter().zip(line).filter(|(x, _)| in_circle(**x, z)).for_each(|(_, biome)| *biome = Biome::THE_END);
        }
        biomes
    }
}

/// Unlike `f32::max`, this keeps a NaN, as Java does.
#[inline]
fn raise(height: &mut f32, offer: f32) {
    *height = if offer > *height { offer } else { *height };
}

impl Quarts for End {
    const HAS_CAVES: bool = false;
    const CENTRED: bool = false;

    fn has_fast_paths(&self) -> bool {
        matches!(self.isa, Isa::Vector(_))
    }

    fn quart(&self, x: i32, _: Option<i32>, z: i32) -> Biome {
        let (x, z) = (x >> 2, z >> 2);
        if in_circle(x, z) { Biome::THE_END } else { Self::outer_biome(self.height(2 * x + 1, 2 * z + 1)) }
    }

    fn fill_fast(&self, grid: QuartGrid, _: Option<i32>, out: &mut [Biome]) {
        let (x, z) = grid.quart(0, 0);
        let first = [x >> 2, z >> 2];
        if grid.step >= 4 {
            return out.copy_from_slice(&self.chunks(first, grid.step / 4, grid.width, grid.depth));
        }
        let (west, north) = ((x & 3) as usize, (z & 3) as usize);
        let (width, depth) = ((west + grid.width).div_ceil(4), (north + grid.depth).div_ceil(4));
        let mut line = vec![[Biome::THE_END; 4]; width];
        let mut lines = out.chunks_exact_mut(grid.width);
        for (row, chunks) in self.chunks(first, 1, width, depth).chunks_exact(width).enumerate() {
            line.iter_mut().zip(chunks).for_each(|(quarts, &biome)| *quarts = [biome; 4]);
            for out in lines.by_ref().take(if row == 0 { 4 - north } else { 4 }) {
                out.copy_from_slice(&line.as_flattened()[west..][..grid.width]);
            }
        }
    }
}

impl BiomeSource for End {
    fn fill(&self, scale: Scale, area: Area, y: Height, out: &mut [Biome]) {
        self.zoom.fill(self, scale, area, y, out);
    }
}
