//! `worldloom generate --shard` and `--merge`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use worldloom_save::{Save, SaveError, SaveWriter, Shard};

use super::how_to_open;
use crate::output::{note, print, progress};
use crate::session::Session;

/// Reads `I/N`. Shard 0 is another name for the last, so tasks that count from 0 cover all the regions too.
pub(super) fn parse(text: &str) -> Result<Shard> {
    let numbers = text.split_once('/').and_then(|(it, count)| it.trim().parse().ok().zip(count.trim().parse().ok()));
    let (number, count) = numbers.context("expected two whole numbers, as in 3/8")?;
    ensure!(count > 0 && number <= count, "there is no shard {number}/{count}; four are 1/4 to 4/4");
    Ok(Shard { number: if number == 0 { count } else { number }, count })
}

pub(super) fn merge(session: &Session, folders: &[PathBuf], output: &Path, name: &str) -> Result<()> {
    let mut shards = Vec::new();
    for folder in folders {
        match Save::open(folder) {
            // A shard that was killed before it wrote anything is named as missing.
            Err(SaveError::NotASave { .. }) if folder.is_dir() => note!("note: {} holds no shard", folder.display()),
            opened => shards.push(opened?),
        }
    }
    ensure!(!shards.is_empty(), "there is no shard to merge\nhint: name the folders that `generate --shard` wrote");
    let bar = progress(shards.len(), "shards");
    let level = SaveWriter::merge(&shards, output, name, |done| bar.set_position(done as u64))?;
    drop(bar);
    note!("wrote {} from {} shards; you start at {}", output.display(), shards.len(), level.spawn);
    note!("{}", how_to_open(&level));
    let options = &level.options;
    let report = json!({
        "path": output.to_string_lossy(), "game": options.game.to_string(), "seed": options.seed.to_string(),
        "shards": shards.len(), "spawn": [level.spawn.x, level.spawn.y, level.spawn.z],
    });
    if session.flags.json { print(report) } else { Ok(()) }
}
