//! `worldloom convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Map, json};
use worldloom_model::Dimension;
use worldloom_survey::verify::laid_out;

use super::generate::how_to_play;
use crate::flags::Dimensions;
use crate::output::{note, print};
use crate::saves::report_skipped;
use crate::session::Session;

/// Turn a console's save into a Java one
///
/// It takes any save from before Update Aquatic, and refuses one that holds something which Java 1.12.2 lacks.
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom convert GAMEDATA.bin -o my-world")]
pub(crate) struct Convert {
    /// The console's file, or the folder that holds it
    #[arg(value_name = "SAVE")]
    path: Option<PathBuf>,
    /// The Java save's folder, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Convert {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let path = self.path.as_ref().or(session.flags.save.as_ref());
        let save = session.open(path.context("no save was given\nhint: worldloom convert GAMEDATA.bin -o FOLDER")?)?;
        session.refuse_contradictions(&save)?;
        let choice = session.choose_by_fit(save.clone(), session.flags.game.or(Some(save.saved_by())))?;
        let options = session.world_of(&choice)?.options().clone();
        let worlds = choice.worlds(&Dimensions::All)?;
        let conversion = save.convert_with(&self.output, &|start| worlds.iter().find_map(|it| laid_out(it, start)))?;
        report_skipped(&save);
        for file in &conversion.left_out {
            note!("note: {} was left out, since Java has no use for it", file.display());
        }
        let (chunks, players, maps) = (conversion.chunks.values().sum::<usize>(), conversion.players, conversion.maps);
        note!("wrote {chunks} chunks to {}; players: {players}, maps: {maps}", self.output.display());
        let release = conversion.opens_in.to_string().replace("java-", "Java Edition ");
        note!("{}", how_to_play(&format!("Open it in Minecraft {release} or any later release, which upgrades it.")));
        note!("to keep the console's land where no player has been, first run `worldloom generate --into` on it");
        if !session.flags.json {
            return Ok(());
        }
        let count = |(dimension, count): (&Dimension, &usize)| (dimension.to_string(), json!(count));
        print(json!({
            "path": self.output.to_string_lossy(),
            "game": options.game.to_string(),
            "platform": options.platform.to_string(),
            "seed": options.seed.to_string(),
            "chunks": conversion.chunks.iter().map(count).collect::<Map<_, _>>(),
            "opens_in": conversion.opens_in.to_string(),
            "players": players,
            "maps": maps,
            "skipped": save.skipped(),
        }))
    }
}
