//! Code that ores, trees and plants share: how often and where they are tried, and the rows that packs add.

use std::ops::Range;

use worldloom_decorator::{Depth, Feature, Limits, Row, Spot, Tries};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Chunk, Dimension, Material, UnknownName, same_name};

use super::loader::Added;
use super::loader::Loader;
use super::scope::RowScope;
use super::value::{Result, Table, Value};

/// The most tries of one row in a chunk, and of all added rows of a dimension together.
const MOST_TRIES: i32 = 256;
const MOST_TRIES_IN_ALL: i32 = 4096;
/// A range may start below zero, so that most chunks get no try, as for the tall flowers of a forest.
const FEWEST_TRIES: i32 = -16;
const MOST_ADDED: usize = 256;
const RAREST: i32 = 1_000_000;
const DEFAULT_SPREAD: i32 = 8;

/// The keys that every ore, tree and plant takes, together with a section's `own` keys.
pub(super) fn keys(own: &[&'static str]) -> Vec<&'static str> {
    [own, &["name", "tries", "y", "around", "spread", "dimension", "biomes", "remove"]].concat()
}

/// Reads `6`, `"1/20"` or `[3, 8]`.
pub(super) fn tries(value: Value) -> Result<Tries> {
    if value.is_list() {
        return value.range(FEWEST_TRIES..=MOST_TRIES).map(|range| Tries::Between(*range.start()..range.end() + 1));
    }
    let one_in = |text: &str| text.replace(' ', "").strip_prefix("1/")?.parse().ok();
    let rare = value.as_text().and_then(one_in).filter(|n| (1..=RAREST).contains(n)).map(Tries::OneIn);
    let forms = || format!("a count of up to {MOST_TRIES}, a range such as [3, 8], or a chance such as \"1/20\"");
    rare.or(value.whole(-1..=MOST_TRIES).ok().map(Tries::Fixed)).ok_or_else(|| value.expected(forms()))
}

/// Sets a row's tries. If the new value has the form of the old, the row keeps its own way of picking the count.
pub(super) fn set_tries(row: &mut Row, tries: &Tries) {
    match (tries, &mut row.tries) {
        (Tries::Fixed(count), _) => row.set_count(*count),
        (Tries::Between(new), Tries::MostlyFew(old) | Tries::Redrawn(old)) => old.clone_from(new),
        (new, old) => old.clone_from(new),
    }
}

pub(super) fn most_tries(tries: &Tries) -> i32 {
    match tries {
        Tries::Fixed(count) => (*count).max(0),
        Tries::Between(range) => (range.end - 1).max(0),
        _ => 1,
    }
}

/// A row's `tries`, and its `y` or `around`, as far as it gives them.
pub(super) struct Placing {
    tries: Option<Tries>,
    /// How the y is picked, and the range that it can fall in.
    depth: Option<(Depth, Range<i32>)>,
}

impl Placing {
    pub(super) fn read(row: Table) -> Result<Self> {
        let heights = 0..=Chunk::HEIGHT - 1;
        let depth = match row.read("around", |y| y.whole(heights.clone()))? {
            Some(y) => {
                row.forbid(&["y"], "and around both give the height\nhint: keep one of them")?;
                let spread = row.read("spread", |spread| spread.whole(1..=128))?.unwrap_or(DEFAULT_SPREAD);
                Some((Depth::Average { y, spread }, y - spread..y + spread + 1))
            }
            None => {
                row.forbid(&["spread"], "needs a height to spread from\nhint: add around = …")?;
                let span = row.read("y", |y| y.range(heights))?.map(|y| *y.start()..y.end() + 1);
                span.map(|span| (Depth::Span(span.clone()), span))
            }
        };
        Ok(Self { tries: row.read("tries", tries)?, depth })
    }

    pub(super) fn apply(&self, row: &mut Row) {
        self.tries.iter().for_each(|tries| set_tries(row, tries));
        if let (Some((depth, heights)), Spot::FirstChunk(old) | Spot::Middle(old)) = (&self.depth, &mut row.spot) {
            old.clone_from(depth);
            row.limits.iter_mut().for_each(|limits| limits.y.clone_from(heights));
        }
    }
}

/// An ore, tree or plant, as a pack adds it.
pub(super) trait Addition: Feature + Clone {
    const SECTION: &'static str;
    /// The key that a row must have in order to add a new feature.
    const REQUIRED_KEY: &'static str;

    /// The default feature, before any key is read, and where it is tried.
    fn plain(dimension: Dimension) -> (Self, Spot);

    /// Applies the keys that the row gives.
    fn edit(&mut self, loader: &Loader, row: Table) -> Result<()>;

    /// The name that seeds the feature's RNG if the row has no name.
    fn stream(&self) -> String;
}

impl<'a> Loader<'a, '_> {
    /// Whether a row adds a feature, or names one that a pack has added. This decides about a name that only later games
    /// have, which packs for the earlier ones are free to use.
    pub(super) fn means_addition<A: Addition>(&self, row: Table) -> bool {
        let typed = row.get("name").and_then(Value::as_text).unwrap_or_default();
        let answers = |added: &Added| added.name.as_ref().is_some_and(|name| same_name(name, typed));
        row.get(A::REQUIRED_KEY).is_some()
            || self.added.iter().any(|added| added.section == A::SECTION && answers(added))
    }

    /// Adds a row, or changes one that a pack has added. The caller has checked that its name is not in `stock`.
    pub(super) fn add<A: Addition>(&mut self, row: Table<'a>, stock: &[&str]) -> Result<()> {
        let name = row.read("name", Value::new_name)?;
        let own = || self.added.iter().enumerate().filter(|(_, added)| added.section == A::SECTION);
        let known =
            own().find(|(_, added)| added.name.as_ref().zip(name.as_ref()).is_some_and(|(a, b)| same_name(a, b)));
        let place = match (known, row.get("name")) {
            (Some((place, _)), _) => place,
            (None, Some(typed)) if row.get(A::REQUIRED_KEY).is_none() || row.removes()? => {
                let names = stock.iter().copied().chain(own().filter_map(|(_, added)| added.name.as_deref()));
                let mut error = typed.unknown(UnknownName::new(A::SECTION, typed.text()?, names));
                if !row.removes()? {
                    error.cause += &format!("\nhint: a new {} needs its {}", A::SECTION, A::REQUIRED_KEY);
                }
                return Err(error);
            }
            (None, None) if row.removes()? => return row.need("name").map(drop),
            (None, _) => self.start::<A>(row, name)?,
        };

        let scope = self.scope(row, self.added[place].dimension)?;
        let mut feature = self.added[place].row.feature.downcast_ref::<A>().expect("it is of this section").clone();
        feature.edit(self, row)?;
        let added = &mut self.added[place];
        (added.dimension, added.removed) = (scope.dimension, added.removed || row.removes()?);
        if added.name.is_none() {
            added.row.name = format!("{} {}", A::SECTION, feature.stream()).into();
        }
        added.row.set_feature(feature);
        Placing::read(row)?.apply(&mut added.row);
        if scope.biomes.is_some() {
            added.row.limits.get_or_insert_default().biomes.clone_from(&scope.biomes);
        }
        if added.name.is_some() {
            self.ledger.set_all(&added.row.name, &RowScope::default(), row, &[]);
        }

        let here = self.added.iter().filter(|added| added.dimension == scope.dimension && !added.removed);
        match here.map(|added| most_tries(&added.row.tries)).sum() {
            ..=MOST_TRIES_IN_ALL => Ok(()),
            sum => Err(row.0.error(format!(
                "the added rows come to {sum} tries in a chunk, past the limit of {MOST_TRIES_IN_ALL}\nhint: lower some"
            ))),
        }
    }

    fn start<A: Addition>(&mut self, row: Table, name: Option<String>) -> Result<usize> {
        row.need(A::REQUIRED_KEY)?;
        if self.added.len() == MOST_ADDED {
            return Err(row.0.error(format!("packs may add at most {MOST_ADDED} ores, trees and plants")));
        }
        let noted = self.ledger.notes.len();
        let dimension = self.scope(row, Dimension::Overworld)?.dimension;
        self.ledger.notes.truncate(noted);
        let (feature, spot) = A::plain(dimension);
        let label = format!("{} {}", A::SECTION, name.as_deref().unwrap_or_default());
        let mut new = Row::new(label, Tries::Fixed(1), spot, feature);
        new.limits = Some(Limits::default());
        self.added.push(Added { section: A::SECTION, name, dimension, row: new, removed: false });
        Ok(self.added.len() - 1)
    }
}

/// Where a tree or plant is tried unless its row gives heights: on top of the land, or in the Nether under the roof.
pub(super) fn open_ground(dimension: Dimension) -> Spot {
    Spot::Middle(if dimension == Dimension::Nether { Depth::Span(1..127) } else { Depth::Surface })
}

/// The first position from `pos` down to `lowest` where a tree or plant can stand: one that is open or `medium`, on a
/// block that is neither.
pub(super) fn footing(level: &Level, pos: BlockPos, lowest: i32, medium: Block) -> Option<BlockPos> {
    let is_open = |pos: BlockPos| {
        use Material::{Air, Leaves, Plant, Snow, Undergrowth};
        level.kind(pos) == medium.kind() || matches!(level.material(pos), Air | Leaves | Plant | Snow | Undergrowth)
    };
    (lowest.max(1)..=pos.y).rev().map(|y| pos.with_y(y)).find(|pos| is_open(*pos) && !is_open(pos.below()))
}
