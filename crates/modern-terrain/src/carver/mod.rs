//! Carvers: caves and ravines, laid out from the chunk in which they start and dug into each chunk that they reach.

mod dig;
mod draws;
mod layout;
mod tunnel;

use worldloom_gamedata::{self as data, DataError, Id, Worldgen};
use worldloom_model::{ChunkPos, HeightRange};

pub(crate) use self::dig::{Digger, Ground};
pub(crate) use self::layout::{Wanted, lay_out};
pub(crate) use self::tunnel::Tunnel;
use crate::biomes::Biomes;
use crate::palette::Palette;

/// How many chunks away a carver may start.
pub(crate) const RANGE: i32 = 8;

/// The chunks whose carvers may reach a chunk, in the order in which they dig.
pub(crate) fn sources(pos: ChunkPos) -> impl Iterator<Item = ChunkPos> {
    (-RANGE..=RANGE).flat_map(move |east| (-RANGE..=RANGE).map(move |south| pos.offset(east, south)))
}

pub(crate) struct Carver {
    pub(crate) config: data::Carver,
    lava_level: i32,
    /// For each state, whether it may be removed.
    replaceable: Vec<bool>,
}

pub(crate) struct Carvers {
    pub(crate) all: Vec<Carver>,
    /// For each biome, the places of its carvers.
    by_biome: Vec<Vec<usize>>,
    /// The list that every biome has, if they agree.
    shared: Option<Vec<usize>>,
}

impl Carvers {
    pub(crate) fn new(
        worldgen: &Worldgen,
        biomes: &Biomes,
        palette: &Palette,
        anchors: HeightRange,
    ) -> Result<Self, DataError> {
        let of_biome = |id: &Id| worldgen.biomes.get(id).map_or(&[][..], |it| &it.carvers);
        let mut names: Vec<_> = biomes.names.values().flat_map(of_biome).collect();
        names.sort();
        names.dedup();
        let carver = |id: &&Id| {
            let file = worldgen.file_of_carver(id);
            let config =
                worldgen.carvers.get(id).ok_or_else(|| DataError::new(&file, "", "no pack defines this carver"))?;
            Ok(Carver {
                config: config.clone(),
                lava_level: config.lava_level.resolve(anchors.min_y, anchors.height as i32),
                replaceable: palette.among(&worldgen.block_tags.resolve(&config.replaceable, &file)?),
            })
        };
        let by_biome: Vec<Vec<_>> =
            biomes.table(|id| of_biome(id).iter().filter_map(|name| names.binary_search(&name).ok()).collect());
        let mut lists = biomes.names.keys().map(|id| &by_biome[id.index()]);
        let shared = lists.next().filter(|first| lists.all(|list| list == *first)).cloned();
        Ok(Self { all: names.iter().map(carver).collect::<Result<_, DataError>>()?, by_biome, shared })
    }
}
