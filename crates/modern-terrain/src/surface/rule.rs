//! A surface rule with its names resolved.

use worldloom_gamedata::{self as data, DataError, DepthTerms, Worldgen};
use worldloom_model::HeightRange;

use crate::biomes::Biomes;
use crate::density::{NoiseId, NoiseList};
use crate::palette::{MOST_STATES, Palette, State};
use crate::random::Name;

#[derive(Clone)]
pub(crate) enum Rule {
    Block(State),
    Bands,
    Sequence(Vec<Self>),
    If(Condition, Box<Self>),
}

#[derive(Clone)]
pub(crate) enum Condition {
    /// The place of a set in [`Surface::biome_sets`].
    Biome(usize),
    Noise {
        noise: NoiseId,
        range: [f64; 2],
        is_3d: bool,
    },
    /// The place of a name in [`Surface::gradients`], the last height that is true and the first that is false.
    Gradient(usize, [i32; 2]),
    YAbove(i32, DepthTerms),
    Water(i32, DepthTerms),
    StoneDepth {
        ceiling: bool,
        offset: i32,
        add_surface_depth: bool,
        secondary_depth_range: i32,
    },
    Temperature,
    Steep,
    Hole,
    AbovePreliminarySurface,
    Not(Box<Self>),
}

pub(crate) struct Surface {
    pub(crate) rule: Rule,
    /// For each set, whether each biome is in it.
    pub(crate) biome_sets: Vec<Vec<bool>>,
    pub(crate) gradients: Vec<Name>,
    /// Each biome's temperature, and whether it has the warm patches of frozen oceans.
    pub(crate) climates: Vec<(f32, bool)>,
    pub(crate) depth: NoiseId,
    pub(crate) secondary_depth: NoiseId,
    pub(crate) band_offset: NoiseId,
    /// The surface, pillar and roof noises.
    pub(crate) pillars: [NoiseId; 3],
    pub(crate) icebergs: [NoiseId; 3],
}

/// The tables that a rule's names are looked up in or added to.
pub(crate) struct Names<'a> {
    pub(crate) worldgen: &'a Worldgen,
    pub(crate) file: &'a str,
    /// The heights from which anchors are measured.
    pub(crate) anchors: HeightRange,
    pub(crate) biomes: &'a Biomes,
    pub(crate) noises: &'a mut NoiseList,
    pub(crate) palette: &'a mut Palette,
}

fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|it| *it == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Surface {
    pub(crate) fn new(rule: &data::Rule, mut names: Names) -> Result<Self, DataError> {
        let mut noise = |name: &str| names.noises.add(names.worldgen, &name.into());
        let climate = |id: &_| names.worldgen.biomes.get(id).map_or((0.5, false), |it| (it.temperature, it.frozen));
        let mut surface = Self {
            rule: Rule::Sequence(Vec::new()),
            biome_sets: Vec::new(),
            gradients: Vec::new(),
            climates: names.biomes.table(climate),
            depth: noise("surface")?,
            secondary_depth: noise("surface_secondary")?,
            band_offset: noise("clay_bands_offset")?,
            pillars: [noise("badlands_surface")?, noise("badlands_pillar")?, noise("badlands_pillar_roof")?],
            icebergs: [noise("iceberg_surface")?, noise("iceberg_pillar")?, noise("iceberg_pillar_roof")?],
        };
        surface.rule = surface.link(rule, &mut names)?;
        Ok(surface)
    }

    fn link(&mut self, rule: &data::Rule, names: &mut Names) -> Result<Rule, DataError> {
        Ok(match rule {
            data::Rule::Block(state) => Rule::Block(names.palette.add(state).ok_or_else(|| {
                DataError::new(names.file, "surface_rule", format!("has more than {MOST_STATES} block states"))
            })?),
            data::Rule::Bands => Rule::Bands,
            data::Rule::Sequence(rules) => {
                Rule::Sequence(rules.iter().map(|it| self.link(it, names)).collect::<Result<_, _>>()?)
            }
            data::Rule::If(test, then) => Rule::If(self.condition(test, names)?, Box::new(self.link(then, names)?)),
        })
    }

    fn condition(&mut self, condition: &data::Condition, names: &mut Names) -> Result<Condition, DataError> {
        let HeightRange { min_y, height } = names.anchors;
        let y = |anchor: data::Anchor| anchor.resolve(min_y, height as i32);
        Ok(match *condition {
            data::Condition::Biome(ref members) => {
                let set = names.worldgen.biome_tags.resolve(members, names.file)?;
                Condition::Biome(place_in(&mut self.biome_sets, names.biomes.table(|id| set.contains(id))))
            }
            data::Condition::Noise { ref noise, range, is_3d } => {
                Condition::Noise { noise: names.noises.add(names.worldgen, noise)?, range, is_3d }
            }
            data::Condition::VerticalGradient(ref name, anchors) => {
                Condition::Gradient(place_in(&mut self.gradients, Name::new(name.as_str())), anchors.map(y))
            }
            data::Condition::YAbove(anchor, level) => Condition::YAbove(y(anchor), level),
            data::Condition::Water(offset, level) => Condition::Water(offset, level),
            data::Condition::StoneDepth { ceiling, offset, add_surface_depth, secondary_depth_range } => {
                Condition::StoneDepth { ceiling, offset, add_surface_depth, secondary_depth_range }
            }
            data::Condition::Temperature => Condition::Temperature,
            data::Condition::Steep => Condition::Steep,
            data::Condition::Hole => Condition::Hole,
            data::Condition::AbovePreliminarySurface => Condition::AbovePreliminarySurface,
            data::Condition::Not(ref inner) => Condition::Not(Box::new(self.condition(inner, names)?)),
        })
    }
}
