//! The sampled climate tables, which take seconds to measure.
//!
//! Those of the game that the page shows by default are built in. `.ci/slow/browser` measures them again and compares.

use serde_json::{Value, json};
use worldloom_model::{Dimension, Game, WorldType};
use worldloom_survey::climate::{Explorer, Sampling};

use crate::refusal::Result;
use crate::{Api, Request};

pub(super) fn table(api: &Api, request: &Request) -> Result<Value> {
    if let Some(text) = built_in(request) {
        return Ok(serde_json::from_str(text)?);
    }
    let (game, world_type, dimension) = subject(request)?;
    let explorer = Explorer::new(game)?.world_type(world_type).cache(api.cache.clone());
    let progress = |done, total: u64| (request.progress)(done as f64 / total.max(1) as f64);
    Ok(match request.route() {
        "climate/distances" => json!(explorer.distances(Sampling::DISTANCES, &progress)?),
        _ => json!(explorer.neighbours(dimension, Sampling::neighbours(dimension), &progress)?),
    })
}

/// The JSON of the table that a request asks for, if it is built in and the request does not say `measure=true`.
pub(super) fn built_in(request: &Request) -> Option<&'static str> {
    let (game, world_type, dimension) = subject(request).ok()?;
    let text = match (request.route(), dimension) {
        ("climate/distances", _) => include_str!("../../tables/distances.json"),
        (_, Dimension::Overworld) => include_str!("../../tables/neighbours-overworld.json"),
        (_, Dimension::Nether) => include_str!("../../tables/neighbours-nether.json"),
        (_, Dimension::End) => include_str!("../../tables/neighbours-end.json"),
    };
    let is_default = (game, world_type) == (Game::NEWEST_BEDROCK, WorldType::Default);
    (is_default && request.text("measure") != Some("true")).then_some(text)
}

fn subject(request: &Request) -> Result<(Game, WorldType, Dimension)> {
    let world_type = Some(request.or("type", WorldType::Default)?).filter(|it| *it == WorldType::LargeBiomes);
    Ok((request.need("game")?, world_type.unwrap_or_default(), request.or("dimension", Dimension::Overworld)?))
}
