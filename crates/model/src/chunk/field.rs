//! A chunk's arrays, as a byte for each block.

use std::io::{self, Write};

use crate::names::named_enum;
use crate::{Block, Chunk, Nibbles, Stage};

named_enum! {
    /// One of the things that a chunk stores for each block.
    #[derive(Default)]
    #[non_exhaustive]
    BlockField, "field" {
        /// The low 8 bits of the block's id.
        #[default]
        Id = "id",
        /// The block's 4-bit data value.
        Data = "data",
        /// The high 4 bits of the block's id, which only mods use.
        Add = "add",
        /// Sky light, 0 to 15.
        SkyLight = "sky-light",
        /// Block light, 0 to 15.
        BlockLight = "block-light",
    }
}

impl BlockField {
    /// The stage that chunks must reach to read this field at the stage `asked`. `None` for the light of unpopulated
    /// chunks.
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
        if chunk.states.is_some() && !matches!(self, Self::SkyLight | Self::BlockLight) {
            let blocks = chunk.range().ys().take(layers).flat_map(|y| chunk.layer(y));
            bytes.extend(blocks.map(|block| self.of_block(block)));
        }
        let mut unpack =
            |nibbles: &Nibbles| bytes.extend(nibbles.0.iter().take(len / 2).flat_map(|pair| [pair & 15, pair >> 4]));
        let mut above = 0;
        match (self, &chunk.light) {
            (Self::Id, _) => bytes.extend_from_slice(&chunk.bytes.ids[..len.min(chunk.bytes.ids.len())]),
            (Self::Data, _) => unpack(&chunk.bytes.data),
            (Self::Add, _) => unpack(&chunk.bytes.add),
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

    /// Writes the same as [`bytes`](Self::bytes) gives, with no copy where the chunk holds the field in that form.
    pub fn write(self, chunk: &Chunk, layers: usize, out: &mut dyn Write) -> io::Result<()> {
        if self != Self::Id || chunk.states.is_some() {
            return out.write_all(&self.bytes(chunk, layers));
        }
        let stored = layers.min(chunk.bytes.layers() as usize);
        out.write_all(&chunk.bytes.ids[..stored * Chunk::LAYER])?;
        out.write_all(&vec![0; (layers - stored) * Chunk::LAYER])
    }

    fn of_block(self, block: Block) -> u8 {
        match self {
            Self::Data => block.data(),
            Self::Add => (block.id() >> 8) as u8,
            _ => block.id() as u8,
        }
    }
}
