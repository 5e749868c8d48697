//! Drawing a map, in whichever style it has.

use crate::{Image, PngWriter, RenderError, Rgb, biomes, hillshade, terrain};
use crate::{Map, Style};
use std::io::Write;
use worldloom_model::{Area, Biome, Dimension};

impl Map<'_> {
    /// The [relief](Self::relief) alone: a brightness for each pixel, z outer and x inner, of which 128 changes nothing.
    pub fn brightness(&self) -> Result<Vec<u8>, RenderError> {
        self.relief(true).check()?;
        hillshade::brightness(self, self.pixels())
    }

    /// Fails as drawing would if the map has a size that cannot be drawn, or a layer or land that the world lacks.
    pub fn check(&self) -> Result<(), RenderError> {
        if self.style != Style::Biomes && (self.layer.is_some() || !self.highlight.is_empty()) {
            return Err(RenderError::NotBiomes);
        }
        if self.relief && (self.style != Style::Biomes || self.world.dimension() == Dimension::Nether) {
            return Err(RenderError::NoRelief);
        }
        if self.style == Style::Saved && self.save.is_none() {
            return Err(RenderError::NoSave);
        }
        if self.needs_land() {
            self.world.check_heights()?;
        }
        if let Some((y, range)) = self.slice().zip(self.world.height_range()).filter(|_| self.style == Style::Terrain)
            && !range.contains(y)
        {
            return Err(RenderError::Slice { y, range });
        }
        self.world.check_biome_height(self.y)?;
        biomes::layer(self)?;
        let Area { width, depth: height, .. } = self.pixels();
        let fits = |side| (1..=Self::MAX_SIDE).contains(&side);
        if fits(width) && fits(height) { Ok(()) } else { Err(RenderError::Size { width, height }) }
    }

    /// The biomes of the map's pixels, each with its share from 0 to 1, the largest first.
    pub fn shares(&self) -> Result<Vec<(Biome, f64)>, RenderError> {
        self.check()?;
        let count = |_, biomes: Vec<Biome>| {
            let mut counts = [0_u64; 256];
            biomes.chunk_by(|a, b| a == b).for_each(|run| counts[run[0].index()] += run.len() as u64);
            Ok(counts)
        };
        let mut counts = [0; 256];
        biomes::in_strips(self, count, |of_strip| {
            counts.iter_mut().zip(of_strip).for_each(|(count, more)| *count += more);
            Ok(())
        })?;
        let mut present: Vec<_> = (0..=u8::MAX).map(Biome).filter(|biome| counts[biome.index()] > 0).collect();
        present.sort_by_key(|biome| std::cmp::Reverse(counts[biome.index()]));
        Ok(present
            .into_iter()
            .map(|biome| (biome, counts[biome.index()] as f64 / self.pixels().len() as f64))
            .collect())
    }

    /// Draws the map on the current thread pool, and calls `each` with every row and its number, from the top.
    pub fn rows(
        &self,
        mut each: impl FnMut(u32, &mut [Rgb]) -> Result<(), RenderError> + Send,
    ) -> Result<(), RenderError> {
        self.check()?;
        let mut rows = 0;
        let mut sink = |row: &mut [Rgb]| {
            self.unless_cancelled()?;
            rows += 1;
            each(rows - 1, row)
        };
        match self.style {
            Style::Biomes => biomes::draw(self, &mut sink),
            Style::Terrain | Style::Height | Style::Saved => terrain::draw(self, &mut sink),
        }
    }

    /// Draws the map in memory.
    pub fn image(&self) -> Result<Image, RenderError> {
        let mut image = Image { width: self.pixels().width, height: self.pixels().depth, pixels: Vec::new() };
        self.rows(|_, row| {
            image.pixels.extend_from_slice(row);
            Ok(())
        })?;
        Ok(image)
    }

    /// Draws the map as a PNG, holding only a few rows at a time.
    pub fn write_png(&self, out: impl Write + Send) -> Result<(), RenderError> {
        self.check()?;
        PngWriter::write(out, self.pixels().width, self.pixels().depth, |png| self.rows(|_, row| Ok(png.rows(row)?)))
    }
}
