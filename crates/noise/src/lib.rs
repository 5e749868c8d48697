//! The random numbers and noises of Minecraft's world generation, equal to the game's bit for bit.
//!
//! ```
//! use worldloom_noise::JavaRandom;
//!
//! let mut random = JavaRandom::new(42);
//! assert_eq!(random.next_i32(), -1170105035);
//! ```

mod double_noise;
mod improved_noise;
mod java_random;
mod mersenne_twister;
pub mod mth;
mod perlin_estimate;
mod perlin_noise;
mod perlin_sheet;
mod perlin_simplex_noise;
mod permutation;
pub mod simd;
mod xoroshiro;

pub use double_noise::{DoubleNoise, NoiseShape, Octave, OctaveShape};
pub use improved_noise::ImprovedNoise;
pub use java_random::{JavaRandom, Jump};
pub use mersenne_twister::MersenneTwister;
pub use perlin_estimate::PerlinEstimate;
pub use perlin_noise::{Axis, Coordinates, PerlinNoise};
pub use perlin_simplex_noise::PerlinSimplexNoise;
pub use permutation::{NoiseRandom, Permutation};
pub use xoroshiro::{Fork, ForkName, Xoroshiro};
