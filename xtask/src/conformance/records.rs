//! The starts and pieces that the saves of Java 1.7 to 1.12.2 record, tag for tag and in their order.

use std::collections::BTreeMap;
use std::mem::discriminant;

use anyhow::Result;
use worldloom_model::{ChunkArea, Compound, Dimension, PieceRecord, PieceStates, StructureRecord};
use worldloom_survey::verify::Share;
use worldloom_world::World;

use super::{Reference, Table};

/// The beginnings of the tags that the game changes as it builds.
const BUILDING_TAGS: [&str; 9] = ["HPos", "VCount", "Chest", "Mob", "Witch", "hps", "placed", "hasPlaced", "Processed"];

/// In the first, Thaumcraft draws limits for houses of its own. The second is from a changed client, and records lone
/// wells in oceans and swamps, where no other save has any.
const MODDED_VILLAGES: [&str; 2] = ["java-1.7-layout-a", "java-1.8-g"];

pub(super) fn dimension_of(record: &StructureRecord) -> Dimension {
    match &*record.id {
        "Fortress" => Dimension::Nether,
        "EndCity" => Dimension::End,
        _ => Dimension::Overworld,
    }
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut shares: BTreeMap<String, [Share; 2]> = BTreeMap::new();
    let mut modded = Share::default();
    for real in &reference.tall {
        let records = real.save.structures()?;
        for &dimension in Dimension::ALL {
            let world = World::builder().options(real.options.clone()).dimension(dimension).build()?;
            for stored in records.iter().filter(|record| dimension_of(record) == dimension) {
                let here = world.structures().records(ChunkArea::single(stored.chunk), &PieceStates::default());
                let ours = here.into_iter().find(|ours| ours.id == stored.id);
                let matched = ours.as_ref().map_or(0, |ours| matched_pieces(stored, ours));
                let is_equal =
                    matched == stored.pieces.len() && ours.as_ref().is_some_and(|ours| same_start(stored, ours));
                if stored.id == "Village" && MODDED_VILLAGES.contains(&&*real.name) {
                    modded += is_equal.into();
                    continue;
                }
                if !is_equal {
                    let first = stored.pieces.get(matched);
                    let instead = ours.as_ref().map(|ours| ours.pieces.get(matched));
                    println!(
                        "{}: {} {} differs at piece {matched}: {first:?}, ours {instead:?}",
                        real.name, stored.id, stored.chunk
                    );
                }
                let [starts, pieces] = shares.entry(stored.id.clone()).or_default();
                *starts += is_equal.into();
                *pieces += (0..stored.pieces.len()).map(|index| index < matched).collect();
            }
        }
    }
    for (id, [starts, pieces]) in shares {
        table.row(format!("{id}: starts"), starts.equal, starts.total, 100.0);
        table.row(format!("{id}: pieces"), pieces.equal, pieces.total, 100.0);
    }
    table.row("Village: starts of two modded games", modded.equal, modded.total, None);
    Ok(())
}

/// Whether the game drops the pieces of this kind that meet liquid.
fn drops_pieces(record: &StructureRecord) -> bool {
    matches!(&*record.id, "Mineshaft" | "Stronghold")
}

fn same_start(stored: &StructureRecord, ours: &StructureRecord) -> bool {
    let has_all = drops_pieces(stored) || stored.pieces.len() == ours.pieces.len();
    has_all && stored.bounds == ours.bounds && same_tags(&stored.tags, &ours.tags)
}

/// How many of the stored pieces, from the first on, are ours in the same order.
fn matched_pieces(stored: &StructureRecord, ours: &StructureRecord) -> usize {
    let mut remaining = ours.pieces.iter();
    stored.pieces.iter().take_while(|piece| remaining.any(|ours| same_piece(piece, ours))).count()
}

fn same_piece(stored: &PieceRecord, ours: &PieceRecord) -> bool {
    let settles = ours.tags.contains_key("HPos");
    let lift = if settles { stored.bounds.min.y - ours.bounds.min.y } else { 0 };
    stored.bounds == ours.bounds.offset(0, lift, 0) && stored.id == ours.id && same_tags(&stored.tags, &ours.tags)
}

/// Whether both have the same names and types, and the same values but for those that building changes.
fn same_tags(stored: &Compound, ours: &Compound) -> bool {
    let is_fixed = |name: &str| !BUILDING_TAGS.iter().any(|tag| name.starts_with(tag));
    let agree = |((name, stored), ours)| {
        stored == ours || !is_fixed(String::as_str(name)) && discriminant(stored) == discriminant(ours)
    };
    stored.keys().eq(ours.keys()) && stored.iter().zip(ours.values()).all(agree)
}
