//! The layers of terracotta in the badlands.

use crate::palette::{
    BROWN_TERRACOTTA, LIGHT_GRAY_TERRACOTTA, ORANGE_TERRACOTTA, RED_TERRACOTTA, State, TERRACOTTA, WHITE_TERRACOTTA,
    YELLOW_TERRACOTTA,
};
use crate::random::{Family, Name};

const COUNT: usize = 192;

pub(crate) struct Bands([State; COUNT]);

impl Bands {
    pub(crate) fn new(world: Family) -> Self {
        let mut random = world.named(Name::new("minecraft:clay_bands"));
        let mut bands = [TERRACOTTA; COUNT];
        let mut paint = |place: usize, state| bands.get_mut(place).into_iter().for_each(|band| *band = state);

        let mut place = 0;
        while place < COUNT {
            place += random.int(5) as usize + 1;
            paint(place, ORANGE_TERRACOTTA);
            place += 1;
        }
        for (thinnest, state) in [(1, YELLOW_TERRACOTTA), (2, BROWN_TERRACOTTA), (1, RED_TERRACOTTA)] {
            for _ in 0..6 + random.int(10) {
                let thickness = thinnest + random.int(3) as usize;
                let bottom = random.int(COUNT as u32) as usize;
                (bottom..bottom + thickness).for_each(|place| paint(place, state));
            }
        }
        let mut place = 0;
        for _ in 0..9 + random.int(7) {
            paint(place, WHITE_TERRACOTTA);
            if place > 1 && random.bool() {
                paint(place - 1, LIGHT_GRAY_TERRACOTTA);
            }
            if place + 1 < COUNT && random.bool() {
                paint(place + 1, LIGHT_GRAY_TERRACOTTA);
            }
            place += 4 + random.int(16) as usize;
        }
        Self(bands)
    }

    pub(super) fn at(&self, y: i32) -> State {
        self.0[y.rem_euclid(COUNT as i32) as usize]
    }
}
