//! The structures whose layouts are in the game's code.

use worldloom_gamedata::Json;

use crate::attempt::Attempt;
use crate::kind::{Kind, Layout};
use crate::library::{Library, Result};

/// Stands for the types that are not written yet.
pub(crate) struct Unwritten;

impl Kind for Unwritten {
    fn lay_out(&self, _: &mut Attempt) -> Option<Box<dyn Layout>> {
        None
    }
}

/// Reads a structure of this `type`. `None` if the type is unknown.
pub(crate) fn read(_kind: &str, _json: &Json, _library: &Library) -> Result<Option<Box<dyn Kind>>> {
    Ok(Some(Box::new(Unwritten)))
}
