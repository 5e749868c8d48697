//! `worldloom games`.

use anyhow::Result;
use clap::Args;
use serde_json::json;
use worldloom_model::{Dimension, Game};

use crate::output::print;
use crate::session::Session;

/// A name to type, the releases that it stands for, and what its output was checked against.
#[rustfmt::skip]
const GAMES: &[(&str, &str, &str)] = &[
    ("console", "TU12 to TU30", "one Vita save and one Wii U End; rules that no save shows are estimates"),
    ("console-tu54", "TU31 to before Aquatic", "stored biomes of seven saves"),
    ("console-late", "Aquatic to TU75", "stored biomes of one save"),
    ("beta-1.7.3", "Beta 1.5 to 1.7.3", "real saves, and mc173"),
    ("beta-1.8", "Beta 1.8 and 1.8.1", "one real save, and cubiomes"),
    ("java-1.0", "1.0 and 1.0.1", "one real save, and cubiomes"),
    ("java-1.1", "1.1", "one real save, and cubiomes"),
    ("java-1.2", "1.2 to 1.2.5", "real saves, and cubiomes"),
    ("java-1.3", "1.3 to 1.3.2", "real saves, and cubiomes"),
    ("java-1.4", "1.4 to 1.4.7", "real saves, and cubiomes"),
    ("java-1.5", "1.5 to 1.5.2", "real saves, and cubiomes"),
    ("java-1.6", "1.6 to 1.6.4", "real saves, and cubiomes"),
    ("java-1.12", "1.7 to 1.12.2", "cubiomes"),
    ("java-1.17", "1.13 to 1.17.1", "cubiomes"),
    ("java-1.21.4", "1.18 to 1.21.4", "cubiomes"),
    ("java-26.3", "1.21.5 to 26.3", "see docs/fidelity.md"),
    ("java-26.4", "26.4 snapshots", "experimental; see docs/fidelity.md"),
    ("bedrock-26.50", "1.18 to 26.50", "see docs/fidelity.md"),
    ("bedrock-26.60", "26.60 previews", "experimental; see docs/fidelity.md"),
];

/// List the games, what each supports and how it was checked
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom games")]
pub(crate) struct Games {}

impl Games {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let line = |[a, b, c, d, e]: [&str; 5]| format!("{a:14} {b:23} {c:15} {d:23} {e}");
        let mut lines = vec![line(["game", "releases", "gives", "dimensions", "checked against"])];
        let mut objects = Vec::new();
        for &(name, releases, checked) in GAMES {
            let builder = session.base.clone().game(name.parse::<Game>()?);
            let worlds: Vec<_> =
                Dimension::ALL.iter().filter_map(|d| builder.clone().dimension(*d).build().ok()).collect();
            let dimensions: Vec<_> = worlds.iter().map(|world| world.dimension().name()).collect();
            let blocks = worlds.iter().any(|world| world.has_blocks());
            let gives = if blocks { "biomes, blocks" } else { "biomes" };
            lines.push(line([name, releases, gives, &dimensions.join(", "), checked]));
            objects.push(json!({
                "game": name, "releases": releases, "biomes": true, "blocks": blocks, "dimensions": dimensions,
                "checked_against": checked,
            }));
        }
        if session.flags.json {
            return print(json!(objects));
        }
        lines.push("\nAny real release number finds its row, such as java-1.16.1 or console-tu46.".to_owned());
        print(lines.join("\n"))
    }
}
