//! What differs between releases in the code of jigsaw structures. Most differences are in the jar's JSON instead.

use worldloom_model::{Game, Versions};

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// No piece but the first may reach past the world's heights.
    pub(crate) keeps_within_world: bool,
    /// A structure whose first piece lies in its `dimension_padding` does not start.
    pub(crate) pads_first_piece: bool,
}

const V1_19_3: Rules = Rules { keeps_within_world: false, pads_first_piece: false };
const V1_21: Rules = Rules { keeps_within_world: true, ..V1_19_3 };
const V1_21_4: Rules = Rules { pads_first_piece: true, ..V1_21 };

pub(crate) const RULES: Versions<Rules> = Versions::new(
    &[(Game::java(1, 19, 3), V1_19_3), (Game::java(1, 21, 0), V1_21), (Game::java(1, 21, 4), V1_21_4)],
    &[Game::java(26, 2, 0)],
);
