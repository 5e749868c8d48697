//! Pictures as input: heightmaps and biome maps.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use worldloom_model::Biome;
use worldloom_world::World;

use crate::colour::{WHITE_HEIGHT, height_of_grey};
use crate::error::MAX_PICTURE_SIDE;
use crate::{PictureError, Rgb};

/// The id that leaves a cell's biome to the seed.
const KEEP: u8 = 255;

/// One byte for each cell of a rectangle, rows from north to south.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// How many cells a row has.
    pub width: u32,
    /// How many rows there are.
    pub depth: u32,
    /// The cells.
    pub cells: Vec<u8>,
}

impl Grid {
    /// This grid at another size, by nearest neighbour. Use it for biome ids.
    pub fn resized(&self, width: u32, depth: u32) -> Self {
        self.resampled(width, depth, |x, z| self.at(x.round(), z.round()) as u8)
    }

    /// This grid at another size, by bilinear interpolation. Use it for heights.
    pub fn resized_smoothly(&self, width: u32, depth: u32) -> Self {
        self.resampled(width, depth, |x, z| {
            let (west, north) = (x.floor(), z.floor());
            let along = |z| self.at(west, z) + (self.at(west + 1.0, z) - self.at(west, z)) * (x - west);
            (along(north) + (along(north + 1.0) - along(north)) * (z - north)).round() as u8
        })
    }

    fn at(&self, x: f64, z: f64) -> f64 {
        let (x, z) = ((x as u32).min(self.width - 1), (z as u32).min(self.depth - 1));
        self.cells[z as usize * self.width as usize + x as usize].into()
    }

    fn resampled(&self, width: u32, depth: u32, cell: impl Fn(f64, f64) -> u8) -> Self {
        let source = |at: u32, new: u32, old: u32| (f64::from(at) + 0.5) * f64::from(old) / f64::from(new) - 0.5;
        let places = (0..depth).flat_map(|z| (0..width).map(move |x| (x, z)));
        let cells = places.map(|(x, z)| cell(source(x, width, self.width), source(z, depth, self.depth))).collect();
        Self { width, depth, cells }
    }
}

/// A PNG of any kind, or a square of raw bytes.
#[derive(Clone, Debug)]
pub struct Picture {
    path: PathBuf,
    width: u32,
    height: u32,
    /// A PNG's bytes for each pixel: grey, grey and alpha, colour, or colour and alpha. `None` for raw bytes.
    channels: Option<usize>,
    bytes: Vec<u8>,
}

impl Picture {
    /// The most pixels on a side. A larger picture is refused before it is decoded.
    pub const MAX_SIDE: u32 = MAX_PICTURE_SIDE;

    /// Reads a picture from a file.
    pub fn open(path: &Path) -> Result<Self, PictureError> {
        let file = File::open(path).map_err(|cause| PictureError::Io { path: path.to_owned(), cause })?;
        Self::read(path, BufReader::new(file))
    }

    /// Reads a picture from `input`. Errors call it `path`.
    pub fn read(path: &Path, mut input: impl BufRead + Seek) -> Result<Self, PictureError> {
        let io = |cause| PictureError::Io { path: path.to_owned(), cause };
        let named_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        if input.fill_buf().map_err(io)?.starts_with(b"\x89PNG") || named_png {
            return Self::decode_png(path, input);
        }
        let len = input.seek(std::io::SeekFrom::End(0)).and_then(|len| input.rewind().map(|()| len)).map_err(io)?;
        let side = len.isqrt();
        if side == 0 || side * side != len {
            return Err(PictureError::NotSquare { path: path.to_owned(), len });
        }
        check_size(path, side, side)?;
        let mut bytes = vec![0; len as usize];
        Read::read_exact(&mut input, &mut bytes).map_err(io)?;
        Ok(Self { path: path.to_owned(), width: side as u32, height: side as u32, channels: None, bytes })
    }

    fn decode_png(path: &Path, input: impl BufRead + Seek) -> Result<Self, PictureError> {
        let broken = |cause: png::DecodingError| PictureError::Png { path: path.to_owned(), cause: cause.to_string() };
        let mut decoder = png::Decoder::new(input);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        check_size(path, width.into(), height.into())?;
        let mut reader = decoder.read_info().map_err(broken)?;
        let channels = reader.output_color_type().0.samples();
        let mut bytes = vec![0; width as usize * height as usize * channels];
        reader.next_frame(&mut bytes).map_err(broken)?;
        Ok(Self { path: path.to_owned(), width, height, channels: Some(channels), bytes })
    }

    /// Whether the picture is raw bytes and not a PNG.
    pub fn is_raw(&self) -> bool {
        self.channels.is_none()
    }

    /// Reads the picture as a heightmap, in blocks. In a PNG, black or transparent is 0 and white is 128. A raw byte is
    /// the height itself.
    pub fn heights(&self) -> Result<Grid, PictureError> {
        self.grid(
            |x, y, height| {
                let too_high = || PictureError::Height { path: self.path.clone(), x, y, height };
                Some(height).filter(|height| u32::from(*height) <= WHITE_HEIGHT).ok_or_else(too_high)
            },
            |_, _, colour, alpha| {
                let [red, green, blue] = colour.map(u32::from);
                let brightness = (299 * red + 587 * green + 114 * blue + 500) / 1000;
                Ok(height_of_grey((brightness * u32::from(alpha) / 255) as u8))
            },
        )
    }

    /// Reads the picture as biome ids, by the colours of a biome map or as raw bytes. Transparent pixels give 255,
    /// which is no biome.
    pub fn biomes(&self, world: &World) -> Result<Grid, PictureError> {
        // An old game crashes on a later game's id. A mod's biomes have no stock name.
        let layered = world.layers().map(|layers| layers.stack().biomes());
        let is_stock = |biome: Biome| biome <= Biome::JUNGLE_HILLS || layered.is_some_and(|all| all.contains(biome));
        let exists = |biome: Biome| !world.has_blocks() || is_stock(biome) || biome.names().is_empty();
        let known: Vec<_> = world.biome_table().iter().filter(|(biome, _)| exists(*biome)).collect();
        let path = || self.path.clone();
        self.grid(
            |x, y, id| match id == KEEP || known.iter().any(|(biome, _)| biome.0 == id) {
                true => Ok(id),
                false => Err(PictureError::Id { path: path(), x, y, id }),
            },
            |x, y, colour, alpha| {
                if alpha < 128 {
                    return Ok(KEEP);
                }
                known.iter().find(|(_, def)| def.colour == colour).map(|(biome, _)| biome.0).ok_or_else(|| {
                    let distance =
                        |other: Rgb| (0..3).map(|c| u32::from(colour[c].abs_diff(other[c])).pow(2)).sum::<u32>();
                    let nearest = known.iter().map(|(_, def)| def).min_by_key(|def| distance(def.colour));
                    let (nearest, nearest_colour) =
                        nearest.map(|def| (def.name.to_string(), def.colour)).unwrap_or_default();
                    PictureError::Colour { path: path(), x, y, colour, nearest, nearest_colour }
                })
            },
        )
    }

    fn grid(
        &self,
        raw: impl Fn(u32, u32, u8) -> Result<u8, PictureError>,
        pixel: impl Fn(u32, u32, Rgb, u8) -> Result<u8, PictureError>,
    ) -> Result<Grid, PictureError> {
        let cell = |(at, bytes): (u32, &[u8])| {
            let (x, y) = (at % self.width, at / self.width);
            match *bytes {
                [red, green, blue, alpha] => pixel(x, y, [red, green, blue], alpha),
                [red, green, blue] => pixel(x, y, [red, green, blue], 255),
                [grey, alpha] => pixel(x, y, [grey; 3], alpha),
                _ if self.channels.is_some() => pixel(x, y, [bytes[0]; 3], 255),
                _ => raw(x, y, bytes[0]),
            }
        };
        let cells = (0..).zip(self.bytes.chunks(self.channels.unwrap_or(1))).map(cell).collect::<Result<_, _>>()?;
        Ok(Grid { width: self.width, depth: self.height, cells })
    }
}

fn check_size(path: &Path, width: u64, height: u64) -> Result<(), PictureError> {
    if width.max(height) > Picture::MAX_SIDE.into() {
        return Err(PictureError::TooLarge { path: path.to_owned(), width, height });
    }
    Ok(())
}
