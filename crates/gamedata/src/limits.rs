//! The sizes past which a jar or a data pack is refused.

/// The most bytes in one JSON file or template.
pub const FILE_BYTES: u64 = 16 << 20;

/// The most bytes in all the files that are read from one jar or pack, once unpacked.
pub const PACK_BYTES: u64 = 128 << 20;

/// The most files in one jar or pack.
pub const FILES: usize = 200_000;

/// The deepest that a density function may nest, counting the functions that it names.
pub const DEPTH: usize = 256;

/// The most octaves in one noise.
pub const OCTAVES: usize = 64;

/// The most climate boxes in one biome source.
pub const CLIMATE_BOXES: usize = 50_000;

/// The most blocks along one side of a template.
pub const TEMPLATE_SIDE: i32 = 512;
