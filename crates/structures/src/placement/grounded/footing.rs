//! How each type of structure finds its height, and the land that it refuses.

use worldloom_model::{Area, BlockPos, Height, Scale};
use worldloom_noise::JavaRandom;

use super::super::jigsaw::Jigsaw;
use super::super::table::sea::WATERS;
use super::attempt::{Attempt, between};
use super::ground::{Fill, Ground};
use super::portal::{Portal, PortalSite};
use crate::start_rule::Candidate;
use crate::stock::sketch::Sketch;

/// The lowest ground that a mansion or an End city takes.
const LOWEST_TOWER: i32 = 60;
const MONUMENT_FLOOR: i32 = 39;
/// How far around a monument there must be water, in blocks along each axis.
const OPEN_WATER: i32 = 29;
const LOWEST_FOSSIL: i32 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) enum Footing {
    /// On the highest block in the chunk's middle that holds at least so much.
    OnTop(Fill),
    /// On top, unless a corner of a plot of this width and depth is below the sea's level.
    Pyramid([i32; 2]),
    Monument,
    Mansion,
    EndCity,
    /// The first piece of a jigsaw structure, whose floor is this far below the height that the jigsaw gives.
    Jigsaw(&'static Jigsaw, i32),
    /// The first piece of one of its styles, this far above the ground.
    JigsawOnGround(&'static Jigsaw, usize, i32),
    Mineshaft,
    /// A mineshaft of the badlands, between the sea's level and the ground.
    HighMineshaft,
    /// A ruined portal on one of these sites, at even odds.
    Portal(&'static [PortalSite]),
    Fossil,
    Fortress,
    Stronghold,
}

/// The place at which a variant reads its biome, as far as it is known without the land.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) x: i32,
    pub(super) y: Option<i32>,
    pub(super) z: i32,
}

/// The heights of a footing.
pub(super) struct Found {
    /// The y at which the biome is read, unless the probe has one.
    pub(super) biome_y: i32,
    /// The y at which the structure is reported.
    pub(super) y: i32,
}

impl Found {
    const fn at(y: i32) -> Self {
        Self { biome_y: y, y }
    }
}

impl Footing {
    pub(super) fn probe(self, attempt: &Attempt) -> Probe {
        let fixed = |BlockPos { x, y, z }| Probe { x, y: Some(y), z };
        let column = |BlockPos { x, z, .. }| Probe { x, y: None, z };
        let chunk = attempt.chunk;
        match self {
            Self::OnTop(_) | Self::Pyramid(_) | Self::Monument => column(chunk.block(8, 0, 8)),
            Self::Mansion | Self::EndCity => column(chunk.block(7, 0, 7)),
            Self::Jigsaw(jigsaw, _) => fixed(jigsaw.first_piece(0, attempt.random(), chunk)),
            Self::JigsawOnGround(jigsaw, style, _) => column(jigsaw.first_piece(style, attempt.random(), chunk)),
            Self::Mineshaft | Self::HighMineshaft if attempt.rules.mineshafts_read_y_50 => fixed(chunk.block(8, 50, 8)),
            Self::Mineshaft | Self::HighMineshaft => column(chunk.block(8, 0, 0)),
            Self::Portal(_) => column(chunk.block(0, 0, 0)),
            Self::Fossil => {
                let mut random = attempt.random();
                column(chunk.block(random.next_int(16), 0, random.next_int(16)))
            }
            Self::Fortress => fixed(chunk.block(0, 64, 0)),
            Self::Stronghold => fixed(chunk.block(0, 0, 0)),
        }
    }

    /// The heights of the structure; `None` if the land does not suit it. `probe` is this footing's.
    pub(super) fn find(self, attempt: &Attempt, probe: Probe, ground: &mut dyn Ground) -> Option<Found> {
        let Probe { x, z, .. } = probe;
        let sea_level = attempt.facts.sea_level;
        let bottom = attempt.facts.noise_range.min_y;
        let floor = |sketch: Sketch| Found::at(sketch.first().min.y);
        match self {
            Self::OnTop(least) => Some(Found::at(ground.first_free_y(x, z, least) - 1)),
            Self::Pyramid(size) => {
                let is_dry = corner_heights(ground, attempt.chunk.block(0, 0, 0), size).all(|y| y >= sea_level);
                is_dry.then(|| Found::at(ground.first_free_y(x, z, Fill::Fluid) - 1))
            }
            Self::Monument => has_open_water(attempt)
                .then(|| Found { biome_y: ground.first_free_y(x, z, Fill::Solid) - 1, y: MONUMENT_FLOOR }),
            Self::Mansion => {
                let heights = tower_heights(ground, attempt, attempt.random())?;
                let y = heights.into_iter().min()?;
                Some(Found { biome_y: if attempt.rules.mansions_read_first_corner { heights[0] } else { y }, y })
            }
            Self::EndCity => {
                let of_chunk = JavaRandom::new(i64::from(attempt.chunk.x) + i64::from(attempt.chunk.z) * 10_387_313);
                let random = if attempt.rules.cities_turn_by_chunk { of_chunk } else { attempt.random() };
                tower_heights(ground, attempt, random)?.into_iter().min().map(Found::at)
            }
            Self::Jigsaw(_, drop) => probe.y.map(|y| Found::at(y - drop)),
            Self::JigsawOnGround(_, _, above) => Some(Found::at(ground.first_free_y(x, z, Fill::Fluid) + above)),
            Self::Mineshaft => Some(floor(Sketch::mineshaft(mineshaft(attempt), bottom, sea_level))),
            Self::HighMineshaft => {
                let top = |middle: BlockPos| ground.first_free_y(middle.x, middle.z, Fill::Fluid);
                Some(floor(Sketch::mesa_mineshaft(mineshaft(attempt), sea_level, top)))
            }
            Self::Portal(sites) => Some(Found::at(Portal::draw(attempt, sites).settle(ground))),
            Self::Fossil => fossil_floor(attempt, &ground.column(x, z)).map(Found::at),
            Self::Fortress => {
                let candidate = Candidate { chunk: attempt.chunk, random: attempt.random() };
                Some(floor(Sketch::fortress(candidate)))
            }
            Self::Stronghold => Sketch::stronghold(attempt.world.seed, attempt.chunk, bottom, sea_level).map(floor),
        }
    }
}

/// The y of the top block, be it a fluid, at each corner of a plot. Each is worked out when it is asked for.
fn corner_heights(ground: &mut dyn Ground, corner: BlockPos, [east, south]: [i32; 2]) -> impl Iterator<Item = i32> {
    let steps = [[0, 0], [0, south], [east, 0], [east, south]].into_iter();
    steps.map(move |[east, south]| ground.first_free_y(corner.x + east, corner.z + south, Fill::Fluid) - 1)
}

/// The ground at the corners of a square that `random` turns about the chunk's middle; `None` if any is too low.
fn tower_heights(ground: &mut dyn Ground, attempt: &Attempt, mut random: JavaRandom) -> Option<[i32; 4]> {
    let size = [[5, 5], [-5, 5], [-5, -5], [5, -5]][random.next_int(4) as usize];
    let heights = corner_heights(ground, attempt.chunk.block(7, 0, 7), size).take_while(|&y| y >= LOWEST_TOWER);
    Vec::from_iter(heights).try_into().ok()
}

/// Whether a cube about the sea's level holds only seas and rivers.
fn has_open_water(attempt: &Attempt) -> bool {
    let middle = attempt.chunk.block(9, attempt.facts.sea_level, 9);
    let cells = Area::new(middle.x, middle.z, 1, 1).grow(OPEN_WATER as u32).coarsen(4);
    ((middle.y - OPEN_WATER) >> 2..=(middle.y + OPEN_WATER) >> 2).all(|layer| {
        let biomes = attempt.world.biomes.area(Scale::Quart, cells, Height::At(layer * 4));
        biomes.into_iter().all(|biome| WATERS.contains(biome))
    })
}

fn mineshaft(attempt: &Attempt) -> Candidate {
    let mut random = attempt.random();
    if attempt.rules.mineshafts_skip_a_draw {
        random.next_double();
    }
    Candidate { chunk: attempt.chunk, random }
}

/// The first rock with air on it below a random height, if that is above the lava.
fn fossil_floor(attempt: &Attempt, column: &[Fill]) -> Option<i32> {
    let facts = attempt.facts;
    let mut random = attempt.random();
    // The draws of x and z.
    random.skip(2);
    let highest = facts.noise_range.end_y() - 3;
    let start = if highest < LOWEST_FOSSIL { LOWEST_FOSSIL } else { between(&mut random, LOWEST_FOSSIL, highest) };
    let fill = |y: i32| column.get((y - facts.range.min_y) as usize).copied().unwrap_or(Fill::Air);
    (facts.sea_level + 1..start).rev().find(|&y| fill(y) == Fill::Solid && fill(y + 1) == Fill::Air)
}
