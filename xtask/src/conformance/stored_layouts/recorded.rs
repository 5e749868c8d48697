//! The starts that `starts.json` lists, by their number of pieces and their box.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use worldloom_model::{BoundingBox, ChunkArea};
use worldloom_modern_terrain::Scratch;

use super::jars::{Jars, Sample};
use super::stored::is_expanded;
use crate::conformance::terrain::Tally;
use crate::conformance::terrain::layouts::{MOVED_LATER, recorded};
use crate::conformance::{Reference, Table};

pub(super) fn check(reference: &Reference, jars: &mut Jars, table: &mut Table) -> Result<()> {
    let index = reference.json("modern/starts.json")?;
    let mut found = BTreeMap::<bool, Tally>::new();
    let mut real = Tally::default();
    let mut scratch = Scratch::default();
    let saves = index["worlds"].as_array().context("starts.json lists no worlds")?;
    for save in saves.iter().step_by(if reference.thorough { 1 } else { 3 }) {
        for (dimension, listed) in save["dimensions"].as_object().into_iter().flatten() {
            let Some(Sample { terrain, starts, has_templates, .. }) = jars.sample(save, dimension.parse()?)? else {
                continue;
            };
            let world = format!("{}, seed {}", save["version"], terrain.seed());
            let mut known = Vec::new();
            for row in listed["starts"].as_array().into_iter().flatten() {
                let (name, chunk, bounds) = recorded(row)?;
                let is_moved = MOVED_LATER.iter().any(|kind| name.starts_with(kind));
                let lasting =
                    |it: BoundingBox| if is_moved { [it.min.with_y(0), it.max.with_y(0)] } else { [it.min, it.max] };
                let ours = starts
                    .within(&terrain, &mut scratch, ChunkArea::single(chunk), |id| id.stock_path() == Some(&name));
                let ours = ours.first().map(|start| (start.pieces().len(), start.bounds()));
                let is_equal = ours.is_some_and(|(count, mut own)| {
                    if is_expanded(&name) {
                        own.max.y = own.max.y.min(bounds.max.y);
                    }
                    row[3] == count && lasting(own) == lasting(bounds)
                });
                found.entry(has_templates).or_default().add(is_equal, || format!("{world}: {ours:?} for {row}"));
                known.push((name, chunk));
            }
            for corners in listed["complete"].as_array().into_iter().flatten() {
                let [x0, z0, x1, z1]: [i32; 4] = serde_json::from_value(corners.clone())?;
                for start in starts.within(&terrain, &mut scratch, ChunkArea::between(x0, z0, x1 + 1, z1 + 1), |_| true)
                {
                    let is_known =
                        known.iter().any(|it| start.id().stock_path() == Some(&it.0) && start.chunk() == it.1);
                    real.add(is_known, || format!("{world}: no {} at {}", start.id(), start.chunk()));
                }
            }
        }
    }
    for (&has_templates, tally) in found.iter().rev() {
        let what = format!("Recorded starts with as many pieces in the same box, {}", Sample::label(has_templates));
        tally.report_with(table, &what, has_templates.then_some(100.0));
    }
    real.report(table, "Our starts that are recorded, where a save lists all");
    Ok(())
}
