//! Installs Worldloom as a stranger would, far from the checkout.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::peers::words;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A library that must work alone, and a game that it covers with an expression for that game's biomes at seed 404.
const LONE_LIBRARIES: [(&str, &str, &str); 2] = [
    ("worldloom-layers", "java-1.6", "LayerStack::stock(&WorldOptions::new(game, 404)).unwrap().seed(404)"),
    ("worldloom-climate", "java-1.21.4", "biome_source(&WorldOptions::new(game, 404), Dimension::Overworld).unwrap()"),
];

/// Checks what is committed at `revision`.
pub(crate) fn run(revision: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let scratch = Scratch(folder.path());
    scratch.check_out(revision)?;

    eprintln!("== cargo package");
    let patches = scratch.unpack_crates()?;

    eprintln!("== cargo install --git");
    let url = format!("file:///{}", scratch.path("checkout").to_string_lossy().trim_start_matches('/'));
    let from_git = scratch.install("from-git", &["--locked", "--git", &url.replace('\\', "/"), "worldloom"])?;
    let region = scratch.main_job(&from_git, "world-from-git")?;

    eprintln!("== cargo install from the .crate files");
    // From here on, whatever a package leaves out cannot be found.
    fs::remove_dir_all(scratch.path("checkout"))?;
    let package = format!("crates/worldloom-{VERSION}");
    let from_crates = scratch.install("from-crates", &["--config", &patches, "--path", &package])?;
    ensure!(scratch.main_job(&from_crates, "world-from-crates")? == region, "the two installs make different worlds");

    for (library, game, biomes) in LONE_LIBRARIES {
        eprintln!("== a project on {library} alone");
        let line = format!("biomes --game {game} --seed 404 --scale 16 --area 0,0,256,256");
        let expected = output(scratch.command(&from_crates).args(words(&line)))?;
        let printed = scratch.lone_project(library, game, biomes, &patches)?;
        ensure!(printed.len() == 256 && printed == expected, "{library} alone gives other biomes than `{line}`");
    }
    eprintln!("every way of installing works");
    Ok(())
}

/// A folder outside the workspace.
struct Scratch<'a>(&'a Path);

impl Scratch<'_> {
    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.0);
        command
    }

    /// Nothing is optimised, since only whether it builds and runs is in question.
    fn cargo(&self) -> Command {
        let mut cargo = self.command(env!("CARGO"));
        cargo.env("CARGO_TARGET_DIR", target()).env("CARGO_INCREMENTAL", "0");
        cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
        cargo
    }

    fn check_out(&self, revision: &str) -> Result<()> {
        let git = |line: &str| {
            let mut git = self.command("git");
            git.args(words(line));
            git
        };
        output(&mut git("init --quiet --initial-branch empty checkout"))?;
        output(git("-C checkout fetch --quiet --update-shallow").arg(crate::root()).arg(revision))?;
        output(&mut git("-C checkout switch --quiet --create checked FETCH_HEAD")).map(drop)
    }

    /// Unpacks each published crate into `crates`, and gives the file that makes Cargo take them for the registry's.
    fn unpack_crates(&self) -> Result<String> {
        let in_checkout = |line: &str| output(self.cargo().current_dir(self.path("checkout")).args(words(line)));
        let metadata: Value = serde_json::from_slice(&in_checkout("metadata --no-deps --format-version 1")?)?;
        let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
        let published = packages.iter().filter(|package| package["publish"].is_null());
        let names = published.clone().filter_map(|package| package["name"].as_str());
        let selection: String = names.flat_map(|name| [" --package ", name]).collect();
        // The installs build each of them.
        in_checkout(&format!("package --quiet --locked --no-verify{selection}"))?;
        let mut patches = "[patch.crates-io]\n".to_owned();
        fs::create_dir(self.path("crates"))?;
        for package in published {
            let name = package["name"].as_str().context("a package has no name")?;
            let file = target().join(format!("package/{name}-{VERSION}.crate"));
            output(self.command("tar").args(["-C", "crates", "-xzf"]).arg(file))?;
            let folder = self.path(&format!("crates/{name}-{VERSION}"));
            self.check_contents(package, &folder).with_context(|| format!("in the package of {name}"))?;
            writeln!(patches, "{name} = {{ path = {} }}", json!(folder))?;
        }
        fs::write(self.path("patches.toml"), patches)?;
        Ok(self.path("patches.toml").display().to_string())
    }

    fn check_contents(&self, package: &Value, folder: &Path) -> Result<()> {
        for key in ["description", "license", "readme", "keywords", "categories", "rust_version"] {
            ensure!(!package[key].is_null() && package[key] != json!([]), "the manifest has no {key}");
        }
        ensure!(folder.join("README.md").is_file(), "there is no README.md");
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let text = fs::read(self.path("checkout").join(licence))?;
            ensure!(fs::read(folder.join(licence)).is_ok_and(|own| own == text), "{licence} is not the workspace's");
        }
        Ok(())
    }

    fn install(&self, root: &str, source: &[&str]) -> Result<PathBuf> {
        output(self.cargo().args(["install", "--debug", "--root", root]).args(source))?;
        Ok(self.path(root).join("bin").join("worldloom"))
    }

    /// Makes a small world, and gives its blocks as the save holds them. It lies far from the spawn area, which would
    /// take minutes without optimisation.
    fn main_job(&self, program: &Path, folder: &str) -> Result<Vec<u8>> {
        let line = format!("generate --game java-1.6 --seed Glacier --spawn 0,0 --area 2200,2200,8,8 -o {folder}");
        output(self.command(program).args(words(&line)))?;
        ensure!(self.path(folder).join("level.dat").is_file(), "`{line}` wrote no level.dat");
        Ok(fs::read(self.path(folder).join("region/r.4.4.mca"))?)
    }

    /// Builds a program whose one dependency is `library`, and gives the biomes that it prints.
    fn lone_project(&self, library: &str, game: &str, biomes: &str, patches: &str) -> Result<Vec<u8>> {
        let folder = self.path(&format!("on-{library}"));
        let manifest = format!("[package]\nname = 'tool'\nedition = '2024'\n[dependencies]\n{library} = '{VERSION}'\n");
        let main = format!(
            "use std::io::Write;
            use {}::*;
            fn main() {{
                let game: Game = {game:?}.parse().unwrap();
                let cells = {biomes}.area(Scale::Chunk, Area::new(0, 0, 16, 16), Height::Surface);
                std::io::stdout().write_all(Biome::as_bytes(&cells)).unwrap();
            }}",
            library.replace('-', "_")
        );
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("src/main.rs"), main)?;
        output(self.cargo().current_dir(folder).args(["run", "--quiet", "--config", patches]))
    }
}

/// All builds share it and it is kept, so other people's crates are compiled once.
fn target() -> PathBuf {
    crate::root().join("target/packages")
}

/// What a command that must succeed prints.
fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}
