//! `locate`: the structures of one kind that pass cubiomes' tests, as JSON lines. `info`: the spawn.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use cubiomes_sys as sys;
use pico_args::Arguments;
use worldloom_model::{Area, ChunkPos, Dimension, Game};

use crate::cubiomes::Generator;

/// Our names for cubiomes' structure types, in the order of its enum, which starts at 1.
#[rustfmt::skip]
const KINDS: &[&str] = &[
    "desert_pyramid", "jungle_pyramid", "swamp_hut", "igloo", "village", "ocean_ruin", "shipwreck", "monument",
    "mansion", "pillager_outpost", "ruined_portal", "ruined_portal_nether", "ancient_city", "buried_treasure",
    "mineshaft", "desert_well", "geode", "fortress", "bastion_remnant", "end_city", "end_gateway", "end_island",
    "trail_ruins", "trial_chambers",
];

/// One kind of structure on its grid.
pub struct Kind {
    id: i32,
    version: i32,
    config: sys::StructureConfig,
}

impl Kind {
    /// Also moves the generator to the kind's dimension.
    pub fn new(name: &str, generator: &mut Generator) -> Result<Self> {
        let id = KINDS.iter().position(|&kind| kind == name).with_context(|| format!("the kinds are {KINDS:?}"))?;
        let (id, version) = (id as i32 + 1, generator.raw.mc);
        // SAFETY: the config is plain C data, which the call fills in.
        let mut config = unsafe { std::mem::zeroed() };
        ensure!(unsafe { sys::getStructureConfig(id, version, &mut config) } != 0, "this game has no {name}");
        generator.dimension = [Dimension::Nether, Dimension::Overworld, Dimension::End][(config.dim + 1) as usize];
        Ok(Self { id, version, config })
    }

    pub fn salt(&self) -> i64 {
        self.config.salt.into()
    }

    /// The attempts of the grid's regions that touch these blocks.
    pub fn attempts(&self, seed: i64, blocks: Area) -> impl Iterator<Item = sys::Pos> {
        let regions = blocks.coarsen(self.config.regionSize as u32 * 16);
        (regions.z..regions.end_z()).flat_map(move |z| {
            (regions.x..regions.end_x()).filter_map(move |x| {
                let mut pos = sys::Pos { x: 0, z: 0 };
                // SAFETY: it only writes the position.
                (unsafe { sys::getStructurePos(self.id, self.version, seed as u64, x, z, &mut pos) } != 0)
                    .then_some(pos)
            })
        })
    }

    pub fn is_viable(&self, generator: &mut Generator, pos: sys::Pos) -> bool {
        // SAFETY: the generator is set up and seeded.
        unsafe { sys::isViableStructurePos(self.id, &mut *generator.raw, pos.x, pos.z, 0) != 0 }
    }
}

pub fn run(args: &mut Arguments, out: &mut impl Write) -> Result<()> {
    let name = args.subcommand()?.context("name a kind of structure")?;
    let mut generator = Generator::new(args)?;
    let (seed, area) = (args.value_from_str("--seed")?, args.value_from_fn("--area", crate::area)?);
    let found = match &*name {
        "stronghold" => strongholds(&mut generator, seed),
        _ => on_grid(&name, &mut generator, seed, area, args.contains("--mended"))?,
    };
    for pos in found {
        let chunk = ChunkPos::new(pos.x >> 4, pos.z >> 4);
        if area.chunks().contains(chunk) {
            writeln!(out, r#"{{"kind":"{name}","x":{},"z":{},"chunk":[{},{}]}}"#, pos.x, pos.z, chunk.x, chunk.z)?;
        }
    }
    Ok(())
}

fn on_grid(name: &str, generator: &mut Generator, seed: i64, area: Area, mended: bool) -> Result<Vec<sys::Pos>> {
    let kind = Kind::new(name, generator)?;
    generator.seed(seed);
    if mended {
        crate::mend::mend(generator);
    }
    let mut found: Vec<_> = kind.attempts(seed, area).filter(|&pos| kind.is_viable(generator, pos)).collect();
    if name == "end_city" {
        // SAFETY: the noise is plain C data, which the first call fills in, and it stays where it is.
        let mut noise = unsafe { std::mem::zeroed() };
        unsafe { sys::initSurfaceNoise(&mut noise, generator.dimension_id(), seed as u64) };
        found.retain(|pos| unsafe { sys::isViableEndCityTerrain(&*generator.raw, &noise, pos.x, pos.z) } != 0);
    }
    Ok(found)
}

fn strongholds(generator: &mut Generator, seed: i64) -> Vec<sys::Pos> {
    generator.seed(seed);
    // SAFETY: the iterator is plain C data, which the first call fills in; the generator is seeded.
    let mut rings = unsafe { std::mem::zeroed() };
    unsafe { sys::initFirstStronghold(&mut rings, generator.raw.mc, seed as u64) };
    let count = if generator.game.since(Game::java(1, 9, 0)) { 128 } else { 3 };
    let next = || {
        unsafe { sys::nextStronghold(&mut rings, &*generator.raw) };
        rings.pos
    };
    std::iter::repeat_with(next).take(count).collect()
}

pub fn spawn(args: &mut Arguments, out: &mut impl Write) -> Result<()> {
    let mut generator = Generator::new(args)?;
    generator.seed(args.value_from_str("--seed")?);
    // SAFETY: the generator is set up and seeded.
    let sys::Pos { x, z } = unsafe { sys::getSpawn(&*generator.raw) };
    Ok(writeln!(out, r#"{{"spawn":[{x},64,{z}]}}"#)?)
}
