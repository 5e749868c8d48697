//! The late consoles' structures against what real saves record.

use std::sync::Arc;

use worldloom_layers::LayerStack;
use worldloom_model::Platform::{Ps3, Ps4, Switch, XboxOne};
use worldloom_model::WorldSize::{Classic, Large, Small};
use worldloom_model::{Biome, BiomeScale, ChunkArea, ChunkPos, Dimension, Game, Platform, WorldOptions, WorldSize};
use worldloom_structures::placement::Placement;
use worldloom_structures::{StructureStart, stock_features};

use crate::lawn::site;

/// A platform, a size and a seed; then a start's id and chunk, and a digest of its pieces' plots in their stored order.
type Recorded = (Platform, WorldSize, i64, &'static str, [i32; 2], &'static str);

#[rustfmt::skip]
const STARTS: [Recorded; 6] = [
    (Ps3, Classic, 2340570047136252143, "Fortress", [5, 4], "dd627ae3e2"),
    (Switch, Classic, 80888370576375432, "Fortress", [4, 0], "0899e4191a"),
    (XboxOne, Large, 3152019847428789376, "Mineshaft", [36, 46], "04ed6a40c0"),
    (XboxOne, Large, 3152019847428789376, "Village", [43, -21], "e58348e4ef"),
    (XboxOne, Large, 3152019847428789376, "Mansion", [25, 12], "9a2bb86960"),
    (Switch, Small, -4799683385747498410, "Temple", [5, 19], "bed5c8f682"),
];

/// A kind, a square of chunks by its corner and its side, and all the starts that the PS4's save has in it.
type Found = (&'static str, [i32; 3], &'static [[i32; 2]]);

#[rustfmt::skip]
const ON_THE_PS4: [Found; 7] = [
    ("ocean_ruin", [-24, 32, 16], &[[-23, 34], [-16, 33], [-12, 43]]),
    ("shipwreck", [-30, 30, 20], &[[-30, 42]]),
    ("buried_treasure", [-12, 8, 24], &[[4, 21]]),
    ("monument", [-32, 32, 32], &[[-17, 38]]),
    ("mansion", [0, -80, 80], &[[11, -67]]),
    ("pillager_outpost", [0, -50, 50], &[[41, -29]]),
    ("village", [-44, 0, 22], &[[-43, 13]]),
];

fn options(game: Game, platform: Platform, size: WorldSize, seed: i64) -> WorldOptions {
    let mut options = WorldOptions::new(game, seed);
    (options.platform, options.size) = (platform, size);
    options
}

fn ps4() -> WorldOptions {
    let mut options = options(Game::CONSOLE_LATE, Ps4, Large, -3843069122536057245);
    options.biome_scale = BiomeScale::Medium;
    options
}

fn start(options: &WorldOptions, id: &str, [x, z]: [i32; 2]) -> StructureStart {
    let dimension = match id {
        "Fortress" => Dimension::Nether,
        "EndCity" => Dimension::End,
        _ => Dimension::Overworld,
    };
    let mut site = site(options, dimension, Biome::PLAINS, 64);
    site.biomes = Arc::new(LayerStack::stock(options).unwrap().seed(options.seed));
    let feature = stock_features(options, dimension, None).into_iter().find(|it| it.id() == id).unwrap();
    let candidate = feature.candidates(&site, ChunkArea::new(x, z, 1, 1)).pop().expect("the chunk is attempted");
    feature.lay_out(&site, candidate).unwrap()
}

#[test]
fn structures_have_their_recorded_pieces_in_order() {
    for (platform, size, seed, id, chunk, expected) in STARTS {
        let pieces = start(&options(Game::console(54), platform, size, seed), id, chunk).pieces;
        let plots = pieces.iter().map(|placed| placed.frame.bounds.to_array());
        let lines: String = plots.map(|[x, _, z, far_x, _, far_z]| format!("{:?}\n", [x, z, far_x, far_z])).collect();
        assert_eq!(worldloom_digest::of_bytes(lines.as_bytes()), expected, "{id} on the {platform}");
    }
}

/// The search about the PS3's stronghold meets rare biomes.
#[test]
fn a_stronghold_avoids_rare_biomes_and_has_its_recorded_portal() {
    let stronghold = start(&options(Game::console(54), Ps3, Classic, 2340570047136252143), "Stronghold", [3, 5]);
    let portal = stronghold.pieces.iter().find(|placed| placed.piece.id() == "SHPR").unwrap();
    assert_eq!(portal.frame.bounds.to_array(), [59, 29, 37, 69, 36, 52]);
}

#[test]
fn a_stronghold_that_the_first_search_does_not_place_is_an_estimate() {
    let (options, chunk) = (ps4(), ChunkPos::new(28, 44));
    let biomes = LayerStack::stock(&options).unwrap().seed(options.seed);
    let placement = Placement::of(&options, Dimension::Overworld, "stronghold").unwrap();
    assert_eq!(placement.starts(options.seed, &biomes, ChunkArea::default().grow(160)), [chunk]);
    assert!(!placement.is_exact(options.seed, &biomes, chunk));
}

#[test]
fn every_end_city_has_one_ship() {
    for seed in 0..20 {
        let templates = start(&options(Game::console(54), Switch, Small, seed), "EndCity", [0, 25]).pieces;
        assert_eq!(templates.iter().filter(|it| it.piece.templates() == ["endcity/ship"]).count(), 1, "seed {seed}");
    }
}

#[test]
fn the_last_release_has_its_recorded_starts_and_no_others() {
    let options = ps4();
    let biomes = LayerStack::stock(&options).unwrap().seed(options.seed);
    for (kind, [x, z, side], expected) in ON_THE_PS4 {
        let placement = Placement::of(&options, Dimension::Overworld, kind).unwrap();
        let starts = placement.starts(options.seed, &biomes, ChunkArea::new(x, z, side as u32, side as u32));
        let mut starts: Vec<_> = starts.iter().map(|chunk| [chunk.x, chunk.z]).collect();
        starts.sort_unstable();
        assert_eq!(starts, expected, "{kind}");
    }
}
