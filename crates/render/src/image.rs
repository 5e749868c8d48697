//! Pixels in memory.

use std::io::{self, Write};

use crate::{PngWriter, Rgb};

/// A picture in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The width, in pixels.
    pub width: u32,
    /// The height, in pixels.
    pub height: u32,
    /// The pixels, row by row from the top, each row from the left.
    pub pixels: Vec<Rgb>,
}

impl Image {
    /// Writes the image as a PNG.
    pub fn write_png(&self, out: impl Write + Send) -> io::Result<()> {
        PngWriter::write(out, self.width, self.height, |png| png.rows(&self.pixels))
    }
}
