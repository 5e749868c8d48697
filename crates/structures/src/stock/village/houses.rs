//! The houses, farms and lamps along a village's roads.

use worldloom_model::{Block, Compound, PieceState, compound};

use super::{VillageStyle, plans};
use crate::piece::flags_and_ground;
use crate::stock::loot;
use crate::{Canvas, Layout, StructurePiece};

const DOOR: Block = Block::WOODEN_DOOR.with_data(1);

const FARMER: i32 = 0;
const LIBRARIAN: i32 = 1;
const PRIEST: i32 = 2;
const SMITH: i32 = 3;
const BUTCHER: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HouseKind {
    Cottage,
    Church,
    Library,
    Hut,
    Butcher,
    DoubleFarm,
    Farm,
    Smithy,
    LargeHouse,
    Lamp,
}

impl HouseKind {
    const fn id_and_size(self) -> (&'static str, [i32; 3]) {
        match self {
            Self::Cottage => ("ViSH", [5, 6, 5]),
            Self::Church => ("ViST", [5, 12, 9]),
            Self::Library => ("ViBH", [9, 9, 6]),
            Self::Hut => ("ViSmH", [4, 6, 5]),
            Self::Butcher => ("ViPH", [9, 7, 11]),
            Self::DoubleFarm => ("ViDF", [13, 4, 9]),
            Self::Farm => ("ViF", [7, 4, 9]),
            Self::Smithy => ("ViS", [10, 6, 7]),
            Self::LargeHouse => ("ViTRH", [9, 7, 12]),
            Self::Lamp => ("ViL", [3, 4, 2]),
        }
    }

    pub(super) const fn id(self) -> &'static str {
        self.id_and_size().0
    }

    pub(super) const fn size(self) -> [i32; 3] {
        self.id_and_size().1
    }
}

#[derive(Debug)]
pub(super) struct House {
    kind: HouseKind,
    style: VillageStyle,
    /// A cottage's roof terrace, or a hut's low roof.
    variant: bool,
    /// The x of a hut's table; 0 for none.
    table: i32,
    /// The crop in each bed of a farm.
    crops: Vec<Block>,
}

impl House {
    /// Picks the random details of a house that has found room.
    pub(super) fn draw(kind: HouseKind, style: VillageStyle, layout: &mut Layout) -> Self {
        let random = &mut layout.random;
        let variant = matches!(kind, HouseKind::Cottage | HouseKind::Hut) && random.next_bool();
        let table = if kind == HouseKind::Hut { random.next_int(3) } else { 0 };
        let beds = if matches!(kind, HouseKind::Farm | HouseKind::DoubleFarm) { kind.size()[0] / 3 } else { 0 };
        let root_crops = layout.site.rules.root_crops;
        let crop = |_| match root_crops.then(|| random.next_int(5)) {
            Some(0) => Block::CARROTS,
            Some(1) => Block::POTATOES,
            _ => Block::WHEAT,
        };
        Self { kind, style, variant, table, crops: (0..beds).map(crop).collect() }
    }

    fn cottage(&self, canvas: &mut Canvas) {
        canvas.draw(&plans::COTTAGE, [0, 0, 0]);
        if self.variant {
            canvas.draw(&plans::TERRACE, [0, 1, 0]);
        }
        doorstep(canvas, 2);
        villagers(canvas, [1, 1, 2], &[FARMER]);
    }

    fn hut(&self, canvas: &mut Canvas) {
        canvas.draw(&plans::HUT, [0, 0, 0]);
        let roof = if self.variant { 4 } else { 5 };
        canvas.fill([1, roof, 1], [2, roof, 3], Block::LOG);
        if self.table > 0 {
            canvas.set([self.table, 1, 3], Block::FENCE);
            canvas.set([self.table, 2, 3], Block::WOODEN_PRESSURE_PLATE);
        }
        front_door(canvas, 1);
        villagers(canvas, [1, 1, 2], &[FARMER]);
    }

    fn farm(&self, canvas: &mut Canvas) {
        for field in 0..self.crops.len() as i32 / 2 {
            canvas.draw(&plans::FIELD, [6 * field, 0, 0]);
        }
        for z in 1..=7 {
            for (x, crop) in (1..).step_by(3).zip(&self.crops) {
                canvas.fill_with([x, 1, z], [x + 1, 1, z], |random| crop.with_data(2 + random.next_int(6) as u8));
            }
        }
    }
}

impl StructurePiece for House {
    fn id(&self) -> &str {
        self.kind.id()
    }

    fn build(&self, canvas: &mut Canvas) {
        self.style.apply(canvas);
        canvas.stand_on_ground(0, self.style.lowest);
        match self.kind {
            HouseKind::Cottage => self.cottage(canvas),
            HouseKind::Hut => self.hut(canvas),
            HouseKind::Farm | HouseKind::DoubleFarm => self.farm(canvas),
            HouseKind::Church => {
                canvas.draw(&plans::CHURCH, [0, 0, 0]);
                front_door(canvas, 2);
                villagers(canvas, [2, 1, 2], &[PRIEST]);
            }
            HouseKind::Library => {
                canvas.draw(&plans::LIBRARY, [0, 0, -1]);
                front_door(canvas, 1);
                villagers(canvas, [2, 1, 2], &[LIBRARIAN]);
            }
            HouseKind::Butcher => {
                canvas.draw(&plans::BUTCHER, [0, 0, -1]);
                front_door(canvas, 2);
                canvas.door([6, 1, 5], DOOR);
                villagers(canvas, [4, 1, 2], &[BUTCHER, FARMER]);
            }
            HouseKind::LargeHouse => {
                canvas.draw(&plans::LARGE_HOUSE, [0, 0, -1]);
                front_door(canvas, 2);
                villagers(canvas, [4, 1, 2], &[FARMER, FARMER]);
            }
            HouseKind::Smithy => smithy(canvas),
            HouseKind::Lamp => return lamp(canvas),
        }

        let [width, height, length] = self.kind.size();
        let footing = if self.crops.is_empty() { Block::COBBLESTONE } else { Block::DIRT };
        let plots: &[_] = match self.kind {
            HouseKind::Butcher => &[([0, 0], [8, 4])],
            HouseKind::LargeHouse => &[([0, 0], [8, 4]), ([2, 5], [8, 10])],
            _ => &[([0, 0], [width - 1, length - 1])],
        };
        for &(from, to) in plots {
            canvas.clear_above(from, to, height);
            canvas.foundation(from, to, -1, footing);
        }
    }

    fn is_indivisible(&self) -> bool {
        true
    }

    fn state_tags(&self, state: &PieceState) -> Compound {
        let mut tags = flags_and_ground(state);
        tags.extend(compound! { "VCount" => state.villagers });
        tags
    }

    fn tags(&self) -> Compound {
        self.style.tags(match self.kind {
            HouseKind::Cottage => compound! { "Terrace" => self.variant },
            HouseKind::Hut => compound! { "C" => self.variant, "T" => self.table },
            HouseKind::Smithy => compound! { "Chest" => false },
            _ => {
                let beds = ["CA", "CB", "CC", "CD"].into_iter().zip(&self.crops);
                beds.map(|(bed, crop)| (bed.to_owned(), i32::from(crop.id()).into())).collect()
            }
        })
    }
}

fn smithy(canvas: &mut Canvas) {
    const CHEST: [i32; 3] = [5, 1, 5];
    canvas.draw(&plans::SMITHY, [0, 0, 0]);
    if canvas.rules.smithy_chests && canvas.inside(CHEST).is_some() {
        canvas.once("Chest", |canvas| canvas.chest(CHEST, &loot::SMITHY.on(canvas), 3..=8));
    }
    (6..=8).for_each(|x| doorstep(canvas, x));
    villagers(canvas, [7, 1, 1], &[SMITH]);
}

fn lamp(canvas: &mut Canvas) {
    canvas.draw(&plans::LAMP, [0, 0, -1]);
    if canvas.rules.odd_lamps {
        for at in [[0, 3, 0], [1, 3, 1], [2, 3, 0], [1, 3, -1]] {
            canvas.set_as_is(at, Block::TORCH.with_data(15));
        }
    }
}

fn front_door(canvas: &mut Canvas, x: i32) {
    canvas.door([x, 1, 0], DOOR);
    doorstep(canvas, x);
}

/// A stair before the floor, where the ground is one block lower.
fn doorstep(canvas: &mut Canvas, x: i32) {
    if canvas.get([x, 0, -1]) == Block::AIR && canvas.get([x, -1, -1]) != Block::AIR {
        canvas.set([x, 0, -1], Block::COBBLESTONE_STAIRS.with_data(3));
    }
}

/// Places villagers in a row. PARITY: each waits for the one before, and is lost if its own window has run by then.
fn villagers(canvas: &mut Canvas, [x, y, z]: [i32; 3], professions: &[i32]) {
    for (index, profession) in (0..).zip(professions).skip(canvas.state.villagers as usize) {
        if !canvas.rules.since_java_1_0
            || !canvas.mob([x + index, y, z], "Villager", compound! { "Profession" => *profession })
        {
            break;
        }
        canvas.state.villagers = index + 1;
    }
}
