//! The jobs that are timed.

use super::agreement::Agreement::{self, Bytes, Chunks, Length, Lines, Unchecked};

pub(super) struct Job {
    pub(super) name: &'static str,
    /// Our command line, less `--threads`. It runs in an empty folder.
    pub(super) ours: &'static str,
    /// That of `xtask/peers`, which skips the options that it does not know. After the word `deepslate`, that
    /// of its script.
    pub(super) peer: &'static str,
    pub(super) agreement: Agreement,
    /// The peer's CPU time over ours that we hold ourselves to.
    pub(super) aim: f64,
}

/// A job that both sides take in the same words.
const fn both(name: &'static str, aim: f64, agreement: Agreement, line: &'static str) -> Job {
    Job { name, ours: line, peer: line, agreement, aim }
}

const EQUAL: Agreement = Bytes(100.0);

#[rustfmt::skip]
pub(super) const JOBS: &[Job] = &[
    both("layers, java-1.6, 8192² at 1:4", 15.0, EQUAL,
        "biomes --format raw --game java-1.6 --seed 42 --scale 4 --area -16384,-16384,32768,32768"),
    both("layers, java-1.6, 8192² at 1:1", 4.0, EQUAL,
        "biomes --format raw --game java-1.6 --seed 42 --scale 1 --area -4096,-4096,8192,8192"),
    both("layers, java-1.16, 8192² at 1:4", 12.0, EQUAL,
        "biomes --format raw --game java-1.16 --seed 42 --scale 4 --area -16384,-16384,32768,32768"),
    // The aim is Java 1.16's over 1.5, which is the most that old Bedrock may cost beside it.
    Job {
        name: "layers, bedrock-1.16, 8192² at 1:4",
        ours: "biomes --format raw --game bedrock-1.16 --seed 42 --scale 4 --area -16384,-16384,32768,32768",
        peer: "biomes --format raw --game java-1.16 --seed 42 --scale 4 --area -16384,-16384,32768,32768",
        agreement: Length,
        aim: 8.0,
    },
    both("climate, java-1.20, 1200² at 1:4, y 64", 50.0, EQUAL,
        "biomes --format raw --game java-1.20 --seed 42 --scale 4 --y 64 --area -2400,-2400,4800,4800"),
    // Unlike the game, cubiomes does not quantise the readings, which moves 2 cells in 10,000.
    both("climate, java-1.20, Nether, 2048² at 1:4", 4.0, Bytes(99.9),
        "biomes --format raw --game java-1.20 --dimension nether --seed 42 --scale 4 --area -4096,-4096,8192,8192"),
    both("climate, java-1.20, End, 8192² at 1:4", 4.0, EQUAL,
        "biomes --format raw --game java-1.20 --dimension end --seed 42 --scale 4 --area -16384,-16384,32768,32768"),
    both("blocks, beta-1.7.3, 48² chunks, carved", 12.0, Bytes(99.99),
        "blocks --format raw --game beta-1.7.3 --seed 42 --stage carved --area -384,-384,768,768"),
    // mc173 populates in another order and mends some of the game's oddities.
    both("blocks, beta-1.7.3, 48² chunks, populated", 20.0, Bytes(97.0),
        "blocks --format raw --game beta-1.7.3 --seed 42 --area -384,-384,768,768"),
    both("blocks, java-1.6, 48² chunks, populated", 15.0, Length,
        "blocks --format raw --game java-1.6 --seed 42 --area -384,-384,768,768"),
    both("blocks, java-1.12, 48² chunks, carved", 8.0, Length,
        "blocks --format raw --game java-1.12 --seed 42 --stage carved --height 128 --area -384,-384,768,768"),
    both("blocks, java-1.12, 48² chunks, populated", 15.0, Length,
        "blocks --format raw --game java-1.12 --seed 42 --height 128 --area -384,-384,768,768"),
    both("blocks, console, 48² chunks, populated", 8.0, Length,
        "blocks --format raw --game console --seed 42 --area -384,-384,768,768"),
    both("blocks, console-tu54, 48² chunks, populated", 15.0, Length,
        "blocks --format raw --game console-tu54 --platform ps4 --seed 42 --height 128 --area -384,-384,768,768"),
    Job {
        name: "generate, java-1.6, 48² chunks",
        ours: "generate -o world --game java-1.6 --seed 42 --area -384,-384,768,768",
        peer: "blocks --seed 42 --area -384,-384,768,768",
        agreement: Unchecked,
        aim: 8.0,
    },
    Job {
        name: "generate, java-1.12, 48² chunks",
        ours: "generate -o world --game java-1.12 --seed 42 --area -384,-384,768,768",
        peer: "blocks --seed 42 --area -384,-384,768,768",
        agreement: Unchecked,
        aim: 8.0,
    },
    Job {
        name: "blocks, java-26.2, 32² chunks, carved",
        ours: "blocks --format raw --game java-26.2 --seed 42 --stage carved --area -256,-256,512,512",
        peer: "blocks --seed 42 --area -256,-256,512,512",
        agreement: Unchecked,
        aim: 5.0,
    },
    Job {
        name: "generate, java-26.2, 96² chunks, from the jar",
        ours: "generate -o world --game java-26.2 --seed 42 --area -768,-768,1536,1536",
        peer: "blocks --seed 42 --area -768,-768,1536,1536",
        agreement: Unchecked,
        aim: 1.5,
    },
    Job {
        name: "heights, java-1.20, 600² at 1:4",
        ours: "heights --format raw --game java-1.20 --seed 42 --scale 4 --area -1200,-1200,2400,2400",
        peer: "biomes --game java-1.20 --seed 42 --scale 4 --y 64 --area -1200,-1200,2400,2400",
        agreement: Unchecked,
        aim: 4.0,
    },
    Job {
        name: "blocks, java-1.21.11, 6² chunks with their surface, beside deepslate",
        ours: "blocks --format raw --game java-1.21.11 --seed 42 --stage terrain --area 0,0,96,96",
        peer: "deepslate --seed 42 --area 0,0,96,96",
        agreement: Unchecked,
        aim: 50.0,
    },
    both("locate, java-1.16, villages within 50,000", 4.0, Chunks(100.0),
        "locate village --json --game java-1.16 --seed 42 --area -50000,-50000,100000,100000"),
    // cubiomes has no land, so it gives no y and keeps the villages whose ground lies in a cave biome.
    both("locate, java-1.20, villages within 50,000", 1.0, Chunks(99.5),
        "locate village --json --game java-1.20 --seed 42 --area -50000,-50000,100000,100000"),
    both("find, java-1.6, mushroom fields at a point", 5.0, EQUAL,
        "find --game java-1.6 --seeds 0..2000000 --where 'mushroom_fields at 0,0'"),
    both("find, java-1.16, jungle in an area", 20.0, EQUAL,
        "find --game java-1.16 --seeds 0..40000 --where 'jungle in -256,-256,516,516'"),
    both("find, java-1.20, mushroom fields at a point", 10.0, EQUAL,
        "find --game java-1.20 --seeds 0..40000 --y 252 --where 'mushroom_fields at 0,0'"),
    both("find, java-1.16, two swamp huts", 4.0, EQUAL,
        "find --game java-1.16 --seeds 0..1000000 --where '2 swamp_hut within 300'"),
    both("find, java-1.12, a hundred quad huts", 5.0, Lines,
        "find --game java-1.12 --any --limit 100 --where '4 swamp_hut within 128 of -72,-72'"),
];
