//! Structures that are put together from pools of templates: villages, bastions, trial chambers and the like.

mod aliases;
mod assembly;
mod connector;
mod element;
mod pieces;
mod pools;

use std::sync::Arc;

use worldloom_gamedata::{Id, Json, Rotation};
use worldloom_model::{BlockPos, BoundingBox};
use worldloom_modern_features::{Draws, Fields, HeightmapKind, Heights};
use worldloom_modern_terrain::Heightmap;

use self::aliases::Alias;
use self::assembly::Assembly;
use self::element::LIQUID_SETTINGS;
use self::pieces::{JigsawPiece, Pieces};
use self::pools::Pools;
pub(crate) use self::pools::Shelf;
use crate::attempt::Attempt;
use crate::kind::{Kind, Layout};
use crate::library::{Library, Result};
use crate::versions::{RULES, Rules};

/// The game's limits: on the depth of a structure, on its distance from its middle, and on a dimension's height.
const MOST_DEPTH: i32 = 20;
const MOST_DISTANCE: i32 = 128;
const MOST_HEIGHT: i32 = 4064;

/// A structure of the type `jigsaw`.
struct Jigsaw {
    pools: Arc<Pools>,
    start_pool: Id,
    /// The name of the first piece's jigsaw block that is put on the chunk's corner.
    anchor: Option<Id>,
    start_height: Heights,
    /// The ground from which the start height is measured, if any.
    ground: Option<Heightmap>,
    /// The most steps from the first piece. One more is taken from the fallback pools.
    depth: i32,
    /// Whether a low piece is made tall enough for those that may stand inside it: `use_expansion_hack`.
    expands: bool,
    /// The farthest that a piece may lie from the middle: along x or z, and along y.
    distances: [i32; 2],
    /// The layers that stay free at the world's bottom and top.
    padding: Option<[i32; 2]>,
    aliases: Vec<Alias>,
    waterlogs: bool,
    rules: Rules,
}

pub(crate) fn read(json: &Json, library: &Library, shelf: &mut Shelf) -> Result<Box<dyn Kind>> {
    let start_pool = json.get("start_pool")?;
    let pools = shelf.pools(library)?.with_start(&start_pool, library)?;
    let ground = |it: Json| {
        Ok(match it.choice(&HeightmapKind::NAMED)? {
            HeightmapKind::OceanFloor | HeightmapKind::OceanFloorWg => Heightmap::OceanFloor,
            _ => Heightmap::WorldSurface,
        })
    };
    Ok(Box::new(Jigsaw {
        pools,
        start_pool: pools::name_of(&start_pool)?,
        anchor: json.optional("start_jigsaw_name").map(|it| it.id()).transpose()?,
        start_height: Heights::read(&json.get("start_height")?, &library.features)?,
        ground: json.optional("project_start_to_heightmap").map(ground).transpose()?,
        depth: json.whole("size", 0..=MOST_DEPTH)?,
        expands: json.flag("use_expansion_hack")?,
        distances: read_distances(&json.get("max_distance_from_center")?)?,
        padding: json.optional("dimension_padding").map(|it| read_padding(&it)).transpose()?,
        aliases: json.optional("pool_aliases").map_or(Ok(Vec::new()), |it| it.list(Alias::read))?,
        waterlogs: json.optional("liquid_settings").map_or(Ok(true), |it| it.choice(&LIQUID_SETTINGS))?,
        rules: *RULES.of(library.data.game()),
    }))
}

fn read_distances(json: &Json) -> Result<[i32; 2]> {
    if json.value.is_number() {
        return Ok([json.int(1..=MOST_DISTANCE)?; 2]);
    }
    Ok([json.whole("horizontal", 1..=MOST_DISTANCE)?, json.whole_or("vertical", MOST_HEIGHT, 1..=MOST_HEIGHT)?])
}

fn read_padding(json: &Json) -> Result<[i32; 2]> {
    if json.value.is_number() {
        return Ok([json.int(0..=MOST_HEIGHT)?; 2]);
    }
    Ok([json.whole_or("bottom", 0, 0..=MOST_HEIGHT)?, json.whole_or("top", 0, 0..=MOST_HEIGHT)?])
}

impl Jigsaw {
    /// The first piece, and the structure's middle, at which its biome is read.
    fn first_piece(&self, attempt: &mut Attempt, corner: BlockPos, pool: &Id) -> Option<(JigsawPiece, BlockPos)> {
        let rotation = Rotation::random(&mut attempt.random);
        let pool = self.pools.get(pool).or_else(|| self.pools.get(&self.start_pool))?;
        let element = (!pool.tickets.is_empty()).then(|| *attempt.random.pick(&pool.tickets))??;
        let outline = self.pools.element(element).outline();
        let [x, y, z] = match &self.anchor {
            Some(name) => {
                let mut order = Vec::new();
                outline.shuffle(&mut attempt.random, &mut order);
                order.iter().map(|&it| &outline.connectors[it]).find(|it| it.name == *name)?.turned(rotation).at
            }
            None => [0; 3],
        };
        let origin = corner.offset(-x, -y, -z);
        let BoundingBox { min, max } = outline.bounds(origin, rotation);
        // PARITY: halving rounds toward zero.
        let [middle_x, middle_z] = [(min.x + max.x) / 2, (min.z + max.z) / 2];
        let ground = self.ground.map_or(origin.y, |it| corner.y + attempt.first_free_y(middle_x, middle_z, it));
        let origin = origin.offset(0, ground - min.y - JigsawPiece::GROUND_LEVEL, 0);
        let piece = JigsawPiece::new(element, origin, rotation, outline.bounds(origin, rotation));
        Some((piece, BlockPos::new(middle_x, ground + y, middle_z)))
    }
}

impl Kind for Jigsaw {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        let corner = attempt.chunk.block(0, self.start_height.draw(&mut attempt.random), 0);
        let aliases = aliases::resolve(&self.aliases, attempt.terrain.seed(), corner);
        let (first, middle) = self.first_piece(attempt, corner, aliases.target(&self.start_pool))?;

        let [bottom, top] = self.padding.unwrap_or_default();
        let [lowest, highest] = [attempt.land.range().min_y + bottom, attempt.land.range().end_y() - 1 - top];
        let is_in_padding = self.padding.is_some() && (first.bounds.min.y < lowest || first.bounds.max.y > highest);
        // PARITY: with a size of 0 the game drops even the first piece.
        if self.depth == 0 || is_in_padding && self.rules.pads_first_piece || !attempt.suits(middle) {
            return None;
        }

        let [across, up] = self.distances;
        let mut room = BoundingBox::new(middle.offset(-across, -up, -across), middle.offset(across, up, across));
        if self.rules.keeps_within_world {
            room.min.y = room.min.y.max(lowest);
            room.max.y = room.max.y.min(highest);
        }
        let pieces = Assembly::new(self, &aliases, attempt).grow(first, room);
        Some(Box::new(Pieces { pools: self.pools.clone(), pieces, waterlogs: self.waterlogs }))
    }
}
