//! The values in a request's address.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use worldloom_model::{Area, Height};

use crate::refusal::{Refusal, Result};

/// The largest coordinate allowed. No world reaches further, and arithmetic on blocks is safe up to here.
const REACH: i64 = 1 << 25;

#[derive(Clone)]
pub(crate) struct Params(HashMap<String, String>);

impl<S: Sync> FromRequestParts<S> for Params {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Ok(Self(Query::try_from_uri(&parts.uri)?.0))
    }
}

impl Params {
    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(crate) fn or<T: FromStr<Err: Display>>(&self, name: &str, default: T) -> Result<T> {
        if self.0.contains_key(name) { self.need(name) } else { Ok(default) }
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
