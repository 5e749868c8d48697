//! Reading the blocks, biomes and light of a chunk's sections.

use std::collections::{BTreeMap, HashMap};

use worldloom_model::{Biome, BlockState, Chunk, Compound, HeightRange, Light, Nibbles, StateTable, Tag};

use super::bits::{Packing, bits_for};
use super::{LEAST_STATE_BITS, Registry, SECTION_QUARTS};
use crate::chunk::HALF_SECTION;
use crate::fields::Fields;
use crate::{Damage, UNSET_BIOME};

const AIR: &str = "minecraft:air";

/// A chunk's sections by their `Y`. Those just above and below the world hold only light.
pub(super) struct Sections<'a> {
    by_y: BTreeMap<i32, &'a Compound>,
    pub(super) range: HeightRange,
}

impl<'a> Sections<'a> {
    /// The sections in `list`. `lowest` is the chunk's `yPos`, which it has from Java 1.18.
    pub(super) fn new(list: impl Iterator<Item = &'a Compound>, lowest: Option<i8>) -> Result<Self, Damage> {
        let by_y: BTreeMap<_, _> =
            list.map(|tags| Ok((i32::from(tags.int::<i8>("Y")?), tags))).collect::<Result<_, Damage>>()?;
        let has_blocks = |tags: &Compound| tags.contains_key("block_states") || tags.contains_key("Palette");
        let filled = || by_y.iter().filter(|(_, tags)| has_blocks(tags)).map(|(y, _)| *y);
        let usual = lowest.map_or(0..=15, |y| i32::from(y)..=i32::from(y));
        let bottom = filled().fold(*usual.start(), i32::min);
        let top = filled().fold(*usual.end(), i32::max);
        Ok(Self { by_y, range: HeightRange::new(bottom * 16, (top - bottom + 1) as u32 * 16) })
    }

    /// Each section of the range from the bottom, if it is stored.
    fn in_range(&self) -> impl DoubleEndedIterator<Item = Option<&'a Compound>> + ExactSizeIterator {
        (self.range.min_y / 16..self.range.end_y() / 16).map(|y| self.by_y.get(&y).copied())
    }

    /// The blocks up to the highest section that is not plain air, and a table of just their states.
    pub(super) fn blocks(
        &self,
        packing: Packing,
        registry: &dyn Registry,
    ) -> Result<(Vec<BlockState>, StateTable), Damage> {
        let mut numbers = HashMap::from([(AIR.to_owned(), BlockState(0))]);
        let mut states = Vec::new();
        for (place, section) in self.in_range().enumerate() {
            let Some(section) = section else { continue };
            let (palette, longs) = match section.compound("block_states") {
                Ok(tags) => (tags.list("palette"), tags.longs("data")),
                Err(_) => (section.list("Palette"), section.longs("BlockStates")),
            };
            let number = |entry: &Tag| {
                let next = u16::try_from(numbers.len()).map_err(|_| Damage::Tag("palette"))?;
                Ok(*numbers.entry(state_name(entry)?).or_insert(BlockState(next)))
            };
            let palette = palette.iter().map(number).collect::<Result<Vec<_>, Damage>>()?;
            if palette.iter().any(|state| *state != BlockState(0)) {
                states.resize(place * Chunk::SECTION, BlockState(0));
                expand::<_, { Chunk::SECTION }>(&palette, longs, LEAST_STATE_BITS, packing, &mut states)
                    .ok_or(Damage::Tag("block_states"))?;
            }
        }
        let mut names: Vec<_> = numbers.into_iter().collect();
        names.sort_unstable_by_key(|(_, state)| *state);
        let with_block = |(name, _): (String, _)| {
            let block = registry.block(&name);
            (name, block)
        };
        Ok((states, StateTable::new(names.into_iter().map(with_block))))
    }

    /// The biome of each quart, as the sections hold them from Java 1.18.
    pub(super) fn biomes(&self, registry: &dyn Registry) -> Result<Vec<Biome>, Damage> {
        let mut biomes = Vec::with_capacity(self.in_range().len() * SECTION_QUARTS);
        for section in self.in_range() {
            let Some(tags) = section.and_then(|section| section.compound("biomes").ok()) else {
                biomes.extend([UNSET_BIOME; SECTION_QUARTS]);
                continue;
            };
            let palette: Vec<_> = tags.texts("palette").map(|id| registry.biome(id).unwrap_or(UNSET_BIOME)).collect();
            expand::<_, SECTION_QUARTS>(&palette, tags.longs("data"), 1, Packing::Padded, &mut biomes)
                .ok_or(Damage::Tag("biomes"))?;
        }
        Ok(biomes)
    }

    /// The stored light; `None` if no section has any.
    pub(super) fn light(&self) -> Option<Light> {
        let (sky, block) = (self.sky_light(), self.block_light());
        (!sky.is_empty() || !block.is_empty()).then_some(Light { sky: Nibbles(sky), block: Nibbles(block) })
    }

    fn block_light(&self) -> Vec<u8> {
        let mut light = Vec::new();
        for (place, section) in self.in_range().enumerate() {
            if let Some(stored) = section.and_then(|tags| tags.bytes("BlockLight", HALF_SECTION).ok()) {
                light.resize(place * HALF_SECTION, 0);
                light.extend(stored);
            }
        }
        light
    }

    /// A section with no sky light of its own repeats the lowest layer of the one above it, as in the game.
    fn sky_light(&self) -> Vec<u8> {
        let stored = |section: Option<&'a Compound>| section?.bytes("SkyLight", HALF_SECTION).ok();
        let count = self.in_range().rposition(|section| stored(section).is_some()).map_or(0, |top| top + 1);
        let mut light = vec![0; count * HALF_SECTION];
        let mut above: &[u8] = &[];
        for (own, section) in light.chunks_mut(HALF_SECTION).zip(self.in_range()).rev() {
            match stored(section) {
                Some(stored) => {
                    own.copy_from_slice(stored);
                    above = &stored[..Chunk::LAYER / 2];
                }
                None => own.chunks_mut(Chunk::LAYER / 2).for_each(|layer| layer.copy_from_slice(above)),
            }
        }
        light
    }
}

/// A palette's entry as `minecraft:oak_log[axis=y]`.
fn state_name(entry: &Tag) -> Result<String, Damage> {
    let Tag::Compound(tags) = entry else { return Err(Damage::Tag("palette")) };
    let mut name = tags.text("Name")?.to_owned();
    let properties = tags.compound("Properties").into_iter().flatten();
    let mut opening = "[";
    for (key, value) in properties {
        let Tag::String(value) = value else { return Err(Damage::Tag("Properties")) };
        name.extend([opening, key, "=", value]);
        opening = ",";
    }
    if opening != "[" {
        name.push(']');
    }
    Ok(name)
}

/// Appends the `N` values that `longs` pick from `palette`. `None` if the two do not fit.
fn expand<T: Copy, const N: usize>(
    palette: &[T],
    longs: &[i64],
    least_bits: u32,
    packing: Packing,
    values: &mut Vec<T>,
) -> Option<()> {
    let mut indexes = [0; N];
    match palette.len() {
        1 => {}
        count @ 2..=0x10000 => packing.unpack(longs, bits_for(count).max(least_bits), &mut indexes)?,
        _ => return None,
    }
    let highest = indexes.iter().copied().fold(0, u16::max);
    palette.get(usize::from(highest))?;
    values.extend(indexes.iter().map(|index| palette[usize::from(*index)]));
    Some(())
}
