#![doc = include_str!("../README.md")]

pub mod batch;
mod blended_noise;
mod double_noise;
mod improved_noise;
mod java_random;
mod mersenne_twister;
pub mod mth;
mod octave_lanes;
mod perlin_estimate;
mod perlin_noise;
mod perlin_sheet;
mod perlin_simplex_noise;
mod permutation;
mod shuffles;
pub mod simd;
mod simplex_sheet;
mod xoroshiro;

pub use blended_noise::{BlendedNoise, Smeared};
pub use double_noise::{DoubleNoise, NoiseShape, Octave, OctaveShape};
pub use improved_noise::ImprovedNoise;
pub use java_random::{JavaRandom, Jump, Jumps};
pub use mersenne_twister::MersenneTwister;
pub use perlin_estimate::PerlinEstimate;
pub use perlin_noise::{Axis, Coordinates, PerlinNoise};
pub use perlin_simplex_noise::PerlinSimplexNoise;
pub use permutation::{NoiseRandom, Permutation};
pub use xoroshiro::{Fork, ForkName, Xoroshiro};
