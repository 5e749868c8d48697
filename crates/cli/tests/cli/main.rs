//! The command line, end to end. Each command's tests are a module of this one binary.

mod biomes;
mod blocks;
mod charts;
mod climate;
mod cluster;
mod completions;
mod dimensions;
mod find;
mod generate;
mod homes;
mod interruptions;
mod into;
mod into_files;
mod locate;
mod options;
mod outputs;
mod packs;
mod pictures;
mod saves;
mod seeds;
mod serve;
mod statements;
mod structures;
mod support;
mod verify;
mod worlds;
