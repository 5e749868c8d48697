//! `verify` and `convert` on the save of every console.

use anyhow::{Context, Result};
use worldloom_model::{Chunk, ChunkArea, Dimension, Era};
use worldloom_save::{Save, SaveError};
use worldloom_survey::identify::Identifier;
use worldloom_survey::verify::{Share, Verdict, Verifier};

use super::{Reference, Table};

const FOLDER: &str = "console-late/containers";
/// The save whose land does not follow from its seed.
const READY_MADE: &str = "switch-nbt";
/// How many chunks on each side of a dimension's middle chunk are verified, unless all are.
const SAMPLED: u32 = 2;

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let index = reference.json(&format!("{FOLDER}/index.json"))?;
    let [mut judged, mut refused, mut kept, mut reopened] = [Share::default(); 4];
    for entry in index.as_array().into_iter().flatten() {
        let file = entry["open"].as_str().context("a container has no file")?;
        let save = Save::open(reference.dir.join(FOLDER).join(file))?;
        let is_right = is_of_its_seed(&save, reference.thorough)? != file.starts_with(READY_MADE);
        if !is_right {
            println!("{file} is misjudged");
        }
        judged += is_right.into();

        let folder = tempfile::tempdir()?;
        let conversion = save.convert(folder.path());
        if save.saved_by().profile().era >= Era::Flattened {
            refused += matches!(conversion, Err(SaveError::Unsuitable { .. })).into();
            continue;
        }
        conversion?;
        let copy = Save::open(folder.path())?;
        reopened += ((copy.saved_by(), copy.platform()) == (save.saved_by(), save.platform())).into();
        for &dimension in Dimension::ALL {
            let copied = copy.chunks(dimension)?;
            let is_kept = |real: &Chunk| copied.get(&real.pos).is_some_and(|copy| has_all_of(copy, real));
            kept += save.chunks(dimension)?.values().map(is_kept).collect();
        }
    }
    let mut row = |what: &str, share: Share| table.row(what, share.equal, share.total, 100.0);
    row("Saves that are rightly found to be their seed's, or not", judged);
    row("Saves from Update Aquatic on that convert refuses", refused);
    row("Earlier ones whose copy opens as the same release and console", reopened);
    row("Their chunks with the same blocks, biomes, mobs and block entities", kept);
    Ok(())
}

/// The verdict on the first dimension that has chunks.
fn is_of_its_seed(save: &Save, is_thorough: bool) -> Result<bool> {
    let builder = Identifier::new(save)?.game(Some(save.saved_by())).for_comparing().identify()?.builder;
    for &dimension in Dimension::ALL {
        let Some(region) = save.regions(dimension)?.pop() else { continue };
        let positions: Vec<_> = save.region(dimension, region)?.positions().collect();
        let Some(middle) = positions.get(positions.len() / 2) else { continue };
        let world = builder.clone().dimension(dimension).build()?;
        let sample = ChunkArea::single(*middle).grow(SAMPLED);
        let mut verdict = Verdict::default();
        let area = if is_thorough { world.border().chunks() } else { sample };
        Verifier::new(save, &world).within(area).explain().run(|report| verdict.add(&report))?;
        return Ok(verdict.is_this_seed() == Some(true));
    }
    Ok(false)
}

fn has_all_of(copy: &Chunk, real: &Chunk) -> bool {
    let mobs = |chunk: &Chunk| -> Vec<_> { chunk.entities.iter().map(|it| (it.id.clone(), it.pos)).collect() };
    (copy.bytes(), copy.biomes, mobs(copy)) == (real.bytes(), real.biomes, mobs(real))
        && real.block_entities.iter().all(|it| copy.block_entities.iter().any(|copied| copied.pos == it.pos))
}
