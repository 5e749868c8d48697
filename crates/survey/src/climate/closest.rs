//! The closest approach of every pair of biomes on a map that is read once, row by row.
//!
//! Each cell keeps its Chebyshev distance to every biome, counting only the rows so far. Of any two cells one is in the
//! same row as the other or in a later one, so that is enough.

/// The most biomes that a map can hold. Each has a slot below this.
pub(super) const SLOTS: usize = 64;

/// The distance to a biome that has not been seen yet.
const FAR: i16 = i16::MAX;

/// The distance in cells to each biome, by slot.
type BiomeDistances = [i16; SLOTS];

/// Lowers each distance to one more than a neighbour's.
#[inline]
fn step_from(own: &mut BiomeDistances, neighbour: &BiomeDistances) {
    for (own, neighbour) in own.iter_mut().zip(neighbour) {
        *own = (*own).min(neighbour.saturating_add(1));
    }
}

pub(super) struct Closest {
    /// The biome slots of the last row. `reaches` has that row's distances.
    slots: Vec<u8>,
    reaches: Vec<BiomeDistances>,
    spare: Vec<BiomeDistances>,
    rows: usize,
    /// `least[a][b]` is the least distance from a cell of slot `a` back to a cell of slot `b`.
    least: Vec<BiomeDistances>,
    /// For each entry of `least`, the column and row of the cell of slot `a`.
    places: Vec<[(usize, usize); SLOTS]>,
    /// For each slot, a bit for each slot seen beside it. These are recorded apart from the distances, to check them.
    contacts: [u64; SLOTS],
}

impl Closest {
    pub(super) fn new(width: usize) -> Self {
        Self {
            slots: Vec::new(),
            reaches: vec![[FAR; SLOTS]; width],
            spare: vec![[FAR; SLOTS]; width],
            rows: 0,
            least: vec![[FAR; SLOTS]; SLOTS],
            places: vec![[(0, 0); SLOTS]; SLOTS],
            contacts: [0; SLOTS],
        }
    }

    pub(super) fn add_row(&mut self, slots: &[u8]) {
        let mut west = [FAR; SLOTS];
        for (column, (&slot, reach)) in slots.iter().zip(&mut self.spare).enumerate() {
            let north = column.saturating_sub(1)..slots.len().min(column + 2);
            *reach = [FAR; SLOTS];
            step_from(reach, &west);
            self.reaches[north.clone()].iter().for_each(|neighbour| step_from(reach, neighbour));
            reach[usize::from(slot)] = 0;
            west = *reach;
            let beside = self.slots.get(north.clone()).unwrap_or_default().iter().chain([&slots[north.start]]);
            self.contacts[usize::from(slot)] |= beside.fold(0, |bits, other| bits | 1 << other);
        }
        let mut east = [FAR; SLOTS];
        for (column, (&slot, reach)) in slots.iter().zip(&mut self.spare).enumerate().rev() {
            step_from(reach, &east);
            east = *reach;
            let (least, places) = (&mut self.least[usize::from(slot)], &mut self.places[usize::from(slot)]);
            if reach.iter().zip(&*least).fold(false, |any, (here, least)| any | (here < least)) {
                for other in 0..SLOTS {
                    if reach[other] < least[other] {
                        (least[other], places[other]) = (reach[other], (column, self.rows));
                    }
                }
            }
        }
        std::mem::swap(&mut self.reaches, &mut self.spare);
        slots.clone_into(&mut self.slots);
        self.rows += 1;
    }

    /// The least distance between two slots, with the slot, column and row of the cell at one end.
    pub(super) fn between(&self, a: usize, b: usize) -> Option<(u32, usize, (usize, usize))> {
        let ends = [(a, b), (b, a)].into_iter().filter(|&(from, to)| self.least[from][to] != FAR);
        ends.map(|(from, to)| (self.least[from][to] as u32, from, self.places[from][to])).min()
    }

    /// Whether two slots were seen side by side, or corner to corner.
    pub(super) fn touch(&self, a: usize, b: usize) -> bool {
        (self.contacts[a] >> b | self.contacts[b] >> a) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use worldloom_noise::JavaRandom;

    use super::*;

    #[test]
    fn the_sweep_equals_trying_every_pair_of_cells() {
        let (mut random, width) = (JavaRandom::new(5), 37);
        for _ in 0..20 {
            let cell = |_| if random.one_in(40) { random.next_int(SLOTS as i32) as u8 } else { 0 };
            let map: Vec<_> = (0..width * 23).map(cell).collect();
            let mut closest = Closest::new(width);
            map.chunks(width).for_each(|row| closest.add_row(row));
            let cells = |slot| map.iter().enumerate().filter(move |it| usize::from(*it.1) == slot).map(|it| it.0);
            let apart =
                |p: usize, q: usize| (p % width).abs_diff(q % width).max((p / width).abs_diff(q / width)) as u32;
            for (a, b) in (0..SLOTS).flat_map(|b| (0..b).map(move |a| (a, b))) {
                let least = cells(b).flat_map(|p| cells(a).map(move |q| apart(p, q))).min();
                assert_eq!(closest.between(a, b).map(|it| it.0), least);
                assert_eq!(closest.touch(a, b), least == Some(1));
            }
        }
    }
}
