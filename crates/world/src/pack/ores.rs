//! A pack's `[[ore]]` section.

use worldloom_decorator::features::{OreFeature, SingleOreFeature};
use worldloom_decorator::{Depth, Feature, Limits, Row, Spot};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Dimension, same_name};
use worldloom_noise::JavaRandom;

use super::loader::{Loader, rock};
use super::placing::{self, Addition, Placing};
use super::value::{Result, Table, Value};
use crate::classic::releases::decoration_game;

/// An ore vein. A size of 1 places a single block, since so small a vein would mostly be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ore(pub(super) OreFeature);

impl Ore {
    pub(super) fn of(row: &Row) -> Option<Self> {
        let single = |ore: &SingleOreFeature| OreFeature::new(ore.block, 1).replacing(ore.target);
        let vein = row.feature.downcast_ref().copied().or(row.feature.downcast_ref().map(single));
        vein.map(Self).or(row.feature.downcast_ref().copied())
    }

    fn single(&self) -> Option<SingleOreFeature> {
        (self.0.size == 1).then_some(SingleOreFeature { block: self.0.block, target: self.0.target })
    }
}

impl Feature for Ore {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        match self.single() {
            Some(single) => single.place(level, random, pos),
            None => self.0.place(level, random, pos),
        }
    }

    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        match self.single() {
            Some(single) => single.place_within(level, random, pos, limits),
            None => self.0.place_within(level, random, pos, limits),
        }
    }
}

/// The keys of a row that say what its veins are.
struct OreChange {
    block: Option<Block>,
    size: Option<u8>,
    target: Option<Block>,
}

impl OreChange {
    fn read(loader: &Loader, row: Table) -> Result<Self> {
        Ok(Self {
            block: row.read("block", |block| loader.block(block))?,
            size: row.read("size", |size| size.whole(1..=OreFeature::largest(decoration_game(loader.parts.game()))))?,
            target: row.read("replace", |block| loader.block(block))?,
        })
    }

    fn of(&self, Ore(old): Ore) -> Ore {
        let vein = OreFeature::new(self.block.unwrap_or(old.block), self.size.unwrap_or(old.size));
        Ore(vein.replacing(self.target.unwrap_or(old.target)))
    }
}

impl Addition for Ore {
    const SECTION: &'static str = "ore";
    const REQUIRED_KEY: &'static str = "block";

    fn plain(dimension: Dimension) -> (Self, Spot) {
        (Self(OreFeature::new(Block::AIR, 8).replacing(rock(dimension))), Spot::FirstChunk(Depth::Span(0..128)))
    }

    fn edit(&mut self, loader: &Loader, row: Table) -> Result<()> {
        OreChange::read(loader, row).map(|change| *self = change.of(*self))
    }

    fn stream(&self) -> String {
        format!("{}:{}", self.0.block.id(), self.0.block.data())
    }
}

pub(super) fn apply<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(&placing::keys(&["block", "size", "replace"]))?;
    let adds = loader.means_addition::<Ore>(row);
    let ores = |dimension: &Dimension| {
        let later = loader.later_rows(*dimension).filter(|_| !adds);
        let rows = loader.known_rows(*dimension).chain(later).filter(|row| Ore::of(row).is_some());
        rows.map(|row| (row.name.to_string(), *dimension)).collect::<Vec<_>>()
    };
    let mut stock: Vec<_> = Dimension::ALL.iter().flat_map(ores).collect();
    stock.sort();
    stock.dedup();
    let (typed, dimension) = (row.read("name", Value::text)?, row.read("dimension", Value::parse::<Dimension>)?);
    let is_meant = |(name, home): &&(String, Dimension)| {
        let answers = |typed| same_name(name, typed) || same_name(&format!("{name}_ore"), typed);
        typed.is_some_and(answers) && dimension.is_none_or(|dimension| dimension == *home)
    };
    let Some((name, home)) = stock.iter().find(is_meant) else {
        let here = stock.iter().filter(|(_, home)| dimension.is_none_or(|dimension| dimension == *home));
        return loader.add::<Ore>(row, &here.map(|(name, _)| name.as_str()).collect::<Vec<_>>());
    };

    let (scope, change, placing) = (loader.scope(row, *home)?, OreChange::read(loader, row)?, Placing::read(row)?);
    let edit = |row: &mut Row| {
        placing.apply(row);
        if let Some(ore) = Ore::of(row).map(|old| change.of(old)) {
            row.set_feature(ore);
        }
    };
    if !loader.change_row(&scope, name, (!row.removes()?).then_some(&edit)) {
        loader.lacks(row.0, name);
    }
    loader.ledger.set_all(name, &scope, row, &[]);
    Ok(())
}
