//! The command line, end to end. Each command's tests are a module of this one binary.

mod blocks;
mod seeds;
mod support;
