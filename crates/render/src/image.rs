//! Pixels in memory, and on their way to a PNG.

use std::io::{self, Write};

use crate::Rgb;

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

/// Takes the rows of a PNG as they are drawn.
pub struct PngWriter<'a> {
    stream: &'a mut (dyn Write + Send),
}

impl PngWriter<'_> {
    /// Writes a PNG of this size, whose rows `draw` supplies.
    pub fn write<E: From<io::Error>>(
        out: impl Write + Send,
        width: u32,
        height: u32,
        draw: impl FnOnce(&mut PngWriter) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut out = KeepCause { out, cause: None };
        let mut encoder = png::Encoder::new(&mut out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        let encode = || {
            let mut writer = encoder.write_header().map_err(io::Error::from)?;
            let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
            draw(&mut PngWriter { stream: &mut stream })?;
            stream.finish().map_err(io::Error::from)?;
            Ok(writer.finish().map_err(io::Error::from)?)
        };
        let result = encode();
        out.cause.map_or(result, |cause| Err(cause.into()))
    }

    /// Appends pixels to the PNG, in row order.
    pub fn rows(&mut self, pixels: &[Rgb]) -> io::Result<()> {
        self.stream.write_all(pixels.as_flattened())
    }
}

/// A writer that keeps the first I/O error. The PNG encoder turns errors into text, and drops some, but callers need to
/// tell a full disk from a closed pipe.
struct KeepCause<W> {
    out: W,
    cause: Option<io::Error>,
}

impl<W> KeepCause<W> {
    fn keep(&mut self, cause: io::Error) -> io::Error {
        self.cause.get_or_insert(cause).kind().into()
    }
}

impl<W: Write> Write for KeepCause<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map(|()| bytes.len()).map_err(|cause| self.keep(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|cause| self.keep(cause))
    }
}
