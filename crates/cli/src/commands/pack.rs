//! `worldloom pack`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Subcommand;
use serde_json::json;
use worldloom_world::{NoteKind, Pack, PackNote};

use crate::output::{print, write_to};
use crate::session::Session;

/// Print a game's settings as a pack, or check packs
#[derive(Subcommand)]
pub(crate) enum PackCommand {
    /// Print a game's stock settings as a pack to start from
    #[command(after_help = "Example:\n  worldloom pack show --game java-1.6 -o stock.toml")]
    Show {
        /// The file to write [default: stdout]
        #[arg(short, long, value_name = "FILE.toml")]
        output: Option<PathBuf>,
    },
    /// Validate packs for a game, and report where they conflict or do nothing
    #[command(after_help = "Example:\n  worldloom pack check packs/gemstones.toml packs/ruins.toml")]
    Check {
        /// The packs, in the order in which they apply, after any of --save and --pack
        #[arg(value_name = "FILE.toml")]
        files: Vec<PathBuf>,
    },
}

impl PackCommand {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        // No setting depends on the seed.
        let mut builder = session.choose(Some(0))?.builder;
        let files = match self {
            Self::Check { files } => files,
            Self::Show { output } => {
                let pack = Pack::stock(builder.chosen_options())?;
                return write_to(output.as_deref(), |out| Ok(out.write_all(pack.text().as_bytes())?));
            }
        };
        for file in files {
            builder = builder.pack(Pack::read(file)?);
        }
        let names: Vec<_> = builder.packs().iter().map(Pack::name).collect();
        ensure!(!names.is_empty(), "no pack was given\nhint: name one, as in `worldloom pack check my.toml`");

        let (notes, game) = (builder.check_packs()?, builder.chosen_options().game);
        if session.flags.json {
            let object = |PackNote { kind, place, message, .. }: &PackNote| json!({ "kind": kind.to_string(), "pack": place.pack, "line": place.line, "message": message });
            let notes: Vec<_> = notes.iter().map(object).collect();
            return print(json!({ "game": game.to_string(), "packs": names, "notes": notes }));
        }
        let conflicts = match notes.iter().filter(|note| note.kind == NoteKind::Conflict).count() {
            0 => String::new(),
            1 => ", with 1 conflict".to_owned(),
            count => format!(", with {count} conflicts"),
        };
        let lines: String = notes.iter().map(|note| format!("{note}\n")).collect();
        print(format!("{lines}{}: valid for {game}{conflicts}", names.join(" + ")))
    }
}
