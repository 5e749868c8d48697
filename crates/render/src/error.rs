//! Errors in drawing a map or reading a picture.

use std::io;
use std::path::PathBuf;

use worldloom_model::HeightRange;
use worldloom_save::SaveError;
use worldloom_world::WorldError;

use crate::Rgb;

pub(crate) const MAX_MAP_SIDE: u32 = 65_536;
pub(crate) const MAX_PICTURE_SIDE: u32 = 8192;

/// Why a map cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The picture would be empty, or longer than [`Map::MAX_SIDE`](crate::Map::MAX_SIDE).
    #[error(
        "the map would be {width} × {height} pixels, and a side must have 1 to {}\n\
         hint: choose a larger scale or another area",
        MAX_MAP_SIDE
    )]
    Size {
        /// The picture's width, in pixels.
        width: u32,
        /// The picture's height, in pixels.
        height: u32,
    },
    /// A layer was asked of a world that has none.
    #[error(
        "this world's biomes do not come from layers\n\
         hint: layers make the overworld of consoles, and of beta-1.8 to java-1.17"
    )]
    NoLayers,
    /// The stack has no such layer.
    #[error("{0}\nhint: `worldloom info` lists the layers")]
    Layer(#[from] worldloom_layers::StackError),
    /// A layer or a highlight was asked of a map that shows no biomes.
    #[error("only a map of biomes can show a layer or a highlight\nhint: use --style biomes")]
    NotBiomes,
    /// Relief was asked of a map that is not of biomes, or of land that has a roof.
    #[error(
        "only a map of the overworld's or the End's biomes can take relief\nhint: --style terrain is shaded already"
    )]
    NoRelief,
    /// The lines of a grid would hide the map.
    #[error("a line every {step} blocks would hide a map of this scale\nhint: space them by {least} or more")]
    Grid {
        /// The spacing that was asked for.
        step: u32,
        /// The least spacing that this scale allows.
        least: u32,
    },
    /// The style that draws a save was asked for without one.
    #[error(
        "the style saved draws a save's own blocks, and no save was given\nhint: add --save with the world's folder"
    )]
    NoSave,
    /// A slice was asked for at a height that the dimension lacks.
    #[error("there are no blocks at y {y}\nhint: choose from {} to {}", range.min_y, range.end_y() - 1)]
    Slice {
        /// The height that was asked for.
        y: i32,
        /// The dimension's heights.
        range: HeightRange,
    },
    /// The save cannot be read.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The world refused the area or the style.
    #[error(transparent)]
    World(#[from] WorldError),
    /// Writing the output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a file cannot be read as a heightmap or a biome map. Pixels count from (0, 0) at the top left.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what the fields are")]
pub enum PictureError {
    #[error("{}: {cause}\nhint: check the path", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is not a whole PNG: {cause}\nhint: save it again as PNG", path.display())]
    Png { path: PathBuf, cause: String },
    #[error(
        "{} is {width} × {height}, over the limit of {max} × {max}\nhint: make it smaller",
        path.display(), max = MAX_PICTURE_SIDE
    )]
    TooLarge { path: PathBuf, width: u64, height: u64 },
    #[error(
        "{} is not a PNG, and its {len} bytes are not a square of raw cells\n\
         hint: save it as PNG, or give side × side bytes, such as 746496 for 864 × 864",
        path.display()
    )]
    NotSquare { path: PathBuf, len: u64 },
    #[error(
        "{}: pixel ({x}, {y}) has the colour #{}, which is no biome's in this game\n\
         hint: the nearest is {nearest}, #{}; paint with a hard brush, without smoothing",
        path.display(), hex(*colour), hex(*nearest_colour)
    )]
    Colour { path: PathBuf, x: u32, y: u32, colour: Rgb, nearest: String, nearest_colour: Rgb },
    #[error(
        "{}: cell ({x}, {y}) holds {id}, which is no biome's id in this game\nhint: use a biome's id, or 255 to keep the seed's biome",
        path.display()
    )]
    Id { path: PathBuf, x: u32, y: u32, id: u8 },
    #[error(
        "{}: cell ({x}, {y}) holds the height {height}, but terrain is at most 128 high\n\
         hint: raw bytes are heights in blocks; halve them, or save a PNG, in which white is 128",
        path.display()
    )]
    Height { path: PathBuf, x: u32, y: u32, height: u8 },
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}
