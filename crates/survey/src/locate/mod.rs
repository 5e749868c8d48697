//! Where things are: structures, patches of biomes, and what only the blocks show.
//!
//! ```
//! use worldloom_model::Game;
//! use worldloom_survey::locate::Locate;
//! use worldloom_world::World;
//!
//! let world = World::builder().game(Game::java(1, 8, 9)).seed(546868080).build()?;
//! let nearest = Locate::new(&world, ["village"])?.center(0, 700).nearest().next().expect("there are many");
//! assert_eq!((nearest.x, nearest.z), (36, 676));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembled;
mod biomes;
mod blocks;
mod describe;
mod doubt;
mod features;
mod filter;
mod gateways;
mod nearest;
mod ores;
mod place;
mod report;
mod structures;
mod target;
mod variants;
mod veins;

use std::sync::Arc;

use worldloom_model::{Area, Biome, Height, Item};
use worldloom_world::World;

pub(crate) use self::biomes::cave_depth;
use self::blocks::block_tiling;
use self::describe::Detail;
pub(crate) use self::doubt::{doubtful_biomes, has_estimated_biomes, is_estimate};
pub use self::filter::Filter;
use self::nearest::KindSearch;
pub use self::nearest::Places;
pub use self::place::{Piece, Place, Slot};
use self::report::{Reported, Wish};
use self::target::Target;
pub use self::target::{LocateError, census, home_dimension, kinds, needs_blocks, possible_biomes};
pub use self::variants::{Variant, VariantDef, VariantValues, variants};

/// The most blocks in an area whose structures get their dearer variants unasked.
const MOST_DESCRIBED: usize = 1 << 26;

/// A search of one world for some kinds of place.
#[derive(Clone)]
#[must_use]
pub struct Locate<'a> {
    world: &'a World,
    targets: Vec<Target>,
    area: Option<Area>,
    center: Option<(i32, i32)>,
    y: Option<Height>,
    wishes: Vec<Wish>,
    pieces: bool,
    landmarks: bool,
    variants: bool,
}

impl<'a> Locate<'a> {
    /// A search for these [`kinds`], biomes and blocks, by any of their names. Each may have [filters](Filter) in
    /// brackets, as `stronghold[eyes>=2]` has. Any that the world cannot have is refused.
    pub fn new(world: &'a World, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, LocateError> {
        let mut targets: Vec<Target> = Vec::new();
        let mut wishes = Vec::new();
        for text in names {
            let (name, filters) = filter::split(text.as_ref())?;
            let target = Target::named(world, name)?;
            let kind = target.name(world);
            let filters = filters.iter().map(|text| Filter::parse(world, &kind, text)).collect::<Result<_, _>>()?;
            wishes.push((kind, filters));
            if targets.iter().all(|known| known.name(world) != target.name(world)) {
                targets.push(target);
            }
        }
        Ok(Self { wishes, ..Self::of(world, targets) })
    }

    fn of(world: &'a World, targets: Vec<Target>) -> Self {
        let wishes = targets.iter().map(|target| (target.name(world), Vec::new())).collect();
        Self {
            world,
            targets,
            wishes,
            area: None,
            center: None,
            y: None,
            pieces: false,
            landmarks: true,
            variants: true,
        }
    }

    /// The modern names of the kinds and biomes that are sought, as [`Place::kind`] has them.
    pub fn names(&self) -> Vec<String> {
        self.targets.iter().map(|target| target.name(self.world)).collect()
    }

    /// Limits the search to the places whose start chunk touches `area`, given in blocks, and finds all of them.
    pub fn area(self, area: Area) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Measures distances from this block. The default is the middle of the area, or else the spawn.
    pub fn center(self, x: i32, z: i32) -> Self {
        Self { center: Some((x, z)), ..self }
    }

    /// Seeks biomes at this height. The default is the surface, and for a cave biome a depth at which it is common.
    pub fn y(self, y: Height) -> Self {
        Self { y: Some(y), ..self }
    }

    /// Keeps only the chests that hold `item`. Other kinds are not affected.
    pub fn item(self, item: Item) -> Self {
        self.chests_with(&Filter::numbered_item(item))
    }

    /// Like [`item`](Self::item), for an item by its name in any game.
    pub fn item_named(self, name: &str) -> Result<Self, LocateError> {
        let filter = Filter::item(self.world, name)?;
        Ok(self.chests_with(&filter))
    }

    fn chests_with(mut self, filter: &Filter) -> Self {
        let chests = self.wishes.iter_mut().filter(|(kind, _)| kind == "chest");
        chests.for_each(|(_, filters)| filters.push(filter.clone()));
        self
    }

    /// Sets whether to work out the [`variants`] of structures where no filter asks for them. The default is to;
    /// but in an area over 8,192 blocks square, those that take a village's layout or a stronghold's blocks are left out.
    pub fn variants(self, variants: bool) -> Self {
        Self { variants, ..self }
    }

    /// Sets whether to list the pieces of structures, for the games whose structures we lay out.
    pub fn pieces(self, pieces: bool) -> Self {
        Self { pieces, ..self }
    }

    /// Leaves out each [`Place::landmark`] and variant, so that [`Place::exact`] speaks of the position alone.
    pub fn without_landmarks(self) -> Self {
        Self { landmarks: false, variants: false, ..self }
    }

    /// Whether [`pieces`](Self::pieces) lists any in this world.
    pub fn has_pieces(&self) -> bool {
        !self.world.structures().kinds().is_empty() || assembled::starts(self.world).is_some()
    }

    /// The height at which a cave biome is sought because none was given.
    pub fn cave_depth(&self, biome: Biome) -> Option<i32> {
        biomes::cave_depth(biome).filter(|_| self.y.is_none())
    }

    /// The block that distances are measured from.
    pub fn origin(&self) -> (i32, i32) {
        let middle = |area: Area| (area.x + (area.width / 2) as i32, area.z + (area.depth / 2) as i32);
        self.center.or(self.area.map(middle)).unwrap_or_else(|| (self.world.spawn().x, self.world.spawn().z))
    }

    /// The places, nearest first. They are found on the current `rayon` pool as they are asked for, in flat memory.
    ///
    /// Without an area, each kind is sought as far as a few seconds allow; see [`Places::limits`].
    pub fn nearest(&self) -> Places<'a> {
        let (world, origin) = (self.world, self.origin());
        let mut searches: Vec<Box<dyn KindSearch + 'a>> = Vec::new();
        let mut in_blocks = Vec::new();
        let mut vein_kinds = Vec::new();
        for target in self.targets.iter().cloned() {
            match target {
                Target::Placed(placement) => searches.push(Box::new(structures::Placed::new(world, placement))),
                Target::LaidOut(kind) => {
                    searches.push(structures::LaidOut::new(world, kind, self.pieces, self.landmarks).fastest())
                }
                Target::Assembled(kind) => searches.push(Box::new(assembled::Assembled { world, kind })),
                Target::Spawn => searches.push(Box::new(structures::Spawn { world })),
                Target::Ravine => searches.push(Box::new(structures::Ravines { world })),
                Target::Vein(name, ore) => vein_kinds.push((name, ore)),
                Target::Biome(biome) => searches.push(Box::new(biomes::Patches::new(world, biome, self.y, origin))),
                Target::Gateway(rule) => searches.push(Box::new(gateways::Gateways { world, rule })),
                Target::Ore(ore) => searches.push(Box::new(ores::OreSearch { world, ore })),
                Target::InBlocks(kind) => in_blocks.push(kind),
            }
        }
        if !vein_kinds.is_empty()
            && let Some(land) = veins::veined_land(world)
        {
            searches.push(Box::new(veins::Veins { land, kinds: vein_kinds }));
        }
        match world.land() {
            _ if in_blocks.is_empty() => {}
            Some(_) => searches.push(Box::new(features::FeatureScan { world, kinds: in_blocks })),
            None => searches.push(Box::new(blocks::BlockScan { world, kinds: in_blocks })),
        }
        let detail = match self.area {
            _ if !self.variants => Detail::Position,
            Some(area) if area.len() > MOST_DESCRIBED => Detail::Quick,
            _ => Detail::Whole,
        };
        let (wishes, pieces) = (Arc::from(&self.wishes[..]), self.pieces);
        let reported = |search| Box::new(Reported { world, search, wishes: Arc::clone(&wishes), detail, pieces }) as _;
        let searches = searches.into_iter().map(reported).collect();
        Places::new(searches, origin, self.area.map(Area::chunks), world.border().chunks())
    }
}
