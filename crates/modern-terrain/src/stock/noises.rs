//! The stock noises.

use worldloom_gamedata::{NoiseParameters, Worldgen};

use crate::versions::Rules;

const ONE: &[f64] = &[1.0];
const THREE: &[f64] = &[1.0; 3];
const FOUR: &[f64] = &[1.0; 4];
/// A faint, fine octave that frays the edge of a patch.
const FRAY: f64 = 1.0 / 75.0;

/// The names of some noises, with the first octave and the amplitudes that they share.
type Row = (&'static [&'static str], i32, &'static [f64]);

/// The noises that Large Biomes makes four times as broad.
const BROAD: &[Row] = &[
    (&["temperature"], -10, &[1.5, 0.0, 1.0, 0.0, 0.0, 0.0]),
    (&["vegetation"], -8, &[1.0, 1.0, 0.0, 0.0, 0.0, 0.0]),
    (&["continentalness"], -9, &[1.0, 1.0, 2.0, 2.0, 2.0, 1.0, 1.0, 1.0, 1.0]),
    (&["erosion"], -9, &[1.0, 1.0, 0.0, 1.0, 1.0]),
];

const LAND: &[Row] = &[
    (&["ridge"], -7, &[1.0, 2.0, 1.0, 0.0, 0.0, 0.0]),
    (&["offset"], -3, &[1.0, 1.0, 1.0, 0.0]),
    (&["jagged"], -16, &[1.0; 16]),
];

const UNDERGROUND: &[Row] = &[
    (&["cave_cheese"], -8, &[0.5, 1.0, 2.0, 1.0, 2.0, 1.0, 0.0, 2.0, 0.0]),
    (&["cave_entrance"], -7, &[0.4, 0.5, 1.0]),
    (&["pillar"], -7, &[1.0, 1.0]),
    (&["cave_layer", "pillar_rareness", "pillar_thickness", "noodle", "noodle_thickness"], -8, ONE),
    (&["spaghetti_2d", "spaghetti_3d_1", "spaghetti_3d_2", "noodle_ridge_a", "noodle_ridge_b"], -7, ONE),
    (&["spaghetti_2d_elevation", "spaghetti_3d_thickness", "spaghetti_roughness_modulator"], -8, ONE),
    (&["spaghetti_2d_modulator", "spaghetti_2d_thickness", "spaghetti_3d_rarity"], -11, ONE),
    (&["spaghetti_roughness", "aquifer_fluid_level_spread", "ore_gap"], -5, ONE),
    (&["aquifer_fluid_level_floodedness", "ore_vein_a", "ore_vein_b"], -7, ONE),
    (&["aquifer_barrier"], -3, ONE),
    (&["aquifer_lava"], -1, ONE),
    (&["ore_veininess"], -8, ONE),
];

const SURFACE: &[Row] = &[
    (&["surface", "badlands_surface", "iceberg_surface"], -6, THREE),
    (&["surface_secondary"], -6, &[1.0, 1.0, 0.0, 1.0]),
    (&["surface_swamp"], -2, ONE),
    (&["clay_bands_offset", "badlands_pillar_roof"], -8, ONE),
    (&["badlands_pillar"], -2, FOUR),
    (&["iceberg_pillar", "powder_snow"], -6, FOUR),
    (&["iceberg_pillar_roof"], -3, ONE),
    (&["calcite"], -9, FOUR),
    (&["gravel"], -8, FOUR),
    (&["packed_ice"], -7, FOUR),
    (&["ice"], -4, FOUR),
    (&["soul_sand_layer", "gravel_layer"], -8, &[1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, FRAY]),
    (&["patch"], -5, &[1.0, 0.0, 0.0, 0.0, 0.0, FRAY]),
    (&["netherrack"], -3, &[1.0, 0.0, 0.0, 0.35]),
    (&["nether_wart"], -3, &[1.0, 0.0, 0.0, 0.9]),
    (&["nether_state_selector"], -4, ONE),
];

pub(super) fn add(worldgen: &mut Worldgen, rules: &Rules) {
    let later: [(bool, Row); 3] = [
        (rules.nether_noises, (&["nether/temperature", "nether/vegetation"], -7, &[1.0, 1.0])),
        (rules.sulfur_caves, (&["sulfur_cave_gradient"], -5, &[1.0, 0.0, 1.0])),
        (rules.dappled_forests, (&["small_patch"], -3, &[3.0])),
    ];
    let mut add = |name: &str, first_octave, amplitudes: &[f64]| {
        worldgen.noises.insert(name.into(), NoiseParameters { first_octave, amplitudes: amplitudes.to_vec() });
    };
    let later = later.into_iter().filter_map(|(present, row)| present.then_some(row));
    for (names, first_octave, amplitudes) in [BROAD, LAND, UNDERGROUND, SURFACE].concat().into_iter().chain(later) {
        names.iter().for_each(|name| add(name, first_octave, amplitudes));
    }
    for (names, first_octave, amplitudes) in BROAD {
        add(&format!("{}_large", names[0]), first_octave - 2, amplitudes);
    }
}
