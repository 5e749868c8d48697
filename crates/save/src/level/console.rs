//! The tags that consoles add to `level.dat`.

use worldloom_model::{BiomeScale, Compound, Dimension, Game, Platform, Tag, WorldSize, WorldType};

use super::{LevelData, StatedRelease, flat};
use crate::Format;
use crate::fields::Fields;

/// The last generator without ocean temperatures, and the first with them.
pub(crate) const BEFORE_AQUATIC: Game = Game::console(54);
pub(crate) const AQUATIC: Game = Game::console(69);
/// The consoles that can enlarge a world, and that pack their saves alike.
pub(crate) const NEWER_PLATFORMS: &[Platform] = &[Platform::Ps4, Platform::Switch, Platform::XboxOne];

/// The tags in which a converted save keeps what the console's own files told.
pub(crate) const RELEASE_TAG: &str = "ConsoleRelease";
pub(crate) const PLATFORM_TAG: &str = "ConsolePlatform";

pub(super) fn is_level(data: &Compound) -> bool {
    ["XZSize", "newSeaLevel", "BiomeScale"].iter().any(|name| data.contains_key(*name))
}

/// The release that saved the world before it was converted, if it was.
pub(super) fn converted_from(data: &Compound) -> Option<Game> {
    data.text(RELEASE_TAG).ok()?.parse().ok()
}

/// A copy for Java has the number under another name, or has lost it, since Java would misread it.
fn data_version(data: &Compound) -> Option<i32> {
    let is_javas = data.contains_key(RELEASE_TAG);
    data.int("ConsoleDataVersion").ok().or_else(|| data.int("DataVersion").ok().filter(|_| !is_javas))
}

pub(super) fn stated(data: &Compound) -> Option<StatedRelease> {
    Some(StatedRelease { name: format!("a console of DataVersion {}", data_version(data)?), is_known: true })
}

/// The releases that write these tags.
pub(super) fn games(data: &Compound) -> Vec<Game> {
    let is_copy = data.int("version") == Ok(Format::Anvil.version());
    let is_late = data.contains_key("BiomeScale") || data.contains_key("DifficultyLocked");
    match data_version(data) {
        Some(1024..) => vec![Game::CONSOLE_LATE],
        Some(922..) => vec![BEFORE_AQUATIC, AQUATIC],
        Some(_) => vec![Game::console(46)],
        None if is_late && is_copy => vec![BEFORE_AQUATIC],
        None if is_late => vec![Game::console(31)],
        None => vec![Game::CONSOLE],
    }
}

pub(super) fn read(data: &Compound, level: &mut LevelData) {
    let width = data.int("XZSize").unwrap_or(WorldSize::default().chunks(Dimension::Overworld));
    match WorldSize::ALL.iter().find(|size| size.chunks(Dimension::Overworld) == width) {
        Some(size) => level.options.size = *size,
        None => level.unsupported.push(format!("a width of {width} chunks")),
    }
    let scale = data.int::<usize>("BiomeScale").unwrap_or(0);
    match BiomeScale::ALL.get(scale) {
        Some(scale) => level.options.biome_scale = *scale,
        None => level.unsupported.push(format!("the biome scale {scale}")),
    }
    level.platforms = match level.options.game {
        Game::CONSOLE_LATE => vec![Platform::Ps4],
        _ if data.contains_key("ClassicMoat") => NEWER_PLATFORMS.to_vec(),
        _ if level.options.size != WorldSize::Classic => [&[Platform::WiiU], NEWER_PLATFORMS].concat(),
        _ => Platform::ALL.to_vec(),
    };
    if let Some(platform) = data.text(PLATFORM_TAG).ok().and_then(|name| name.parse().ok()) {
        level.platforms = vec![platform];
    }
    level.options.platform = level.platforms[0];
    if let (WorldType::Flat, Some(Tag::ByteArray(bytes))) = (level.options.world_type, data.get("generatorOptions")) {
        level.options.preset = preset(bytes);
        if level.options.preset.is_none() {
            level.unsupported.push("superflat settings other than layers, a biome and villages".to_owned());
        }
    }
}

/// A late console's superflat settings: a version, a name, the layers, and features with their options.
fn preset(bytes: &[u8]) -> Option<String> {
    /// The version whose block ids have one byte, and not two.
    const NARROW_IDS: u8 = 0xff;
    const BIOME: u8 = 0x10;
    const VILLAGE: u8 = 0x20;
    let mut bytes = bytes.iter().copied();
    let mut number = |len: usize| (0..len).try_fold(0, |high, _| Some(high << 8 | usize::from(bytes.next()?)));
    let id_bytes = if number(1)? == usize::from(NARROW_IDS) { 1 } else { 2 };
    for _ in 0..number(2)? {
        number(1)?;
    }
    let mut layers = Vec::new();
    for _ in 0..number(1)? {
        let block = format!("{}:{}", number(id_bytes)?, number(1)?);
        layers.push((number(1)? as i64, block));
    }
    let (mut biome, mut features) = (1, Vec::new());
    for _ in 0..number(1)? {
        let feature = number(1)? as u8;
        let options: Vec<_> = (0..number(1)?).map(|_| Some((number(1)?, number(1)?))).collect::<Option<_>>()?;
        match (feature, &options[..]) {
            (BIOME, &[(0, id)]) => biome = id,
            // The usual size and distance.
            (VILLAGE, _) if options.iter().all(|it| [(0, 1), (1, 32)].contains(it)) => {
                features.push("village".to_owned());
            }
            _ => return None,
        }
    }
    Some(flat::preset(layers.into_iter(), &biome.to_string(), &features))
}
