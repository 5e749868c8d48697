//! Small packs with one jigsaw structure, in a world that is all plains.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use worldloom_gamedata::{DataError, GameData, Pack};
use worldloom_model::{ChunkArea, ChunkPos, Compound, Dimension, Game, Tag, compound};
use worldloom_modern_features::{Decoration, ProtoChunk};
use worldloom_modern_structures::{Start, Structures};
use worldloom_modern_terrain::{Blueprint, Preset, Scratch};

pub(crate) const GAME: Game = Game::java(26, 2, 0);
/// The one chunk near the origin in which [`set`] attempts a structure.
pub(crate) const START: ChunkPos = ChunkPos::new(0, 0);

/// A path within the game's namespace, and the file's bytes.
pub(crate) type File = (String, Vec<u8>);

/// A position, a state such as `ladder facing=north`, and perhaps a block entity.
pub(crate) type Block<'a> = ([i32; 3], &'a str, Option<Compound>);

pub(crate) fn json(path: &str, text: &str) -> File {
    (format!("worldgen/{path}.json"), text.into())
}

pub(crate) fn set() -> File {
    let placement = r#"{"type": "random_spread", "salt": 1, "spacing": 64, "separation": 63}"#;
    json(
        "structure_set/own",
        &format!(r#"{{"structures": [{{"structure": "own", "weight": 1}}], "placement": {placement}}}"#),
    )
}

/// A structure that starts from the pool `start`, at y 200. Each of `fields` replaces or adds one.
pub(crate) fn structure(fields: &[(&str, &str)]) -> File {
    let usual = [
        ("type", r#""jigsaw""#),
        ("biomes", r#""plains""#),
        ("step", r#""surface_structures""#),
        ("start_pool", r#""start""#),
        ("size", "3"),
        ("start_height", r#"{"absolute": 200}"#),
        ("max_distance_from_center", "80"),
    ];
    let fields = BTreeMap::from_iter(usual.iter().chain(fields).copied());
    let fields = Vec::from_iter(fields.iter().map(|(key, value)| format!(r#""{key}": {value}"#)));
    json("structure/own", &format!("{{{}}}", fields.join(",")))
}

pub(crate) fn element(template: &str, projection: &str, processors: &str) -> String {
    let kind = r#""element_type": "single_pool_element""#;
    format!(r#"{{{kind}, "location": "{template}", "projection": "{projection}", "processors": {processors}}}"#)
}

pub(crate) fn rigid(template: &str) -> String {
    element(template, "rigid", "[]")
}

pub(crate) fn pool(name: &str, fallback: &str, elements: &[String]) -> File {
    let entries = Vec::from_iter(elements.iter().map(|element| format!(r#"{{"weight": 1, "element": {element}}}"#)));
    json(
        &format!("template_pool/{name}"),
        &format!(r#"{{"fallback": "{fallback}", "elements": [{}]}}"#, entries.join(",")),
    )
}

/// A jigsaw block that joins any other of these to a piece of `pool`, and then turns to gold.
pub(crate) fn door<'a>(at: [i32; 3], front: &str, pool: &str) -> Block<'a> {
    let state = match front {
        "west" => "jigsaw orientation=west_up",
        "east" => "jigsaw orientation=east_up",
        "north" => "jigsaw orientation=north_up",
        "south" => "jigsaw orientation=south_up",
        "up" => "jigsaw orientation=up_north",
        _ => "jigsaw orientation=down_north",
    };
    (at, state, Some(compound! { "name" => "door", "target" => "door", "pool" => pool, "final_state" => "gold_block" }))
}

pub(crate) fn list<T: Into<Tag>>(items: impl IntoIterator<Item = T>) -> Vec<Tag> {
    items.into_iter().map(Into::into).collect()
}

pub(crate) fn template(name: &str, size: [i32; 3], blocks: Vec<Block>, entities: Vec<Compound>) -> File {
    let state = |(_, text, _): &Block| {
        let mut words = text.split(' ');
        let name = words.next().unwrap();
        let properties = words.filter_map(|pair| pair.split_once('=')).map(|(key, value)| (key.into(), value.into()));
        compound! { "Name" => name, "Properties" => Compound::from_iter(properties) }
    };
    let mut root =
        compound! { "size" => list(size), "palette" => list(blocks.iter().map(state)), "entities" => list(entities) };
    let entries = blocks.into_iter().zip(0..).map(|((at, _, tags), index): (Block, i32)| {
        let own = tags.map(|tags| ("nbt".to_owned(), tags.into()));
        Compound::from_iter(compound! { "pos" => list(at), "state" => index }.into_iter().chain(own))
    });
    root.insert("blocks".to_owned(), list(entries).into());
    let mut packed = GzEncoder::new(Vec::new(), Compression::none());
    packed.write_all(&worldloom_save::nbt::write(&root)).unwrap();
    (format!("structure/{name}.nbt"), packed.finish().unwrap())
}

pub(crate) fn data(files: impl IntoIterator<Item = File>) -> GameData {
    let files = files.into_iter().map(|(path, bytes)| (format!("data/minecraft/{path}"), bytes));
    let pack = Pack::from_files("test", files.chain([("pack.mcmeta".to_owned(), b"{}".to_vec())])).unwrap();
    GameData::new(GAME, None, &[pack]).unwrap()
}

pub(crate) struct World {
    pub(crate) land: Blueprint,
    pub(crate) structures: Structures,
    decoration: Decoration,
}

impl World {
    /// A later file replaces an earlier one of the same name.
    pub(crate) fn new(files: impl IntoIterator<Item = File>) -> Result<Self, DataError> {
        let plains = json("biome/plains", r#"{"temperature": 0.8, "carvers": [], "features": []}"#);
        let data = data(BTreeMap::from_iter([plains, set(), structure(&[])].into_iter().chain(files)));
        let land = Blueprint::new(GAME, Dimension::Overworld, &Preset::SingleBiome("plains".into()), None).unwrap();
        Ok(Self { structures: Structures::new(&data, &land)?, decoration: Decoration::new(&data, &land)?, land })
    }

    pub(crate) fn start(&self, seed: i64) -> Option<Arc<Start>> {
        self.structures.seeded(seed).of_chunk(&self.land.seeded(seed), &mut Scratch::default(), START).pop()
    }

    pub(crate) fn decorate(
        &self,
        seed: i64,
        order: impl IntoIterator<Item = ChunkPos>,
    ) -> BTreeMap<ChunkPos, ProtoChunk> {
        let mut chunks = BTreeMap::new();
        let (starts, terrain) = (self.structures.seeded(seed), self.land.seeded(seed));
        starts.decorate_in_order(&self.decoration, &terrain, &mut Scratch::default(), &mut chunks, order);
        chunks
    }

    /// The four chunks that meet at the start's corner, decorated.
    pub(crate) fn build(&self, seed: i64) -> BTreeMap<ChunkPos, ProtoChunk> {
        self.decorate(seed, ChunkArea::new(-1, -1, 2, 2).positions())
    }
}

/// The template of each piece.
pub(crate) fn templates(start: &Start) -> Vec<String> {
    let name = |piece| match &start.piece_tags(piece)["pool_element"] {
        Tag::Compound(element) => match element.get("location") {
            Some(Tag::String(name)) => name.trim_start_matches("minecraft:").to_owned(),
            _ => String::new(),
        },
        other => panic!("{other:?} is no element"),
    };
    (0..start.pieces().len()).map(name).collect()
}
