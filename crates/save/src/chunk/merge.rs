//! Giving a stored chunk new blocks, and keeping all else that the game has saved in it.

use worldloom_model::{Chunk, Compound, Tag};

use super::decode::{block_pos, decode_chunk};
use crate::fields::Fields;
use crate::nbt::{self, Strings};
use crate::packing::chunk_tags_with;
use crate::{ChunkEncoder, Damage, StoredChunk};

impl ChunkEncoder {
    /// Gives a stored chunk's `root` the blocks, light and `populated` flag of `chunk`, and adds its entities, block
    /// entities and ticks to those of `root`. Every other tag stays, but for the contents of a block that is gone.
    pub fn update(&self, root: &mut Compound, chunk: &Chunk) -> Result<(), Damage> {
        Self::merge(root, chunk, self.tags(chunk)?)
    }

    /// [Updates](Self::update) a stored chunk, and keeps the bytes of its strings even where they are no valid text.
    pub fn rewrite(&self, stored: &StoredChunk, chunk: &Chunk) -> Result<StoredChunk, Damage> {
        let mut root = stored.tags_with(Strings::Verbatim)?;
        Self::merge(&mut root, chunk, chunk_tags_with(self.nbt(chunk).as_bytes(), Strings::Verbatim)?)?;
        let rewritten = StoredChunk::from_nbt(&nbt::write_with(&root, Strings::Verbatim));
        // Map makers redraw a chunk whose time has changed. The clock would make each run differ.
        Ok(StoredChunk { timestamp: stored.timestamp.saturating_add(1), ..rewritten })
    }

    /// `fresh` is the root that `chunk` has on its own.
    fn merge(root: &mut Compound, chunk: &Chunk, mut fresh: Compound) -> Result<(), Damage> {
        let old = decode_chunk(root)?;
        let Some(Tag::Compound(level)) = root.get_mut("Level") else { return Err(Damage::Tag("Level")) };
        if let Some(Tag::List(contents)) = level.get_mut("TileEntities") {
            let is_gone = |pos| old.block(pos) != chunk.block(pos);
            contents.retain(|tag| !matches!(tag, Tag::Compound(tags) if block_pos(tags).is_some_and(is_gone)));
        }
        let Some(Tag::Compound(fresh)) = fresh.remove("Level") else { return Err(Damage::Tag("Level")) };
        // In a chunk that a game has run, this tag is the mark of Java 1.7, so it is not added.
        let has_light_flag = level.contains_key("LightPopulated");
        for (name, tag) in fresh {
            let tag = match (&*name, tag) {
                ("LastUpdate" | "InhabitedTime" | "Biomes", _) => continue,
                ("LightPopulated", _) if !has_light_flag => continue,
                ("Sections", Tag::List(sections)) => with_other_tags(sections, level).into(),
                (_, Tag::List(added)) => match level.remove(&name) {
                    Some(Tag::List(stored)) => [stored, added].concat().into(),
                    _ => added.into(),
                },
                (_, tag) => tag,
            };
            level.insert(name, tag);
        }
        Ok(())
    }
}

/// New sections, with any tags that a mod keeps in the stored ones.
fn with_other_tags(mut sections: Vec<Tag>, stored: &Compound) -> Vec<Tag> {
    for section in &mut sections {
        let Tag::Compound(tags) = section else { continue };
        if let Some(old) = stored.compounds("Sections").find(|old| old.get("Y") == tags.get("Y")) {
            tags.extend(old.without(&["Blocks", "Add", "Data", "BlockLight", "SkyLight"]));
        }
    }
    sections
}
