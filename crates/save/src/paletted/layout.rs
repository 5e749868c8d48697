//! Which tags each release from Java 1.19.3 writes.

use worldloom_model::{Game, Versions};

/// The forms that a release's saves have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) data_version: i32,
    /// The release's own name for itself.
    pub(crate) name: &'static str,
    /// A status starts with `minecraft:`, `initialize_light` exists, and `liquid_carvers` does not.
    pub(crate) namespaced_status: bool,
    /// A half-made chunk lists its glowing blocks in `Lights`.
    pub(crate) lists_lights: bool,
    /// `DragonFight` is in `level.dat`.
    pub(crate) dragon_in_level: bool,
    /// A sculk sensor's `listener` has a `selector`, and no `source`.
    pub(crate) vibration_selector: bool,
    /// A beehive has `bees` in place of `Bees`.
    pub(crate) lower_case_bees: bool,
    /// `carving_mask` in place of `CarvingMasks`.
    pub(crate) one_carving_mask: bool,
    /// A furnace has `lit_time_remaining` and its like in place of `BurnTime`.
    pub(crate) lower_case_furnace: bool,
    /// An entity has `fall_distance` in place of `FallDistance`.
    pub(crate) lower_case_fall: bool,
    /// A block entity has `components` even if there are none.
    pub(crate) always_components: bool,
    /// `level.dat` has `spawn` in place of `SpawnX` and its like.
    pub(crate) spawn_compound: bool,
    /// The generators are in a file of their own, the day's time has left `level.dat`, and it has
    /// `difficulty_settings`.
    pub(crate) split_level: bool,
}

const JAVA_1_19: Layout = Layout {
    data_version: 0,
    name: "",
    namespaced_status: false,
    lists_lights: true,
    dragon_in_level: true,
    vibration_selector: false,
    lower_case_bees: false,
    one_carving_mask: false,
    lower_case_furnace: false,
    lower_case_fall: false,
    always_components: false,
    spawn_compound: false,
    split_level: false,
};
const JAVA_1_20: Layout =
    Layout { namespaced_status: true, lists_lights: false, vibration_selector: true, ..JAVA_1_19 };
const JAVA_1_20_5: Layout = Layout { lower_case_bees: true, ..JAVA_1_20 };
const JAVA_1_21_2: Layout = Layout { one_carving_mask: true, ..JAVA_1_20_5 };
const JAVA_1_21_4: Layout = Layout { lower_case_furnace: true, ..JAVA_1_21_2 };
const JAVA_1_21_5: Layout = Layout { lower_case_fall: true, ..JAVA_1_21_4 };
const JAVA_1_21_6: Layout = Layout { always_components: true, ..JAVA_1_21_5 };
const JAVA_1_21_9: Layout = Layout { spawn_compound: true, ..JAVA_1_21_6 };
const JAVA_26_1: Layout = Layout { split_level: true, dragon_in_level: false, ..JAVA_1_21_9 };

const fn numbered(data_version: i32, name: &'static str, layout: Layout) -> Layout {
    Layout { data_version, name, ..layout }
}

const LAYOUTS: Versions<Layout> = Versions::new(
    &[
        (Game::java(1, 19, 3), numbered(3218, "1.19.3", JAVA_1_19)),
        (Game::java(1, 19, 4), numbered(3337, "1.19.4", JAVA_1_19)),
        (Game::java(1, 20, 0), numbered(3463, "1.20", JAVA_1_20)),
        (Game::java(1, 20, 1), numbered(3465, "1.20.1", JAVA_1_20)),
        (Game::java(1, 20, 2), numbered(3578, "1.20.2", JAVA_1_20)),
        (Game::java(1, 20, 3), numbered(3698, "1.20.3", JAVA_1_20)),
        (Game::java(1, 20, 4), numbered(3700, "1.20.4", JAVA_1_20)),
        (Game::java(1, 20, 5), numbered(3837, "1.20.5", JAVA_1_20_5)),
        (Game::java(1, 20, 6), numbered(3839, "1.20.6", JAVA_1_20_5)),
        (Game::java(1, 21, 0), numbered(3953, "1.21", JAVA_1_20_5)),
        (Game::java(1, 21, 1), numbered(3955, "1.21.1", JAVA_1_20_5)),
        (Game::java(1, 21, 2), numbered(4080, "1.21.2", JAVA_1_21_2)),
        (Game::java(1, 21, 3), numbered(4082, "1.21.3", JAVA_1_21_2)),
        (Game::java(1, 21, 4), numbered(4189, "1.21.4", JAVA_1_21_4)),
        (Game::java(1, 21, 5), numbered(4325, "1.21.5", JAVA_1_21_5)),
        (Game::java(1, 21, 6), numbered(4435, "1.21.6", JAVA_1_21_6)),
        (Game::java(1, 21, 7), numbered(4438, "1.21.7", JAVA_1_21_6)),
        (Game::java(1, 21, 8), numbered(4440, "1.21.8", JAVA_1_21_6)),
        (Game::java(1, 21, 9), numbered(4554, "1.21.9", JAVA_1_21_9)),
        (Game::java(1, 21, 10), numbered(4556, "1.21.10", JAVA_1_21_9)),
        (Game::java(1, 21, 11), numbered(4671, "1.21.11", JAVA_1_21_9)),
        (Game::java(26, 1, 0), numbered(4786, "26.1", JAVA_26_1)),
        (Game::java(26, 1, 1), numbered(4788, "26.1.1", JAVA_26_1)),
        (Game::java(26, 1, 2), numbered(4790, "26.1.2", JAVA_26_1)),
        (Game::java(26, 2, 0), numbered(4903, "26.2", JAVA_26_1)),
    ],
    &[Game::java(26, 2, 0)],
);

impl Layout {
    /// The layout of a release whose paletted saves we write.
    pub(crate) fn of(game: Game) -> Option<&'static Self> {
        LAYOUTS.get(game)
    }
}
