#![doc = include_str!("../README.md")]

mod guard;
mod page;
mod requests;
mod tables;
mod work;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::routing::any;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use worldloom_api::Api;
use worldloom_save::Save;
use worldloom_world::WorldBuilder;

use crate::requests::App;

/// The page's server, with its port open.
#[must_use]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    base: WorldBuilder,
    save: Option<Save>,
    cache: Option<PathBuf>,
    flags: Vec<String>,
}

impl Server {
    /// Opens a port of 127.0.0.1, or any free one if `port` is 0. The page starts on the world of `base`.
    pub fn bind(base: WorldBuilder, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { address: listener.local_addr()?, listener, base, save: None, cache: None, flags: Vec::new() })
    }

    /// Names the save that the first world is of, so that the page can draw its stored blocks.
    pub fn save(self, save: Option<Save>) -> Self {
        Self { save, ..self }
    }

    /// Keeps the climate tables in a folder. Without one, each run measures them again.
    pub fn cache(self, folder: Option<PathBuf>) -> Self {
        Self { cache: folder, ..self }
    }

    /// Adds words, such as `--pack` and its file, to the command lines that the page offers to copy.
    pub fn command_flags(self, flags: impl IntoIterator<Item = String>) -> Self {
        Self { flags: flags.into_iter().collect(), ..self }
    }

    /// Where a browser finds the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process ends.
    ///
    /// Maps are made on the global `rayon` pool, so call this from a thread outside it.
    pub fn run(self) -> io::Result<()> {
        let app = Arc::new(App::new(Api::of_save(self.base, self.save).cache(self.cache).command_flags(self.flags))?);
        let routes = Router::new().route("/api/{*route}", any(requests::answer)).fallback(page::file).with_state(app);
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Without this, a short answer can wait 40 ms for the one before it to be acknowledged.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|tcp| drop(tcp.set_nodelay(true)));
            axum::serve(listener, routes.layer(middleware::from_fn(guard::only_own_page))).await
        })
    }
}
