//! Digests of biome maps that cubiomes made.

use worldloom_model::{Area, Dimension, Game, Scale};

/// One row of `cubiomes-maps.tsv`. The conformance topic `digests` holds each row to cubiomes.
#[derive(Clone, Debug)]
pub struct CubiomesMap {
    /// The release.
    pub game: Game,
    /// The world's seed.
    pub seed: i64,
    /// The dimension.
    pub dimension: Dimension,
    /// The size of a cell.
    pub scale: Scale,
    /// The map's area, in cells.
    pub cells: Area,
    /// What [`of_bytes`](crate::of_bytes) gives for the cells' ids.
    pub digest: String,
}

impl CubiomesMap {
    /// The height at which every map was read.
    pub const Y: i32 = 64;

    /// Every row.
    pub fn all() -> Vec<Self> {
        let rows = include_str!("../cubiomes-maps.tsv").lines().skip(1);
        rows.map(|row| Self::parse(row).unwrap_or_else(|| panic!("cubiomes-maps.tsv has a bad row: {row}"))).collect()
    }

    fn parse(row: &str) -> Option<Self> {
        let [game, seed, dimension, scale, x, z, side, digest] = Vec::from_iter(row.split('\t')).try_into().ok()?;
        let side = side.parse().ok()?;
        Some(Self {
            game: game.parse().ok()?,
            seed: seed.parse().ok()?,
            dimension: dimension.parse().ok()?,
            scale: scale.parse().ok()?,
            cells: Area::new(x.parse().ok()?, z.parse().ok()?, side, side),
            digest: digest.to_owned(),
        })
    }
}
