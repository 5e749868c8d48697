//! Small numbers packed into longs, from the low bits up.

/// How numbers are laid into longs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Packing {
    /// From Java 1.16: each long holds whole numbers, and its top bits may be unused.
    Padded,
    /// Before: a number may run on into the next long.
    Tight,
}

/// How many bits tell `count` things apart.
pub(super) fn bits_for(count: usize) -> u32 {
    count.next_power_of_two().ilog2()
}

impl Packing {
    /// Fills `numbers` from `longs`. `None` if there are too few or too many longs. `bits` is 1 to 16.
    pub(super) fn unpack(self, longs: &[i64], bits: u32, numbers: &mut [u16]) -> Option<()> {
        let mask = (1_u64 << bits) - 1;
        let bits = bits as usize;
        match self {
            Self::Padded if longs.len() == numbers.len().div_ceil(64 / bits) => {
                for (numbers, long) in numbers.chunks_mut(64 / bits).zip(longs) {
                    let mut rest = *long as u64;
                    for number in numbers {
                        *number = (rest & mask) as u16;
                        rest >>= bits;
                    }
                }
            }
            Self::Tight if longs.len() == (numbers.len() * bits).div_ceil(64) => {
                let long = |at: usize| u128::from(longs.get(at).map_or(0, |long| *long as u64));
                for (number, start) in numbers.iter_mut().zip((0..).step_by(bits)) {
                    let both = long(start / 64) | long(start / 64 + 1) << 64;
                    *number = ((both >> (start % 64)) as u64 & mask) as u16;
                }
            }
            _ => return None,
        }
        Some(())
    }
}
