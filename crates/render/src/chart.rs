//! A map with markers, a grid, a scale bar and a legend.

use std::io::Write;

use worldloom_model::Area;

use crate::colour::{BLACK, Rgb, WHITE, rgb};
use crate::marker::Symbol;
use crate::sprite::{LETTER, Paint, Sprite, SpriteOverlay, text, wrap};
use crate::{Map, PngWriter, RenderError, Style, biomes};

const PAPER: Rgb = rgb(0xf6f4ee);
const INK: Rgb = rgb(0x202024);

/// Sizes in dots; see [`Chart::dot`].
const MARKER: i32 = 13;
const MARGIN: i32 = 8;
const LINE: i32 = 15;
const BAR: i32 = 160;
const LEAST_GRID: i32 = 96;
/// The fewest letters that a line of a caption has room for.
const LEAST_CAPTION: i32 = 28;

/// The places of one kind.
struct MarkerSet {
    kind: String,
    positions: Vec<(i32, i32)>,
    exact: bool,
}

/// Areas of the map that are washed in one colour.
struct Wash {
    label: String,
    colour: Rgb,
    strength: f32,
    areas: Vec<Area>,
}

/// A [`Map`] with more drawn on it. The map keeps the top left of the picture, pixel for pixel; the caption, the scale
/// bar and the legend go in a panel below.
#[must_use]
pub struct Chart<'a> {
    map: Map<'a>,
    marks: Vec<MarkerSet>,
    washes: Vec<Wash>,
    legend: bool,
    grid: Option<u32>,
    scale_bar: bool,
    caption: &'a str,
}

impl<'a> Chart<'a> {
    /// A chart with only the map on it.
    pub fn new(map: Map<'a>) -> Self {
        Self { map, marks: Vec::new(), washes: Vec::new(), legend: false, grid: None, scale_bar: false, caption: "" }
    }

    /// Adds the marker of `kind` at each of the block `positions`, and a line in the legend. Unless they are `exact`,
    /// that line calls them estimates.
    pub fn mark(mut self, kind: &str, positions: Vec<(i32, i32)>, exact: bool) -> Self {
        self.marks.push(MarkerSet { kind: kind.to_owned(), positions, exact });
        self
    }

    /// Washes `areas`, given in blocks, with a colour whose `strength` runs from 0 to 1, and adds a line to the legend.
    /// Later washes lie over earlier ones.
    pub fn wash(mut self, label: String, colour: Rgb, strength: f32, areas: Vec<Area>) -> Self {
        self.washes.push(Wash { label, colour, strength, areas });
        self
    }

    /// Adds a legend of the biomes with their shares of the map; if some are highlighted, it lists only those.
    pub fn legend(self) -> Self {
        Self { legend: true, ..self }
    }

    /// Draws a grid line every `blocks` blocks or, for `None`, at a spacing that suits the scale.
    pub fn grid(self, blocks: Option<u32>) -> Self {
        let suiting = ((LEAST_GRID * self.dot()) as u32 * self.map.blocks_per_pixel()).next_power_of_two();
        Self { grid: Some(blocks.unwrap_or(suiting).max(1)), ..self }
    }

    /// Adds a scale bar.
    pub fn scale_bar(self) -> Self {
        Self { scale_bar: true, ..self }
    }

    /// Writes some words of ASCII under the map.
    pub fn caption(self, caption: &'a str) -> Self {
        Self { caption, ..self }
    }

    /// The size of a dot in pixels. It grows with the map, so that letters stay legible when all of it is in view.
    fn dot(&self) -> i32 {
        (self.map.pixels().width as i32 / 900).clamp(1, 8)
    }

    fn pixel(&self, x: i32, z: i32) -> (i32, i32) {
        let (size, pixels) = (self.map.blocks_per_pixel() as i32, self.map.pixels());
        (x.div_euclid(size) - pixels.x, z.div_euclid(size) - pixels.z)
    }

    fn draw_grid(&self, step: u32, sprites: &mut Vec<Sprite>) {
        let (area, pixels, dot) = (self.map.area(), self.map.pixels(), self.dot());
        let lines = |from: i32, end: i32| (from + (-from).rem_euclid(step as i32)..end).step_by(step as usize);
        let shade = |at| Paint::Shade(if at == 0 { 0.75 } else { 0.35 });
        // Number only some of the lines, so that the numbers do not run together.
        let numbered = ((LEAST_GRID * dot) as u32 * self.map.blocks_per_pixel()).next_multiple_of(step) as i32;
        let mut numbers = Vec::new();
        for at in lines(area.x, area.end_x()) {
            let x = self.pixel(at, 0).0;
            sprites.push(Sprite { x, y: 0, width: 1, height: pixels.depth as i32, paint: shade(at) });
            numbers.extend((at % numbered == 0).then_some((at, x + 1, 0)));
        }
        for at in lines(area.z, area.end_z()) {
            let y = self.pixel(0, at).1;
            sprites.push(Sprite { x: 0, y, width: pixels.width as i32, height: 1, paint: shade(at) });
            numbers.extend((at % numbered == 0 && y > LINE * dot).then_some((at, 0, y + 1)));
        }
        for (at, x, y) in numbers {
            let number = at.to_string();
            let (width, height) = ((number.len() as i32 * LETTER + 3) * dot, (LETTER + 3) * dot);
            if x + width <= pixels.width as i32 {
                sprites.push(Sprite { x, y, width, height, paint: Paint::Shade(0.6) });
                sprites.extend(text(&number, x + 2 * dot, y + 2 * dot, dot, WHITE));
            }
        }
    }

    fn draw_washes(&self, sprites: &mut Vec<Sprite>) {
        let corner = self.map.pixels();
        for Wash { colour, strength, areas, .. } in &self.washes {
            let mut cells: Vec<_> = areas.iter().map(|area| area.coarsen(self.map.blocks_per_pixel())).collect();
            // Areas that share a pixel wash it once.
            cells.sort_by_key(|cell| (cell.z, cell.x));
            cells.dedup();
            sprites.extend(cells.into_iter().map(|cell| Sprite {
                x: cell.x - corner.x,
                y: cell.z - corner.z,
                width: cell.width as i32,
                height: cell.depth as i32,
                paint: Paint::Tint(*colour, *strength),
            }));
        }
    }

    fn draw_marks(&self, sprites: &mut Vec<Sprite>) {
        // The rarest kinds come out on top.
        let mut kinds: Vec<_> = self.marks.iter().collect();
        kinds.sort_by_key(|marks| std::cmp::Reverse(marks.positions.len()));
        for MarkerSet { kind, positions, .. } in kinds {
            let (side, paint) = match kind.as_str() {
                "slime_chunk" => {
                    ((16 / self.map.blocks_per_pixel() as i32).max(1), Paint::Solid(crate::marker_colour(kind)))
                }
                _ => (MARKER * self.dot().min(3), Paint::Symbol(Symbol::of(kind))),
            };
            let middles = positions.iter().map(|&(x, z)| self.pixel(x, z));
            sprites.extend(middles.map(|(x, y)| Sprite::square(x - side / 2, y - side / 2, side, paint)));
        }
    }

    /// The lines of the legend: the washes and marks, and then the biomes.
    fn entries(&self) -> Result<[Vec<(Paint, String)>; 2], RenderError> {
        let marks = self.marks.iter().map(|MarkerSet { kind, positions, exact }| {
            let doubt = if *exact { "" } else { " (estimate)" };
            (Paint::Symbol(Symbol::of(kind)), format!("{kind}: {}{doubt}", positions.len()))
        });
        let (map, colours) = (&self.map, biomes::colours(&self.map));
        let mut shares = if self.legend && map.style != Style::Saved { map.shares()? } else { Vec::new() };
        shares.retain(|&(biome, _)| map.highlight.is_empty() || map.highlight.contains(biome));
        let biomes = shares.into_iter().map(|(biome, share)| {
            let id = if map.layer.is_some() { format!("{} ", biome.0) } else { String::new() };
            let percent = if share < 0.0005 { "<0.1".to_owned() } else { format!("{:4.1}", share * 100.0) };
            let colour = if map.style == Style::Biomes { colours[biome.index()] } else { PAPER };
            (Paint::Solid(colour), format!("{percent}% {id}{}", map.world.biome_table().get(biome).name))
        });
        let washes = self.washes.iter().map(|wash| (Paint::Solid(wash.colour), wash.label.clone()));
        Ok([washes.chain(marks).collect(), biomes.collect()])
    }

    fn draw_scale_bar(&self, y: i32, sprites: &mut Vec<Sprite>) {
        let (dot, size) = (self.dot(), self.map.blocks_per_pixel());
        let most = (BAR * dot) as u32 * size;
        let power = 10_u32.pow(most.ilog10());
        let blocks = [5, 2, 1].map(|lead| lead * power).into_iter().find(|&blocks| blocks <= most).unwrap_or(power);
        let (x, width) = (MARGIN * dot, (blocks / size) as i32);
        sprites.push(Sprite { x, y: y + 3 * dot, width, height: 6 * dot, paint: Paint::Solid(INK) });
        let light = Paint::Solid(WHITE);
        sprites.push(Sprite {
            x: x + width / 2,
            y: y + 4 * dot,
            width: width / 2 - dot,
            height: 4 * dot,
            paint: light,
        });
        sprites.extend(text(&format!("{blocks} blocks"), x + width + MARGIN * dot, y + 2 * dot, dot, INK));
    }

    /// Draws the panel, and returns the width and the height of the whole picture.
    fn draw_panel(&self, sprites: &mut Vec<Sprite>) -> Result<(i32, i32), RenderError> {
        let (Area { width, depth, .. }, dot, groups) = (self.map.pixels(), self.dot(), self.entries()?);
        if !self.scale_bar && self.caption.is_empty() && groups.iter().all(Vec::is_empty) {
            return Ok((width as i32, depth as i32));
        }
        let longest = groups.iter().flatten().map(|(_, label)| label.chars().count() as i32).max().unwrap_or(0);
        let column = (MARKER + (longest + 2) * LETTER) * dot;
        let bar = if self.scale_bar { (BAR + 17 * LETTER) * dot } else { 0 };
        let caption = if self.caption.is_empty() { 0 } else { (LEAST_CAPTION * LETTER + MARGIN) * dot };
        let width = (width as i32).max(column.max(bar).max(caption) + MARGIN * dot);
        let mut y = depth as i32 + MARGIN * dot;
        for line in wrap(self.caption, (width / dot - 2 * MARGIN) / LETTER) {
            sprites.extend(text(&line, MARGIN * dot, y + dot, dot, INK));
            y += LINE * dot;
        }
        if self.scale_bar {
            self.draw_scale_bar(y, sprites);
            y += (LINE + MARGIN / 2) * dot;
        }
        for group in groups.iter().filter(|group| !group.is_empty()) {
            let rows = group.len().div_ceil(((width - MARGIN * dot) / column) as usize) as i32;
            for (index, (paint, label)) in (0..).zip(group) {
                let (x, y) = (MARGIN * dot + index / rows * column, y + index % rows * LINE * dot);
                if let Paint::Solid(_) = paint {
                    sprites.push(Sprite::square(x + dot, y + dot, (MARKER - 2) * dot, Paint::Solid(BLACK)));
                    sprites.push(Sprite::square(x + 2 * dot, y + 2 * dot, (MARKER - 4) * dot, *paint));
                } else {
                    sprites.push(Sprite::square(x, y, MARKER * dot, *paint));
                }
                sprites.extend(text(label, x + (MARKER + 4) * dot, y + 3 * dot, dot, INK));
            }
            y += (rows * LINE + MARGIN / 2) * dot;
        }
        Ok((width, y + MARGIN / 2 * dot))
    }

    /// Draws the chart as a PNG, holding only a few rows at a time, and returns its width and height. `progress` is
    /// called once for each row of the map.
    pub fn write_png(
        &self,
        out: impl Write + Send,
        mut progress: impl FnMut() + Send,
    ) -> Result<(u32, u32), RenderError> {
        self.map.check()?;
        let (mut on_map, mut on_panel) = (Vec::new(), Vec::new());
        self.draw_washes(&mut on_map);
        if let Some(step) = self.grid {
            if step / 4 < self.map.blocks_per_pixel() {
                return Err(RenderError::Grid { step, least: 4 * self.map.blocks_per_pixel() });
            }
            self.draw_grid(step, &mut on_map);
        }
        self.draw_marks(&mut on_map);
        let (width, height) = self.draw_panel(&mut on_panel)?;
        let (mut on_map, mut on_panel) = (SpriteOverlay::new(on_map), SpriteOverlay::new(on_panel));
        let beside = vec![PAPER; width as usize - self.map.pixels().width as usize];
        PngWriter::write::<RenderError>(out, width as u32, height as u32, |png| {
            self.map.rows(|y, row| {
                on_map.draw(y as i32, row);
                progress();
                png.rows(row)?;
                Ok(png.rows(&beside)?)
            })?;
            (self.map.pixels().depth as i32..height).try_for_each(|y| {
                let mut row = vec![PAPER; width as usize];
                on_panel.draw(y, &mut row);
                Ok(png.rows(&row)?)
            })
        })?;
        Ok((width as u32, height as u32))
    }
}
