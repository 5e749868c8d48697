//! Pool aliases, by which all the pieces of one structure agree on a choice, such as the mob of its spawners.

use worldloom_gamedata::{Id, Json};
use worldloom_model::BlockPos;
use worldloom_modern_features::Weighted;
use worldloom_noise::{JavaRandom, mth};

use crate::library::Result;

/// One entry of `pool_aliases`.
pub(super) enum Alias {
    Direct { alias: Id, target: Id },
    Random { alias: Id, targets: Weighted<Id> },
    Group(Weighted<Vec<Alias>>),
}

impl Alias {
    pub(super) fn read(json: &Json) -> Result<Self> {
        let alias = || json.get("alias")?.id();
        Ok(match json.kind()? {
            "direct" => Self::Direct { alias: alias()?, target: json.get("target")?.id()? },
            "random" => Self::Random { alias: alias()?, targets: Weighted::read(&json.get("targets")?, |it| it.id())? },
            "random_group" => Self::Group(Weighted::read(&json.get("groups")?, |it| it.list(Self::read))?),
            _ => return Err(json.unknown("pool alias")),
        })
    }

    fn draw<'a>(&'a self, random: &mut JavaRandom, pairs: &mut Vec<(&'a Id, &'a Id)>) {
        match self {
            Self::Direct { alias, target } => pairs.push((alias, target)),
            Self::Random { alias, targets } => pairs.push((alias, targets.draw(random))),
            Self::Group(groups) => groups.draw(random).iter().for_each(|it| it.draw(random, pairs)),
        }
    }
}

/// The aliases of one structure, each with the pool that it stands for.
pub(super) struct Aliases<'a>(Vec<(&'a Id, &'a Id)>);

/// Draws the aliases of the structure that starts at `corner`.
pub(super) fn resolve(aliases: &[Alias], seed: i64, corner: BlockPos) -> Aliases<'_> {
    let place = mth::position_seed(corner.x, corner.y, corner.z);
    let mut random = JavaRandom::new(JavaRandom::new(seed).next_long() ^ place);
    let mut pairs = Vec::new();
    aliases.iter().for_each(|alias| alias.draw(&mut random, &mut pairs));
    Aliases(pairs)
}

impl Aliases<'_> {
    /// The pool that a name stands for.
    pub(super) fn target<'a>(&'a self, name: &'a Id) -> &'a Id {
        self.0.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, target)| target)
    }
}
