//! Woodland mansions.

use rustc_hash::FxHashMap;
use worldloom_modern_features::templates::Placing;
use worldloom_structures::shared::{MansionPiece, lay_out_mansion};

use super::{Named, Processors, Stamp, TemplatePiece, ignoring};
use crate::coded::prelude::*;

/// The templates that have no number.
const PARTS: &str = "entrance wall_flat wall_window wall_corner roof roof_front roof_corner roof_inner_corner \
    small_wall small_wall_corner corridor_floor carpet_north carpet_east 1x2_c_stairs 1x2_d_stairs";

/// The families of templates that are numbered from 1, each with its size.
#[rustfmt::skip]
const FAMILIES: [(&str, i32); 16] = [
    ("carpet_south_", 2), ("carpet_west_", 2), ("indoors_door_", 2), ("indoors_wall_", 2), ("1x1_a", 5), ("1x1_as", 4),
    ("1x1_b", 5), ("1x2_a", 9), ("1x2_b", 5), ("1x2_c", 4), ("1x2_d", 5), ("1x2_s", 2), ("1x2_se", 1), ("2x2_a", 4),
    ("2x2_b", 5), ("2x2_s", 1),
];

pub(in crate::coded) struct Mansion {
    /// By their names in Java 1.12, which the shared layout gives, and in which `_1` is left out.
    templates: FxHashMap<String, Named>,
    processors: Processors,
    rules: CodedRules,
}

impl Mansion {
    pub(in crate::coded) fn read(library: &Library, rules: CodedRules) -> Result<Self> {
        let numbered =
            FAMILIES.into_iter().flat_map(|(family, size)| (1..=size).map(move |it| format!("{family}{it}")));
        let read = |name: String| {
            Ok((name.trim_end_matches("_1").to_owned(), Named::short(library, "woodland_mansion", &name)?))
        };
        let templates = PARTS.split(' ').map(String::from).chain(numbered).map(read).collect::<Result<_>>()?;
        Ok(Self { templates, processors: [ignoring(true)].into(), rules })
    }
}

impl Kind for Mansion {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        let pieces = lay_out_mansion(attempt.tower_pose()?, self.rules.small_rooms, &mut attempt.random);
        let part = |MansionPiece { template, pose }| Part {
            stamp: self.templates[&template].at(pose),
            processors: self.processors.clone(),
            rules: self.rules,
        };
        Some(Box::new(Vec::from_iter(pieces.into_iter().map(part))))
    }
}

struct Part {
    stamp: Stamp,
    processors: Processors,
    rules: CodedRules,
}

impl Part {
    fn mark(&self, site: &mut Site, pos: BlockPos, marker: &str) {
        if let Some(side) = marker.strip_prefix("Chest") {
            // PARITY: the chest is not mirrored with its room.
            let facing =
                Direction::named(&side.to_lowercase()).map_or(North, |it| it.rotated(self.stamp.pose.rotation));
            site.chest(pos, Some(facing), "woodland_mansion");
            return;
        }
        match marker {
            "Mage" => site.lasting_mob(pos, "minecraft:evoker", Compound::new()),
            "Warrior" => site.lasting_mob(pos, "minecraft:vindicator", self.rules.holding("minecraft:iron_axe")),
            // Estimate: in the game, the mobs that came before in this chunk have drawn from this RNG too.
            "Group of Allays" => {
                let count = 1 + site.region.own_random().next_int(3);
                (0..count).for_each(|_| site.lasting_mob(pos, "minecraft:allay", Compound::new()));
            }
            _ => return,
        }
        site.region.set(pos, AIR);
    }
}

impl TemplatePiece for Part {
    const ID: &str = "minecraft:wmp";

    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn tags(&self) -> Compound {
        compound! { "Mi" => self.stamp.pose.mirror.name() }
    }

    fn build(&self, site: &mut Site) {
        let placing = Placing { places_entities: false, ..self.stamp.placing(site, &self.processors) };
        self.stamp.place(site, placing, |site, pos, marker| self.mark(site, pos, marker));
    }

    /// Fills in cobblestone under every block of the ground floor.
    fn finish(pieces: &[Self], site: &mut Site) {
        let clip = site.clip;
        let y = pieces[0].stamp.pose.origin.y;
        let boxes = pieces.iter().map(|piece| piece.stamp.bounds());
        let ground_floor = Vec::from_iter(boxes.filter(|it| it.min.y == y && it.intersects(clip)));
        for floor in columns(clip).map(|pos| pos.with_y(y)) {
            if site.region.is_air(floor) || !ground_floor.iter().any(|bounds| bounds.contains(floor)) {
                continue;
            }
            let mut pos = floor.below();
            while pos.y >= clip.min.y && (site.region.is_air(pos) || site.region.get(pos).is_liquid()) {
                site.region.set(pos, COBBLESTONE);
                pos = pos.below();
            }
        }
    }
}
