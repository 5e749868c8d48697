//! Small templates and loot tables of our own, in the form of a jar.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use worldloom_gamedata::{Assets, DataError, Pack};
use worldloom_model::{Compound, Tag, compound};

/// A file's path and bytes.
pub(crate) type File = (String, Vec<u8>);

pub(crate) fn list<T: Into<Tag>>(items: impl IntoIterator<Item = T>) -> Vec<Tag> {
    items.into_iter().map(Into::into).collect()
}

/// The tags of a marker with this text.
pub(crate) fn marker(text: &str) -> Option<Compound> {
    Some(compound! { "mode" => "DATA", "metadata" => text })
}

/// A template's tags. Each block has a position, a state such as `ladder facing=north`, and perhaps a block entity.
pub(crate) fn template(size: [i32; 3], blocks: Vec<([i32; 3], &str, Option<Compound>)>) -> Compound {
    let state = |text: &str| {
        let (name, properties) = text.split_once(' ').unwrap_or((text, ""));
        let pairs = properties.split(' ').filter_map(|pair| pair.split_once('='));
        let properties: Compound = pairs.map(|(key, value)| (key.to_owned(), value.into())).collect();
        compound! { "Name" => format!("minecraft:{name}"), "Properties" => properties }
    };
    let palette = list(blocks.iter().map(|(_, text, _)| state(text)));
    let block = |(index, (at, _, tags)): (i32, ([i32; 3], &str, Option<Compound>))| {
        let mut block = compound! { "pos" => list(at), "state" => index };
        block.extend(tags.map(|tags| ("nbt".to_owned(), tags.into())));
        block
    };
    compound! { "size" => list(size), "palette" => palette, "blocks" => list((0..).zip(blocks).map(block)) }
}

pub(crate) fn template_file(name: &str, tags: &Compound) -> File {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&worldloom_save::nbt::write(tags)).unwrap();
    (format!("assets/minecraft/structures/{name}.nbt"), packed.finish().unwrap())
}

pub(crate) fn table_file(name: &str, json: &str) -> File {
    (format!("assets/minecraft/loot_tables/chests/{name}.json"), json.into())
}

pub(crate) fn assets(files: impl IntoIterator<Item = File>) -> Result<Assets, DataError> {
    Assets::new(&Pack::from_files("small.jar", files)?)
}
