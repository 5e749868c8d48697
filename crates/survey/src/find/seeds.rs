//! Which seeds are tried, and in which order.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use worldloom_model::{Edition, Game};

use super::FindError;
use super::any_order::AnyOrder;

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
    /// Like `Scrambled`, in 32 bits with a sign.
    Scrambled32 { first: u32 },
    /// `list[first + n]`.
    Listed { list: Arc<Vec<i64>>, first: usize },
    /// The order that finds one query's hits soonest.
    Solved(AnyOrder),
}

impl Seeds {
    /// The seeds from the start up to but not including the end.
    pub fn range(range: Range<i64>) -> Self {
        Self::between(range.start, range.end.into())
    }

    fn between(first: i64, end: i128) -> Self {
        Self { sequence: Sequence::Stepped { first, step: 1 }, len: (end - i128::from(first)).max(0) as u128 }
    }

    pub(super) fn stepped(first: i64, step: i64, len: u128) -> Self {
        Self { sequence: Sequence::Stepped { first, step }, len }
    }

    /// Every seed of a game once, from 0 on.
    pub(super) fn from_zero(game: Game) -> Self {
        Self::stepped(0, 1, if has_wide_seeds(game) { 1 << 64 } else { 1 << 32 })
    }

    pub(super) fn solved(order: AnyOrder) -> Self {
        Self { len: order.whole_len(), sequence: Sequence::Solved(order) }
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
        Self::sharing(seed, 48)
    }

    /// The seeds in which `game` attempts its structures at the same places as in `seed`, ascending: those that share
    /// its low 48 bits, or in Bedrock its low 32. Bedrock's trail ruins and trial chambers take all 48.
    pub fn sisters_in(game: Game, seed: i64) -> Self {
        Self::sharing(seed, if game.edition() == Edition::Bedrock { 32 } else { 48 })
    }

    fn sharing(seed: i64, bits: u32) -> Self {
        let step = 1 << bits;
        Self { sequence: Sequence::Stepped { first: i64::MIN + (seed & (step - 1)), step }, len: 1 << (64 - bits) }
    }

    /// These seeds as a game with seeds of 32 bits has them; in any other game they stay as they are.
    ///
    /// Random seeds are drawn from those that the seed box takes, and an open end of a range is the last of those. Any
    /// other seed that the game lacks is refused. Call this before [`shard`](Self::shard), which closes open ends.
    pub fn in_game(&self, game: Game) -> Result<Self, FindError> {
        if has_wide_seeds(game) {
            return Ok(self.clone());
        }
        let (fitted, stray) = match self.sequence {
            Sequence::Scrambled { .. } | Sequence::Scrambled32 { .. } => return Ok(self.at_random_in(game)),
            Sequence::Solved(_) => return Ok(self.clone()),
            Sequence::Stepped { first, step: 1 } => {
                let end = i128::from(first) + self.len as i128;
                let first = if first == i64::MIN { i32::MIN.into() } else { first };
                let last = if first > i32::MAX.into() { first.max(*game.seeds().end()) } else { i32::MAX.into() };
                let range = Self::between(first, if end > i64::MAX.into() { i128::from(last) + 1 } else { end });
                let ends = [range.iter().next(), range.skip(range.len.saturating_sub(1)).iter().next()];
                (range, ends.into_iter().flatten().find(|seed| !game.seeds().contains(seed)))
            }
            Sequence::Stepped { .. } => {
                let cause =
                    "has no sister seeds: its seeds have 32 bits\nhint: choose bedrock-1.18.30 or a later release";
                return Err(FindError::Seeds(format!("{game} {cause}")));
            }
            Sequence::Listed { .. } => (self.clone(), self.iter().find(|seed| !game.seeds().contains(seed))),
        };
        let Some(seed) = stray else { return Ok(fitted) };
        Err(FindError::Seeds(format!(
            "{game} has no seed {seed}: its seeds have 32 bits\n\
             hint: keep within -2147483648..2147483648, or choose bedrock-1.18.30 or a later release"
        )))
    }

    /// Random seeds, narrowed to 32 bits if the game's are.
    pub(super) fn at_random_in(&self, game: Game) -> Self {
        match self.sequence {
            Sequence::Scrambled { first } if !has_wide_seeds(game) => {
                Self { sequence: Sequence::Scrambled32 { first: first as u32 }, len: self.len.min(1 << 32) }
            }
            _ => self.clone(),
        }
    }

    /// How many low bits all the seeds are known to share.
    pub fn shared_bits(&self) -> u32 {
        if let Sequence::Stepped { step, .. } = self.sequence { step.trailing_zeros() } else { 0 }
    }

    /// How many seeds there are.
    pub fn len(&self) -> u128 {
        self.len
    }

    /// Whether there is no seed.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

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
            Sequence::Scrambled32 { first } => *first = first.wrapping_add(count as u32),
            Sequence::Listed { first, .. } => *first += count as usize,
            Sequence::Solved(order) => order.first += count,
        }
        Self { sequence, len: self.len - count }
    }

    /// Shard `number` of `parts` equal shards, counted from 1. In order, the shards make up all the seeds. Those of
    /// [`Finder::any_order`](super::Finder::any_order) have all its hits between them, each with its best seeds first.
    ///
    /// Shard 0 is another name for the last, so tasks that count from 0 cover all the seeds too.
    pub fn shard(&self, number: u32, parts: u32) -> Result<Self, FindError> {
        if parts == 0 || number > parts {
            return Err(FindError::Seeds(format!("there is no shard {number}/{parts}\nhint: four are 1/4 to 4/4")));
        }
        let number = if number == 0 { parts } else { number };
        if let Sequence::Solved(order) = &self.sequence
            && self.len == order.whole_len()
        {
            return Ok(order.shard(number, parts));
        }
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
        match self.sequence {
            Sequence::Stepped { first, step } => {
                out.extend((0..self.len as i64).map(|n| first.wrapping_add(step.wrapping_mul(n))));
            }
            _ => out.extend((0..self.len as u64).map(|n| self.sequence.nth(n))),
        }
    }

    /// A short text that identifies these seeds and their order.
    pub fn fingerprint(&self) -> String {
        match &self.sequence {
            Sequence::Stepped { first, step: 1 } => format!("{first}..{}", i128::from(*first) + self.len as i128),
            Sequence::Stepped { first, step } => format!("{} from {first} in steps of {step}", self.len),
            Sequence::Scrambled { first } => format!("{} at random from {first}", self.len),
            Sequence::Scrambled32 { first } => format!("{} of 32 bits at random from {first}", self.len),
            Sequence::Solved(order) => format!("{} in any order {}", self.len, order.fingerprint()),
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
            Self::Scrambled32 { first } => i64::from(scramble_32(first.wrapping_add(n as u32)) as i32),
            Self::Listed { list, first } => list[first + n as usize],
            Self::Solved(order) => order.seed_at(order.first + u128::from(n)),
        }
    }
}

fn scramble(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// The last step of MurmurHash3, which gives no value twice.
fn scramble_32(mut value: u32) -> u32 {
    value = (value ^ value >> 16).wrapping_mul(0x85eb_ca6b);
    value = (value ^ value >> 13).wrapping_mul(0xc2b2_ae35);
    value ^ value >> 16
}

pub(super) fn has_wide_seeds(game: Game) -> bool {
    game.seeds().contains(&i64::MAX)
}

impl FromStr for Seeds {
    type Err = FindError;

    /// Reads `A..B`, which leaves `B` out, or `A..=B`. A missing end stands for the lowest or the highest seed.
    /// Seeds that stand alone, with spaces between them, are a list.
    fn from_str(text: &str) -> Result<Self, FindError> {
        const END: i128 = 1 << 63;
        let refuse = |cause: &str| FindError::Seeds(format!("`{text}` {cause}"));
        let Some((first, end)) = text.split_once("..") else {
            let list = text.split_whitespace().map(|seed| parse_seed(seed.trim_end_matches(','))).collect();
            return match list {
                Err(cause) if text.parse::<f64>().is_ok() => Err(cause),
                Ok(list) if !text.trim().is_empty() => Ok(Self::list(list)),
                _ => Err(refuse("is no range and no seed\nhint: write a range as 0..1000000, or seeds as 404 297")),
            };
        };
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
            "is not a seed\nhint: write one whole number, in plain digits, and for a text the number that it stands for"
        };
        FindError::Seeds(format!(
            "`{}` {cause}",
            text.chars().take(60).flat_map(char::escape_debug).collect::<String>()
        ))
    })
}
