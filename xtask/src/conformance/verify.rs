//! Whether `verify` blames players only where they have been, and still finds one mined ore.

use std::collections::HashSet;
use std::fs;

use anyhow::{Context, Result};
use worldloom_model::{Block, BlockPos, Dimension};
use worldloom_save::{ChunkEncoder, Format, Save};
use worldloom_survey::identify::Identifier;
use worldloom_survey::verify::{Finding, Share, Verifier};
use worldloom_world::World;

use super::reference::RealWorld;
use super::{Reference, Table, fresh, own_worlds};

/// The fresh saves that differ most from ours. A thorough run takes all, and tells their worlds as the command does.
const FRESH: &[&str] = &["beta-1.7.3-far-a", "beta-1.8-b", "java-1.2-e", "java-1.4-f"];
/// Saves in which no player has changed a block, from games that were recompiled for mods.
const UNPLAYED: &[&str] = &["java-1.3-large-a", "java-1.2-b"];
/// More such saves, for a thorough run.
#[rustfmt::skip]
const ALSO_UNPLAYED: &[&str] = &[
    "beta-1.8-a", "java-1.1-a", "java-1.2-a", "java-1.3-a", "java-1.3-c", "java-1.4-b", "java-1.5-a", "java-1.5-large-a",
    "java-1.6-a", "java-1.6-c", "java-1.6-flat-a", "java-1.6-large-a",
];
/// A save whose server was stopped while it saved.
const STOPPED: &str = "beta-1.7.3-a";
/// The fresh save in which ores are mined.
const MINED: &str = "java-1.4-d";

/// How the chunks of some saves were judged.
#[derive(Default)]
struct Tally {
    /// The chunks that are blamed on neither players, nor another release, nor another seed.
    not_blamed: Share,
    /// The chunks whose differences, if any, are put down to ticks or to population order.
    explained: Share,
    unfinished: Share,
}

impl Tally {
    fn add(&mut self, save: &Save, world: &World) -> Result<()> {
        Ok(Verifier::new(save, world).explain().run(|report| {
            let is_explained = matches!(report.finding, Some(Finding::Untouched | Finding::Order));
            let is_unfinished = report.finding == Some(Finding::Unfinished);
            self.not_blamed += (is_explained || is_unfinished || report.finding == Some(Finding::Unexplained)).into();
            self.explained += is_explained.into();
            self.unfinished += is_unfinished.into();
        })?)
    }

    /// Adds each dimension of a save, whose world is told as the command tells it.
    fn add_identified(&mut self, real: &RealWorld) -> Result<()> {
        let builder = Identifier::new(&real.save)?.for_comparing().identify()?.builder;
        real.dimensions().try_for_each(|dimension| self.add(&real.save, &builder.clone().dimension(dimension).build()?))
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut row = |what: &str, share: Share, floor| table.row(what, share.equal, share.total, floor);
    let named = |name: &str| {
        let mut saves = reference.worlds.iter().chain(&reference.fresh);
        saves.find(|real| real.name == name).with_context(|| format!("the reference folder lacks {name}"))
    };

    let mut fresh = Tally::default();
    for real in &reference.fresh {
        if reference.thorough {
            fresh.add_identified(real)?;
        } else if FRESH.contains(&&*real.name) {
            real.dimensions().try_for_each(|dimension| fresh.add(&real.save, &fresh_world(real, dimension)?))?;
        }
    }
    row("Fresh saves: chunks that are not taken for changed", fresh.not_blamed, Some(100.0));
    row("Fresh saves: chunks that ticks and order explain", fresh.explained, None);

    let mut unplayed = Tally::default();
    for name in UNPLAYED.iter().chain(ALSO_UNPLAYED.iter().filter(|_| reference.thorough)) {
        unplayed.add_identified(named(name)?)?;
    }
    row("Unplayed saves: chunks that are not taken for changed", unplayed.not_blamed, Some(100.0));
    row("Unplayed saves: chunks that ticks and order explain", unplayed.explained, None);

    let real = named(STOPPED)?;
    let spawn = real.save.level().spawn;
    let world = World::builder().options(real.options.clone()).made_by_server(true).spawn(spawn.x, spawn.z).build()?;
    let mut stopped = Tally::default();
    stopped.add(&real.save, &world)?;
    row("A stopped server: chunks of windows without ores", stopped.unfinished, None);
    // A player has moved four blocks of soil in one chunk.
    row("A stopped server: chunks that are not taken for changed", stopped.not_blamed, None);

    row("One mined ore in each chunk of a fresh save is found", mined_ores_found(named(MINED)?)?, Some(100.0));
    Ok(())
}

fn fresh_world(real: &RealWorld, dimension: Dimension) -> Result<World> {
    Ok(World::builder().options(fresh::options_of(real)).dimension(dimension).build()?)
}

/// Mines one iron ore in each chunk of a copy of the save.
fn mined_ores_found(real: &RealWorld) -> Result<Share> {
    let folder = tempfile::tempdir()?;
    own_worlds::copy(real.save.folder(), folder.path())?;
    let save = Save::open(folder.path())?;
    let encoder = ChunkEncoder::new(real.options.game, Format::Anvil, Dimension::Overworld);
    let mut mined = Vec::new();
    for mut chunk in save.chunks(Dimension::Overworld)?.into_values() {
        let (ore, _) = chunk.blocks().find(|(_, block)| *block == Block::IRON_ORE).context("a chunk has no iron")?;
        chunk.set_block(ore, Block::AIR);
        let mut region = save.region(Dimension::Overworld, chunk.pos.region())?;
        region.insert(chunk.pos, &encoder.encode(&chunk))?;
        fs::write(region.path(), region.as_bytes())?;
        mined.push(ore);
    }
    let mut found = HashSet::<BlockPos>::new();
    Verifier::new(&save, &fresh_world(real, Dimension::Overworld)?)
        .explain()
        .run(|report| found.extend(report.changes.iter().map(|change| change.pos)))?;
    Ok(mined.iter().map(|ore| found.contains(ore)).collect())
}
