//! Villages: a well, the roads that lead from it, and the houses along them.

mod houses;
mod plans;
mod roads;
mod style;

use worldloom_layers::all_biomes_among;
use worldloom_model::{Block, BoundingBox, ChunkArea, Compound, Height, PieceState, Scale, compound};

use self::houses::{House, HouseKind};
use self::style::{Material, VillageStyle};
use super::MAX_DISTANCE;
use crate::piece::flags_and_ground;
use crate::start_rule::{Candidate, Grid};
use crate::{
    Canvas, Doorway, Drawn, Facing, Frame, Layout, PieceWeight, Site, StructureFeature, StructurePiece, StructureStart,
};

/// Each kind of house with its weight, and the least and the most that its random limit can be. Those two are each a
/// base number, and what each step of the village's size adds to it.
const HOUSES: [(HouseKind, i32, [i32; 2], [i32; 2]); 9] = [
    (HouseKind::Cottage, 4, [2, 1], [4, 2]),
    (HouseKind::Church, 20, [0, 1], [1, 1]),
    (HouseKind::Library, 20, [0, 1], [2, 1]),
    (HouseKind::Hut, 3, [2, 1], [5, 3]),
    (HouseKind::Butcher, 15, [0, 1], [2, 1]),
    (HouseKind::DoubleFarm, 3, [1, 1], [4, 1]),
    (HouseKind::Farm, 3, [2, 1], [4, 2]),
    (HouseKind::Smithy, 15, [0, 0], [1, 1]),
    (HouseKind::LargeHouse, 8, [0, 1], [3, 2]),
];

pub(crate) struct VillageFeature {
    pub(crate) spacing: u16,
    /// The village's size: 0, or by default 1 in a superflat world.
    pub(crate) size: i32,
    pub(crate) sea_level: i32,
}

impl StructureFeature for VillageFeature {
    fn id(&self) -> &str {
        "Village"
    }

    fn kinds(&self) -> Vec<&str> {
        vec!["village"]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        Grid { spacing: self.spacing, separation: 8, salt: 10_387_312 }.candidates(site.options.seed, area)
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let mut layout = Layout::new(site, candidate);
        let (middle, corner) = (layout.block(8, 0, 8), layout.block(2, 64, 2));
        if !all_biomes_among(&*site.biomes, middle.x, middle.z, 0, site.rules.village_biomes) {
            return None;
        }
        let limits = HOUSES.map(|(_, _, least, most)| {
            let [least, most] = [least, most].map(|[base, step]| base + step * self.size);
            least + layout.random.next_int(most - least + 1)
        });
        let rules = site.rules;
        let biome = site.biomes.at(Scale::Block, corner.x, corner.z, Height::Surface);
        let well = Frame::new(corner, layout.random_facing(), [6, 15, 6]);
        let style = VillageStyle {
            rules,
            material: Material::of(rules, biome),
            has_zombies: rules.village_styles && layout.random.one_in(50),
            lowest: super::lowest_ground(&site.options, self.sea_level) - i32::from(rules.village_styles),
            sea_level: self.sea_level,
        };
        let material = if rules.sandstone_wells { style.material } else { Material::Oak };
        layout.add(well, Well { town: VillageLimits { limits, style }, style: VillageStyle { material, ..style } });
        layout.grow();

        let mut start = layout.finish("village");
        start.valid = Some(start.pieces.iter().filter(|placed| placed.piece.id() != Road::ID).count() > 2);
        Some(start)
    }
}

/// A village's limit on each kind of house, and its style.
#[derive(Clone, Copy, Debug)]
struct VillageLimits {
    limits: [i32; HOUSES.len()],
    style: VillageStyle,
}

impl VillageLimits {
    fn add_road(self, doorway: Doorway, layout: &mut Layout) {
        if !layout.is_near(doorway, MAX_DISTANCE) {
            return;
        }
        // PARITY: roads are meant to stop at a depth of 3, but the game never counts them.
        let doorway = Doorway { depth: 0, ..doorway };
        let longest = 3 + layout.random.next_int(3);
        let frame =
            (1..=longest).rev().map(|n| doorway.frame([0, 0], [3, 3, 7 * n])).find(|frame| layout.has_room(*frame));
        if let Some(frame) =
            frame.filter(|frame| !layout.site.rules.roads_keep_to_biomes || suits(layout.site, frame.bounds))
        {
            layout.add(frame, Road { town: self, length: frame.size()[2] });
        }
    }

    /// Adds a house, or a lamp where none fits. Returns its longer side.
    fn add_house(self, doorway: Doorway, layout: &mut Layout) -> Option<i32> {
        if !layout.is_near(doorway, MAX_DISTANCE) {
            return None;
        }
        let make = |layout: &mut Layout, kind: HouseKind| {
            let frame = Some(doorway.frame([0, 0], kind.size())).filter(|frame| layout.has_room(*frame))?;
            let (BoundingBox { min, max }, margin) = (frame.bounds, layout.site.rules.house_edge_margin);
            let yard = BoundingBox::new(min.offset(-margin, 0, -margin), max.offset(margin, 0, margin));
            layout.site.holds(yard).then(|| (frame, House::draw(kind, self.style, layout)))
        };
        let table: [_; HOUSES.len()] = std::array::from_fn(|row| {
            let (kind, weight, ..) = HOUSES[row];
            PieceWeight::new(kind.id(), kind, weight, Some(self.limits[row]))
        });
        let (frame, house) = match layout.draw(&table, doorway.depth, make) {
            Drawn::Made(made) => made,
            Drawn::NoneFits => make(layout, HouseKind::Lamp)?,
            Drawn::Finished => return None,
        };
        // PARITY: a house that the biomes refuse still counts against its limit.
        (!layout.site.rules.houses_keep_to_biomes || suits(layout.site, frame.bounds)).then(|| {
            layout.add_leaf(frame, house);
            frame.size()[0].max(frame.size()[2])
        })
    }
}

/// Whether a piece has only the biomes of villages about it.
fn suits(site: &Site, BoundingBox { min, max }: BoundingBox) -> bool {
    let radius = (max.x - min.x).max(max.z - min.z) / 2 + 4;
    let biomes = site.rules.village_biomes;
    all_biomes_among(&*site.biomes, (min.x + max.x) / 2, (min.z + max.z) / 2, radius as u32, biomes)
}

#[derive(Debug)]
struct Well {
    town: VillageLimits,
    /// PARITY: from Java 1.6.3 to 1.7 a desert village's well is of cobblestone.
    style: VillageStyle,
}

impl StructurePiece for Well {
    fn id(&self) -> &str {
        "ViStart"
    }

    fn add_children(&self, at: Frame, layout: &mut Layout) {
        for side in [Facing::West, Facing::East, Facing::North, Facing::South] {
            self.town.add_road(at.exit(side, 1, 10), layout);
        }
    }

    fn build(&self, canvas: &mut Canvas) {
        self.style.apply(canvas);
        canvas.stand_on_ground(11, self.style.lowest);
        canvas.draw(&plans::WELL, [0, 0, 0]);
        self.style.apply_keeping(canvas, canvas.rules.cobbled_wells);
        let ring = if canvas.rules.village_styles { Block::COBBLESTONE } else { Block::GRAVEL };
        for (from, to) in [([0, 0], [5, 0]), ([0, 5], [5, 5]), ([0, 1], [0, 4]), ([5, 1], [5, 4])] {
            canvas.fill([from[0], 11, from[1]], [to[0], 11, to[1]], ring);
            canvas.clear_above(from, to, 12);
        }
    }

    fn is_indivisible(&self) -> bool {
        true
    }

    fn state_tags(&self, state: &PieceState) -> Compound {
        flags_and_ground(state)
    }

    fn tags(&self) -> Compound {
        self.style.tags(Compound::new())
    }
}

#[derive(Debug)]
struct Road {
    town: VillageLimits,
    length: i32,
}

impl Road {
    const ID: &str = "ViSR";
}

impl StructurePiece for Road {
    fn id(&self) -> &str {
        Self::ID
    }

    fn add_children(&self, at: Frame, layout: &mut Layout) {
        let mut settled = false;
        for side in [Frame::left, Frame::right] {
            let mut along = layout.random.next_int(5);
            while along < self.length - 8 {
                if let Some(taken) = self.town.add_house(side(&at, along, 0), layout) {
                    along += taken;
                    settled = true;
                }
                along += 2 + layout.random.next_int(5);
            }
        }
        let far_end = if at.facing.is_backward() { 0 } else { self.length - 3 };
        for side in [Frame::left, Frame::right] {
            if settled && !layout.random.one_in(3) {
                self.town.add_road(side(&at, far_end, 0), layout);
            }
        }
    }

    fn build(&self, canvas: &mut Canvas) {
        roads::pave(canvas, self.town.style);
    }

    fn tags(&self) -> Compound {
        self.town.style.tags(compound! { "Length" => self.length })
    }
}
