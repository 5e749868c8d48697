//! A save's structure files beside our layouts.

use rayon::prelude::*;
use worldloom_model::{ChunkArea, ChunkPos, Dimension, PieceRecord, PieceStates, StructureRecord};
use worldloom_structures::Structures;
use worldloom_world::World;

use super::report::Share;

/// How many structures are laid out side by side.
const RECORDS_AT_ONCE: usize = 256;

/// The beginnings of the tags that the game changes as it builds a piece.
const BUILDING_TAGS: [&str; 8] = ["HPos", "VCount", "Chest", "Mob", "Witch", "hps", "placed", "hasPlaced"];

/// How the structures that a save records compare with those of its seed.
///
/// The game moves some pieces up or down as it builds them, and drops one that meets liquid, so a record may differ from
/// our layout in those two ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructureReport {
    /// The recorded starts whose pieces are all among ours.
    pub starts: Share,
    /// The recorded pieces that are among ours, with the same id and box.
    pub pieces: Share,
    /// The matching pieces that also face the same way and have the same details, such as doors and crops.
    pub details: Share,
    /// The id and the chunk of each start that differs.
    pub differing: Vec<(String, ChunkPos)>,
}

impl StructureReport {
    /// Compares those of a save's [`structures`](worldloom_save::Save::structures) that belong to the world's dimension.
    pub fn new(records: &[StructureRecord], world: &World) -> Self {
        let mut report = Self::default();
        let own = Vec::from_iter(records.iter().filter(|real| home(real) == world.dimension()));
        let lay_out =
            |batch: &[&StructureRecord]| batch.par_iter().map(|real| laid_out(world, real)).collect::<Vec<_>>();
        for (real, ours) in own.iter().zip(own.chunks(RECORDS_AT_ONCE).flat_map(lay_out)) {
            // A console also records starts beyond its edge, which it never builds.
            if ours.is_some() || world.has_chunk(real.chunk) || !world.options().game.profile().is_finite {
                report.add(real, ours);
            }
        }
        report
    }

    fn add(&mut self, real: &StructureRecord, ours: Option<StructureRecord>) {
        let mut agrees = ours.is_some();
        let our_pieces = ours.map_or(Vec::new(), |ours| ours.pieces);
        for piece in &real.pieces {
            let twin = our_pieces.iter().find(|ours| same_place(piece, ours));
            self.pieces += twin.is_some().into();
            self.details += twin.is_some_and(|ours| same_details(piece, ours)).into();
            agrees &= twin.is_some();
        }
        self.starts += agrees.into();
        self.differing.extend((!agrees).then(|| (real.id.clone(), real.chunk)));
    }
}

/// The dimension that a recorded structure stands in.
fn home(record: &StructureRecord) -> Dimension {
    match &*record.id {
        "Fortress" => Dimension::Nether,
        "EndCity" => Dimension::End,
        _ => Dimension::Overworld,
    }
}

/// Our record of a start that a save records, if `world` has it.
pub fn laid_out(world: &World, real: &StructureRecord) -> Option<StructureRecord> {
    let is_in_reach = world.border().chunks().grow(Structures::REACH).contains(real.chunk);
    let here = (is_in_reach && home(real) == world.dimension())
        .then(|| world.structures().records(ChunkArea::single(real.chunk), &PieceStates::default()))?;
    here.into_iter().find(|ours| ours.id == real.id)
}

/// The id that a late console gives a piece which it has loaded and saved again.
fn reloaded_id(id: &str) -> &str {
    match id {
        "NeStart" => "NeBCr",
        "SHStart" => "SHSD",
        id => id,
    }
}

fn same_place(real: &PieceRecord, ours: &PieceRecord) -> bool {
    let settles = ours.tags.contains_key("HPos");
    let lift = if settles { real.bounds.min.y.wrapping_sub(ours.bounds.min.y).clamp(-512, 512) } else { 0 };
    real.bounds == ours.bounds.offset(0, lift, 0) && (real.id == ours.id || real.id == reloaded_id(&ours.id))
}

fn same_details(real: &PieceRecord, ours: &PieceRecord) -> bool {
    let is_fixed = |name: &str| !BUILDING_TAGS.iter().any(|tag| name.starts_with(tag));
    real.tags.iter().all(|(name, value)| ours.tags.get(name).is_some_and(|ours| ours == value || !is_fixed(name)))
}
