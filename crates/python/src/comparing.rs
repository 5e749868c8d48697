//! A world beside another world, and beside a save.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::json;
use worldloom_survey::compare::Comparison;
use worldloom_survey::verify::{Change, Verdict, Verifier};

use crate::errors::{as_json, refused};
use crate::pool;
use crate::saves::open;
use crate::world::{GivenHeight, Rectangle, World, area_of, height};

/// The comparison as JSON.
#[pyfunction]
pub(crate) fn compare(
    py: Python,
    first: &World,
    second: &World,
    area: Rectangle,
    y: Option<GivenHeight>,
) -> PyResult<String> {
    height(y.as_ref(), second)?;
    let y = height(y.as_ref(), first)?.unwrap_or_default();
    pool::run(py, |_| as_json(&Comparison::new([&first.inner, &second.inner], area_of(area), y).map_err(refused)?))
}

/// The fields of a `Verification`, as JSON.
#[pyfunction]
pub(crate) fn verify(py: Python, world: &World, path: PathBuf, area: Option<Rectangle>) -> PyResult<String> {
    let world = &world.inner;
    pool::run(py, |_| {
        let save = open(&path)?;
        if !save.has_new_land() {
            save.check_chunks().map_err(refused)?;
        }
        let (mut verdict, mut findings, mut changes) = (Verdict::default(), BTreeMap::<_, usize>::new(), Vec::new());
        let name = |block| world.block_table().name(block);
        let change =
            |it: &Change| json!({ "at": [it.pos.x, it.pos.y, it.pos.z], "save": name(it.real), "seed": name(it.ours) });
        let verifier = Verifier::new(&save, world).within(area.map_or(world.border(), area_of).chunks()).explain();
        let ran = verifier.run(|report| {
            verdict.add(&report);
            report.finding.iter().for_each(|finding| *findings.entry(finding.name()).or_default() += 1);
            changes.extend(report.changes.iter().map(change));
        });
        ran.map_err(refused)?;
        let nothing = || {
            refused(format!(
                "{} has no chunks that can be compared\nhint: check the dimension and the area",
                path.display()
            ))
        };
        as_json(
            &json!({ "matches": verdict.is_this_seed().ok_or_else(nothing)?, "findings": findings, "changes": changes }),
        )
    })
}
