//! Placement rules of the structures in the Nether and the End.

use super::super::jigsaw::{Homes, Jigsaw, JigsawStyle, StartHeight};
use super::*;
use BiomeProbe::Middle;
use worldloom_model::Biome as B;

const COMPLEXES: Regions = grid(27, 4, 30_084_232);
const NO_BASALT: &[Gate] = &[Gate::Outside(Middle, BiomeSet::of(&[B::BASALT_DELTAS]))];

/// The first pieces of a bastion: housing, stables, treasure room and bridge.
pub(in crate::placement) const RAMPARTS: Jigsaw = Jigsaw {
    level: StartHeight::At(33),
    anchor: [0, 0],
    styles: &[JigsawStyle {
        biomes: Homes::AllBut(BiomeSet::of(&[B::BASALT_DELTAS])),
        templates: &[(1, 46, 46), (1, 30, 48), (1, 38, 38), (1, 16, 32)],
    }],
};

pub(super) const FORTRESS: RuleRows = &[
    (java(0), scattered(Pattern::FortressCells)),
    (java(16), COMPLEXES.filtered(Filter::Share { from: 0, to: 2, of: 5 }).gated(&[])),
    (java(18), COMPLEXES.gated(&[Gate::Bastion { wanted: false, piece: &RAMPARTS }])),
    (OLD_CONSOLE, scattered(Pattern::ConsoleFortresses).halving_spacing()),
];

pub(super) const BASTION: RuleRows = &[
    (java(16), COMPLEXES.filtered(Filter::Share { from: 2, to: 5, of: 5 }).gated(NO_BASALT)),
    (java(18), COMPLEXES.gated(&[Gate::Bastion { wanted: true, piece: &RAMPARTS }])),
];

pub(super) const RUINED_PORTAL: RuleRows =
    &[(java(16), grid(25, 10, 34_222_645).gated(&[])), (java(18), grid(40, 15, 34_222_645).gated(&[]))];

const FOSSILS: Regions = grid(2, 1, 14_357_921);

/// A fossil also needs a floor above the lava.
pub(super) const FOSSIL: RuleRows = &[
    (java(16), FOSSILS.gated(&[within(Middle, &[B::SOUL_SAND_VALLEY])]).estimate()),
    (java(18), FOSSILS.gated(&[within(BiomeProbe::Drawn, &[B::SOUL_SAND_VALLEY])]).estimate()),
];

const CITIES: Regions = grid(20, 11, 10_387_313).triangular();
const ISLAND: Gate = within(Middle, &[B::END_HIGHLANDS, B::END_MIDLANDS]);

pub(super) const END_CITY: RuleRows = &[
    // Before 1.13 the End had one biome, and the game asked only whether an island is near.
    (java(9), CITIES.gated(&[ISLAND, Gate::EndGround]).estimate()),
    (java(13), CITIES.gated(&[ISLAND, Gate::EndGround])),
    (Game::console(46), console::END_CITY),
];
