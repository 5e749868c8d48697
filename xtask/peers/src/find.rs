//! `find`: three kinds of clause, each searched as a cubiomes program would.

use std::io::Write;
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, bail};
use cubiomes_sys as sys;
use pico_args::Arguments;
use worldloom_model::{Area, Biome, Game};

use crate::cubiomes::Generator;
use crate::locate::Kind;

type Test = Box<dyn FnMut(i64) -> bool>;

pub fn run(args: &mut Arguments, out: &mut impl Write) -> Result<()> {
    let generator = Generator::new(args)?;
    let (seeds, clause): (String, String) = (args.value_from_str("--seeds")?, args.value_from_str("--where")?);
    let (first, end) = seeds.split_once("..").context("give the seeds as A..B")?;
    let mut matches = match clause.split_whitespace().collect::<Vec<_>>()[..] {
        [biome, "at", place] => {
            let [x, z] = crate::numbers(place)?;
            biome_in(generator, biome.parse()?, Area::new(x, z, 1, 1).coarsen(4))
        }
        [biome, "in", area] => biome_in(generator, biome.parse()?, crate::area(area)?.coarsen(4)),
        [count, kind, "within", radius] => structures_within(generator, count.parse()?, kind, radius.parse()?)?,
        _ => bail!("the clauses are `BIOME at X,Z`, `BIOME in X,Z,W,D` and `COUNT KIND within R`"),
    };
    (first.parse()?..end.parse()?).filter(|&seed| matches(seed)).try_for_each(|seed| Ok(writeln!(out, "{seed}")?))
}

fn biome_in(mut generator: Generator, biome: Biome, cells: Area) -> Test {
    let id = i32::from(biome.0);
    if generator.game.since(Game::java(1, 18, 0)) {
        return Box::new(move |seed| {
            generator.seed(seed);
            generator.biomes(4, cells).is_ok_and(|ids| ids.contains(&id))
        });
    }
    // SAFETY: the filter is plain C data, which the call fills in. No flag is set: `BF_APPROX` loses seeds.
    let mut filter = unsafe { std::mem::zeroed() };
    unsafe { sys::setupBiomeFilter(&mut filter, generator.raw.mc, 0, &id, 1, null(), 0, null(), 0) };
    generator.seed(0);
    let ((range, cache), dimension) = (generator.prepare(4, cells), generator.dimension_id());
    Box::new(move |seed| {
        // The whole generator moves in, and keeps the cache alive.
        let generator = &mut generator;
        // SAFETY: the cache has the size that cubiomes asked for.
        unsafe {
            sys::checkForBiomes(&mut *generator.raw, cache, range, dimension, seed as u64, &filter, null_mut()) > 0
        }
    })
}

/// Positions first, then biomes.
fn structures_within(mut generator: Generator, count: usize, kind: &str, radius: u32) -> Result<Test> {
    let kind = Kind::new(kind, &mut generator)?;
    let mut near = Vec::new();
    Ok(Box::new(move |seed| {
        let squared = |at: i32| i64::from(at).pow(2);
        let inside = |pos: &sys::Pos| squared(pos.x) + squared(pos.z) <= i64::from(radius).pow(2);
        near.clear();
        near.extend(kind.attempts(seed, Area::around(0, 0, radius + 1)).filter(inside));
        let Some(spare) = near.len().checked_sub(count) else { return false };
        generator.seed(seed);
        near.iter().filter(|&&pos| !kind.is_viable(&mut generator, pos)).nth(spare).is_none()
    }))
}
