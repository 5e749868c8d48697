//! Writing what a chunk records besides its sections.

use worldloom_model::{BlockPos, Chunk, ChunkRecords, ChunkStatus, Tag, compound};

use super::PalettedEncoder;
use super::bits::{bits_for, pack};
use super::records::{PIECE_MEMORY, STATUSES};
use crate::nbt::Writer;

impl PalettedEncoder {
    /// Writes the records that every chunk has.
    pub(super) fn put_records(&self, out: &mut Writer, records: &ChunkRecords) {
        out.put("Status", self.status_name(records.status));
        out.open("Heightmaps");
        for (name, heights) in &records.heightmaps {
            out.put_longs(name, &pack(&heights[..], bits_for(self.range.height as usize + 1)));
        }
        out.close();
        for (name, ticks) in [("block_ticks", &records.block_ticks), ("fluid_ticks", &records.fluid_ticks)] {
            out.open_list(name, ticks.len());
            for (pos, id) in ticks {
                out.put_text("i", id);
                for (name, value) in [("x", pos.x), ("y", pos.y), ("z", pos.z), ("t", 0), ("p", 0)] {
                    out.put(name, value);
                }
                out.close();
            }
        }
        out.put("PostProcessing", self.by_section(records.post_processing.iter().copied()));
        out.open("structures");
        out.open("starts");
        for (id, start) in &records.starts {
            out.open(id);
            out.entries(start);
            out.close();
        }
        out.close();
        out.open("References");
        for (id, starts) in &records.references {
            let longs = starts.iter().map(|start| u64::from(start.x as u32) | u64::from(start.z as u32) << 32);
            out.put_longs(id, &longs.collect::<Vec<_>>());
        }
        out.close();
        out.close();
    }

    /// Writes the records that the game drops when it finishes a chunk.
    pub(super) fn put_half_made(&self, out: &mut Writer, chunk: &Chunk, records: &ChunkRecords) {
        let used = records.carving_mask.iter().rposition(|long| *long != 0).map_or(0, |last| last + 1);
        let mask = (records.status >= ChunkStatus::Carvers).then_some(&records.carving_mask[..used]);
        if self.layout.one_carving_mask {
            mask.inspect(|mask| out.put_longs("carving_mask", mask));
        } else {
            out.open("CarvingMasks");
            mask.inspect(|mask| out.put_longs("AIR", mask));
            out.close();
        }
        if !records.piece_memory.is_empty() {
            let pieces = records.piece_memory.iter().map(|((start, structure, piece), tags)| {
                let key = vec![start.x, start.z, *structure as i32, *piece as i32];
                Tag::from(compound! { "key" => key, "tags" => tags.clone() })
            });
            out.put(PIECE_MEMORY, pieces.collect::<Vec<_>>());
        }
        if self.layout.lists_lights {
            out.put("Lights", self.by_section(self.glowing(chunk).into_iter()));
        }
    }

    fn status_name(&self, status: ChunkStatus) -> String {
        let name = STATUSES.iter().find(|(own, _)| *own == status).map_or("empty", |(_, names)| names[0]);
        match status {
            _ if self.layout.namespaced_status => format!("minecraft:{name}"),
            ChunkStatus::Carvers => "liquid_carvers".to_owned(),
            ChunkStatus::InitializeLight => "features".to_owned(),
            _ => name.to_owned(),
        }
    }

    /// A list of places for each section, with four bits each for x, y and z.
    fn by_section(&self, places: impl Iterator<Item = BlockPos>) -> Vec<Tag> {
        let mut sections = vec![Vec::new(); self.range.height as usize / 16];
        for pos in places.filter(|pos| self.range.contains(pos.y)) {
            let packed = pos.x & 15 | (pos.y & 15) << 4 | (pos.z & 15) << 8;
            sections[(pos.y - self.range.min_y) as usize / 16].push(Tag::Short(packed as i16));
        }
        sections.into_iter().map(Tag::List).collect()
    }

    fn glowing(&self, chunk: &Chunk) -> Vec<BlockPos> {
        let Some(states) = chunk.states() else { return Vec::new() };
        let names = states.table().names();
        let mut glows = vec![None; names.len()];
        let mut places = Vec::new();
        for y in self.range.min_y..chunk.layers() {
            for (at, state) in (0..).zip(states.layer(y)) {
                let state = usize::from(state.0);
                if *glows[state].get_or_insert_with(|| (self.emits_light)(&names[state])) {
                    places.push(chunk.pos.block(at & 15, y, at >> 4));
                }
            }
        }
        places
    }
}
