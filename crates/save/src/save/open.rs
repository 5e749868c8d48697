//! Opening a save from the path that a user gives.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use worldloom_model::{Compound, Dimension, Edition, Tag};

use super::{Medium, Save};
use crate::console::Container;
use crate::fields::Fields;
use crate::level::bedrock;
use crate::level::world_gen_settings::DIMENSIONS;
use crate::packing::dat_tags;
use crate::storage::Storage;
use crate::storage::disk::Disk;
use crate::storage::memory::LoneFile;
use crate::storage::zip::ZipStorage;
use crate::{Format, LevelData, Recipe, SaveError, region};

/// The names that consoles give their one save file.
const CONTAINERS: [&str; 4] = ["GAMEDATA.bin", "GAMEDATA", "savegame.dat", "savegame.wii"];
/// The suffixes that a Bukkit server adds to a world's name for the folders of its other dimensions.
const SIBLINGS: [(Dimension, &str); 2] = [(Dimension::Nether, "_nether"), (Dimension::End, "_the_end")];
/// Where Java keeps the seed and the generators from 26.1, in a save or in one of its dimensions.
pub(crate) const SETTINGS: &str = "data/minecraft/world_gen_settings.dat";
/// How many bytes of a file tell its kind.
const MAGIC: usize = 12;

impl Save {
    /// The save as its `level.dat` alone describes it. That is what a newer game goes by when it adds land.
    pub fn without_recipe(&self) -> Result<Self, SaveError> {
        let level = read_level(&*self.store, &self.folder.join("level.dat"))?;
        Ok(Self { level, recipe: None, ..self.clone() })
    }

    /// Opens a save by its folder, its `level.dat`, a zip or `.mcworld` of it, or a console's file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        Self::read(locate(path.as_ref())?)
    }

    /// Opens a `level.dat`, a zipped save or a console's file that is in memory, and touches no file. Errors call it `name`.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self, SaveError> {
        let path = Path::new(name);
        let (store, medium): (Arc<dyn Storage>, _) = if bytes.starts_with(b"PK") {
            (Arc::new(ZipStorage::new(path, Cursor::new(bytes))?), Medium::Zip)
        } else if is_level_file(path, &bytes[..bytes.len().min(MAGIC)]) {
            (Arc::new(LoneFile { path: path.join("level.dat"), bytes }), Medium::Zip)
        } else {
            let container = Arc::new(Container::unpack(path, &bytes[..], bytes.len() as u64, false)?);
            (container.clone(), Medium::Console(container))
        };
        let file = only_level(&*store, path)?.ok_or_else(|| SaveError::NotASave { path: path.to_owned() })?;
        Self::read((store, medium, file))
    }

    fn read((store, medium, file): (Arc<dyn Storage>, Medium, PathBuf)) -> Result<Self, SaveError> {
        let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")).to_owned();
        let mut level = read_level(&*store, &file)?;
        if let Medium::Console(container) = &medium {
            level.format = Format::Anvil;
            // The first releases on the Xbox 360 make Beta's world, which has no platform.
            if level.games[0].edition() == Edition::Console {
                level.platforms.retain(|platform| container.platforms().contains(platform));
                if level.platforms.len() != 1 {
                    level.platforms = container.platforms().to_vec();
                }
                level.options.platform = level.platforms[0];
            }
        }
        let homes = SIBLINGS.iter().filter_map(|(dimension, suffix)| {
            let sibling = with_suffix(&folder, suffix)?;
            let has_land = !store.list(&region::folder(&sibling, *dimension)).ok()?.is_empty();
            let other_seed = |own: LevelData| own.options.seed != level.options.seed;
            let is_ours = has_land && !read_level(&*store, &sibling.join("level.dat")).is_ok_and(other_seed);
            is_ours.then_some((*dimension, sibling))
        });
        let homes = homes.collect();
        // A recipe that has another seed was left behind by an earlier world.
        let recipe = Recipe::read(&*store, &folder)?.filter(|recipe| recipe.options.seed == level.options.seed);
        let saved_by = level.games[0];
        let mut save = Self { store, medium, folder, homes, level, saved_by, recipe, skipped: None };
        save.narrow_release();
        if let Some(recipe) = &save.recipe {
            (save.level.options, save.level.games) = (recipe.options.clone(), vec![recipe.options.game]);
        }
        Ok(save)
    }
}

/// The store that `path` names, and the `level.dat` in it.
fn locate(path: &Path) -> Result<(Arc<dyn Storage>, Medium, PathBuf), SaveError> {
    let (store, medium): (Arc<dyn Storage>, _) = if path.is_file() {
        let mut magic = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAGIC as u64).read_to_end(&mut magic))
            .map_err(SaveError::io(path))?;
        match magic[..] {
            [b'P', b'K', ..] => {
                let file = File::open(path).map_err(SaveError::io(path))?;
                (Arc::new(ZipStorage::new(path, file)?), Medium::Zip)
            }
            _ if is_level_file(path, &magic) => return Ok((Arc::new(Disk), Medium::Disk, path.into())),
            _ => {
                let container = Arc::new(Container::open(path)?);
                (container.clone(), Medium::Console(container))
            }
        }
    } else {
        path.metadata().map_err(SaveError::io(path))?;
        (Arc::new(Disk), Medium::Disk)
    };
    match (only_level(&*store, path)?, container_in(path)) {
        (Some(file), _) => Ok((store, medium, file)),
        (None, Some(container)) => locate(&container),
        (None, None) => Err(SaveError::NotASave { path: path.to_owned() }),
    }
}

/// Whether a file is a `level.dat`, by its name and its first bytes.
fn is_level_file(path: &Path, magic: &[u8]) -> bool {
    let is_named = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("level.dat"));
    // Java gzips the file, and consoles do not.
    let has_tags = matches!(magic, [0x1f, 0x8b, ..] | [10, 0, 0, 10, 0, 4, b'D', b'a', b't', b'a', ..]);
    is_named || bedrock::is_level(magic) || has_tags && path.extension().is_some_and(|it| it == "dat")
}

/// The `level.dat` of the one world under `path`, if there is any.
fn only_level(store: &dyn Storage, path: &Path) -> Result<Option<PathBuf>, SaveError> {
    let all = store.worlds(path)?;
    let is_sibling = |world: &PathBuf| {
        all.iter().any(|main| SIBLINGS.iter().any(|(_, suffix)| with_suffix(main, suffix).as_ref() == Some(world)))
    };
    match &all.iter().filter(|world| !is_sibling(world)).collect::<Vec<_>>()[..] {
        [world] => Ok(Some(world.join("level.dat"))),
        [] => Ok(None),
        several => {
            let name = |world: &&PathBuf| world.strip_prefix(path).unwrap_or(world).display().to_string();
            Err(SaveError::SeveralSaves { path: path.to_owned(), names: several.iter().map(name).collect() })
        }
    }
}

/// A console's file in a folder. A Switch names it by a date, with a `.sub` folder beside it.
fn container_in(folder: &Path) -> Option<PathBuf> {
    let names = Disk.list(folder).unwrap_or_default();
    let dated: Vec<_> = names.iter().filter_map(|name| Some(format!("{}.dat", name.strip_suffix(".sub")?))).collect();
    let dated = dated.first().filter(|_| dated.len() == 1).map(String::as_str);
    CONTAINERS.into_iter().chain(dated).map(|name| folder.join(name)).find(|file| file.is_file())
}

fn with_suffix(folder: &Path, suffix: &str) -> Option<PathBuf> {
    let folder = if folder.file_name().is_some() { folder.to_owned() } else { folder.canonicalize().ok()? };
    let mut name = folder.file_name()?.to_owned();
    name.push(suffix);
    Some(folder.with_file_name(name))
}

fn read_level(store: &dyn Storage, path: &Path) -> Result<LevelData, SaveError> {
    let file = store.read(path)?.ok_or_else(|| SaveError::NotASave { path: path.to_owned() })?;
    if bedrock::is_level(&file) {
        return bedrock::read(&file).map_err(SaveError::file(path));
    }
    let mut root = dat_tags(&file).map_err(SaveError::file(path))?;
    if let Some(Tag::Compound(data)) = root.get_mut("Data") {
        let has_seed = data.contains_key("RandomSeed") || data.contains_key("WorldGenSettings");
        match separate_settings(store, path)? {
            Some(settings) => drop(data.insert("WorldGenSettings".to_owned(), settings.into())),
            None if !has_seed && data.contains_key("DataPacks") => {
                let reason = "holds no seed: from Java 26.1 that is in data/minecraft/world_gen_settings.dat";
                return Err(SaveError::Unsuitable { path: path.to_owned(), reason, hint: "name the whole save" });
            }
            None => {}
        }
    }
    LevelData::from_tags(&root).map_err(SaveError::file(path))
}

/// The settings beside a `level.dat` from Java 26.1. Paper has a file for each dimension, each with a seed of its own.
fn separate_settings(store: &dyn Storage, level: &Path) -> Result<Option<Compound>, SaveError> {
    let read = |path: PathBuf| -> Result<Option<Compound>, SaveError> {
        let Some(root) = store.read_dat(&path)? else { return Ok(None) };
        root.compound("data").cloned().map(Some).map_err(SaveError::file(&path))
    };
    let own = |key: &str| read(level.with_file_name("dimensions").join(key.replace(':', "/")).join(SETTINGS));
    let [(_, overworld, _), others @ ..] = DIMENSIONS;
    let Some(mut settings) = own(overworld)? else { return read(level.with_file_name(SETTINGS)) };
    for (_, key, _) in others {
        let Some(own) = own(key)? else { continue };
        let mut stem = own.compound("dimensions").and_then(|all| all.compound(key)).cloned().unwrap_or_default();
        if let (Some(Tag::Compound(generator)), Some(seed)) = (stem.get_mut("generator"), own.get("seed")) {
            generator.insert("seed".to_owned(), seed.clone());
        }
        if let Some(Tag::Compound(all)) = settings.get_mut("dimensions") {
            all.insert(key.to_owned(), stem.into());
        }
    }
    Ok(Some(settings))
}
