//! Keeping an output from replacing an input or a file of any save.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use same_file::is_same_file;
use walkdir::WalkDir;

use crate::{Save, SaveError, replacing};

/// One of these stands beside the `level.dat` of a whole save, and not beside one that was copied out.
const BESIDE_LEVEL: [&str; 8] =
    ["region", "DIM-1", "DIM1", "dimensions", "db", "data", "session.lock", "worldloom.json"];
/// Files that are a save's wherever they lie.
const SAVE_EXTENSIONS: [&str; 6] = ["mca", "mcr", "mcc", "ldb", "mcworld", "dat_old"];
const SAVE_PREFIXES: [&str; 3] = ["level.dat", "gamedata", "savegame"];
/// Files that the game or Worldloom would read if they appeared in a save.
const RESERVED_EXTENSIONS: [&str; 2] = ["dat", "lock"];
const RESERVED_PREFIXES: [&str; 4] = ["icon.png", "levelname.txt", "worldloom.json", "worldloom-"];
/// Maps, tables and lists that users keep at the top of a save, and write again.
const OUTPUT_EXTENSIONS: [&str; 6] = ["png", "csv", "npy", "raw", "txt", "checkpoint"];
/// No file of the game lies deeper in a save.
const DEEPEST: usize = 8;

/// Refuses an `output` that is one of the `inputs`, a file of any save, or read-only, by whatever path or link.
///
/// An input may be a save's folder. A device or a pipe passes.
pub fn check_output(output: &Path, inputs: &[&Path]) -> Result<(), SaveError> {
    let refuse = |reason| {
        let hint = "name another file for the output";
        Err(SaveError::Unsuitable { path: output.to_owned(), reason, hint })
    };
    if output.exists() && !output.is_file() {
        return Ok(());
    }
    if inputs.iter().any(|input| is_same(input, output)) {
        return refuse("is an input too, and is not overwritten");
    }
    if replacing::link_chain(output).any(|name| has_place_in_save(&name))
        || inputs.iter().any(|input| is_linked_from(input, output))
    {
        return refuse("is a file of a save, and is not overwritten");
    }
    if may_hold_save(output) {
        return refuse("is a save or an archive that may hold one, and is not overwritten");
    }
    replacing::check_writable(output)
}

fn is_same(a: &Path, b: &Path) -> bool {
    // Opening anything else, such as a named pipe, could wait for ever.
    a.is_file() && b.is_file() && is_same_file(a, b).unwrap_or(false)
}

fn is_save_folder(folder: &Path) -> bool {
    let has = |name: &&str| folder.join(name).exists();
    ["level.dat", "level.dat_old", "worldloom-unfinished"].iter().any(has) && BESIDE_LEVEL.iter().any(has)
}

/// Judges by names alone: the file's, and those in the folders above it.
fn has_place_in_save(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let is_output_kind = OUTPUT_EXTENSIONS.contains(&extension);
    let is_saves_kind = SAVE_EXTENSIONS.contains(&extension) || starts_with(&SAVE_PREFIXES) && !is_output_kind;
    let is_reserved = is_saves_kind || RESERVED_EXTENSIONS.contains(&extension) || starts_with(&RESERVED_PREFIXES);
    match depth_in_save(path) {
        None => is_saves_kind && path.exists(),
        Some(0) => is_reserved || path.exists() && !is_output_kind,
        Some(_) => is_reserved || path.exists(),
    }
}

/// How many folders lie between a file and the save that holds it, along the path as given or as the links lead.
fn depth_in_save(path: &Path) -> Option<usize> {
    let given = std::path::absolute(path).ok()?.parent()?.to_owned();
    let real = fs::canonicalize(&given).unwrap_or_else(|_| given.clone());
    let depth = |folder: &Path| {
        let below_any_step_up = |above: &&Path| above.components().next_back() != Some(Component::ParentDir);
        folder.ancestors().take_while(below_any_step_up).position(is_save_folder)
    };
    depth(&real).or_else(|| depth(&given))
}

/// Whether the save that `input` names has `output` under another name.
fn is_linked_from(input: &Path, output: &Path) -> bool {
    if !output.is_file() {
        return false;
    }
    let mut folders: Vec<PathBuf> = vec![input.to_owned()];
    folders.extend(input.ancestors().nth(1).map(|parent| Path::new(".").join(parent)));
    folders.extend(fs::read_dir(input).into_iter().flatten().flatten().map(|entry| entry.path()));
    folders.retain(|folder| is_save_folder(folder));
    let walk = |folder: PathBuf| WalkDir::new(folder).follow_links(true).max_depth(DEEPEST).into_iter().flatten();
    folders.into_iter().flat_map(walk).any(|file| is_same(file.path(), output) && has_place_in_save(file.path()))
}

/// Judges by contents: a zip, a gzipped file, or a file of Bedrock or of a console, even a damaged one.
fn may_hold_save(path: &Path) -> bool {
    const SAMPLE: u64 = 1 << 16;
    let mut start = Vec::new();
    if File::open(path).and_then(|file| file.take(SAMPLE).read_to_end(&mut start)).is_err() {
        return false;
    }
    if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\x1f\x8b\x08") {
        return true;
    }
    match Save::open(path) {
        Ok(_) => true,
        Err(SaveError::NotASave { .. }) => false,
        // Raw ids can begin as a console's file does, but they take far fewer values than packed bytes.
        Err(_) => start.iter().collect::<BTreeSet<_>>().len() > 128,
    }
}
