//! A cubiomes generator, set up from the command line.

use anyhow::{Context, Result, ensure};
use cubiomes_sys as sys;
use pico_args::Arguments;
use worldloom_model::{Area, Dimension, Game, WorldType};

/// cubiomes' versions, in the order of its enum, which starts at 1.
#[rustfmt::skip]
const VERSIONS: &[Game] = &[
    Game::beta(1, 5, 0), Game::beta(1, 8, 0), Game::java(1, 0, 0), Game::java(1, 1, 0), Game::java(1, 2, 0),
    Game::java(1, 3, 0), Game::java(1, 4, 0), Game::java(1, 5, 0), Game::java(1, 6, 0), Game::java(1, 7, 0),
    Game::java(1, 8, 0), Game::java(1, 9, 0), Game::java(1, 10, 0), Game::java(1, 11, 0), Game::java(1, 12, 0),
    Game::java(1, 13, 0), Game::java(1, 14, 0), Game::java(1, 15, 0), Game::java(1, 16, 0), Game::java(1, 16, 2),
    Game::java(1, 17, 0), Game::java(1, 18, 0), Game::java(1, 19, 0), Game::java(1, 19, 3), Game::java(1, 20, 0),
    Game::java(1, 21, 0), Game::java(1, 21, 2), Game::java(1, 21, 4),
];
const LARGE_BIOMES: u32 = 1;
const NO_BETA_OCEAN: u32 = 2;

pub struct Generator {
    /// Boxed because it points into itself.
    pub raw: Box<sys::Generator>,
    pub game: Game,
    pub dimension: Dimension,
    /// In blocks.
    pub y: i32,
    cache: Vec<i32>,
}

impl Generator {
    /// Takes `--game`, `--type`, `--dimension` and `--y`.
    pub fn new(args: &mut Arguments) -> Result<Self> {
        let game: Game = args.value_from_str("--game")?;
        let version = VERSIONS.iter().rposition(|&first| game.since(first)).context("cubiomes lacks this game")? + 1;
        let large = args.opt_value_from_str("--type")? == Some(WorldType::LargeBiomes);
        let dimension = args.opt_value_from_str("--dimension")?.unwrap_or_default();
        let y = args.opt_value_from_str("--y")?.unwrap_or(64);
        // SAFETY: a `Generator` is plain C data, which `setupGenerator` fills in.
        let mut raw: Box<sys::Generator> = Box::new(unsafe { std::mem::zeroed() });
        unsafe { sys::setupGenerator(&mut *raw, version as i32, NO_BETA_OCEAN | if large { LARGE_BIOMES } else { 0 }) };
        Ok(Self { raw, game, dimension, y, cache: Vec::new() })
    }

    pub fn dimension_id(&self) -> i32 {
        match self.dimension {
            Dimension::Nether => -1,
            Dimension::Overworld => 0,
            Dimension::End => 1,
        }
    }

    pub fn seed(&mut self, seed: i64) {
        let dimension = self.dimension_id();
        // SAFETY: the generator is set up.
        unsafe { sys::applySeed(&mut *self.raw, dimension, seed as u64) }
    }

    /// The range of these cells, and room for cubiomes to make it in.
    pub fn prepare(&mut self, scale: u32, area: Area) -> (sys::Range, *mut i32) {
        let (scale, sx, sz) = (scale as i32, area.width as i32, area.depth as i32);
        let y = if scale == 1 { self.y } else { self.y >> 2 };
        // SAFETY: the generator is set up.
        let needed = unsafe { sys::getMinCacheSize(&*self.raw, scale, sx, 1, sz) };
        self.cache.resize(needed.max(self.cache.len()), 0);
        (sys::Range { scale, x: area.x, z: area.z, sx, sz, y, sy: 1 }, self.cache.as_mut_ptr())
    }

    /// The ids of these cells, z outer and x inner.
    pub fn biomes(&mut self, scale: u32, area: Area) -> Result<&[i32]> {
        let (range, cache) = self.prepare(scale, area);
        // SAFETY: the cache has the size that cubiomes asked for.
        ensure!(unsafe { sys::genBiomes(&*self.raw, cache, range) } == 0, "cubiomes refused {area:?} at 1:{scale}");
        Ok(&self.cache[..area.len()])
    }
}
