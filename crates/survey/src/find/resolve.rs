//! Resolving the words of a clause in a game, and refusing a clause that no seed can meet.

use worldloom_model::{Area, Biome, Dimension, Height, UnknownName, same_name};
use worldloom_world::WorldError;

use super::cells::Biomes;
use super::error::Fault;
use super::kinds::Kind;
use super::land::Land;
use super::query::{ClauseNode, Place, Query};
use super::shape::Shape;
use super::syntax::{self, Amount, Centre, Clause, Word};
use super::{FindError, Finder, FinderBuilder};
use crate::locate::{self, Locate, LocateError};
use crate::locate::{doubtful_biomes, has_estimated_biomes, is_estimate};

/// The mobs of the game's own spawners, with their dimensions and whether dungeons have them.
const SPAWNERS: [(&str, Dimension, bool); 6] = [
    ("zombie", Dimension::Overworld, true),
    ("skeleton", Dimension::Overworld, true),
    ("spider", Dimension::Overworld, true),
    ("cave_spider", Dimension::Overworld, false),
    ("silverfish", Dimension::Overworld, false),
    ("blaze", Dimension::Nether, false),
];

struct Resolver<'a> {
    /// The query so far, with the clauses before this one.
    pub(super) query: &'a Query,
    pub(super) choices: &'a FinderBuilder,
    pub(super) clauses: &'a [Clause<'a>],
    pub(super) index: usize,
}

/// One alternative of a clause.
enum Thing {
    Biome(Biome, Height),
    Kind(Box<Kind>),
}

impl Query {
    pub(super) fn new(choices: &FinderBuilder, texts: &[&str]) -> Result<Self, FindError> {
        if !(1..=Finder::MAX_CLAUSES).contains(&texts.len()) {
            return Err(FindError::Clauses(texts.len()));
        }
        let blame = |index: usize| move |fault: Fault| fault.in_clause(index, texts[index]);
        let clauses = texts.iter().enumerate().map(|(index, text)| syntax::parse(text).map_err(blame(index)));
        let clauses = clauses.collect::<Result<Vec<_>, _>>()?;
        let is_needed = |dimension| [Dimension::Overworld, choices.dimension].contains(&dimension);
        let land = |&dimension: &Dimension| match choices.worlds.clone().seed(0).dimension(dimension).build() {
            Err(WorldError::Lacks { .. }) if !is_needed(dimension) => Ok(None),
            built => built.map(|template| Some(Land::new(template))),
        };
        let lands = Dimension::ALL.iter().map(land).collect::<Result<_, _>>()?;
        let mut query =
            Self { worlds: choices.worlds.clone(), lands, nodes: Vec::new(), exact_only: choices.exact_only };
        for (index, text) in texts.iter().enumerate() {
            let node = Resolver { query: &query, choices, clauses: &clauses, index }.node(text);
            query.nodes.push(node.map_err(blame(index))?);
        }
        Ok(query)
    }
}

impl Resolver<'_> {
    fn clause(&self) -> &Clause<'_> {
        &self.clauses[self.index]
    }

    pub(super) fn node(&self, text: &str) -> Result<ClauseNode, Fault> {
        let clause = self.clause();
        let land = self.common_land()?;
        let only_biomes = !clause.beside.is_empty() || matches!(clause.amount, Amount::Under(_) | Amount::Over(_));
        let (mut kinds, mut sides) = (Vec::<Kind>::new(), [Vec::new(), Vec::new()]);
        for (words, biomes) in [&clause.things, &clause.beside].into_iter().zip(&mut sides) {
            for word in words {
                match self.thing(word, land.dimension())?.1 {
                    Thing::Biome(biome, y) => biomes.push((biome, y)),
                    Thing::Kind(_) if only_biomes => {
                        let hint = "only biomes cover and border; for a structure write `… within R of NAME`";
                        return Err(word.fault(format!("`{}` is no biome", word.text), hint));
                    }
                    Thing::Kind(kind) if kind.placement.is_some() && kinds.iter().any(|it| it.name == kind.name) => {}
                    Thing::Kind(kind) => kinds.push(*kind),
                }
            }
        }
        if let Some((_, word)) = clause.y.as_ref().filter(|_| sides[0].is_empty()) {
            return Err(word.fault("`y` says where biomes are read, and this clause has none", "leave it out"));
        }
        let [biomes, beside] = sides.map(|wanted| Biomes::new(land, &wanted));
        let (text, name, place) = (text.trim().to_owned(), self.name()?, self.place(land)?);
        let (dimension, amount) = (land.dimension(), clause.amount);
        let mut node = ClauseNode { text, name, dimension, amount, kinds, biomes, beside, place, is_estimate: false };
        match self.estimate_reason(&node) {
            Some(fault) if self.choices.exact_only => return Err(fault),
            estimate_reason => node.is_estimate = estimate_reason.is_some(),
        }
        self.check_room(&node, land)?;
        self.check_agreement(&node)?;
        Ok(node)
    }

    /// The dimension that has all the things of the clause.
    fn common_land(&self) -> Result<&Land, Fault> {
        let words = || self.clause().things.iter().chain(&self.clause().beside);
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
    fn thing(&self, word: &Word, preferred: Dimension) -> Result<(Dimension, Thing), Fault> {
        let (name, filter) = word.filter()?;
        let home = |(_, mob): &(Word, Word)| SPAWNERS.iter().find(|it| same_name(it.0, mob.text)).map(|it| it.1);
        let preferred = filter.as_ref().and_then(home).unwrap_or(preferred);
        let mut lands: Vec<&Land> = self.query.lands.iter().flatten().collect();
        lands.sort_by_key(|land| land.dimension() != preferred);
        let found =
            lands.iter().find_map(|land| Some((*land, Locate::new(&land.template, [name.text]).ok()?.names().pop()?)));
        // A mod that reads the seed may place any biome, so every known one is accepted.
        let modded = || {
            Some((lands[0], name.text.to_owned()))
                .filter(|(land, name)| !land.template.is_template() && land.template.biome_table().find(name).is_ok())
        };
        let (land, today) = found.or_else(modded).ok_or_else(|| refusal(lands[0], &name))?;
        let biome =
            land.template.biome_table().find(&today).ok().filter(|_| !locate::kinds(&land.template).contains(&today));
        let thing = match (biome, filter) {
            (Some(_), Some((key, _))) => return Err(key.fault("a biome takes no filter", "a height is written `y N`")),
            (Some(biome), None) => Thing::Biome(biome, self.height(land, biome, &name)?),
            (None, filter) => Thing::Kind(Box::new(filtered(Kind::new(land, today), land, filter)?)),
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

    fn name(&self) -> Result<Option<String>, Fault> {
        let Some(name) = &self.clause().name else { return Ok(None) };
        if self.named(name) != Some(self.index) {
            return Err(name.fault(format!("two clauses are named `{}`", name.text), "give this one another name"));
        }
        Ok(Some(name.text.to_owned()))
    }

    fn named(&self, name: &Word) -> Option<usize> {
        self.clauses.iter().position(|clause| clause.name.as_ref().is_some_and(|own| same_name(own.text, name.text)))
    }

    fn place(&self, land: &Land) -> Result<Place, Fault> {
        let about = |from, centre, radius| Place::Fixed(self.query.circle(from, centre, land.dimension(), radius));
        Ok(match self.clause().place {
            syntax::Place::At(x, z) => Place::Fixed(Shape::rectangle(Area::new(x, z, 1, 1), land.border)),
            syntax::Place::In(area) => Place::Fixed(Shape::rectangle(area, land.border)),
            syntax::Place::Within(radius, Centre::Point(x, z)) => about(land.dimension(), (x, z), radius),
            syntax::Place::Within(radius, Centre::Spawn(_)) => match self.query.worlds.chosen_options().spawn {
                Some(spawn) => about(Dimension::Overworld, spawn, radius),
                None => Place::AboutSpawn(radius),
            },
            syntax::Place::Within(radius, Centre::Named(ref name)) => Place::AboutHit(radius, self.parent(name)?),
        })
    }

    fn parent(&self, name: &Word) -> Result<usize, Fault> {
        let names = self.clauses.iter().filter_map(|clause| Some(clause.name.as_ref()?.text));
        let parent = self.named(name).ok_or_else(|| syntax::unknown_name(name, names))?;
        let above = |&index: &usize| match &self.clauses[index].place {
            syntax::Place::Within(_, Centre::Named(name)) => self.named(name),
            _ => None,
        };
        if std::iter::successors(Some(parent), above).take(self.clauses.len()).any(|index| index == self.index) {
            let message = format!("the place of `{}` depends on this clause", name.text);
            return Err(name.fault(message, "begin from a point or from the spawn"));
        }
        Ok(parent)
    }

    /// The reason why every match of the clause is an estimate, if it is.
    fn estimate_reason(&self, node: &ClauseNode) -> Option<Fault> {
        let (clause, options) = (self.clause(), self.query.worlds.chosen_options());
        let overworld = || &self.query.land(Dimension::Overworld).template;
        let mut estimates = node.kinds.iter().map(|kind| kind.is_estimate);
        let rests_on_kinds = match node.amount {
            Amount::Absent => estimates.any(|it| it),
            _ => node.biomes.is_none() && estimates.all(|it| it),
        };
        let doubtful = doubtful_biomes(options, node.dimension);
        let mut storeys = node.biomes.iter().chain(&node.beside).flat_map(|biomes| &biomes.by_height);
        let rests_on_biomes = storeys.any(|storey| !(storey.wanted & doubtful).is_empty());
        let things = clause.things[0].span.start..clause.things[clause.things.len() - 1].span.end;
        let span = match &clause.place {
            _ if has_estimated_biomes(options, node.dimension) || rests_on_biomes || rests_on_kinds => things,
            syntax::Place::Within(_, Centre::Spawn(word))
                if !overworld().spawn_can_be_exact() || is_estimate(overworld(), "spawn") =>
            {
                word.span.clone()
            }
            _ => return None,
        };
        let message = format!("in this {} world it is always an estimate, so no seed can match exactly", options.game);
        Some(Fault::new(span, message, "leave out --exact-only"))
    }

    /// Refuses a place that is too small for what it should hold.
    fn check_room(&self, node: &ClauseNode, land: &Land) -> Result<(), Fault> {
        let (Place::Fixed(shape), span) = (node.place, self.clause().place_span.clone()) else { return Ok(()) };
        if shape.cell_count() == 0 {
            return Err(Fault::caused(
                span,
                &WorldError::PastBorder { what: "the place".to_owned(), border: land.border },
                "",
            ));
        }
        let Amount::AtLeast(count) = node.amount else { return Ok(()) };
        let attempts = |kind: &Kind| {
            let width = kind.placement.as_ref()?.scatter()?.cell_width()?;
            Some(shape.blocks.coarsen(16 * width).len())
        };
        let (room, unit) = match (&node.biomes, node.kinds.iter().map(attempts).sum::<Option<usize>>()) {
            (Some(_), Some(0)) => (shape.cell_count(), "cells of 4×4 blocks"),
            (None, Some(attempts)) => (attempts, "attempts, of which the game makes one in each square of a grid"),
            _ => return Ok(()),
        };
        let needed = count.max(1 + usize::from(node.beside.is_some()));
        if room < needed {
            return Err(Fault::new(
                span,
                format!("this takes {needed} {unit}, but the place has {room}"),
                "make the place larger",
            ));
        }
        Ok(())
    }

    /// Refuses a clause that asks for what an earlier one rules out, or the other way round.
    fn check_agreement(&self, node: &ClauseNode) -> Result<(), Fault> {
        let other = self.query.nodes.iter().find(|other| rules_out(node, other) || rules_out(other, node));
        other.map_or(Ok(()), |other| {
            let message = format!("no seed can meet both this clause and `{}`", other.text);
            Err(Fault::new(self.clause().place_span.clone(), message, "move one of the places, or drop a clause"))
        })
    }
}

/// Whether `ban` forbids, in all of its place, every thing that `wish` could be met by.
fn rules_out(ban: &ClauseNode, wish: &ClauseNode) -> bool {
    let surrounds = match (ban.place, wish.place) {
        (Place::Fixed(outer), Place::Fixed(inner)) => outer.surrounds(&inner),
        (Place::AboutSpawn(outer), Place::AboutSpawn(inner)) => outer >= inner,
        (Place::AboutHit(outer, one), Place::AboutHit(inner, other)) => one == other && outer >= inner,
        _ => false,
    };
    let is_plain = |kind: &Kind| kind.mob.is_none() && kind.item.is_none() && kind.slack == 0;
    let bans = |kind: &Kind| ban.kinds.iter().any(|it| it.name == kind.name && is_plain(it));
    matches!((ban.amount, wish.amount), (Amount::Absent, Amount::AtLeast(_)))
        && (surrounds && ban.dimension == wish.dimension && ban.beside.is_none())
        && wish.kinds.iter().all(bans)
        && wish.biomes.as_ref().is_none_or(|wished| ban.biomes.as_ref().is_some_and(|banned| banned.include(wished)))
}

fn refusal(land: &Land, name: &Word) -> Fault {
    let span = name.span.clone();
    match Locate::new(&land.template, [name.text]).err() {
        Some(LocateError::UnknownName(unknown)) => Fault::unknown(span, &unknown),
        Some(LocateError::Lacking { game, kind, cause, known }) => {
            let hint = format!("choose another --game, or one of {}", known.join(", "));
            Fault::new(span, format!("no seed of {game} can have {kind}: {cause}"), hint)
        }
        other => Fault::caused(span, &other.map(|it| it.to_string()).unwrap_or_default(), "choose another --game"),
    }
}

fn filtered(kind: Kind, land: &Land, filter: Option<(Word, Word)>) -> Result<Kind, Fault> {
    let Some((key, value)) = filter else { return Ok(kind) };
    let unknown = |name: UnknownName| Fault::unknown(value.span.clone(), &name);
    match (&*kind.name, &*key.text.to_lowercase()) {
        ("spawner" | "dungeon", "mob") => {
            let fits = |it: &&(&str, Dimension, bool)| it.2 || kind.name == "spawner" && it.1 == land.dimension();
            let mobs = || SPAWNERS.iter().filter(fits).map(|it| it.0);
            if land.template.has_stock_structures() && !mobs().any(|mob| same_name(mob, value.text)) {
                return Err(unknown(UnknownName::new("mob", value.text, mobs())));
            }
            Ok(kind.with_mob(value.text))
        }
        ("chest", "item") => {
            let of_mods = |refusal| {
                land.template.block_table().find(value.text).map(worldloom_model::Item::of).map_err(|_| refusal)
            };
            Ok(kind.with_item(value.text.parse().or_else(of_mods).map_err(unknown)?))
        }
        (name, _) => Err(key.fault(
            format!("a {name} has no `{}`", key.text),
            "the filters are `spawner[mob=…]`, `dungeon[mob=…]` and `chest[item=…]`",
        )),
    }
}
