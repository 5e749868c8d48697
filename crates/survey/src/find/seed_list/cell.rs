//! One seed, as a spreadsheet or a person writes it.

use crate::find::lists::without_comment;
use crate::find::{FindError, parse_seed};

/// A spreadsheet keeps so many digits of a number, and writes zeros for the rest.
const SPREADSHEET_DIGITS: usize = 15;
const MINUS_SIGNS: [char; 4] = ['-', '\u{2212}', '\u{2013}', '\u{2011}'];
const THOUSANDS_SEPARATORS: [char; 9] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '\u{2019}', '_'];

/// Whether a seed can have come through a spreadsheet as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Digits {
    /// It is short enough to have come through whole, or has a leading zero, which marks it as exact.
    Few,
    /// It has more than a spreadsheet keeps.
    Many,
    /// It is long, and ends in the zeros that a spreadsheet would leave.
    MaybeRounded,
}

/// Whether the number is negative, and the text after its sign.
fn split_sign(cell: &str) -> (bool, &str) {
    // A spreadsheet marks text as `'123` or as `="123"`.
    let bare = without_comment(cell).trim_start_matches('=').trim_matches(['"', '\'', '\u{201c}', '\u{201d}']).trim();
    let in_brackets = bare.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    match bare.strip_prefix(MINUS_SIGNS).or(in_brackets) {
        Some(rest) => (true, rest),
        None => (false, bare.strip_prefix('+').unwrap_or(bare)),
    }
}

/// Whether the cell is meant as a number, be it a sound one or not.
pub(super) fn starts_as_number(cell: &str) -> bool {
    split_sign(cell).1.starts_with(|c: char| c.is_ascii_digit())
}

/// The groups of digits, if `separator` parts the cell into thousands, or into India's lakhs and crores.
pub(super) fn groups(cell: &str, separator: char) -> Option<Vec<&str>> {
    let groups: Vec<_> = split_sign(cell).1.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let is_regular = |size: usize| (1..=size).contains(&first.len()) && middle.iter().all(|it| it.len() == size);
    let is_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    let is_grouped = last.len() == 3 && (is_regular(3) || is_regular(2)) && !first.starts_with('0');
    (is_digits && is_grouped).then_some(groups)
}

pub(super) fn parse(cell: &str) -> Result<(i64, Digits), FindError> {
    let (is_negative, number) = split_sign(cell);
    let ungrouped = |text: &str| THOUSANDS_SEPARATORS.iter().find_map(|it| Some(groups(text, *it)?.concat()));
    // Three zeros after a point may be decimals or thousands, so they count as neither.
    let with_decimals = number.rsplit_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00"));
    let whole = with_decimals.map_or(number, |(whole, _)| whole);
    let is_unclear = whole.strip_suffix(".000").is_some_and(|rest| !rest.contains('.'));
    let digits = ungrouped(whole).filter(|_| !is_unclear).unwrap_or_else(|| whole.to_owned());
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return parse_seed(cell).map(|seed| (seed, Digits::Few));
    }
    let seed = parse_seed(&format!("{}{digits}", if is_negative { "-" } else { "" }))?;
    let kind = if digits.len() <= SPREADSHEET_DIGITS || digits.starts_with('0') {
        Digits::Few
    } else if digits.trim_end_matches('0').len() <= SPREADSHEET_DIGITS || with_decimals.is_some() {
        Digits::MaybeRounded
    } else {
        Digits::Many
    };
    Ok((seed, kind))
}
