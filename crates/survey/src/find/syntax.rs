//! The grammar of a clause. [`super::resolve`] looks up its names.

use std::ops::{Range, RangeInclusive};

use worldloom_model::{Area, Height, UnknownName};

use super::Finder;
use super::error::Fault;
use super::patches::MOST_BLOCKS;
use super::word::{KEYWORDS, SIGNS, Word};

/// The largest coordinate in any world, in blocks.
const REACH: i64 = 32_000_000;
const MAX_COUNT: i64 = 1_000_000;
const MAX_BYTES: usize = 4096;
/// The most blocks of an island whose clause names no limit.
const LARGEST_ISLAND: u64 = 1_000_000;
pub(super) const PLACES: &str = "a place is `at X,Z`, `in X,Z,W,D` or `within R [of X,Z | spawn | NAME]`";

/// The count or share that a clause asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Amount {
    Absent,
    AtLeast(usize),
    /// At least this many different biomes.
    Different(usize),
    /// Less than this percentage of the place.
    Under(f64),
    /// More than this percentage of the place.
    Over(f64),
}

/// What the things of a clause stand for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    Things,
    /// Groups of biomes, as in `3 forest biomes`.
    Groups,
    Island,
    /// The ground at these heights.
    Ground(RangeInclusive<i32>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Place<'a> {
    /// No place is given.
    Everywhere,
    At(Centre<'a>),
    In(Area),
    Within(u32, Centre<'a>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Centre<'a> {
    Point(i32, i32),
    Spawn(Word<'a>),
    Named(Word<'a>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Clause<'a> {
    pub(super) amount: Amount,
    /// Whether the clause asks for each of its biomes. Its `amount` then lacks their number.
    pub(super) wants_all: bool,
    pub(super) subject: Subject,
    pub(super) things: Vec<Word<'a>>,
    /// The sizes in blocks of the patches that count, for `patch` and `island`.
    pub(super) patch: Option<RangeInclusive<u64>>,
    /// The biomes that `things` must border; empty if the clause has no `borders`.
    pub(super) beside: Vec<Word<'a>>,
    pub(super) place: Place<'a>,
    pub(super) place_span: Range<usize>,
    pub(super) y: Option<(Height, Word<'a>)>,
    pub(super) name: Option<Word<'a>>,
}

pub(super) fn parse(text: &str) -> Result<Clause<'_>, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(0..0, format!("a clause has at most {MAX_BYTES} bytes"), "give one clause at a time"));
    }
    Parser { text, at: 0 }.clause()
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    /// The next sign, or the next run of other characters with any `[…]`. Empty at the end.
    fn next(&mut self) -> Word<'a> {
        let rest = self.text[self.at..].trim_start();
        let mut in_brackets = false;
        let ends = |c: char| {
            in_brackets = c == '[' || in_brackets && c != ']';
            !in_brackets && (c.is_whitespace() || SIGNS.contains(c))
        };
        let (start, len) = (self.text.len() - rest.len(), rest.find(ends).map_or(rest.len(), |len| len.max(1)));
        self.at = start + len;
        Word { text: &rest[..len], span: start..self.at }
    }

    fn peek(mut self) -> Word<'a> {
        self.next()
    }

    fn take(&mut self, keyword: &str) -> Option<Word<'a>> {
        self.peek().is(keyword).then(|| self.next())
    }

    fn clause(mut self) -> Result<Clause<'a>, Fault> {
        let wants_all = self.take("all").is_some();
        let count = if wants_all { None } else { self.count()? };
        let (subject, things) = self.subject()?;
        let asks_different = wants_all || subject == Subject::Groups && count != Some(Amount::Absent);
        let patch = match subject {
            _ if asks_different => None,
            Subject::Island => Some(self.size(0..=LARGEST_ISLAND)?),
            _ => self.take("patch").or_else(|| self.take("patches")).map(|_| self.size(0..=u64::MAX)).transpose()?,
        };
        let is_plain = !asks_different && patch.is_none();
        let amount = match (is_plain.then(|| self.take("covers")).flatten(), count) {
            (Some(word), Some(_)) => return Err(word.fault("a share takes no count", "begin with the biome")),
            (Some(_), None) => self.share()?,
            (None, Some(Amount::AtLeast(count))) if asks_different => Amount::Different(count),
            (None, None) if asks_different => Amount::Different(1),
            (None, count) => count.unwrap_or(Amount::AtLeast(1)),
        };
        let is_share = matches!(amount, Amount::Under(_) | Amount::Over(_));
        let beside = if is_plain && !is_share && self.take("borders").is_some() { self.things()? } else { Vec::new() };
        let mut y = self.height()?;
        let start = self.peek().span.start;
        let place = self.place()?;
        let place_span = start..self.at;
        y = if y.is_none() { self.height()? } else { y };
        let name = self.name(amount)?;
        y = if y.is_none() { self.height()? } else { y };
        match self.next() {
            Word { text: "", .. } => {
                Ok(Clause { amount, wants_all, subject, things, patch, beside, place, place_span, y, name })
            }
            word => Err(word.is_not("the end of the clause", advice_after_place(&word, &place))),
        }
    }

    fn count(&mut self) -> Result<Option<Amount>, Fault> {
        let mut ahead = *self;
        let (first, second) = (ahead.next(), ahead.next());
        if first.is("no") {
            self.next();
            return Ok(Some(Amount::Absent));
        }
        if first.is("not") || first.is("0") && second.is_thing() {
            return Err(first.is_not("a count from 1, or `no`", "to rule a thing out, begin with `no`"));
        }
        // A number with no name after it is a biome id, not a count.
        let is_count = starts_number(&first) && second.is_thing();
        let count = is_count.then(|| self.number("a count", 1..=MAX_COUNT, "as in `2 village within 500`"));
        Ok(count.transpose()?.map(|count| Amount::AtLeast(count as usize)))
    }

    fn subject(&mut self) -> Result<(Subject, Vec<Word<'a>>), Fault> {
        let things = self.things()?;
        let is_alone = |keyword| things.len() == 1 && things[0].is(keyword);
        let subject = if is_alone("ground") {
            const HINT: &str = "as in `ground above 200 within 500`";
            let side = self.take("above").or_else(|| self.take("below"));
            let side = side.ok_or_else(|| self.peek().is_not("`above` or `below`", HINT))?;
            let y = self.number("a height", -2048..=2048, HINT)? as i32;
            Subject::Ground(if side.is("above") { y + 1..=i32::MAX } else { i32::MIN..=y - 1 })
        } else if is_alone("island") || is_alone("islands") {
            Subject::Island
        } else if is_alone("biomes") || self.take("biomes").is_some() {
            Subject::Groups
        } else {
            Subject::Things
        };
        Ok((subject, things))
    }

    /// Reads `of at least N blocks`, `of at most N blocks` or both. An end that is not named keeps its `usual` value.
    fn size(&mut self, usual: RangeInclusive<u64>) -> Result<RangeInclusive<u64>, Fault> {
        const HINT: &str = "as in `patch of at least 100000 blocks`; numbers take no commas";
        let (start, mut least, mut most) = (self.peek().span.start, None, None);
        let mut needs_bound = self.take("of").is_some();
        loop {
            let mut ahead = *self;
            let first = ahead.next();
            let word = if first.is("at") { ahead.next() } else { first.clone() };
            let (end, step) = match &*word.text.to_lowercase() {
                "least" if first.is("at") => (&mut least, 0),
                "most" if first.is("at") => (&mut most, 0),
                ">" | "over" => (&mut least, 1),
                "<" | "under" => (&mut most, -1),
                _ if needs_bound => return Err(first.is_not("`at least` or `at most`", HINT)),
                _ => break,
            };
            *self = ahead;
            *end = Some((self.number("a size in blocks", 1..=MOST_BLOCKS as i64 - 1, HINT)? + step) as u64);
            self.take(",").map_or(Ok(()), |comma| Err(comma.is_not("`blocks` or a place", HINT)))?;
            self.take("blocks");
            needs_bound = self.take("and").is_some();
        }
        let least = least.unwrap_or(*usual.start());
        let most = most.unwrap_or(if least > *usual.end() { MOST_BLOCKS } else { *usual.end() });
        if least.max(1).next_multiple_of(16) > most {
            let hint = "patches are made of cells of 16 blocks; raise the upper limit";
            return Err(Fault::new(start..self.at, "no patch has such a size", hint));
        }
        Ok(least..=most)
    }

    fn things(&mut self) -> Result<Vec<Word<'a>>, Fault> {
        let mut things = Vec::new();
        while things.is_empty() || self.take("|").is_some() {
            let mut word = self.next();
            if word.is("any") && self.peek().is_thing() {
                word.span.end = self.next().span.end;
                word.text = &self.text[word.span.clone()];
            }
            if !word.is_thing() {
                return Err(word.is_not("a biome or a structure", "as in `jungle|swamp within 500`"));
            }
            if word.text.contains('[') && !word.text.ends_with(']') {
                return Err(word.fault("the `[` is not closed where the name ends", "as in `spawner[mob=zombie]`"));
            }
            if word.text.contains("[]") || word.text.contains('|') {
                let hint = "as in `chest[item=diamond]`; join alternatives as `chest[…]|chest[…]`";
                return Err(word.is_not("one filter in each pair of brackets", hint));
            }
            things.push(word);
        }
        Ok(things)
    }

    fn share(&mut self) -> Result<Amount, Fault> {
        const HINT: &str = "as in `ocean covers <30% within 1000`";
        let sign = self.next();
        if !sign.is("<") && !sign.is(">") {
            return Err(sign.is_not("`<` or `>`", HINT));
        }
        let number = self.next();
        let percent = number.text.parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
        let percent: f64 = percent.ok_or_else(|| number.is_not("a percentage from 0 to 100", HINT))?;
        self.take("%").ok_or_else(|| self.peek().is_not("`%`", HINT))?;
        match (sign.text, percent) {
            ("<", 0.0) => Err(number.fault("no share is under 0%", "to rule a biome out, write `no BIOME PLACE`")),
            (">", 100.0) => Err(number.fault("no share is over 100%", "write `>99.9%`")),
            ("<", _) => Ok(Amount::Under(percent)),
            _ => Ok(Amount::Over(percent)),
        }
    }

    fn place(&mut self) -> Result<Place<'a>, Fault> {
        if ["", "as", "y"].iter().any(|keyword| self.peek().is(keyword)) {
            return Ok(Place::Everywhere);
        }
        let word = self.next();
        if word.is("at") {
            Ok(Place::At(self.centre("as in `at -120,64`; a circle is `within R of …`")?))
        } else if word.is("in") {
            const HINT: &str = "as in `in -256,-256,512,512`: the north-west corner, the width and the depth";
            let (x, z) = self.point(HINT)?;
            let mut side = |what| {
                self.comma(HINT)?;
                self.number(what, 1..=2 * i64::from(Finder::MAX_RADIUS), HINT)
            };
            Ok(Place::In(Area::new(x, z, side("a width")? as u32, side("a depth")? as u32)))
        } else if word.is("within") {
            let radius = self.number("a radius", 0..=Finder::MAX_RADIUS.into(), "as in `within 500`, in blocks")?;
            const HINT: &str = "as in `of -120,64`, `of spawn`, or `of home` where another clause ends in `as home`";
            let centre = if self.take("of").is_some() { self.centre(HINT)? } else { Centre::Point(0, 0) };
            Ok(Place::Within(radius as u32, centre))
        } else {
            Err(word.is_not("a place", advice_for_place(&word)))
        }
    }

    fn centre(&mut self, hint: &str) -> Result<Centre<'a>, Fault> {
        if starts_number(&self.peek()) {
            return self.point(hint).map(|(x, z)| Centre::Point(x, z));
        }
        match self.next() {
            word if word.is("spawn") => Ok(Centre::Spawn(word)),
            word if is_name(&word) => Ok(Centre::Named(word)),
            word => Err(word.is_not("a point, `spawn` or a name", hint)),
        }
    }

    fn height(&mut self) -> Result<Option<(Height, Word<'a>)>, Fault> {
        let Some(word) = self.take("y") else { return Ok(None) };
        if self.take("surface").is_some() {
            return Ok(Some((Height::Surface, word)));
        }
        if self.take("ground").is_some() {
            return Ok(Some((Height::Ground, word)));
        }
        let y = self.number("a height", -2048..=2048, "as in `y -40`, `y surface` or `y ground`")?;
        Ok(Some((Height::At(y as i32), word)))
    }

    fn name(&mut self, amount: Amount) -> Result<Option<Word<'a>>, Fault> {
        let Some(word) = self.take("as") else { return Ok(None) };
        if !matches!(amount, Amount::AtLeast(_)) {
            return Err(word.fault("this clause finds no point that could take a name", "leave `as` out"));
        }
        match self.next() {
            name if name.is("spawn") => Err(name.fault("`spawn` is taken", "choose another name")),
            name if is_name(&name) => Ok(Some(name)),
            other => Err(other.is_not("a name", "a name is one word that starts with a letter, as in `as home`")),
        }
    }

    fn point(&mut self, hint: &str) -> Result<(i32, i32), Fault> {
        let x = self.number("an x", -REACH..=REACH, hint)?;
        self.comma(hint)?;
        Ok((x as i32, self.number("a z", -REACH..=REACH, hint)? as i32))
    }

    fn comma(&mut self, hint: &str) -> Result<(), Fault> {
        self.take(",").map(drop).ok_or_else(|| self.peek().is_not("a comma", hint))
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i64>, hint: &str) -> Result<i64, Fault> {
        let word = self.next();
        let number = word.text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            word.is_not(&format!("{what}, a whole number from {} to {}", range.start(), range.end()), hint)
        })
    }
}

fn starts_number(word: &Word) -> bool {
    word.text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
}

fn is_name(word: &Word) -> bool {
    word.text.starts_with(char::is_alphabetic) && word.text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
}

/// A "did you mean" hint, if `word` is a misspelling of one of `keywords`.
fn typo_hint(word: &Word, keywords: &[&'static str]) -> Option<String> {
    let typed = word.text.to_lowercase();
    let near = |keyword: &&&str| strsim::damerau_levenshtein(&typed, keyword) <= keyword.len().div_ceil(3);
    keywords.iter().find(near).filter(|keyword| !word.is(keyword)).map(|keyword| format!("did you mean `{keyword}`?"))
}

fn advice_for_place(word: &Word) -> String {
    typo_hint(word, &KEYWORDS[..5]).unwrap_or_else(|| match word.text.to_lowercase().as_str() {
        "," | "or" => "join alternatives with `|`, as in `jungle|swamp`".to_owned(),
        "near" | "around" => "write `within R of …`, with a radius in blocks".to_owned(),
        _ if is_name(word) => format!("the words of one name are joined by `_`; {PLACES}"),
        _ => PLACES.to_owned(),
    })
}

fn advice_after_place(word: &Word, place: &Place) -> String {
    match (word.text.to_lowercase().as_str(), place) {
        (",", Place::At(Centre::Point(..)) | Place::Within(_, Centre::Point(..))) => {
            "a point is X,Z, and numbers take no commas; a height is written `y N`".to_owned()
        }
        ("and" | ",", _) => "give each clause by itself".to_owned(),
        ("from" | "around", Place::Within(..)) => "did you mean `of`?".to_owned(),
        ("block" | "blocks", _) => "leave it out: distances are always in blocks".to_owned(),
        _ => {
            typo_hint(word, &["of", "as"]).unwrap_or_else(|| "only `y N` and `as NAME` can follow the place".to_owned())
        }
    }
}

/// Reports that no clause has the name.
pub(super) fn unknown_name<'a>(word: &Word, known: impl Iterator<Item = &'a str>) -> Fault {
    let known: Vec<_> = known.chain(["spawn"]).collect();
    if known.len() == 1 && typo_hint(word, &["spawn"]).is_none() {
        return word.fault(format!("no clause is named `{}`", word.text), format!("end one with `as {}`", word.text));
    }
    Fault::unknown(word.span.clone(), &UnknownName::new("name", word.text, known))
}
