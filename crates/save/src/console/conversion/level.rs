//! The `level.dat` of a converted save.

use worldloom_model::{Compound, Tag, compound};

use super::translate::NEWEST_VERSION;
use crate::level::console::{PLATFORM_TAG, RELEASE_TAG};
use crate::{Format, Save};

/// Makes Java's `Data` of a console's. `version` is that of its tags, and `host` the player who carries on alone.
///
/// The console's own tags stay, since they tell Worldloom which land to add. Java drops them when it first saves.
pub(super) fn translate(data: &mut Compound, save: &Save, mut version: Option<i32>, host: Option<&Compound>) {
    data.insert("version".to_owned(), Format::Anvil.version().into());
    data.insert(RELEASE_TAG.to_owned(), save.saved_by().to_string().into());
    data.extend(save.platform().map(|platform| (PLATFORM_TAG.to_owned(), platform.to_string().into())));
    if let Some(own) = data.remove("DataVersion") {
        data.insert("ConsoleDataVersion".to_owned(), own);
    }
    if let Some(host) = host {
        // Java upgrades this player by the version of the whole file.
        version = host.get("DataVersion").and_then(Tag::as_integer).map(|version| version as i32);
        data.insert("Player".to_owned(), host.clone().into());
    }
    data.extend(version.map(|version| ("DataVersion".to_owned(), version.into())));
    if version == Some(NEWEST_VERSION) {
        let release = compound! { "Id" => NEWEST_VERSION, "Name" => "1.12.2", "Snapshot" => false };
        data.insert("Version".to_owned(), release.into());
    }
    if let Some(options @ Tag::ByteArray(_)) = data.get_mut("generatorOptions") {
        // Presets of version 2 are the last to take blocks by number.
        let preset = save.level().options.preset.as_ref().map(|preset| format!("2;{}", preset.replace('*', "x")));
        *options = preset.unwrap_or_default().into();
    }
    if let Some(Tag::Compound(dimensions)) = data.get_mut("DimensionData")
        && let Some(end) = dimensions.remove("The End")
    {
        dimensions.insert("1".to_owned(), end);
    }
}
