//! The whole command line, with a mod in it.
//!
//! `cargo run -p worldloom --example own_command -- generate --seed Glacier -o glowing-world`

use worldloom::prelude::*;

fn main() -> std::process::ExitCode {
    worldloom::run_with(World::builder().modify(|parts| {
        let lamps = features::OreFeature::new(Block::GLOWSTONE, 12);
        parts.additions.push(Row::depth_span("lamps", 4, lamps, 5..50));
        Ok(())
    }))
}
