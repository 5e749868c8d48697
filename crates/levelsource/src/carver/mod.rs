//! Caves and canyons: tunnels that start in one chunk and wind through those around it.

mod area_carver;
mod digging;
mod ellipsoid;
mod row_carver;
mod starts;
mod step_batch;
mod tunnel;

use fearless_simd::dispatch;
use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, DrawOrder};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;

use self::digging::Digging;
use self::starts::TunnelStarts;
use self::tunnel::{Tunnel, Walk};
use crate::SourceSettings;

/// The seeding of whatever spans many chunks: caves, canyons and structures.
///
/// ```
/// use worldloom_levelsource::LargeFeature;
/// use worldloom_model::ChunkPos;
///
/// let has_canyon = |x| LargeFeature::new(404).random(ChunkPos::new(x, 0)).one_in(50);
/// assert!((0..500).any(has_canyon));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LargeFeature {
    seed: i64,
    factors: [i64; 2],
}

impl LargeFeature {
    /// How many chunks a feature may reach from the one in which it starts.
    pub const RADIUS: u32 = 8;

    /// The seeding for a world's seed.
    pub fn new(seed: i64) -> Self {
        let mut random = JavaRandom::new(seed);
        Self { seed, factors: [random.next_long(), random.next_long()] }
    }

    /// The generator for the features that start in a chunk.
    #[inline]
    pub fn random(&self, start: ChunkPos) -> JavaRandom {
        let [x, z] = self.factors;
        JavaRandom::new(x.wrapping_mul(start.x.into()) ^ z.wrapping_mul(start.z.into()) ^ self.seed)
    }

    /// The seeding up to Beta 1.7.3, which equals [`population_random`](crate::population_random).
    #[inline]
    fn random_by_sum(&self, start: ChunkPos) -> JavaRandom {
        let [x, z] = self.factors.map(|factor| (factor / 2 * 2).wrapping_add(1));
        JavaRandom::new(x.wrapping_mul(start.x.into()).wrapping_add(z.wrapping_mul(start.z.into())) ^ self.seed)
    }
}

/// The game's carvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CarverKind {
    Cave,
    Canyon,
    NetherCave,
}

/// One kind of tunnel in one world.
pub(crate) struct Carver {
    kind: CarverKind,
    seeding: LargeFeature,
    seeded_by_sum: bool,
    /// PARITY: branches draw their seeds from the start chunk's generator. A chunk that gives up on a tunnel before it
    /// forks misses those draws, and so sees other tunnels from there on. That is why Beta's caves end at flat walls.
    branches_share_seeds: bool,
    wide_caves: bool,
    order: DrawOrder,
    /// One chunk in so many starts overworld caves.
    cave_rarity: i32,
    most_cave_systems: i32,
    digging: Digging,
}

impl Carver {
    pub(crate) fn new(kind: CarverKind, settings: &SourceSettings) -> Self {
        let rules = settings.rules();
        Self {
            kind,
            seeding: LargeFeature::new(settings.options.seed),
            seeded_by_sum: rules.carvers_seeded_by_sum,
            branches_share_seeds: match kind {
                CarverKind::Cave => rules.cave_branches_share_seeds,
                CarverKind::Canyon => false,
                CarverKind::NetherCave => rules.nether_branches_share_seeds,
            },
            wide_caves: kind == CarverKind::Cave && rules.wide_caves_and_canyons,
            order: settings.options.draw_order(),
            cave_rarity: rules.cave_rarity,
            most_cave_systems: rules.most_cave_systems,
            digging: Digging::new(kind, &rules),
        }
    }

    /// The overworld's carvers, in the order in which they run.
    pub(crate) fn overworld(settings: &SourceSettings) -> Vec<Self> {
        let custom = settings.options.customized();
        let caves = custom.use_caves.then_some(CarverKind::Cave);
        let canyons = (custom.use_ravines && settings.rules().wide_caves_and_canyons).then_some(CarverKind::Canyon);
        caves.into_iter().chain(canyons).map(|kind| Self::new(kind, settings)).collect()
    }

    /// Carves the chunks of `area`, which run z outer and x inner.
    pub(crate) fn carve(&self, settings: &SourceSettings, area: ChunkArea, chunks: &mut [Chunk]) {
        if let Isa::Vector(level) = settings.isa {
            return dispatch!(level, simd => area_carver::carve(simd, self, settings, area, chunks));
        }
        for chunk in chunks {
            for mut starts in self.starts_near(ChunkArea::single(chunk.pos)) {
                while let Some(tunnel) = starts.next_tunnel_until(0, self) {
                    self.dig(settings, &tunnel, &mut starts, chunk);
                }
            }
        }
    }

    /// The answer to [`ChunkSource::canyons`](crate::ChunkSource::canyons), if this carver makes canyons.
    pub(crate) fn canyons(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>> {
        let middle = |start: ChunkPos| {
            let canyon = TunnelStarts::new(self, start, self.seeding.random(start))?.next_tunnel_until(0, self)?;
            let mut walk = Walk::new(self, &canyon);
            let path: Vec<_> = std::iter::from_fn(|| walk.next_ellipsoid()).map(|step| step.centre).collect();
            let [x, y, z] = path.get(path.len() / 2)?.map(|coordinate| coordinate.floor() as i32);
            Some((start, BlockPos::new(x, y, z)))
        };
        (self.kind == CarverKind::Canyon).then(|| area.positions().filter_map(middle).collect())
    }

    /// The tunnels of each chunk that starts any and is near enough to `area`, x outer and z inner.
    fn starts_near(&self, area: ChunkArea) -> impl Iterator<Item = TunnelStarts> {
        let starts = area.grow(LargeFeature::RADIUS);
        let column = move |x| (starts.z..starts.end_z()).map(move |z| ChunkPos::new(x, z));
        (starts.x..starts.end_x()).flat_map(column).filter_map(|start| {
            let random =
                if self.seeded_by_sum { self.seeding.random_by_sum(start) } else { self.seeding.random(start) };
            TunnelStarts::new(self, start, random)
        })
    }

    /// Follows a tunnel for one chunk, as the game does.
    fn dig(&self, settings: &SourceSettings, tunnel: &Tunnel, starts: &mut TunnelStarts, chunk: &mut Chunk) {
        let mut walk = Walk::new(self, tunnel);
        while let Some(ellipsoid) = walk.next_ellipsoid() {
            if walk.gives_up_on(chunk.pos) {
                return;
            }
            let carved =
                ellipsoid.is_near(chunk.pos) && ellipsoid.carve(&walk.outline, &self.digging, &settings.biomes, chunk);
            // PARITY: a room is the first ellipsoid that succeeds, which need not be the same in every chunk.
            if carved && tunnel.is_room {
                return;
            }
        }
        if walk.has_forked {
            for branch in walk.branches(self, &mut starts.random) {
                self.dig(settings, &branch, starts, chunk);
            }
        }
    }
}
