//! Taking in a dropped file.

use serde_json::{Value, json};
use worldloom_survey::identify::IdentifyError;

use super::catalogue;
use crate::files::Dropped;
use crate::refusal::{Result, for_page};
use crate::{Api, Request};

/// Keeps the file in the body under the id that the page gave it.
pub(super) fn receive(api: &Api, request: &Request, bytes: Vec<u8>) -> Result<Value> {
    let file = api.worlds.files.add(request.need("id")?, &request.need::<String>("name")?, bytes)?;
    Ok(json!({ "kind": file.kind() }))
}

/// What kind a file is. For a save that does not tell its release, also the games from which the user must choose.
pub(super) fn open(api: &Api, request: &Request) -> Result<Value> {
    let file = api.worlds.files.get(&request.need::<String>("id")?)?;
    let Dropped::Save(save) = &*file else { return Ok(json!({ "kind": file.kind() })) };
    let Err(doubt) = api.worlds.first_setup().with_save(save, None) else { return Ok(json!({ "kind": file.kind() })) };
    let games = match &doubt {
        IdentifyError::Ambiguous { games, .. } | IdentifyError::ForeignLand { games, .. } => games.clone(),
        IdentifyError::UnknownRelease { nearest, .. } => vec![*nearest],
        _ => return Err(doubt.into()),
    };
    let games: Vec<_> = games.into_iter().map(catalogue::game).collect();
    Ok(json!({ "kind": file.kind(), "doubt": for_page(doubt).lines().next(), "games": games }))
}
