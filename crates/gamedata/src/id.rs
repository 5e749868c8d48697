//! Namespaced names.

use std::fmt;

/// A name with its namespace, such as `minecraft:overworld/offset`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(String);

impl Id {
    /// The whole name.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name without its namespace, if that is the game's own.
    pub fn stock_path(&self) -> Option<&str> {
        self.0.strip_prefix("minecraft:")
    }
}

impl From<&str> for Id {
    /// A name without a namespace takes `minecraft`.
    fn from(name: &str) -> Self {
        Self(if name.contains(':') { name.to_owned() } else { format!("minecraft:{name}") })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
