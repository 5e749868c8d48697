//! The properties of blocks, and the values that they take.

macro_rules! properties {
    ($($property:ident = $name:literal)+) => {
        /// A property of a block state, such as `facing`.
        #[allow(missing_docs)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Property { $($property),+ }

        impl Property {
            /// The property's name in the game.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$property => $name),+ }
            }

            /// The property of this name.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$property),)+
                    _ => None,
                }
            }
        }
    };
}

properties! {
    Age="age" Attached="attached" Attachment="attachment" Axis="axis" Berries="berries" Bites="bites" Bloom="bloom"
    Bottom="bottom" CanSummon="can_summon" Candles="candles" Charges="charges" Conditional="conditional"
    CopperGolemPose="copper_golem_pose" Cracked="cracked" Crafting="crafting" CreakingHeartState="creaking_heart_state"
    Delay="delay" Disarmed="disarmed" Distance="distance" Down="down" Drag="drag" Dusted="dusted" East="east"
    Eggs="eggs" Enabled="enabled" Extended="extended" Eye="eye" Face="face" Facing="facing" FlowerAmount="flower_amount"
    Half="half" Hanging="hanging" HasBook="has_book" HasBottle0="has_bottle_0" HasBottle1="has_bottle_1"
    HasBottle2="has_bottle_2" HasRecord="has_record" Hatch="hatch" Hinge="hinge" HoneyLevel="honey_level"
    Hydration="hydration" InWall="in_wall" Instrument="instrument" Inverted="inverted" Layers="layers" Leaves="leaves"
    Level="level" Lit="lit" Locked="locked" Mode="mode" Moisture="moisture" Natural="natural" North="north" Note="note"
    Occupied="occupied" Ominous="ominous" Open="open" Orientation="orientation" Part="part" Persistent="persistent"
    Pickles="pickles" PotentSulfurState="potent_sulfur_state" Power="power" Powered="powered" Rotation="rotation"
    SculkSensorPhase="sculk_sensor_phase" SegmentAmount="segment_amount" Shape="shape" Short="short"
    Shrieking="shrieking" SideChain="side_chain" SignalFire="signal_fire" Slot0Occupied="slot_0_occupied"
    Slot1Occupied="slot_1_occupied" Slot2Occupied="slot_2_occupied" Slot3Occupied="slot_3_occupied"
    Slot4Occupied="slot_4_occupied" Slot5Occupied="slot_5_occupied" Snowy="snowy" South="south" Stage="stage"
    Thickness="thickness" Tilt="tilt" Tip="tip" TrialSpawnerState="trial_spawner_state" Triggered="triggered"
    Type="type" Unstable="unstable" Up="up" VaultState="vault_state" VerticalDirection="vertical_direction"
    Waterlogged="waterlogged" West="west"
}

const NUMERALS: [&str; 26] = [
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20",
    "21", "22", "23", "24", "25",
];

/// One property as a block has it. A value is stored as a digit, which is 0 for the default.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) property: Property,
    /// The names of the values.
    words: &'static [&'static str],
    /// The number that the first word stands for.
    least: u16,
    /// The place of the default among the words.
    default: u16,
}

impl Field {
    pub(super) const fn flag(property: Property, default: bool) -> Self {
        Self { property, words: &["false", "true"], least: 0, default: default as u16 }
    }

    pub(super) const fn numbers(property: Property, [least, most]: [u16; 2], default: u16) -> Self {
        let words = NUMERALS.split_at(most as usize + 1).0.split_at(least as usize).1;
        Self { property, words, least, default: default - least }
    }

    /// The first word is the default.
    pub(super) const fn words(property: Property, words: &'static [&'static str]) -> Self {
        Self { property, words, least: 0, default: 0 }
    }

    /// The number of values.
    pub(super) const fn count(&self) -> u16 {
        self.words.len() as u16
    }

    #[inline]
    fn place(&self, digit: u16) -> u16 {
        let place = digit + self.default;
        if place < self.count() { place } else { place - self.count() }
    }

    #[inline]
    fn digit(&self, place: u16) -> u16 {
        if place < self.default { place + self.count() - self.default } else { place - self.default }
    }

    #[inline]
    pub(super) fn word(&self, digit: u16) -> &'static str {
        self.words[usize::from(self.place(digit))]
    }

    /// A flag counts as 0 or 1.
    #[inline]
    pub(super) fn number(&self, digit: u16) -> i32 {
        (self.least + self.place(digit)).into()
    }

    pub(super) fn digit_of_word(&self, word: &str) -> Option<u16> {
        Some(self.digit(self.words.iter().position(|it| *it == word)? as u16))
    }

    #[inline]
    pub(super) fn digit_of_number(&self, number: i32) -> Option<u16> {
        let place = u16::try_from(number).ok()?.checked_sub(self.least)?;
        (place < self.count()).then(|| self.digit(place))
    }
}
