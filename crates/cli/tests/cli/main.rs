//! The command line, end to end. Each command's tests are a module of this one binary.

mod biomes;
mod blocks;
mod charts;
mod climate;
mod completions;
mod dimensions;
mod find;
mod generate;
mod interruptions;
mod into;
mod into_files;
mod locate;
mod options;
mod packs;
mod pictures;
mod saves;
mod seeds;
mod serve;
mod structures;
mod support;
mod verify;
mod worlds;
