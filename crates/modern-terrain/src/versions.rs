//! The differences between releases.

use worldloom_model::{Game, Versions};

/// One row of [`RELEASES`]. Each switch is off in 1.18.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rules {
    /// The slides and the land's splines are density functions, and not parts of the noise settings.
    pub(crate) shaped_by_functions: bool,
    /// The deep dark has no aquifers.
    pub(crate) dry_deep_dark: bool,
    /// A beard's falloff alone is rounded to f32, and not its product with the slope.
    pub(crate) beard_rounds_falloff: bool,
    pub(crate) mangrove_swamps: bool,
    pub(crate) suspicious_blocks: bool,
    /// Carvers cut through snow blocks and powder snow.
    pub(crate) carves_snow: bool,
    pub(crate) pale_moss: bool,
    /// Biomes cool from 17 blocks above the sea's level, wherever that is, and not from y 80.
    pub(crate) snow_line_follows_sea: bool,
    /// The router has the preliminary surface itself, and not a density to search.
    pub(crate) surface_level_function: bool,
    /// The sine table's step is found in f64.
    pub(crate) wide_sine: bool,
    /// The Nether's climate has noises of its own names. Before, the legacy generator replaced the overworld's.
    pub(crate) nether_noises: bool,
    /// The tag of dirt is split into dirt, mud, moss and grass.
    pub(crate) substrate_tag: bool,
    pub(crate) sulfur_caves: bool,
    /// `interval_select` replaces `weird_scaled_sampler`, caches move, and density is scaled before it is interpolated.
    pub(crate) regrouped_density: bool,
    pub(crate) dappled_forests: bool,
    /// The game computes in f32 and no save has been compared, so single blocks may differ.
    pub(crate) estimate: bool,
}

/// Each release, with its change to the one before.
type Change = fn(&mut Rules);

#[rustfmt::skip]
const RELEASES: Versions<Change> = Versions::new(&[
    (Game::java(1, 18, 0), |_| {}),
    (Game::java(1, 19, 0), |it| {
        it.shaped_by_functions = true;
        it.dry_deep_dark = true;
        it.beard_rounds_falloff = true;
        it.mangrove_swamps = true;
    }),
    (Game::java(1, 20, 0), |it| it.suspicious_blocks = true),
    (Game::java(1, 21, 2), |it| {
        it.carves_snow = true;
        it.snow_line_follows_sea = true;
    }),
    (Game::java(1, 21, 4), |it| it.pale_moss = true),
    (Game::java(1, 21, 9), |it| it.surface_level_function = true),
    (Game::java(1, 21, 11), |it| it.wide_sine = true),
    (Game::java(26, 1, 0), |it| {
        it.nether_noises = true;
        it.substrate_tag = true;
    }),
    (Game::java(26, 2, 0), |it| {
        it.sulfur_caves = true;
        it.regrouped_density = true;
    }),
    (Game::java(26, 3, 0), |it| {
        it.dappled_forests = true;
        it.estimate = true;
    }),
], &[Game::java(26, 3, 0)]);

impl Rules {
    pub(crate) fn of(game: Game) -> Option<Self> {
        let last = RELEASES.position(game)?;
        let mut rules = Self::default();
        RELEASES.rows()[..=last].iter().for_each(|(_, change)| change(&mut rules));
        Some(rules)
    }
}
