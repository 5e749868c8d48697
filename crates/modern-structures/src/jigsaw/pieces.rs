//! A jigsaw structure that has been put together.

use std::sync::Arc;

use worldloom_gamedata::{Pose, Rotation};
use worldloom_model::{BlockPos, BoundingBox, Compound, Tag, compound};
use worldloom_modern_terrain::{Adaptation, Piece as Beard};

use super::element::projection_name;
use super::pools::Pools;
use crate::kind::{Layout, Site};
use crate::start::Piece;

/// The place at which a piece joins another. The land is smoothed around it.
pub(super) struct Junction {
    /// The column of the other piece's jigsaw block, at the height of the ground.
    pub(super) ground: BlockPos,
    /// The height of the other piece's bottom above this one's, if both are rigid.
    pub(super) rise: i32,
    pub(super) is_other_rigid: bool,
}

pub(super) struct JigsawPiece {
    pub(super) element: u32,
    pub(super) origin: BlockPos,
    pub(super) rotation: Rotation,
    pub(super) bounds: BoundingBox,
    /// The height of the first free block above the piece's bottom.
    pub(super) ground_level: i32,
    pub(super) junctions: Vec<Junction>,
}

impl JigsawPiece {
    /// The ground level of the first piece, and of any that follows the land: its lowest layer is sunk.
    pub(super) const GROUND_LEVEL: i32 = 1;

    pub(super) fn new(element: u32, origin: BlockPos, rotation: Rotation, bounds: BoundingBox) -> Self {
        Self { element, origin, rotation, bounds, ground_level: Self::GROUND_LEVEL, junctions: Vec::new() }
    }
}

pub(super) struct Pieces {
    pub(super) pools: Arc<Pools>,
    pub(super) pieces: Vec<JigsawPiece>,
    pub(super) waterlogs: bool,
}

impl Layout for Pieces {
    fn pieces(&self) -> Vec<Piece> {
        self.pieces.iter().map(|piece| Piece { id: "minecraft:jigsaw", bounds: piece.bounds }).collect()
    }

    fn tags(&self, piece: usize) -> Compound {
        let piece = &self.pieces[piece];
        let junction = |it: &Junction| {
            Tag::from(compound! {
                "source_x" => it.ground.x,
                "source_ground_y" => it.ground.y,
                "source_z" => it.ground.z,
                "delta_y" => it.rise,
                "dest_proj" => projection_name(it.is_other_rigid),
            })
        };
        let mut tags = compound! {
            "PosX" => piece.origin.x,
            "PosY" => piece.origin.y,
            "PosZ" => piece.origin.z,
            "ground_level_delta" => piece.ground_level,
            "pool_element" => self.pools.element(piece.element).tags.clone(),
            "rotation" => piece.rotation.name(),
            "junctions" => Vec::from_iter(piece.junctions.iter().map(junction)),
        };
        if !self.waterlogs {
            tags.insert("liquid_settings".to_owned(), "ignore_waterlogging".into());
        }
        tags
    }

    fn build(&self, piece: usize, site: &mut Site) {
        let piece = &self.pieces[piece];
        self.pools.element(piece.element).place(Pose::new(piece.origin, piece.rotation), self.waterlogs, site);
    }

    fn beard(&self, piece: usize, bounds: BoundingBox, adaptation: Adaptation) -> Beard {
        let piece = &self.pieces[piece];
        Beard {
            bounds,
            adaptation: self.pools.element(piece.element).is_rigid.then_some(adaptation),
            ground_level_delta: piece.ground_level,
            junctions: piece.junctions.iter().map(|junction| junction.ground).collect(),
        }
    }
}
