//! A patch of glow lichen or of sculk veins.

use super::gap::is_air_or_water;
use super::spread::Spreader;
use crate::prelude::*;

pub(crate) struct Growth {
    block: BlockType,
    faces: Vec<Direction>,
    hosts: StateSet,
    spread_chance: f32,
}

impl Growth {
    pub(crate) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let block = config.optional("block").map_or(Ok(GLOW_LICHEN), |it| reader.block(&it))?;
        if block.family() != Family::Multiface {
            return Err(config.get("block")?.error("must be a block that covers faces, such as minecraft:glow_lichen"));
        }
        let mut faces = Vec::new();
        for (name, some) in [("ceiling", &[Up][..]), ("floor", &[Down]), ("wall", &Direction::HORIZONTAL)] {
            if config.flag(&format!("can_place_on_{name}"))? {
                faces.extend(some);
            }
        }
        let hosts = reader.blocks(&config.get("can_be_placed_on")?)?;
        Ok(Self { block, faces, hosts, spread_chance: config.float_or("chance_of_spreading", 0.5)? })
    }

    /// The faces, shuffled, in the first places of `buffer`.
    fn shuffled<'a>(
        &self,
        random: &mut FeatureRandom,
        buffer: &'a mut [Direction; 6],
        except: Option<Direction>,
    ) -> &'a [Direction] {
        let mut count = 0;
        for &face in self.faces.iter().filter(|face| Some(**face) != except) {
            buffer[count] = face;
            count += 1;
        }
        random.shuffle(&mut buffer[..count]);
        &buffer[..count]
    }

    /// Covers the first of `faces` that lies on a host.
    fn grow(&self, region: &mut Region, random: &mut FeatureRandom, pos: BlockPos, faces: &[Direction]) -> bool {
        let spreader = Spreader::of(self.block);
        let Some(&face) = faces.iter().find(|&&face| self.hosts.contains(region.get(pos.step(face)))) else {
            return false;
        };
        let Some(film) = spreader.with_face(region, pos, face) else { return false };
        region.set(pos, film);
        region.post_process(pos);
        if random.chance(self.spread_chance) {
            spreader.spread_once(region, random, film, pos, face);
        }
        true
    }
}

impl Feature for Growth {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        if !is_air_or_water(region.get(origin)) {
            return false;
        }
        let [mut first_buffer, mut second_buffer] = [Direction::ALL; 2];
        let sides = self.shuffled(random, &mut first_buffer, None);
        if self.grow(region, random, origin, sides) {
            return true;
        }
        // PARITY: the search never gets farther than one block, whatever its `search_range`.
        sides.iter().any(|&side| {
            let faces = self.shuffled(random, &mut second_buffer, Some(side.opposite()));
            let pos = origin.step(side);
            (is_air_or_water(region.get(pos)) || region.holds(pos, self.block)) && self.grow(region, random, pos, faces)
        })
    }
}
