//! Whether a save's packs may change what is generated.

use std::io::Cursor;
use std::path::{Component, Path, PathBuf};

use super::Save;
use crate::storage::Storage;
use crate::storage::zip::ZipStorage;
use crate::{PackContents, SaveError};

/// The packs that the game, a server or a mod loader switches on by itself, and that leave generation alone.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "vanilla", "bundle", "minecart_improvements", "redstone_experiments", "trade_rebalance", "file/bukkit", "paper",
    "fabric", "Fabric Mods", "mod:forge", "mod:neoforge", "mod_data",
];
/// How the packs of Fabric's own modules begin.
const FABRIC_MODULES: [&str; 2] = ["fabric-convention-tags", "fabric-api"];

impl Save {
    /// The data packs in the save's `datapacks` that are switched on and may change generation, lowest first, by the
    /// game's names for them. One that is missing is left out. For `needs`, see [`PackContents::read`].
    pub fn generating_packs(&self, needs: fn(&str) -> bool) -> Result<Vec<(String, PackContents)>, SaveError> {
        let present = self.store.list(&self.folder.join("datapacks"))?;
        let is_present = |name: &&String| name.strip_prefix("file/").is_some_and(|file| present.contains(file));
        let names = self.level.data_packs.iter().filter(is_present).filter(|name| !self.is_harmless(name));
        let paths = names.filter_map(|name| Some((name, self.path_of_pack(name)?)));
        paths.map(|(name, path)| Ok((name.clone(), PackContents::read_from(&*self.store, &path, needs)?))).collect()
    }

    /// Java's data packs and Bedrock's behaviour packs that hold world generation, or that cannot be looked into. The
    /// data packs named in `run` are left out.
    pub(super) fn packs_that_may_generate(&self, run: &[&str]) -> Vec<String> {
        let is_suspect = |name: &&String| !run.contains(&name.as_str()) && !self.is_harmless(name);
        let mut suspects: Vec<_> = self.level.data_packs.iter().filter(is_suspect).collect();
        // Mods are many, and a player's own packs the likelier cause.
        suspects.sort_by_key(|name| !name.starts_with("file/"));
        let mut packs: Vec<_> = suspects.into_iter().map(|name| format!("the data pack {name}")).collect();
        let folder = self.folder.join("behavior_packs");
        for name in self.store.list(&folder).unwrap_or_default() {
            let parts = self.store.list(&folder.join(&name)).unwrap_or_default();
            if ["biomes", "dimensions", "feature_rules", "worldgen"].iter().any(|part| parts.contains(*part)) {
                packs.push(format!("the behaviour pack {name}"));
            }
        }
        packs
    }

    /// The place of a pack that the save holds itself; `None` for one of the game or of a mod.
    pub(crate) fn path_of_pack(&self, name: &str) -> Option<PathBuf> {
        let file = Path::new(name.strip_prefix("file/")?);
        let is_plain_name = matches!(file.components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
        is_plain_name.then(|| self.folder.join("datapacks").join(file))
    }

    fn is_harmless(&self, name: &str) -> bool {
        if HARMLESS.contains(&name) || FABRIC_MODULES.iter().any(|module| name.starts_with(module)) {
            return true;
        }
        let Some(path) = self.path_of_pack(name) else { return false };
        let judge = || {
            if !self.store.list(&path)?.is_empty() {
                return leaves_generation_alone(&*self.store, &path);
            }
            let Some(zip) = self.store.read(&path)? else { return Ok(false) };
            leaves_generation_alone(&ZipStorage::new(&path, Cursor::new(zip))?, &path)
        };
        judge().unwrap_or(false)
    }
}

fn leaves_generation_alone(store: &dyn Storage, pack: &Path) -> Result<bool, SaveError> {
    // A filter hides files of the packs below, the game's own too.
    let meta = store.read(&pack.join("pack.mcmeta"))?.unwrap_or_default();
    if String::from_utf8_lossy(&meta).contains("\"filter\"") {
        return Ok(false);
    }
    // Any folder beside `data` may be an overlay, with a `data` of its own.
    let overlays = store.list(pack)?.into_iter().map(|name| pack.join(name).join("data"));
    for data in overlays.chain([pack.join("data")]) {
        for namespace in store.list(&data)? {
            let folder = data.join(&namespace);
            let kinds = store.list(&folder)?;
            let generates = ["worldgen", "dimension", "dimension_type"].iter().any(|kind| kinds.contains(*kind));
            let has_templates = kinds.contains("structure") || kinds.contains("structures");
            let has_tags = store.list(&folder.join("tags"))?.contains("worldgen");
            if generates || namespace == "minecraft" && (has_templates || has_tags) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
