//! Putting the shards of a world together.

use std::collections::BTreeMap;
use std::path::Path;

use worldloom_model::Dimension;

use crate::region::RegionKind;
use crate::{LevelData, PackContents, Recipe, Save, SaveError, SaveWriter, StructureFiles, structures};

impl SaveWriter {
    /// Copies the shards of one world into a new save called `name`, and gives what its `level.dat` says. Calls
    /// `progress` with the number of shards done.
    ///
    /// It writes nothing unless every shard is there and finished. If the same merge was interrupted, this finishes it.
    pub fn merge(
        shards: &[Save],
        folder: &Path,
        name: &str,
        mut progress: impl FnMut(usize),
    ) -> Result<LevelData, SaveError> {
        let (shards, recipe) = whole_set(shards)?;
        let mut level = LevelData { name: name.to_owned(), ..shards[0].level().clone() };
        level.data_packs.retain(|name| name.starts_with("file/"));
        let writer = Self::create(folder, level, &recipe)?;
        for name in &writer.level().data_packs {
            let Some(path) = shards[0].path_of_pack(name) else { continue };
            writer.write_data_pack(name, &PackContents::read_from(&*shards[0].store, &path, |_| true)?)?;
        }
        let mut starts = StructureFiles::default();
        for (done, shard) in (1..).zip(&shards) {
            Dimension::ALL.iter().try_for_each(|dimension| writer.copy_regions(shard, *dimension))?;
            for name in structures::FILES {
                let path = shard.structure_path(name);
                let Some(root) = shard.store.read_dat(&path)? else { continue };
                starts.adopt(name, &root).map_err(SaveError::file(&path))?;
            }
            progress(done);
        }
        writer.write_structures(starts)?;
        writer.finish()
    }

    fn copy_regions(&self, shard: &Save, dimension: Dimension) -> Result<(), SaveError> {
        for pos in shard.regions(dimension)? {
            for kind in RegionKind::ALL {
                let Some(bytes) = shard.store.read(&shard.path_of_region(kind, dimension, pos))? else { continue };
                self.sink.put_once(&self.region_name(kind, dimension, pos), &bytes)?;
            }
        }
        Ok(())
    }
}

/// Each shard in its order, and the recipe of the whole.
fn whole_set(shards: &[Save]) -> Result<(Vec<&Save>, Recipe), SaveError> {
    let mut whole = None;
    let mut finished = BTreeMap::new();
    for save in shards {
        let Some((recipe, shard)) = save.recipe().and_then(|recipe| Some((recipe, recipe.shard?))) else {
            return Err(save.unsuitable("is not a shard", "name the folders that `generate --shard` wrote"));
        };
        let own = (Recipe { shard: None, ..recipe.clone() }, shard.count);
        if *whole.get_or_insert_with(|| own.clone()) != own {
            let hint = "give every shard the same seed, options, area and number of shards";
            return Err(save.unsuitable("is a shard of another world than the first", hint));
        }
        if !save.was_interrupted() {
            finished.insert(shard.number, save);
        }
    }
    let count = whole.as_ref().map_or(1, |(_, count)| (*count).max(1));
    let missing = (1..=count).filter(|number| !finished.contains_key(number));
    match (whole, missing.take(SaveError::MOST_NAMED).collect::<Vec<_>>()) {
        (Some((recipe, _)), missing) if missing.is_empty() => Ok((finished.into_values().collect(), recipe)),
        (_, missing) => Err(SaveError::MissingShards { count, missing }),
    }
}
