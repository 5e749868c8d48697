//! Looking for a few biomes in many seeds, without seeding the noises that a miss does not need.

use worldloom_model::{Area, Biome, Height, QuartPos, WorldOptions};
use worldloom_noise::simd::Isa;
use worldloom_noise::{Fork, Permutation, Xoroshiro};

use super::noises::SHIFT_SCALE;
use super::outline::outline;
use super::patch::Estimator;
use super::{Noise, Noises, Overworld};
use crate::boxes::{BiomeBox, BiomeBoxes};
use crate::channel::{Channel, Climate, Span};
use crate::estimate::{IN_DOUBT, POINTS, PatchPos, SIDE, patch_positions};
use crate::grid::{QuartGrid, Quarts, quart_height};

/// The values that one noise must have wherever some biomes occur.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChannelBound {
    /// One of [`Channel::NOISES`].
    pub channel: Channel,
    /// The noise's quantised value lies in one of these spans, which are apart and ascending. An open end is `i32::MIN`
    /// or `MAX`.
    pub spans: Vec<Span>,
    /// Roughly the share of all places that the bound allows, if the noise is taken to follow a bell curve.
    pub share: f64,
}

impl ChannelBound {
    fn of(boxes: &BiomeBoxes, biomes: &[Biome], channel: Channel) -> Self {
        let wanted = |it: &&BiomeBox| biomes.contains(&it.biome);
        // A cave wins only by being nearer in depth, where it gains at most half a unit on the surface boxes. That
        // holds if it lies between their two depths, and within their hull on every noise.
        let cave_reach = |cave: &BiomeBox| {
            let inside = boxes.index.encloses(cave) && cave.span(Channel::Depth).max <= Climate::UNIT;
            let (Span { min, max }, half) = (cave.span(channel), Climate::UNIT / 2);
            if inside { Span::new(min - half, max + half) } else { Span::ALL }
        };
        let surface = boxes.surface().filter(wanted).map(|it| it.span(channel));
        let mut reaches: Vec<_> = surface.chain(boxes.caves().iter().filter(wanted).map(cave_reach)).collect();
        reaches.sort_unstable();

        // A box at the rim of the hull also takes what lies beyond.
        let rim = boxes.index.axes.iter().find(|axis| axis.channel == channel).map_or(Span::ALL, |axis| axis.hull);
        let mut spans: Vec<Span> = Vec::new();
        for Span { min, max } in reaches {
            let span =
                Span::new(if min <= rim.min { i32::MIN } else { min }, if max >= rim.max { i32::MAX } else { max });
            match spans.last_mut() {
                Some(last) if last.gap(span) == 0 => *last = last.union(span),
                _ => spans.push(span),
            }
        }
        let spread = if channel == Channel::Humidity { 1500.0 } else { 2300.0 };
        let below = |value: i32| 1.0 / (1.0 + (-f64::from(value) / spread).exp());
        let share = spans.iter().map(|span| below(span.max) - below(span.min)).sum();
        Self { channel, spans, share }
    }

    /// `Some(true)` if every value in `reach` is allowed, `Some(false)` if none is, and otherwise `None`.
    fn allows(&self, reach: Span) -> Option<bool> {
        match self.spans.iter().find(|span| span.gap(reach) == 0) {
            Some(span) => (span.union(reach) == *span).then_some(true),
            None => Some(false),
        }
    }
}

/// A test for some overworld biomes that is made once and then run on many seeds. It gives exactly the answers of
/// [`Overworld`], on the 1:4 cells.
///
/// ```
/// use worldloom_climate::{Biome, BiomeFilter, Game, Height, WorldOptions};
///
/// let options = WorldOptions::new(Game::java(1, 20, 6), 0);
/// let filter = BiomeFilter::new(&options, &[Biome::MUSHROOM_FIELDS], Height::At(252)).unwrap();
/// let mut seeds = (0..1000).collect();
/// filter.retain(&mut seeds, 0, 0);
/// assert_eq!(seeds[0], 262);
/// ```
pub struct BiomeFilter {
    boxes: &'static BiomeBoxes,
    large: bool,
    isa: Isa,
    biomes: Vec<Biome>,
    y: Option<i32>,
    bounds: Vec<ChannelBound>,
}

/// A bound that allows more than this share of all places is not worth a prefilter, which seeds its noise a second
/// time.
const WORTH_A_TRY: f64 = 0.7;
/// The fewest seeds that are worth prefiltering. Fewer leave too many SIMD lanes empty.
const FEWEST_SEEDS: usize = 4;
/// Tiles are small, as the first cell found may end the search.
const TILE: usize = 32;
/// A tile with fewer cells is estimated as soon as it is outlined, and a bound that allows a greater share of all places
/// seldom rules out a whole tile.
const FEWEST_OUTLINED: usize = 64;
const WORTH_AN_OUTLINE: f64 = 0.5;

/// A seed, and where its noises are read for the place in question.
type SeedProbe = (i64, Fork, [f64; 3]);

impl BiomeFilter {
    /// The test for `biomes` at height `y`, if the game places biomes by climate. The seed of `options` is not used.
    pub fn new(options: &WorldOptions, biomes: &[Biome], y: Height) -> Option<Self> {
        let Overworld { boxes, noises: Noises { large, isa, .. }, .. } = Overworld::new(options)?;
        let mut bounds = Channel::NOISES.map(|channel| ChannelBound::of(boxes, biomes, channel)).to_vec();
        bounds.retain(|bound| bound.spans != [Span::ALL]);
        bounds.sort_by(|a, b| a.share.total_cmp(&b.share));
        Some(Self { boxes, large, isa, biomes: biomes.to_vec(), y: quart_height(y), bounds })
    }

    /// The bounds that the biomes set on the noises, most selective first. A place outside any bound has none of the
    /// biomes.
    pub fn bounds(&self) -> &[ChannelBound] {
        &self.bounds
    }

    /// The overworld of a seed, for [`cells`](Self::cells). Filters of the same options can share it.
    pub fn world(&self, seed: i64) -> Overworld {
        Overworld::seeded(self.boxes, self.large, seed, self.isa)
    }

    /// Keeps the seeds that have one of the biomes at the quart (x, z), in their order. Give it hundreds at a time.
    pub fn retain(&self, seeds: &mut Vec<i64>, x: i32, z: i32) {
        let telling = &self.bounds[..self.bounds.partition_point(|bound| bound.share < WORTH_A_TRY)];
        if matches!(self.isa, Isa::Vector(_)) && seeds.len() >= FEWEST_SEEDS && !telling.is_empty() {
            let probes = self.probes(seeds, x.into(), z.into());
            let within = telling.iter().fold(probes, |probes, bound| self.perhaps_within(bound, probes));
            *seeds = within.into_iter().map(|(seed, ..)| seed).collect();
        }
        seeds.retain(|&seed| self.biomes.contains(&self.world(seed).quart(x, self.y, z)));
    }

    fn probes(&self, seeds: &[i64], x: f64, z: f64) -> Vec<SeedProbe> {
        let mut probes: Vec<_> = seeds.iter().map(|&seed| (seed, Xoroshiro::new(seed).fork(), [x, 0.0, z])).collect();
        let worlds: Vec<_> = probes.iter().map(|&(_, world, point)| (world, [point, [z, x, 0.0]])).collect();
        let shift = Noise::SHIFT.shape(self.large);
        for octave in 0..shift.octaves().len() {
            for ((.., [x, _, z]), [along_x, along_z]) in
                probes.iter_mut().zip(shift.sample_octave(octave, &worlds, self.isa))
            {
                (*x, *z) = (*x + SHIFT_SCALE * along_x, *z + SHIFT_SCALE * along_z);
            }
        }
        probes
    }

    /// The probes that the bound does not rule out. Octaves are added only until a noise's side of the bound is known.
    fn perhaps_within(&self, bound: &ChannelBound, probes: Vec<SeedProbe>) -> Vec<SeedProbe> {
        let (shape, mut verdicts) = (Noise::of(bound.channel).shape(self.large), vec![None; probes.len()]);
        let mut open: Vec<(usize, f64)> = (0..probes.len()).map(|place| (place, 0.0)).collect();
        for octave in 0..shape.octaves().len() {
            let weights = shape.octaves()[octave + 1..].iter().map(|later| later.weight().abs());
            let unknown = weights.sum::<f64>() * Permutation::PERLIN_LIMIT;
            let worlds: Vec<_> = open.iter().map(|&(place, _)| (probes[place].1, [probes[place].2])).collect();
            for ((place, sum), [value]) in open.iter_mut().zip(shape.sample_octave(octave, &worlds, self.isa)) {
                *sum += value;
                // One more unit each way covers sums taken in another order.
                let reach = Span::new(Climate::quantise(*sum - unknown) - 1, Climate::quantise(*sum + unknown) + 1);
                verdicts[*place] = bound.allows(reach);
            }
            open.retain(|&(place, _)| verdicts[place].is_none());
        }
        probes
            .into_iter()
            .zip(verdicts)
            .filter(|(_, verdict)| *verdict != Some(false))
            .map(|(probe, _)| probe)
            .collect()
    }

    /// Cheap check that the noises allow the biomes somewhere in a tile. May give false positives.
    fn may_be_in(&self, world: &Overworld, tile: Area) -> bool {
        let (Isa::Vector(level), FEWEST_OUTLINED..) = (self.isa, tile.len()) else { return true };
        let mut telling = self.bounds.iter().take_while(|bound| bound.share < WORTH_AN_OUTLINE);
        telling.all(|bound| bound.allows(outline(level, world.noise(bound.channel), tile)) != Some(false))
    }

    /// The cells of `area`, in quarts, that hold one of the biomes. They come as they are found, in squares of 4×4.
    pub fn cells<'a>(&'a self, world: &'a Overworld, area: Area) -> impl Iterator<Item = (QuartPos, Biome)> + 'a {
        let mut estimator = Estimator::new(self.boxes, self.y);
        let wanted = |biome: &Biome| self.biomes.contains(biome);
        let estimate = move |spot: PatchPos| {
            let biomes = world.estimate(&mut estimator, &self.bounds, &spot)?;
            biomes.iter().any(|biome| *biome == IN_DOUBT || wanted(biome)).then_some((spot.quart(), biomes))
        };
        let tiles = area.tiles(TILE as u32, TILE as u32).filter(|&tile| self.may_be_in(world, tile));
        tiles.flat_map(|tile| patch_positions(QuartGrid::new(tile, 1, 0), TILE)).filter_map(estimate).flat_map(
            move |((x, z), biomes)| {
                (0..POINTS).filter_map(move |point| {
                    let (x, z) = (x + (point % SIDE) as i32, z + (point / SIDE) as i32);
                    let biome = match biomes[point] {
                        _ if !area.contains(x, z) => return None,
                        IN_DOUBT => world.quart(x, self.y, z),
                        settled => settled,
                    };
                    wanted(&biome).then_some((QuartPos::new(x, z), biome))
                })
            },
        )
    }
}
