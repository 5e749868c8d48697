//! The jar and its packs, as the types of structure read them.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use worldloom_gamedata::{DataError, Document, GameData, Id, Json, Member, Part};
use worldloom_modern_features::Reader;
use worldloom_modern_features::templates::Stencil;
use worldloom_modern_terrain::{BiomeId, Blueprint};

pub(crate) type Result<T> = std::result::Result<T, DataError>;

/// Some of a dimension's biomes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Biomes(Vec<BiomeId>);

impl Biomes {
    pub(crate) fn contains(&self, biome: BiomeId) -> bool {
        self.0.contains(&biome)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A template that is unpacked when it is first needed, since a job needs few of the jar's thousand. Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Template(Arc<TemplateFile>);

struct TemplateFile {
    file: String,
    bytes: Vec<u8>,
    stencil: OnceLock<Result<Stencil>>,
}

impl Template {
    fn unpacked(&self) -> &Result<Stencil> {
        self.0.stencil.get_or_init(|| Stencil::from_bytes(&self.0.file, &self.0.bytes))
    }

    /// Refuses a template that is damaged, or that has a block which the game lacks.
    pub(crate) fn check(&self) -> Result<()> {
        self.unpacked().as_ref().map(drop).map_err(Clone::clone)
    }

    /// The template's blocks. As in the game, one that fails its [`check`](Self::check) has none.
    pub(crate) fn stencil(&self) -> &Stencil {
        self.unpacked().as_ref().unwrap_or(Stencil::empty())
    }
}

/// Reads the files that structures name, for one dimension.
pub(crate) struct Library<'a> {
    pub(crate) data: &'a GameData,
    pub(crate) land: &'a Blueprint,
    /// Reads blocks, tags of blocks, heights and features.
    pub(crate) features: Reader<'a>,
    templates: RefCell<FxHashMap<Id, Template>>,
}

impl<'a> Library<'a> {
    pub(crate) fn new(data: &'a GameData, land: &'a Blueprint) -> Result<Self> {
        Ok(Self { data, land, features: Reader::of(data, land)?, templates: RefCell::default() })
    }

    /// The names and the contents of the JSON files in a folder, in the game's order.
    pub(crate) fn folder(&self, folder: &str) -> Result<(Vec<Id>, Vec<Document>)> {
        let files = self.data.files();
        files.names(folder).filter_map(|id| files.document(folder, &id).map(|it| Ok((id, it?)))).collect()
    }

    /// The template of this name, if any pack has it.
    pub(crate) fn find_template(&self, id: &Id) -> Option<Template> {
        let (file, bytes) = self.data.files().template(id)?;
        let new =
            || Template(Arc::new(TemplateFile { file: file.into(), bytes: bytes.into(), stencil: OnceLock::new() }));
        Some(self.templates.borrow_mut().entry(id.clone()).or_insert_with(new).clone())
    }

    /// A template that must be there, such as `igloo/top`.
    pub(crate) fn template(&self, name: &str) -> Result<Template> {
        let id = Id::from(name);
        let problem = "no pack has this template\nhint: name the game's own jar, or leave the structures out";
        self.find_template(&id).ok_or_else(|| DataError::new(id.as_str(), "", problem))
    }

    /// Every template that was asked for, by name. They are checked at once if a pack may have brought any.
    pub(crate) fn into_templates(self) -> Result<Vec<Template>> {
        let mut named = Vec::from_iter(self.templates.take());
        named.sort_by(|a, b| a.0.cmp(&b.0));
        if self.data.changes().iter().any(|change| change.part == Part::Structures) {
            named.iter().try_for_each(|(_, template)| template.check())?;
        }
        Ok(named.into_iter().map(|(_, template)| template).collect())
    }

    /// The dimension's share of one biome, a list of biomes, or a tag after `#`.
    pub(crate) fn biomes(&self, json: &Json) -> Result<Biomes> {
        let member = |it: &Json| match it.str()?.strip_prefix('#') {
            Some(tag) => Ok(Member::tag(it.id_from(tag)?.as_str())),
            None => Ok(Member::one(it.id()?.as_str())),
        };
        self.biomes_among(&json.one_or_list(member)?, &json.error("").file)
    }

    /// The dimension's share of a tag that the game's code names. One that no pack has is empty.
    pub(crate) fn biome_tag(&self, name: &str) -> Result<Biomes> {
        self.biomes_among(&[Member { required: false, ..Member::tag(name) }], name)
    }

    fn biomes_among(&self, members: &[Member], file: &str) -> Result<Biomes> {
        let names = self.data.worldgen().biome_tags.resolve(members, file)?;
        Ok(Biomes(self.land.biomes().filter(|(_, name)| names.contains(&Id::from(*name))).map(|it| it.0).collect()))
    }
}
