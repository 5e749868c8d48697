//! A pack's `[[spike]]` section: the End's obsidian pillars.

use worldloom_decorator::features::{Spike, SpikeFeature, SpikeRingFeature};
use worldloom_decorator::{Row, Spot, Tries};
use worldloom_model::Dimension;

use super::loader::Loader;
use super::scope::RowScope;
use super::value::{Result, Value};

const FURTHEST: i32 = 30_000_000;
const MOST_SPIKES: usize = 256;

pub(super) fn apply<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(&["x", "z", "radius", "top", "cage", "remove"])?;
    let [x, z] = [row.need("x")?.whole(-FURTHEST..=FURTHEST)?, row.need("z")?.whole(-FURTHEST..=FURTHEST)?];
    let scope = RowScope { dimension: Dimension::End, biomes: None };
    let is_ring = |row: &Row| row.feature.downcast_ref::<SpikeRingFeature>().is_some();
    let has_ring = loader.decorators[Dimension::End as usize].ordinary().rows.iter().any(is_ring);
    let ring = has_ring.then(|| SpikeFeature(Spike::ring(loader.parts.options().seed).into()));
    let fixed =
        |row: &Row| if is_ring(row) { ring.clone() } else { row.feature.downcast_ref::<SpikeFeature>().cloned() };
    let known = loader.decorators[Dimension::End as usize].ordinary().rows.iter().find_map(fixed);
    let mut spikes = known.map(|SpikeFeature(spikes)| spikes).unwrap_or_default();

    let place = spikes.iter().position(|spike| [spike.x, spike.z] == [x, z]);
    let mut spike = place.map_or(Spike::new(x, z, 3, 90, false), |place| spikes[place]);
    row.update("radius", &mut spike.radius, |radius| radius.whole(0..=7))?;
    row.update("top", &mut spike.top, |top| top.whole(1..=250))?;
    row.update("cage", &mut spike.cage, Value::flag)?;
    match (place, row.removes()?) {
        (Some(place), true) => drop(spikes.remove(place)),
        (Some(place), false) => spikes[place] = spike,
        (None, true) => loader.lacks(row.0, &format!("spike at ({x}, {z})")),
        (None, false) if spikes.len() < MOST_SPIKES => spikes.push(spike),
        (None, false) => return Err(row.0.error(format!("the End may have at most {MOST_SPIKES} spikes"))),
    }
    loader.decorate(&scope, |own| {
        let feature = SpikeFeature(spikes.clone());
        match own.rows.iter_mut().find(|row| fixed(row).is_some()) {
            Some(row) => row.set_feature(feature),
            None => own.rows.push(Row::new("fixed_spikes", Tries::Fixed(1), Spot::Corner, feature)),
        }
        true
    });
    loader.ledger.set_all(&format!("the spike at ({x}, {z})"), &scope, row, &[]);
    Ok(())
}
