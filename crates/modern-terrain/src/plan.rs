//! Everything about a dimension's land that does not depend on the seed.

use std::sync::OnceLock;

use worldloom_climate::Span;
use worldloom_gamedata::{BiomeSource, DataError, DimensionType, Id, Worldgen};
use worldloom_model::{Dimension, Game, HeightRange};
use worldloom_noise::NoiseShape;

use crate::biomes::{self, Biomes};
use crate::carver::Carvers;
use crate::density::{Graph, Linker, Node, NodeId, NoiseList, Roots};
use crate::fast::Programs;
use crate::palette::{AIR, Palette, State};
use crate::random::Name;
use crate::stock;
use crate::surface::{Names, Surface};
use crate::versions::Rules;

pub(crate) struct Plan {
    pub(crate) rules: Rules,
    pub(crate) dimension: Dimension,
    /// The dimension's heights.
    pub(crate) range: HeightRange,
    /// Those of them that the noise fills.
    pub(crate) extent: HeightRange,
    /// The heights from which rules and carvers measure.
    pub(crate) anchors: HeightRange,
    /// The width and the height of a cell.
    pub(crate) cell: [i32; 2],
    pub(crate) sea_level: i32,
    pub(crate) default_block: State,
    pub(crate) default_fluid: State,
    pub(crate) aquifers: bool,
    pub(crate) ore_veins: bool,
    pub(crate) legacy_random: bool,
    pub(crate) graph: Graph,
    pub(crate) roots: Roots,
    /// The function by which the End's biome source goes.
    pub(crate) islands: NodeId,
    pub(crate) noises: NoiseList,
    pub(crate) palette: Palette,
    pub(crate) biomes: Biomes,
    pub(crate) surface: Surface,
    pub(crate) carvers: Carvers,
    pub(crate) spawn_target: Vec<[Span; 7]>,
    /// The names of the aquifers' and the veins' generators.
    pub(crate) family_names: [Name; 2],
    programs: OnceLock<Programs>,
}

/// The parts that a dimension names.
pub(crate) struct Parts<'a> {
    pub(crate) dimension: Dimension,
    pub(crate) dimension_type: &'a Id,
    pub(crate) settings: &'a Id,
    pub(crate) biomes: &'a BiomeSource,
}

impl Plan {
    pub(crate) fn new(game: Game, rules: Rules, worldgen: &Worldgen, parts: &Parts) -> Result<Self, DataError> {
        let missing = |id: &Id| DataError::new(id.as_str(), "", "no pack defines this");
        let settings = worldgen.settings.get(parts.settings).ok_or_else(|| missing(parts.settings))?;
        let file = &worldgen.file_of_settings(parts.settings);
        let heights = |it: &DimensionType| HeightRange::new(it.min_y, it.height as u32);
        let range = worldgen.dimension_types.get(parts.dimension_type).map(heights);
        let range = range.ok_or_else(|| missing(parts.dimension_type))?;
        let asked = heights(&settings.extent);
        let bottom = asked.min_y.max(range.min_y);
        let top = asked.end_y().min(range.end_y());
        if top <= bottom || bottom % settings.cell[1] != 0 || top % settings.cell[1] != 0 {
            return Err(DataError::new(file, "noise", "its cells do not fit the heights of the dimension"));
        }
        let extent = HeightRange::new(bottom, (top - bottom) as u32);
        let anchors = HeightRange::new(bottom, asked.height.min(range.height));

        let mut noises = NoiseList::new(settings.legacy_random, rules.nether_noises);
        let (mut graph, roots) = Linker::link(worldgen, settings, file, extent, &mut noises)?;
        let [_, _, _, erosion, ..] = roots.climate;
        let column = [0, 2].map(|axis| graph.add(Node::Coordinate(axis)));
        let islands = if rules.shaped_by_functions { erosion } else { graph.add(Node::EndIslands(column)) };

        let mut palette = Palette::new();
        let [default_block, default_fluid] =
            [&settings.default_block, &settings.default_fluid].map(|state| palette.add(state).unwrap_or(AIR));
        let biomes = Biomes::new(game, worldgen, parts.biomes)?;
        let names = Names { worldgen, file, anchors, biomes: &biomes, noises: &mut noises, palette: &mut palette };
        let surface = Surface::new(&settings.surface_rule, names)?;
        // 1.18 has the target in its code.
        let built_in = !rules.shaped_by_functions && parts.dimension == Dimension::Overworld;
        let spawn_target = if built_in { &stock::spawn_target() } else { &settings.spawn_target };
        Ok(Self {
            rules,
            dimension: parts.dimension,
            range,
            extent,
            anchors,
            cell: settings.cell,
            sea_level: settings.sea_level,
            default_block,
            default_fluid,
            aquifers: settings.aquifers,
            ore_veins: settings.ore_veins,
            legacy_random: settings.legacy_random,
            carvers: Carvers::new(worldgen, &biomes, &palette, anchors)?,
            spawn_target: spawn_target.iter().map(biomes::spans).collect(),
            family_names: ["minecraft:aquifer", "minecraft:ore"].map(Name::new),
            programs: OnceLock::new(),
            graph,
            roots,
            islands,
            noises,
            palette,
            biomes,
            surface,
        })
    }

    /// The nodes and the noises that the climate is made of. These are linked first, so equal climates have equal nodes.
    pub(crate) fn climate_outline(&self) -> ([NodeId; 6], &[Node], Vec<&NoiseShape>) {
        let nodes = &self.graph.nodes[..=self.roots.climate.into_iter().max().unwrap_or_default()];
        let shape = |node: &Node| if let Node::Noise(id, _) = node { Some(self.noises.shape(*id)) } else { None };
        (self.roots.climate, nodes, nodes.iter().filter_map(shape).collect())
    }

    /// The compiled functions.
    #[inline]
    pub(crate) fn programs(&self) -> &Programs {
        self.programs.get_or_init(|| Programs::new(self))
    }

    /// The sea level from which temperatures are measured.
    pub(crate) fn climate_sea_level(&self) -> i32 {
        if self.rules.snow_line_follows_sea { self.sea_level } else { 63 }
    }
}
