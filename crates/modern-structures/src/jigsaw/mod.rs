//! Structures that are put together from pools of templates.

use worldloom_gamedata::Json;

use crate::attempt::Attempt;
use crate::kind::{Kind, Layout};
use crate::library::{Library, Result};

#[derive(Default)]
pub(crate) struct Shelf {}

struct Jigsaw;

impl Kind for Jigsaw {
    fn lay_out(&self, _: &mut Attempt) -> Option<Box<dyn Layout>> {
        None
    }
}

pub(crate) fn read(_: &Json, _: &Library, _: &mut Shelf) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Jigsaw))
}
