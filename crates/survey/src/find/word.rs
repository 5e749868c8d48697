//! The tokens of a clause.

use std::ops::Range;

use super::error::Fault;

pub(super) const SIGNS: &str = "|,<>%";
pub(super) const KEYWORDS: [&str; 9] = ["within", "at", "in", "covers", "borders", "of", "as", "y", "no"];

/// A token of a clause, and its position in the text.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) span: Range<usize>,
}

impl Word<'_> {
    /// Some bytes of the word, without the spaces around them.
    pub(super) fn part(&self, bytes: Range<usize>) -> Self {
        let (text, end) = (self.text[bytes.clone()].trim(), bytes.start + self.text[bytes].trim_end().len());
        Self { text, span: self.span.start + end - text.len()..self.span.start + end }
    }

    /// Splits `name[one][two,three]` into the name and each filter.
    pub(super) fn filters(&self) -> (Self, Vec<Self>) {
        let mut start = 0;
        let mut parts = self.text.split(['[', ']', ',']).map(|part| {
            start += part.len() + 1;
            self.part(start - part.len() - 1..start - 1)
        });
        let name = parts.next().unwrap_or_else(|| self.clone());
        (name, parts.filter(|part| !part.text.is_empty()).collect())
    }

    /// The key of a filter, and what follows its sign.
    pub(super) fn key_and_value(&self) -> (Self, Self) {
        let is_sign = |c: char| "=<>!".contains(c);
        let (key, value) = (self.text.find(is_sign), self.text.rfind(is_sign).map(|sign| sign + 1));
        (self.part(0..key.unwrap_or(self.text.len())), self.part(value.unwrap_or(0)..self.text.len()))
    }

    /// The name of the group in `any NAME` or `any_NAME`.
    pub(super) fn group(&self) -> Option<Self> {
        let rest = self.text.get(3..).filter(|_| self.text[..3].eq_ignore_ascii_case("any"))?;
        let text = rest.strip_prefix(|c: char| c == '_' || c.is_whitespace())?.trim_start();
        Some(Self { text, span: self.span.end - text.len()..self.span.end })
    }

    pub(super) fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub(super) fn is_keyword(&self) -> bool {
        KEYWORDS.iter().any(|keyword| self.is(keyword))
    }

    /// Whether the word can start the things of a clause.
    pub(super) fn is_thing(&self) -> bool {
        !self.is_keyword() && !SIGNS.contains(self.text)
    }

    pub(super) fn fault(&self, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault::new(self.span.clone(), message, hint)
    }

    pub(super) fn is_not(&self, expected: &str, hint: impl Into<String>) -> Fault {
        match self.text {
            "" => self.fault(format!("expected {expected}, but the clause ends"), hint),
            found => self.fault(format!("expected {expected}, but found `{found}`"), hint),
        }
    }
}
