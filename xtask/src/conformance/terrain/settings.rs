//! The built-in settings against each release's JSON.

use std::collections::BTreeMap;
use std::fmt::Debug;

use anyhow::{Context, Result};
use worldloom_gamedata::GameData;
use worldloom_model::{ChunkPos, Dimension};
use worldloom_modern_terrain::{Beards, Blueprint, LandStage, Preset, Scratch, stock};
use worldloom_noise::simd::Isa;

use super::{Reference, Table, Tally, pack, release};

const RELEASES: [&str; 12] = [
    "1.18.2", "1.19.2", "1.19.4", "1.20.1", "1.20.4", "1.21.1", "1.21.4", "1.21.5", "1.21.8", "1.21.11", "26.1.2",
    "26.2",
];

/// Compares every entry that either side has, unless it is `spared`.
fn compare<K: Ord + Debug, V: PartialEq>(
    tally: &mut Tally,
    number: &str,
    [ours, theirs]: [&BTreeMap<K, V>; 2],
    spared: impl Fn(&K) -> bool,
) {
    for key in ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(key))).filter(|key| !spared(key)) {
        tally.add(ours.get(key) == theirs.get(key), || format!("{number} {key:?}"));
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut entries = Tally::default();
    for number in RELEASES {
        let game = release(number)?;
        let data = GameData::new(game, Some(&pack(reference, number)?), &[])?;
        let ours = stock(game).context("no built-in settings")?;
        let theirs = data.worldgen();
        compare(&mut entries, number, [&ours.densities, &theirs.densities], |_| false);
        compare(&mut entries, number, [&ours.noises, &theirs.noises], |_| false);
        compare(&mut entries, number, [&ours.carvers, &theirs.carvers], |_| false);
        compare(&mut entries, number, [&ours.dimension_types, &theirs.dimension_types], |_| false);
        // No world type has these two.
        let unused = |id: &worldloom_gamedata::Id| matches!(id.stock_path(), Some("caves" | "floating_islands"));
        compare(&mut entries, number, [&ours.settings, &theirs.settings], unused);
        // 1.19.4 has a biome of 1.20 that is switched off, and 1.18.2 has no files for presets or carvers' tags.
        let early = |id: &worldloom_gamedata::Id| number == "1.19.4" && id.stock_path() == Some("cherry_grove");
        compare(&mut entries, number, [&ours.biomes, &theirs.biomes], early);
        if number != "1.18.2" {
            compare(&mut entries, number, [&ours.presets, &theirs.presets], |_| false);
            for (id, carver) in &ours.carvers {
                let [own, games] = [&ours, theirs].map(|it| it.block_tags.resolve(&carver.replaceable, number));
                entries.add(own? == games?, || format!("{number}: the blocks that {id} removes"));
            }
        }
    }
    entries.report(table, "Built-in entries that equal the JSON of 12 releases");
    tectonic(reference, table)
}

/// No save goes with this pack, so the fast path is compared with the plain one, and a jar with the built-in settings.
fn tectonic(reference: &Reference, table: &mut Table) -> Result<()> {
    let game = release("1.21.4")?;
    let packs = [pack(reference, "tectonic-2.4.3")?];
    let with_jar = GameData::new(game, Some(&pack(reference, "1.21.4")?), &packs)?;
    let alone = GameData::new(game, None, &packs)?;
    let mut chunks = Tally::default();
    for preset in [Preset::Default, Preset::LargeBiomes] {
        let land = |data| Blueprint::new(game, Dimension::Overworld, &preset, data);
        let fast = land(Some(&alone))?.seeded(7);
        let plain = land(Some(&with_jar))?.seeded_with(7, Isa::Scalar);
        let usual = land(None)?.seeded(7);
        let mut scratch = Scratch::default();
        for pos in (0..6).map(|step| ChunkPos::new(step * 173 - 400, step * step * 31)) {
            let [fast, plain, usual] =
                [&fast, &plain, &usual].map(|it| it.chunk(&mut scratch, pos, LandStage::Carved, &Beards::default()));
            chunks.add(fast == plain && fast.states != usual.states, || format!("Tectonic, {preset:?}, {pos:?}"));
        }
    }
    chunks.report(table, "Tectonic: chunks alike with and without a jar, fast and plain");
    Ok(())
}
