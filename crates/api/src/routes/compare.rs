//! The figures of `worldloom compare`.

use serde_json::{Value, json};
use worldloom_survey::compare::Comparison;

use crate::refusal::Result;
use crate::{Api, Request};

/// The most blocks on the side of a compared area. Every 4×4 cell of it is read in both worlds.
pub(super) const LONGEST_SIDE: u32 = 16_384;

/// Compares the request's world with the one that the query in `other` names.
pub(super) fn compare(api: &Api, request: &Request) -> Result<Value> {
    let other = Request::new(&format!("?{}", request.need::<String>("other")?));
    let (first, second, y) = (api.worlds.chosen(request)?, api.worlds.chosen(&other)?, request.height()?);
    first.check_biome_height(y)?;
    second.check_biome_height(y)?;
    Ok(json!(Comparison::new([&first, &second], request.area(LONGEST_SIDE)?, y)?))
}
