//! The checks that need all files together: missing names, cycles and depth.

use std::collections::BTreeMap;

use crate::json::Result;
use crate::registry::Registry;
use crate::worldgen::Worldgen;
use crate::{DataError, Density, Id, limits};

pub(crate) fn check(worldgen: &Worldgen) -> Result<()> {
    if let Some(missing) = worldgen.references.iter().find(|it| !worldgen.has(it.registry, &it.target)) {
        let hint = match missing.target.stock_path() {
            Some(_) => "name the game's jar too, or check that the pack is for this release",
            None => "the pack may need another pack or a mod",
        };
        let problem = format!("no pack defines {}\nhint: {hint}", missing.target);
        return Err(DataError { problem, ..missing.place.clone() });
    }
    let mut walk = Walk { worldgen, depths: BTreeMap::new(), open: Vec::new(), file: String::new() };
    for id in worldgen.densities.keys() {
        walk.file = worldgen.file_of(Registry::Density, id);
        walk.named(id, 0)?;
    }
    for (id, settings) in &worldgen.settings {
        walk.file = worldgen.file_of_settings(id);
        settings.router.functions().try_for_each(|it| walk.depth(it, 0).map(drop))?;
    }
    Ok(())
}

struct Walk<'a> {
    worldgen: &'a Worldgen,
    depths: BTreeMap<&'a Id, usize>,
    /// The functions that are being measured, outermost first.
    open: Vec<&'a Id>,
    /// The file at which this walk began.
    file: String,
}

impl<'a> Walk<'a> {
    /// The depth of a function that lies under `above` others.
    fn depth(&mut self, density: &'a Density, above: usize) -> Result<usize> {
        let mut deepest = 0;
        if above < limits::DEPTH {
            if let Density::Named(id) = density {
                deepest = self.named(id, above + 1)?;
            }
            for part in density.parts() {
                deepest = deepest.max(self.depth(part, above + 1)?);
            }
        }
        if above + deepest >= limits::DEPTH {
            let problem = format!("density functions nest more than {} deep", limits::DEPTH);
            let first_name = self.open.get(1).and_then(|target| self.place_of(self.open[0], target));
            return Err(DataError { problem, ..first_name.unwrap_or_else(|| DataError::new(&self.file, "", "")) });
        }
        Ok(deepest + 1)
    }

    fn named(&mut self, id: &'a Id, above: usize) -> Result<usize> {
        if let Some(&depth) = self.depths.get(id) {
            return Ok(depth);
        }
        if let Some(first) = self.open.iter().position(|open| *open == id) {
            return Err(self.cycle(&[&self.open[first..], &[id]].concat()));
        }
        let missing = || DataError::new(&self.file, "", format!("no pack defines {id}"));
        let density = self.worldgen.densities.get(id).ok_or_else(missing)?;
        self.open.push(id);
        let depth = self.depth(density, above)?;
        self.open.pop();
        self.depths.insert(id, depth);
        Ok(depth)
    }

    /// The file and key at which one function names another, unless the first is built in.
    fn place_of(&self, from: &Id, target: &Id) -> Option<DataError> {
        let mut names = self.worldgen.references.iter().rev().filter(|it| it.registry == Registry::Density);
        names.find(|it| it.from.as_ref() == Some(from) && it.target == *target).map(|it| it.place.clone())
    }

    fn cycle(&self, ids: &[&Id]) -> DataError {
        let names: Vec<_> = ids.iter().map(|id| id.as_str()).collect();
        let problem = format!("the density function is part of itself: {}", names.join(" > "));
        let place = ids.windows(2).rev().find_map(|pair| self.place_of(pair[0], pair[1]));
        DataError { problem, ..place.unwrap_or_else(|| DataError::new(&self.file, "", "")) }
    }
}
