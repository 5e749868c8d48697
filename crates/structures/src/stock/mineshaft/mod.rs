//! Abandoned mineshafts: a room, and the corridors, crossings and stairs that branch from it.

mod blocks;

use worldloom_layers::BiomeSet;
use worldloom_levelsource::LargeFeature;
use worldloom_model::{Biome, BoundingBox, ChunkArea, Compound, DrawOrder, Height, PieceState, Scale, Tag, compound};

pub(super) use self::blocks::Timber;
use super::COVER;
use crate::shared::PieceCanvas;
use crate::start_rule::{Candidate, Chance, Roll};
use crate::{Canvas, Doorway, Facing, Frame, Layout, Site, StructureFeature, StructurePiece, StructureStart};

/// The length of one section of a corridor, which has one support.
const SECTION: i32 = 5;
/// The y at which the room is laid out, before the mineshaft is moved.
const ROOM_FLOOR: i32 = 50;
const MAX_DISTANCE: i32 = 80;

const MESAS: BiomeSet = BiomeSet::of(&[
    Biome::BADLANDS,
    Biome::WOODED_BADLANDS,
    Biome::BADLANDS_PLATEAU,
    Biome::ERODED_BADLANDS,
    Biome::MODIFIED_WOODED_BADLANDS_PLATEAU,
    Biome::MODIFIED_BADLANDS_PLATEAU,
]);

pub(crate) struct MineShaftFeature {
    pub(crate) roll: Roll,
    pub(crate) sea_level: i32,
}

impl StructureFeature for MineShaftFeature {
    fn id(&self) -> &str {
        "Mineshaft"
    }

    fn kinds(&self) -> Vec<&str> {
        vec!["mineshaft"]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        Chance { roll: self.roll, fade: 80, salt: 0 }.candidates(site.options.seed, area)
    }

    fn reach_beyond_edge(&self, site: &Site) -> u32 {
        if site.rules.mineshafts_beyond_edge { LargeFeature::RADIUS } else { 0 }
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let mut layout = Layout::new(site, candidate);
        let middle = layout.block(8, 0, 8);
        let is_mesa = || MESAS.contains(site.biomes.at(Scale::Block, middle.x, middle.z, Height::Surface));
        let timber = site.rules.mesa_mineshafts.then(|| if is_mesa() { Timber::DarkOak } else { Timber::Oak });
        grow(timber, &mut layout, |layout| {
            if timber == Some(Timber::DarkOak) {
                let BoundingBox { min, max } = layout.bounds();
                layout.lift(self.sea_level + 5 - max.y + (max.y - min.y + 1) / 2);
            } else {
                layout.sink_between(0, self.sea_level - COVER);
            }
        });
        Some(layout.finish("mineshaft"))
    }
}

#[derive(Clone, Debug)]
struct MineshaftPiece {
    part: Part,
    /// `None` before mineshafts had types.
    timber: Option<Timber>,
}

#[derive(Clone, Debug)]
enum Part {
    /// PARITY: up to Java 1.7 the room's `entrances` stay where they were laid out when the mineshaft sinks, and are
    /// dug there, at y 51 or so.
    Room {
        entrances: Vec<BoundingBox>,
    },
    Corridor {
        sections: i32,
        rails: bool,
        spiders: bool,
    },
    Crossing {
        facing: Facing,
        two_floors: bool,
    },
    Stairs,
}

fn max_depth(layout: &Layout) -> i32 {
    layout.site.rules.mineshaft_depth
}

/// Lays out the room and all that leads from it. `settle` moves it all to its height.
pub(super) fn grow(timber: Option<Timber>, layout: &mut Layout, settle: impl FnOnce(&mut Layout)) {
    let mut size = [8, 5, 8].map(|least| least + layout.random.next_int(6));
    if layout.site.rules.rooms_by_platform && layout.site.options.draw_order() == DrawOrder::Xbox {
        size.reverse();
    }
    let room = Frame::new(layout.block(2, ROOM_FLOOR, 2), Facing::South, size);
    layout.add_leaf(room, MineshaftPiece { part: Part::Room { entrances: Vec::new() }, timber });
    let mut entrances = dig_from_room(room, timber, layout);
    settle(layout);
    if layout.site.rules.entrances_sink {
        let lift = layout.pieces()[0].frame.bounds.min.y - ROOM_FLOOR;
        entrances.iter_mut().for_each(|entrance| *entrance = entrance.offset(0, lift, 0));
    }
    layout.replace_first(MineshaftPiece { part: Part::Room { entrances }, timber });
}

/// Digs from all four walls of the room, and returns the openings.
fn dig_from_room(room: Frame, timber: Option<Timber>, layout: &mut Layout) -> Vec<BoundingBox> {
    let [width, height, length] = room.size();
    let mut entrances = Vec::new();
    for (facing, wall) in
        [(Facing::North, width), (Facing::South, width), (Facing::West, length), (Facing::East, length)]
    {
        let mut along = 0;
        while along < wall {
            along += layout.random.next_int(wall);
            if along + 3 > wall {
                break;
            }
            let up = layout.random.next_int((height - 4).max(1)) + 1;
            if let Some(BoundingBox { mut min, mut max }) = dig(room.exit(facing, along, up), timber, layout) {
                let BoundingBox { min: low, max: high } = room.bounds;
                match facing {
                    Facing::North => (min.z, max.z) = (low.z, low.z + 1),
                    Facing::South => (min.z, max.z) = (high.z - 1, high.z),
                    Facing::West => (min.x, max.x) = (low.x, low.x + 1),
                    Facing::East => (min.x, max.x) = (high.x - 1, high.x),
                }
                entrances.push(BoundingBox::new(min, max));
            }
            along += 4;
        }
    }
    entrances
}

/// Adds a random piece at a doorway and then, depth first, all that it leads to. Returns the piece's box.
fn dig(doorway: Doorway, timber: Option<Timber>, layout: &mut Layout) -> Option<BoundingBox> {
    if doorway.depth > max_depth(layout) || !layout.is_near(doorway, MAX_DISTANCE) {
        return None;
    }
    let free = |layout: &Layout, frame| layout.obstacle(frame).is_none().then_some(frame);
    let (frame, part) = match layout.random.next_int(100) {
        80.. => {
            let two_floors = layout.random.one_in(4);
            let frame = free(layout, doorway.frame([1, 0], [5, if two_floors { 7 } else { 3 }, 5]))?;
            (Frame { facing: Facing::South, ..frame }, Part::Crossing { facing: doorway.facing, two_floors })
        }
        70.. => (free(layout, doorway.frame([0, 5], [3, 8, 9]))?, Part::Stairs),
        _ => {
            let most = layout.random.next_int(3) + 2;
            let frame = (1..=most).rev().find_map(|n| free(layout, doorway.frame([0, 0], [3, 3, n * SECTION])))?;
            let rails = layout.random.one_in(3);
            let spiders = !rails && layout.random.one_in(23);
            (frame, Part::Corridor { sections: frame.size()[2] / SECTION, rails, spiders })
        }
    };
    let piece = MineshaftPiece { part, timber };
    layout.add_leaf(frame, piece.clone());
    piece.add_children(frame, layout);
    Some(frame.bounds)
}

fn dig_from_corridor(at: Frame, timber: Option<Timber>, layout: &mut Layout) {
    let length = at.size()[2];
    let far_end = if at.facing.is_backward() { 0 } else { length - 4 };
    let turn = layout.random.next_int(4);
    let up = layout.random.next_int(3) - 1;
    let onward = match turn {
        2 => at.left(far_end, up),
        3 => at.right(far_end, up),
        _ => at.ahead(0, up),
    };
    dig(onward, timber, layout);
    if at.depth < max_depth(layout) - 1 {
        for along in (3..length - 3).step_by(SECTION as usize) {
            let branch = match layout.random.next_int(5) {
                0 => at.left(along, 0),
                1 => at.right(along, 0),
                _ => continue,
            };
            dig(Doorway { depth: branch.depth + 1, ..branch }, timber, layout);
        }
    }
}

impl StructurePiece for MineshaftPiece {
    fn id(&self) -> &str {
        match self.part {
            Part::Room { .. } => "MSRoom",
            Part::Corridor { .. } => "MSCorridor",
            Part::Crossing { .. } => "MSCrossing",
            Part::Stairs => "MSStairs",
        }
    }

    fn add_children(&self, at: Frame, layout: &mut Layout) {
        use Facing::{East, North, South, West};
        match self.part {
            Part::Room { .. } => {}
            Part::Corridor { .. } => dig_from_corridor(at, self.timber, layout),
            Part::Crossing { facing, two_floors } => {
                for side in [North, South, West, East].into_iter().filter(|side| *side != facing.opposite()) {
                    dig(at.exit(side, 1, 0), self.timber, layout);
                }
                for side in [North, West, East, South] {
                    if two_floors && layout.random.next_bool() {
                        dig(at.exit(side, 1, 4), self.timber, layout);
                    }
                }
            }
            Part::Stairs => {
                dig(at.ahead(0, 0), self.timber, layout);
            }
        }
    }

    fn build(&self, canvas: &mut Canvas) {
        if canvas.gives_way_to_liquid() {
            return;
        }
        if self.timber == Some(Timber::DarkOak) {
            canvas.build_in(blocks::in_dark_oak);
        }
        self.draw(canvas);
        match self.part {
            Part::Room { .. } => blocks::dirt_floor(canvas),
            Part::Corridor { sections, rails, spiders } => blocks::corridor(canvas, sections, rails, spiders),
            Part::Crossing { .. } => blocks::crossing(canvas),
            Part::Stairs => {}
        }
    }

    /// Digs the piece out. Its timber differs between releases.
    fn draw(&self, canvas: &mut dyn PieceCanvas) {
        match self.part {
            Part::Room { ref entrances } => blocks::dig_room(canvas, entrances),
            Part::Corridor { .. } => blocks::dig_corridor(canvas),
            Part::Crossing { two_floors, .. } => blocks::dig_crossing(canvas, two_floors),
            Part::Stairs => canvas.draw(&blocks::STAIRS, [0, 0, 0]),
        }
    }

    fn is_indivisible(&self) -> bool {
        matches!(self.part, Part::Corridor { spiders: true, .. })
    }

    fn state_tags(&self, state: &PieceState) -> Compound {
        if state.spawners.is_empty() {
            Compound::new()
        } else {
            compound! { "hps" => true }
        }
    }

    fn tags(&self) -> Compound {
        let mut tags = match self.part {
            Part::Room { ref entrances } => {
                let boxes = entrances.iter().map(|entrance| Tag::IntArray(entrance.to_array().to_vec()));
                compound! { "O" => -1, "Entrances" => boxes.collect::<Vec<_>>() }
            }
            Part::Corridor { sections, rails, spiders } => {
                compound! { "Num" => sections, "hr" => rails, "sc" => spiders, "hps" => false }
            }
            Part::Crossing { facing, two_floors } => compound! { "O" => -1, "D" => facing as i32, "tf" => two_floors },
            Part::Stairs => Compound::new(),
        };
        tags.extend(self.timber.map(|timber| ("MST".to_owned(), (timber as i32).into())));
        tags
    }
}
