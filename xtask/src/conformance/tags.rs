//! Each tag that we write has the type that the same release gives it.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::mem::{Discriminant, discriminant};

use anyhow::Result;
use worldloom_model::{ChunkArea, Compound, Dimension, Game, Tag};
use worldloom_save::{Save, StoredChunk};
use worldloom_world::{Export, World};

use super::reference::RealWorld;
use super::{Reference, Table};

/// For the path of each tag, its types.
#[derive(Default)]
pub(super) struct Types(BTreeMap<String, HashSet<Discriminant<Tag>>>);

impl Types {
    pub(super) fn paths(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// Adds a row that says how many of these tags have the type that `real` gives them.
    pub(super) fn report(&self, real: &Self, release: &str, table: &mut Table) {
        let (known, unseen): (Vec<_>, Vec<_>) = self.0.iter().partition(|(path, _)| real.0.contains_key(*path));
        let wrong: Vec<_> = known.iter().filter(|(path, types)| !types.is_subset(&real.0[*path])).collect();
        wrong.iter().for_each(|(path, _)| println!("{release}: {path} has the wrong type"));
        let what = format!("{release}: tags of the same type ({} more are in no real save)", unseen.len());
        table.row(what, (known.len() - wrong.len()) as u64, known.len() as u64, 100.0);
    }

    pub(super) fn add_save(&mut self, save: &Save) -> Result<()> {
        let folders = ["data", "data/minecraft"].map(|name| save.folder().join(name));
        let data = folders.into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        for path in data.filter(|path| path.is_file()).chain([save.folder().join("level.dat")]) {
            const GZIP: u8 = 1;
            self.add_all("", &StoredChunk { timestamp: 0, compression: GZIP, bytes: fs::read(path)? }.tags()?);
        }
        for &dimension in Dimension::ALL {
            for pos in save.regions(dimension)? {
                let region = save.region(dimension, pos)?;
                for pos in region.positions() {
                    self.add_all("", &region.tags(pos)?.unwrap_or_default());
                }
            }
        }
        Ok(())
    }

    fn add_all(&mut self, path: &str, tags: &Compound) {
        for (name, tag) in tags {
            // A structure's start is named by its chunk.
            self.add(format!("{path}/{}", if name.starts_with('[') { "start" } else { name }), tag);
        }
    }

    fn add(&mut self, path: String, tag: &Tag) {
        match tag {
            Tag::Compound(tags) => self.add_all(&path, tags),
            Tag::List(tags) => tags.iter().for_each(|tag| self.add(format!("{path}[]"), tag)),
            _ => {}
        }
        self.0.entry(path).or_default().insert(discriminant(tag));
    }
}

/// The last release of a save's series, as in 1.6.4 for 1.6.2.
fn series(world: &RealWorld) -> Result<Game> {
    Ok(world.options.game.to_string().split('.').take(2).collect::<Vec<_>>().join(".").parse()?)
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut by_release = BTreeMap::<String, Vec<&RealWorld>>::new();
    for world in reference
        .worlds
        .iter()
        .chain(&reference.fresh)
        .chain(&reference.tall)
        .filter(|world| world.index["version"].is_string())
    {
        by_release.entry(series(world)?.to_string()).or_default().push(world);
    }
    for (release, worlds) in by_release {
        let (mut real, mut ours, folder) = (Types::default(), Types::default(), tempfile::tempdir()?);
        worlds.iter().try_for_each(|world| real.add_save(&world.save))?;
        let world =
            World::builder().options(worlds[0].options.clone()).game(release.parse()?).jar(worlds[0].jar()).build()?;
        Export::new(&world, ChunkArea::single(world.spawn().chunk()))?.write(folder.path())?;
        ours.add_save(&Save::open(folder.path())?)?;
        ours.report(&real, &release, table);
    }
    Ok(())
}
