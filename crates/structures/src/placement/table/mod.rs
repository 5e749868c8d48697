//! The table of all kinds, with a row for each release at which a kind's rule changed.

mod flat;
mod land;
mod sea;
mod underground;
mod underworlds;

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, Dimension, Edition, Game, WorldOptions, WorldType};

use super::gate::{Gate, Probe};
use super::scatter::{Filter, Pattern, Regions, Scatter};
use super::{Doubt, Method, Rule};
use crate::start_rule::Grid;

type Rows = &'static [(Game, Rule)];

pub(super) struct Kind {
    /// The kind's names, the modern one first.
    pub(super) names: &'static [&'static str],
    pub(super) dimension: Dimension,
    pub(super) rows: Rows,
}

const fn overworld(names: &'static [&'static str], rows: Rows) -> Kind {
    Kind { names, dimension: Dimension::Overworld, rows }
}

const fn nether(names: &'static [&'static str], rows: Rows) -> Kind {
    Kind { names, dimension: Dimension::Nether, rows }
}

pub(super) const KINDS: &[Kind] = &[
    overworld(&["village"], land::VILLAGE),
    overworld(&["desert_pyramid", "desert_temple"], land::DESERT_PYRAMID),
    overworld(&["jungle_pyramid", "jungle_temple"], land::JUNGLE_PYRAMID),
    overworld(&["swamp_hut", "witch_hut"], land::SWAMP_HUT),
    overworld(&["igloo"], land::IGLOO),
    overworld(&["pillager_outpost", "outpost"], land::OUTPOST),
    overworld(&["mansion", "woodland_mansion"], land::MANSION),
    overworld(&["ruined_portal"], land::RUINED_PORTAL),
    overworld(&["abandoned_camp"], land::CAMP),
    overworld(&["monument", "ocean_monument"], sea::MONUMENT),
    overworld(&["shipwreck"], sea::SHIPWRECK),
    overworld(&["ocean_ruin", "ocean_ruins"], sea::OCEAN_RUIN),
    overworld(&["buried_treasure", "treasure"], sea::BURIED_TREASURE),
    overworld(&["stronghold"], underground::STRONGHOLD),
    overworld(&["mineshaft"], underground::MINESHAFT),
    overworld(&["ancient_city"], underground::ANCIENT_CITY),
    overworld(&["trail_ruins", "trail_ruin"], underground::TRAIL_RUINS),
    overworld(&["trial_chambers", "trial_chamber"], underground::TRIAL_CHAMBERS),
    overworld(&["slime_chunk", "slime"], underground::SLIME_CHUNK),
    nether(&["fortress", "nether_fortress"], underworlds::FORTRESS),
    nether(&["bastion_remnant", "bastion"], underworlds::BASTION),
    nether(&["ruined_portal", "ruined_portal_nether"], underworlds::RUINED_PORTAL),
    nether(&["nether_fossil"], underworlds::FOSSIL),
    Kind { names: &["end_city"], dimension: Dimension::End, rows: underworlds::END_CITY },
];

impl Kind {
    /// Its rule in the worlds of these options; `None` if they lack it.
    pub(super) fn rule(&self, options: &WorldOptions) -> Option<Rule> {
        let mut rule = *options.game.row(self.rows).filter(|_| self.occurs_with(options))?;
        if self.names[0] == "slime_chunk" || !options.has_one_biome(self.dimension) {
            return Some(rule);
        }
        // No save of one biome confirms where its strongholds are moved to.
        if matches!(rule.method, Method::Rings(_)) {
            rule.doubt = Doubt::Always;
        }
        if options.world_type == WorldType::Flat { flat::rule(options, self.names[0], rule) } else { Some(rule) }
    }

    fn occurs_with(&self, options: &WorldOptions) -> bool {
        let (game, name) = (options.game, self.names[0]);
        // PARITY: up to 1.10, Java's Nether pays no heed to the "Generate structures" switch.
        let heedless = game.edition() == Edition::Java && !game.since(Game::java(1, 11, 0));
        match (self.dimension, options.world_type) {
            _ if name == "slime_chunk" => true,
            (Dimension::Nether, WorldType::Flat) if game.edition() == Edition::Console => false,
            (Dimension::Nether, _) => options.structures || heedless,
            _ => options.structures,
        }
    }
}

const BETA_1_8: Game = Game::beta(1, 8, 0);
const BEDROCK: Game = Game::bedrock(1, 18, 0);
const OLD_CONSOLE: Game = Game::console(12);
const LATE_CONSOLE: Game = Game::console(31);
/// The console of the oldest late save that has been compared.
const SAVED_CONSOLE: Game = Game::console(54);

const fn java(minor: u8) -> Game {
    Game::java(1, minor, 0)
}

/// The y at which surface biomes are read. From 1.18 the game reads most at the height of the ground, which we lack; no
/// cave biome reaches this high.
const SKY: i32 = 319;
const ABOVE_MIDDLE: Probe = Probe::Cell(8, SKY);

const fn within(probe: Probe, biomes: &[Biome]) -> Gate {
    Gate::In(probe, BiomeSet::of(biomes))
}

const fn scattered(pattern: Pattern) -> Rule {
    Rule::new(Method::Scattered(Scatter(pattern)))
}

const fn grid(spacing: u16, separation: u16, salt: i64) -> Regions {
    Regions { grid: Grid { spacing, separation, salt }, triangular: false, twister: false, filter: Filter::All }
}

impl Regions {
    const fn triangular(self) -> Self {
        Self { triangular: true, ..self }
    }

    const fn filtered(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    const fn gated(self, gates: &'static [Gate]) -> Rule {
        Rule { gates, ..scattered(Pattern::Regions(self)) }
    }

    /// Bedrock's own gates are not known, so Java's stand in for them.
    const fn on_bedrock(self, gates: &'static [Gate]) -> Rule {
        Self { twister: true, ..self }.gated(gates).estimate()
    }
}

impl Rule {
    const fn new(method: Method) -> Self {
        Self { method, gates: &[], doubt: Doubt::Never, offset: 0, crowds: false }
    }

    const fn estimate(self) -> Self {
        Self { doubt: Doubt::Always, ..self }
    }

    const fn sure_if(self, gate: &'static Gate) -> Self {
        Self { doubt: Doubt::Unless(gate), ..self }
    }

    const fn at(self, offset: i32) -> Self {
        Self { offset, ..self }
    }

    const fn crowding(self) -> Self {
        Self { crowds: true, ..self }
    }
}
