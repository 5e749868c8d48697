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

/// `numbers` as [padded](Packing::Padded) longs. Each fits in `bits`, which is 1 to 16.
pub(super) fn pack(numbers: &[u16], bits: u32) -> Vec<u64> {
    // Most sections take 4 or 5 bits, and a constant width lets the compiler unroll the loop.
    match bits {
        4 => pack_by(numbers, 4),
        5 => pack_by(numbers, 5),
        _ => pack_by(numbers, bits),
    }
}

#[inline(always)]
fn pack_by(numbers: &[u16], bits: u32) -> Vec<u64> {
    let long = |numbers: &[u16]| numbers.iter().rfold(0, |long, number| long << bits | u64::from(*number));
    let whole = numbers.chunks_exact(64 / bits as usize);
    let rest = whole.remainder();
    whole.map(long).chain((!rest.is_empty()).then(|| long(rest))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back() {
        for bits in 1..=16 {
            let numbers: Vec<_> = (0..256_u32).map(|at| (at.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as u16).collect();
            let longs: Vec<_> = pack(&numbers, bits).into_iter().map(|long| long as i64).collect();
            let mut again = [0; 256];
            assert_eq!(Packing::Padded.unpack(&longs, bits, &mut again), Some(()));
            assert_eq!(again[..], numbers);
            assert_eq!(Packing::Padded.unpack(&longs[1..], bits, &mut again), None);
        }
    }

    #[test]
    fn a_tight_number_runs_on_into_the_next_long() {
        let mut numbers = [0; 14];
        assert_eq!(Packing::Tight.unpack(&[0b1010 << 60 | 3, 0b1111], 5, &mut numbers), Some(()));
        assert_eq!([numbers[0], numbers[12], numbers[13]], [3, 0b11010, 7]);
    }
}
