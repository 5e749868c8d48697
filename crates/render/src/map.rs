//! A map: a world, an area, a style and a scale.

use std::io::Write;
use std::str::FromStr;

use worldloom_model::{Area, Height, UnknownName, same_name};
use worldloom_world::World;

use crate::{Image, PngWriter, RenderError, Rgb, biomes, terrain};

/// What a map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Each biome in its colour.
    #[default]
    Biomes,
    /// The blocks from above, lit from the north-west. In the Nether, the floor below the roof.
    ///
    /// Beyond 16 blocks to a pixel it shows bare ground, without trees or structures.
    Terrain,
    /// The height of the bare ground, from black at 0 to white at 128, as [`Picture::heights`](crate::Picture::heights)
    /// reads it.
    Height,
}

impl FromStr for Style {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let styles = [("biomes", Self::Biomes), ("terrain", Self::Terrain), ("height", Self::Height)];
        let found = styles.iter().find(|(name, _)| same_name(name, text)).map(|(_, style)| *style);
        found.ok_or_else(|| UnknownName::new("style", text, styles.map(|(name, _)| name)))
    }
}

pub(crate) type RowSink<'a> = &'a mut (dyn FnMut(&mut [Rgb]) -> Result<(), RenderError> + Send);

/// A picture of part of a world, north up. Beyond a console world's edge it shows ocean.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    pub(crate) world: &'a World,
    pub(crate) style: Style,
    pub(crate) y: Height,
    asked: Area,
    scale: u32,
}

impl<'a> Map<'a> {
    /// The most pixels on a side.
    pub const MAX_SIDE: u32 = 65_536;
    /// The most blocks on a pixel's side.
    pub const MAX_SCALE: u32 = 1 << 20;

    /// The surface biomes of an area of blocks, at a scale that fits 2,048 pixels.
    pub fn new(world: &'a World, area: Area) -> Self {
        Self { world, style: Style::default(), y: Height::Surface, asked: area, scale: 1 }.fit(2048)
    }

    /// Sets what it shows.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets the height at which biomes are read.
    pub fn y(self, y: Height) -> Self {
        Self { y, ..self }
    }

    /// Sets the blocks on a pixel's side, from 1 to [`MAX_SCALE`](Self::MAX_SCALE).
    pub fn scale(self, blocks: u32) -> Self {
        Self { scale: blocks.clamp(1, Self::MAX_SCALE), ..self }
    }

    /// Sets the scale to the least power of two at which no side has more than `pixels`, as for a thumbnail.
    pub fn fit(self, pixels: u32) -> Self {
        let mut maps = (0..Self::MAX_SCALE.ilog2()).map(|power| self.scale(1 << power));
        maps.find(|map| map.pixels().width.max(map.pixels().depth) <= pixels).unwrap_or(self.scale(Self::MAX_SCALE))
    }

    /// The blocks on a pixel's side.
    pub fn blocks_per_pixel(&self) -> u32 {
        self.scale
    }

    /// Its pixels, on the grid whose pixel (0, 0) starts at block (0, 0).
    pub fn pixels(&self) -> Area {
        self.asked.coarsen(self.scale)
    }

    /// The blocks that it shows: those asked for, rounded outward to whole pixels.
    pub fn area(&self) -> Area {
        let (Area { x, z, width, depth }, size) = (self.pixels(), self.scale);
        Area::new(x * size as i32, z * size as i32, width * size, depth * size)
    }

    /// The block in the middle of a pixel, along either axis.
    pub(crate) fn middle(&self, pixel: i32) -> i32 {
        pixel * self.scale as i32 + self.scale as i32 / 2
    }

    /// Fails as drawing would if the map has a size that cannot be drawn.
    pub fn check(&self) -> Result<(), RenderError> {
        let Area { width, depth: height, .. } = self.pixels();
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        if fits(width) && fits(height) { Ok(()) } else { Err(RenderError::Size { width, height }) }
    }

    /// Draws it on the current thread pool, and hands over each row with its number, from the top.
    pub fn rows(
        &self,
        mut each: impl FnMut(u32, &mut [Rgb]) -> Result<(), RenderError> + Send,
    ) -> Result<(), RenderError> {
        self.check()?;
        let mut rows = 0;
        let mut sink = |row: &mut [Rgb]| {
            rows += 1;
            each(rows - 1, row)
        };
        match self.style {
            Style::Biomes => biomes::draw(self, &mut sink),
            Style::Terrain | Style::Height => terrain::draw(self, &mut sink),
        }
    }

    /// Draws it in memory.
    pub fn image(&self) -> Result<Image, RenderError> {
        let mut image = Image { width: self.pixels().width, height: self.pixels().depth, pixels: Vec::new() };
        self.rows(|_, row| {
            image.pixels.extend_from_slice(row);
            Ok(())
        })?;
        Ok(image)
    }

    /// Draws it as a PNG, holding only a few rows at a time.
    pub fn write_png(&self, out: impl Write + Send) -> Result<(), RenderError> {
        self.write_png_with(out, |_, _| {})
    }

    /// The same, but `touch` sees each row and its number first, to draw on it or to report progress.
    pub fn write_png_with(
        &self,
        out: impl Write + Send,
        mut touch: impl FnMut(u32, &mut [Rgb]) + Send,
    ) -> Result<(), RenderError> {
        self.check()?;
        PngWriter::write(out, self.pixels().width, self.pixels().depth, |png| {
            self.rows(|number, row| {
                touch(number, row);
                Ok(png.rows(row)?)
            })
        })
    }
}
