//! How a real save compares with the world of its seed.

mod best_fit;
mod case;
mod classes;
mod compare;
mod console;
mod explain;
mod finding;
mod fit;
mod leftovers;
mod modern;
mod orders;
mod other_releases;
mod report;
mod sample;
mod saved;
mod server_spawn;
mod similarity;
mod structures;
mod ticks;
mod vegetation;
mod veins;
mod verdict;
mod verifier;
mod versions;

pub use best_fit::best_fit;
pub use classes::BlockClass;
pub use finding::{Change, Finding};
pub use fit::Fit;
pub(crate) use fit::have_same_land;
pub use modern::has_seeds_new_land;
pub use report::{ChunkReport, Difference, Progress, Share, Summary};
pub use structures::{StructureReport, laid_out};
pub use verdict::Verdict;
pub use verifier::{Verifier, VerifyError};
