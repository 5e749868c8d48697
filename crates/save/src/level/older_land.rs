//! A note on the land of a Bedrock world that an earlier release generated.

use worldloom_model::{Compound, Game};

use crate::fields::Fields;

/// The first release of today's generator, and the last of the one before.
const NEW_GENERATOR: Game = Game::bedrock(1, 18, 0);
const LAST_OLD_GENERATOR: Game = Game::bedrock(1, 17, 41);

/// The releases that changed biomes or structures, with what differs in the land from before each.
const CHANGES: &[(Game, &str)] = &[
    (Game::bedrock(1, 11, 0), "villages, outposts, strongholds, mineshafts"),
    (Game::bedrock(1, 14, 0), "bamboo jungles"),
    (Game::bedrock(1, 16, 0), "ruined portals, the Nether"),
    (Game::bedrock(1, 19, 0), "mangrove swamps, the deep dark"),
    (Game::bedrock(1, 20, 0), "cherry groves, trail ruins"),
    (Game::bedrock(1, 21, 0), "trial chambers"),
    (Game::bedrock(1, 21, 50), "pale gardens"),
    (Game::bedrock(1, 21, 60), "pale gardens"),
    (Game::bedrock(26, 30, 0), "sulfur caves"),
    (Game::bedrock(26, 50, 0), "dappled forests"),
];

/// Says where a world that `game` last saved differs from what `game` generates, if its tags show that it does.
pub(super) fn note(tags: &Compound, game: Game) -> Option<String> {
    let begun = first_release(tags);
    let is_upgraded = game.since(NEW_GENERATOR)
        && (tags.int("WorldVersion") == Ok(0) || begun.is_some_and(|begun| !begun.since(NEW_GENERATOR)));
    let place = match (tags.int::<i32>("LimitedWorldOriginX"), tags.int::<i32>("LimitedWorldOriginZ")) {
        (Ok(x), Ok(z)) => format!("land explored back then, as around ({x}, {z}),"),
        _ => "land explored back then".to_owned(),
    };
    if is_upgraded {
        let older = begun.filter(|begun| !begun.since(NEW_GENERATOR)).unwrap_or(LAST_OLD_GENERATOR);
        return Some(format!(
            "it was begun before Bedrock 1.18: {place} is the old generator's, and new land within 8 chunks of it \
             may be blended; --game {older} shows the old land"
        ));
    }
    let begun = begun?;
    let changes = CHANGES.iter().filter(|(release, _)| game.since(*release) && !begun.since(*release));
    let mut changed: Vec<_> = changes.map(|(_, what)| *what).collect();
    changed.dedup();
    (!changed.is_empty()).then(|| {
        format!("it was begun in {begun}: {place} differs in {}; --game {begun} shows that land", changed.join(", "))
    })
}

/// The release that created the world. Later ones leave `InventoryVersion` as it was, such as `1.16.200-beta52`.
fn first_release(tags: &Compound) -> Option<Game> {
    let version = tags.text("InventoryVersion").ok()?;
    format!("bedrock-{}", version.split('-').next()?).parse().ok()
}
