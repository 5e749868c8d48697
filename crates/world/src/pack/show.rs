//! A game's own settings, written as a pack.

use std::collections::BTreeMap;
use std::fmt::Display;

use worldloom_decorator::features::{DungeonFeature, SpikeFeature};
use worldloom_decorator::loot::Loot;
use worldloom_decorator::{BiomeDecorator, Depth, Feature, Row, Spot, Tries};
use worldloom_model::{Biome, BiomeDef, Block, BlockTable, Dimension, MobSpawn, WorldOptions};

use super::loader::{all_rows, swap_in};
use super::ores::Ore;
use super::plants::StockPatch;
use super::trees::PackTree;
use super::{Pack, loot, plants, trees};
use crate::classic::releases::Release;
use crate::{Parts, World, WorldError};

impl Pack {
    /// The settings of a game as a pack to start from. Loading it in a world with these options changes nothing.
    pub fn stock(options: &WorldOptions) -> Result<Self, WorldError> {
        let game = options.game;
        Release::of(game).ok_or(WorldError::NoBlocks(game))?;
        let parts = |dimension| Parts::stock(&World::builder().options(options.clone()).dimension(dimension));
        let overworld = parts(Dimension::Overworld)?;
        let mut page = Page(format!("# The settings of {game}. Keep only the rows and keys that you change.\n"));
        page.put("format", Self::FORMAT);
        page.biomes(&overworld);
        for parts in [Ok(overworld), parts(Dimension::Nether), parts(Dimension::End)].iter().flatten() {
            page.counts(parts);
            page.ores(parts);
            page.greenery(parts);
            page.spikes(parts);
        }
        page.loot(options);
        Ok(Self { name: game.to_string().into(), text: page.0.into() })
    }
}

/// The biomes that a world can have.
fn present(parts: &Parts) -> Vec<Biome> {
    let decorated = || parts.decorator.own().map(|(biome, _)| biome).collect();
    parts.layers.as_ref().map_or_else(decorated, |layers| layers.biomes().iter().collect())
}

fn quoted(name: impl Display) -> String {
    format!("\"{name}\"")
}

fn block(block: Block) -> String {
    quoted(BlockTable::newest().name(block))
}

fn range<T: Display + PartialEq>(least: T, most: T) -> String {
    if least == most { least.to_string() } else { format!("[{least}, {most}]") }
}

fn tries(tries: &Tries) -> Option<String> {
    match tries {
        Tries::OneIn(n) => Some(format!("\"1/{n}\"")),
        Tries::Between(span) | Tries::MostlyFew(span) | Tries::Redrawn(span) => {
            Some(format!("[{}, {}]", span.start, span.end - 1))
        }
        _ => tries.count().map(|count| count.to_string()),
    }
}

/// The counts of all rows but the ores, which have a section of their own.
fn counts(decorator: &BiomeDecorator) -> Vec<(&str, String)> {
    let rows = decorator.rows.iter().filter(|row| Ore::of(row).is_none());
    rows.filter_map(|row| Some((&*row.name, tries(&row.tries)?))).collect()
}

/// Collects the results of `recognise` for every feature, those inside choices and groups included.
fn features<T>(parts: &Parts, recognise: impl Fn(&dyn Feature) -> Option<T>) -> Vec<T> {
    let mut found = Vec::new();
    for row in all_rows(&parts.decorator) {
        swap_in(&mut row.feature.clone(), &mut |feature| {
            found.extend(recognise(&**feature));
            None
        });
    }
    found
}

struct Page(String);

impl Page {
    fn row(&mut self, section: &str, dimension: Dimension) {
        self.0 += &format!("\n[[{section}]]\n");
        if dimension != Dimension::Overworld {
            self.put("dimension", quoted(dimension));
        }
    }

    fn named(&mut self, section: &str, dimension: Dimension, name: &str) {
        self.row(section, dimension);
        self.put("name", quoted(name));
    }

    fn put(&mut self, key: &str, value: impl Display) {
        self.0 += &format!("{key} = {value}\n");
    }

    fn list(&mut self, key: &str, entries: impl Iterator<Item = String>) {
        self.put(key, format!("[\n{}]", entries.map(|entry| format!("    {{ {entry} }},\n")).collect::<String>()));
    }

    fn biomes(&mut self, parts: &Parts) {
        for biome in present(parts) {
            let BiomeDef { name, colour, depth, scale, temperature, downfall, top, filler, mobs, .. } =
                parts.biomes.get(biome);
            self.named("biome", Dimension::Overworld, name);
            self.put("colour", format!("\"#{:02x}{:02x}{:02x}\"", colour[0], colour[1], colour[2]));
            for (key, number) in
                [("temperature", temperature), ("downfall", downfall), ("depth", depth), ("scale", scale)]
            {
                self.put(key, format!("{number:?}"));
            }
            self.put("top", block(*top));
            self.put("filler", block(*filler));
            let entry = |MobSpawn { category, mob, weight, min, max }: &MobSpawn| {
                format!("mob = \"{mob}\", list = \"{category}\", weight = {weight}, group = {}", range(min, max))
            };
            self.list("mobs", mobs.iter().map(entry));
        }
    }

    fn counts(&mut self, parts: &Parts) {
        let ordinary = counts(parts.decorator.ordinary());
        self.row("decoration", parts.dimension);
        ordinary.iter().for_each(|(name, count)| self.put(name, count));

        let (mut alike, present) = (BTreeMap::<_, Vec<_>>::new(), present(parts));
        for (biome, own) in parts.decorator.own() {
            let differing: Vec<_> = counts(own).into_iter().filter(|count| !ordinary.contains(count)).collect();
            if !differing.is_empty() && present.contains(&biome) {
                alike.entry(differing).or_default().push(quoted(biome));
            }
        }
        for (differing, biomes) in alike {
            self.row("decoration", parts.dimension);
            self.put("biomes", format!("[{}]", biomes.join(", ")));
            differing.iter().for_each(|(name, count)| self.put(name, count));
        }
    }

    fn ores(&mut self, parts: &Parts) {
        let mut shown = Vec::new();
        for row @ Row { name, spot, .. } in all_rows(&parts.decorator) {
            let Some(Ore(vein)) = Ore::of(row).filter(|_| !shown.contains(&name)) else { continue };
            shown.push(name);
            self.named("ore", parts.dimension, name);
            self.put("block", block(vein.block));
            self.put("replace", block(vein.target));
            self.put("size", vein.size);
            tries(&row.tries).into_iter().for_each(|tries| self.put("tries", tries));
            match spot {
                Spot::FirstChunk(Depth::Span(y)) => self.put("y", range(y.start, y.end - 1)),
                Spot::FirstChunk(Depth::Average { y, spread }) => {
                    self.put("around", y);
                    self.put("spread", spread);
                }
                _ => {}
            }
        }
    }

    fn greenery(&mut self, parts: &Parts) {
        let growing = features(parts, PackTree::of);
        for (name, tree) in trees::STOCK.iter().filter(|(_, tree)| tree.has_wood() && growing.contains(tree)) {
            self.named("tree", parts.dimension, name);
            self.put("trunk", block(tree.wood.trunk));
            self.put("leaves", block(tree.wood.leaves));
            tree.height.into_iter().for_each(|height| self.put("height", height));
        }
        let growing = features(parts, StockPatch::of);
        for (name, plant) in plants::STOCK {
            if let Some(StockPatch { patch, .. }) = growing.iter().find(|patch| patch.stands_for == plant) {
                self.named("plant", parts.dimension, name);
                self.put("block", block(patch.block));
                self.put("size", patch.tries);
            }
        }
    }

    fn spikes(&mut self, parts: &Parts) {
        let lists = features(parts, |feature| feature.downcast_ref::<SpikeFeature>().cloned());
        for spike in lists.iter().flat_map(|SpikeFeature(spikes)| spikes) {
            self.row("spike", Dimension::Overworld);
            for (key, number) in
                [("x", spike.x), ("z", spike.z), ("radius", spike.radius.into()), ("top", spike.top.into())]
            {
                self.put(key, number);
            }
            self.put("cage", spike.cage);
        }
    }

    fn loot(&mut self, options: &WorldOptions) {
        let entry = |Loot { item, damage, min, max, weight, .. }: &Loot| {
            let damage = if *damage > 0 { format!(", damage = {damage}") } else { String::new() };
            format!("item = \"{item}\"{damage}, count = {}, weight = {weight}", range(min, max))
        };
        for (name, table) in loot::stock(options.game) {
            let mut own = Self(String::new());
            own.named("loot", Dimension::Overworld, name);
            own.list("items", table.0.iter().map(entry));
            if name == "dungeon" && DungeonFeature::stock(options.game).loot.is_none() {
                self.0 += "\n# This game fills dungeon chests without a table. This one has nearly the same odds.\n";
                self.0.extend(own.0.lines().skip(1).map(|line| format!("# {line}\n")));
            } else {
                self.0 += &own.0;
            }
        }
    }
}
