//! `worldloom games`.

use std::collections::BTreeSet;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use worldloom_model::{Dimension, Game, Stage};
use worldloom_survey::locate::kinds;

use crate::output::print;
use crate::session::Session;

/// A name to type, the releases that it stands for, and what its output was checked against.
#[rustfmt::skip]
const GAMES: &[(&str, &str, &str)] = &[
    ("console", "TU12 to TU30", "one Vita save and one Wii U End; rules that no save shows are estimates"),
    ("console-tu31", "TU31 to TU45", "one Wii U save; the last update with its low hills, and the Nether's ores and plants, are estimates"),
    ("console-tu54", "TU46 to before Aquatic", "six saves of the Switch, PS3 and Xbox One; other platforms, TU46 to TU53 and chorus plants are estimates"),
    ("console-late", "Aquatic to TU75", "one PS4 save and one Wii U save; the cold oceans before TU75 are estimates"),
    ("beta-1.7.3", "Beta 1.5 to 1.7.3", "real saves of 1.7.3, and mc173; the plants of 1.5 are an estimate"),
    ("beta-1.8", "Beta 1.8 and 1.8.1", "real saves, and cubiomes; forests and swamps are estimates"),
    ("java-1.0", "1.0 and 1.0.1", "real saves, and cubiomes; forests, swamps and the Nether are estimates"),
    ("java-1.1", "1.1", "real saves, and cubiomes; swamps and the Nether are estimates"),
    ("java-1.2", "1.2 to 1.2.5", "real saves, and cubiomes"),
    ("java-1.3", "1.3 to 1.3.2", "real saves, and cubiomes"),
    ("java-1.4", "1.4 to 1.4.7", "real saves, and cubiomes; loot before 1.4.6 is an estimate"),
    ("java-1.5", "1.5 to 1.5.2", "real saves, and cubiomes"),
    ("java-1.6", "1.6 to 1.6.4", "real saves, and cubiomes"),
    ("java-1.7", "1.7 to 1.7.10", "real saves, and cubiomes; mesas are estimates"),
    ("java-1.8", "1.8 to 1.8.9", "real saves, and cubiomes"),
    ("java-1.9", "1.9 to 1.9.4", "one real save, and cubiomes; mesas and sand over caves are estimates"),
    ("java-1.10", "1.10 to 1.10.2", "real saves, and cubiomes"),
    ("java-1.11", "1.11 to 1.11.2", "real saves, and cubiomes; the foot of a bryce's spires is an estimate"),
    ("java-1.12", "1.12 to 1.12.2", "real saves, and cubiomes"),
    ("java-1.17", "1.13 to 1.17.1", "cubiomes"),
    ("java-1.18", "1.18 to 1.18.2", "real saves of 1.18.2, and the game's tables"),
    ("java-1.19.2", "1.19 to 1.19.2", "real saves of 1.19.2, and the game's tables"),
    ("java-1.21.4", "1.19.3 to 1.21.4", "real saves of 1.20 and 1.21.4, and the game's tables"),
    ("java-26.2", "1.21.5 to 26.2", "real saves of 1.21.5 and 26.2, and the game's tables"),
    ("java-26.3", "26.3", "the game's tables; no save, so its land is an estimate"),
    ("java-26.4", "26.4 snapshots", "no save: experimental, an estimate from a snapshot's table"),
    ("bedrock-1.10", "1.4 to 1.10.1", "one save's biomes; oceans and most structures are estimates"),
    ("bedrock-1.17", "1.11 to 1.17.41", "real saves of 1.14, 1.16 and 1.17"),
    ("bedrock-26.3", "1.18 to before 26.30", "real saves of 1.18 to 26.3; the End's outer biomes are labels"),
    ("bedrock-26.50", "26.30 to 26.50", "no save: an estimate from Java's tables, and a server's strongholds and spawns"),
    ("bedrock-26.60", "26.60 previews", "no save: experimental, an estimate from a preview's table"),
];

const WHICH_CONSOLE: &str = "\
A console world goes by when it was created:
  August 2013 to December 2015     --game console        no acacia, mesa or granite
  December 2015 to December 2016   --game console-tu31   low hills; from October 2016, with igloos, console-tu43
  December 2016 to September 2018  --game console-tu54   End cities; until June 2017, without mansions, console-tu46
  From September 2018              --game console-late   kelp, coral and shipwrecks
and by its console: --platform xbox360, xboxone, ps3, ps4, vita, wiiu or switch.
An Xbox 360 world of summer 2016 is `--game console-tu31 --platform xbox360`. With the save at hand, --save finds both.";

/// List the games, what each supports and how it was checked
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom games")]
pub(crate) struct Games {}

impl Games {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let line = |[a, b, c, d, e]: [&str; 5]| format!("{a:15} {b:23} {c:23} {d:23} {e}");
        let mut lines = vec![line(["game", "releases", "gives", "dimensions", "checked against"])];
        let mut objects = Vec::new();
        for &(name, releases, checked) in GAMES {
            let builder = session.base.clone().game(name.parse::<Game>()?);
            let worlds: Vec<_> =
                Dimension::ALL.iter().filter_map(|d| builder.clone().dimension(*d).build().ok()).collect();
            let dimensions: Vec<_> = worlds.iter().map(|world| world.dimension().name()).collect();
            let blocks = worlds.iter().any(|world| world.has_finished_chunks());
            let heights = worlds.iter().any(|world| world.has_heights());
            let bare_land = worlds.iter().any(|world| world.stages().is_some_and(|it| it.contains(&Stage::Carved)));
            let gives = match (blocks, bare_land, heights) {
                (true, ..) => "biomes, places, blocks",
                (_, true, _) => "biomes, places, land",
                (.., true) => "biomes, places, heights",
                _ => "biomes, places",
            };
            let places: BTreeSet<_> = worlds.iter().flat_map(kinds).collect();
            lines.push(line([name, releases, gives, &dimensions.join(", "), checked]));
            objects.push(json!({
                "game": name, "releases": releases, "gives": gives, "biomes": true, "blocks": blocks, "land": bare_land,
                "heights": heights, "dimensions": dimensions,
                "places": places, "checked_against": checked,
            }));
        }
        if session.flags.json {
            return print(json!(objects));
        }
        lines.push("\nAny real release number finds its row, such as java-1.16.1 or console-tu46.".to_owned());
        lines.push(
            "Land is the blocks up to the carvers, without trees, ores and buildings. Land and blocks have heights."
                .to_owned(),
        );
        lines.push("From java-1.19.3, blocks need the game's jar.".to_owned());
        lines.push("Desert wells and huge mushrooms are estimates in every game.".to_owned());
        lines.push(format!("\n{WHICH_CONSOLE}"));
        print(lines.join("\n"))
    }
}
