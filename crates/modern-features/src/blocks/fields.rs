//! The values that each property can take. A property has a field for each range or default that some block gives it.

use super::property::{Field, Property};

pub(super) const AGE_0_TO_1: Field = Field::numbers(Property::Age, [0, 1], 0);
pub(super) const AGE_0_TO_15: Field = Field::numbers(Property::Age, [0, 15], 0);
pub(super) const AGE_0_TO_2: Field = Field::numbers(Property::Age, [0, 2], 0);
pub(super) const AGE_0_TO_25: Field = Field::numbers(Property::Age, [0, 25], 0);
pub(super) const AGE_0_TO_3: Field = Field::numbers(Property::Age, [0, 3], 0);
pub(super) const AGE_0_TO_4: Field = Field::numbers(Property::Age, [0, 4], 0);
pub(super) const AGE_0_TO_5: Field = Field::numbers(Property::Age, [0, 5], 0);
pub(super) const AGE_0_TO_7: Field = Field::numbers(Property::Age, [0, 7], 0);
pub(super) const ATTACHED: Field = Field::flag(Property::Attached, false);
pub(super) const ATTACHMENT: Field =
    Field::words(Property::Attachment, &["floor", "ceiling", "single_wall", "double_wall"]);
pub(super) const AXIS: Field = Field::words(Property::Axis, &["y", "x", "z"]);
pub(super) const BERRIES: Field = Field::flag(Property::Berries, false);
pub(super) const BITES_0_TO_6: Field = Field::numbers(Property::Bites, [0, 6], 0);
pub(super) const BLOOM: Field = Field::flag(Property::Bloom, false);
pub(super) const BOTTOM: Field = Field::flag(Property::Bottom, false);
pub(super) const BOTTOM_ON: Field = Field::flag(Property::Bottom, true);
pub(super) const CANDLES_1_TO_4: Field = Field::numbers(Property::Candles, [1, 4], 1);
pub(super) const CAN_SUMMON: Field = Field::flag(Property::CanSummon, false);
pub(super) const CHARGES_0_TO_4: Field = Field::numbers(Property::Charges, [0, 4], 0);
pub(super) const CHEST_TYPE: Field = Field::words(Property::Type, &["single", "left", "right"]);
pub(super) const COMPARATOR_MODE: Field = Field::words(Property::Mode, &["compare", "subtract"]);
pub(super) const CONDITIONAL: Field = Field::flag(Property::Conditional, false);
pub(super) const COPPER_GOLEM_POSE: Field =
    Field::words(Property::CopperGolemPose, &["standing", "sitting", "running", "star"]);
pub(super) const CRACKED: Field = Field::flag(Property::Cracked, false);
pub(super) const CRAFTING: Field = Field::flag(Property::Crafting, false);
pub(super) const CREAKING_HEART_STATE: Field =
    Field::words(Property::CreakingHeartState, &["uprooted", "dormant", "awake"]);
pub(super) const DELAY_1_TO_4: Field = Field::numbers(Property::Delay, [1, 4], 1);
pub(super) const DISARMED: Field = Field::flag(Property::Disarmed, false);
pub(super) const DISTANCE_0_TO_7_AT_7: Field = Field::numbers(Property::Distance, [0, 7], 7);
pub(super) const DISTANCE_1_TO_7_AT_7: Field = Field::numbers(Property::Distance, [1, 7], 7);
pub(super) const DOWN: Field = Field::flag(Property::Down, false);
pub(super) const DOWN_ON: Field = Field::flag(Property::Down, true);
pub(super) const DRAG_ON: Field = Field::flag(Property::Drag, true);
pub(super) const DUSTED_0_TO_3: Field = Field::numbers(Property::Dusted, [0, 3], 0);
pub(super) const EAST: Field = Field::flag(Property::East, false);
pub(super) const EAST_ON: Field = Field::flag(Property::East, true);
pub(super) const EGGS_1_TO_4: Field = Field::numbers(Property::Eggs, [1, 4], 1);
pub(super) const ENABLED_ON: Field = Field::flag(Property::Enabled, true);
pub(super) const EXTENDED: Field = Field::flag(Property::Extended, false);
pub(super) const EYE: Field = Field::flag(Property::Eye, false);
pub(super) const FACE: Field = Field::words(Property::Face, &["wall", "floor", "ceiling"]);
pub(super) const FACING: Field = Field::words(Property::Facing, &["north", "south", "west", "east"]);
pub(super) const FLOWER_AMOUNT_1_TO_4: Field = Field::numbers(Property::FlowerAmount, [1, 4], 1);
pub(super) const HALF: Field = Field::words(Property::Half, &["bottom", "top"]);
pub(super) const HANGING: Field = Field::flag(Property::Hanging, false);
pub(super) const HAS_BOOK: Field = Field::flag(Property::HasBook, false);
pub(super) const HAS_BOTTLE_0: Field = Field::flag(Property::HasBottle0, false);
pub(super) const HAS_BOTTLE_1: Field = Field::flag(Property::HasBottle1, false);
pub(super) const HAS_BOTTLE_2: Field = Field::flag(Property::HasBottle2, false);
pub(super) const HAS_RECORD: Field = Field::flag(Property::HasRecord, false);
pub(super) const HATCH_0_TO_2: Field = Field::numbers(Property::Hatch, [0, 2], 0);
pub(super) const HINGE: Field = Field::words(Property::Hinge, &["left", "right"]);
pub(super) const HONEY_LEVEL_0_TO_5: Field = Field::numbers(Property::HoneyLevel, [0, 5], 0);
pub(super) const HYDRATION_0_TO_3: Field = Field::numbers(Property::Hydration, [0, 3], 0);
pub(super) const INSTRUMENT: Field = Field::words(
    Property::Instrument,
    &[
        "harp",
        "basedrum",
        "snare",
        "hat",
        "bass",
        "flute",
        "bell",
        "guitar",
        "chime",
        "xylophone",
        "iron_xylophone",
        "cow_bell",
        "didgeridoo",
        "bit",
        "banjo",
        "pling",
        "trumpet",
        "trumpet_exposed",
        "trumpet_oxidized",
        "trumpet_weathered",
        "zombie",
        "skeleton",
        "creeper",
        "dragon",
        "wither_skeleton",
        "piglin",
        "custom_head",
    ],
);
pub(super) const INVERTED: Field = Field::flag(Property::Inverted, false);
pub(super) const IN_WALL: Field = Field::flag(Property::InWall, false);
pub(super) const LAYERS_1_TO_8: Field = Field::numbers(Property::Layers, [1, 8], 1);
pub(super) const LEAVES: Field = Field::words(Property::Leaves, &["none", "small", "large"]);
pub(super) const LEVEL_0_TO_15: Field = Field::numbers(Property::Level, [0, 15], 0);
pub(super) const LEVEL_0_TO_15_AT_15: Field = Field::numbers(Property::Level, [0, 15], 15);
pub(super) const LEVEL_0_TO_8: Field = Field::numbers(Property::Level, [0, 8], 0);
pub(super) const LEVEL_1_TO_3: Field = Field::numbers(Property::Level, [1, 3], 1);
pub(super) const LEVEL_AXIS: Field = Field::words(Property::Axis, &["x", "z"]);
pub(super) const LIT: Field = Field::flag(Property::Lit, false);
pub(super) const LIT_ON: Field = Field::flag(Property::Lit, true);
pub(super) const LOCKED: Field = Field::flag(Property::Locked, false);
pub(super) const MOISTURE_0_TO_7: Field = Field::numbers(Property::Moisture, [0, 7], 0);
pub(super) const NATURAL: Field = Field::flag(Property::Natural, false);
pub(super) const NORTH: Field = Field::flag(Property::North, false);
pub(super) const NORTH_ON: Field = Field::flag(Property::North, true);
pub(super) const NOTE_0_TO_24: Field = Field::numbers(Property::Note, [0, 24], 0);
pub(super) const OCCUPIED: Field = Field::flag(Property::Occupied, false);
pub(super) const OMINOUS: Field = Field::flag(Property::Ominous, false);
pub(super) const OPEN: Field = Field::flag(Property::Open, false);
pub(super) const ORIENTATION: Field = Field::words(
    Property::Orientation,
    &[
        "north_up",
        "down_east",
        "down_north",
        "down_south",
        "down_west",
        "up_east",
        "up_north",
        "up_south",
        "up_west",
        "west_up",
        "east_up",
        "south_up",
    ],
);
pub(super) const PART: Field = Field::words(Property::Part, &["foot", "head"]);
pub(super) const PERSISTENT: Field = Field::flag(Property::Persistent, false);
pub(super) const PICKLES_1_TO_4: Field = Field::numbers(Property::Pickles, [1, 4], 1);
pub(super) const PISTON_TYPE: Field = Field::words(Property::Type, &["normal", "sticky"]);
pub(super) const POINTING_NORTH: Field =
    Field::words(Property::Facing, &["north", "east", "south", "west", "up", "down"]);
pub(super) const POINTING_SOUTH: Field =
    Field::words(Property::Facing, &["south", "north", "east", "west", "up", "down"]);
pub(super) const POINTING_UP: Field = Field::words(Property::Facing, &["up", "north", "east", "south", "west", "down"]);
pub(super) const POTENT_SULFUR_STATE: Field =
    Field::words(Property::PotentSulfurState, &["dry", "wet", "dormant", "erupting", "continuous"]);
pub(super) const POWERED: Field = Field::flag(Property::Powered, false);
pub(super) const POWER_0_TO_15: Field = Field::numbers(Property::Power, [0, 15], 0);
pub(super) const ROTATION_0_TO_15: Field = Field::numbers(Property::Rotation, [0, 15], 0);
pub(super) const ROTATION_0_TO_15_AT_8: Field = Field::numbers(Property::Rotation, [0, 15], 8);
pub(super) const SCULK_SENSOR_PHASE: Field =
    Field::words(Property::SculkSensorPhase, &["inactive", "active", "cooldown"]);
pub(super) const SEGMENT_AMOUNT_1_TO_4: Field = Field::numbers(Property::SegmentAmount, [1, 4], 1);
pub(super) const SHORT: Field = Field::flag(Property::Short, false);
pub(super) const SHRIEKING: Field = Field::flag(Property::Shrieking, false);
pub(super) const SIDE_CHAIN: Field = Field::words(Property::SideChain, &["unconnected", "right", "center", "left"]);
pub(super) const SIGNAL_FIRE: Field = Field::flag(Property::SignalFire, false);
pub(super) const SLAB_TYPE: Field = Field::words(Property::Type, &["bottom", "top", "double"]);
pub(super) const SLOT_0_OCCUPIED: Field = Field::flag(Property::Slot0Occupied, false);
pub(super) const SLOT_1_OCCUPIED: Field = Field::flag(Property::Slot1Occupied, false);
pub(super) const SLOT_2_OCCUPIED: Field = Field::flag(Property::Slot2Occupied, false);
pub(super) const SLOT_3_OCCUPIED: Field = Field::flag(Property::Slot3Occupied, false);
pub(super) const SLOT_4_OCCUPIED: Field = Field::flag(Property::Slot4Occupied, false);
pub(super) const SLOT_5_OCCUPIED: Field = Field::flag(Property::Slot5Occupied, false);
pub(super) const SNOWY: Field = Field::flag(Property::Snowy, false);
pub(super) const SOUTH: Field = Field::flag(Property::South, false);
pub(super) const SOUTH_ON: Field = Field::flag(Property::South, true);
pub(super) const SPOUT: Field = Field::words(Property::Facing, &["down", "north", "south", "west", "east"]);
pub(super) const STAGE_0_TO_1: Field = Field::numbers(Property::Stage, [0, 1], 0);
pub(super) const STAIR_SHAPE: Field =
    Field::words(Property::Shape, &["straight", "inner_left", "inner_right", "outer_left", "outer_right"]);
pub(super) const STRAIGHT_TRACK: Field = Field::words(
    Property::Shape,
    &["north_south", "east_west", "ascending_east", "ascending_west", "ascending_north", "ascending_south"],
);
pub(super) const STRUCTURE_MODE: Field = Field::words(Property::Mode, &["load", "save", "corner", "data"]);
pub(super) const TALL_HALF: Field = Field::words(Property::Half, &["lower", "upper"]);
pub(super) const TEST_MODE: Field = Field::words(Property::Mode, &["start", "log", "fail", "accept"]);
pub(super) const THICKNESS: Field =
    Field::words(Property::Thickness, &["tip", "tip_merge", "frustum", "middle", "base"]);
pub(super) const TILT: Field = Field::words(Property::Tilt, &["none", "unstable", "partial", "full"]);
pub(super) const TIP_ON: Field = Field::flag(Property::Tip, true);
pub(super) const TRACK: Field = Field::words(
    Property::Shape,
    &[
        "north_south",
        "east_west",
        "ascending_east",
        "ascending_west",
        "ascending_north",
        "ascending_south",
        "south_east",
        "south_west",
        "north_west",
        "north_east",
    ],
);
pub(super) const TRIAL_SPAWNER_STATE: Field = Field::words(
    Property::TrialSpawnerState,
    &["inactive", "waiting_for_players", "active", "waiting_for_reward_ejection", "ejecting_reward", "cooldown"],
);
pub(super) const TRIGGERED: Field = Field::flag(Property::Triggered, false);
pub(super) const UNSTABLE: Field = Field::flag(Property::Unstable, false);
pub(super) const UP: Field = Field::flag(Property::Up, false);
pub(super) const UP_ON: Field = Field::flag(Property::Up, true);
pub(super) const VAULT_STATE: Field =
    Field::words(Property::VaultState, &["inactive", "active", "unlocking", "ejecting"]);
pub(super) const VERTICAL_DIRECTION: Field = Field::words(Property::VerticalDirection, &["up", "down"]);
pub(super) const WALL_EAST: Field = Field::words(Property::East, &["none", "low", "tall"]);
pub(super) const WALL_NORTH: Field = Field::words(Property::North, &["none", "low", "tall"]);
pub(super) const WALL_SOUTH: Field = Field::words(Property::South, &["none", "low", "tall"]);
pub(super) const WALL_WEST: Field = Field::words(Property::West, &["none", "low", "tall"]);
pub(super) const WATERLOGGED: Field = Field::flag(Property::Waterlogged, false);
pub(super) const WATERLOGGED_ON: Field = Field::flag(Property::Waterlogged, true);
pub(super) const WEST: Field = Field::flag(Property::West, false);
pub(super) const WEST_ON: Field = Field::flag(Property::West, true);
pub(super) const WIRE_EAST: Field = Field::words(Property::East, &["none", "up", "side"]);
pub(super) const WIRE_NORTH: Field = Field::words(Property::North, &["none", "up", "side"]);
pub(super) const WIRE_SOUTH: Field = Field::words(Property::South, &["none", "up", "side"]);
pub(super) const WIRE_WEST: Field = Field::words(Property::West, &["none", "up", "side"]);
