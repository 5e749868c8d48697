//! Layouts against those that real saves of Java 1.8 to 1.12 record.

use worldloom_model::{Biome, ChunkPos, Dimension, Game, WorldOptions};
use worldloom_structures::start_rule::Candidate;
use worldloom_structures::{PlacedPiece, stock_features};

use crate::lawn::{JAVA_1_12, site};

/// One start of a save, with the biome and the height of the ground there.
struct Recorded {
    game: Game,
    seed: i64,
    id: &'static str,
    chunk: ChunkPos,
    land: (Biome, i32),
    bounds: [i32; 6],
    /// The start of the SHA-256 of the lines that `describe` gives for the recorded pieces.
    pieces: &'static str,
}

const JAVA_1_10: Game = Game::java(1, 10, 2);

/// From `EndCity.dat`, `Mansion.dat` and `Village.dat` of worlds that the game's own servers and clients made.
#[rustfmt::skip]
const STARTS: [Recorded; 4] = [
    Recorded {
        game: JAVA_1_12, seed: -4188859326978287012, id: "EndCity", chunk: ChunkPos::new(-34, 147),
        land: (Biome::THE_END, 61), bounds: [-549, 61, 2331, -406, 147, 2419], pieces: "0d21decb09",
    },
    Recorded {
        game: JAVA_1_10, seed: -8257963610975899137, id: "EndCity", chunk: ChunkPos::new(-157, 346),
        land: (Biome::THE_END, 62), bounds: [-2550, 62, 5541, -2498, 186, 5680], pieces: "7de98f7028",
    },
    Recorded {
        game: JAVA_1_12, seed: 2158328840681745053, id: "Mansion", chunk: ChunkPos::new(281, -193),
        land: (Biome::DARK_FOREST, 63), bounds: [4462, 64, -3148, 4524, 94, -3068], pieces: "bc783683b2",
    },
    Recorded {
        game: JAVA_1_10, seed: -8257963610975899137, id: "Village", chunk: ChunkPos::new(-239, 51),
        land: (Biome::PLAINS, 64), bounds: [-3856, 64, 783, -3782, 85, 865], pieces: "6ceabb4db4",
    },
];

fn describe(PlacedPiece { frame, piece }: &PlacedPiece) -> String {
    let [x, _, z, far_x, _, far_z] = frame.bounds.to_array();
    let template = piece.templates().concat();
    format!("{} {} {:?}\n", piece.id(), template.rsplit('/').next().unwrap(), [x, z, far_x, far_z])
}

#[test]
fn cities_mansions_and_villages_have_their_recorded_pieces_in_order() {
    for Recorded { game, seed, id, chunk, land: (biome, ground), bounds, pieces } in STARTS {
        let options = WorldOptions::new(game, seed);
        let dimension = if id == "EndCity" { Dimension::End } else { Dimension::Overworld };
        let feature = stock_features(&options, dimension, None).into_iter().find(|it| it.id() == id).unwrap();
        let start = feature.lay_out(&site(&options, dimension, biome, ground), Candidate::new(seed, chunk)).unwrap();
        let digest = worldloom_digest::of_bytes(start.pieces.iter().map(describe).collect::<String>().as_bytes());
        assert_eq!((start.bounds.to_array(), digest.as_str()), (bounds, pieces), "{game} {id}");
        if id != "Village" {
            assert!(feature.lay_out(&site(&options, dimension, biome, 59), Candidate::new(seed, chunk)).is_none());
        }
    }
}
