//! Passing over the tags of a document that are not wanted, which is many times faster than reading them.

use worldloom_model::nbt::{MAX_DEPTH, kind};

/// A big-endian document with only those tags of the root whose names `is_wanted`. `None` if `bytes` are malformed.
pub(crate) fn skim(bytes: &[u8], is_wanted: impl Fn(&str) -> bool) -> Option<Vec<u8>> {
    let mut rest = bytes.strip_prefix(&[kind::COMPOUND])?;
    text(&mut rest)?;
    let mut kept = vec![kind::COMPOUND, 0, 0];
    loop {
        let entry = rest;
        let kind = *rest.split_off_first()?;
        if kind == kind::END {
            kept.push(kind);
            return Some(kept);
        }
        let name = text(&mut rest)?;
        skip(&mut rest, kind, 1)?;
        if is_wanted(&String::from_utf8_lossy(name)) {
            kept.extend(&entry[..entry.len() - rest.len()]);
        }
    }
}

fn number<const N: usize>(rest: &mut &[u8]) -> Option<usize> {
    Some(rest.split_off(..N)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
}

fn text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = number::<2>(rest)?;
    rest.split_off(..len)
}

fn skip(rest: &mut &[u8], kind: u8, depth: usize) -> Option<()> {
    let len = match kind {
        kind::BYTE => 1,
        kind::SHORT => 2,
        kind::INT | kind::FLOAT => 4,
        kind::LONG | kind::DOUBLE => 8,
        kind::STRING => number::<2>(rest)?,
        kind::BYTE_ARRAY => number::<4>(rest)?,
        kind::INT_ARRAY => number::<4>(rest)?.checked_mul(4)?,
        kind::LONG_ARRAY => number::<4>(rest)?.checked_mul(8)?,
        kind::LIST if depth < MAX_DEPTH => {
            let kind = *rest.split_off_first()?;
            return (0..number::<4>(rest)?).try_for_each(|_| skip(rest, kind, depth + 1));
        }
        kind::COMPOUND if depth < MAX_DEPTH => loop {
            let kind = *rest.split_off_first()?;
            if kind == kind::END {
                return Some(());
            }
            text(rest)?;
            skip(rest, kind, depth + 1)?;
        },
        _ => return None,
    };
    rest.split_off(..len).map(drop)
}
