//! Places that players and servers have reported from the real game.

use anyhow::Result;
use worldloom_model::{Area, Height, Scale};
use worldloom_survey::locate::Locate;
use worldloom_world::World;

use super::climate::Row;
use super::places::count;
use super::{Reference, Table};

/// The reports that Worldloom does not meet, by game, seed and kind. One that comes to be met must leave this list.
#[rustfmt::skip]
const UNMET: &[(&str, i64, &str)] = &[
    ("java-1.16.5", 1031900354177542769, "spawn"),
    ("java-1.20.1", 244465802287175713, "desert_well"),
];

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let (mut met, mut as_expected) = (Vec::new(), Vec::new());
    for row in Row::read(reference, "../reported-places.tsv")? {
        let key = (row.text("game"), row.get("seed"), row.text("kind"));
        let is_met = is_present(&row)? == Some(row.get("present"));
        let is_expected = is_met != UNMET.contains(&key);
        if !is_expected {
            println!("{key:?} at {}, {}: {}", row.text("x"), row.text("z"), if is_met { "now met" } else { "not met" });
        }
        met.push(is_met);
        as_expected.push(is_expected);
    }
    count(table, "Reports in their expected state", &as_expected, 100.0);
    count(table, "Reports that are met", &met, None);
    Ok(())
}

/// Whether the row's place is within its tolerance; `None` where `locate` lacks the kind in that game.
fn is_present(row: &Row) -> Result<Option<bool>> {
    let world = World::builder().game(row.get("game")).seed(row.get("seed")).build()?;
    let (x, z, tolerance): (i32, i32, u32) = (row.get("x"), row.get("z"), row.get("tolerance"));
    if let Some(biome) = row.text("kind").strip_prefix("biome:") {
        return Ok(Some(world.biome_source().at(Scale::Block, x, z, Height::Surface) == biome.parse()?));
    }
    let Ok(locate) = Locate::new(&world, [row.text("kind")]) else { return Ok(None) };
    let mut near = locate.area(Area::new(x, z, 1, 1).grow(tolerance)).nearest();
    Ok(Some(near.any(|place| place.x.abs_diff(x).max(place.z.abs_diff(z)) <= tolerance)))
}
