//! What `verify` found, as JSON.

use serde_json::{Map, Value, json};
use worldloom_model::BlockPos;
use worldloom_save::Save;
use worldloom_survey::verify::{Change, Finding, Share, Summary};

use super::findings::{Findings, figures, structure_figures};

pub(super) fn report(save: &Save, findings: &[Findings], matches: bool, differences: usize) -> Value {
    let options = findings[0].world.options();
    let dimensions = findings.iter().map(|found| (found.world.dimension().to_string(), dimension(found, differences)));
    json!({
        "game": options.game.to_string(),
        "seed": options.seed.to_string(),
        "matches": matches,
        "changed_chunks": findings.iter().flat_map(changed_chunks).collect::<Vec<_>>(),
        "other_chunks": findings.iter().flat_map(other_chunks).collect::<Vec<_>>(),
        "dimensions": dimensions.collect::<Map<_, _>>(),
        "skipped": save.skipped(),
    })
}

fn position(pos: BlockPos) -> Value {
    json!([pos.x, pos.y, pos.z])
}

fn changed_chunks(found: &Findings) -> impl Iterator<Item = Value> {
    let name = |block| found.world.block_table().name(block);
    let block = move |it: &Change| json!({ "at": position(it.pos), "save": name(it.real), "seed": name(it.ours) });
    found.changed.iter().map(move |chunk| {
        json!({
            "dimension": found.world.dimension().name(), "chunk": [chunk.pos.x, chunk.pos.z],
            "count": chunk.count, "blocks": chunk.first.iter().map(block).collect::<Vec<_>>(),
        })
    })
}

/// The chunks of another version, whose `game` is null if we do not know it.
fn other_chunks(found: &Findings) -> impl Iterator<Item = Value> {
    found.chunks.iter().filter_map(|(pos, finding)| {
        let game = match finding {
            Finding::OtherVersion(game) => Some(game.to_string()),
            Finding::Foreign | Finding::OlderLand => None,
            _ => return None,
        };
        Some(json!({ "dimension": found.world.dimension().name(), "chunk": [pos.x, pos.z], "game": game }))
    })
}

fn dimension(found: &Findings, differences: usize) -> Value {
    let share = |key: &str, share: Share| (key.to_owned(), json!({ "equal": share.equal, "total": share.total }));
    let shares = |summary: &Summary| Value::Object(figures(summary).map(|(key, _, it)| share(key, it)).collect());
    let blocks = found.world.block_table();
    let differences = found.verdict.compared.differences().into_iter().take(differences).map(|difference| {
        json!({
            "save": blocks.name(difference.real), "seed": blocks.name(difference.ours), "count": difference.count,
            "example": position(difference.example), "by_ticks": difference.by_ticks,
        })
    });
    let mut object = shares(&found.verdict.compared);
    object["chunks"] = found.chunks.len().into();
    object["findings"] = found.counts().map(|(legend, count)| (legend.key, count)).collect();
    object["spawn_area"] = shares(&found.verdict.known_order);
    object["structures"] =
        structure_figures(&found.structures).into_iter().map(|(key, _, it)| share(key, it)).collect();
    object["differences"] = differences.collect();
    object
}
