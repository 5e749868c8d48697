//! `worldloom serve`.

use std::io::ErrorKind;

use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::json;
use worldloom_model::{Dimension, Height};
use worldloom_survey::climate::user_cache;
use worldloom_web::Server;

use crate::flags::Flags;
use crate::output::{note, print};
use crate::session::Session;

/// The default port: "Loom" on a telephone's keys.
const USUAL_PORT: u16 = 5666;

/// Serve the seed map, the finder and the climate explorer on 127.0.0.1
#[derive(Args)]
#[command(after_help = "Example:\n  worldloom serve --game java-1.21 --seed Glacier")]
pub(crate) struct Serve {
    /// The port, or 0 for any free one [default: 5666 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Serve {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let choice = session.choose(Some(rand::random()))?;
        let dimension = session.world_of(&choice)?.dimension();
        let bind = |port| Server::bind(choice.builder.clone().dimension(Dimension::Overworld), port);
        let port = self.port.unwrap_or(USUAL_PORT);
        let server = match (self.port, bind(port)) {
            (None, Err(cause)) if cause.kind() == ErrorKind::AddrInUse => bind(0),
            (_, server) => server,
        };
        let server = server.map_err(|cause| {
            anyhow!("cannot listen on port {port}: {cause}\nhint: choose another with --port, or --port 0 for any")
        })?;
        let url = server.url() + &first_view(session, dimension);
        note!("serving until Ctrl-C; open this address in a browser");
        print(if session.flags.json { json!({ "url": url }).to_string() } else { url })?;
        Ok(server
            .save(choice.source.map(|source| source.save))
            .cache(user_cache())
            .command_flags(pack_flags(&session.flags))
            .run()?)
    }
}

/// The end of an address that shows the dimension, the height and the place that were asked for.
fn first_view(session: &Session, dimension: Dimension) -> String {
    let overworld = dimension == Dimension::Overworld;
    let stored_spawn = session.stored_spawn.get().filter(|_| overworld).map(|spawn| [spawn.x, spawn.z]);
    let parts = [
        (!overworld).then(|| format!("dimension={dimension}")),
        (session.y() != Height::Surface).then(|| format!("y={}", session.y())),
        session.flags.center.or(stored_spawn).map(|[x, z]| format!("x={x}&z={z}")),
    ];
    parts
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(at, part)| if at == 0 { "?" } else { "&" }.to_owned() + &part)
        .collect()
}

/// The command-line arguments that load the same packs, data packs and jar from any folder.
fn pack_flags(flags: &Flags) -> impl Iterator<Item = String> {
    let packs = flags.packs.iter().map(|path| ("--pack", path));
    let data_packs = flags.data_packs.iter().map(|path| ("--data-pack", path));
    let jar = flags.jar.iter().map(|path| ("--jar", path));
    packs.chain(data_packs).chain(jar).flat_map(|(flag, path)| {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        [flag.to_owned(), path.display().to_string()]
    })
}
