//! Tests of the blocks around a position: the game's block predicates.

use worldloom_gamedata::Json;
use worldloom_model::BlockPos;

use crate::blocks::{Fluid, State, StateSet};
use crate::direction::Direction;
use crate::lexicon::{Fields, Lexicon, Result};
use crate::region::Region;

#[derive(Clone)]
pub(crate) enum Predicate {
    True,
    /// Most predicates come down to whether the block at an offset is in a set.
    Among([i32; 3], StateSet),
    Survives([i32; 3], State),
    InWorld([i32; 3]),
    Not(Box<Self>),
    Any(Vec<Self>),
    All(Vec<Self>),
}

pub(crate) fn read_direction(json: &Json) -> Result<Direction> {
    json.choice(&Direction::ALL.map(|direction| (direction.name(), direction)))
}

fn read_fluids(json: &Json) -> Result<Vec<Fluid>> {
    match json.value.as_str().and_then(|name| name.strip_prefix('#')).map(|name| name.trim_start_matches("minecraft:"))
    {
        Some("water") => Ok(vec![Fluid::Water, Fluid::FlowingWater]),
        Some("lava") => Ok(vec![Fluid::Lava, Fluid::FlowingLava]),
        Some(_) => Err(json.error("of the tags of fluids, Worldloom knows only #minecraft:water and #minecraft:lava")),
        None => json.one_or_list(|it| {
            let name = it.id()?;
            Fluid::named(name.as_str()).ok_or_else(|| it.error(format!("{name} is not a fluid of the game")))
        }),
    }
}

impl Predicate {
    /// Reads one field of an object.
    pub(crate) fn field(json: &Json, name: &str, lexicon: &Lexicon) -> Result<Self> {
        Self::read(&json.get(name)?, lexicon)
    }

    /// Reads a field that older releases lack, having had these blocks in their code.
    pub(crate) fn field_or(json: &Json, name: &str, blocks: StateSet, lexicon: &Lexicon) -> Result<Self> {
        json.optional(name).map_or(Ok(Self::among(blocks)), |it| Self::read(&it, lexicon))
    }

    pub(crate) fn among(blocks: StateSet) -> Self {
        Self::Among([0; 3], blocks)
    }

    pub(crate) fn read(json: &Json, lexicon: &Lexicon) -> Result<Self> {
        let offset = json.optional("offset").map_or(Ok([0; 3]), |it| it.triple(16))?;
        let parts = || json.get("predicates")?.list(|it| Self::read(it, lexicon));
        let states = match json.kind()? {
            "matching_blocks" => lexicon.blocks(&json.get("blocks")?)?,
            "matching_block_tag" => lexicon.tag(&json.get("tag")?)?,
            "matching_fluids" => {
                let fluids = read_fluids(&json.get("fluids")?)?;
                StateSet::matching(|state| fluids.contains(&state.fluid()))
            }
            "has_sturdy_face" => {
                let face = read_direction(&json.get("direction")?)?;
                StateSet::matching(|state| state.is_sturdy(face))
            }
            "solid" => StateSet::matching(State::is_solid),
            "replaceable" => StateSet::matching(State::is_replaceable),
            "would_survive" => return Ok(Self::Survives(offset, lexicon.state(&json.get("state")?)?)),
            "inside_world_bounds" => return Ok(Self::InWorld(offset)),
            // No entity is in the way while the world is made.
            "true" | "unobstructed" => return Ok(Self::True),
            "not" => return Ok(Self::field(json, "predicate", lexicon)?.negated()),
            "all_of" => return Ok(Self::All(parts()?)),
            "any_of" => return Ok(parts()?.into_iter().reduce(Self::or).unwrap_or(Self::Any(Vec::new()))),
            _ => return Err(json.unknown("block predicate")),
        };
        Ok(Self::Among(offset, states))
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Among(offset, states) => Self::Among(offset, states.complement()),
            other => Self::Not(Box::new(other)),
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Among(here, these), Self::Among(there, those)) if here == there => {
                Self::Among(here, these.union(&those))
            }
            (Self::Any(mut parts), other) => {
                parts.push(other);
                Self::Any(parts)
            }
            (first, second) => Self::Any(vec![first, second]),
        }
    }

    #[inline]
    pub(crate) fn test(&self, region: &Region, pos: BlockPos) -> bool {
        match self {
            Self::Among([x, y, z], states) => states.contains(region.get(pos.offset(*x, *y, *z))),
            _ => self.test_rarer(region, pos),
        }
    }

    fn test_rarer(&self, region: &Region, pos: BlockPos) -> bool {
        match self {
            Self::True => true,
            Self::Among(..) => self.test(region, pos),
            Self::Survives([x, y, z], state) => region.can_survive(*state, pos.offset(*x, *y, *z)),
            Self::InWorld([_, y, _]) => region.range().contains(pos.y + y),
            Self::Not(part) => !part.test(region, pos),
            Self::Any(parts) => parts.iter().any(|part| part.test(region, pos)),
            Self::All(parts) => parts.iter().all(|part| part.test(region, pos)),
        }
    }
}
