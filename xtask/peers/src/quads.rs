//! `find --any`: cubiomes' own search for four swamp huts, from its table of the low 20 bits that can give them.

use std::ffi::{c_char, c_int, c_void};
use std::io::Write;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail, ensure};
use cubiomes_sys as sys;
use pico_args::Arguments;
use worldloom_model::Area;

use crate::cubiomes::Generator;
use crate::locate::Kind;

const LOW_BITS: u32 = 20;

struct Hunt<'a> {
    generator: Generator,
    huts: Kind,
    centre: (i32, i32),
    radius: u32,
    hits: Vec<i64>,
    limit: usize,
    stop: &'a AtomicBool,
}

impl Hunt<'_> {
    /// Tries the upper 16 bits of a seed, if its four attempts lie in the circle.
    fn try_base(&mut self, base: i64) {
        let ((x, z), radius) = (self.centre, self.radius);
        let inside = |pos: &sys::Pos| (pos.x - x).pow(2) + (pos.z - z).pow(2) <= (radius as i32).pow(2);
        let attempts = || self.huts.attempts(base, Area::around(x, z, radius));
        if !attempts().all(|pos| inside(&pos)) {
            return;
        }
        let huts = Vec::from_iter(attempts());
        for seed in (0..1 << 16).map(|upper: i64| upper << 48 | base) {
            if self.hits.len() == self.limit {
                return self.stop.store(true, Ordering::Relaxed);
            }
            self.generator.seed(seed);
            if huts.iter().all(|&pos| self.huts.is_viable(&mut self.generator, pos)) {
                self.hits.push(seed);
            }
        }
    }
}

extern "C" fn check(base: u64, hunt: *mut c_void) -> c_int {
    // SAFETY: `run` passes its hunt, and waits while the search's one thread uses it.
    unsafe { &mut *hunt.cast::<Hunt>() }.try_base(base as i64);
    0
}

pub fn run(args: &mut Arguments, out: &mut impl Write) -> Result<()> {
    let (mut generator, clause) = (Generator::new(args)?, args.value_from_str::<_, String>("--where")?);
    let ["4", "swamp_hut", "within", radius, "of", centre] = clause.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("with --any the clause is `4 swamp_hut within R of X,Z`");
    };
    let (huts, [x, z], radius) = (Kind::new("swamp_hut", &mut generator)?, crate::numbers(centre)?, radius.parse()?);
    let regions = Area::around(x, z, radius).coarsen(512);
    ensure!((regions.width, regions.depth) == (2, 2), "the circle must touch two by two regions");

    // The table is for the regions from (0, 0), and has the salt added.
    let shift = i64::from(regions.x) * 341_873_128_712 + i64::from(regions.z) * 132_897_987_541 + huts.salt();
    // SAFETY: it only looks the number up.
    let listed = (1..1 << LOW_BITS).filter(|&low| unsafe { sys::getQuadHutCst(low) } != 0);
    let lows = Vec::from_iter(listed.map(|low| low.wrapping_sub(shift as u64) % (1 << LOW_BITS)).chain([0]));

    let (stop, limit) = (AtomicBool::new(false), args.value_from_str("--limit")?);
    let mut hunt = Hunt { generator, huts, centre: (x, z), radius, hits: Vec::new(), limit, stop: &stop };
    let (mut bases, mut count) = (null_mut(), 0);
    let (data, stop) = ((&raw mut hunt).cast(), stop.as_ptr().cast::<c_char>());
    // SAFETY: the list ends in 0, and all pointers outlive the call. It reports an error when it is stopped.
    unsafe {
        sys::searchAll48(&mut bases, &mut count, null(), 1, lows.as_ptr(), LOW_BITS as c_int, Some(check), data, stop)
    };
    hunt.hits.iter().try_for_each(|seed| Ok(writeln!(out, "{seed}")?))
}
