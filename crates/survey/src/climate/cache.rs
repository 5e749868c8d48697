//! Sampled tables, kept on disk.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{ClimateError, Explorer, Sampling};

/// The user's cache folder for Worldloom: `WORLDLOOM_CACHE`, or else `worldloom` in the system's place for caches.
pub fn user_cache() -> Option<PathBuf> {
    let chosen = std::env::var_os("WORLDLOOM_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("worldloom")))
}

impl Explorer {
    /// The table from the cache, or else from `work_out`.
    pub(super) fn cached<T: Serialize + DeserializeOwned>(
        &self,
        table: &str,
        sampling: Sampling,
        work_out: impl FnOnce() -> Result<T, ClimateError>,
    ) -> Result<T, ClimateError> {
        sampling.check()?;
        let Some(folder) = &self.cache else { return work_out() };
        let Sampling { seed, seeds, radius, trials } = sampling;
        let (version, game, world_type) = (env!("CARGO_PKG_VERSION"), self.options.game, self.options.world_type);
        let path = folder.join(format!("{version}_{table}_{game}_{world_type}_{seed}_{seeds}_{radius}_{trials}.json"));
        if let Some(report) = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(report);
        }
        let report = work_out()?;
        // A failure to write the cache is ignored, since the caller still gets its report.
        store(folder, &path, &report).ok();
        Ok(report)
    }
}

/// Writes `report` to a temporary file and then renames it, so that no reader sees half a file.
fn store(folder: &Path, path: &Path, report: &impl Serialize) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec(report)?)?;
    file.persist(path)?;
    Ok(())
}
