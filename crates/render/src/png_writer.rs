//! A PNG whose strips are compressed side by side. The `png` crate's own encoder has one thread, which takes longer
//! than all the others take to draw a map.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use worldloom_world::OrderedJobs;
use zlib_rs::adler32::{adler32, adler32_combine};

use crate::Rgb;

/// A strip ends at the first row past so many bytes. No number of threads enters, so a picture has the same bytes on all.
const STRIP_BYTES: usize = 1 << 19;
const LEVEL: Compression = Compression::new(2);
/// PNG's number for the filter that stores each byte less the one above it.
const FILTER_UP: u8 = 2;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
/// An empty block that is marked as the last.
const DEFLATE_END: [u8; 2] = [0x03, 0x00];

/// Takes the rows of a PNG as they are drawn.
pub struct PngWriter<'a> {
    /// The last row of the strip before, and then the pixels of this one.
    strip: Vec<u8>,
    row_bytes: usize,
    compress: &'a mut (dyn FnMut(Vec<u8>) -> io::Result<()> + Send),
}

/// Deflate blocks that end on a whole byte, so that those of the next strip can follow.
struct PackedStrip {
    blocks: Vec<u8>,
    /// The checksum and the length of what they unpack to.
    checksum: u32,
    len: usize,
}

impl PngWriter<'_> {
    /// Writes a PNG of this size, whose rows `draw` supplies. They are compressed on the current `rayon` pool.
    pub fn write<E: From<io::Error>>(
        out: impl Write + Send,
        width: u32,
        height: u32,
        draw: impl FnOnce(&mut PngWriter) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut file = encoder.write_header().map_err(cause_of)?;
        file.write_chunk(png::chunk::IDAT, &ZLIB_HEADER).map_err(cause_of)?;
        let (row_bytes, mut checksum, mut len) = (3 * width as usize, 1, 0);
        let mut append = |strip: io::Result<PackedStrip>| {
            let strip = strip?;
            (checksum, len) = (adler32_combine(checksum, strip.checksum, strip.len as u64), len + strip.len as u64);
            file.write_chunk(png::chunk::IDAT, &strip.blocks).map_err(cause_of)
        };
        OrderedJobs::scope(4 * rayon::current_num_threads(), |mut jobs| {
            let compress = &mut |strip: Vec<u8>| jobs.push(move || pack(&strip, row_bytes)).map_or(Ok(()), &mut append);
            let mut writer = PngWriter { strip: vec![0; row_bytes], row_bytes, compress };
            draw(&mut writer)?;
            writer.end_strip()?;
            Ok::<(), E>(jobs.try_for_each(append)?)
        })?;
        if len != (row_bytes as u64 + 1) * u64::from(height) {
            return Err(io::Error::other(format!("the pixels do not fill a picture of {width} × {height}")).into());
        }
        file.write_chunk(png::chunk::IDAT, &[&DEFLATE_END[..], &checksum.to_be_bytes()].concat()).map_err(cause_of)?;
        Ok(file.finish().map_err(cause_of)?)
    }

    /// Appends pixels to the PNG, in row order.
    pub fn rows(&mut self, pixels: &[Rgb]) -> io::Result<()> {
        let full = self.row_bytes * (1 + STRIP_BYTES.div_ceil(self.row_bytes));
        let mut bytes = pixels.as_flattened();
        while !bytes.is_empty() {
            let fitting;
            (fitting, bytes) = bytes.split_at(bytes.len().min(full - self.strip.len()));
            self.strip.reserve_exact(full - self.strip.len());
            self.strip.extend_from_slice(fitting);
            if self.strip.len() == full {
                self.end_strip()?;
            }
        }
        Ok(())
    }

    fn end_strip(&mut self) -> io::Result<()> {
        let last_row = self.strip[self.strip.len() - self.row_bytes..].to_vec();
        (self.compress)(std::mem::replace(&mut self.strip, last_row))
    }
}

/// Filters and compresses all rows but the first, which is there for the filter.
fn pack(rows: &[u8], row_bytes: usize) -> io::Result<PackedStrip> {
    let mut filtered = Vec::with_capacity(rows.len() + rows.len() / row_bytes);
    for (above, row) in rows.chunks(row_bytes).zip(rows.chunks(row_bytes).skip(1)) {
        filtered.push(FILTER_UP);
        filtered.extend(row.iter().zip(above).map(|(byte, above)| byte.wrapping_sub(*above)));
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), LEVEL);
    encoder.write_all(&filtered)?;
    Ok(PackedStrip { blocks: encoder.flush_finish()?, checksum: adler32(1, &filtered), len: filtered.len() })
}

/// The I/O error itself, since callers need to tell a full disk from a closed pipe.
fn cause_of(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use crate::Image;

    #[test]
    fn many_strips_decode_to_the_picture_and_have_the_same_bytes_on_any_threads() {
        let pixels = (0..700 * 900_u32).map(|at| [(at / 977) as u8, (at % 700 / 9) as u8, (at * 31) as u8]).collect();
        let image = Image { width: 700, height: 900, pixels };
        let [alone, together] = [1, 3].map(|threads| {
            let (pool, mut file) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), Vec::new());
            pool.install(|| image.write_png(&mut file)).unwrap();
            file
        });
        assert!(alone == together);
        let mut decoder = png::Decoder::new(std::io::Cursor::new(alone));
        decoder.ignore_checksums(false);
        let (mut reader, mut bytes) = (decoder.read_info().unwrap(), vec![0; 3 * image.pixels.len()]);
        reader.next_frame(&mut bytes).unwrap();
        reader.finish().unwrap();
        assert!(bytes == image.pixels.as_flattened());
        assert!(Image { height: 901, ..image }.write_png(Vec::new()).is_err());
    }
}
