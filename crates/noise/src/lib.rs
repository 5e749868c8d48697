//! The random numbers and noises of Minecraft's world generation, equal to the game's bit for bit.
//!
//! ```
//! use worldloom_noise::JavaRandom;
//!
//! let mut random = JavaRandom::new(42);
//! assert_eq!(random.next_i32(), -1170105035);
//! ```

mod improved_noise;
mod java_random;
pub mod mth;
mod perlin_noise;
pub mod simd;

pub use improved_noise::ImprovedNoise;
pub use java_random::{JavaRandom, Jump};
pub use perlin_noise::{Axis, Coordinates, PerlinNoise};
