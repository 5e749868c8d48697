//! Structure sets: the chunks in which some structures are attempted, and their weights.

use worldloom_gamedata::{Id, Json};
use worldloom_modern_features::Fields;
use worldloom_structures::placement::{RandomSpread, Thinning};
use worldloom_structures::start_rule::{Grid, Rings};

use crate::library::{Biomes, Library, Result};

/// The game's own limit on a grid's spacing.
const MOST_SPACING: i32 = 4096;
/// The weights of a set must add up within an `i32`.
const MOST_WEIGHT: i32 = i32::MAX;

const THINNINGS: [(&str, Thinning); 4] = [
    ("default", Thinning::Salted),
    ("legacy_type_1", Thinning::Outpost),
    ("legacy_type_2", Thinning::Treasure),
    ("legacy_type_3", Thinning::Mineshaft),
];

pub(crate) enum Pattern {
    Spread(RandomSpread),
    /// Rings, and the biomes toward which each place on them is moved.
    Rings(Rings, Biomes),
}

/// One file of `worldgen/structure_set`.
pub(crate) struct Set {
    /// The number and the weight of each structure.
    pub(crate) members: Vec<(usize, i32)>,
    pub(crate) pattern: Pattern,
    pub(crate) salt: i32,
    pub(crate) thinning: Thinning,
    pub(crate) frequency: f32,
    /// Another set, and the number of chunks around its attempts in which this one makes none.
    pub(crate) exclusion: Option<(usize, u32)>,
}

/// The place among `names` of the one that `json` gives.
fn number(json: &Json, names: &[Id], what: &str) -> Result<usize> {
    let id = json.id()?;
    names.iter().position(|name| *name == id).ok_or_else(|| json.error(format!("no pack has the {what} {id}")))
}

impl Set {
    /// `structures` and `sets` are the names of all, by number.
    pub(crate) fn read(json: &Json, library: &Library, structures: &[Id], sets: &[Id]) -> Result<Self> {
        let mut total = 0;
        let members = json.get("structures")?.list(|it| {
            let weight = it.whole("weight", 1..=MOST_WEIGHT - total)?;
            total += weight;
            Ok((number(&it.get("structure")?, structures, "structure")?, weight))
        })?;
        let placement = json.get("placement")?;
        let salt = placement.whole("salt", 0..=i32::MAX)?;
        let exclusion = |zone: Json| {
            Ok((number(&zone.get("other_set")?, sets, "structure set")?, zone.whole("chunk_count", 1..=16)? as u32))
        };
        let thinning = placement.optional("frequency_reduction_method");
        Ok(Self {
            members,
            pattern: Pattern::read(&placement, library, salt)?,
            salt,
            thinning: thinning.map_or(Ok(Thinning::Salted), |it| it.choice(&THINNINGS))?,
            frequency: placement.optional("frequency").map_or(Ok(1.0), |it| it.within(0.0..=1.0))? as f32,
            exclusion: placement.optional("exclusion_zone").map(exclusion).transpose()?,
        })
    }
}

impl Pattern {
    fn read(json: &Json, library: &Library, salt: i32) -> Result<Self> {
        match json.kind()? {
            "random_spread" => {
                let spacing = json.whole("spacing", 1..=MOST_SPACING)?;
                let separation = json.whole("separation", 0..=spacing - 1)?;
                let types = [("linear", false), ("triangular", true)];
                Ok(Self::Spread(RandomSpread {
                    grid: Grid { spacing: spacing as u16, separation: separation as u16, salt: salt.into() },
                    triangular: json.optional("spread_type").map_or(Ok(false), |it| it.choice(&types))?,
                }))
            }
            "concentric_rings" => {
                let rings = Rings {
                    count: json.whole("count", 1..=4095)? as u16,
                    distance: json.whole("distance", 0..=1023)?.into(),
                    spread: json.whole("spread", 1..=1023)? as u16,
                };
                Ok(Self::Rings(rings, library.biomes(&json.get("preferred_biomes")?)?))
            }
            _ => Err(json.unknown("structure placement")),
        }
    }
}
