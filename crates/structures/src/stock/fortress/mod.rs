//! Nether fortresses: open bridges, and the castle that one of them leads into.

mod blocks;
mod bridge_plans;
mod castle_plans;

use worldloom_model::{ChunkArea, Compound, MobCategory, MobSpawn, PieceState, WorldSize, compound};

use super::{MAX_DISTANCE, TOO_DEEP};
use crate::rules::StructureRules;
use crate::shared::PieceCanvas;
use crate::start_rule::{Candidate, console_fortress, fortress_cells};
use crate::{
    Canvas, Doorway, Drawn, Frame, Layout, PieceWeight, Site, StructureFeature, StructurePiece, StructureStart,
};

const MAX_DEPTH: i32 = 30;

const fn row(kind: FortressPieceKind, weight: i32, limit: Option<i32>) -> PieceWeight<FortressPieceKind> {
    PieceWeight::new(kind.shape().0, kind, weight, limit)
}

const BRIDGES: &[PieceWeight<FortressPieceKind>] = &[
    PieceWeight { repeats: true, ..row(FortressPieceKind::Bridge, 30, None) },
    row(FortressPieceKind::BridgeCrossing, 10, Some(4)),
    row(FortressPieceKind::Gatehouse, 10, Some(4)),
    row(FortressPieceKind::StairTower, 10, Some(3)),
    row(FortressPieceKind::Throne, 5, Some(2)),
    row(FortressPieceKind::Entrance, 5, Some(1)),
];

const CASTLE: &[PieceWeight<FortressPieceKind>] = &[
    PieceWeight { repeats: true, ..row(FortressPieceKind::Corridor, 25, None) },
    row(FortressPieceKind::CorridorCrossing, 15, Some(5)),
    row(FortressPieceKind::RightTurn, 5, Some(10)),
    row(FortressPieceKind::LeftTurn, 5, Some(10)),
    PieceWeight { repeats: true, ..row(FortressPieceKind::CorridorStairs, 10, Some(3)) },
    row(FortressPieceKind::Balcony, 7, Some(2)),
    row(FortressPieceKind::WartRoom, 5, Some(2)),
];

/// The consoles' tables have other weights for the throne, the entrance and the wart room, and put those first.
const STOCKED_BRIDGES: &[PieceWeight<FortressPieceKind>] = &[
    BRIDGES[0],
    BRIDGES[1],
    PieceWeight { weight: 15, ..BRIDGES[4] },
    PieceWeight { weight: 15, ..BRIDGES[5] },
    BRIDGES[2],
    BRIDGES[3],
];
const STOCKED_CASTLE: &[PieceWeight<FortressPieceKind>] =
    &[PieceWeight { weight: 30, ..CASTLE[6] }, CASTLE[0], CASTLE[1], CASTLE[2], CASTLE[3], CASTLE[4], CASTLE[5]];

pub(crate) struct NetherBridgeFeature {
    pub(crate) rules: &'static StructureRules,
}

impl StructureFeature for NetherBridgeFeature {
    fn id(&self) -> &str {
        "Fortress"
    }

    fn kinds(&self) -> Vec<&str> {
        vec!["fortress"]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        let seed = site.options.seed;
        let mut candidates = fortress_cells(seed, area);
        if site.rules.fits_finite_world {
            let certain = console_fortress(seed);
            let roomy = matches!(site.options.size, WorldSize::Medium | WorldSize::Large);
            candidates.retain(|candidate| roomy && candidate.chunk != certain);
            candidates.extend(area.contains(certain).then(|| Candidate::new(seed, certain)));
        }
        candidates
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let mut layout = Layout::new(site, candidate);
        grow(&mut layout);
        Some(layout.finish("fortress"))
    }

    fn mobs(&self, _: &StructureStart) -> Option<Vec<MobSpawn>> {
        let monster = |mob, weight, min, max| MobSpawn::new(MobCategory::Monster, mob, weight, min, max);
        let mut mobs = vec![monster("Blaze", 10, 2, 3), monster("PigZombie", 10, 4, 4), monster("LavaSlime", 3, 4, 4)];
        if self.rules.wither_skeletons {
            mobs.splice(1..2, [monster("PigZombie", 5, 4, 4), monster("Skeleton", 10, 4, 4)]);
        }
        if self.rules.wither_packs {
            mobs.splice(2..3, [monster("minecraft:wither_skeleton", 8, 5, 5), monster("Skeleton", 2, 5, 5)]);
        }
        Some(mobs)
    }
}

/// Lays out a fortress from its first crossing, and moves it to its height.
pub(super) fn grow(layout: &mut Layout) {
    let crossing = Frame::new(layout.block(2, 64, 2), layout.random_facing(), FortressPieceKind::Start.shape().2);
    layout.add(crossing, FortressPiece { kind: FortressPieceKind::Start, chest: false, seed: 0 });
    layout.grow();
    layout.float_between(48, 70);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FortressPieceKind {
    Start,
    Bridge,
    BridgeCrossing,
    BrokenEnd,
    Gatehouse,
    StairTower,
    Throne,
    Entrance,
    Corridor,
    CorridorCrossing,
    RightTurn,
    LeftTurn,
    CorridorStairs,
    Balcony,
    WartRoom,
}

impl FortressPieceKind {
    /// The piece's id, the position of its entrance, and its size.
    const fn shape(self) -> (&'static str, [i32; 2], [i32; 3]) {
        match self {
            Self::Start => ("NeStart", [8, 3], [19, 10, 19]),
            Self::Bridge => ("NeBS", [1, 3], [5, 10, 19]),
            Self::BridgeCrossing => ("NeBCr", [8, 3], [19, 10, 19]),
            Self::BrokenEnd => ("NeBEF", [1, 3], [5, 10, 8]),
            Self::Gatehouse => ("NeRC", [2, 0], [7, 9, 7]),
            Self::StairTower => ("NeSR", [2, 0], [7, 11, 7]),
            Self::Throne => ("NeMT", [2, 0], [7, 8, 9]),
            Self::Entrance => ("NeCE", [5, 3], [13, 14, 13]),
            Self::Corridor => ("NeSC", [1, 0], [5, 7, 5]),
            Self::CorridorCrossing => ("NeSCSC", [1, 0], [5, 7, 5]),
            Self::RightTurn => ("NeSCRT", [1, 0], [5, 7, 5]),
            Self::LeftTurn => ("NeSCLT", [1, 0], [5, 7, 5]),
            Self::CorridorStairs => ("NeCCS", [1, 7], [5, 14, 10]),
            Self::Balcony => ("NeCTB", [3, 0], [9, 7, 9]),
            Self::WartRoom => ("NeCSR", [5, 3], [13, 14, 13]),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct FortressPiece {
    kind: FortressPieceKind,
    /// Whether a turn has a chest.
    chest: bool,
    /// The RNG seed that shapes a broken end.
    seed: i32,
}

fn make(kind: FortressPieceKind, doorway: Doorway, layout: &mut Layout) -> Option<(Frame, FortressPiece)> {
    let (_, entrance, size) = kind.shape();
    let frame = doorway.frame(entrance, size);
    (frame.bounds.min.y > TOO_DEEP && layout.has_room(frame)).then(|| {
        let may_have_chest =
            matches!(kind, FortressPieceKind::RightTurn | FortressPieceKind::LeftTurn) && layout.site.rules.horses;
        let chest = may_have_chest && layout.random.one_in(3);
        let seed = if kind == FortressPieceKind::BrokenEnd { layout.random.next_i32() } else { 0 };
        (frame, FortressPiece { kind, chest, seed })
    })
}

fn extend(doorway: Doorway, table: &[PieceWeight<FortressPieceKind>], layout: &mut Layout) {
    let near = layout.is_near(doorway, MAX_DISTANCE);
    let drawn = (near && doorway.depth <= MAX_DEPTH)
        .then(|| layout.draw(table, doorway.depth, |layout, kind| make(kind, doorway, layout)));
    let made = match drawn {
        Some(Drawn::Made(made)) => Some(made),
        _ => make(FortressPieceKind::BrokenEnd, doorway, layout),
    };
    // PARITY: too far out, the game makes the RNG call for a broken end and then forgets to add it.
    if let Some((frame, piece)) = made.filter(|_| near) {
        layout.add(frame, piece);
    }
}

impl StructurePiece for FortressPiece {
    fn id(&self) -> &str {
        self.kind.shape().0
    }

    fn add_children(&self, at: Frame, layout: &mut Layout) {
        let (bridges, castle) =
            if layout.site.rules.stocked_fortresses { (STOCKED_BRIDGES, STOCKED_CASTLE) } else { (BRIDGES, CASTLE) };
        let (table, exits): (_, &[Doorway]) = match self.kind {
            FortressPieceKind::Start | FortressPieceKind::BridgeCrossing => {
                (bridges, &[at.ahead(8, 3), at.left(8, 3), at.right(8, 3)])
            }
            FortressPieceKind::Bridge => (bridges, &[at.ahead(1, 3)]),
            FortressPieceKind::Gatehouse => (bridges, &[at.ahead(2, 0), at.left(2, 0), at.right(2, 0)]),
            FortressPieceKind::StairTower => (bridges, &[at.right(2, 6)]),
            FortressPieceKind::BrokenEnd | FortressPieceKind::Throne => return,
            FortressPieceKind::Entrance => (castle, &[at.ahead(5, 3)]),
            FortressPieceKind::Corridor | FortressPieceKind::CorridorStairs => (castle, &[at.ahead(1, 0)]),
            FortressPieceKind::CorridorCrossing => (castle, &[at.ahead(1, 0), at.left(1, 0), at.right(1, 0)]),
            FortressPieceKind::RightTurn => (castle, &[at.right(1, 0)]),
            FortressPieceKind::LeftTurn => (castle, &[at.left(1, 0)]),
            FortressPieceKind::WartRoom => (castle, &[at.ahead(5, 3), at.ahead(5, 11)]),
            FortressPieceKind::Balcony => {
                let along = if at.facing.is_backward() { 5 } else { 1 };
                for exit in [at.left(along, 0), at.right(along, 0)] {
                    let table = if layout.random.one_in(8) { bridges } else { castle };
                    extend(exit, table, layout);
                }
                return;
            }
        };
        exits.iter().for_each(|exit| extend(*exit, table, layout));
    }

    fn build(&self, canvas: &mut Canvas) {
        self.draw(canvas);
    }

    fn draw(&self, canvas: &mut dyn PieceCanvas) {
        blocks::build(canvas, self);
    }

    fn state_tags(&self, state: &PieceState) -> Compound {
        // A corridor's flag says whether its chest is still owed.
        state.placed.iter().map(|&flag| (flag.to_owned(), (flag != "Chest").into())).collect()
    }

    fn tags(&self) -> Compound {
        match self.kind {
            FortressPieceKind::BrokenEnd => compound! { "Seed" => self.seed },
            FortressPieceKind::Throne => compound! { "Mob" => false },
            FortressPieceKind::RightTurn | FortressPieceKind::LeftTurn => compound! { "Chest" => self.chest },
            _ => Compound::new(),
        }
    }
}
