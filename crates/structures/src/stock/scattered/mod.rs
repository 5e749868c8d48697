//! The structures of one piece: the desert pyramid, the jungle pyramid and the swamp hut.

mod desert_plans;
mod jungle;
mod plans;

use worldloom_model::{Biome, Block, ChunkArea, Compound, Height, MobCategory, MobSpawn, PieceState, Scale, compound};

use super::loot;
use crate::piece::flags_and_ground;
use crate::rules::Scattered;
use crate::start_rule::{Candidate, Grid};
use crate::{Canvas, Facing, Frame, Layout, Site, StructureFeature, StructurePiece, StructureStart};

pub(super) struct RandomScatteredLargeFeature {
    pub(super) spacing: u16,
    pub(super) huts: bool,
}

impl StructureFeature for RandomScatteredLargeFeature {
    fn id(&self) -> &str {
        "Temple"
    }

    fn kinds(&self) -> Vec<&str> {
        let kinds = [TempleKind::DesertPyramid, TempleKind::JunglePyramid]
            .into_iter()
            .chain(self.huts.then_some(TempleKind::SwampHut));
        kinds.map(|kind| kind.shape().0).collect()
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
                _ => return None,
            }
        };
        let (name, _, size) = kind.shape();
        let frame = Frame::new(layout.block(0, 64, 0), Facing::random(&mut layout.random), size);
        layout.add_leaf(frame, TemplePiece { kind, lowest: super::lowest_ground(&site.options) });
        Some(layout.finish(name))
    }

    fn mobs(&self, start: &StructureStart) -> Option<Vec<MobSpawn>> {
        (start.kind == TempleKind::SwampHut.shape().0)
            .then(|| vec![MobSpawn::new(MobCategory::Monster, "Witch", 1, 1, 1)])
    }
}

#[derive(Clone, Copy, Debug)]
enum TempleKind {
    DesertPyramid,
    JunglePyramid,
    SwampHut,
}

impl TempleKind {
    /// The structure's name, its piece's id and its size.
    const fn shape(self) -> (&'static str, &'static str, [i32; 3]) {
        match self {
            Self::DesertPyramid => ("desert_pyramid", "TeDP", [21, 15, 21]),
            Self::JunglePyramid => ("jungle_pyramid", "TeJP", [12, 10, 15]),
            Self::SwampHut => ("swamp_hut", "TeSH", [7, 5, 9]),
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
    lowest: i32,
}

impl StructurePiece for TemplePiece {
    fn id(&self) -> &str {
        self.kind.shape().1
    }

    fn build(&self, canvas: &mut Canvas) {
        match self.kind {
            // PARITY: a desert pyramid's floor is at y 64, whatever the height of the land.
            TempleKind::DesertPyramid => desert_pyramid(canvas),
            TempleKind::JunglePyramid => {
                canvas.stand_on_ground(0, self.lowest);
                jungle::build(canvas);
            }
            TempleKind::SwampHut => {
                canvas.stand_on_ground(0, self.lowest);
                swamp_hut(canvas);
            }
        }
    }

    fn is_indivisible(&self) -> bool {
        matches!(self.kind, TempleKind::JunglePyramid | TempleKind::SwampHut)
    }

    fn state_tags(&self, state: &PieceState) -> Compound {
        flags_and_ground(state)
    }

    fn tags(&self) -> Compound {
        let [width, height, length] = self.kind.shape().2;
        let mut tags = compound! { "Width" => width, "Height" => height, "Depth" => length, "HPos" => -1 };
        let flags = match self.kind {
            TempleKind::DesertPyramid => DESERT_CHESTS.map(|(tag, _)| tag).to_vec(),
            TempleKind::JunglePyramid => vec!["placedTrap1", "placedTrap2", "placedMainChest", "placedHiddenChest"],
            TempleKind::SwampHut => vec!["Witch"],
        };
        tags.extend(flags.into_iter().map(|flag| (flag.to_owned(), false.into())));
        tags
    }
}

fn desert_pyramid(canvas: &mut Canvas) {
    canvas.fill([0, -4, 0], [20, -1, 20], Block::SANDSTONE);
    canvas.foundation([0, 0], [20, 20], -5, Block::SANDSTONE);
    canvas.draw(&desert_plans::PYRAMID, [0, 0, 0]);
    // PARITY: the lowest corner step of each tower rises to the east, whichever way the pyramid faces.
    [1, 19].into_iter().for_each(|x| canvas.set_as_is([x, 1, 2], Block::SANDSTONE_STAIRS));
    canvas.draw(&desert_plans::SHAFT, [7, -14, 7]);
    let loot = loot::PYRAMID.on(canvas);
    for (tag, at) in DESERT_CHESTS {
        canvas.once(tag, |canvas| canvas.chest(at, &loot, 2..=6));
    }
}

fn swamp_hut(canvas: &mut Canvas) {
    canvas.draw(&plans::HUT, [0, 0, 0]);
    for stilt in [[1, 2], [5, 2], [1, 7], [5, 7]] {
        canvas.foundation(stilt, stilt, -1, Block::LOG);
    }
    canvas.once("Witch", |canvas| canvas.mob([2, 2, 5], "Witch", Compound::new()));
}
