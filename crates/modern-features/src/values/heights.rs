//! Heights that are given as a way to draw them.

use worldloom_gamedata::{HeightProvider, Json};
use worldloom_model::HeightRange;

use super::weighted::Weighted;
use crate::lexicon::{Lexicon, Result};
use crate::random::Draws;

/// A way to draw a y in one dimension: the game's height provider.
#[derive(Clone)]
pub struct Heights(Kind);

#[derive(Clone)]
enum Kind {
    Plain(HeightProvider, HeightRange),
    Weighted(Weighted<Heights>),
}

impl Heights {
    /// Reads a provider.
    ///
    /// # Errors
    /// If its type is unknown.
    pub fn read(json: &Json, lexicon: &Lexicon) -> Result<Self> {
        if json.kind().is_ok_and(|kind| kind == "weighted_list") {
            return Ok(Self(Kind::Weighted(Weighted::read(&json.get("distribution")?, |it| Self::read(it, lexicon))?)));
        }
        Ok(Self(Kind::Plain(HeightProvider::read(json)?, lexicon.anchors)))
    }

    /// Draws a y.
    pub fn draw(&self, random: &mut impl Draws) -> i32 {
        match &self.0 {
            Kind::Plain(provider, anchors) => provider.draw(*anchors, |bound| random.next_int(bound)),
            Kind::Weighted(list) => list.draw(random).draw(random),
        }
    }
}
