//! The tests of the land that differ between releases.

use worldloom_model::{Game, Versions};

#[derive(Clone, Copy, Debug)]
pub(super) struct GroundRules {
    /// An End city is turned by a generator that its chunk alone seeds.
    pub(super) cities_turn_by_chunk: bool,
    /// A mansion reads its biome at the ground of its first corner, and not of its lowest.
    pub(super) mansions_read_first_corner: bool,
    /// A mineshaft reads its biome in its chunk's middle at y 50, and not at the height of its room.
    pub(super) mineshafts_read_y_50: bool,
    /// A mineshaft's layout begins after the draw that chose its chunk.
    pub(super) mineshafts_skip_a_draw: bool,
    /// Half of the ruined portals on land and in the Nether have air around them, which takes a draw.
    pub(super) portals_draw_air_pockets: bool,
}

const JAVA_1_18: GroundRules = GroundRules {
    cities_turn_by_chunk: true,
    mansions_read_first_corner: true,
    mineshafts_read_y_50: true,
    mineshafts_skip_a_draw: false,
    portals_draw_air_pockets: true,
};
const JAVA_1_19: GroundRules = GroundRules {
    cities_turn_by_chunk: false,
    mansions_read_first_corner: false,
    mineshafts_read_y_50: false,
    mineshafts_skip_a_draw: true,
    ..JAVA_1_18
};

pub(super) static RULES: Versions<GroundRules> = Versions::new(
    &[
        (Game::java(1, 18, 0), JAVA_1_18),
        (Game::java(1, 19, 0), JAVA_1_19),
        (Game::java(26, 3, 0), GroundRules { portals_draw_air_pockets: false, ..JAVA_1_19 }),
    ],
    &[Game::java(26, 4, 0)],
);
