//! Reading and writing saves.

mod console;
mod console_files;
mod console_split;
mod conversion;
mod damage;
mod editing;
mod opening;
mod paletted;
mod round_trip;
