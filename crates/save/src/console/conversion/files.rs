//! A console's files other than regions: `level.dat`, players, maps and the records of structures.

use std::path::{Path, PathBuf};

use worldloom_model::{Compound, Game, PieceRecord, StructureRecord, Tag, compound};

use super::inventory::{Inventory, JAVA_1_12};
use super::level;
use super::translate::{dashed, translate, uuid_of};
use crate::console::Container;
use crate::fields::Fields;
use crate::storage::Storage;
use crate::{Save, SaveError, SaveWriter, StructureFiles, nbt, structures};

pub(super) struct Player {
    /// The console's name for the file.
    name: PathBuf,
    uuid: u128,
    tags: Compound,
}

/// The files of a save, read and given Java's tags.
#[derive(Default)]
pub(super) struct OtherFiles {
    /// The root of `level.dat`, and the `DataVersion` of its tags.
    level: (Compound, Option<i32>),
    /// In the order of the archive, where the world's maker comes first.
    pub(super) players: Vec<Player>,
    /// The number of each map.
    pub(super) maps: Vec<i16>,
    structures: StructureFiles,
    /// The files that keep their names, maps among them.
    copied: Vec<(PathBuf, Compound)>,
    pub(super) left_out: Vec<PathBuf>,
}

impl OtherFiles {
    pub(super) fn read(
        save: &Save,
        container: &Container,
        laid_out: &dyn Fn(&StructureRecord) -> Option<StructureRecord>,
        inventory: &mut Inventory,
    ) -> Result<Self, SaveError> {
        let mut files = Self::default();
        for path in container.paths_in_order() {
            let name = path.strip_prefix(save.folder()).unwrap_or(path).to_owned();
            let stem = name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if name.extension().is_some_and(|it| it == "mca") || stem.ends_with("entities") {
                continue;
            }
            let map = stem.strip_prefix("map_").and_then(|number| number.parse::<i16>().ok());
            // The PlayStations keep their players beside `level.dat`.
            let is_player = name.starts_with("players") || stem.starts_with("P_") || stem.starts_with("N_");
            let root = match container.read_dat(path) {
                read if is_player || map.is_some() => save.forgive(read)?.flatten(),
                read => read.ok().flatten().filter(|root| !root.is_empty()),
            };
            let Some(mut root) = root else {
                files.left_out.push(name);
                continue;
            };
            if holds_packed_starts(&root) {
                let records = save.forgive(structures::decode(&stem, &root).map_err(SaveError::file(path)))?;
                let whole: Vec<_> =
                    records.iter().flatten().filter_map(|it| Some(as_built(laid_out(it)?, it))).collect();
                whole.iter().for_each(|record| files.structures.add(record));
                files.left_out.extend(whole.is_empty().then_some(name));
                continue;
            }
            let uuid = uuid_of(root.text("UUID").unwrap_or(&stem));
            let version = translate(&mut root, inventory);
            if is_player {
                root.remove("DataVersion");
                root.extend(version.map(|version| ("DataVersion".to_owned(), version.into())));
                files.players.push(Player { name, uuid, tags: root });
            } else if name == Path::new("level.dat") {
                files.level = (root, version);
            } else {
                files.maps.extend(map);
                files.copied.push((name, root));
            }
        }
        Ok(files)
    }

    /// Writes the files for the Java release `opens_in`.
    pub(super) fn write(self, save: &Save, writer: &SaveWriter, opens_in: Game) -> Result<(), SaveError> {
        for (name, root) in &self.copied {
            writer.sink.put_dat(name, root)?;
        }
        // Without this count Java would give the next new map the number of the first.
        if let Some(last) = self.maps.iter().max() {
            writer.sink.put(Path::new("data/idcounts.dat"), &nbt::write(&compound! { "map" => *last }))?;
        }
        for Player { name, uuid, tags } in &self.players {
            let path = match opens_in {
                JAVA_1_12 => Path::new("playerdata").join(format!("{}.dat", dashed(*uuid))),
                _ => Path::new("players").join(name.file_name().unwrap_or_default()),
            };
            writer.sink.put_dat(&path, tags)?;
        }
        writer.write_structures(self.structures.only_grown())?;
        let (mut root, version) = self.level;
        if let Some(Tag::Compound(data)) = root.get_mut("Data") {
            level::translate(data, save, version, self.players.first().map(|host| &host.tags));
        }
        writer.sink.put_dat(Path::new("level.dat"), &root)
    }
}

/// Whether this is a structure file with a late console's byte arrays.
fn holds_packed_starts(root: &Compound) -> bool {
    let starts = root.compound("data").and_then(|data| data.compound("Features"));
    starts.is_ok_and(|starts| starts.values().any(|start| matches!(start, Tag::ByteArray(_))))
}

/// A whole record with only the pieces that the console has kept, each at the height to which it has moved them.
fn as_built(mut whole: StructureRecord, stored: &StructureRecord) -> StructureRecord {
    let plot = |piece: &PieceRecord| [piece.bounds.min, piece.bounds.max].map(|corner| (corner.x, corner.z));
    whole.pieces.retain_mut(|piece| {
        let settles = piece.tags.contains_key("HPos");
        let is_twin =
            |other: &&PieceRecord| if settles { plot(other) == plot(piece) } else { other.bounds == piece.bounds };
        let Some(twin) = stored.pieces.iter().find(is_twin) else { return false };
        piece.bounds = twin.bounds;
        piece.tags.extend(twin.tags.get_key_value("HPos").map(|(name, ground)| (name.clone(), ground.clone())));
        true
    });
    whole
}
