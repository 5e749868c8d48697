//! From the path that a user gives to a save.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use worldloom_model::{ChunkArea, Compound, Dimension, Game, Tag};

use super::Save;
use crate::console::Container;
use crate::fields::Fields;
use crate::level::bedrock;
use crate::packing::dat_tags;
use crate::store::Store;
use crate::{Format, LevelData, Recipe, SaveError, region, upgraded_by};

/// What consoles call their one file.
const CONTAINERS: [&str; 4] = ["GAMEDATA.bin", "GAMEDATA", "savegame.dat", "savegame.wii"];
/// What a Bukkit server adds to a world's name for the folders of its other dimensions.
const SIBLINGS: [(Dimension, &str); 2] = [(Dimension::Nether, "_nether"), (Dimension::End, "_the_end")];
const JAVA_1_4: Game = Game::java(1, 4, 7);
const JAVA_1_5: Game = Game::java(1, 5, 2);

impl Save {
    /// Opens a save by its folder, its `level.dat`, a zip or `.mcworld` of it, or a console's file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let (store, file) = locate(path.as_ref())?;
        let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")).to_owned();
        let mut level = read_level(&store, &file)?;
        if let Store::Console(container) = &store {
            level.format = Format::Anvil;
            level.options.platform = container.platform().unwrap_or_default();
        }
        let homes = SIBLINGS.iter().filter_map(|(dimension, suffix)| {
            let sibling = with_suffix(&folder, suffix)?;
            let has_land = !store.list(&region::folder(&sibling, *dimension)).ok()?.is_empty();
            let other_seed = |own: LevelData| own.options.seed != level.options.seed;
            let is_ours = has_land && !read_level(&store, &sibling.join("level.dat")).is_ok_and(other_seed);
            is_ours.then_some((*dimension, sibling))
        });
        let homes = homes.collect();
        // A record that has another seed was left behind by an earlier world.
        let recipe = Recipe::read(&store, &folder)?.filter(|recipe| recipe.options.seed == level.options.seed);
        let saved_by = level.games[0];
        let mut save = Self { store: Arc::new(store), folder, homes, level, saved_by, recipe, skipped: None };
        if let Some(game) = save.newer_game_at_spawn().or_else(|| save.java_1_4_or_1_5()) {
            (save.saved_by, save.level.options.game, save.level.games) = (game, game, vec![game]);
        }
        if let Some(recipe) = &save.recipe {
            (save.level.options, save.level.games) = (recipe.options.clone(), vec![recipe.options.game]);
        }
        Ok(save)
    }

    /// Java 1.5 left `level.dat` as it was, but gave ticks a priority and mobs a name. `None` if we find neither.
    fn java_1_4_or_1_5(&self) -> Option<Game> {
        if self.saved_by != JAVA_1_5 {
            return None;
        }
        let judge = |root: Compound| {
            let level = root.compound("Level").ok()?;
            let mob = level.compounds("Entities").find(|tags| tags.contains_key("PersistenceRequired"));
            let by_mob = mob.map(|mob| !mob.contains_key("CustomNameVisible"));
            let is_older = level.compounds("TileTicks").next().map(|tick| !tick.contains_key("p")).or(by_mob)?;
            Some(if is_older { JAVA_1_4 } else { JAVA_1_5 })
        };
        let (spawn, mut regions) = (self.level.spawn.chunk().region(), self.regions(Dimension::Overworld).ok()?);
        regions.sort_by_key(|pos| pos.x.abs_diff(spawn.x) + pos.z.abs_diff(spawn.z));
        let mut regions = regions.into_iter().take(2).filter_map(|pos| self.region(Dimension::Overworld, pos).ok());
        regions.find_map(|region| region.positions().find_map(|pos| judge(region.tags(pos).ok()??)))
    }

    /// Java 1.7 left `level.dat` as it was. But it marks the chunks that it saves, and it always loads the spawn's.
    fn newer_game_at_spawn(&self) -> Option<Game> {
        let is_old_anvil = self.saved_by.since(Game::java(1, 2, 0)) && !self.saved_by.since(Game::java(1, 7, 0));
        let spawn = self.level.spawn.chunk();
        let region = is_old_anvil.then(|| self.region(Dimension::Overworld, spawn.region()).ok())??;
        ChunkArea::single(spawn).grow(1).positions().find_map(|pos| upgraded_by(&region.tags(pos).ok()??))
    }
}

/// The store that `path` names, and the `level.dat` in it.
fn locate(path: &Path) -> Result<(Store, PathBuf), SaveError> {
    let store = if path.is_file() {
        let mut magic = Vec::new();
        File::open(path).and_then(|file| file.take(12).read_to_end(&mut magic)).map_err(SaveError::io(path))?;
        let is_named = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("level.dat"));
        match magic[..] {
            [b'P', b'K', ..] => Store::zip(path)?,
            [0x1f, 0x8b, ..] if path.extension().is_some_and(|it| it == "dat") => {
                return Ok((Store::Disk, path.into()));
            }
            _ if is_named || bedrock::is_level(&magic) => return Ok((Store::Disk, path.into())),
            _ => Store::Console(Container::open(path)?),
        }
    } else {
        path.metadata().map_err(SaveError::io(path))?;
        Store::Disk
    };
    let all = store.worlds(path)?;
    let is_sibling = |world: &PathBuf| {
        all.iter().any(|main| SIBLINGS.iter().any(|(_, suffix)| with_suffix(main, suffix).as_ref() == Some(world)))
    };
    match &all.iter().filter(|world| !is_sibling(world)).collect::<Vec<_>>()[..] {
        [world] => Ok((store, world.join("level.dat"))),
        [] => match CONTAINERS.iter().map(|name| path.join(name)).find(|file| file.is_file()) {
            Some(container) => locate(&container),
            None => Err(SaveError::NotASave { path: path.to_owned() }),
        },
        several => {
            let name = |world: &&PathBuf| world.strip_prefix(path).unwrap_or(world).display().to_string();
            Err(SaveError::SeveralSaves { path: path.to_owned(), names: several.iter().map(name).collect() })
        }
    }
}

fn with_suffix(folder: &Path, suffix: &str) -> Option<PathBuf> {
    let folder = if folder.file_name().is_some() { folder.to_owned() } else { folder.canonicalize().ok()? };
    let mut name = folder.file_name()?.to_owned();
    name.push(suffix);
    Some(folder.with_file_name(name))
}

fn read_level(store: &Store, path: &Path) -> Result<LevelData, SaveError> {
    let file = store.read(path)?.ok_or_else(|| SaveError::NotASave { path: path.to_owned() })?;
    if bedrock::is_level(&file) {
        return bedrock::read(&file).map_err(SaveError::file(path));
    }
    let mut root = dat_tags(&file).map_err(SaveError::file(path))?;
    // From Java 26.1 the seed has a file of its own.
    let settings = store.read_dat(&path.with_file_name("data").join("minecraft").join("world_gen_settings.dat"))?;
    let settings = settings.and_then(|mut root| root.remove("data"));
    if let (Some(settings), Some(Tag::Compound(data))) = (settings, root.get_mut("Data")) {
        data.insert("WorldGenSettings".to_owned(), settings);
    }
    LevelData::from_tags(&root).map_err(SaveError::file(path))
}
