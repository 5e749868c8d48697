//! Structure sets and jigsaw structures, from packs and templates of our own.

mod assembly;
mod building;
mod refusals;
mod sets;
mod support;
