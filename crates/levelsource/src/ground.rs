//! The bare shape of a chunk, and the steps that turn it into blocks.

use worldloom_model::{Area, Biome, Block, BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos, Height, Scale};

use crate::SourceSettings;

/// How many layers terrain can fill, but for the overworld from Java 1.7.
pub(crate) const HEIGHT: i32 = 128;

/// Which blocks of a chunk are rock, and how high liquid stands in the rest. Columns run z outer, x inner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ground<const BYTES: usize = 16> {
    /// Bit `y % 8` of byte `y / 8` is set where there is rock.
    pub(crate) rock: [[u8; BYTES]; 256],
    /// Liquid fills the layers below this.
    pub(crate) sea: [u8; 256],
}

/// The bytes in a column of rock that is 256 high.
pub(crate) const TALL: usize = 32;

pub(crate) type TallGround = Ground<TALL>;

/// The bits of the layers below `y`.
#[inline(always)]
pub(crate) const fn below(y: u32) -> u128 {
    if y >= u128::BITS { u128::MAX } else { (1 << y) - 1 }
}

/// Whether a block fits in one byte: an id below 256 and no data value.
#[inline(always)]
pub(crate) fn is_byte(block: Block) -> bool {
    block == Block::new(block.id() & 255, 0)
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

impl Ground {
    /// The rock of one column: bit y is set where there is some.
    #[inline(always)]
    pub(crate) const fn rock(&self, column: usize) -> u128 {
        u128::from_le_bytes(self.rock[column])
    }
}

impl<const BYTES: usize> Ground<BYTES> {
    /// Nothing but a sea.
    pub(crate) const fn sea(level: u8) -> Self {
        Self { rock: [[0; BYTES]; 256], sea: [level; 256] }
    }

    /// A column's rock in words of 64 layers, lowest first.
    #[inline(always)]
    fn words(&self, column: usize) -> impl DoubleEndedIterator<Item = u64> {
        self.rock[column].as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes))
    }

    /// One above the highest rock of a column.
    #[inline(always)]
    pub(crate) fn top(&self, column: usize) -> i32 {
        let open = self.words(column).fold(0, |under, word| if word == 0 { under + 64 } else { word.leading_zeros() });
        BYTES as i32 * 8 - open as i32
    }

    /// The lowest height at which a column has no rock.
    #[inline(always)]
    pub(crate) fn solid(&self, column: usize) -> i32 {
        self.words(column).rfold(0, |over, word| if word == u64::MAX { over + 64 } else { word.trailing_ones() }) as i32
    }

    /// The chunk of this shape. Its heightmap is an upper bound until [`settle_heights`] has run.
    #[inline(always)]
    pub(crate) fn to_chunk(&self, pos: ChunkPos, rock: Block, liquid: Block) -> Chunk {
        let mut chunk = Chunk::new(pos);
        let mut everywhere = [u8::MAX; BYTES];
        for (column, height) in chunk.heights.iter_mut().enumerate() {
            *height = self.top(column).max(self.sea[column].into()) as u16;
            everywhere.iter_mut().zip(&self.rock[column]).for_each(|(everywhere, here)| *everywhere &= here);
        }
        let top = usize::from(chunk.heights.iter().copied().fold(0, u16::max));
        let (rock, liquid) = (rock.id() as u8, liquid.id() as u8);
        let len = (top * Chunk::LAYER).next_multiple_of(Chunk::SECTION);
        let solid_slabs = everywhere.iter().take_while(|slab| **slab == u8::MAX).count();
        chunk.bytes_mut().ids.reserve_exact(len);
        chunk.bytes_mut().ids.resize(solid_slabs * 8 * Chunk::LAYER, rock);
        chunk.bytes_mut().ids.resize(len, 0);
        let slabs = chunk.bytes_mut().ids.as_chunks_mut::<{ Chunk::LAYER }>().0.chunks_exact_mut(8).enumerate();
        for (slab, layers) in slabs.take(top.div_ceil(8)).skip(solid_slabs) {
            let bits: [u8; 256] = std::array::from_fn(|column| self.rock[column][slab % BYTES]);
            for (step, layer) in layers.iter_mut().enumerate() {
                let y = (slab * 8 + step) as u8;
                for ((id, bits), sea) in layer.iter_mut().zip(&bits).zip(&self.sea) {
                    let open = if y < *sea { liquid } else { 0 };
                    *id = if bits & (1 << step) != 0 { rock } else { open };
                }
            }
        }
        chunk
    }
}

/// Lowers each column's height, which must not be too low, to the top block that dims light.
pub(crate) fn settle_heights(chunk: &mut Chunk, blocks: &BlockTable) {
    for column in 0..256 {
        let mut top = BlockPos::new(column & 15, i32::from(chunk.heights[column as usize]) - 1, column >> 4);
        while top.y >= 0 && blocks.get(chunk.block(top)).opacity == 0 {
            top = top.below();
        }
        chunk.heights[column as usize] = (top.y + 1) as u16;
    }
}

/// The biome of each block of some chunks.
pub(crate) struct BlockBiomes {
    area: Area,
    cells: Vec<Biome>,
}

impl BlockBiomes {
    pub(crate) fn new(settings: &SourceSettings, area: ChunkArea) -> Self {
        let area = area.blocks();
        Self { area, cells: settings.biome_source.area(Scale::Block, area, Height::Surface) }
    }

    /// The biomes of one chunk of the area.
    pub(crate) fn of(&self, pos: ChunkPos) -> [Biome; 256] {
        let start = self.area.index(pos.x * 16, pos.z * 16).expect("the chunk is in the area");
        let mut biomes = [Biome::OCEAN; 256];
        for (row, cells) in biomes.chunks_exact_mut(16).zip(self.cells[start..].chunks(self.area.width as usize)) {
            row.copy_from_slice(&cells[..16]);
        }
        biomes
    }
}
