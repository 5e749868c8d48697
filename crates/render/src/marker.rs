//! How each kind of place is marked.

use crate::colour::{BLACK, Rgb, WHITE, of_number, rgb};

#[derive(Clone, Copy)]
enum MarkerShape {
    Disc,
    Square,
    Diamond,
    Triangle,
}

/// The marker of each kind. Discs are settlements, triangles are temples, squares lie underground and diamonds are all
/// else. Within one dimension, no two markers of one shape have a similar colour.
#[rustfmt::skip]
const SYMBOLS: &[(&str, MarkerShape, u32)] = &[
    ("spawn", MarkerShape::Disc, 0xffffff), ("village", MarkerShape::Disc, 0xff3b30), ("pillager_outpost", MarkerShape::Disc, 0x9a9a9a),
    ("mansion", MarkerShape::Disc, 0xa5672f), ("abandoned_camp", MarkerShape::Disc, 0xffd60a), ("end_city", MarkerShape::Disc, 0xd58cf0),
    ("bastion_remnant", MarkerShape::Disc, 0xffd60a), ("fortress", MarkerShape::Square, 0xff8a1f),
    ("desert_pyramid", MarkerShape::Triangle, 0xffe94a), ("jungle_pyramid", MarkerShape::Triangle, 0x3ee04f),
    ("swamp_hut", MarkerShape::Triangle, 0xb04df0), ("igloo", MarkerShape::Triangle, 0x9fdcff), ("monument", MarkerShape::Triangle, 0x14d3c0),
    ("stronghold", MarkerShape::Square, 0xff2fd0), ("mineshaft", MarkerShape::Square, 0xa5672f), ("ancient_city", MarkerShape::Square, 0x1690b0),
    ("trial_chambers", MarkerShape::Square, 0xff8a1f), ("trail_ruins", MarkerShape::Square, 0xe8cfa0), ("dungeon", MarkerShape::Square, 0x9a9a9a),
    ("spawner", MarkerShape::Square, 0xff3b30), ("chest", MarkerShape::Square, 0xffd60a), ("slime_chunk", MarkerShape::Square, 0x6cf05a),
    ("shipwreck", MarkerShape::Diamond, 0xc98a4b), ("ocean_ruin", MarkerShape::Diamond, 0x9fdcff), ("buried_treasure", MarkerShape::Diamond, 0xffd60a),
    ("ruined_portal", MarkerShape::Diamond, 0xb04df0), ("nether_fossil", MarkerShape::Diamond, 0xf0ead0), ("ravine", MarkerShape::Diamond, 0x707070),
    ("desert_well", MarkerShape::Diamond, 0x3d8bff), ("copper_vein", MarkerShape::Diamond, 0xe0773f), ("iron_vein", MarkerShape::Diamond, 0xd8af93),
    ("geode", MarkerShape::Square, 0x9a6cf0), ("fossil", MarkerShape::Diamond, 0xf0ead0), ("end_gateway", MarkerShape::Diamond, 0x14d3c0),
];

/// The colour in which a kind of place is marked. Any name has one.
pub fn marker_colour(kind: &str) -> Rgb {
    Symbol::of(kind).colour
}

#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    shape: MarkerShape,
    colour: Rgb,
}

impl Symbol {
    pub(crate) fn of(kind: &str) -> Self {
        let own =
            SYMBOLS.iter().find(|(name, ..)| *name == kind).map(|&(_, shape, hex)| Self { shape, colour: rgb(hex) });
        own.unwrap_or_else(|| Self { shape: MarkerShape::Disc, colour: of_number(kind.bytes().map(u32::from).sum()) })
    }

    /// The symbol's colour at a pixel of its square. A black and a white rim set it off from any ground.
    pub(crate) fn colour_at(self, x: i32, y: i32, side: i32) -> Option<Rgb> {
        let [x, y] = [x, y].map(|at| (2 * at + 1 - side) as f32 / side as f32);
        let outward = match self.shape {
            MarkerShape::Disc => x.hypot(y),
            MarkerShape::Square => x.abs().max(y.abs()) * 1.15,
            MarkerShape::Diamond => (x.abs() + y.abs()) * 0.9,
            MarkerShape::Triangle => ((y - 0.25) * 1.5).max(x.abs() * 1.3 - (y - 0.25) * 0.75),
        };
        match outward {
            ..0.66 => Some(self.colour),
            ..0.86 => Some(BLACK),
            ..1.02 => Some(WHITE),
            _ => None,
        }
    }
}
