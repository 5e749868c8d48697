//! The routes.

mod catalogue;
mod climate;
mod compare;
mod files;
mod find;
mod markers;
mod save;
mod tables;
mod tiles;
mod world;

use crate::refusal::{Refusal, Result};
use crate::{Answer, Api, Request};

/// How much work a request is, which tells a host where to run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A tile, or something as soon done.
    Short,
    /// A slice of a search for seeds.
    Search,
    /// An area as a save.
    Download,
    /// A climate table, which takes seconds and tells its progress.
    Table,
}

impl Request<'_> {
    /// How much work the request is.
    pub fn effort(&self) -> Effort {
        match self.route() {
            "find" => Effort::Search,
            "save" => Effort::Download,
            "climate/neighbours" | "climate/distances" if tables::built_in(self).is_none() => Effort::Table,
            _ => Effort::Short,
        }
    }

    /// The most bytes that the request's body may have.
    pub fn body_limit(&self) -> usize {
        if self.route() == "file" { crate::files::MOST_BYTES } else { find::MOST_QUERY_BYTES }
    }
}

pub(crate) fn answer(api: &Api, mut request: Request) -> Result<Answer> {
    if request.body.len() > request.body_limit() {
        return Err(Refusal::too_large(request.body_limit()));
    }
    let body = std::mem::take(&mut request.body);
    let request = &request;
    match request.route() {
        "biomes" => tiles::biomes(api, request).map(Answer::Bytes),
        "terrain" => tiles::terrain(api, request).map(Answer::Bytes),
        "saved" => tiles::saved(api, request).map(Answer::Bytes),
        "relief" => tiles::relief(api, request).map(Answer::Bytes),
        "thumbnail" => tiles::thumbnail(api, request).map(Answer::Bytes),
        "save" => save::download(api, request).map(Answer::Bytes),
        "save/advice" => save::advice(api, request).map(Answer::Json),
        "catalogue" => Ok(Answer::Json(catalogue::catalogue(api))),
        "world" => world::describe(api, request).map(Answer::Json),
        "ground" => world::ground(api, request).map(Answer::Json),
        "markers" => markers::list(api, request).map(Answer::Json),
        "nearest" => markers::nearest(api, request).map(Answer::Json),
        "compare" => compare::compare(api, request).map(Answer::Json),
        "find" => find::search(api, request, &String::from_utf8_lossy(&body)).map(Answer::Json),
        "find/outlook" => find::outlook(api, request, &String::from_utf8_lossy(&body)).map(Answer::Json),
        "file" => files::receive(api, request, body).map(Answer::Json),
        "file/open" => files::open(api, request).map(Answer::Json),
        "climate/rules" => climate::rules(api, request).map(Answer::Json),
        "climate/at" => climate::at(request).map(Answer::Json),
        "climate/neighbours" | "climate/distances" => tables::table(api, request).map(Answer::Json),
        route => Err(Refusal::new(404, format!("there is no route `{route}`\nhint: reload the page"))),
    }
}
