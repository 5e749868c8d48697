//! The game's own settings, built in.

mod carvers;
mod caves;
mod dimensions;
mod land;
mod nether_surface;
mod noises;
mod overworld_surface;
mod rules;
mod settings;
mod splines;
mod terms;

use worldloom_gamedata::Worldgen;
use worldloom_model::Game;

pub(crate) use self::rules::state;
pub(crate) use self::settings::spawn_target;
use crate::versions::Rules;

/// The settings of a release, under the names that its own files have. `None` if its land is not known.
pub fn stock(game: Game) -> Option<Worldgen> {
    let rules = Rules::of(game)?;
    let mut worldgen = Worldgen::default();
    noises::add(&mut worldgen, &rules);
    settings::add(&mut worldgen, &rules);
    carvers::add(&mut worldgen, &rules);
    dimensions::add(&mut worldgen, game);
    Some(worldgen)
}
