//! `--mended`: cubiomes' layers without the two faults that move its structures. If ours then equal its, those are the causes.

use cubiomes_sys as sys;
use worldloom_model::{Area, Game};

use crate::cubiomes::Generator;

/// Needs a game with layers, and comes after the seed.
pub fn mend(generator: &mut Generator) {
    // SAFETY: up to 1.17 the union holds the layers.
    let stack = unsafe { &mut generator.raw.__bindgen_anon_1.__bindgen_anon_1.ls };
    // A structure's test swaps these two layers for ones that give up where they see no biome that suits it. That also
    // fails a monument whose corners lie in shallow sea. So their readers get copies, which it does not know of.
    for swapped in [sys::LayerId::L_BIOME_256, sys::LayerId::L_SHORE_16] {
        let original = &raw mut stack.layers[swapped.0 as usize];
        let copy: *mut sys::Layer = Box::leak(Box::new(stack.layers[swapped.0 as usize]));
        for reader in stack.layers.iter_mut().filter(|layer| layer.p == original) {
            reader.p = copy;
        }
    }
    if generator.game.since(Game::java(1, 15, 0)) {
        stack.layers[sys::LayerId::L_VORONOI_1.0 as usize].getMap = Some(zoom_block_by_block);
    }
}

/// From 1.15 cubiomes' routine for an area shifts its blocks twice. This one asks its routine for one block.
unsafe extern "C" fn zoom_block_by_block(
    layer: *const sys::Layer,
    out: *mut i32,
    x: i32,
    z: i32,
    w: i32,
    h: i32,
) -> i32 {
    let blocks = Area::new(x, z, w as u32, h as u32);
    for (index, block) in blocks.tiles(1, 1).enumerate() {
        let [mut x, mut y, mut z] = [0; 3];
        // SAFETY: cubiomes passes a seeded layer that has a parent, and room for the area. The parent gets the room
        // that it asks for.
        unsafe {
            let parent = (*layer).p;
            let mut cells = vec![0; sys::getMinLayerCacheSize(parent, 1, 1)];
            sys::voronoiAccess3D((*layer).startSalt, block.x, 0, block.z, &mut x, &mut y, &mut z);
            (*parent).getMap.expect("every layer has a routine")(parent, cells.as_mut_ptr(), x, z, 1, 1);
            *out.add(index) = cells[0];
        }
    }
    0
}
