//! The biomes of a dimension, and the source that places them.

mod ring;

use std::collections::{BTreeMap, BTreeSet};

use worldloom_climate::{BiomeBoxes, Channel, Climate, End, Nether, SearchTree, Span};
use worldloom_gamedata::{BiomeSource, ClimateBox, DataError, Id, Worldgen};
use worldloom_model::{Biome, BlockPos, ChunkPos, Dimension, Game, HeightRange};

pub(crate) use self::ring::Ring;

/// Readings are held to this, far beyond any box, so that sums of squares cannot overflow.
const FARTHEST: i32 = 1 << 29;

/// About one quart in 1,000 is a tie, so no run of them is this long.
const LONGEST_TIE: i32 = 8;

const NETHER_ORDER: [Biome; 5] =
    [Biome::NETHER_WASTES, Biome::SOUL_SAND_VALLEY, Biome::CRIMSON_FOREST, Biome::WARPED_FOREST, Biome::BASALT_DELTAS];
const END_ORDER: [Biome; 5] =
    [Biome::THE_END, Biome::END_HIGHLANDS, Biome::END_MIDLANDS, Biome::SMALL_END_ISLANDS, Biome::END_BARRENS];

/// A biome. One of the game's own has the number of its [`Biome`], and those of packs are numbered from 256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BiomeId(pub u16);

impl BiomeId {
    /// The game's own biome, unless it is a pack's.
    pub fn stock(self) -> Option<Biome> {
        u8::try_from(self.0).ok().map(Biome)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Biome> for BiomeId {
    #[inline]
    fn from(biome: Biome) -> Self {
        Self(biome.0.into())
    }
}

pub(crate) enum Source {
    Fixed(BiomeId),
    /// The biomes, and the bits that are dropped from a quart's x and z.
    Checkerboard(Vec<BiomeId>, u32),
    End,
    Stock(&'static BiomeBoxes),
    Boxes(SearchTree<7>, Vec<([Span; 7], BiomeId)>),
}

pub(crate) struct Biomes {
    pub(crate) source: Source,
    /// Every biome that the source can give.
    pub(crate) names: BTreeMap<BiomeId, Id>,
    /// The same biomes, in the order in which the game's source lists them.
    pub(crate) order: Vec<BiomeId>,
}

pub(crate) fn spans(climate: &ClimateBox) -> [Span; 7] {
    climate.0.map(|[min, max]| Span::new(Climate::quantise(min.into()), Climate::quantise(max.into())))
}

/// The squared distance from a box to a climate.
pub(crate) fn distance(spans: &[Span; 7], climate: Climate) -> i64 {
    spans.iter().zip(with_offset(climate)).map(|(span, value)| span.gap(Span::new(value, value)).pow(2)).sum()
}

fn with_offset(climate: Climate) -> [i32; 7] {
    std::array::from_fn(|axis| climate.0.get(axis).map_or(0, |value| (*value).clamp(-FARTHEST, FARTHEST)))
}

/// Numbers biomes as they are met.
#[derive(Default)]
struct Numbering {
    ids: BTreeMap<Id, BiomeId>,
    added: u16,
}

impl Numbering {
    fn of(&mut self, name: &Id) -> BiomeId {
        *self.ids.entry(name.clone()).or_insert_with(|| {
            match Biome::ALL.iter().find(|it| name.stock_path() == it.names().first().copied()) {
                Some(&biome) => biome.into(),
                None => {
                    self.added += 1;
                    BiomeId(255 + self.added)
                }
            }
        })
    }

    fn add_stock(&mut self, game: Game, dimension: Dimension) {
        for biome in worldloom_climate::biomes(game, dimension).into_iter().flatten() {
            self.of(&biome.names()[0].into());
        }
    }
}

impl Biomes {
    pub(crate) fn new(game: Game, worldgen: &Worldgen, source: &BiomeSource) -> Result<Self, DataError> {
        let stock = BiomeBoxes::of(game).ok_or_else(|| DataError::new(game.to_string(), "", "has no climate"))?;
        let tree = |boxes: Vec<([Span; 7], BiomeId)>| {
            Source::Boxes(SearchTree::new(&Vec::from_iter(boxes.iter().map(|it| it.0)), stock.fan_out()), boxes)
        };
        let mut numbering = Numbering::default();
        let is_preset = matches!(source, BiomeSource::Preset(_));
        let source = match source {
            BiomeSource::Fixed(name) => Source::Fixed(numbering.of(name)),
            // PARITY: Java takes only the low five bits of a shift.
            BiomeSource::Checkerboard(names, scale) => {
                Source::Checkerboard(names.iter().map(|name| numbering.of(name)).collect(), (*scale as u32 + 2) % 32)
            }
            BiomeSource::End => {
                numbering.add_stock(game, Dimension::End);
                Source::End
            }
            BiomeSource::Preset(list) if worldgen.parameter_lists.get(list) == Some(&Dimension::Nether) => {
                numbering.add_stock(game, Dimension::Nether);
                tree(Vec::from(Nether::PROTOTYPES.map(|it| {
                    let point = [it.temperature, it.humidity, 0.0, 0.0, 0.0, 0.0, it.penalty];
                    (spans(&ClimateBox(point.map(|at| [at; 2]))), it.biome.into())
                })))
            }
            BiomeSource::Preset(_) => {
                numbering.add_stock(game, Dimension::Overworld);
                Source::Stock(stock)
            }
            BiomeSource::Boxes(boxes) => tree(boxes.iter().map(|(it, name)| (spans(it), numbering.of(name))).collect()),
        };
        let listed: Vec<BiomeId> = match &source {
            Source::Fixed(biome) => vec![*biome],
            Source::Checkerboard(biomes, _) => biomes.clone(),
            Source::End => END_ORDER.map(BiomeId::from).into(),
            Source::Stock(boxes) => boxes.all().iter().map(|it| it.biome.into()).collect(),
            Source::Boxes(..) if is_preset => NETHER_ORDER.map(BiomeId::from).into(),
            Source::Boxes(_, boxes) => boxes.iter().map(|it| it.1).collect(),
        };
        let mut seen = BTreeSet::new();
        let order = listed.into_iter().filter(|biome| seen.insert(*biome)).collect();
        Ok(Self { source, order, names: numbering.ids.into_iter().map(|(name, id)| (id, name)).collect() })
    }

    pub(crate) fn same_source(&self, other: &Self) -> bool {
        match (&self.source, &other.source) {
            (Source::End, Source::End) | (Source::Stock(_), Source::Stock(_)) => true,
            (Source::Boxes(_, own), Source::Boxes(_, others)) => own == others,
            _ => false,
        }
    }

    /// A table with an entry for every biome, by its number.
    pub(crate) fn table<T: Clone + Default>(&self, mut entry: impl FnMut(&Id) -> T) -> Vec<T> {
        let mut table = vec![T::default(); self.names.keys().last().map_or(0, |id| id.index() + 1)];
        self.names.iter().for_each(|(id, name)| table[id.index()] = entry(name));
        table
    }

    /// The biome of a quart with this x and z, unless the source goes by climate. `islands` reads the End's erosion.
    pub(crate) fn without_climate(&self, x: i32, z: i32, islands: impl FnOnce(BlockPos) -> f64) -> Option<BiomeId> {
        let chunk = ChunkPos::new(x >> 2, z >> 2);
        Some(match &self.source {
            Source::Fixed(biome) => *biome,
            Source::Checkerboard(biomes, bits) => {
                biomes[((x >> bits) + (z >> bits)).rem_euclid(biomes.len() as i32) as usize]
            }
            Source::End if i64::from(chunk.x).pow(2) + i64::from(chunk.z).pow(2) <= 4096 => Biome::THE_END.into(),
            // The thresholds are those of the islands' height, which is 128 times the erosion, plus 8.
            Source::End => End::outer_biome((islands(chunk.block(8, 0, 8)) * 128.0 + 8.0) as f32).into(),
            Source::Stock(_) | Source::Boxes(..) => return None,
        })
    }

    /// The biomes of some climates that differ only in depth; `None` where boxes of two biomes may tie.
    #[inline]
    pub(crate) fn down_column(&self, mut climate: Climate, depths: &[i32], mut found: impl FnMut(Option<BiomeId>)) {
        match &self.source {
            Source::Stock(boxes) => boxes.column(climate, depths, |biome| found(biome.map(BiomeId::from))),
            Source::Boxes(tree, boxes) => {
                let mut last = 0;
                for &depth in depths {
                    climate[Channel::Depth] = depth;
                    let only = tree.only_nearest(with_offset(climate), distance(&boxes[last].0, climate));
                    last = only.unwrap_or(last);
                    found(only.map(|row| boxes[row].1));
                }
            }
            _ => {}
        }
    }

    /// The biome that [`search`](Self::search) gives.
    pub(crate) fn nearest(&self, climate: Climate) -> BiomeId {
        if let Source::Stock(boxes) = &self.source { boxes.biome(climate).into() } else { self.search(climate).biome }
    }

    /// The biomes that the game finds for climates that it searches one after another.
    pub(crate) fn in_turn(&self, climates: &[Climate]) -> Vec<BiomeId> {
        let mut biomes = Vec::from_iter(climates.iter().map(|&climate| self.nearest(climate)));
        for place in 1..biomes.len() {
            if biomes[place] != biomes[place - 1] {
                let recent = &climates[place.saturating_sub(LONGEST_TIE as usize)..=place];
                biomes[place] = last_found(recent.iter().map(|&climate| self.search(climate)));
            }
        }
        biomes
    }

    /// Whether a column has one biome at every height, but for the game's own cave biomes.
    pub(crate) fn have_one_surface(&self) -> bool {
        !matches!(self.source, Source::Boxes(..))
    }

    pub(crate) fn go_by_climate(&self) -> bool {
        matches!(self.source, Source::Stock(_) | Source::Boxes(..))
    }

    /// The first box that the game's search finds nearest to a climate.
    pub(crate) fn search(&self, climate: Climate) -> Found {
        let (spans, biome) = match &self.source {
            Source::Stock(boxes) => {
                let found = &boxes.all()[boxes.search(climate)];
                (std::array::from_fn(|axis| found.spans.get(axis).copied().unwrap_or_default()), found.biome.into())
            }
            Source::Boxes(tree, boxes) => boxes[tree.search(with_offset(climate), -1, i64::MAX)],
            _ => Default::default(),
        };
        Found { climate, spans, biome }
    }
}

/// A climate, and a box that is nearest to it.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    climate: Climate,
    spans: [Span; 7],
    pub(crate) biome: BiomeId,
}

/// The biome of the last of some searches that the game makes in turn.
///
/// PARITY: the game's search starts from the box that it found last, and leaves it only for a nearer one.
fn last_found(searches: impl Iterator<Item = Found>) -> BiomeId {
    let keep = |last: Found, here: Found| {
        if distance(&last.spans, here.climate) <= distance(&here.spans, here.climate) { last } else { here }
    };
    searches.reduce(keep).map(|it| it.biome).unwrap_or_default()
}

/// The biome that a chunk stores for a quart. `found` searches afresh for any quart of that chunk.
///
/// Where boxes tie, the answer follows the order in which a chunk is filled: by section, then x, y and z.
pub(crate) fn stored(range: HeightRange, [x, y, z]: [i32; 3], mut found: impl FnMut([i32; 3]) -> Found) -> BiomeId {
    let bottom = range.min_y >> 2;
    let place = (y - bottom) / 4 * 64 + (x & 3) * 16 + (y & 3) * 4 + (z & 3);
    let quart = |place: i32| [x & !3 | place >> 4 & 3, bottom + place / 64 * 4 + (place >> 2 & 3), z & !3 | place & 3];
    last_found(((place - LONGEST_TIE).max(0)..=place).map(|place| found(quart(place))))
}
