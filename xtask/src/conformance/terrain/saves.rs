//! The chunks of real saves that hold bare land.

use std::cell::{Ref, RefCell};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{ChunkPos, Compound, Dimension, RegionPos};
use worldloom_modern_terrain::{Beards, Blueprint, LandStage, Preset, Scratch, TerrainChunk};
use worldloom_save::Region;

use super::layouts::{at, compound, int, list, longs, pieces, text};
use super::{Reference, Table, Tally, release};

/// The regions of one dimension, read as they are needed.
pub(crate) struct Regions {
    folder: PathBuf,
    read: RefCell<HashMap<RegionPos, Region>>,
}

impl Regions {
    pub(crate) fn new(world: PathBuf, dimension: Dimension) -> Self {
        let [new, old] = match dimension {
            Dimension::Overworld => ["overworld", ""],
            Dimension::Nether => ["the_nether", "DIM-1"],
            Dimension::End => ["the_end", "DIM1"],
        };
        let new = world.join("dimensions/minecraft").join(new);
        Self { folder: if new.exists() { new } else { world.join(old) }.join("region"), read: RefCell::default() }
    }

    /// The tags of every chunk.
    pub(crate) fn all(&self) -> Result<Vec<Compound>> {
        let mut chunks = Vec::new();
        for file in std::fs::read_dir(&self.folder)? {
            let name = file?.file_name().to_string_lossy().into_owned();
            let ["r", x, z, "mca"] = name.split('.').collect::<Vec<_>>()[..] else { continue };
            let positions = Vec::from_iter(self.region(RegionPos::new(x.parse()?, z.parse()?))?.positions());
            chunks.extend(positions.into_iter().map(|pos| self.chunk(pos)).collect::<Result<Vec<_>>>()?);
        }
        Ok(chunks)
    }

    pub(crate) fn chunk(&self, pos: ChunkPos) -> Result<Compound> {
        self.region(pos.region())?.tags(pos)?.with_context(|| format!("{} lacks {pos:?}", self.folder.display()))
    }

    fn region(&self, region: RegionPos) -> Result<Ref<'_, Region>> {
        if let Entry::Vacant(slot) = self.read.borrow_mut().entry(region) {
            let path = self.folder.join(format!("r.{}.{}.mca", region.x, region.z));
            slot.insert(Region::from_bytes(&path, region, std::fs::read(&path)?)?);
        }
        Ok(Ref::map(self.read.borrow(), |read| &read[&region]))
    }
}

/// The palette of one section of a saved chunk, and the place in it of each of the section's blocks.
pub(crate) fn section(saved: &Compound, y: i32) -> (Vec<&Compound>, impl Iterator<Item = usize>) {
    let section = list(saved.get("sections")).iter().filter_map(compound).find(|it| int(it, "Y") == y);
    let part = |key| section.and_then(|it| at(it, &["block_states", key]));
    let palette: Vec<_> = list(part("palette")).iter().filter_map(compound).collect();
    let packed = longs(part("data"));
    let bits = palette.len().next_power_of_two().ilog2().max(4) as usize;
    let place = move |index: usize| {
        let word = packed.get(index / (64 / bits)).map_or(0, |word| *word as usize);
        word >> (index % (64 / bits) * bits) & ((1 << bits) - 1)
    };
    (palette, (0..4096).map(place))
}

/// The number of blocks whose name differs between a saved chunk and ours.
fn differences(saved: &Compound, ours: &TerrainChunk, palette: &[String]) -> u64 {
    let names: Vec<_> = palette.iter().map(|state| state.split('[').next().unwrap_or_default()).collect();
    let mut count = 0;
    for (y, states) in (ours.range.min_y >> 4..).zip(ours.states.chunks(4096)) {
        let (theirs, places) = section(saved, y);
        let theirs: Vec<_> = theirs.iter().map(|it| text(it.get("Name"))).collect();
        for (place, &state) in places.zip(states) {
            count += u64::from(theirs.get(place).copied().unwrap_or("minecraft:air") != names[usize::from(state)]);
        }
    }
    count
}

/// Whether the stored carving mask, which drops its empty end, is ours. `None` if the chunk has none.
fn same_mask(saved: &Compound, ours: &TerrainChunk) -> Option<bool> {
    let stored = longs(Some(saved.get("carving_mask").or_else(|| at(saved, &["CarvingMasks", "AIR"]))?));
    let padded = stored.iter().map(|&word| word as u64).chain(std::iter::repeat(0));
    Some(padded.take(ours.carving_mask.len().max(stored.len())).eq(ours.carving_mask.iter().copied()))
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let index = reference.json("modern/index.json")?;
    let [mut pristine, mut rim, mut masks, mut bearded] = [(); 4].map(|()| Tally::default());
    let mut scratch = Scratch::default();
    for (name, world) in index["worlds"].as_object().context("the index lists no worlds")? {
        let game = release(world["version"].as_str().context("no version")?)?;
        let seed = world["seed"].as_str().context("no seed")?.parse()?;
        for (dimension, lists) in world["dimensions"].as_object().into_iter().flatten() {
            let blueprint = Blueprint::new(game, dimension.parse()?, &Preset::Default, None)?;
            let terrain = blueprint.seeded(seed);
            let regions = Regions::new(reference.dir.join("modern").join(name), dimension.parse()?);
            let rows = |key: &str| lists[key].as_array().into_iter().flatten();
            for row in rows("pristine").chain(rows("rim")) {
                let coordinate = |it: &Value| it.as_i64().map(|at| at as i32).context("no position");
                let pos = ChunkPos::new(coordinate(&row[0])?, coordinate(&row[1])?);
                let stage = match row[2].as_str() {
                    Some("noise") => LandStage::Noise,
                    Some("surface") => LandStage::Surface,
                    _ => LandStage::Carved,
                };
                let saved = regions.chunk(pos)?;
                let beards = Beards::new(pos, &pieces(&saved, |start| regions.chunk(start))?);
                let ours = terrain.chunk(&mut scratch, pos, stage, &beards);
                let found = differences(&saved, &ours, blueprint.palette());
                let spill = row[2].as_u64();
                let equal = found == spill.unwrap_or(0);
                let case = || format!("{name}, {dimension}, {row}: {found} blocks");
                if spill.is_some() { &mut rim } else { &mut pristine }.add(equal, case);
                if let Some(same) = same_mask(&saved, &ours).filter(|_| stage == LandStage::Carved) {
                    masks.add(same, || format!("the mask of {}", case()));
                }
                if !beards.is_empty() {
                    bearded.add(equal, case);
                }
            }
        }
    }
    pristine.report(table, "Pristine chunks, in every block");
    rim.report(table, "Rim chunks with the listed spill");
    bearded.report(table, "Those of both with beards");
    masks.report(table, "Carving masks");
    Ok(())
}
