//! `locate`: the structures of one kind that pass cubiomes' biome test, as JSON lines.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use cubiomes_sys as sys;
use pico_args::Arguments;
use worldloom_model::{Area, ChunkPos, Dimension};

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
    let kind = Kind::new(&name, &mut generator)?;
    generator.seed(seed);
    for pos in kind.attempts(seed, area) {
        let chunk = ChunkPos::new(pos.x >> 4, pos.z >> 4);
        if area.chunks().contains(chunk) && kind.is_viable(&mut generator, pos) {
            writeln!(out, r#"{{"kind":"{name}","x":{},"z":{},"chunk":[{},{}]}}"#, pos.x, pos.z, chunk.x, chunk.z)?;
        }
    }
    Ok(())
}
