//! Strongholds: a spiral stair, and the maze that grows from it until it has a portal room.

mod plans;
mod rooms;

use std::f64::consts::TAU;
use std::sync::OnceLock;

use worldloom_layers::find_biome_position;
use worldloom_model::{BlockKind, BlockPos, ChunkArea, ChunkPos, Compound, Height, Scale, WorldType, compound};
use worldloom_noise::JavaRandom;

use super::{COVER, StartChunks, TOO_DEEP};
use crate::layout::centre;
use crate::rules::StructureRules;
use crate::shared::PieceCanvas;
use crate::start_rule::{Candidate, Rings, console_stronghold};
use crate::{
    Canvas, Doorway, Drawn, Frame, Layout, PieceWeight, PlacedPiece, Site, StructureFeature, StructurePiece,
    StructureStart,
};

/// How far the search for a biome that suits one goes, in blocks.
const SEARCH: i32 = 112;
const MAX_DEPTH: i32 = 51;
/// A limit on the layouts that are tried, since a finite world's edge may leave no room for a portal.
pub(super) const MAX_TRIES: usize = 1000;

/// The rooms that a release draws from.
fn room_table(rules: &StructureRules) -> Vec<PieceWeight<RoomKind>> {
    let mut rooms = vec![
        PieceWeight::new("straight", RoomKind::Straight, 40, None),
        PieceWeight::new("prison", RoomKind::Prison, 5, Some(5)),
        PieceWeight::new("left turn", RoomKind::Turn { right: false }, 20, None),
        PieceWeight::new("right turn", RoomKind::Turn { right: rules.right_turns }, 20, None),
        PieceWeight::new("hall", RoomKind::Hall, 10, Some(6)),
        PieceWeight::new("straight stairs", RoomKind::StraightStairs, 5, Some(rules.stronghold_stairs)),
        PieceWeight::new("spiral stairs", RoomKind::SpiralStairs, 5, Some(rules.stronghold_stairs)),
        PieceWeight::new("five ways", RoomKind::FiveWays, 5, Some(4)),
        PieceWeight::new("altar", RoomKind::Altar, 5, Some(4)),
        PieceWeight {
            min_depth: 5,
            ..PieceWeight::new("library", RoomKind::Library, 10, Some(rules.stronghold_libraries))
        },
        PieceWeight { min_depth: 6, ..PieceWeight::new("portal", RoomKind::Portal, 20, Some(1)) },
    ];
    rooms.retain(|row| rules.since_java_1_0 || !matches!(row.kind, RoomKind::Altar | RoomKind::Portal));
    rooms
}

pub(crate) struct StrongholdFeature {
    pub(crate) starts: StartChunks,
    pub(crate) sea_level: i32,
}

impl StrongholdFeature {
    /// The strongholds of a release up to Java 1.6, or of an old console.
    pub(crate) fn on_rings(rings: Rings, sea_level: i32) -> Self {
        let kept = OnceLock::new();
        let starts: StartChunks = Box::new(move |site, area| {
            let chunks = kept.get_or_init(|| Self::find_chunks(rings, site));
            chunks.iter().copied().filter(|chunk| area.contains(*chunk)).collect()
        });
        Self { starts, sea_level }
    }

    fn find_chunks(rings: Rings, site: &Site) -> Vec<ChunkPos> {
        let console = site.rules.fits_finite_world;
        let biomes = site.rules.stronghold_biomes;
        let search = |chunk: ChunkPos, random: &mut JavaRandom| {
            let BlockPos { x, z, .. } = chunk.block(8, 0, 8);
            let (x, z) = if site.options.world_type == WorldType::Flat {
                let mut near = |at| at - SEARCH + random.next_int(2 * SEARCH + 1);
                biomes.contains(site.biomes.at(Scale::Quart, 0, 0, Height::Surface)).then(|| (near(x), near(z)))?
            } else {
                find_biome_position(&*site.biomes, x, z, SEARCH as u32, biomes, random)?
            };
            Some(BlockPos::new(x, 0, z).chunk())
        };
        let mut chunks = match site.land {
            Some(land) if console => vec![console_stronghold(site.options.seed, land.width, TAU, search)],
            _ => rings.chunks(site.options.seed, search),
        };
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }
}

impl StructureFeature for StrongholdFeature {
    fn id(&self) -> &str {
        "Stronghold"
    }

    fn kinds(&self) -> Vec<&str> {
        vec!["stronghold"]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        super::candidates(&self.starts, site, area)
    }

    fn lay_out(&self, site: &Site, mut candidate: Candidate) -> Option<StructureStart> {
        let needs_portal = site.rules.since_java_1_0;
        (0..MAX_TRIES).find_map(|_| {
            let mut layout = Layout::new(site, candidate.clone());
            grow(&mut layout);
            layout.sink_between(0, self.sea_level - COVER);
            candidate.random = layout.random.clone();

            let mut start = layout.finish("stronghold");
            let portal = portal_room(&start.pieces).map(|place| start.pieces[place].frame.bounds);
            start.landmark = portal.map_or(start.landmark, centre);
            (portal.is_some() || !needs_portal).then_some(start)
        })
    }
}

/// The place of the portal room among a stronghold's pieces.
pub(crate) fn portal_room(pieces: &[PlacedPiece]) -> Option<usize> {
    pieces.iter().position(|placed| placed.piece.id() == "SHPR")
}

/// Lays out one try at a stronghold from its stair, which may find no room for a portal.
pub(super) fn grow(layout: &mut Layout) {
    let stairs = Frame::new(layout.block(2, 64, 2), layout.random_facing(), [5, 11, 5]);
    layout.add(stairs, StrongholdPiece { room: Room::SpiralStairs { first: true }, door: Door::Opening });
    layout.grow();
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RoomKind {
    Straight,
    Prison,
    Turn { right: bool },
    Hall,
    StraightStairs,
    SpiralStairs,
    FiveWays,
    Altar,
    Library,
    Portal,
}

#[derive(Clone, Copy, Debug)]
enum Room {
    Straight {
        left: bool,
        right: bool,
    },
    Prison,
    Turn {
        right: bool,
    },
    /// `furnishing` 0 has a pillar, 1 a fountain and 2 a loft; 3 and 4 are empty.
    Hall {
        furnishing: i32,
    },
    StraightStairs,
    SpiralStairs {
        first: bool,
    },
    /// The side exits are left low, left high, right low and right high.
    FiveWays {
        exits: [bool; 4],
    },
    Altar,
    Library {
        tall: bool,
    },
    Portal,
    /// A stub that closes the gap to another piece.
    Filler {
        length: i32,
    },
}

#[derive(Clone, Copy, Debug)]
enum Door {
    Opening,
    Wood,
    Grates,
    Iron,
}

#[derive(Clone, Copy, Debug)]
struct StrongholdPiece {
    room: Room,
    door: Door,
}

/// A room of this kind at a doorway, with its details picked at random, if it fits.
fn make(kind: RoomKind, doorway: Doorway, layout: &mut Layout) -> Option<(Frame, StrongholdPiece)> {
    let fit = |entrance, size| {
        Some(doorway.frame(entrance, size)).filter(|frame| frame.bounds.min.y > TOO_DEEP && layout.has_room(*frame))
    };
    let frame = match kind {
        RoomKind::Straight | RoomKind::Altar => fit([1, 1], [5, 5, 7]),
        RoomKind::Prison => fit([1, 1], [9, 5, 11]),
        RoomKind::Turn { .. } => fit([1, 1], [5, 5, 5]),
        RoomKind::Hall => fit([4, 1], [11, 7, 11]),
        RoomKind::StraightStairs => fit([1, 7], [5, 11, 8]),
        RoomKind::SpiralStairs => fit([1, 7], [5, 11, 5]),
        RoomKind::FiveWays => fit([4, 3], [10, 9, 11]),
        RoomKind::Library => fit([4, 1], [14, 11, 15]).or_else(|| fit([4, 1], [14, 6, 15])),
        RoomKind::Portal => fit([4, 1], [11, 8, 16]),
    }?;
    let random = &mut layout.random;
    let doors = [Door::Opening, Door::Opening, Door::Wood, Door::Grates, Door::Iron];
    let draw_door = |random: &mut JavaRandom| match kind {
        RoomKind::Portal => Door::Opening,
        _ => doors[random.next_int(5) as usize],
    };
    let is_door_last = layout.site.rules.doors_last && matches!(kind, RoomKind::Straight | RoomKind::Hall);
    let early_door = (!is_door_last).then(|| draw_door(random));
    let room = match kind {
        RoomKind::Straight => Room::Straight { left: random.one_in(2), right: random.one_in(2) },
        RoomKind::Prison => Room::Prison,
        RoomKind::Turn { right } => Room::Turn { right },
        RoomKind::Hall => Room::Hall { furnishing: random.next_int(5) },
        RoomKind::StraightStairs => Room::StraightStairs,
        RoomKind::SpiralStairs => Room::SpiralStairs { first: false },
        RoomKind::FiveWays => {
            let even = layout.site.rules.even_exits;
            let exit = |place| if place < 3 || even { random.next_bool() } else { !random.one_in(3) };
            Room::FiveWays { exits: std::array::from_fn(exit) }
        }
        RoomKind::Altar => Room::Altar,
        RoomKind::Library => Room::Library { tall: frame.size()[1] > 6 },
        RoomKind::Portal => Room::Portal,
    };
    Some((frame, StrongholdPiece { room, door: early_door.unwrap_or_else(|| draw_door(random)) }))
}

/// A stub that runs one block into the wall of a piece on the same level.
fn filler(doorway: Doorway, layout: &Layout) -> Option<(Frame, StrongholdPiece)> {
    let stub = |length| doorway.frame([1, 1], [5, 5, length]);
    let other = layout.obstacle(stub(4)).filter(|other| other.min.y == stub(4).bounds.min.y && other.min.y > 1)?;
    let length =
        (layout.site.rules.shortest_filler..=3).rev().find(|length| !other.intersects(stub(length - 1).bounds))?;
    Some((stub(length), StrongholdPiece { room: Room::Filler { length }, door: Door::Opening }))
}

fn extend(doorway: Doorway, layout: &mut Layout) {
    if doorway.depth > MAX_DEPTH || !layout.is_near(doorway, layout.site.rules.stronghold_reach) {
        return;
    }
    let table = room_table(layout.site.rules);
    let made = match layout.draw(&table, doorway.depth, |layout, kind| make(kind, doorway, layout)) {
        Drawn::Made(made) => Some(made),
        Drawn::NoneFits => filler(doorway, layout),
        Drawn::Finished => None,
    };
    if let Some((frame, piece)) = made {
        layout.add(frame, piece);
    }
}

impl StructurePiece for StrongholdPiece {
    fn id(&self) -> &str {
        match self.room {
            Room::Straight { .. } => "SHS",
            Room::Prison => "SHPH",
            Room::Turn { right: false } => "SHLT",
            Room::Turn { right: true } => "SHRT",
            Room::Hall { .. } => "SHRC",
            Room::StraightStairs => "SHSSD",
            Room::SpiralStairs { first: true } => "SHStart",
            Room::SpiralStairs { first: false } => "SHSD",
            Room::FiveWays { .. } => "SH5C",
            Room::Altar => "SHCC",
            Room::Library { .. } => "SHLi",
            Room::Portal => "SHPR",
            Room::Filler { .. } => "SHFC",
        }
    }

    fn add_children(&self, at: Frame, layout: &mut Layout) {
        let open = |exits: &[(bool, Doorway)]| exits.iter().filter(|(open, _)| *open).map(|(_, exit)| *exit).collect();
        let exits: Vec<Doorway> = match self.room {
            Room::SpiralStairs { first: true } if layout.site.rules.since_java_1_0 => {
                match make(RoomKind::FiveWays, at.ahead(1, 1), layout) {
                    Some((frame, piece)) => return layout.add(frame, piece),
                    None => vec![at.ahead(1, 1)],
                }
            }
            Room::Prison | Room::StraightStairs | Room::SpiralStairs { .. } | Room::Altar => vec![at.ahead(1, 1)],
            Room::Straight { left, right } => {
                open(&[(true, at.ahead(1, 1)), (left, at.left(2, 1)), (right, at.right(2, 1))])
            }
            Room::Turn { right } => {
                vec![if rooms::turns_to_plan_left(at) != right { at.left(1, 1) } else { at.right(1, 1) }]
            }
            Room::Hall { .. } => vec![at.ahead(4, 1), at.left(4, 1), at.right(4, 1)],
            Room::FiveWays { exits } => {
                // PARITY: the game mirrors the heights where it means to mirror the distances.
                let [low, high] = if at.facing.is_backward() { [5, 3] } else { [3, 5] };
                let sides = [at.left(1, low), at.left(7, high), at.right(1, low), at.right(7, high)];
                open(&[(true, at.ahead(5, 1))].into_iter().chain(exits.into_iter().zip(sides)).collect::<Vec<_>>())
            }
            Room::Library { .. } | Room::Portal | Room::Filler { .. } => Vec::new(),
        };
        exits.into_iter().for_each(|exit| extend(exit, layout));
    }

    fn build(&self, canvas: &mut Canvas) {
        if !matches!(self.room, Room::Portal) && canvas.gives_way_to_liquid() {
            return;
        }
        if canvas.rules.upright_stronghold_torches {
            canvas.build_in(|block| if block.kind() == BlockKind::TORCH { plans::STANDING_TORCH } else { block });
        }
        self.draw(canvas);
    }

    fn draw(&self, canvas: &mut dyn PieceCanvas) {
        rooms::build(canvas, self.room, self.door);
    }

    fn tags(&self) -> Compound {
        let mut tags = match self.room {
            Room::Straight { left, right } => compound! { "Left" => left, "Right" => right },
            Room::Hall { furnishing } => compound! { "Type" => furnishing },
            Room::SpiralStairs { first } => compound! { "Source" => first },
            Room::FiveWays { exits } => compound! {
                "leftLow" => exits[0], "leftHigh" => exits[1], "rightLow" => exits[2], "rightHigh" => exits[3],
            },
            Room::Altar => compound! { "Chest" => false },
            Room::Library { tall } => compound! { "Tall" => tall },
            Room::Portal => compound! { "Mob" => false },
            Room::Filler { length } => compound! { "Steps" => length },
            Room::Prison | Room::Turn { .. } | Room::StraightStairs => Compound::new(),
        };
        tags.extend(compound! { "EntryDoor" => ["OPENING", "WOOD_DOOR", "GRATES", "IRON_DOOR"][self.door as usize] });
        tags
    }
}
