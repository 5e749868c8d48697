//! The choices that the page's header offers, and their defaults.

use axum::Json;
use serde_json::{Value, json};
use worldloom_model::{BiomeScale, Game, Platform, WorldOptions, WorldSize};

use super::{App, find, save};
use crate::params::Params;
use crate::refusal::Result;
use crate::worlds::{LONGEST_SEED, header};

/// The menu of games, newest first. The address bar takes any other release too.
const MENU: &str = "\
    java-26.4 java-26.3 java-26.2 java-26.1 java-1.21 java-1.21.4 java-1.21.1 java-1.20 java-1.19 java-1.19.2 java-1.18 \
    java-1.17 java-1.16 java-1.16.1 java-1.15 java-1.14 java-1.13 java-1.12 java-1.11 java-1.10 java-1.9 java-1.8 \
    java-1.7 java-1.6 java-1.5 java-1.4 java-1.3 java-1.2 java-1.1 java-1.0 \
    bedrock-26.60 bedrock-26.50 bedrock-26.30 bedrock-1.21 bedrock-1.20 bedrock-1.19 bedrock-1.18 \
    bedrock-1.17 bedrock-1.16 bedrock-1.14 bedrock-1.13 bedrock-1.10 \
    console-late console-tu54 console beta-1.8 beta-1.7";

pub(super) fn catalogue(app: &App, _: &Params) -> Result<Json<Value>> {
    let games = MENU.split(' ').map(|name| name.parse().map(game)).collect::<std::result::Result<Vec<_>, _>>()?;
    Ok(Json(json!({
        "games": games,
        "climateGame": game(Game::NEWEST_BEDROCK),
        "sizes": WorldSize::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "platforms": Platform::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "biomeScales": BiomeScale::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "defaults": header(app.worlds.defaults()),
        "stock": header(&WorldOptions::new(Game::default(), 0)),
        "flags": app.flags,
        "limits": { "seed": LONGEST_SEED, "save": save::LONGEST_SIDE, "hits": find::MOST_HITS },
    })))
}

pub(super) fn game(game: Game) -> Value {
    json!({ "name": game.to_string(), "edition": game.edition().name(), "experimental": game.is_experimental() })
}
