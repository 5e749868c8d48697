//! The houses, farms and lamps along a village's roads.

use worldloom_gamedata::draws::between;
use worldloom_model::{Block, BlockPos, Compound, PieceState, compound};
use worldloom_noise::JavaRandom;

use super::plans;
use super::style::VillageStyle;
use crate::piece::flags_and_ground;
use crate::rules::Facings;
use crate::shared::PieceCanvas;
use crate::stock::loot;
use crate::{Canvas, Layout, StructurePiece};

/// A villager whose house names no profession.
const ANYONE: Option<i32> = None;
const LIBRARIAN: Option<i32> = Some(1);
const PRIEST: Option<i32> = Some(2);
const SMITH: Option<i32> = Some(3);
const BUTCHER: Option<i32> = Some(4);

/// Torches, each with its data in a piece that faces north.
type Torches = [([i32; 3], u8); 4];
const LAMP_TORCHES: Torches = [([0, 3, 0], 2), ([1, 3, 1], 4), ([2, 3, 0], 1), ([1, 3, -1], 3)];
const NAVE_TORCHES: Torches = [([2, 4, 7], 3), ([1, 4, 6], 1), ([3, 4, 6], 2), ([2, 4, 5], 4)];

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
        Self { kind, style, variant, table, crops: (0..beds).map(|_| draw_crop(style, random)).collect() }
    }

    fn cottage(&self, canvas: &mut Canvas) {
        canvas.draw(&plans::COTTAGE, [0, 0, 0]);
        if self.variant {
            canvas.draw(&plans::TERRACE, [0, 1, 0]);
        }
        self.doorstep(canvas, 2);
        self.villagers(canvas, [1, 1, 2], &[ANYONE]);
    }

    fn hut(&self, canvas: &mut Canvas) {
        canvas.draw(&plans::HUT, [0, 0, 0]);
        let roof = if self.variant { 4 } else { 5 };
        canvas.fill([1, roof, 1], [2, roof, 3], Block::LOG);
        if self.table > 0 {
            canvas.set([self.table, 1, 3], Block::FENCE);
            canvas.set([self.table, 2, 3], Block::WOODEN_PRESSURE_PLATE);
        }
        self.front_door(canvas, 1);
        self.villagers(canvas, [1, 1, 2], &[ANYONE]);
    }

    fn smithy(&self, canvas: &mut Canvas) {
        const CHEST: [i32; 3] = [5, 1, 5];
        canvas.draw(&plans::SMITHY, [0, 0, 0]);
        if canvas.rules.smithy_chests && canvas.inside(CHEST).is_some() {
            canvas.once("Chest", |canvas| loot::SMITHY.chest(canvas, CHEST));
        }
        (6..=8).for_each(|x| self.doorstep(canvas, x));
        self.villagers(canvas, [7, 1, 1], &[SMITH]);
    }

    fn lamp(&self, canvas: &mut Canvas) {
        canvas.draw(&plans::LAMP, [0, 0, 0]);
        self.torches(canvas, LAMP_TORCHES);
        if canvas.rules.odd_lamps {
            LAMP_TORCHES.into_iter().for_each(|(at, _)| canvas.set_as_is(at, Block::TORCH.with_data(15)));
        }
    }

    fn torches(&self, canvas: &mut Canvas, torches: Torches) {
        if !self.style.has_zombies {
            torches.into_iter().for_each(|(at, data)| canvas.set(at, Block::TORCH.with_data(data)));
        }
    }

    fn door(&self, canvas: &mut Canvas, at: [i32; 3]) {
        match canvas.rules.facings {
            _ if self.style.has_zombies => {}
            Facings::Mirrored => canvas.door_as_drawn(at, Block::WOODEN_DOOR.with_data(3)),
            Facings::Found | Facings::Given => canvas.door(at, Block::WOODEN_DOOR.with_data(1)),
        }
    }

    fn front_door(&self, canvas: &mut Canvas, x: i32) {
        self.door(canvas, [x, 1, 0]);
        self.doorstep(canvas, x);
    }

    /// A stair before the floor, where the ground is one block lower.
    fn doorstep(&self, canvas: &mut Canvas, x: i32) {
        if canvas.get([x, 0, -1]) != Block::AIR || canvas.get([x, -1, -1]) == Block::AIR {
            return;
        }
        let is_wooden = canvas.rules.village_styles && matches!(self.kind, HouseKind::Butcher | HouseKind::LargeHouse);
        let stairs = if is_wooden { Block::OAK_STAIRS } else { Block::COBBLESTONE_STAIRS };
        canvas.set([x, 0, -1], stairs.with_data(3));
        if canvas.get([x, -1, -1]) == Block::GRASS_PATH {
            canvas.set([x, -1, -1], Block::GRASS);
        }
    }

    /// Places villagers in a row.
    ///
    /// PARITY: each waits for the one before, and is lost if its own window has run by then.
    fn villagers(&self, canvas: &mut Canvas, [x, y, z]: [i32; 3], professions: &[Option<i32>]) {
        for (index, profession) in (0..).zip(professions).skip(canvas.state.villagers as usize) {
            let at = [x + index, y, z];
            let profession = profession.unwrap_or_else(|| any_profession(canvas, canvas.frame().pos(at)));
            let (id, tags) = if self.style.has_zombies {
                (
                    "Zombie",
                    compound! { "IsVillager" => true, "VillagerProfession" => profession, "PersistenceRequired" => true },
                )
            } else {
                ("Villager", compound! { "Profession" => profession })
            };
            if !canvas.rules.since_java_1_0 || !canvas.mob(at, id, tags) {
                break;
            }
            canvas.state.villagers = index + 1;
        }
    }

    fn farm(&self, canvas: &mut Canvas) {
        for field in 0..self.crops.len() as i32 / 2 {
            canvas.draw(&plans::FIELD, [6 * field, 0, 0]);
        }
        for z in 1..=7 {
            for (x, crop) in (1..).step_by(3).zip(&self.crops) {
                let ripe = if *crop == Block::BEETROOTS { 3 } else { 7 };
                canvas.fill_with([x, 1, z], [x + 1, 1, z], |random| {
                    crop.with_data(between(random, [ripe / 3, ripe]) as u8)
                });
            }
        }
    }
}

impl StructurePiece for House {
    fn id(&self) -> &str {
        self.kind.id()
    }

    fn build(&self, canvas: &mut Canvas) {
        let is_masonry = matches!(self.kind, HouseKind::Church | HouseKind::Smithy);
        self.style.apply_keeping(canvas, is_masonry && canvas.rules.village_styles);
        canvas.stand_on_ground(0, self.style.lowest);
        match self.kind {
            HouseKind::Cottage => self.cottage(canvas),
            HouseKind::Hut => self.hut(canvas),
            HouseKind::Farm | HouseKind::DoubleFarm => self.farm(canvas),
            HouseKind::Church => {
                canvas.draw(&plans::CHURCH, [0, 0, 0]);
                self.torches(canvas, NAVE_TORCHES);
                self.front_door(canvas, 2);
                self.villagers(canvas, [2, 1, 2], &[PRIEST]);
            }
            HouseKind::Library => {
                canvas.draw(&plans::LIBRARY, [0, 0, -1]);
                self.front_door(canvas, 1);
                self.villagers(canvas, [2, 1, 2], &[LIBRARIAN]);
            }
            HouseKind::Butcher => {
                canvas.draw(&plans::BUTCHER, [0, 0, -1]);
                self.front_door(canvas, 2);
                self.door(canvas, [6, 1, 5]);
                self.villagers(canvas, [4, 1, 2], &[BUTCHER, ANYONE]);
            }
            HouseKind::LargeHouse => {
                canvas.draw(&plans::LARGE_HOUSE, [0, 0, -1]);
                self.front_door(canvas, 2);
                self.villagers(canvas, [4, 1, 2], &[ANYONE, ANYONE]);
            }
            HouseKind::Smithy => self.smithy(canvas),
            HouseKind::Lamp => return self.lamp(canvas),
        }

        let [width, height, length] = self.kind.size();
        let footing = if self.crops.is_empty() { Block::COBBLESTONE } else { Block::DIRT };
        let plots: &[_] = match self.kind {
            HouseKind::Butcher => &[([0, 0], [8, 4])],
            HouseKind::LargeHouse => &[([0, 0], [8, 4]), ([2, 5], [8, 10])],
            _ => &[([0, 0], [width - 1, length - 1])],
        };
        self.style.apply_keeping(canvas, self.kind == HouseKind::Church && canvas.rules.village_styles);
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

fn draw_crop(style: VillageStyle, random: &mut JavaRandom) -> Block {
    let rare: &[Block] = match (style.rules.root_crops, style.rules.beetroots) {
        (false, _) => return Block::WHEAT,
        (true, false) => &[Block::CARROTS, Block::POTATOES],
        (true, true) => &[Block::CARROTS, Block::CARROTS, Block::POTATOES, Block::POTATOES, Block::BEETROOTS],
    };
    let beds = if style.rules.beetroots { 10 } else { 5 };
    rare.get(random.next_int(beds) as usize).copied().unwrap_or(Block::WHEAT)
}

/// A profession for the villager at `pos`. The game's comes from an RNG that the seed does not fix.
fn any_profession(canvas: &Canvas, pos: BlockPos) -> i32 {
    let mut random = JavaRandom::new(canvas.level.seed() ^ i64::from(pos.x) << 24 ^ i64::from(pos.z));
    random.next_i32();
    random.next_int(canvas.rules.professions)
}
