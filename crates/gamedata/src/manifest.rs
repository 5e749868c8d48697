//! `pack.mcmeta`: the overlays that apply to a release, and filters.

use crate::json::{Json, Result};
use crate::versions::Layout;

/// The folders of the overlays that apply, lowest first.
pub(crate) fn overlays(manifest: &Json, layout: &Layout) -> Result<Vec<String>> {
    let Some(overlays) = manifest.optional("overlays").filter(|_| layout.overlays) else { return Ok(Vec::new()) };
    let entries = overlays.get("entries")?.list(|entry| {
        let [first, last] = formats(entry)?;
        // A release whose format is not known may take any overlay.
        let applies = (first..=last).contains(&layout.format) || !layout.readable && last >= layout.format;
        Ok(applies.then_some(entry.get("directory")?.str()?.to_owned()))
    })?;
    Ok(entries.into_iter().flatten().collect())
}

/// The first and the last format of an overlay, each with its minor number.
fn formats(entry: &Json) -> Result<[[i32; 2]; 2]> {
    let number = |it: &Json| it.int(0..=i32::MAX);
    let pair = |json: Json, second: fn(i32) -> i32| match json.one_or_list(number)?[..] {
        [only] => Ok([only, second(only)]),
        [first, second] => Ok([first, second]),
        _ => Err(json.error("must be one number or two")),
    };
    if let Some(first) = entry.optional("min_format") {
        return Ok([pair(first, |_| 0)?, pair(entry.get("max_format")?, |_| i32::MAX)?]);
    }
    let formats = entry.get("formats")?;
    let [first, last] = match formats.optional("min_inclusive") {
        Some(first) => [number(&first)?, number(&formats.get("max_inclusive")?)?],
        None => pair(formats, |only| only)?,
    };
    Ok([[first, 0], [last, i32::MAX]])
}

/// Refuses a filter unless its pattern plainly starts with a folder that has no part in world generation.
pub(crate) fn check_filters(manifest: &Json) -> Result<()> {
    const HARMLESS: [&str; 6] = ["recipe", "advancement", "loot_table", "function", "predicate", "enchantment"];
    let Some(filter) = manifest.optional("filter") else { return Ok(()) };
    filter.get("block")?.list(|entry| {
        let pattern = entry.optional("path").map_or(Ok(""), |it| it.str())?;
        if pattern.contains('|') || !HARMLESS.iter().any(|folder| pattern.starts_with(folder)) {
            return Err(entry.error("this filter may hide world generation files, which Worldloom cannot follow"));
        }
        Ok(())
    })?;
    Ok(())
}
