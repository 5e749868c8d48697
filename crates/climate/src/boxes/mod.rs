//! The boxes of climate that the overworld's biomes claim, and the search for the nearest.

mod index;
mod layout;
mod recipe;
mod tree;

use std::sync::OnceLock;

use worldloom_model::{Biome, Game};

pub(crate) use self::index::{NoiseBands, SurfaceIndex};
pub(crate) use self::recipe::BiomeRecipe;
pub use self::tree::SearchTree;
use crate::channel::{Channel, Climate, Span};
use crate::versions::{OVERWORLD, OverworldRules};

/// Climate values are clamped to this, far beyond any noise's reach, so that sums of squares cannot overflow.
const FARTHEST: i32 = 1 << 29;

/// No release has more cave biomes.
const MOST_CAVES: usize = 8;

#[inline]
fn squared_distance<const AXES: usize>(spans: &[Span; AXES], climate: [i32; AXES]) -> i64 {
    spans.iter().zip(climate).map(|(span, value)| span.gap_to(value).pow(2)).sum()
}

fn within_reach(climate: Climate) -> Climate {
    Climate(climate.0.map(|value| value.clamp(-FARTHEST, FARTHEST)))
}

/// A box of climate that one biome claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BiomeBox {
    /// The biome.
    pub biome: Biome,
    /// The box's extent along each of [`Channel::ALL`].
    pub spans: [Span; 6],
}

impl BiomeBox {
    /// The box's extent along one channel.
    #[inline]
    pub fn span(&self, channel: Channel) -> Span {
        self.spans[channel as usize]
    }

    /// The square of the distance to `climate`; 0 inside.
    #[inline]
    pub fn squared_distance(&self, climate: Climate) -> i64 {
        squared_distance(&self.spans, within_reach(climate).0)
    }
}

/// All the boxes of one release.
///
/// ```
/// use worldloom_climate::{Biome, BiomeBoxes, Climate, Game};
///
/// let boxes = BiomeBoxes::of(Game::NEWEST_BEDROCK).unwrap();
/// assert_eq!(boxes.biome(Climate([0, 335, -951, 0, 0, 305])), Biome::RIVER);
/// ```
pub struct BiomeBoxes {
    rules: OverworldRules,
    boxes: Vec<BiomeBox>,
    pub(crate) index: SurfaceIndex,
    /// The game's search tree, built lazily because only ties need it.
    tree: OnceLock<SearchTree<6>>,
}

impl BiomeBoxes {
    /// The boxes of `game`, if it has any. They are built once.
    pub fn of(game: Game) -> Option<&'static Self> {
        static BUILT: [OnceLock<BiomeBoxes>; OVERWORLD.rows().len()] =
            [const { OnceLock::new() }; OVERWORLD.rows().len()];
        let row = OVERWORLD.position(game)?;
        Some(BUILT[row].get_or_init(|| {
            let rules = OVERWORLD.rows()[row].1;
            let boxes = layout::boxes(rules);
            let index = SurfaceIndex::new(&boxes[..boxes.len() - rules.recipe.caves.len()]);
            Self { rules, boxes, index, tree: OnceLock::new() }
        }))
    }

    pub(crate) fn rules(&self) -> &OverworldRules {
        &self.rules
    }

    /// The most children that a node of this release's search trees has.
    #[doc(hidden)]
    pub fn fan_out(&self) -> usize {
        self.rules.fan_out
    }

    /// Every box, in the game's order. A surface box is listed twice: at depth 0, and at depth 1 beneath the caves.
    pub fn all(&self) -> &[BiomeBox] {
        &self.boxes
    }

    /// The boxes at depth 0.
    pub fn surface(&self) -> impl Iterator<Item = &BiomeBox> + Clone {
        self.boxes.iter().filter(|it| it.span(Channel::Depth).max == 0)
    }

    /// The boxes of the cave biomes, one each.
    pub fn caves(&self) -> &[BiomeBox] {
        &self.boxes[self.boxes.len() - self.rules.recipe.caves.len()..]
    }

    /// The boxes that can be the nearest at depth 0: those of the surface, and the caves that reach beyond them all
    /// on some noise, and so win where that noise is extreme.
    pub fn on_surface_map(&self) -> impl Iterator<Item = &BiomeBox> + Clone {
        self.surface().chain(self.caves().iter().filter(|cave| !self.index.encloses(cave)))
    }

    /// The biome of the nearest box. It equals [`search`](Self::search), and is much faster.
    pub fn biome(&self, climate: Climate) -> Biome {
        let climate = within_reach(climate);
        let (nearest, biome) = self.nearest(climate);
        biome.unwrap_or_else(|| self.boxes[self.tree().search(climate.0, nearest, nearest)].biome)
    }

    /// [`biome`](Self::biome) at each of many depths, with the other five readings of `climate`; `None` at a tie.
    #[doc(hidden)]
    #[inline]
    pub fn column(&self, mut climate: Climate, depths: &[i32], mut found: impl FnMut(Option<Biome>)) {
        climate = within_reach(climate);
        climate[Channel::Depth] = 0;
        let (surface, surface_biome) = self.index.nearest(climate);
        let mut across = [0; MOST_CAVES];
        for (across, cave) in across.iter_mut().zip(self.caves()) {
            *across = squared_distance(&cave.spans, climate.0) - cave.span(Channel::Depth).gap_to(0).pow(2);
        }
        for &depth in depths {
            let depth = depth.clamp(-FARTHEST, FARTHEST);
            let mut nearest = surface + i64::from(depth.abs().min((depth - Climate::UNIT).abs())).pow(2);
            let mut biome = surface_biome;
            for (across, cave) in across.iter().zip(self.caves()) {
                let distance = across + cave.span(Channel::Depth).gap_to(depth).pow(2);
                if distance <= nearest {
                    biome = (distance < nearest).then_some(cave.biome);
                    nearest = distance;
                }
            }
            found(biome);
        }
    }

    /// The one biome, caves apart, that these readings can give at any depth; `None` if two may tie.
    #[doc(hidden)]
    #[inline]
    pub fn surface_biome(&self, climate: Climate) -> Option<Biome> {
        self.index.nearest(within_reach(climate)).1
    }

    /// Whether boxes of different biomes may tie for the nearest. May give false positives.
    pub(crate) fn may_tie(&self, climate: Climate) -> bool {
        self.nearest(within_reach(climate)).1.is_none()
    }

    /// The least squared distance, and its biome unless there is a tie.
    #[inline]
    fn nearest(&self, climate: Climate) -> (i64, Option<Biome>) {
        let (mut nearest, mut biome) = self.index.nearest(climate);
        for cave in self.caves() {
            let distance = squared_distance(&cave.spans, climate.0);
            if distance <= nearest {
                biome = (distance < nearest).then_some(cave.biome);
                nearest = distance;
            }
        }
        (nearest, biome)
    }

    /// The index in [`all`](Self::all) of the nearest box, found by walking the game's tree. Among boxes that are
    /// equally near, the first visited wins.
    pub fn search(&self, climate: Climate) -> usize {
        self.tree().search(within_reach(climate).0, -1, i64::MAX)
    }

    /// The nodes of the tree, in the order of visits: a leaf as its index in [`all`](Self::all), a branch as `None`.
    pub fn tree_nodes(&self) -> impl Iterator<Item = Option<usize>> {
        self.tree().nodes()
    }

    fn tree(&self) -> &SearchTree<6> {
        self.tree
            .get_or_init(|| SearchTree::new(&Vec::from_iter(self.boxes.iter().map(|it| it.spans)), self.rules.fan_out))
    }
}
