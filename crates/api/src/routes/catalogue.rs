//! The choices that the page's header offers.

use serde_json::{Value, json};
use worldloom_model::{BiomeScale, Edition, Game, Platform, WorldOptions, WorldSize};

use super::{compare, find, save};
use crate::worlds::{LONGEST_SEED, header};
use crate::{Api, files};

/// The editions, in the order of the menu.
const EDITIONS: [Edition; 4] = [Edition::Java, Edition::Bedrock, Edition::Console, Edition::Beta];

pub(super) fn catalogue(api: &Api) -> Value {
    json!({
        "games": menu().into_iter().map(game).collect::<Vec<_>>(),
        "climateGame": game(Game::NEWEST_BEDROCK),
        "sizes": WorldSize::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "platforms": Platform::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "biomeScales": BiomeScale::ALL.iter().map(|it| it.name()).collect::<Vec<_>>(),
        "stock": header(&WorldOptions::new(Game::default(), 0)),
        "flags": api.flags,
        "limits": {
            "seed": LONGEST_SEED,
            "save": save::LONGEST_SIDE,
            "compare": compare::LONGEST_SIDE,
            "hits": find::MOST_HITS,
            "files": files::MOST_FILES,
            "fileBytes": files::MOST_BYTES,
        },
    })
}

/// Every release, newest first in each edition. Bedrock counts its updates in tens, and the numbers between are
/// hotfixes or unused, so of those only the last of each series is listed. The address bar takes any.
fn menu() -> Vec<Game> {
    let is_listed = |game: &Game| {
        let name = game.to_string();
        let series = name.split('.').take(2).collect::<Vec<_>>().join(".");
        let ends_series = !game.since(Game::bedrock(26, 0, 0)) && series.parse() == Ok(*game);
        game.edition() != Edition::Bedrock || name.ends_with('0') || ends_series
    };
    let mut games: Vec<_> = Game::all().filter(is_listed).collect();
    games.reverse();
    games.sort_by_key(|game| EDITIONS.iter().position(|edition| *edition == game.edition()));
    games
}

pub(super) fn game(game: Game) -> Value {
    json!({ "name": game.to_string(), "edition": game.edition().name(), "experimental": game.is_experimental() })
}
