//! A pack's `[[tree]]` section.

use std::sync::Arc;

use worldloom_decorator::trees::{
    AcaciaFeature, BasicTree, BirchFeature, DarkOakFeature, GiantSpruceFeature, GroundBushFeature, HugeMushroomFeature,
    MegaTreeFeature, PineFeature, Planted, SpruceFeature, SwampTreeFeature, TallBirchFeature, TreeFeature, Wood,
};
use worldloom_decorator::{Feature, Limits, Spot};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Dimension, same_name};
use worldloom_noise::JavaRandom;

use super::loader::{Loader, nothing, rock};
use super::placing::{self, Addition, footing, open_ground};
use super::value::{Result, Table, Value};

const TALLEST: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TreeShape {
    Oak,
    BigOak,
    Birch,
    Spruce,
    Pine,
    SwampOak,
    Jungle,
    JungleGiant,
    JungleBush,
    HugeMushroom,
    TallBirch,
    Acacia,
    DarkOak,
    GiantSpruce,
    GiantPine,
}

/// The game's trees by name. Each name is also a `shape` that a pack's trees can take.
pub(super) const STOCK: [(&str, PackTree); 15] = [
    ("oak", PackTree::stock(TreeShape::Oak, Wood::OAK, Some(TreeFeature::OAK.base_height))),
    ("big_oak", PackTree::stock(TreeShape::BigOak, Wood::OAK, None)),
    ("birch", PackTree::stock(TreeShape::Birch, Wood::BIRCH, None)),
    ("spruce", PackTree::stock(TreeShape::Spruce, Wood::SPRUCE, None)),
    ("pine", PackTree::stock(TreeShape::Pine, Wood::SPRUCE, None)),
    ("swamp_oak", PackTree::stock(TreeShape::SwampOak, Wood::OAK, None)),
    ("jungle", PackTree::stock(TreeShape::Jungle, Wood::JUNGLE, Some(TreeFeature::JUNGLE.base_height))),
    ("jungle_giant", PackTree::stock(TreeShape::JungleGiant, Wood::JUNGLE, Some(MegaTreeFeature::JUNGLE.base_height))),
    ("jungle_bush", PackTree::stock(TreeShape::JungleBush, GroundBushFeature::JUNGLE.0, None)),
    ("huge_mushroom", PackTree::stock(TreeShape::HugeMushroom, Wood::OAK, None)),
    ("tall_birch", PackTree::stock(TreeShape::TallBirch, Wood::BIRCH, None)),
    ("acacia", PackTree::stock(TreeShape::Acacia, Wood::ACACIA, None)),
    ("dark_oak", PackTree::stock(TreeShape::DarkOak, Wood::DARK_OAK, None)),
    (
        "giant_spruce",
        PackTree::stock(TreeShape::GiantSpruce, Wood::SPRUCE, Some(GiantSpruceFeature::SPRUCE.base_height)),
    ),
    ("giant_pine", PackTree::stock(TreeShape::GiantPine, Wood::SPRUCE, Some(GiantSpruceFeature::PINE.base_height))),
];
/// How many of [`STOCK`] came before Java 1.7.
const EARLY: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackTree {
    /// The game's tree that this one replaces, if any.
    stands_for: Option<TreeShape>,
    shape: TreeShape,
    pub(super) wood: Wood,
    /// The least height of the trunk, for the shapes that take one.
    pub(super) height: Option<u8>,
}

impl PackTree {
    const fn stock(shape: TreeShape, wood: Wood, height: Option<u8>) -> Self {
        Self { stands_for: Some(shape), shape, wood, height }
    }

    /// The tree that `feature` grows, if it is a tree.
    pub(super) fn of(feature: &dyn Feature) -> Option<Self> {
        let is = |shape| match shape {
            TreeShape::Oak => feature.downcast_ref() == Some(&TreeFeature::OAK),
            TreeShape::BigOak => feature.downcast_ref() == Some(&BasicTree::OAK),
            TreeShape::Birch => feature.downcast_ref() == Some(&BirchFeature::BIRCH),
            TreeShape::Spruce => feature.downcast_ref() == Some(&SpruceFeature::SPRUCE),
            TreeShape::Pine => feature.downcast_ref() == Some(&PineFeature::SPRUCE),
            TreeShape::SwampOak => feature.downcast_ref() == Some(&SwampTreeFeature::OAK),
            TreeShape::Jungle => feature.downcast_ref() == Some(&TreeFeature::JUNGLE),
            TreeShape::JungleGiant => feature.downcast_ref() == Some(&MegaTreeFeature::JUNGLE),
            TreeShape::JungleBush => feature.downcast_ref() == Some(&GroundBushFeature::JUNGLE),
            TreeShape::HugeMushroom => feature.downcast_ref::<HugeMushroomFeature>().is_some(),
            TreeShape::TallBirch => feature.downcast_ref() == Some(&TallBirchFeature::BIRCH),
            TreeShape::Acacia => feature.downcast_ref() == Some(&AcaciaFeature::ACACIA),
            TreeShape::DarkOak => feature.downcast_ref() == Some(&DarkOakFeature::DARK_OAK),
            TreeShape::GiantSpruce => feature.downcast_ref() == Some(&GiantSpruceFeature::SPRUCE),
            TreeShape::GiantPine => feature.downcast_ref() == Some(&GiantSpruceFeature::PINE),
        };
        feature.downcast_ref().copied().or_else(|| STOCK.iter().map(|(_, tree)| *tree).find(|tree| is(tree.shape)))
    }

    pub(super) fn has_wood(&self) -> bool {
        self.shape != TreeShape::HugeMushroom
    }

    fn edit(&mut self, loader: &Loader, row: Table) -> Result<()> {
        if let Some(model) = row.read("shape", |shape| shape.choice("shape", &STOCK))? {
            *self = Self { stands_for: self.stands_for, ..model };
        }
        if self.height.is_none() {
            row.forbid(
                &["height"],
                "is fixed in this shape\nhint: use the shape oak, jungle, jungle_giant, giant_spruce or giant_pine",
            )?;
        }
        if !self.has_wood() {
            row.forbid(&["trunk", "leaves"], "is fixed in a huge mushroom\nhint: choose another shape")?;
        }
        row.update("trunk", &mut self.wood.trunk, |block| loader.block(block))?;
        row.update("leaves", &mut self.wood.leaves, |block| loader.block(block))?;
        let lacks_wood = !loader.has_later_flora() && matches!(self.shape, TreeShape::Acacia | TreeShape::DarkOak);
        if lacks_wood && (row.get("trunk").is_none() || row.get("leaves").is_none()) {
            row.forbid(&["shape"], "has a wood that this game lacks\nhint: give its trunk and leaves")?;
        }
        row.update("height", &mut self.height, |height| height.whole(3..=TALLEST).map(Some))
    }
}

impl Feature for PackTree {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, foot: BlockPos) -> bool {
        let (wood, height) = (self.wood, self.height.unwrap_or_default());
        let mut grow = |tree: &dyn Feature| tree.place(level, random, foot);
        match self.shape {
            TreeShape::Oak => grow(&TreeFeature::new(height, wood)),
            TreeShape::BigOak => {
                let mut tree = BasicTree::new(wood);
                tree.remembers_height = self.stands_for == Some(TreeShape::BigOak);
                grow(&tree)
            }
            TreeShape::Birch => grow(&BirchFeature(wood)),
            TreeShape::Spruce => grow(&SpruceFeature(wood)),
            TreeShape::Pine => grow(&PineFeature(wood)),
            TreeShape::SwampOak => grow(&SwampTreeFeature(wood)),
            TreeShape::Jungle => {
                let mut tree = TreeFeature::JUNGLE;
                (tree.base_height, tree.wood) = (height, wood);
                grow(&tree)
            }
            TreeShape::JungleGiant => {
                let mut tree = MegaTreeFeature::JUNGLE;
                (tree.base_height, tree.wood) = (height, wood);
                grow(&tree)
            }
            TreeShape::JungleBush => grow(&GroundBushFeature(wood)),
            TreeShape::HugeMushroom => grow(&HugeMushroomFeature),
            TreeShape::TallBirch => grow(&TallBirchFeature(wood)),
            TreeShape::Acacia => grow(&AcaciaFeature(wood)),
            TreeShape::DarkOak => grow(&DarkOakFeature(wood)),
            TreeShape::GiantSpruce | TreeShape::GiantPine => {
                let is_pine = self.shape == TreeShape::GiantPine;
                let mut tree = if is_pine { GiantSpruceFeature::PINE } else { GiantSpruceFeature::SPRUCE };
                (tree.base_height, tree.wood) = (height, wood);
                grow(&tree)
            }
        }
    }
}

/// A tree that finds the ground below its position.
#[derive(Clone, Debug)]
struct AddedTree {
    tree: PackTree,
    /// The blocks that the tree grows on; if empty, grass and dirt.
    on: Vec<Block>,
}

impl Feature for AddedTree {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos) -> bool {
        self.place_within(level, random, pos, &Limits::default())
    }

    fn place_within(&self, level: &mut Level, random: &mut JavaRandom, pos: BlockPos, limits: &Limits) -> bool {
        let planted = Planted::new(self.tree).on(&self.on);
        footing(level, pos, limits.y.start, Block::AIR)
            .is_some_and(|foot| planted.place_within(level, random, foot, limits))
    }
}

impl Addition for AddedTree {
    const SECTION: &'static str = "tree";
    const REQUIRED_KEY: &'static str = "shape";

    fn plain(dimension: Dimension) -> (Self, Spot) {
        let on = if dimension == Dimension::Overworld { Vec::new() } else { vec![rock(dimension)] };
        (Self { tree: PackTree { stands_for: None, ..STOCK[0].1 }, on }, open_ground(dimension))
    }

    fn edit(&mut self, loader: &Loader, row: Table) -> Result<()> {
        self.tree.edit(loader, row)?;
        row.update("on", &mut self.on, |list| list.some(|block| loader.block(block)))
    }

    fn stream(&self) -> String {
        STOCK[self.tree.shape as usize].0.to_owned()
    }
}

pub(super) fn apply<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(&placing::keys(&["shape", "trunk", "leaves", "height", "on"]))?;
    let typed = row.read("name", Value::text)?;
    let is_early = !loader.has_later_flora() && loader.means_addition::<AddedTree>(row);
    let known = if is_early { &STOCK[..EARLY] } else { &STOCK };
    let Some((name, stock)) = known.iter().find(|(name, _)| typed.is_some_and(|typed| same_name(name, typed))) else {
        return loader.add::<AddedTree>(row, &known.iter().map(|(name, _)| *name).collect::<Vec<_>>());
    };
    row.forbid(
        &["tries", "y", "around", "spread", "on"],
        "cannot be set for one of the game's trees\nhint: count them in [[decoration]], or add more under another name",
    )?;

    let scope = loader.scope(row, Dimension::Overworld)?;
    let is_meant =
        |feature: &Arc<dyn Feature>| PackTree::of(&**feature).filter(|tree| tree.stands_for == stock.stands_for);
    let mut forms = vec![*stock];
    loader.swap_features(&scope, &mut |feature| {
        forms.extend(is_meant(feature));
        None
    });
    let change = |old: &PackTree| {
        let mut new = *old;
        new.edit(loader, row).map(|()| (*old, new))
    };
    // If no such tree grows in scope, apply the row to the stock tree, so that the row is still checked.
    let changes = forms[usize::from(forms.len() > 1)..].iter().map(change).collect::<Result<Vec<_>>>()?;
    let removes = row.removes()?;
    let found = loader.swap_features(&scope, &mut |feature| {
        let old = is_meant(feature)?;
        let (_, new) = changes.iter().find(|(form, _)| *form == old)?;
        Some(if removes { nothing() } else { Arc::new(*new) })
    });
    if !found {
        loader.lacks(row.0, &format!("{name} there"));
    }
    loader.ledger.set_all(&format!("tree {name}"), &scope, row, &[]);
    Ok(())
}
