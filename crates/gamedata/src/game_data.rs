//! A jar with data packs laid over it.

use std::collections::BTreeMap;

use worldloom_model::Game;

use crate::files::Files;
use crate::json::Result;
use crate::pack::{MANIFEST, split};
use crate::registry::{Reference, Registry};
use crate::versions::{LAYOUTS, Layout};
use crate::{DataError, Id, Pack, Worldgen, manifest};

/// A part of world generation that a pack can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Part {
    /// Land, caves or the placing of biomes, all of which [`Worldgen`] describes.
    Terrain,
    /// Where structures stand or how they are built.
    Structures,
    /// Trees, ores and the like.
    Features,
}

/// The folders of each part. The first that a path starts with counts.
const PARTS: [(&str, Part); 14] = [
    ("worldgen/structure", Part::Structures),
    ("worldgen/configured_structure_feature/", Part::Structures),
    ("worldgen/template_pool/", Part::Structures),
    ("worldgen/processor_list/", Part::Structures),
    ("structure", Part::Structures),
    ("tags/worldgen/biome/has_structure/", Part::Structures),
    ("tags/worldgen/biome/stronghold_biased_to", Part::Structures),
    ("worldgen/configured_feature/", Part::Features),
    ("worldgen/placed_feature/", Part::Features),
    ("worldgen/feature/", Part::Features),
    ("worldgen/", Part::Terrain),
    ("dimension", Part::Terrain),
    ("tags/block/overworld_carver_replaceables", Part::Terrain),
    ("tags/blocks/overworld_carver_replaceables", Part::Terrain),
];

/// The first file by which the packs change a [`Part`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The part.
    pub part: Part,
    /// The pack's name, then the path within it.
    pub file: String,
}

/// The world generation data of a jar and some packs, for one release.
#[derive(Clone, Debug)]
pub struct GameData {
    game: Game,
    worldgen: Worldgen,
    changes: Vec<Change>,
    files: Files,
}

/// One file that applies to the release.
struct Entry<'a> {
    pack: &'a Pack,
    path: &'a str,
    namespace: &'a str,
    rest: &'a str,
}

impl Entry<'_> {
    fn key(&self, layout: &Layout) -> Option<(Registry, Id)> {
        let folders = [
            ("worldgen/density_function/", Registry::Density),
            ("worldgen/noise/", Registry::Noise),
            ("worldgen/noise_settings/", Registry::Settings),
            ("worldgen/configured_carver/", Registry::Carver),
            ("worldgen/biome/", Registry::Biome),
            ("worldgen/multi_noise_biome_source_parameter_list/", Registry::ParameterList),
            ("worldgen/world_preset/", Registry::Preset),
            ("dimension/", Registry::Dimension),
            ("dimension_type/", Registry::DimensionType),
            ("tags/worldgen/biome/", Registry::BiomeTag),
            (layout.block_tags, Registry::BlockTag),
        ];
        let rest = self.rest.strip_suffix(".json")?;
        let (name, registry) = folders.into_iter().find_map(|it| Some((rest.strip_prefix(it.0)?, it.1)))?;
        Some((registry, Id::from(format!("{}:{name}", self.namespace).as_str())))
    }
}

/// A pack's files. One in an overlay hides the one of the same name beneath it.
fn entries<'a>(pack: &'a Pack, overlays: &[String]) -> impl Iterator<Item = Entry<'a>> + use<'a> {
    let mut entries = BTreeMap::new();
    for folder in std::iter::once("").chain(overlays.iter().map(String::as_str)) {
        for path in pack.files.keys() {
            if let Some([_, namespace, rest]) = split(path).filter(|[overlay, ..]| *overlay == folder) {
                entries.insert((namespace, rest), Entry { pack, path, namespace, rest });
            }
        }
    }
    entries.into_values()
}

impl GameData {
    /// Reads `packs`, lowest first, over the jar if there is one.
    ///
    /// # Errors
    /// If the game has no such data, the jar is of another series, or a file cannot be used.
    pub fn new(game: Game, jar: Option<&Pack>, packs: &[Pack]) -> Result<Self> {
        let no_data = || DataError::new(game.to_string(), "", "only Java 1.18 and later make their land from data");
        let layout = LAYOUTS.get(game).ok_or_else(no_data)?;
        let mut all = Vec::new();
        if let Some(jar) = jar {
            let release = jar.release()?;
            if LAYOUTS.get(release).is_none_or(|it| it.format != layout.format) {
                let problem = format!("is the jar of {release}, whose data differ from those of {game}");
                return Err(DataError::new(&jar.name, "", format!("{problem}\nhint: name the jar of {game}")));
            }
            all.extend(entries(jar, &[]).filter(|_| layout.readable));
        }
        let mut changes = BTreeMap::new();
        for pack in packs {
            let problem = "has no pack.mcmeta at its top, so it is not a data pack";
            let manifest = pack.document(MANIFEST).ok_or_else(|| DataError::new(&pack.name, "", problem))??;
            manifest::check_filters(&manifest.root())?;
            for entry in entries(pack, &manifest::overlays(&manifest.root(), layout)?) {
                if let Some((_, part)) = PARTS.iter().find(|it| entry.rest.starts_with(it.0)) {
                    changes.entry(*part).or_insert_with(|| pack.file(entry.path));
                }
                all.push(entry);
            }
        }
        if let Some(file) = changes.get(&Part::Terrain).filter(|_| !layout.readable) {
            let problem = format!("the terrain of a pack for {game} cannot be read; that of 1.18.2 to 26.2 can");
            return Err(DataError::new(file, "", problem));
        }
        let changes = changes.into_iter().map(|(part, file)| Change { part, file }).collect();
        let mut files = Files { layers: BTreeMap::new(), template_folder: layout.templates };
        for entry in all.iter().filter(|entry| Pack::needs(entry.path)) {
            let layer = (entry.pack.file(entry.path), entry.pack.files[entry.path].clone());
            files.layers.entry((entry.rest.to_owned(), entry.namespace.to_owned())).or_default().push(layer);
        }
        Ok(Self { game, worldgen: read(&all, layout)?, changes, files })
    }

    /// The release that it was read for.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The entries of the jar and the packs. Names are not checked until they are laid [`over`](Worldgen::over) others.
    pub fn worldgen(&self) -> &Worldgen {
        &self.worldgen
    }

    /// The files of features and structures.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The parts of world generation that the packs change. Empty if they hold only recipes, functions and the like.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }
}

/// Reads every tag, since tags add up, and of the other entries the topmost of each name.
fn read(entries: &[Entry], layout: &Layout) -> Result<Worldgen> {
    let keyed: Vec<_> = entries.iter().filter_map(|entry| Some((entry.key(layout)?, entry))).collect();
    let topmost: BTreeMap<_, _> = keyed.iter().enumerate().map(|(place, (key, _))| (key, place)).collect();
    let mut worldgen = Worldgen::default();
    for (place, (key @ (registry, id), entry)) in keyed.iter().enumerate() {
        let counts = topmost[key] == place || matches!(registry, Registry::BlockTag | Registry::BiomeTag);
        let Some(document) = counts.then(|| entry.pack.document(entry.path)).flatten() else { continue };
        let document = document?;
        worldgen.read(*registry, id.clone(), &document.root())?;
        let from = (*registry == Registry::Density).then_some(id);
        let references = document.into_references().into_iter();
        worldgen.references.extend(references.map(|it| Reference { from: from.cloned(), ..it }));
    }
    Ok(worldgen)
}
