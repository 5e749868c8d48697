//! The data packs that a new save carries.

use worldloom_save::PackContents;

use crate::DataPack;

/// The name of each pack in `level.dat`, such as `file/towers.zip`. No two are alike, even where case does not count.
pub(super) fn stored_names(packs: &[DataPack]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for pack in packs {
        let is_name = |part: &&str| !part.trim_matches('.').is_empty();
        let file = pack.name().rsplit(['/', '\\', ':']).find(is_name).unwrap_or("pack");
        // The game passes over a file with any other ending.
        let is_misnamed = matches!(pack.contents(), PackContents::Zip(_)) && !file.ends_with(".zip");
        let mut file = if is_misnamed { format!("{file}.zip") } else { file.to_owned() };
        while names.iter().any(|taken| taken.eq_ignore_ascii_case(&format!("file/{file}"))) {
            file = format!("{}-{file}", names.len() + 1);
        }
        names.push(format!("file/{file}"));
    }
    names
}
