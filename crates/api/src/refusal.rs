//! Why a request has no answer.

use std::fmt::Display;

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

/// The libraries' advice names options of the command line. Each is replaced with the page's control, in this order.
const CONTROLS: [(&str, &str); 10] = [
    (
        "name it with --jar FILE or WORLDLOOM_JAR, or start",
        "drop it on the page; to get it into the versions folder, start",
    ),
    ("name the jar of", "drop the jar of"),
    (" with --jar FILE", " on the page"),
    ("name the whole save", "zip the whole save, and drop that"),
    ("add --dimension", "go to the"),
    ("--platform names it", "the world options name it"),
    ("`--seed ", "`seed "),
    ("with `--game`", "in the header"),
    ("with --game", "in the header"),
    ("--game ", ""),
];

/// A status as HTTP has them, and plain text for the user. The libraries' errors all blame the request, so `?` makes a 400.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The status. With 409 the request names a dropped file that must be sent first, and the cause is its id.
    pub status: u16,
    /// The cause, and after `\nhint: ` what to do.
    pub cause: String,
}

impl Refusal {
    /// A refusal with this status.
    pub fn new(status: u16, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }

    /// The refusal of a body of more than `limit` bytes.
    pub fn too_large(limit: usize) -> Self {
        Self::new(413, format!("the page takes at most {} kB of this\nhint: use the command line", limit >> 10))
    }

    pub(crate) fn bad(cause: impl Display) -> Self {
        Self::new(400, cause)
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::bad(for_page(error))
    }
}

/// A library's message, with the page's controls in place of options.
pub(crate) fn for_page(message: impl Display) -> String {
    CONTROLS.iter().fold(message.to_string(), |text, (option, control)| text.replace(option, control))
}
