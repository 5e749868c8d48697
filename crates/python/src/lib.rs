//! `worldloom._native`: the library's calls, for the Python package in `python/worldloom`.
//!
//! That package is the public face. It checks types and ranges, fills in defaults and allocates the arrays, so nothing
//! here does. Each call that generates goes through [`pool::run`].

mod arrays;
mod climate;
mod comparing;
mod data_packs;
mod errors;
mod find;
mod identify;
mod maps;
mod pool;
mod saves;
mod world;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::arrays::{fill_biomes, fill_blocks, fill_heights, fill_states};
    #[pymodule_export]
    use crate::climate::{distances, explain_climate, fill_climate, neighbours};
    #[pymodule_export]
    use crate::comparing::{compare, verify};
    #[pymodule_export]
    use crate::data_packs::read_data_pack;
    #[pymodule_export]
    use crate::find::{Finder, Search};
    #[pymodule_export]
    use crate::identify::identify;
    #[pymodule_export]
    use crate::maps::{image, write_map};
    #[pymodule_export]
    use crate::pool::set_threads;
    #[pymodule_export]
    use crate::saves::generate;
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
