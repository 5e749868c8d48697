//! A pack's `[[biome]]` section.

use worldloom_layers::NewBiome;
use worldloom_model::{Biome, Dimension, WorldType};

use super::loader::Loader;
use super::mobs;
use super::scope::RowScope;
use super::value::{Result, Table, Value};
use crate::classic::releases::decoration_game;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "id", "like", "colour", "temperature", "downfall", "depth", "scale", "top", "filler", "mobs",
    "replaces", "share", "hills", "shore", "remove", "becomes",
];
const MOST_OVERLAYS: usize = 32;
/// Biomes without an id are numbered from here, well clear of the game's.
const FIRST_FREE: u8 = 200;

/// The biome that a row names. A new one is created.
fn subject(loader: &mut Loader, row: Table) -> Result<Biome> {
    let (name, id) = (row.need("name")?, row.read("id", |id| id.whole(0..=u8::MAX - 1))?.map(Biome));
    match loader.biome(name) {
        Ok(biome) if id.is_none_or(|id| id == biome) => return Ok(biome),
        Err(unknown) if ["id", "like", "replaces"].iter().all(|key| row.get(key).is_none()) => return Err(unknown),
        _ => {}
    }
    let is_free = |biome: &Biome| loader.parts.biomes.get(*biome).name.is_empty();
    let free = || (FIRST_FREE..u8::MAX).chain(0..FIRST_FREE).map(Biome).find(is_free);
    let biome = id.or_else(free).ok_or_else(|| row.0.error("every biome id is taken"))?;
    let culprit = row.get("id").filter(|_| !is_free(&biome)).unwrap_or(name);
    let mut def = loader.parts.biomes.get(Biome::PLAINS).clone();
    def.name = name.new_name()?.into();
    // Close ids get very different colours, so that new biomes can be told apart on a map.
    def.colour = [97, 57, 151].map(|step: u8| biome.0.wrapping_mul(step) | 64);
    loader.parts.biomes.add(biome, def).map_err(|collision| culprit.error(collision))?;
    copy_biome(loader, biome, Biome::PLAINS);
    Ok(biome)
}

/// Copies the properties and decoration of `model` to `biome`, which keeps its name and colour.
fn copy_biome(loader: &mut Loader, biome: Biome, model: Biome) {
    let mut def = loader.parts.biomes.get(model).clone();
    let own = loader.parts.biomes.get_mut(biome);
    (def.name, def.colour) = (own.name.clone(), own.colour);
    *own = def;
    let decorator = &mut loader.decorators[Dimension::Overworld as usize];
    *decorator.biome_mut(biome) = decorator.biome(model).clone();
}

pub(super) fn define<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let game = decoration_game(loader.parts.game());
    let row = row.table(KEYS)?;
    let biome = subject(loader, row)?;
    if let Some(model) = row.read("like", |model| loader.biome(model))? {
        copy_biome(loader, biome, model);
    }
    let mut def = loader.parts.biomes.get(biome).clone();
    row.update("colour", &mut def.colour, Value::colour)?;
    row.update("temperature", &mut def.temperature, |number| number.real(-1.0..=2.0))?;
    row.update("downfall", &mut def.downfall, |number| number.real(0.0..=1.0))?;
    // Neighbours' heights are weighted by 1 / (depth + 2), so a depth must stay well above -2.
    row.update("depth", &mut def.depth, |number| number.real(-1.8..=4.0))?;
    row.update("scale", &mut def.scale, |number| number.real(0.0..=4.0))?;
    row.update("top", &mut def.top, |block| loader.block(block))?;
    row.update("filler", &mut def.filler, |block| loader.block(block))?;
    row.update("mobs", &mut def.mobs, |list| list.list(|entry| mobs::spawn(entry, game)))?;
    loader.ledger.set_all(&format!("biome {}", def.name), &RowScope::default(), row, &["replaces", "share"]);
    *loader.parts.biomes.get_mut(biome) = def;
    Ok(())
}

/// Puts a row's biome on the map over those that it `replaces` or, if it is removed, puts another in its place.
pub(super) fn place<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(KEYS)?;
    let biome = loader.biome(row.need("name")?)?;
    let mut new = NewBiome::new(biome);
    let cause = if row.removes()? {
        row.forbid(&["replaces", "share", "hills", "shore"], "makes no sense for a biome that is removed")?;
        new.biome = row.read("becomes", |heir| loader.biome(heir))?.unwrap_or(Biome::PLAINS);
        (new.replaces, new.share) = ([biome].into_iter().collect(), 1.0);
        if new.biome == biome {
            return Err(row
                .0
                .error("a biome that is removed needs another in its place\nhint: add becomes = \"forest\""));
        }
        row.need("remove")?
    } else {
        row.forbid(&["becomes"], "goes with remove = true")?;
        let Some(replaces) = row.get("replaces") else {
            return row.forbid(&["share", "hills", "shore"], "goes with replaces\nhint: add replaces = [\"plains\"]");
        };
        new.replaces = loader.biomes(replaces)?.into_iter().collect();
        row.update("share", &mut new.share, |share| share.real(0.0..=1.0).map(f64::from))?;
        new.hills = row.read("hills", |hills| loader.biome(hills))?;
        new.shore = row.read("shore", |shore| loader.biome(shore))?;
        replaces
    };

    loader.overlays += 1;
    if loader.overlays > MOST_OVERLAYS {
        return Err(cause.error(format!("packs may place or remove at most {MOST_OVERLAYS} biomes")));
    }
    let parts = &mut *loader.parts;
    match &mut parts.layers {
        Some(layers) => layers.overlay_biome(&new).map(drop).map_err(|refusal| cause.error(refusal)),
        None if parts.dimension != Dimension::Overworld || parts.options.world_type == WorldType::Flat => Ok(()),
        None => Err(cause.error(format!(
            "{} has no layers in which to place a biome\nhint: use beta-1.8 to java-1.17, or a console",
            parts.game()
        ))),
    }
}
