//! The structures of one piece: the desert pyramid, the jungle pyramid, the swamp hut and the igloo.

mod desert_plans;
mod igloo;
mod jungle;
mod plans;

use worldloom_model::{
    Biome, Block, BlockEntityKind, BlockKind, ChunkArea, Compound, Height, MobCategory, MobSpawn, PieceState, Scale,
    compound,
};

use super::loot;
use crate::piece::flags_and_ground;
use crate::rules::{Facings, Scattered, StructureRules};
use crate::shared::PieceCanvas;
use crate::start_rule::{Candidate, Grid};
use crate::{Canvas, Frame, Layout, Site, StructureFeature, StructurePiece, StructureStart};

pub(crate) struct RandomScatteredLargeFeature {
    pub(crate) spacing: u16,
    pub(crate) rules: &'static StructureRules,
    pub(crate) sea_level: i32,
}

impl StructureFeature for RandomScatteredLargeFeature {
    fn id(&self) -> &str {
        "Temple"
    }

    fn kinds(&self) -> Vec<&str> {
        let kinds = [TempleKind::DesertPyramid, TempleKind::JunglePyramid, TempleKind::SwampHut, TempleKind::Igloo];
        let count = match self.rules.scattered {
            Scattered::Pyramids => 2,
            Scattered::None | Scattered::PyramidsAndHuts => 3,
            Scattered::WithIgloos => 4,
        };
        kinds[..count].iter().map(|kind| kind.names().0).collect()
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        Grid { spacing: self.spacing, separation: 8, salt: 14_357_617 }.candidates(site.options.seed, area)
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let mut layout = Layout::new(site, candidate);
        let middle = layout.block(8, 0, 8);
        let biome = site.biomes.at(Scale::Block, middle.x, middle.z, Height::Surface);
        let kind = if site.rules.scattered == Scattered::Pyramids {
            // PARITY: the 1:4 cell's biome decides whether there is a pyramid and the block's decides which, so a
            // jungle's border may get a desert pyramid.
            let cell = site.biomes.at(Scale::Quart, middle.quart().x, middle.quart().z, Height::Surface);
            matches!(cell, Biome::DESERT | Biome::DESERT_HILLS | Biome::JUNGLE)
                .then_some(if biome == Biome::JUNGLE { TempleKind::JunglePyramid } else { TempleKind::DesertPyramid })?
        } else {
            match biome {
                Biome::DESERT | Biome::DESERT_HILLS => TempleKind::DesertPyramid,
                Biome::JUNGLE | Biome::JUNGLE_HILLS => TempleKind::JunglePyramid,
                Biome::SWAMP => TempleKind::SwampHut,
                Biome::SNOWY_PLAINS | Biome::SNOWY_TAIGA if self.uses_templates() => TempleKind::Igloo,
                _ => return None,
            }
        };
        grow(&mut layout, kind, super::lowest_ground(&site.options, self.sea_level));
        Some(layout.finish(kind.names().0))
    }

    fn uses_templates(&self) -> bool {
        self.rules.scattered == Scattered::WithIgloos
    }

    fn mobs(&self, start: &StructureStart) -> Option<Vec<MobSpawn>> {
        (start.kind == TempleKind::SwampHut.names().0)
            .then(|| vec![MobSpawn::new(MobCategory::Monster, "Witch", 1, 1, 1)])
    }
}

/// Lays out the one piece of a temple, which will stand no lower than `lowest`.
pub(super) fn grow(layout: &mut Layout, kind: TempleKind, lowest: i32) {
    let size = kind.size(layout.site.rules);
    let inset = if kind == TempleKind::Igloo && layout.site.rules.console_igloos { 8 } else { 0 };
    let frame = Frame::new(layout.block(-inset, 64, -inset), layout.random_facing(), size);
    layout.add_leaf(frame, TemplePiece { kind, size, lowest });
}

/// The kinds that share one grid up to Java 1.12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TempleKind {
    /// The desert pyramid.
    DesertPyramid,
    /// The jungle pyramid.
    JunglePyramid,
    /// The swamp hut.
    SwampHut,
    /// The igloo, which is built from templates.
    Igloo,
}

impl TempleKind {
    /// The structure's name, and its piece's id.
    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::DesertPyramid => ("desert_pyramid", "TeDP"),
            Self::JunglePyramid => ("jungle_pyramid", "TeJP"),
            Self::SwampHut => ("swamp_hut", "TeSH"),
            Self::Igloo => ("igloo", "Iglu"),
        }
    }

    const fn size(self, rules: &StructureRules) -> [i32; 3] {
        match self {
            Self::DesertPyramid => [21, 15, 21],
            Self::JunglePyramid => [12, 10, 15],
            Self::SwampHut => [7, rules.hut_height, 9],
            Self::Igloo if rules.console_igloos => [16, 5, 16],
            Self::Igloo => [7, 5, 8],
        }
    }
}

/// The chests about the desert pyramid's trap, with their tags.
const DESERT_CHESTS: [(&str, [i32; 3]); 4] = [
    ("hasPlacedChest0", [10, -11, 12]),
    ("hasPlacedChest1", [8, -11, 10]),
    ("hasPlacedChest2", [10, -11, 8]),
    ("hasPlacedChest3", [12, -11, 10]),
];

#[derive(Debug)]
struct TemplePiece {
    kind: TempleKind,
    size: [i32; 3],
    lowest: i32,
}

impl StructurePiece for TemplePiece {
    fn id(&self) -> &str {
        self.kind.names().1
    }

    fn build(&self, canvas: &mut Canvas) {
        match self.kind {
            // PARITY: a desert pyramid's floor is at y 64, whatever the height of the land.
            TempleKind::DesertPyramid => {
                if canvas.rules.terracotta_pyramids {
                    canvas.build_in(|it| {
                        if it.kind() == BlockKind::WOOL { Block::STAINED_CLAY.with_data(it.data()) } else { it }
                    });
                }
                self.draw(canvas);
            }
            TempleKind::JunglePyramid => {
                canvas.stand_on_ground(0, self.lowest);
                self.draw(canvas);
            }
            TempleKind::SwampHut => {
                canvas.stand_on_ground(0, self.lowest);
                self.draw(canvas);
                furnish_hut(canvas);
            }
            TempleKind::Igloo => {
                canvas.stand_on_ground(1, self.lowest);
                igloo::build(canvas);
            }
        }
    }

    fn draw(&self, canvas: &mut dyn PieceCanvas) {
        match self.kind {
            TempleKind::DesertPyramid => desert_pyramid(canvas),
            TempleKind::JunglePyramid => jungle::build(canvas),
            TempleKind::SwampHut => swamp_hut(canvas),
            TempleKind::Igloo => {}
        }
    }

    fn is_indivisible(&self) -> bool {
        matches!(self.kind, TempleKind::JunglePyramid | TempleKind::SwampHut)
    }

    fn templates(&self) -> Vec<String> {
        let names: &[&str] = if matches!(self.kind, TempleKind::Igloo) { &igloo::TEMPLATES } else { &[] };
        names.iter().map(|name| (*name).to_owned()).collect()
    }

    fn state_tags(&self, state: &PieceState) -> Compound {
        flags_and_ground(state)
    }

    fn tags(&self) -> Compound {
        let [width, height, length] = self.size;
        let mut tags = compound! { "Width" => width, "Height" => height, "Depth" => length, "HPos" => -1 };
        let flags = match self.kind {
            TempleKind::DesertPyramid => DESERT_CHESTS.map(|(tag, _)| tag).to_vec(),
            TempleKind::JunglePyramid => vec!["placedTrap1", "placedTrap2", "placedMainChest", "placedHiddenChest"],
            TempleKind::SwampHut => vec!["Witch"],
            TempleKind::Igloo => Vec::new(),
        };
        tags.extend(flags.into_iter().map(|flag| (flag.to_owned(), false.into())));
        tags
    }
}

fn desert_pyramid(canvas: &mut dyn PieceCanvas) {
    let mut chests = DESERT_CHESTS;
    if canvas.rules().terracotta_pyramids {
        chests.rotate_left(2);
    }
    canvas.fill([0, -4, 0], [20, -1, 20], Block::SANDSTONE);
    canvas.foundation([0, 0], [20, 20], -5, Block::SANDSTONE);
    canvas.draw(&desert_plans::PYRAMID, [0, 0, 0]);
    if canvas.rules().facings != Facings::Mirrored {
        // PARITY: a corner step of each tower rises east, or in Java 1.8 north, however the pyramid faces.
        let step = Block::SANDSTONE_STAIRS.with_data(if canvas.rules().facings == Facings::Given { 3 } else { 0 });
        [1, 19].into_iter().for_each(|x| canvas.set_as_is([x, 1, 2], step));
    }
    canvas.draw(&desert_plans::SHAFT, [7, -14, 7]);
    for (tag, at) in chests {
        canvas.once(tag, |canvas| loot::PYRAMID.chest(canvas, at));
    }
}

fn swamp_hut(canvas: &mut dyn PieceCanvas) {
    canvas.draw(&plans::HUT, [0, 0, 0]);
    for stilt in [[1, 2], [5, 2], [1, 7], [5, 7]] {
        canvas.foundation(stilt, stilt, -1, Block::LOG);
    }
}

/// Gives a hut its potted plant and its witch.
fn furnish_hut(canvas: &mut Canvas) {
    if let Some(pot) = canvas.inside([1, 3, 5]).filter(|_| canvas.rules.pot_entities) {
        // PARITY: from Java 1.8 the pot loses its data, and with it the mushroom.
        let is_empty = canvas.rules.facings != Facings::Found;
        if is_empty {
            canvas.level.set_block(pot, Block::FLOWER_POT);
        }
        let plant = if is_empty { Block::AIR } else { Block::RED_MUSHROOM };
        let tags = compound! { "id" => "FlowerPot", "Item" => i32::from(plant.id()), "Data" => 0 };
        canvas.level.set_block_entity(pot, BlockEntityKind::Other(tags));
    }
    let tags = if canvas.rules.lasting_witches {
        compound! { "PersistenceRequired" => true }
    } else {
        Compound::new()
    };
    canvas.once("Witch", |canvas| canvas.mob([2, 2, 5], "Witch", tags));
}
