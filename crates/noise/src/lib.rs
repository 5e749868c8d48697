//! The random numbers and noises of Minecraft's world generation, equal to the game's bit for bit.
//!
//! ```
//! use worldloom_noise::JavaRandom;
//!
//! let mut random = JavaRandom::new(42);
//! assert_eq!(random.next_i32(), -1170105035);
//! ```

mod java_random;
pub mod mth;
pub mod simd;

pub use java_random::{JavaRandom, Jump};
