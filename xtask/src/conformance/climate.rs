//! Modern biomes against the game's tables, the computed vectors and samples of real saves.

use std::collections::HashMap;
use std::fmt::Debug;
use std::fs;
use std::str::FromStr;

use anyhow::{Context, Result};
use serde_json::Value;
use sha2::{Digest, Sha256};
use worldloom_climate::{BiomeBoxes, Channel, Climate, End, Nether, Overworld, Zoom, land_offset};
use worldloom_model::{Area, Biome, BiomeSource, BlockPos, Dimension, Game, Height, Scale, WorldOptions, WorldType};
use worldloom_noise::{JavaRandom, Permutation, Xoroshiro};
use worldloom_survey::climate::{Explorer, Sampling};

use super::{Reference, Table};

/// One line of a tab-separated file, by column name.
pub(super) struct Row(HashMap<String, String>);

impl Row {
    /// The lines of a file in the reference's `climate` folder.
    pub(super) fn read(reference: &Reference, name: &str) -> Result<Vec<Self>> {
        let path = reference.dir.join("climate").join(name);
        let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        Self::parse(&text)
    }

    pub(super) fn parse(text: &str) -> Result<Vec<Self>> {
        let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
        let header: Vec<_> = lines.next().context("no header")?.collect();
        Ok(lines.map(|line| Self(header.iter().cloned().zip(line).collect())).collect())
    }

    pub(super) fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub(super) fn get<T: FromStr<Err: Debug>>(&self, column: &str) -> T {
        self.text(column).parse().unwrap_or_else(|error| panic!("column {column}: {error:?}"))
    }

    fn biome(&self) -> Biome {
        Biome(self.get("biome"))
    }

    fn climate(&self) -> Climate {
        Climate(["t", "h", "c", "e", "d", "w"].map(|column| self.get(column)))
    }

    /// The world of its seed, in the game of a version label.
    fn options(&self, label: &str) -> WorldOptions {
        let mut options = WorldOptions::new(game(label), self.get("seed"));
        options.world_type = if label.ends_with("-large") { WorldType::LargeBiomes } else { WorldType::Default };
        options
    }

    fn source(&self) -> std::sync::Arc<dyn BiomeSource> {
        worldloom_climate::biome_source(&self.options(self.text("version")), self.get("dimension"))
            .expect("a modern game")
    }
}

pub(super) fn game(label: &str) -> Game {
    let java = || format!("java-{}", label.split('-').next().unwrap_or_default()).parse();
    label.parse().or_else(|_| java()).expect("a version label")
}

fn boxes(row: &Row) -> &'static BiomeBoxes {
    BiomeBoxes::of(game(row.text("version"))).expect("a modern game")
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

struct Checker<'a> {
    reference: &'a Reference,
    table: &'a mut Table,
}

impl Checker<'_> {
    fn rows(&self, name: &str) -> Result<Vec<Row>> {
        Row::read(self.reference, name)
    }

    /// Every one of `results` must hold.
    fn all(&mut self, what: &str, results: impl IntoIterator<Item = bool>) {
        let (equal, total) = results.into_iter().fold((0, 0), |(equal, total), ok| (equal + u64::from(ok), total + 1));
        self.table.row(what, equal, total, 100.0);
    }

    fn each_row(&mut self, name: &str, holds: impl Fn(&Row) -> bool) -> Result<()> {
        self.all(name, self.rows(name)?.iter().map(holds));
        Ok(())
    }

    fn tables(&mut self) -> Result<()> {
        let mut equal = Vec::new();
        for version in self.rows("versions.tsv")? {
            let (ours, theirs) = (boxes(&version).all(), self.rows(version.text("params"))?);
            equal.extend((0..ours.len().max(theirs.len())).map(|place| {
                ours.get(place).zip(theirs.get(place)).is_some_and(|(ours, row)| {
                    let ends: [[i32; 2]; 6] = ["t", "h", "c", "e", "d", "w"]
                        .map(|it| [row.get(&format!("{it}_min")), row.get(&format!("{it}_max"))]);
                    ours.biome.0 == row.get::<u8>("id") && ours.spans.map(|span| [span.min, span.max]) == ends
                })
            }));
        }
        self.all("params, row for row", equal);
        self.each_row("versions.tsv", |row| {
            let leaves: Vec<_> =
                boxes(row).tree_nodes().flatten().flat_map(|place| (place as u16).to_le_bytes()).collect();
            sha256(&leaves) == row.text("leaf_order_sha256")
                && boxes(row).tree_nodes().count() == row.get::<usize>("tree_nodes")
        })?;
        self.each_row("search.tsv", |row| {
            boxes(row).search(row.climate()) == row.get::<usize>("row")
                && boxes(row).biome(row.climate()) == row.biome()
        })?;

        let (spline, mut random) = (self.reference.json("climate/offset-spline.json")?, JavaRandom::new(1));
        let points = (0..50_000).map(|_| [(); 3].map(|()| random.next_float() * 2.6 - 1.3));
        self.all(
            "offset-spline.json, at random points",
            points.map(|at| land_offset(at[0], at[1], at[2]) == evaluate(&spline, at)),
        );

        let games: Vec<_> = worldloom_climate::releases().filter_map(BiomeBoxes::of).collect();
        let agreements = (0..1_000_000).map(|point| {
            let boxes = games[point * games.len() / 1_000_000];
            let near = boxes.all()[random.next_int(boxes.all().len() as i32) as usize];
            let climate = Climate(near.spans.map(|span| match random.next_int(5) {
                0 => span.min,
                1 => span.max,
                _ => random.next_int(28_000) - 14_000,
            }));
            boxes.biome(climate) == boxes.all()[boxes.search(climate)].biome
        });
        self.all("fast search against the tree walk", agreements);
        Ok(())
    }

    fn vectors(&mut self) -> Result<()> {
        self.each_row("stages.tsv", stage)?;
        let mut equal = Vec::new();
        let labels = self.rows("versions.tsv")?;
        let labels = labels.iter().map(|row| row.text("version")).filter(|label| !label.starts_with("bedrock-1."));
        for label in labels.chain(["1.21.5-large"]) {
            equal.extend(self.rows(&format!("points/{label}.tsv"))?.iter().map(|row| {
                let world = Overworld::new(&row.options(label)).expect("a modern game");
                let (x, z, y) = (row.get("x"), row.get("z"), Height::At(4 * row.get::<i32>("y")));
                world.climate(x, z, y) == row.climate()
                    && world.area(Scale::Quart, Area::new(x, z, 3, 3), y)[0] == row.biome()
            }));
        }
        self.all("points of each version", equal);
        self.each_row("points/blocks.tsv", |row| {
            let block = BlockPos::new(row.get("x"), row.get("y"), row.get("z"));
            let [x, y, z] = zoom(&row.options(row.text("version")), row.get("dimension")).quart(block);
            let biomes = row.source().area(Scale::Block, Area::new(block.x, block.z, 3, 3), Height::At(block.y));
            let same_y = row.text("quart_y").parse().ok().is_none_or(|theirs: i32| theirs == y);
            (x, z) == (row.get("quart_x"), row.get("quart_z")) && same_y && biomes[0] == row.biome()
        })?;
        for edition in ["java", "bedrock"] {
            self.each_row(&format!("points/nether-{edition}.tsv"), |row| {
                let (world, x, z) =
                    (Nether::new(&row.options(edition)).expect("a modern game"), row.get("x"), row.get("z"));
                let printed = |value: f64| {
                    if edition == "java" { Climate::quantise(value).to_string() } else { format!("{value:.7}") }
                };
                world.climate(x, z).map(printed) == [row.text("t"), row.text("h")]
                    && world.area(Scale::Quart, Area::new(x, z, 3, 3), Height::Surface)[0] == row.biome()
            })?;
        }
        self.each_row("points/end.tsv", |row| {
            let world = End::new(&row.options(row.text("edition"))).expect("a modern game");
            let (x, z, theirs): (i32, i32, f32) = (row.get("chunk_x"), row.get("chunk_z"), row.get("f"));
            let ours = world.height(2 * x + 1, 2 * z + 1);
            (ours == theirs || ours.is_nan() && theirs.is_nan())
                && world.at(Scale::Chunk, x, z, Height::Surface) == row.biome()
        })?;
        for name in ["areas.tsv", "areas-depth0.tsv"] {
            self.each_row(name, |row| {
                let area = Area::new(row.get("x"), row.get("z"), row.get("width"), row.get("depth"));
                let y = row.text("y").parse().map_or(Height::Surface, Height::At);
                sha256(Biome::as_bytes(&row.source().area(row.get("scale"), area, y))) == row.text("sha256")
            })?;
        }
        Ok(())
    }

    fn saves(&mut self) -> Result<()> {
        for (name, scale) in [("saves/java.tsv", Scale::Quart), ("saves/bedrock.tsv", Scale::Block)] {
            let stored = |row: &Row| {
                let cell = |column| row.get::<i32>(column).div_euclid(scale.blocks() as i32);
                let ours = row.source().at(scale, cell("x"), cell("z"), Height::At(row.get("y")));
                // Bedrock stores no label for the outer islands.
                if scale == Scale::Block && row.text("dimension") == "end" { Biome::THE_END } else { ours }
            };
            let (ok, ties): (Vec<_>, Vec<_>) = self.rows(name)?.into_iter().partition(|row| row.text("status") == "ok");
            self.all(&format!("{name}, ok rows"), ok.iter().map(|row| stored(row) == row.biome()));
            let agreeing = ties.iter().filter(|row| stored(row) == row.biome()).count();
            self.table.row(format!("{name}, ties, which depend on history"), agreeing as u64, ties.len() as u64, None);
        }
        Ok(())
    }

    fn published_figures(&mut self) -> Result<()> {
        use Channel::{Continentalness, Humidity, Temperature};
        let explorer = Explorer::new(Game::NEWEST_JAVA)?;
        let rules = explorer.rules();
        let plains = rules.biomes.iter().find(|it| it.biome == Biome::PLAINS).map(|it| it.leaves);
        let counts =
            [rules.surface_leaves == 3796, rules.surface_biomes == 53, rules.boxes == 3799, plains == Some(247)];
        self.all("published counts of leaves and biomes", counts);

        let river = explorer.at(Climate([0, 335, -951, 0, 0, 305]));
        let rivals = [("forest", 0.0195), ("beach", 0.0245), ("old_growth_birch_forest", 0.0693), ("ocean", 0.0949)];
        let rivals =
            rivals.iter().zip(&river.rivals).map(|(theirs, ours)| *theirs == (&*ours.biome.to_string(), ours.distance));
        self.all("published River example", rivals.chain([river.biome == Biome::RIVER && river.row == 3830]));

        let gaps = [
            (Biome::FOREST, Biome::DARK_FOREST, None),
            (Biome::DARK_FOREST, Biome::CHERRY_GROVE, Some((Humidity, 0.4))),
            (Biome::PALE_GARDEN, Biome::CHERRY_GROVE, Some((Humidity, 0.4))),
            (Biome::MUSHROOM_FIELDS, Biome::DESERT, Some((Continentalness, 0.86))),
            (Biome::DARK_FOREST, Biome::DESERT, Some((Temperature, 0.35))),
            (Biome::CHERRY_GROVE, Biome::DESERT, Some((Temperature, 0.35))),
            (Biome::MANGROVE_SWAMP, Biome::SNOWY_PLAINS, Some((Temperature, 0.65))),
            (Biome::ICE_SPIKES, Biome::DESERT, Some((Temperature, 1.0))),
            (Biome::SNOWY_PLAINS, Biome::DESERT, Some((Temperature, 1.0))),
            (Biome::SNOWY_TAIGA, Biome::DESERT, Some((Temperature, 1.0))),
            (Biome::BADLANDS, Biome::SNOWY_TAIGA, Some((Temperature, 1.0))),
            (Biome::MUSHROOM_FIELDS, Biome::SULFUR_CAVES, Some((Continentalness, 0.86))),
        ];
        self.all(
            "published gaps",
            gaps.map(|(a, b, gap)| explorer.separation(a, b).map(|it| (it.channel, it.gap)) == gap),
        );

        let bedrock = Explorer::new(Game::NEWEST_BEDROCK)?;
        let nether = bedrock.neighbours(Dimension::Nether, Sampling::neighbours(Dimension::Nether), &|_, _| {})?;
        let apart = nether.between(Biome::SOUL_SAND_VALLEY, Biome::WARPED_FOREST).is_none();
        self.all("Soul Sand Valley never meets Warped Forest", [apart]);
        Ok(())
    }
}

fn zoom(options: &WorldOptions, dimension: Dimension) -> Zoom {
    let zoom = match dimension {
        Dimension::Overworld => Overworld::new(options).map(|world| *world.zoom()),
        Dimension::Nether => Nether::new(options).map(|world| *world.zoom()),
        Dimension::End => End::new(options).map(|world| *world.zoom()),
    };
    zoom.expect("a modern game")
}

/// Whether a checkpoint of the seeding holds.
fn stage(row: &Row) -> bool {
    let (item, values) = (row.text("item"), row.text("values"));
    let words = |[first, second]: [u64; 2]| format!("{first:016x} {second:016x}") == values;
    let numbers = |ours: &[f64]| values.split(' ').map(|text| text.parse().ok()).eq(ours.iter().copied().map(Some));
    let table = |it: &Permutation| {
        numbers(&[&it.offsets()[..], &[0, 1, 2, 3].map(|place| f64::from(it.table()[place]))].concat())
    };
    let (name, part) = item.rsplit_once('_').unwrap_or_default();
    let options = row.options(if item.starts_with("bedrock") { "bedrock" } else { "java" });
    let noises = ["temperature", "vegetation", "continentalness", "erosion", "offset", "ridge"];
    let (mut random, world) = (Xoroshiro::new(options.seed), Overworld::new(&options).expect("a modern game"));
    match (noises.iter().position(|noise| *noise == name).map(|place| world.noise(Channel::ALL[place])), part) {
        (Some(noise), "value") => numbers(&[noise.sample(123.5, 0.0, -456.25)]),
        (Some(noise), _) => table(&noise.octaves()[0].permutation),
        (None, "state") => words(random.state()),
        (None, "base") => words(random.fork().0),
        (None, "key") => format!("{:016x}", world.zoom().key()) == values,
        (None, "table") => End::new(&options).is_some_and(|end| table(end.island_noise())),
        (None, _) => Nether::new(&options).is_some_and(|it| table(&it.noises()[0].octaves()[0].permutation)),
    }
}

/// The game's own spline, read from its file.
fn evaluate(node: &Value, at: [f32; 3]) -> f32 {
    let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN) as f32;
    let Some(points) = node["points"].as_array() else { return number(node) };
    let coordinate = node["coordinate"].as_str().unwrap_or_default();
    let input = at[["continent", "erosion"].iter().position(|name| coordinate.contains(name)).unwrap_or(2)];
    let point = |it: &Value| (number(&it["location"]), number(&it["derivative"]), evaluate(&it["value"], at));
    let passed = points.iter().filter(|it| number(&it["location"]) <= input).count();
    let (start, slope, a) = point(&points[passed.saturating_sub(1)]);
    let Some((end, next_slope, b)) = points.get(passed).filter(|_| passed > 0).map(point) else {
        return a + slope * (input - start);
    };
    let (width, t) = (end - start, (input - start) / (end - start));
    let (p, q) = (slope * width - (b - a), -next_slope * width + (b - a));
    a + t * (b - a) + t * (1.0 - t) * (p + t * (q - p))
}

pub(super) fn check(reference: &Reference, table: &mut Table) -> Result<()> {
    let mut checker = Checker { reference, table };
    checker.tables()?;
    checker.vectors()?;
    checker.saves()?;
    checker.published_figures()
}
