//! Numbered blocks and their kinds.

/// A block: an id up to 4095 and four bits of data.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(pub(crate) u16);

impl Block {
    /// The highest id that a save can hold.
    pub const MAX_ID: u16 = 4095;

    /// The block with the low 12 bits of `id` and the low 4 bits of `data`.
    #[inline]
    pub const fn new(id: u16, data: u8) -> Self {
        Self((id & Self::MAX_ID) | (data as u16) << 12)
    }

    /// The block's id.
    #[inline]
    pub const fn id(self) -> u16 {
        self.0 & Self::MAX_ID
    }

    /// The block's data value (metadata): a wood's kind, a stair's facing, a liquid's depth.
    #[inline]
    pub const fn data(self) -> u8 {
        (self.0 >> 12) as u8
    }

    /// This block with another data value.
    #[inline]
    pub const fn with_data(self, data: u8) -> Self {
        Self::new(self.id(), data)
    }

    /// The kind of block, whatever its data: a spruce log and an oak log are both of [`BlockKind::LOG`].
    #[inline]
    pub const fn kind(self) -> BlockKind {
        BlockKind(self.id())
    }

    /// Whether the block is water, still or flowing.
    #[inline]
    pub const fn is_water(self) -> bool {
        matches!(self.kind(), BlockKind::WATER | BlockKind::FLOWING_WATER)
    }

    /// Whether the block is lava, still or flowing.
    #[inline]
    pub const fn is_lava(self) -> bool {
        matches!(self.kind(), BlockKind::LAVA | BlockKind::FLOWING_LAVA)
    }

    /// Whether the block is water or lava.
    #[inline]
    pub const fn is_liquid(self) -> bool {
        self.is_water() || self.is_lava()
    }
}

/// A kind of block, with no data. It cannot be compared with a [`Block`], so a test for every log cannot be mixed up
/// with a test for the oak log alone.
///
/// ```
/// # use worldloom_model::{Block, BlockKind};
/// let spruce = Block::LOG.with_data(1);
/// assert!(spruce.kind() == BlockKind::LOG && spruce != Block::LOG);
/// ```
///
/// ```compile_fail,E0308
/// # use worldloom_model::{Block, BlockKind};
/// assert!(Block::LOG.with_data(1) == BlockKind::LOG);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockKind(pub(crate) u16);

impl BlockKind {
    /// The block of this kind that has this data.
    #[inline]
    pub const fn with_data(self, data: u8) -> Block {
        Block::new(self.0, data)
    }

    /// Whether this is water or lava, still or flowing.
    #[inline]
    pub const fn is_liquid(self) -> bool {
        self.with_data(0).is_liquid()
    }
}
