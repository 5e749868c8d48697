//! The finished chunks of real saves, read from their tags.

use anyhow::{Context, Result};
use serde_json::Value;
use worldloom_model::{ChunkPos, Compound, HeightRange};
use worldloom_modern_features::State;

use crate::conformance::terrain::layouts::{at, compound, longs, text};
use crate::conformance::terrain::saves::section;

pub(super) fn saved_states(saved: &Compound, range: HeightRange) -> Result<Vec<State>> {
    let mut states = Vec::new();
    for y in range.min_y >> 4..range.end_y() >> 4 {
        let (palette, places) = section(saved, y);
        let state = |tags: &Compound| {
            let properties = tags.get("Properties").and_then(compound).into_iter().flatten();
            let name = text(tags.get("Name"));
            let state = State::from_parts(name, properties.map(|(key, word)| (key.as_str(), text(Some(word)))));
            state.with_context(|| format!("no block {name}"))
        };
        let palette: Vec<_> = palette.into_iter().map(state).collect::<Result<_>>()?;
        states.extend(places.map(|place| palette.get(place).copied().unwrap_or_default()));
    }
    Ok(states)
}

pub(super) fn has_structure(saved: &Compound) -> bool {
    let references = at(saved, &["structures", "References"]).and_then(compound);
    references.is_some_and(|it| it.values().any(|starts| !longs(Some(starts)).is_empty()))
}

/// The chunks of a window with a margin, x outer and z inner.
pub(super) fn chunks_of(window: &Value, most: i32, margin: i32) -> Vec<ChunkPos> {
    let [x0, z0, x1, z1] = [0, 1, 2, 3].map(|place| window[place].as_i64().unwrap_or(0) as i32);
    let span = |first: i32, last: i32| first - margin..=first + (last - first).min(most - 1) + margin;
    span(x0, x1).flat_map(|x| span(z0, z1).map(move |z| ChunkPos::new(x, z))).collect()
}
