//! Ocean ruins: one building, or a large one with up to eight small ones around it.

use worldloom_modern_features::RuleTest;
use worldloom_modern_features::templates::{Capped, Processor, Rot, Rule, Rules};
use worldloom_noise::JavaRandom;

use super::{Named, Processors, Stamp, TemplatePiece, UNSETTLED, ignoring, reach_of};
use crate::coded::prelude::*;

/// The plots about a large ruin: the least and the most x, and z, of a small one's corner from the large one's.
const PLOTS: [[[i32; 2]; 2]; 8] = [
    [[-15, -8], [17, 23]],
    [[-15, -8], [1, 7]],
    [[-15, -8], [-12, -8]],
    [[1, 7], [17, 23]],
    [[1, 7], [-12, -10]],
    [[17, 23], [19, 24]],
    [[17, 23], [1, 7]],
    [[17, 23], [-12, -8]],
];

/// The templates of one material. A cold ruin is three materials laid over each other.
struct Material {
    small: Vec<Named>,
    large: Vec<Named>,
    /// The share of its blocks that stand, if that does not go by the ruin's size.
    integrity: Option<f32>,
}

/// What all pieces of a structure share.
struct Sea {
    is_warm: bool,
    /// Those that follow the rot.
    processors: Processors,
    ice: StateSet,
}

pub(in crate::coded) struct OceanRuin {
    sea: Arc<Sea>,
    materials: Vec<Material>,
    large_chance: f32,
    cluster_chance: f32,
    reach: u32,
}

/// Makes five blocks of a template's sand or gravel suspicious.
fn archaeology(is_warm: bool) -> Arc<dyn Processor> {
    let (plain, suspicious, table) = if is_warm {
        (SAND, SUSPICIOUS_SAND, "minecraft:archaeology/ocean_ruin_warm")
    } else {
        (GRAVEL, SUSPICIOUS_GRAVEL, "minecraft:archaeology/ocean_ruin_cold")
    };
    let rule = Rule::new(RuleTest::new(StateSet::of_blocks([plain]), None), RuleTest::always(), suspicious.state());
    Arc::new(Capped::new(Arc::new(Rules(vec![rule.with_loot(table)])), 5))
}

impl OceanRuin {
    pub(in crate::coded) fn read(json: &Json, library: &Library, rules: CodedRules) -> Result<Self> {
        let is_warm = json.get("biome_temp")?.choice(&[("cold", false), ("warm", true)])?;
        let large = if is_warm { [4, 5, 6, 7] } else { [1, 2, 3, 8] };
        let material = |&(name, integrity): &(&str, _)| {
            let small = Named::in_folder(library, "underwater_ruin", (1..=8).map(|it| format!("{name}_{it}")))?;
            let large = Named::in_folder(library, "underwater_ruin", large.map(|it| format!("big_{name}_{it}")))?;
            Ok(Material { small, large, integrity })
        };
        let materials: &[_] =
            if is_warm { &[("warm", None)] } else { &[("brick", None), ("cracked", Some(0.7)), ("mossy", Some(0.5))] };
        let processors = std::iter::once(ignoring(false)).chain(rules.archaeology.then(|| archaeology(is_warm)));
        Ok(Self {
            sea: Arc::new(Sea { is_warm, processors: processors.collect(), ice: library.features.tag_named("ice")? }),
            materials: materials.iter().map(material).collect::<Result<_>>()?,
            large_chance: json.get("large_probability")?.within(0.0..=1.0)? as f32,
            cluster_chance: json.get("cluster_probability")?.within(0.0..=1.0)? as f32,
            reach: reach_of(library, 2),
        })
    }

    fn add(&self, pieces: &mut Vec<Ruin>, pose: Pose, is_large: bool, random: &mut JavaRandom) {
        let number = random.next_int(if is_large { 4 } else { 8 }) as usize;
        pieces.extend(self.materials.iter().map(|material| Ruin {
            stamp: if is_large { &material.large } else { &material.small }[number].at(pose),
            integrity: material.integrity.unwrap_or(if is_large { 0.9 } else { 0.8 }),
            is_large,
            sea: self.sea.clone(),
        }));
    }

    fn add_cluster(&self, pieces: &mut Vec<Ruin>, large: Pose, random: &mut JavaRandom) {
        let taken = large.bounds([16, 1, 16]);
        let corner =
            |[x, z]: [[i32; 2]; 2]| taken.min.offset(random.between(x[0], x[1]), 0, random.between(z[0], z[1]));
        let mut corners = Vec::from(PLOTS.map(corner));
        for _ in 0..random.between(4, 8) {
            let corner = corners.remove(random.next_int(corners.len() as i32) as usize);
            let pose = Pose::new(corner, Rotation::random(random));
            if !pose.bounds([6, 1, 7]).intersects(taken) {
                self.add(pieces, pose, false, random);
            }
        }
    }
}

impl Kind for OceanRuin {
    fn lay_out(&self, attempt: &mut Attempt) -> Option<Box<dyn Layout>> {
        attempt.suits_top(Heightmap::OceanFloor).then_some(())?;
        let random = &mut attempt.random;
        let pose = Pose::new(attempt.chunk.block(0, UNSETTLED, 0), Rotation::random(random));
        let is_large = random.next_float() <= self.large_chance;
        let mut pieces = Vec::new();
        self.add(&mut pieces, pose, is_large, random);
        if is_large && random.next_float() <= self.cluster_chance {
            self.add_cluster(&mut pieces, pose, random);
        }
        Some(Box::new(pieces))
    }

    fn reach(&self) -> u32 {
        self.reach
    }
}

struct Ruin {
    stamp: Stamp,
    integrity: f32,
    is_large: bool,
    sea: Arc<Sea>,
}

impl Ruin {
    /// The sea floor at the ruin's corner, or its lowest floor if much of it would hang over a drop.
    ///
    /// PARITY: each chunk measures afresh, on blocks that may be the ruin's own by then.
    fn floor(&self, site: &Site) -> i32 {
        let origin = self.stamp.pose.origin;
        let first = site.region.height(HeightmapKind::OceanFloorWg, origin.x, origin.z);
        let is_open = |state: State| state.is_air() || state.fluid().is_water() || self.sea.ice.contains(state);
        let floor = |column: BlockPos| {
            let mut y = first;
            while y - 1 > site.clip.min.y && is_open(site.region.get(column.with_y(y - 1))) {
                y -= 1;
            }
            y
        };
        let bounds = self.stamp.bounds();
        let drops = Vec::from_iter(columns(bounds).map(floor).filter(|y| *y < first - 2));
        let is_hanging = drops.len() as i32 > bounds.max.x - bounds.min.x - 2;
        drops.into_iter().min().filter(|_| is_hanging).unwrap_or(first)
    }
}

impl TemplatePiece for Ruin {
    const ID: &str = "minecraft:orp";

    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn tags(&self) -> Compound {
        let sea = if self.sea.is_warm { "WARM" } else { "COLD" };
        compound! { "Integrity" => self.integrity, "BiomeType" => sea, "IsLarge" => self.is_large }
    }

    fn build(&self, site: &mut Site) {
        let stamp = self.stamp.on(self.floor(site));
        stamp.remember_height(site);
        let mut processors = self.sea.processors.to_vec();
        processors.insert(1, Arc::new(Rot::new(self.integrity)));
        stamp.place(site, stamp.placing(site, &processors), |site, pos, marker| match marker {
            "chest" => {
                site.region.set(pos, site.region.soaked(CHEST.state(), pos));
                site.stock(pos, if self.is_large { "underwater_ruin_big" } else { "underwater_ruin_small" });
            }
            "drowned" => {
                site.lasting_mob(pos, "minecraft:drowned", Compound::new());
                site.region.set(pos, if pos.y > site.region.sea_level() { AIR } else { WATER });
            }
            _ => {}
        });
    }
}
