//! `worldloom convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Map, json};
use worldloom_model::Dimension;

use super::generate::how_to_open;
use crate::output::{note, print};
use crate::saves::report_skipped;
use crate::session::Session;

/// Turn a console's save into a Java one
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
        let choice = session.choose_by_fit(save.clone(), session.flags.game)?;
        let options = session.world_of(&choice)?.options().clone();
        let conversion = save.convert(&self.output)?;
        report_skipped(&save);
        for file in &conversion.left_out {
            note!("note: {} was left out, since Java has no use for it", file.display());
        }
        note!("wrote {} chunks to {}", conversion.chunks.values().sum::<usize>(), self.output.display());
        note!("{}", how_to_open(save.level()));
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
            "skipped": save.skipped(),
        }))
    }
}
