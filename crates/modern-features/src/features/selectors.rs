//! Features that only choose among other features, or repeat one.

use crate::prelude::*;
use crate::values::Weighted;

/// Each feature gets its chance in turn, and the last needs none.
pub(super) struct FirstLucky {
    candidates: Vec<(f32, PlacedFeature)>,
    default: PlacedFeature,
}

impl FirstLucky {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        let candidates =
            config.get("features")?.list(|it| Ok((it.float("chance")?, reader.placed(&it.get("feature")?)?)))?;
        Ok(Self { candidates, default: reader.placed(&config.get("default")?)? })
    }
}

impl Feature for FirstLucky {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let lucky = self.candidates.iter().find(|(chance, _)| random.chance(*chance));
        lucky.map_or(&self.default, |(_, feature)| feature).place(region, random, origin)
    }
}

fn read_features(config: &Json, reader: &Reader) -> Result<Vec<PlacedFeature>> {
    let list = config.get("features")?;
    let features: Vec<_> = reader.placed_list(&list)?.into_iter().map(|(_, feature)| feature).collect();
    if features.is_empty() { Err(list.error("must not be empty")) } else { Ok(features) }
}

/// One of some features, each as likely as the next.
pub(super) struct AnyOne(Vec<PlacedFeature>);

impl AnyOne {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        read_features(config, reader).map(Self)
    }
}

impl Feature for AnyOne {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        random.pick(&self.0).place(region, random, origin)
    }
}

/// One of some features, by weight.
pub(super) struct ByWeight(Weighted<PlacedFeature>);

impl ByWeight {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Weighted::read(&config.get("features")?, |it| reader.placed(it)).map(Self)
    }
}

impl Feature for ByWeight {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        self.0.draw(random).place(region, random, origin)
    }
}

/// One of two features, by a coin.
pub(super) struct Either {
    heads: PlacedFeature,
    tails: PlacedFeature,
}

impl Either {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self {
            heads: reader.placed(&config.get("feature_true")?)?,
            tails: reader.placed(&config.get("feature_false")?)?,
        })
    }
}

impl Feature for Either {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let chosen = if random.next_bool() { &self.heads } else { &self.tails };
        chosen.place(region, random, origin)
    }
}

/// Some features in turn, until one fails.
pub(super) struct Sequence(Vec<PlacedFeature>);

impl Sequence {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        read_features(config, reader).map(Self)
    }
}

impl Feature for Sequence {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        self.0.iter().all(|feature| feature.place(region, random, origin))
    }
}

/// Many tries of one feature around the origin.
pub(super) struct Patch {
    tries: i32,
    spread: i32,
    rise: i32,
    feature: PlacedFeature,
}

impl Patch {
    pub(super) fn read(config: &Json, reader: &Reader) -> Result<Self> {
        Ok(Self {
            tries: config.whole_or("tries", 128, 1..=FAR * 16)?,
            spread: config.whole_or("xz_spread", 7, 0..=FAR)?,
            rise: config.whole_or("y_spread", 3, 0..=FAR)?,
            feature: reader.placed(&config.get("feature")?)?,
        })
    }
}

impl Feature for Patch {
    fn place(&self, region: &mut Region, random: &mut FeatureRandom, origin: BlockPos) -> bool {
        let mut placed = false;
        for _ in 0..self.tries {
            let pos = random.near(origin, self.spread + 1, self.rise + 1);
            placed |= self.feature.place(region, random, pos);
        }
        placed
    }
}
