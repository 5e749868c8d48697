//! The files of features and structures, which other crates read as they need them.

use std::collections::BTreeMap;

use crate::Id;
use crate::json::{Document, Json, Result};
use crate::tag::{Member, Tag, Tags};

/// The name by which errors call a file, and its bytes.
pub(crate) type Layer = (String, Vec<u8>);

/// The files of a jar and its packs, unparsed.
#[derive(Clone, Debug)]
pub struct Files {
    /// For each path within a namespace, and that namespace, the file in each pack that has it, lowest first.
    pub(crate) layers: BTreeMap<(String, String), Vec<Layer>>,
    pub(crate) template_folder: &'static str,
}

impl Files {
    fn topmost(&self, folder: &str, id: &Id, extension: &str) -> Option<&Layer> {
        let (namespace, path) = id.as_str().split_once(':')?;
        self.layers.get(&(format!("{folder}/{path}.{extension}"), namespace.to_owned()))?.last()
    }

    fn folder(&self, folder: &str) -> impl Iterator<Item = (Id, &[Layer])> {
        let prefix = format!("{folder}/");
        self.layers.range((prefix.clone(), String::new())..).map_while(move |((rest, namespace), layers)| {
            let path = rest.strip_prefix(&prefix)?.trim_end_matches(".json");
            Some((Id::from(format!("{namespace}:{path}").as_str()), &layers[..]))
        })
    }

    /// The names of the JSON files in a folder such as `worldgen/structure`, in the order in which the game lists them.
    pub fn names(&self, folder: &str) -> impl Iterator<Item = Id> {
        self.folder(folder).map(|(id, _)| id)
    }

    /// The JSON file of this name in a folder such as `worldgen/placed_feature`, from the topmost pack that has it.
    pub fn document(&self, folder: &str, id: &Id) -> Option<Result<Document>> {
        self.topmost(folder, id, "json").map(|(file, bytes)| Document::parse(file.clone(), bytes))
    }

    /// Every JSON file in a folder, each from the topmost pack that has it.
    pub(crate) fn documents(&self, folder: &str) -> impl Iterator<Item = Result<Document>> {
        self.folder(folder)
            .filter_map(|(_, layers)| layers.last())
            .map(|(file, bytes)| Document::parse(file.clone(), bytes))
    }

    /// The name by which errors call a template's file, and its gzipped bytes.
    pub fn template(&self, id: &Id) -> Option<(&str, &[u8])> {
        self.topmost(self.template_folder, id, "nbt").map(|(file, bytes)| (file.as_str(), &bytes[..]))
    }

    /// The members, in order, of the tag that `name` gives after `#`, in a registry such as `worldgen/placed_feature`.
    ///
    /// # Errors
    /// If a tag is damaged, is missing or holds itself.
    pub fn tag_members(&self, registry: &str, name: &Json) -> Result<Vec<Id>> {
        let mut tags = Tags::default();
        for (id, layers) in self.folder(&format!("tags/{registry}")) {
            for (file, bytes) in layers {
                tags.add(id.clone(), Tag::read(&Document::parse(file.clone(), bytes)?.root())?);
            }
        }
        tags.resolve_in_order(&[Member::read(name)?], &name.error("").file)
    }
}
