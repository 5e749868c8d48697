//! The structures of Java 1.19.3 and later against the layouts, references and blocks that saves hold.

mod blocks;
mod jars;
mod recorded;
mod saved;
mod stored;

use anyhow::Result;

use self::jars::Jars;
use super::{Reference, Table};

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut jars = Jars::new(reference)?;
    stored::check(reference, &mut jars, table)?;
    recorded::check(reference, &mut jars, table)?;
    blocks::check(reference, &mut jars, table)
}
