//! The entries of a pool: a template, a feature, or several of them in one place.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use worldloom_gamedata::{Id, Json, Pose};
use worldloom_model::{Compound, Entity, Game, Tag, compound};
use worldloom_modern_features::templates::{
    Gravity, Ignore, JigsawReplacement, Placing, Processor, Stencil, read_processors,
};
use worldloom_modern_features::{BlockType, Fields, HeightmapKind, PlacedFeature, StateSet};

use super::connector::Outline;
use crate::coded;
use crate::kind::Site;
use crate::library::{Library, Result, Template};

/// Each value of `liquid_settings`, and whether blocks then take up the water that they replace.
pub(super) const LIQUID_SETTINGS: [(&str, bool); 2] = [("apply_waterlogging", true), ("ignore_waterlogging", false)];

/// Each value of `projection`, and whether the piece is then rigid, or else follows the ground.
const PROJECTIONS: [(&str, bool); 2] = [("rigid", true), ("terrain_matching", false)];

pub(super) fn projection_name(is_rigid: bool) -> &'static str {
    PROJECTIONS[usize::from(!is_rigid)].0
}

type Processors = Vec<Arc<dyn Processor>>;

enum Part {
    Template {
        /// `None` if no pack has it. It is then empty, as in the game, whose own ancient cities name such a one.
        template: Option<Template>,
        processors: Processors,
        waterlogs: Option<bool>,
    },
    Feature(PlacedFeature),
}

impl Part {
    fn outline(&self) -> Outline {
        match self {
            Self::Template { template, .. } => Outline::of_template(stencil(template)),
            Self::Feature(_) => Outline::of_feature(),
        }
    }
}

fn stencil(template: &Option<Template>) -> &Stencil {
    template.as_ref().map_or(Stencil::empty(), Template::stencil)
}

/// The game readies each mob of a jigsaw piece as if it had just spawned, which gives a brute its axe.
fn armed(mut entity: Entity, game: Game) -> Entity {
    if entity.id == "minecraft:piglin_brute" {
        entity.tags.extend(coded::holding(game, "minecraft:golden_axe"));
    }
    entity
}

/// One entry of a pool, other than the empty one.
pub(super) struct Element {
    /// At least one, in the order in which they are placed. The first has the jigsaw blocks.
    parts: Vec<Part>,
    pub(super) is_rigid: bool,
    /// The element as a save stores it.
    pub(super) tags: Compound,
    outline: OnceLock<Outline>,
}

impl Element {
    pub(super) fn outline(&self) -> &Outline {
        let whole = || self.parts[1..].iter().fold(self.parts[0].outline(), |all, part| all.around(&part.outline()));
        self.outline.get_or_init(whole)
    }

    /// Whether the element is a template that no pack has.
    pub(super) fn is_missing(&self) -> bool {
        matches!(self.parts[0], Part::Template { template: None, .. })
    }

    /// Places the part that lies in the site's chunk. `waterlogs` is the structure's setting.
    pub(super) fn place(&self, pose: Pose, waterlogs: bool, site: &mut Site) {
        for part in &self.parts {
            let is_placed = match part {
                Part::Template { template, processors, waterlogs: own } => {
                    let placing = Placing {
                        reference: site.reference,
                        processors,
                        waterlogs: own.unwrap_or(waterlogs),
                        updates_shapes: false,
                        places_entities: false,
                        ..Placing::new(pose, site.clip)
                    };
                    for entity in placing.entities(stencil(template)) {
                        site.region.add_entity(armed(entity, site.region.game()));
                    }
                    placing.place(stencil(template), site.region, site.random)
                }
                Part::Feature(feature) => feature.place(site.region, site.random, pose.origin),
            };
            if !is_placed {
                return;
            }
        }
    }
}

/// Reads elements, which share their processors.
pub(super) struct ElementReader<'a> {
    library: &'a Library<'a>,
    lists: FxHashMap<Id, Processors>,
    no_structure_blocks: Arc<dyn Processor>,
    no_air_or_structure_blocks: Arc<dyn Processor>,
}

impl<'a> ElementReader<'a> {
    pub(super) fn new(library: &'a Library<'a>) -> Self {
        let ignore = |blocks: &[BlockType]| Arc::new(Ignore(StateSet::of_blocks(blocks.iter().copied())));
        Self {
            library,
            lists: FxHashMap::default(),
            no_structure_blocks: ignore(&[BlockType::STRUCTURE_BLOCK]),
            no_air_or_structure_blocks: ignore(&[BlockType::AIR, BlockType::STRUCTURE_BLOCK]),
        }
    }

    /// `None` for the empty element.
    pub(super) fn read(&mut self, json: &Json) -> Result<Option<Element>> {
        if json.get("element_type")?.id()?.stock_path() == Some("empty_pool_element") {
            return Ok(None);
        }
        let is_rigid = json.get("projection")?.choice(&PROJECTIONS)?;
        let mut parts = Vec::new();
        let tags = self.read_parts(json, is_rigid, &mut parts)?;
        if parts.is_empty() {
            return Err(json.error("must hold a template or a feature"));
        }
        Ok(Some(Element { parts, is_rigid, tags, outline: OnceLock::new() }))
    }

    /// Adds the parts of an element, and gives its tags. All in a list take the list's projection.
    fn read_parts(&mut self, json: &Json, is_rigid: bool, parts: &mut Vec<Part>) -> Result<Compound> {
        let kind = json.get("element_type")?;
        let name = kind.id()?;
        let mut tags = match name.stock_path() {
            Some("empty_pool_element") => return Ok(compound! { "element_type" => name.as_str() }),
            Some("single_pool_element") => self.read_template(json, is_rigid, false, parts)?,
            Some("legacy_single_pool_element") => self.read_template(json, is_rigid, true, parts)?,
            Some("feature_pool_element") => {
                let feature = json.get("feature")?;
                parts.push(Part::Feature(self.library.features.placed(&feature)?));
                compound! { "feature" => stored(&feature)? }
            }
            Some("list_pool_element") => {
                let elements = json.get("elements")?.list(|it| self.read_parts(it, is_rigid, parts).map(Tag::from))?;
                compound! { "elements" => elements }
            }
            _ => {
                let problem = format!("{name} is not a pool element that Worldloom can run");
                return Err(kind.error(format!("{problem}\nhint: the pack may need a mod")));
            }
        };
        tags.extend(compound! { "element_type" => name.as_str(), "projection" => projection_name(is_rigid) });
        Ok(tags)
    }

    /// A legacy template leaves the world's blocks where it has air.
    fn read_template(
        &mut self,
        json: &Json,
        is_rigid: bool,
        is_legacy: bool,
        parts: &mut Vec<Part>,
    ) -> Result<Compound> {
        let location = json.get("location")?.id()?;
        let list = json.get("processors")?;
        let mut processors = Processors::new();
        processors.extend((!is_legacy).then(|| self.no_structure_blocks.clone()));
        processors.push(Arc::new(JigsawReplacement));
        processors.extend(self.processors(&list)?);
        if !is_rigid {
            processors.push(Arc::new(Gravity { heightmap: HeightmapKind::WorldSurfaceWg, offset: -1 }));
        }
        processors.extend(is_legacy.then(|| self.no_air_or_structure_blocks.clone()));

        let stored_list = match stored(&list)? {
            bare @ Tag::List(_) => compound! { "processors" => bare }.into(),
            other => other,
        };
        let mut tags = compound! { "location" => location.as_str(), "processors" => stored_list };
        let liquids = json.optional("override_liquid_settings");
        let waterlogs = liquids.as_ref().map(|it| it.choice(&LIQUID_SETTINGS)).transpose()?;
        if let Some(liquids) = liquids {
            tags.insert("override_liquid_settings".to_owned(), liquids.to_tag()?);
        }
        parts.push(Part::Template { template: self.library.find_template(&location), processors, waterlogs });
        Ok(tags)
    }

    fn processors(&mut self, json: &Json) -> Result<Processors> {
        if !json.value.is_string() {
            return read_processors(json, &self.library.features);
        }
        let id = json.id()?;
        if !self.lists.contains_key(&id) {
            self.lists.insert(id.clone(), read_processors(json, &self.library.features)?);
        }
        Ok(self.lists[&id].clone())
    }
}

/// A name with its namespace, or an entry that is written in place.
fn stored(json: &Json) -> Result<Tag> {
    if json.value.is_string() { Ok(json.id()?.as_str().into()) } else { json.to_tag() }
}
