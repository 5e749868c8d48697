//! What `verify` found, in words.

use std::collections::BTreeSet;
use std::fmt::Write;

use worldloom_survey::verify::{Finding, Share};

use super::findings::{Findings, figures, structure_figures};

/// How many changed chunks are listed for each dimension.
const LISTED: usize = 10;

pub(super) fn report(findings: &[Findings], matches: bool, differences: usize) -> String {
    let options = findings[0].world.options();
    let seed = options.seed;
    let game = options.game;
    let mut text = String::new();
    for found in findings {
        shares(&mut text, found);
        commonest_differences(&mut text, found, differences);
        causes(&mut text, found);
        text.push('\n');
    }
    if !matches {
        return text + &format!("This save is NOT of seed {seed} in {game}: its biomes or its terrain do not match.");
    }
    let count_of = |wanted| findings.iter().flat_map(|found| &found.chunks).filter(|(_, it)| *it == wanted).count();
    let changed = match findings.iter().map(|found| found.changed.len()).sum() {
        _ if findings.iter().all(|found| !found.compares_blocks()) => String::new(),
        0 if count_of(Finding::Outdated) > 0 => {
            " An earlier Worldloom made it, whose blocks have since been corrected, so play cannot be told.".to_owned()
        }
        0 => " No player's change was found.".to_owned(),
        count => format!(" Players have changed {}.", plural(count, "chunk")),
    };
    let doubt = match count_of(Finding::Unexplained) {
        0 => String::new(),
        count => format!(" In {}, digging cannot be told from the game's own work.", plural(count, "chunk")),
    };
    text + &format!("This save is of seed {seed} in {game}.{changed}{doubt}")
}

fn plural(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn shares(text: &mut String, found: &Findings) {
    let cell = |share: Share| if share.total > 0 { format!("{share:>6} of {:<9}", share.total) } else { String::new() };
    let mut line = |label: &str, all: &str, known: &str| {
        let _ = writeln!(text, "{}", format!("{label:48} {all:19} {known}").trim_end());
    };
    let all = &found.verdict.compared;
    let known = &found.verdict.known_order;
    let title = format!("{}, {}", found.world.dimension(), plural(found.chunks.len(), "chunk"));
    line(&title, " equal", if known.chunks > 0 { "in the spawn area" } else { "" });
    for ((_, label, all), (.., known)) in figures(all).zip(figures(known)).filter(|(all, _)| all.2.total > 0) {
        line(&format!("  {label}"), &cell(all), &cell(known));
    }
    for (_, label, share) in structure_figures(&found.structures).into_iter().filter(|(.., share)| share.total > 0) {
        line(&format!("  {label}"), &cell(share), "");
    }
}

fn commonest_differences(text: &mut String, found: &Findings, count: usize) {
    let blocks = found.world.block_table();
    for difference in found.verdict.compared.differences().iter().take(count) {
        let count = difference.count;
        let real = blocks.name(difference.real);
        let ours = blocks.name(difference.ours);
        let cause = if difference.by_ticks { ", which ticks can do" } else { "" };
        let _ = writeln!(text, "  {count:>8} × {real} in place of {ours}, as at {}{cause}", difference.example);
    }
}

fn causes(text: &mut String, found: &Findings) {
    let version = |(_, finding): &_| match finding {
        Finding::OtherVersion(game) => Some(game.to_string()),
        Finding::OlderLand => Some("before java-1.18, or blended into that".to_owned()),
        _ => None,
    };
    let versions = Vec::from_iter(found.chunks.iter().filter_map(version).collect::<BTreeSet<_>>()).join(", ");
    for (legend, count) in found.counts().filter(|(_, count)| *count > 0) {
        let which = if legend.key == "other_version" { format!(": {versions}") } else { String::new() };
        let _ = writeln!(text, "  {} {}{which}", plural(count, "chunk"), legend.words);
    }
    let blocks = found.world.block_table();
    let mut changed: Vec<_> = found.changed.iter().collect();
    changed.sort_by_key(|chunk| std::cmp::Reverse(chunk.count));
    for chunk in changed.iter().take(LISTED) {
        let count = plural(chunk.count, "block");
        let first = chunk.first[0];
        let real = blocks.name(first.real);
        let ours = blocks.name(first.ours);
        let _ = writeln!(text, "    chunk {}: {count}, as {real} in place of {ours} at {}", chunk.pos, first.pos);
    }
    if changed.len() > LISTED {
        let _ = writeln!(text, "    and {} more, which --json lists", changed.len() - LISTED);
    }
}
