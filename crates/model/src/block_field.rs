//! A chunk's arrays, as a byte for each block.

use crate::names::named_enum;
use crate::{Chunk, Nibbles, Stage};

named_enum! {
    /// One of the things that a chunk stores for each block.
    #[derive(Default)]
    #[non_exhaustive]
    BlockField, "field" {
        /// The low 8 bits of the block's id.
        #[default]
        Id = "id",
        /// Its 4 bits of data.
        Data = "data",
        /// The high 4 bits of its id, which only mods use.
        Add = "add",
        /// Sky light, 0 to 15.
        SkyLight = "sky-light",
        /// Block light, 0 to 15.
        BlockLight = "block-light",
    }
}

impl BlockField {
    /// How far to take chunks to read this field of the stage `asked`. `None` for the light of unpopulated chunks.
    pub fn stage(self, asked: Stage) -> Option<Stage> {
        match self {
            Self::SkyLight | Self::BlockLight => (asked >= Stage::Populated).then_some(Stage::Lit),
            Self::Id | Self::Data | Self::Add => Some(asked),
        }
    }

    /// This field of a chunk's lowest `layers`, in y, z, x order.
    pub fn bytes(self, chunk: &Chunk, layers: usize) -> Vec<u8> {
        let len = layers * Chunk::LAYER;
        let mut bytes = Vec::with_capacity(len);
        let mut unpack =
            |nibbles: &Nibbles| bytes.extend(nibbles.0.iter().take(len / 2).flat_map(|pair| [pair & 15, pair >> 4]));
        let mut above = 0;
        match (self, &chunk.light) {
            (Self::Id, _) => bytes.extend_from_slice(&chunk.ids[..len.min(chunk.ids.len())]),
            (Self::Data, _) => unpack(&chunk.data),
            (Self::Add, _) => unpack(&chunk.add),
            (Self::BlockLight, Some(light)) => unpack(&light.block),
            (Self::SkyLight, Some(light)) => {
                unpack(&light.sky);
                above = light.sky_at(usize::MAX);
            }
            (_, None) => {}
        }
        bytes.resize(len, above);
        bytes
    }
}
