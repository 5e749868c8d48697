//! Resolving the words of a clause in a game, and refusing a clause that no seed can meet.

use worldloom_model::{Area, Biome, Dimension, Height, same_name};
use worldloom_world::WorldError;

use super::cells::CellRule;
use super::error::Fault;
use super::kinds::Kind;
use super::land::Land;
use super::lists::without_comment;
use super::near_spawn::NearSpawn;
use super::query::{ClauseNode, Place, Query};
use super::shape::Shape;
use super::syntax::{self, Amount, Centre, Clause, Subject};
use super::things::Thing;
use super::word::Word;
use super::{FindError, Finder, FinderBuilder, groups, room};
use crate::locate::{doubtful_biomes, has_estimated_biomes, is_estimate};

/// The biomes whose lack is tested first where a clause needs them all. They are rare, and cheap to rule out.
const RARE_BIOMES: [Biome; 6] =
    [Biome::MUSHROOM_FIELDS, Biome::ERODED_BADLANDS, Biome::BADLANDS, Biome::ICE_SPIKES, Biome::JUNGLE, Biome::SWAMP];
const MOST_RARE: usize = 3;

pub(super) struct Resolver<'a> {
    /// The query so far, with the clauses before this one.
    pub(super) query: &'a Query,
    pub(super) choices: &'a FinderBuilder,
    pub(super) clauses: &'a [Clause<'a>],
    pub(super) index: usize,
}

impl Query {
    pub(super) fn new(choices: &FinderBuilder, lines: &[&str]) -> Result<Self, FindError> {
        let said = lines.iter().enumerate().filter(|(_, line)| !without_comment(line).is_empty());
        // A span counts from the start of its line, so the spaces before a clause stay.
        let (numbers, texts): (Vec<_>, Vec<_>) =
            said.map(|(number, line)| (number, line.split('#').next().unwrap_or_default())).unzip();
        if !(1..=Finder::MAX_CLAUSES).contains(&texts.len()) {
            return Err(FindError::Clauses(texts.len()));
        }
        let blame = |index: usize| {
            let number = numbers[index];
            move |fault: Fault| fault.in_clause(number, lines[number])
        };
        let clauses = texts.iter().enumerate().map(|(index, text)| syntax::parse(text).map_err(blame(index)));
        let clauses = clauses.collect::<Result<Vec<_>, _>>()?;
        let is_needed = |dimension| [Dimension::Overworld, choices.dimension].contains(&dimension);
        let land = |&dimension: &Dimension| match choices.worlds.clone().seed(0).dimension(dimension).build() {
            Err(WorldError::Lacks { .. }) if !is_needed(dimension) => Ok(None),
            built => built.map(|template| Some(Land::new(template))),
        };
        let lands = Dimension::ALL.iter().map(land).collect::<Result<_, _>>()?;
        let mut query = Self {
            worlds: choices.worlds.clone(),
            lands,
            nodes: Vec::new(),
            descent: Vec::new(),
            near_spawn: NearSpawn::default(),
            exact_only: choices.exact_only,
        };
        for (index, text) in texts.iter().enumerate() {
            let node = Resolver { query: &query, choices, clauses: &clauses, index }.node(text);
            query.nodes.push(node.map_err(blame(index))?);
        }
        query.descent = (0..texts.len()).map(|index| query.children(Some(index))).collect();
        query.near_spawn = NearSpawn::of(&query);
        for (index, clause) in clauses.iter().enumerate() {
            room::check(&query, index, clause.place_span.clone()).map_err(blame(index))?;
        }
        Ok(query)
    }
}

impl Resolver<'_> {
    pub(super) fn clause(&self) -> &Clause<'_> {
        &self.clauses[self.index]
    }

    pub(super) fn node(&self, text: &str) -> Result<ClauseNode, Fault> {
        let clause = self.clause();
        let land = self.common_land()?;
        let counts_cells = matches!(clause.amount, Amount::Absent | Amount::AtLeast(_)) && clause.patch.is_none();
        let only_biomes = !clause.beside.is_empty() || !counts_cells;
        let (mut kinds, mut sides) = (Vec::<Kind>::new(), [Vec::new(), Vec::new()]);
        for (words, biomes) in [self.named_things(), &clause.beside].into_iter().zip(&mut sides) {
            for word in words {
                match self.thing(word, land.dimension())?.1 {
                    Thing::Biomes(more) => biomes.extend(more),
                    Thing::Kind(_) if only_biomes => {
                        let hint = "only biomes cover, border, form patches and follow `all`; \
                            give a structure a clause of its own, such as `… within R of NAME`";
                        return Err(word.fault(format!("`{}` is no biome", word.text), hint));
                    }
                    Thing::Kind(kind) => match kinds.iter_mut().find(|it| it.name == kind.name) {
                        Some(known) => known.wishes.extend(kind.wishes),
                        None => kinds.push(*kind),
                    },
                }
            }
        }
        if let Some((_, word)) = clause.y.as_ref().filter(|_| sides[0].is_empty()) {
            return Err(word.fault("`y` says where biomes are read, and this clause has none", "leave it out"));
        }
        let cells = self.cells(land, &sides[0])?;
        let amount = self.amount(cells.as_ref())?;
        let needs_all = cells.as_ref().is_some_and(|it| amount == Amount::Different(it.wanted().iter().count()));
        let rare = RARE_BIOMES.iter().filter_map(|&rare| sides[0].iter().find(|it| needs_all && it.0 == rare));
        let rarest = rare.filter_map(|&rare| CellRule::new(land, &[rare])).filter(CellRule::has_shortcuts);
        let mut node = ClauseNode {
            text: text.trim().to_owned(),
            name: self.name()?,
            dimension: land.dimension(),
            amount,
            place: self.place(land, &kinds)?,
            kinds,
            cells,
            patch: clause.patch.clone(),
            is_island: clause.subject == Subject::Island,
            rarest: rarest.take(MOST_RARE).collect(),
            beside: CellRule::new(land, &sides[1]),
            is_estimate: false,
        };
        match self.estimate_reason(&node) {
            Some(fault) if self.choices.exact_only => return Err(fault),
            estimate_reason => node.is_estimate = estimate_reason.is_some(),
        }
        self.check_agreement(&node)?;
        Ok(node)
    }

    /// The words of the clause's subject that name biomes, groups or kinds.
    pub(super) fn named_things(&self) -> &[Word<'_>] {
        let clause = self.clause();
        if matches!(clause.subject, Subject::Things | Subject::Groups) { &clause.things } else { &[] }
    }

    fn cells(&self, land: &Land, biomes: &[(Biome, Height)]) -> Result<Option<CellRule>, Fault> {
        let (world, word) = (&land.template, &self.clause().things[0]);
        let game = world.options().game;
        match &self.clause().subject {
            Subject::Things | Subject::Groups => Ok(CellRule::new(land, biomes)),
            Subject::Island => {
                let oceans = groups::members(land, "ocean");
                if oceans.is_empty() {
                    let message = format!("the {} of this {game} world has no ocean biome", land.dimension());
                    return Err(word.fault(message, "an island is land with ocean all round; choose another game"));
                }
                Ok(Some(CellRule::all_but(land, oceans)))
            }
            Subject::Ground(ys) => {
                let hint = "choose a game whose land Worldloom makes";
                let range = world.height_range().filter(|_| world.has_heights());
                let range = range.ok_or_else(|| word.fault(format!("the heights of {game} are not known"), hint))?;
                if *ys.start() >= range.end_y() || *ys.end() < range.min_y - 1 {
                    let message = format!("the ground lies between y {} and {}", range.min_y, range.end_y() - 1);
                    return Err(word.fault(message, "choose a height between those"));
                }
                Ok(Some(CellRule::ground(land, ys.clone())))
            }
        }
    }

    fn amount(&self, cells: Option<&CellRule>) -> Result<Amount, Fault> {
        let clause = self.clause();
        let Amount::Different(count) = clause.amount else { return Ok(clause.amount) };
        let most = cells.filter(|_| !self.named_things().is_empty()).map_or(0, |it| it.wanted().iter().count());
        if count > most {
            let message = format!("this world has {most} such biomes");
            return Err(clause.things[0].fault(message, "ask for fewer, or for `all biomes`"));
        }
        Ok(Amount::Different(if clause.wants_all { most } else { count }))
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

    fn place(&self, land: &Land, kinds: &[Kind]) -> Result<Place, Fault> {
        let (clause, options) = (self.clause(), self.query.worlds.chosen_options());
        let rectangle = |blocks| Ok(Place::Fixed(Shape::rectangle(blocks, land.border)));
        let (radius, centre) = match &clause.place {
            syntax::Place::Everywhere => {
                let message = "expected a place: only a console world is small enough to be searched whole";
                let bounds = options.bounds(land.dimension());
                return rectangle(
                    bounds.ok_or_else(|| Fault::new(clause.place_span.clone(), message, syntax::PLACES))?.blocks(),
                );
            }
            syntax::Place::In(area) => return rectangle(*area),
            syntax::Place::At(Centre::Point(x, z)) => return rectangle(Area::new(*x, *z, 1, 1)),
            syntax::Place::At(Centre::Spawn(word) | Centre::Named(word)) if !kinds.is_empty() => {
                let hint = format!("write `within R of {}`, with a radius in blocks", word.text);
                return Err(word.fault("a structure is hardly ever at one very block", hint));
            }
            syntax::Place::At(centre) => (0, centre),
            syntax::Place::Within(radius, centre) => (*radius, centre),
        };
        let about = |from, centre| Place::Fixed(self.query.circle(from, centre, land.dimension(), radius));
        Ok(match centre {
            Centre::Point(x, z) => about(land.dimension(), (*x, *z)),
            Centre::Spawn(_) => options.spawn.map_or(Place::AboutSpawn(radius), |it| about(Dimension::Overworld, it)),
            Centre::Named(name) => Place::AboutHit(radius, self.parent(name)?),
        })
    }

    fn parent(&self, name: &Word) -> Result<usize, Fault> {
        let names = self.clauses.iter().filter_map(|clause| Some(clause.name.as_ref()?.text));
        let parent = self.named(name).ok_or_else(|| syntax::unknown_name(name, names))?;
        let above = |&index: &usize| match &self.clauses[index].place {
            syntax::Place::Within(_, Centre::Named(name)) | syntax::Place::At(Centre::Named(name)) => self.named(name),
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
            _ => node.cells.is_none() && estimates.all(|it| it),
        };
        let doubtful = doubtful_biomes(options, node.dimension);
        let mut storeys = node.cells.iter().chain(&node.beside).flat_map(|biomes| &biomes.by_height);
        let rests_on_biomes = storeys.any(|storey| !(storey.wanted & doubtful).is_empty());
        let land = self.query.land(node.dimension).template.land();
        let rests_on_land =
            matches!(clause.subject, Subject::Ground(_)) && land.is_some_and(|it| it.estimate_reason().is_some());
        let things = clause.things[0].span.start..clause.things[clause.things.len() - 1].span.end;
        let span = match &clause.place {
            _ if has_estimated_biomes(options, node.dimension)
                || rests_on_biomes
                || rests_on_kinds
                || rests_on_land =>
            {
                things
            }
            syntax::Place::Within(_, Centre::Spawn(word)) | syntax::Place::At(Centre::Spawn(word))
                if !overworld().spawn_can_be_exact() || is_estimate(overworld(), "spawn") =>
            {
                word.span.clone()
            }
            _ => return None,
        };
        let message = format!("in this {} world it is always an estimate, so no seed can match exactly", options.game);
        Some(Fault::new(span, message, "allow estimates, or drop the clause"))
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
    let is_plain = |kind: &Kind| !kind.is_filtered() && kind.slack == 0;
    let bans = |kind: &Kind| ban.kinds.iter().any(|it| it.name == kind.name && is_plain(it));
    matches!((ban.amount, wish.amount), (Amount::Absent, Amount::AtLeast(_)))
        && (surrounds && ban.dimension == wish.dimension && ban.beside.is_none() && ban.patch.is_none())
        && wish.kinds.iter().all(bans)
        && wish.cells.as_ref().is_none_or(|wished| ban.cells.as_ref().is_some_and(|banned| banned.include(wished)))
}
