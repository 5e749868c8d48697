//! Which seeds are tried, and in which order.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::FindError;

/// The seeds of a search, in order. Only a list takes memory.
///
/// ```
/// use worldloom_survey::find::Seeds;
///
/// let second_half = "-3..3".parse::<Seeds>()?.shard(2, 2)?;
/// assert_eq!(second_half.iter().collect::<Vec<_>>(), [0, 1, 2]);
/// # Ok::<(), worldloom_survey::find::FindError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Seeds {
    sequence: Sequence,
    len: u128,
}

/// How the seed number `n` of some [`Seeds`] is worked out, from 0. All sums wrap.
#[derive(Clone, Debug)]
pub(super) enum Sequence {
    /// `first + n * step`.
    Stepped { first: i64, step: i64 },
    /// `first + n`, put through the last step of SplitMix64, which gives no seed twice.
    Scrambled { first: u64 },
    /// `list[first + n]`.
    Listed { list: Arc<Vec<i64>>, first: usize },
}

impl Seeds {
    /// The seeds from the start up to but not including the end.
    pub fn range(range: Range<i64>) -> Self {
        Self::between(range.start, range.end.into())
    }

    fn between(first: i64, end: i128) -> Self {
        Self { sequence: Sequence::Stepped { first, step: 1 }, len: (end - i128::from(first)).max(0) as u128 }
    }

    /// The seeds of a list, in its order.
    pub fn list(seeds: Vec<i64>) -> Self {
        Self { len: seeds.len() as u128, sequence: Sequence::Listed { list: Arc::new(seeds), first: 0 } }
    }

    /// Every seed once, in a random order that `key` fixes.
    pub fn random(key: u64) -> Self {
        Self { sequence: Sequence::Scrambled { first: scramble(key) }, len: 1 << 64 }
    }

    /// The 65,536 sister seeds that share the low 48 bits of `seed`, ascending. Java attempts its structures at the
    /// same places in all of them.
    pub fn sisters(seed: i64) -> Self {
        let step = 1 << 48;
        Self { sequence: Sequence::Stepped { first: i64::MIN + (seed & (step - 1)), step }, len: 1 << 16 }
    }

    /// How many seeds there are.
    pub fn len(&self) -> u128 {
        self.len
    }

    /// Whether there is no seed.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[cfg(feature = "gpu")]
    pub(super) fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The first `count` seeds, or all of them if they are fewer.
    #[must_use]
    pub fn take(&self, count: u128) -> Self {
        Self { sequence: self.sequence.clone(), len: self.len.min(count) }
    }

    /// All but the first `count` seeds.
    #[must_use]
    pub fn skip(&self, count: u128) -> Self {
        let (count, mut sequence) = (count.min(self.len), self.sequence.clone());
        match &mut sequence {
            Sequence::Stepped { first, step } => *first = first.wrapping_add(step.wrapping_mul(count as i64)),
            Sequence::Scrambled { first } => *first = first.wrapping_add(count as u64),
            Sequence::Listed { first, .. } => *first += count as usize,
        }
        Self { sequence, len: self.len - count }
    }

    /// Shard `number` of `parts` equal shards, counted from 1. In order, the shards make up all the seeds.
    ///
    /// Shard 0 is another name for the last, so tasks that count from 0 cover all the seeds too.
    pub fn shard(&self, number: u32, parts: u32) -> Result<Self, FindError> {
        if parts == 0 || number > parts {
            return Err(FindError::Seeds(format!("there is no shard {number}/{parts}\nhint: four are 1/4 to 4/4")));
        }
        let number = if number == 0 { parts } else { number };
        let edge = |number: u32| self.len * u128::from(number) / u128::from(parts);
        Ok(self.take(edge(number)).skip(edge(number - 1)))
    }

    /// The seeds, in order.
    pub fn iter(&self) -> impl Iterator<Item = i64> + '_ {
        (0..self.len).map(|n| self.sequence.nth(n as u64))
    }

    /// Replaces the contents of `out` with the seeds, which must be few.
    pub(super) fn fill(&self, out: &mut Vec<i64>) {
        out.clear();
        out.extend((0..self.len as usize).map(|n| self.sequence.nth(n as u64)));
    }

    /// A short text that identifies these seeds and their order.
    pub fn fingerprint(&self) -> String {
        match &self.sequence {
            Sequence::Stepped { first, step: 1 } => format!("{first}..{}", i128::from(*first) + self.len as i128),
            Sequence::Stepped { first, step } => format!("{} from {first} in steps of {step}", self.len),
            Sequence::Scrambled { first } => format!("{} at random from {first}", self.len),
            Sequence::Listed { .. } => {
                let hash = self.iter().fold(Sha256::new(), |hash, seed| hash.chain_update(seed.to_le_bytes()));
                format!("a list of {} with SHA-256 {:x}", self.len, hash.finalize())
            }
        }
    }
}

impl Sequence {
    #[inline(always)]
    pub(super) fn nth(&self, n: u64) -> i64 {
        match self {
            Self::Stepped { first, step } => first.wrapping_add(step.wrapping_mul(n as i64)),
            Self::Scrambled { first } => scramble(first.wrapping_add(n)) as i64,
            Self::Listed { list, first } => list[first + n as usize],
        }
    }
}

fn scramble(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl FromStr for Seeds {
    type Err = FindError;

    /// Reads `A..B`, which leaves `B` out, or `A..=B`. A missing end stands for the lowest or the highest seed.
    fn from_str(text: &str) -> Result<Self, FindError> {
        const END: i128 = 1 << 63;
        let refuse = |cause: &str| FindError::Seeds(format!("`{text}` {cause}"));
        let (first, end) = text.split_once("..").ok_or_else(|| refuse("is no range\nhint: write it as 0..1000000"))?;
        let seed = |text: &str| parse_seed(&text.replace('_', ""));
        let first = if first.trim().is_empty() { i64::MIN } else { seed(first)? };
        let end = match end.strip_prefix('=') {
            Some(last) => i128::from(seed(last)?) + 1,
            None if end.trim().is_empty() || end.trim().parse() == Ok(END) => END,
            None => seed(end)?.into(),
        };
        if end < first.into() {
            return Err(refuse("runs backward\nhint: put the lower seed first"));
        }
        Ok(Self::between(first, end))
    }
}

/// Reads a seed that is written as a number. Text is not hashed: in a list it is far more often a mistake.
pub fn parse_seed(text: &str) -> Result<i64, FindError> {
    let text = text.trim();
    text.parse().map_err(|_| {
        let is_number = |text: &str| text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
        let cause = if text.contains(['e', 'E']) && is_number(&text.replace(',', ".")) {
            "has an exponent: a spreadsheet has rounded it, and its last digits are lost\n\
             hint: write every digit; in a spreadsheet, format the column as text before the seeds go in"
        } else if is_number(text) && !text.contains('.') {
            "does not fit a seed's 64 bits\nhint: seeds run from -9223372036854775808 to 9223372036854775807"
        } else {
            "is not a seed\nhint: write one whole number, in plain digits; `worldloom info --seed TEXT` gives that of a text"
        };
        FindError::Seeds(format!("`{}` {cause}", text.chars().take(60).flat_map(char::escape_debug).collect::<String>()))
    })
}
