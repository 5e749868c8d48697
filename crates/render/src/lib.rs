#![doc = include_str!("../README.md")]

mod biomes;
mod colour;
mod column;
mod error;
mod image;
mod map;
mod picture;
mod relief;
mod terrain;

pub use colour::Rgb;
pub use error::{PictureError, RenderError};
pub use image::{Image, PngWriter};
pub use map::{Map, Style};
pub use picture::{Grid, Picture};
