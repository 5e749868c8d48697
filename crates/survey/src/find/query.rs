//! Clauses with their names looked up, and the refusal of those that no seed can meet.

use worldloom_layers::BiomeSet;
use worldloom_model::{Area, Biome, Dimension, Height, same_name};
use worldloom_world::{WorldBuilder, WorldError};

use super::cells::Biomes;
use super::error::Fault;
use super::land::Land;
use super::shape::Shape;
use super::syntax::{self, Amount, Centre, Clause, Word};
use super::{FindError, Finder, FinderBuilder};

pub(super) struct Query {
    pub(super) worlds: WorldBuilder,
    /// By dimension; `None` for one that the game lacks.
    lands: Vec<Option<Land>>,
    pub(super) nodes: Vec<Node>,
    pub(super) exact_only: bool,
}

/// A clause. It hangs from the one whose name it uses, so the clauses form trees.
pub(super) struct Node {
    pub(super) text: String,
    pub(super) name: Option<String>,
    pub(super) dimension: Dimension,
    pub(super) amount: Amount,
    pub(super) biomes: Option<Biomes>,
    /// What those biomes must border.
    pub(super) beside: Option<Biomes>,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Fixed(Shape),
    AboutSpawn(u32),
    /// A radius about each hit of another clause.
    AboutHit(u32, usize),
}

impl Node {
    pub(super) fn parent(&self) -> Option<usize> {
        if let Place::AboutHit(_, parent) = self.place { Some(parent) } else { None }
    }
}

impl Query {
    pub(super) fn new(choices: &FinderBuilder, texts: &[&str]) -> Result<Self, FindError> {
        if !(1..=Finder::MAX_CLAUSES).contains(&texts.len()) {
            return Err(FindError::Clauses(texts.len()));
        }
        let blame = |index: usize| move |fault: Fault| fault.in_clause(index, texts[index]);
        let clauses = texts.iter().enumerate().map(|(index, text)| syntax::parse(text).map_err(blame(index)));
        let clauses = clauses.collect::<Result<Vec<_>, _>>()?;
        let land = |&dimension: &Dimension| match choices.worlds.clone().seed(0).dimension(dimension).build() {
            Err(WorldError::Lacks { .. }) if ![Dimension::Overworld, choices.dimension].contains(&dimension) => {
                Ok(None)
            }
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

    pub(super) fn land(&self, dimension: Dimension) -> &Land {
        self.lands[dimension as usize].as_ref().expect("no clause lies in a dimension that the game lacks")
    }

    /// The clauses that hang from one, or from none.
    pub(super) fn children(&self, parent: Option<usize>) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].parent() == parent).collect()
    }

    /// Where a portal leads from a block of one dimension.
    pub(super) fn carry(&self, (x, z): (i32, i32), from: Dimension, to: Dimension) -> (i32, i32) {
        let options = self.worlds.chosen_options();
        let nether = if options.bounds(Dimension::Nether).is_some() { options.size.nether_scale() as i32 } else { 8 };
        let scale = |dimension| if dimension == Dimension::Nether { nether } else { 1 };
        ((x * scale(from)).div_euclid(scale(to)), (z * scale(from)).div_euclid(scale(to)))
    }
}

struct Resolver<'a> {
    query: &'a Query,
    choices: &'a FinderBuilder,
    clauses: &'a [Clause<'a>],
    index: usize,
}

/// One alternative of a clause.
enum Thing {
    Biome(Biome, Height),
}

impl Resolver<'_> {
    fn clause(&self) -> &Clause<'_> {
        &self.clauses[self.index]
    }

    fn node(&self, text: &str) -> Result<Node, Fault> {
        let clause = self.clause();
        let (dimension, _) = self.thing(&clause.things[0], self.choices.dimension)?;
        let land = self.query.land(dimension);
        let biomes = |words: &[Word]| -> Result<Option<Biomes>, Fault> {
            let wanted = words.iter().map(|word| match self.thing(word, dimension)? {
                (own, _) if own != dimension => Err(word.fault(
                    format!("`{}` is in the {own}, but `{}` in the {dimension}", word.text, clause.things[0].text),
                    "give each dimension a clause of its own",
                )),
                (_, Thing::Biome(biome, y)) => Ok((biome, y)),
            });
            Ok(Biomes::new(land, &wanted.collect::<Result<Vec<_>, _>>()?))
        };
        let node = Node {
            text: text.trim().to_owned(),
            name: self.name()?,
            dimension,
            amount: clause.amount,
            biomes: biomes(&clause.things)?,
            beside: biomes(&clause.beside)?,
            place: self.place(land)?,
        };
        self.check_room(&node, land)?;
        Ok(node)
    }

    /// What a word names, and in which dimension: `preferred` if that has it.
    fn thing(&self, word: &Word, preferred: Dimension) -> Result<(Dimension, Thing), Fault> {
        let mut lands: Vec<&Land> = self.query.lands.iter().flatten().collect();
        lands.sort_by_key(|land| land.template.dimension() != preferred);
        let table = lands[0].template.biome_table();
        let biome = table.find(word.text).map_err(|unknown| Fault::unknown(word.span.clone(), &unknown))?;
        let Some(land) = lands.iter().find(|land| land.biomes(Height::At(0)).contains(biome)) else {
            let options = self.query.worlds.chosen_options();
            let message = format!("no {} world of {} has `{}`", options.world_type, options.game, word.text);
            return Err(word.fault(message, self.list(lands[0].biomes(Height::At(0)))));
        };
        let stated = self.clause().y.as_ref().map(|(y, _)| *y).or(self.choices.y);
        let y = stated.unwrap_or_else(|| usual_height(biome));
        if !land.biomes(y).contains(biome) {
            return Err(
                word.fault(format!("`{}` is never at the surface", word.text), "give it a height, such as `y -20`")
            );
        }
        Ok((land.template.dimension(), Thing::Biome(biome, if land.has_caves() { y } else { Height::Surface })))
    }

    fn list(&self, biomes: BiomeSet) -> String {
        let table = self.query.land(Dimension::Overworld).template.biome_table();
        let names = table.iter().filter(|(biome, _)| biomes.contains(*biome)).map(|(_, def)| &*def.name);
        format!("choose another --game, or one of {}", names.collect::<Vec<_>>().join(", "))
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
        let border = land.template.border();
        Ok(match &self.clause().place {
            &syntax::Place::At(x, z) => Place::Fixed(Shape::rectangle(Area::new(x, z, 1, 1), border)),
            &syntax::Place::In(area) => Place::Fixed(Shape::rectangle(area, border)),
            &syntax::Place::Within(radius, Centre::Point(x, z)) => Place::Fixed(Shape::circle((x, z), radius, border)),
            syntax::Place::Within(radius, Centre::Spawn(_)) => Place::AboutSpawn(*radius),
            syntax::Place::Within(radius, Centre::Named(name)) => Place::AboutHit(*radius, self.parent(name)?),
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

    /// Refuses a place that is too small for what it should hold.
    fn check_room(&self, node: &Node, land: &Land) -> Result<(), Fault> {
        let (Place::Fixed(shape), span) = (node.place, self.clause().place_span.clone()) else { return Ok(()) };
        let (cells, border) = (shape.cell_count(), land.template.border());
        if cells == 0 {
            return Err(Fault::caused(span, &WorldError::PastBorder { what: "the place".to_owned(), border }, ""));
        }
        let needed = if let Amount::AtLeast(count) = node.amount { count } else { 1 };
        let needed = needed.max(1 + usize::from(node.beside.is_some()));
        if cells < needed {
            let message = format!("this takes {needed} cells of 4×4 blocks, but the place has {cells}");
            return Err(Fault::new(span, message, "make the place larger"));
        }
        Ok(())
    }
}

fn usual_height(biome: Biome) -> Height {
    match biome {
        Biome::DEEP_DARK => Height::At(-52),
        Biome::LUSH_CAVES | Biome::DRIPSTONE_CAVES | Biome::SULFUR_CAVES | Biome::ICE_CAVES => Height::At(0),
        _ => Height::Surface,
    }
}
