//! Structure sets, jigsaw structures and coded ones, from packs and templates of our own.

mod assembly;
mod building;
mod coded_drawn;
mod coded_templates;
mod refusals;
mod sets;
mod support;
