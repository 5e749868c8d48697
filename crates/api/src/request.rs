//! A request, and the values in its address.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};

use worldloom_model::{Area, Height};

use crate::refusal::{Refusal, Result};

/// The largest coordinate allowed. No world reaches further, and arithmetic on blocks is safe up to here.
const REACH: i64 = 1 << 25;

/// A request of the page.
pub struct Request<'a> {
    route: String,
    values: HashMap<String, String>,
    /// A search's clauses, or a dropped file.
    pub body: Vec<u8>,
    /// A random number, which names a download's folder.
    pub salt: u32,
    /// Set by the host once nobody waits for the answer. Long work then ends early, and its answer means nothing.
    pub cancel: &'a AtomicBool,
    /// Hears how much of a table or a download is done, from 0 to 1, on any thread.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl Request<'_> {
    /// A request with no body, for an address such as `world?game=java-1.21&seed=1`.
    pub fn new(address: &str) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let (route, query) = address.split_once('?').unwrap_or((address, ""));
        let values = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Self { route: route.to_owned(), values, body: Vec::new(), salt: 0, cancel: &NEVER, progress: &|_| {} }
    }

    pub(crate) fn route(&self) -> &str {
        &self.route
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub(crate) fn or<T: FromStr<Err: Display>>(&self, name: &str, default: T) -> Result<T> {
        if self.values.contains_key(name) { self.need(name) } else { Ok(default) }
    }

    pub(crate) fn need<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        let text = self.text(name).ok_or_else(|| Refusal::bad(format!("the request has no {name}")))?;
        text.parse().map_err(|cause| Refusal::bad(format!("{name}: {cause}")))
    }

    /// Numbers with commas between them.
    pub(crate) fn numbers<T: FromStr, const N: usize>(&self, name: &str) -> Result<[T; N]> {
        let parsed: Option<Vec<T>> = self.need::<String>(name)?.split(',').map(|part| part.parse().ok()).collect();
        parsed.and_then(|all| all.try_into().ok()).ok_or_else(|| Refusal::bad(format!("{name}: expected {N} numbers")))
    }

    /// `area=X,Z,W,D`, in blocks, with no side over `longest`.
    pub(crate) fn area(&self, longest: u32) -> Result<Area> {
        let [x, z, width, depth] = self.numbers::<i32, 4>("area")?.map(i64::from);
        if ![width, depth].iter().all(|side| (1..=longest.into()).contains(side)) {
            return Err(Refusal::bad(format!(
                "the area's sides must be 1 to {longest} blocks\nhint: choose a smaller one"
            )));
        }
        if [x, z, x + width, z + depth].iter().any(|at| at.abs() > REACH) {
            return Err(Refusal::bad("the area is past the border of every world\nhint: choose one inside it"));
        }
        Ok(Area::new(x as i32, z as i32, width as u32, depth as u32))
    }

    /// `y=N` or `y=ground`, or else the surface.
    pub(crate) fn height(&self) -> Result<Height> {
        if self.text("y") == Some("ground") {
            return Ok(Height::Ground);
        }
        match self.text("y").map(|_| self.need("y")).transpose()? {
            None => Ok(Height::Surface),
            Some(y @ -2048..=2048) => Ok(Height::At(y)),
            Some(_) => Err(Refusal::bad("y: expected a height from -2048 to 2048, or ground")),
        }
    }
}
