//! Looking up the things that a clause names: biomes, groups of them, and kinds with their filters.

use worldloom_model::{Biome, Dimension, Height, UnknownName, same_name};

use super::error::Fault;
use super::groups::{self, COMMON_GROUPS};
use super::kinds::Kind;
use super::land::Land;
use super::resolve::Resolver;
use super::syntax::Subject;
use super::word::Word;
use crate::locate::{self, Filter, Locate, LocateError};

/// The mobs of the game's own spawners, with their dimensions and whether dungeons have them.
const SPAWNERS: [(&str, Dimension, bool); 6] = [
    ("zombie", Dimension::Overworld, true),
    ("skeleton", Dimension::Overworld, true),
    ("spider", Dimension::Overworld, true),
    ("cave_spider", Dimension::Overworld, false),
    ("silverfish", Dimension::Overworld, false),
    ("blaze", Dimension::Nether, false),
];

/// One alternative of a clause.
pub(super) enum Thing {
    Biomes(Vec<(Biome, Height)>),
    Kind(Box<Kind>),
}

impl Resolver<'_> {
    /// The dimension that has all the things of the clause.
    pub(super) fn common_land(&self) -> Result<&Land, Fault> {
        let words = || self.named_things().iter().chain(&self.clause().beside);
        if words().next().is_none() {
            return Ok(self.query.land(self.choices.dimension));
        }
        let own = words().map(|word| Ok((word, self.thing(word, self.choices.dimension)?.0)));
        let own = own.collect::<Result<Vec<_>, Fault>>()?;
        let stray =
            |dimension| own.iter().find(|(word, _)| self.thing(word, dimension).is_ok_and(|it| it.0 != dimension));
        let dimension = own.iter().map(|it| it.1).find(|&dimension| stray(dimension).is_none()).unwrap_or(own[0].1);
        stray(dimension).map_or(Ok(self.query.land(dimension)), |(word, other)| {
            let message = format!("`{}` is in the {other}, but `{}` in the {dimension}", word.text, own[0].0.text);
            Err(word.fault(message, "give each dimension a clause of its own"))
        })
    }

    /// Resolves a word to a biome or a kind, and its dimension: `preferred` if that has it.
    pub(super) fn thing(&self, word: &Word, preferred: Dimension) -> Result<(Dimension, Thing), Fault> {
        let (name, filters) = word.filters();
        let of_mob = |filter: &Word| SPAWNERS.iter().find(|it| same_name(it.0, filter.key_and_value().1.text));
        // Any dimension can be searched for a block, but a few blocks lie in only one.
        let world = &self.query.land(preferred).template;
        let is_block = world.biome_table().find(name.text).is_err() && locate::needs_blocks(world, name.text);
        let of_block = || is_block.then(|| locate::home_dimension(world, name.text).ok())?;
        let preferred = filters.iter().find_map(of_mob).map(|it| it.1).or_else(of_block).unwrap_or(preferred);
        let mut lands: Vec<&Land> = self.query.lands.iter().flatten().collect();
        lands.sort_by_key(|land| land.dimension() != preferred);
        let is_group = self.clause().subject == Subject::Groups;
        let (name, is_group) = name.group().map_or((name, is_group), |group| (group, true));
        let members = |land: &Land| groups::members(land, name.text);
        if let Some(land) = lands.iter().find(|land| is_group && filters.is_empty() && !members(land).is_empty()) {
            let heights = members(land).iter().map(|biome| Ok((biome, self.height(land, biome, &name)?)));
            let heights: Vec<Result<_, Fault>> = heights.collect();
            // A member that cannot lie at the clause's height is left out, unless none can.
            let any_fits = heights.iter().any(Result::is_ok);
            let biomes = heights.into_iter().filter(|it| it.is_ok() || !any_fits).collect::<Result<_, _>>()?;
            return Ok((land.dimension(), Thing::Biomes(biomes)));
        }
        let as_biome = |land: &Land| {
            let table = land.template.biome_table();
            table.find(name.text).ok().filter(|&it| land.biomes().contains(it)).map(|it| table.get(it).name.to_string())
        };
        let as_kind = |land: &Land| Locate::new(&land.template, [name.text]).ok()?.names().pop();
        let found = lands.iter().find_map(|land| Some((*land, as_biome(land).or_else(|| as_kind(land))?)));
        // A mod that reads the seed may place any biome, so every known one is accepted.
        let modded = || {
            Some((lands[0], name.text.to_owned()))
                .filter(|(land, name)| !land.template.is_template() && land.template.biome_table().find(name).is_ok())
        };
        let (land, today) = found.or_else(modded).ok_or_else(|| match is_group {
            true => name.fault(
                format!("no biome of this world has `{}` in its name", name.text),
                format!("some groups are {COMMON_GROUPS}"),
            ),
            false => refusal(lands[0], &name),
        })?;
        let biome =
            land.template.biome_table().find(&today).ok().filter(|_| !locate::kinds(&land.template).contains(&today));
        let thing = match (biome, filters.first()) {
            (Some(_), Some(filter)) => {
                let hint = "a height is written `y N`, and a size `patch of at least N blocks`";
                return Err(filter.key_and_value().0.fault("a biome takes no filter", hint));
            }
            (Some(biome), None) => Thing::Biomes(vec![(biome, self.height(land, biome, &name)?)]),
            (None, _) => {
                let filters =
                    filters.iter().map(|filter| read_filter(land, &today, filter)).collect::<Result<_, _>>()?;
                Thing::Kind(Box::new(Kind::new(land, today, filters)))
            }
        };
        Ok((land.dimension(), thing))
    }

    fn height(&self, land: &Land, biome: Biome, word: &Word) -> Result<Height, Fault> {
        let stated = self.clause().y.as_ref().map(|(y, _)| *y).or(self.choices.y);
        let y = stated.or(locate::cave_depth(biome).map(Height::At)).unwrap_or_default();
        land.template.check_biome_height(y).map_err(|cause| Fault::caused(word.span.clone(), &cause, ""))?;
        if y == Height::Surface && !land.reaches_surface(biome) {
            return Err(
                word.fault(format!("`{}` is never at the surface", word.text), "give it a height, such as `y -20`")
            );
        }
        Ok(if land.has_caves() || land.template.has_own_biomes() { y } else { Height::Surface })
    }
}

fn refusal(land: &Land, name: &Word) -> Fault {
    let span = name.span.clone();
    match Locate::new(&land.template, [name.text]).err() {
        Some(LocateError::UnknownName(unknown)) => Fault::unknown(span, &unknown),
        Some(LocateError::Lacking { game, kind, cause, known }) => {
            let hint = format!("choose another game, or one of {}", known.join(", "));
            Fault::new(span, format!("no seed of {game} can have {kind}: {cause}"), hint)
        }
        other => Fault::caused(span, &other.map(|it| it.to_string()).unwrap_or_default(), "choose another game"),
    }
}

fn read_filter(land: &Land, kind: &str, word: &Word) -> Result<Filter, Fault> {
    let (key, value) = word.key_and_value();
    let filter = Filter::parse(&land.template, kind, word.text).map_err(|cause| match cause {
        LocateError::UnknownName(name) => Fault::unknown(value.span.clone(), &name),
        cause => Fault::caused(word.span.clone(), &cause, "leave the filter out"),
    })?;
    let fits = |it: &&(&str, Dimension, bool)| it.2 || kind == "spawner" && it.1 == land.dimension();
    let mobs = || SPAWNERS.iter().filter(fits).map(|it| it.0);
    if key.is("mob") && land.template.has_stock_structures() && !mobs().any(|mob| same_name(mob, value.text)) {
        return Err(Fault::unknown(value.span.clone(), &UnknownName::new("mob", value.text, mobs())));
    }
    Ok(filter)
}
