//! The igloo, and the cellar that half of them have.

use worldloom_gamedata::{Pose, Rotation};
use worldloom_model::{Block, BlockEntityKind, StoredLoot};
use worldloom_noise::JavaRandom;

use crate::Canvas;
use crate::canvas::Stamp;
use crate::stock::{loot, templated};

const DOME: &str = "igloo/igloo_top";
const LADDER: &str = "igloo/igloo_middle";
const CELLAR: &str = "igloo/igloo_bottom";
pub(super) const TEMPLATES: [&str; 3] = [DOME, LADDER, CELLAR];

/// The trapdoor in the dome's floor.
const HATCH: [i32; 3] = [3, 0, 5];
/// The height of one section of the ladder.
const SECTION: i32 = 3;

/// PARITY: the igloo is turned about the corner of its box, so in Java three in four stand outside that box, and on a
/// console all do.
pub(super) fn build(canvas: &mut Canvas) {
    let on_console = canvas.rules.console_igloos;
    let rotation = if on_console { Rotation::Clockwise180 } else { Rotation::random(canvas.random) };
    let dome = Pose::new(canvas.frame().bounds.min, rotation);
    // A console's box reaches four windows, and the igloo lies wholly in the first.
    let stamp = |canvas: &mut Canvas, template, corner| {
        let pose = Pose { origin: dome.pos(corner), ..dome };
        canvas.stamp(Stamp { template, pose, clears: true, overhangs: !on_console })
    };
    stamp(canvas, DOME, [0, 0, 0]);
    let Some(sections) = draw_ladder(on_console, canvas.random) else {
        if !on_console || canvas.rules.built_box(canvas.level).contains(dome.origin) {
            canvas.level.set_block(dome.pos(HATCH), Block::SNOW_BLOCK);
        }
        return;
    };
    for section in 1..=sections {
        stamp(canvas, LADDER, [2, -SECTION * section, 4]);
    }
    for (marker, _) in stamp(canvas, CELLAR, [0, -SECTION * sections - 6, -2]).into_iter().filter(|it| it.1 == "chest")
    {
        canvas.level.set_block(marker, Block::AIR);
        if on_console && !canvas.site.loot.contains_key(loot::IGLOO.name) {
            // PARITY: this chest alone has a seed of 32 bits.
            let loot = StoredLoot::of_chest("igloo_chest", canvas.random.next_i32().into());
            canvas.level.set_block_entity(marker.below(), BlockEntityKind::UnopenedChest(loot));
        } else {
            templated::fill_chest(canvas, marker.below(), &loot::IGLOO);
        }
    }
}

/// How many sections of ladder lead to the cellar, if there is one.
///
/// Estimate: four igloos of consoles, one of them with a cellar, agree with one draw for both.
fn draw_ladder(on_console: bool, random: &mut JavaRandom) -> Option<i32> {
    if on_console {
        Some(4 + random.next_int(8)).filter(|sections| *sections < 8)
    } else {
        (random.next_double() < 0.5).then(|| 4 + random.next_int(8))
    }
}
