//! Which jar serves a game, and where a player keeps it.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use worldloom_gamedata::{GameData, Pack};
use worldloom_model::{Game, Versions};

use super::data_pack::DataPack;
use super::error::GameFileError;

/// The jar from which a game's templates and data are read.
#[derive(Clone, Copy, PartialEq)]
enum Serving {
    /// The jar of 1.12.2.
    LastNumbered,
    /// The release's own jar, or that of a patch release with the same data.
    Own,
}

const SERVING: Versions<Serving> = Versions::new(
    &[
        (Game::java(1, 9, 0), Serving::LastNumbered),
        (Game::java(1, 13, 0), Serving::Own),
        (Game::console(31), Serving::LastNumbered),
    ],
    &[Game::java(26, 3, 0), Game::console(75)],
);

/// A jar from before 1.14 states no release. This template came with 1.11, and 1.13 moved it.
pub(super) const MANSION_ENTRANCE: &str = "assets/minecraft/structures/mansion/entrance.nbt";

/// Reads a client jar, a server jar, or the bundle that holds one.
pub(super) fn open(path: &Path) -> Result<Arc<Pack>, GameFileError> {
    Ok(DataPack::read(path)?.files)
}

/// The jar that serves `game`: the first of `offered`, `WORLDLOOM_JAR` and the launcher's that does.
///
/// A variable that is set for one release must not keep the launcher's jar from another, so its fault is given only
/// if no jar serves.
pub(super) fn find(game: Game, offered: Option<&Path>) -> Result<Arc<Pack>, GameFileError> {
    let from_variable = env::var_os("WORLDLOOM_JAR").filter(|path| !path.is_empty()).map(PathBuf::from);
    let installed = launcher_jars(game).into_iter().filter(|path| path.is_file());
    let mut first_fault = None;
    for path in offered.map(Path::to_owned).into_iter().chain(from_variable).chain(installed) {
        match open_for(game, &path) {
            Ok(jar) => return Ok(jar),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    Err(first_fault.unwrap_or_else(|| GameFileError::NoJar { game, release: launcher_name(serving_release(game)) }))
}

/// Reads a jar, and refuses one that does not serve `game`.
pub(super) fn open_for(game: Game, path: &Path) -> Result<Arc<Pack>, GameFileError> {
    check(game, open(path)?, path)
}

/// Refuses a jar that does not serve `game`. The error calls it `path`.
pub(super) fn check(game: Game, jar: Arc<Pack>, path: &Path) -> Result<Arc<Pack>, GameFileError> {
    if SERVING.get(game) != Some(&Serving::LastNumbered) {
        GameData::new(game, Some(&jar), &[])?;
    } else if jar.bytes(MANSION_ENTRANCE).is_none() {
        let release = launcher_name(serving_release(game));
        return Err(GameFileError::WrongJar { path: path.to_owned(), game, release });
    }
    Ok(jar)
}

fn serving_release(game: Game) -> Game {
    if SERVING.get(game) == Some(&Serving::LastNumbered) { Game::java(1, 12, 2) } else { game }
}

/// The launcher's name for a release, such as `1.21` or `1.21.4`.
fn launcher_name(release: Game) -> String {
    let name = release.to_string();
    let number = name.trim_start_matches("java-");
    number.strip_suffix(".0").unwrap_or(number).to_owned()
}

/// The launcher's names for the releases whose jars may serve `game`, the likeliest first.
fn candidates(game: Game) -> Vec<String> {
    let series = |release: Game| release.to_string().split('.').take(2).collect::<Vec<_>>().join(".");
    let wanted = serving_release(game);
    let mut patches: Vec<_> = Game::all().filter(|it| *it != wanted && series(*it) == series(wanted)).collect();
    patches.push(wanted);
    patches.into_iter().rev().map(launcher_name).collect()
}

/// The paths at which the launcher keeps those jars, on Linux, in a Flatpak, on macOS and on Windows.
fn launcher_jars(game: Game) -> Vec<PathBuf> {
    const IN_HOME: [&str; 3] =
        [".minecraft", ".var/app/com.mojang.Minecraft/.minecraft", "Library/Application Support/minecraft"];
    let in_home = env::home_dir().into_iter().flat_map(|home| IN_HOME.map(|folder| home.join(folder)));
    let on_windows = env::var_os("APPDATA").map(|folder| Path::new(&folder).join(".minecraft"));
    let launchers: Vec<_> = in_home.chain(on_windows).collect();
    let jars = candidates(game).into_iter().map(|name| Path::new("versions").join(&name).join(name + ".jar"));
    jars.flat_map(|jar| launchers.iter().map(move |launcher| launcher.join(&jar))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_releases_own_jar_is_tried_before_the_rest_of_its_series() {
        assert_eq!(candidates(Game::java(26, 1, 0)), ["26.1", "26.1.2", "26.1.1"]);
        assert_eq!(candidates(Game::java(1, 9, 4)), ["1.12.2", "1.12.1", "1.12"]);
        assert_eq!(candidates(Game::console(54))[0], "1.12.2");
    }

    #[test]
    fn the_jar_of_1_12_serves_the_games_with_numbered_blocks_and_no_later_one() {
        let [old, new] = [MANSION_ENTRANCE, "version.json"].map(|file| {
            let jar = tempfile::tempdir().unwrap();
            std::fs::create_dir_all(jar.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(jar.path().join(file), r#"{"id": "1.21.1"}"#).unwrap();
            jar
        });
        for (game, served_by) in [
            (Game::java(1, 9, 4), [true, false]),
            (Game::console(54), [true, false]),
            (Game::java(1, 21, 0), [false, true]),
            (Game::java(1, 21, 4), [false, false]),
        ] {
            assert_eq!([&old, &new].map(|jar| open_for(game, jar.path()).is_ok()), served_by, "{game}");
        }
    }
}
