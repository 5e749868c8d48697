//! The table of all kinds, with a row for each release at which a kind's rule changed.

mod bedrock;
mod console;
mod flat;
pub(super) mod land;
pub(super) mod sea;
pub(super) mod underground;
pub(super) mod underworlds;

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, Customized, Dimension, Game, Versions, WorldOptions, WorldType};

use super::gate::{BiomeProbe, Gate};
use super::scatter::{Filter, Pattern, Regions, Scatter};
use super::{EstimateWhen, Method, PlacementRule};
use crate::start_rule::Grid;

/// The newest releases whose placement is known.
const NEWEST: &[Game] = &[Game::beta(1, 8, 1), Game::java(26, 4, 0), Game::console(75), Game::bedrock(26, 60, 0)];

type RuleRows = &'static [(Game, PlacementRule)];

pub(super) struct PlacementKind {
    /// The kind's names, the modern one first.
    pub(super) names: &'static [&'static str],
    pub(super) dimension: Dimension,
    /// The rows of Java and the consoles, and those of Bedrock.
    rows: [RuleRows; 2],
}

const fn overworld(names: &'static [&'static str], rows: RuleRows, bedrock: RuleRows) -> PlacementKind {
    PlacementKind { names, dimension: Dimension::Overworld, rows: [rows, bedrock] }
}

const fn nether(names: &'static [&'static str], rows: RuleRows, bedrock: RuleRows) -> PlacementKind {
    PlacementKind { names, dimension: Dimension::Nether, rows: [rows, bedrock] }
}

pub(super) const KINDS: &[PlacementKind] = &[
    overworld(&["village"], land::VILLAGE, bedrock::VILLAGE),
    overworld(&["desert_pyramid", "desert_temple"], land::DESERT_PYRAMID, bedrock::DESERT_PYRAMID),
    overworld(&["jungle_pyramid", "jungle_temple"], land::JUNGLE_PYRAMID, bedrock::JUNGLE_PYRAMID),
    overworld(&["swamp_hut", "witch_hut"], land::SWAMP_HUT, bedrock::SWAMP_HUT),
    overworld(&["igloo"], land::IGLOO, bedrock::IGLOO),
    overworld(&["pillager_outpost", "outpost"], land::OUTPOST, bedrock::OUTPOST),
    overworld(&["mansion", "woodland_mansion"], land::MANSION, bedrock::MANSION),
    overworld(&["ruined_portal"], land::RUINED_PORTAL, bedrock::RUINED_PORTAL),
    overworld(&["abandoned_camp"], land::CAMP, &[]),
    overworld(&["monument", "ocean_monument"], sea::MONUMENT, bedrock::MONUMENT),
    overworld(&["shipwreck"], sea::SHIPWRECK, bedrock::SHIPWRECK),
    overworld(&["ocean_ruin", "ocean_ruins"], sea::OCEAN_RUIN, bedrock::OCEAN_RUIN),
    overworld(&["buried_treasure", "treasure"], sea::BURIED_TREASURE, bedrock::BURIED_TREASURE),
    overworld(&["stronghold"], underground::STRONGHOLD, bedrock::STRONGHOLD),
    overworld(&["mineshaft"], underground::MINESHAFT, bedrock::MINESHAFT),
    overworld(&["ancient_city"], underground::ANCIENT_CITY, bedrock::ANCIENT_CITY),
    overworld(&["trail_ruins", "trail_ruin"], underground::TRAIL_RUINS, bedrock::TRAIL_RUINS),
    overworld(&["trial_chambers", "trial_chamber"], underground::TRIAL_CHAMBERS, bedrock::TRIAL_CHAMBERS),
    overworld(&["slime_chunk", "slime"], underground::SLIME_CHUNK, bedrock::SLIME_CHUNK),
    nether(&["fortress", "nether_fortress"], underworlds::FORTRESS, bedrock::FORTRESS),
    nether(&["bastion_remnant", "bastion"], underworlds::BASTION, bedrock::BASTION),
    nether(&["ruined_portal", "ruined_portal_nether"], underworlds::RUINED_PORTAL, bedrock::NETHER_PORTAL),
    nether(&["nether_fossil"], underworlds::FOSSIL, &[]),
    PlacementKind { names: &["end_city"], dimension: Dimension::End, rows: [underworlds::END_CITY, bedrock::END_CITY] },
];

impl PlacementKind {
    /// Its rule in the worlds of these options; `None` if they lack it.
    pub(super) fn rule(&self, options: &WorldOptions) -> Option<PlacementRule> {
        let row = self.rows.into_iter().find_map(|rows| Versions::new(rows, NEWEST).get(options.game));
        let mut rule = *row.filter(|_| self.occurs_with(options))?;
        if self.names[0] == "slime_chunk" || !options.has_one_biome(self.dimension) {
            return Some(rule);
        }
        // No save of one biome confirms where its strongholds are moved to.
        if matches!(rule.method, Method::Rings(_)) {
            rule.estimate_when = EstimateWhen::Always;
        }
        if options.world_type == WorldType::Flat { flat::rule(options, self.names[0], rule) } else { Some(rule) }
    }

    fn occurs_with(&self, options: &WorldOptions) -> bool {
        let profile = options.game.profile();
        let name = self.names[0];
        match (self.dimension, options.world_type) {
            _ if name == "slime_chunk" => true,
            (Dimension::Nether, WorldType::Flat) if profile.has_flat_nether => false,
            (Dimension::Nether, _) => options.structures || profile.nether_ignores_structures_switch,
            _ => options.structures && is_switched_on(name, &options.customized()),
        }
    }
}

/// Whether a customized world's settings leave a kind in.
fn is_switched_on(kind: &str, settings: &Customized) -> bool {
    match kind {
        "village" => settings.use_villages,
        "stronghold" => settings.use_strongholds,
        "mineshaft" => settings.use_mine_shafts,
        "monument" => settings.use_monuments,
        "mansion" => settings.use_mansions,
        "desert_pyramid" | "jungle_pyramid" | "swamp_hut" | "igloo" => settings.use_temples,
        _ => true,
    }
}

const BETA_1_8: Game = Game::beta(1, 8, 0);
const OLD_CONSOLE: Game = Game::console(12);
const LATE_CONSOLE: Game = Game::console(31);
/// The console of the oldest late save that has been compared.
const SAVED_CONSOLE: Game = Game::console(54);

const fn java(minor: u8) -> Game {
    Game::java(1, minor, 0)
}

/// The y at which surface biomes are read. From 1.18 the game reads most at the height of the ground, which a gate does not
/// know; no cave biome reaches this high.
const SKY: i32 = 319;
const ABOVE_MIDDLE: BiomeProbe = BiomeProbe::Cell(8, SKY);

const fn within(probe: BiomeProbe, biomes: &[Biome]) -> Gate {
    Gate::In(probe, BiomeSet::of(biomes))
}

const fn scattered(pattern: Pattern) -> PlacementRule {
    PlacementRule::new(Method::Scattered(Scatter(pattern)))
}

const fn grid(spacing: u16, separation: u16, salt: i64) -> Regions {
    Regions { grid: Grid { spacing, separation, salt }, triangular: false, filter: Filter::All }
}

impl Regions {
    const fn triangular(self) -> Self {
        Self { triangular: true, ..self }
    }

    const fn filtered(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    const fn gated(self, gates: &'static [Gate]) -> PlacementRule {
        PlacementRule { gates, ..scattered(Pattern::Regions(self)) }
    }
}

impl PlacementRule {
    const fn new(method: Method) -> Self {
        Self { method, gates: &[], estimate_when: EstimateWhen::Never, offset: 0, halves_spacing: false }
    }

    const fn estimate(self) -> Self {
        Self { estimate_when: EstimateWhen::Always, ..self }
    }

    const fn sure_if(self, gate: &'static Gate) -> Self {
        Self { estimate_when: EstimateWhen::Unless(gate), ..self }
    }

    const fn at(self, offset: i32) -> Self {
        Self { offset, ..self }
    }

    const fn halving_spacing(self) -> Self {
        Self { halves_spacing: true, ..self }
    }
}
