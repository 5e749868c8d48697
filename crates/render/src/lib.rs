#![doc = include_str!("../README.md")]

mod biomes;
mod chart;
mod colour;
mod column;
mod draw;
mod error;
mod hillshade;
mod image;
mod land;
mod map;
mod marker;
mod picture;
mod png_writer;
mod relief;
mod saved;
mod sprite;
mod terrain;

pub use chart::Chart;
pub use colour::Rgb;
pub use error::{PictureError, RenderError};
pub use image::Image;
pub use map::{Map, Style};
pub use marker::marker_colour;
pub use picture::{Grid, Picture};
pub use png_writer::PngWriter;
pub use saved::{SavedArea, saved_area};
