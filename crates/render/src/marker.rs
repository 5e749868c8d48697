//! How each kind of place is marked.

use crate::colour::{BLACK, Rgb, WHITE, of_number, rgb};

#[derive(Clone, Copy)]
enum Shape {
    Disc,
    Square,
    Diamond,
    Triangle,
}

/// The marker of each kind. Discs are settlements, triangles are temples, squares lie underground and diamonds are all
/// else. Within one dimension, no two markers of one shape have a similar colour.
#[rustfmt::skip]
const SYMBOLS: &[(&str, Shape, u32)] = &[
    ("spawn", Shape::Disc, 0xffffff), ("village", Shape::Disc, 0xff3b30), ("pillager_outpost", Shape::Disc, 0x9a9a9a),
    ("mansion", Shape::Disc, 0xa5672f), ("abandoned_camp", Shape::Disc, 0xffd60a), ("end_city", Shape::Disc, 0xd58cf0),
    ("bastion_remnant", Shape::Disc, 0xffd60a), ("fortress", Shape::Square, 0xff8a1f),
    ("desert_pyramid", Shape::Triangle, 0xffe94a), ("jungle_pyramid", Shape::Triangle, 0x3ee04f),
    ("swamp_hut", Shape::Triangle, 0xb04df0), ("igloo", Shape::Triangle, 0x9fdcff), ("monument", Shape::Triangle, 0x14d3c0),
    ("stronghold", Shape::Square, 0xff2fd0), ("mineshaft", Shape::Square, 0xa5672f), ("ancient_city", Shape::Square, 0x1690b0),
    ("trial_chambers", Shape::Square, 0xff8a1f), ("trail_ruins", Shape::Square, 0xe8cfa0), ("dungeon", Shape::Square, 0x9a9a9a),
    ("spawner", Shape::Square, 0xff3b30), ("chest", Shape::Square, 0xffd60a), ("slime_chunk", Shape::Square, 0x6cf05a),
    ("shipwreck", Shape::Diamond, 0xc98a4b), ("ocean_ruin", Shape::Diamond, 0x9fdcff), ("buried_treasure", Shape::Diamond, 0xffd60a),
    ("ruined_portal", Shape::Diamond, 0xb04df0), ("nether_fossil", Shape::Diamond, 0xf0ead0), ("ravine", Shape::Diamond, 0x707070),
    ("desert_well", Shape::Diamond, 0x3d8bff),
];

/// The colour in which a kind of place is marked. Any name has one.
pub fn marker_colour(kind: &str) -> Rgb {
    Symbol::of(kind).colour
}

#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    shape: Shape,
    colour: Rgb,
}

impl Symbol {
    pub(crate) fn of(kind: &str) -> Self {
        let own =
            SYMBOLS.iter().find(|(name, ..)| *name == kind).map(|&(_, shape, hex)| Self { shape, colour: rgb(hex) });
        own.unwrap_or_else(|| Self { shape: Shape::Disc, colour: of_number(kind.bytes().map(u32::from).sum()) })
    }

    /// The symbol's colour at a pixel of its square. A black and a white rim set it off from any ground.
    pub(crate) fn colour_at(self, x: i32, y: i32, side: i32) -> Option<Rgb> {
        let [x, y] = [x, y].map(|at| (2 * at + 1 - side) as f32 / side as f32);
        let outward = match self.shape {
            Shape::Disc => x.hypot(y),
            Shape::Square => x.abs().max(y.abs()) * 1.15,
            Shape::Diamond => (x.abs() + y.abs()) * 0.9,
            Shape::Triangle => ((y - 0.25) * 1.5).max(x.abs() * 1.3 - (y - 0.25) * 0.75),
        };
        match outward {
            ..0.66 => Some(self.colour),
            ..0.86 => Some(BLACK),
            ..1.02 => Some(WHITE),
            _ => None,
        }
    }
}
