//! Errors of the seed finder.

use std::fmt;
use std::ops::Range;

use serde::Serialize;
use worldloom_model::UnknownName;
use worldloom_world::WorldError;

/// Why a search cannot start, or cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// A clause cannot be read, or cannot be met.
    #[error(transparent)]
    Clause(#[from] ClauseError),
    /// There is no clause, or there are too many.
    #[error(
        "a query has 1 to {most} clauses, not {0}\nhint: a clause looks like 'jungle within 500'",
        most = super::Finder::MAX_CLAUSES
    )]
    Clauses(usize),
    /// A seed, a range or a shard makes no sense.
    #[error("{0}")]
    Seeds(String),
    /// A world cannot be made.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The threads cannot start, or the graphics card is missing or has failed.
    #[error(transparent)]
    Machine(Box<dyn std::error::Error + Send + Sync>),
}

/// An error in one clause. It prints with a mark under the words at fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub struct ClauseError {
    /// The index of the clause among the lines that were given, from 0.
    pub index: usize,
    /// The text of the clause.
    pub text: String,
    /// The bytes of `text` that are at fault. Empty where something is missing.
    pub span: Range<usize>,
    /// The description of the error.
    pub message: String,
    /// Advice on how to fix the clause.
    pub hint: String,
}

impl fmt::Display for ClauseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { text, span, message, hint, .. } = self;
        let columns = |bytes: Range<usize>| text.get(bytes).map_or(0, |part| part.chars().count());
        let (indent, mark) = (" ".repeat(columns(0..span.start)), "^".repeat(columns(span.clone()).max(1)));
        write!(f, "{message}\n  {}\n  {indent}{mark}\nhint: {hint}", text.replace(char::is_control, " "))
    }
}

/// A [`ClauseError`] that does not know its clause yet.
#[derive(Debug)]
pub(super) struct Fault {
    span: Range<usize>,
    message: String,
    hint: String,
}

impl Fault {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { span, message: message.into(), hint: hint.into() }
    }

    /// A fault with the message of `cause`. If that ends in a hint, it replaces `hint`.
    pub(super) fn caused(span: Range<usize>, cause: &impl fmt::Display, hint: &str) -> Self {
        let cause = cause.to_string();
        let (message, hint) = cause.split_once("\nhint: ").unwrap_or((&cause, hint));
        Self::new(span, message, hint)
    }

    pub(super) fn unknown(span: Range<usize>, name: &UnknownName) -> Self {
        let words = name.to_string();
        let (message, hint) = words.rsplit_once(": ").unwrap_or((&words, ""));
        Self::new(span, message, hint)
    }

    pub(super) fn in_clause(self, index: usize, text: &str) -> ClauseError {
        ClauseError { index, text: text.to_owned(), span: self.span, message: self.message, hint: self.hint }
    }
}
