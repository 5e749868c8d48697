//! A map: a world, an area, a style and a scale.

use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use worldloom_layers::BiomeSet;
use worldloom_model::{Area, Biome, Dimension, Height, UnknownName, same_name};
use worldloom_save::Save;
use worldloom_world::{World, WorldError};

use crate::error::MAX_MAP_SIDE;
use crate::{RenderError, Rgb};

/// Up to this many blocks to a pixel every column is drawn. Beyond it, most chunks would be made for nothing.
pub(crate) const FULL_DETAIL: u32 = 16;

/// The kind of picture that a map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Each biome in its colour.
    #[default]
    Biomes,
    /// The blocks from above, lit from the north-west. In the Nether, the floor below the roof.
    ///
    /// Coarse maps show [bare ground](Map::shows_finished_chunks), without trees or structures. At a given
    /// [`y`](Map::y) it shows that slice.
    Terrain,
    /// The height of the bare ground, from black at 0 to white at 128, as [`Picture::heights`](crate::Picture::heights)
    /// reads it. Where the land can be higher, the greys span its whole height, such as -64 to 320.
    Height,
    /// The blocks that a [save](Map::saved) holds, with all that players have built, drawn as the terrain is.
    Saved,
}

impl FromStr for Style {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let styles =
            [("biomes", Self::Biomes), ("terrain", Self::Terrain), ("height", Self::Height), ("saved", Self::Saved)];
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
    /// The layer that is shown, with its name unless it is the last that fits the scale.
    pub(crate) layer: Option<Option<&'a str>>,
    pub(crate) save: Option<&'a Save>,
    pub(crate) highlight: BiomeSet,
    pub(crate) relief: bool,
    asked: Area,
    scale: u32,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Map<'a> {
    /// The most pixels on a side.
    pub const MAX_SIDE: u32 = MAX_MAP_SIDE;
    /// The most blocks on a pixel's side.
    pub const MAX_SCALE: u32 = 1 << 20;
    /// How many rows of heights are worked out at a time.
    pub(crate) const STRIP_ROWS: u32 = 64;

    /// The surface biomes of an area of blocks, at a scale that fits 2,048 pixels.
    pub fn new(world: &'a World, area: Area) -> Self {
        let (style, highlight) = (Style::default(), BiomeSet::EMPTY);
        Self {
            world,
            style,
            y: Height::Surface,
            layer: None,
            save: None,
            highlight,
            relief: false,
            asked: area,
            scale: 1,
            cancel: None,
        }
        .fit(2048)
    }

    /// Sets the style: biomes, terrain or height.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets the height at which biomes are read, or at which a map of blocks is sliced.
    pub fn y(self, y: Height) -> Self {
        Self { y, ..self }
    }

    /// Shows one layer of the world's stack in place of the finished biomes.
    pub fn layer(self, name: &'a str) -> Self {
        Self { layer: Some(Some(name)), ..self }
    }

    /// Shows the stack's last layer whose cells fit the scale, as cubiomes does. It lacks what later layers add.
    pub fn early_layer(self) -> Self {
        Self { layer: Some(None), ..self }
    }

    /// Draws the blocks that `save` holds in the world's dimension. The world gives only colours.
    pub fn saved(self, save: &'a Save) -> Self {
        Self { style: Style::Saved, save: Some(save), ..self }
    }

    /// Fades all biomes but these, if there are any.
    pub fn highlight(self, biomes: impl IntoIterator<Item = Biome>) -> Self {
        Self { highlight: biomes.into_iter().collect(), ..self }
    }

    /// Shades a map of biomes by the slope of the bare ground. From 1.18, at 4 blocks to a pixel and beyond, the slope
    /// comes from a cheap estimate of the height.
    pub fn relief(self, relief: bool) -> Self {
        Self { relief, ..self }
    }

    /// The same map over other pixels of its grid.
    pub(crate) fn of_pixels(&self, pixels: Area) -> Self {
        Self { asked: self.blocks_of(pixels), ..*self }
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

    /// Stops drawing with [`WorldError::Cancelled`] at the next row after `flag` is set.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    pub(crate) fn unless_cancelled(&self) -> Result<(), RenderError> {
        let cancelled = self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed));
        if cancelled { Err(WorldError::Cancelled.into()) } else { Ok(()) }
    }

    /// The blocks on a pixel's side.
    pub fn blocks_per_pixel(&self) -> u32 {
        self.scale
    }

    /// The map's area in pixels, on the grid whose pixel (0, 0) starts at block (0, 0).
    pub fn pixels(&self) -> Area {
        self.asked.coarsen(self.scale)
    }

    /// The map's area in blocks: those asked for, rounded outward to whole pixels.
    pub fn area(&self) -> Area {
        self.blocks_of(self.pixels())
    }

    fn blocks_of(&self, Area { x, z, width, depth }: Area) -> Area {
        let size = self.scale;
        Area::new(x * size as i32, z * size as i32, width * size, depth * size)
    }

    /// The block in the middle of a pixel, along either axis.
    pub(crate) fn middle(&self, pixel: i32) -> i32 {
        pixel * self.scale as i32 + self.scale as i32 / 2
    }

    /// Whether the map shows the land, and not only biomes.
    pub fn needs_land(&self) -> bool {
        self.relief || matches!(self.style, Style::Terrain | Style::Height)
    }

    /// The height at which a map of blocks is cut, if it is.
    pub(crate) fn slice(&self) -> Option<i32> {
        match (self.style, self.y) {
            (Style::Terrain | Style::Saved, Height::At(y)) => Some(y),
            _ => None,
        }
    }

    /// Whether a map of terrain is fine enough to show trees and structures: up to 16 blocks to a pixel, and from 1.18
    /// up to 2, or 4 for a slice.
    pub fn is_fine_enough_for_features(&self) -> bool {
        let most = match (self.world.land(), self.slice()) {
            (None, _) => FULL_DETAIL,
            (Some(_), None) => 2,
            (Some(_), Some(_)) => 4,
        };
        self.style == Style::Terrain && self.scale <= most
    }

    /// Whether the map is drawn from finished chunks. From 1.18 those take the game's jar.
    pub fn shows_finished_chunks(&self) -> bool {
        let has_data = || self.world.land().is_none() || self.world.check_jar(self.area().chunks()).is_ok();
        self.is_fine_enough_for_features() && self.world.has_finished_chunks() && has_data()
    }

    /// Whether a map of terrain or height is drawn from a cheap estimate of the ground, with each biome's usual top
    /// block. That is so in the overworld from 1.18, beyond 8 blocks to a pixel for terrain and 16 for height.
    pub fn estimates_heights(&self) -> bool {
        let exact_up_to = match self.style {
            Style::Biomes | Style::Saved => return false,
            Style::Terrain if self.slice().is_some() => return false,
            Style::Terrain => 8,
            Style::Height => 16,
        };
        self.scale > exact_up_to && self.world.land().is_some() && self.world.dimension() == Dimension::Overworld
    }
}
