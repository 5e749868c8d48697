//! The layout of an End city: a house, and the towers, bridges, houses and ship that grow from it.

use worldloom_gamedata::{Pose, Rotation};
use worldloom_model::BoundingBox;
use worldloom_noise::JavaRandom;

use crate::stock::templated::recorded_box;

const MAX_DEPTH: i32 = 8;
/// The group of a bridge's first piece while the bridge is being laid out, which the house at its end may not touch.
const BRIDGE_HEAD: i32 = -1;

/// One of the jar's templates of End cities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CityTemplate {
    pub(super) name: &'static str,
    size: [i32; 3],
}

const fn template(name: &'static str, size: [i32; 3]) -> CityTemplate {
    CityTemplate { name, size }
}

const BASE_FLOOR: CityTemplate = template("base_floor", [10, 4, 10]);
const BASE_ROOF: CityTemplate = template("base_roof", [12, 2, 12]);
const SECOND_FLOOR: CityTemplate = template("second_floor", [12, 8, 12]);
const SECOND_FLOOR_2: CityTemplate = template("second_floor_2", [12, 8, 12]);
const SECOND_ROOF: CityTemplate = template("second_roof", [14, 2, 14]);
const THIRD_FLOOR: CityTemplate = template("third_floor", [14, 8, 14]);
const THIRD_FLOOR_C: CityTemplate = template("third_floor_c", [14, 8, 14]);
const THIRD_ROOF: CityTemplate = template("third_roof", [16, 2, 16]);
const TOWER_BASE: CityTemplate = template("tower_base", [7, 7, 7]);
const TOWER_PIECE: CityTemplate = template("tower_piece", [7, 4, 7]);
const TOWER_TOP: CityTemplate = template("tower_top", [9, 5, 9]);
const FAT_TOWER_BASE: CityTemplate = template("fat_tower_base", [13, 4, 13]);
const FAT_TOWER_MIDDLE: CityTemplate = template("fat_tower_middle", [13, 8, 13]);
const FAT_TOWER_TOP: CityTemplate = template("fat_tower_top", [17, 6, 17]);
const BRIDGE_END: CityTemplate = template("bridge_end", [5, 6, 2]);
const BRIDGE_PIECE: CityTemplate = template("bridge_piece", [5, 6, 4]);
const STEEP_STAIRS: CityTemplate = template("bridge_steep_stairs", [5, 7, 4]);
const GENTLE_STAIRS: CityTemplate = template("bridge_gentle_stairs", [5, 7, 8]);
const SHIP: CityTemplate = template("ship", [13, 24, 29]);

/// Where a bridge may leave each side of a tower, with its turn.
type Landings = [([i32; 3], Rotation); 4];
const TOWER_LANDINGS: Landings = [
    ([1, -1, 0], Rotation::None),
    ([6, -1, 1], Rotation::Clockwise90),
    ([0, -1, 5], Rotation::Counterclockwise90),
    ([5, -1, 6], Rotation::Clockwise180),
];
const FAT_TOWER_LANDINGS: Landings = [
    ([4, -1, 0], Rotation::None),
    ([12, -1, 4], Rotation::Clockwise90),
    ([0, -1, 8], Rotation::Counterclockwise90),
    ([8, -1, 12], Rotation::Clockwise180),
];

/// One template of an End city.
#[derive(Clone, Copy, Debug)]
pub struct CityPiece {
    pub(super) template: CityTemplate,
    /// Where the template stands.
    pub pose: Pose,
    /// A random number that the pieces of one section share. A section may overlap the one that it grows from.
    pub group: i32,
}

impl CityPiece {
    /// The template's name up to Java 1.12.
    pub fn name(&self) -> &'static str {
        self.template.name
    }

    /// The box that the game's own template fills.
    pub fn bounds(&self) -> BoundingBox {
        self.pose.bounds(self.template.size)
    }

    /// The box that takes up room up to Java 1.12.
    pub(crate) fn recorded_box(&self) -> BoundingBox {
        recorded_box(self.pose, self.template.size)
    }

    /// Whether the piece's air replaces what is there. Upper floors overlap their neighbours, and leave it out.
    pub fn clears(&self) -> bool {
        ![SECOND_FLOOR, SECOND_FLOOR_2, SECOND_ROOF, THIRD_FLOOR, THIRD_FLOOR_C].contains(&self.template)
    }
}

/// The pieces of a section, and of those that have grown from it so far.
#[derive(Default)]
struct Section(Vec<CityPiece>);

impl Section {
    /// Adds a piece whose corner lies `at` in `parent`, turned by `turn` more than that.
    fn add_turned(&mut self, parent: CityPiece, at: [i32; 3], template: CityTemplate, turn: Rotation) -> CityPiece {
        let pose = Pose::new(parent.pose.pos(at), parent.pose.rotation.then(turn));
        let piece = CityPiece { template, pose, group: 0 };
        self.0.push(piece);
        piece
    }

    fn add(&mut self, parent: CityPiece, at: [i32; 3], template: CityTemplate) -> CityPiece {
        self.add_turned(parent, at, template, Rotation::None)
    }

    /// Adds storeys that each reach one block further out than the last, and lie so many blocks above it.
    fn stack(&mut self, floor: CityPiece, storeys: &[(i32, CityTemplate)]) -> CityPiece {
        storeys.iter().fold(floor, |below, &(up, template)| self.add(below, [-1, up, -1], template))
    }
}

#[derive(Clone, Copy)]
enum SectionKind {
    Tower,
    FatTower,
    Bridge,
    /// A house at the end of a bridge that has risen so far.
    House {
        rise: i32,
    },
}

struct Planner<'a> {
    random: &'a mut JavaRandom,
    bounds: &'a dyn Fn(&CityPiece) -> BoundingBox,
    is_sure_of_ship: bool,
    has_ship: bool,
}

/// The pieces of the city whose first floor has this pose, in the order in which they are built. `bounds` gives the
/// room that a piece takes up.
pub fn lay_out(pose: Pose, random: &mut JavaRandom, bounds: &dyn Fn(&CityPiece) -> BoundingBox) -> Vec<CityPiece> {
    lay_out_by(false, pose, random, bounds)
}

/// The same. A city that `is_sure_of_ship` moors one at the first bridge of its first tower, as the consoles' do.
///
/// Estimate: their three saved cities agree with this in the first house and tower, and the PS3's in the ship. The
/// order of a tower's bridges differs in all three.
pub(super) fn lay_out_by(
    is_sure_of_ship: bool,
    pose: Pose,
    random: &mut JavaRandom,
    bounds: &dyn Fn(&CityPiece) -> BoundingBox,
) -> Vec<CityPiece> {
    let floor = CityPiece { template: BASE_FLOOR, pose, group: 0 };
    let mut city = Section(vec![floor]);
    let roof = city.stack(floor, &[(0, SECOND_FLOOR), (4, THIRD_FLOOR), (8, THIRD_ROOF)]);
    Planner { random, bounds, is_sure_of_ship, has_ship: false }.grow(&mut city, SectionKind::Tower, roof, 1);
    city.0
}

impl Planner<'_> {
    /// Lays out a section on `parent`, and adds it to `onto` unless it runs into another. Returns whether it was added.
    fn grow(&mut self, onto: &mut Section, kind: SectionKind, parent: CityPiece, depth: i32) -> bool {
        if depth > MAX_DEPTH {
            return false;
        }
        let section = match kind {
            SectionKind::Tower => self.tower(parent, depth),
            SectionKind::FatTower => Some(self.fat_tower(parent, depth)),
            SectionKind::Bridge => self.bridge(parent, depth),
            SectionKind::House { rise } => Some(self.house(parent, rise, depth)),
        };
        let Some(Section(pieces)) = section else { return false };
        let group = self.random.next_i32();
        let is_blocked = |piece: &CityPiece| {
            let bounds = (self.bounds)(piece);
            onto.0
                .iter()
                .find(|other| (self.bounds)(other).intersects(bounds))
                .is_some_and(|other| other.group != parent.group)
        };
        let has_room = !pieces.iter().any(is_blocked);
        if has_room {
            onto.0.extend(pieces.into_iter().map(|piece| CityPiece { group, ..piece }));
        }
        has_room
    }

    fn owes_ship(&self) -> bool {
        self.is_sure_of_ship && !self.has_ship
    }

    fn house(&mut self, bridge: CityPiece, rise: i32, depth: i32) -> Section {
        let mut house = Section::default();
        let floor = house.add(bridge, [-3, rise + 1, -11], BASE_FLOOR);
        let storeys: &[_] = match self.random.next_int(3) {
            0 => &[(4, BASE_ROOF)],
            1 => &[(0, SECOND_FLOOR_2), (8, SECOND_ROOF)],
            _ => &[(0, SECOND_FLOOR_2), (4, THIRD_FLOOR_C), (8, THIRD_ROOF)],
        };
        let roof = house.stack(floor, storeys);
        if roof.template != BASE_ROOF {
            self.grow(&mut house, SectionKind::Tower, roof, depth + 1);
        }
        house
    }

    fn tower(&mut self, roof: CityPiece, depth: i32) -> Option<Section> {
        let mut tower = Section::default();
        let [x, z] = [(); 2].map(|()| 3 + self.random.next_int(2));
        let base = tower.add(roof, if self.is_sure_of_ship { [4, -3, 4] } else { [x, -3, z] }, TOWER_BASE);
        let mut top = tower.add(base, [0, 7, 0], TOWER_PIECE);
        let mut bridged = (!self.owes_ship() && self.random.one_in(3)).then_some(top);
        for left in (0..=self.random.next_int(3)).rev() {
            top = tower.add(top, [0, 4, 0], TOWER_PIECE);
            let has_bridges = if self.owes_ship() { bridged.is_none() } else { left > 0 && self.random.next_bool() };
            if has_bridges {
                bridged = Some(top);
            }
        }
        if let Some(storey) = bridged {
            self.bridges(&mut tower, storey, TOWER_LANDINGS, depth);
        } else if depth != MAX_DEPTH - 1 {
            return self.grow(&mut tower, SectionKind::FatTower, top, depth + 1).then_some(tower);
        }
        tower.add(top, [-1, 4, -1], TOWER_TOP);
        Some(tower)
    }

    fn fat_tower(&mut self, stem: CityPiece, depth: i32) -> Section {
        let mut tower = Section::default();
        let base = tower.add(stem, [-3, 4, -3], FAT_TOWER_BASE);
        let mut top = tower.add(base, [0, 4, 0], FAT_TOWER_MIDDLE);
        for _ in 0..2 {
            if self.random.one_in(3) {
                break;
            }
            top = tower.add(top, [0, 8, 0], FAT_TOWER_MIDDLE);
            self.bridges(&mut tower, top, FAT_TOWER_LANDINGS, depth);
        }
        tower.add(top, [-2, 8, -2], FAT_TOWER_TOP);
        tower
    }

    fn bridges(&mut self, tower: &mut Section, storey: CityPiece, mut landings: Landings, depth: i32) {
        if self.is_sure_of_ship {
            landings.reverse();
        }
        for (at, turn) in landings {
            if self.owes_ship() || self.random.next_bool() {
                let landing = tower.add_turned(storey, at, BRIDGE_END, turn);
                self.grow(tower, SectionKind::Bridge, landing, depth + 1);
            }
        }
    }

    fn bridge(&mut self, landing: CityPiece, depth: i32) -> Option<Section> {
        let mut bridge = Section::default();
        let spans = 1 + self.random.next_int(4);
        let mut last = bridge.add(landing, [0, 0, -4], BRIDGE_PIECE);
        bridge.0[0].group = BRIDGE_HEAD;
        let mut rise = 0;
        for _ in 0..spans {
            let span = match self.random.next_bool() {
                true => BRIDGE_PIECE,
                false if self.random.next_bool() => STEEP_STAIRS,
                false => GENTLE_STAIRS,
            };
            last = bridge.add(last, [0, rise, -span.size[2]], span);
            rise = if span == BRIDGE_PIECE { 0 } else { 4 };
        }
        // PARITY: the ship counts as built even if its bridge finds no room.
        if self.owes_ship() {
            bridge.add(last, [-5, rise, -48], SHIP);
            self.has_ship = true;
        } else if !self.has_ship && self.random.one_in(10 - depth) {
            let at = [-8 + self.random.next_int(8), rise, -70 + self.random.next_int(10)];
            bridge.add(last, at, SHIP);
            self.has_ship = true;
        } else if !self.grow(&mut bridge, SectionKind::House { rise }, last, depth + 1) {
            return None;
        }
        bridge.add_turned(last, [4, rise, 0], BRIDGE_END, Rotation::Clockwise180);
        Some(bridge)
    }
}
