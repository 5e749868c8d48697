//! A world, and the places in it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use worldloom_layers::LayerView;
use worldloom_model::{Area, Height, TypedSeed, WorldOptions};
use worldloom_render::RenderError;
use worldloom_save::nbt::{self, Endian};
use worldloom_survey::locate::{self, Locate, LocateError};
use worldloom_world::{Pack, WorldBuilder};

use crate::data_packs::{PlainPack, from_plain};
use crate::errors::{as_json, named, refused};
use crate::pool;

/// An area as Python gives it: x, z, width and depth.
pub(crate) type Rectangle = (i32, i32, u32, u32);

pub(crate) fn area_of((x, z, width, depth): Rectangle) -> Area {
    Area::new(x, z, width, depth)
}

fn rectangle(Area { x, z, width, depth }: Area) -> Rectangle {
    (x, z, width, depth)
}

/// A height as Python gives it: a y, or the name of one.
#[derive(Clone, FromPyObject)]
pub(crate) enum GivenHeight {
    At(i32),
    Named(String),
}

impl GivenHeight {
    /// Refuses a height at which `world` cannot give its biomes.
    fn of(&self, world: &World) -> PyResult<Height> {
        let y = match self {
            Self::At(y) => Height::At(*y),
            Self::Named(name) if name == "ground" => Height::Ground,
            Self::Named(name) if name == "surface" => Height::Surface,
            Self::Named(name) => return Err(refused(format!("y must be a number, surface or ground, not {name:?}"))),
        };
        world.inner.check_biome_height(y).map_err(refused)?;
        Ok(y)
    }
}

/// The height that was given, if any.
pub(crate) fn height(y: Option<&GivenHeight>, world: &World) -> PyResult<Option<Height>> {
    y.map(|y| y.of(world)).transpose()
}

/// The attributes of `worldloom._choices.Choices` that are read here.
#[derive(FromPyObject)]
struct Choices {
    /// The serialised `WorldOptions`, whose seed is not used.
    options: String,
    /// A number, or any text.
    seed: String,
    dimension: String,
    packs: Vec<(String, Vec<u8>)>,
    data_packs: Vec<PlainPack<PyBackedBytes>>,
    jar: Option<PathBuf>,
    /// The pictures of a save's world, as NBT. `None` for a world that comes from no save.
    stored_inputs: Option<Vec<u8>>,
}

#[pyclass(frozen, module = "worldloom._native")]
pub(crate) struct World {
    pub(crate) inner: worldloom_world::World,
    /// A warning about how the seed's text was read.
    #[pyo3(get)]
    seed_note: Option<&'static str>,
}

impl World {
    /// The layer of this name, or for an empty name the last layer of each scale.
    pub(crate) fn layer<'a>(&'a self, name: &'a str) -> PyResult<LayerView<'a>> {
        let layers = self.inner.layers().ok_or_else(|| refused(RenderError::NoLayers))?;
        layers.view(Some(name).filter(|name| !name.is_empty())).map_err(refused)
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(py: Python, choices: Choices) -> PyResult<Self> {
        // By way of a value, so that an error names no place in a text that the user never wrote.
        let options = serde_json::from_str(&choices.options).and_then(serde_json::from_value);
        let mut options: WorldOptions = options.map_err(refused)?;
        let typed = TypedSeed::read(&choices.seed, options.game);
        let typed = typed.ok_or_else(|| refused("the seed is empty\nhint: give a number or any text"))?;
        options.seed = options.game.check_seed(typed.seed).map_err(refused)?;
        let mut builder = worldloom_world::World::builder().options(options);
        if let Some(inputs) = &choices.stored_inputs {
            let mut recipe = builder.recipe();
            recipe.inputs = nbt::read(inputs, Endian::Big).map_err(refused)?;
            builder = builder.follow(&recipe).map_err(refused)?;
        }
        for (name, bytes) in &choices.packs {
            builder = builder.pack(Pack::parse(name, bytes).map_err(refused)?);
        }
        for pack in &choices.data_packs {
            builder = builder.data_pack(from_plain(pack)?);
        }
        let builder = choices.jar.into_iter().fold(builder, WorldBuilder::jar).dimension(named(&choices.dimension)?);
        Ok(Self { inner: py.detach(|| builder.build()).map_err(refused)?, seed_note: typed.reading.note() })
    }

    #[getter]
    fn game(&self) -> String {
        self.inner.options().game.to_string()
    }

    #[getter]
    fn seed(&self) -> i64 {
        self.inner.options().seed
    }

    #[getter]
    fn dimension(&self) -> &'static str {
        self.inner.dimension().name()
    }

    #[getter]
    fn border(&self) -> Rectangle {
        rectangle(self.inner.border())
    }

    #[getter]
    fn is_finite(&self) -> bool {
        self.inner.bounds().is_some()
    }

    #[getter]
    fn has_blocks(&self) -> bool {
        self.inner.has_finished_chunks()
    }

    #[getter]
    fn has_heights(&self) -> bool {
        self.inner.has_heights()
    }

    /// The lowest y, and the one above the highest.
    fn height_range(&self) -> Option<(i32, i32)> {
        self.inner.height_range().map(|range| (range.min_y, range.end_y()))
    }

    #[getter]
    fn has_states(&self) -> bool {
        self.inner.land().is_some()
    }

    #[getter]
    fn nether_scale(&self) -> u32 {
        self.inner.nether_scale()
    }

    fn palette(&self, stage: &str) -> PyResult<Option<Vec<String>>> {
        Ok(self.inner.state_table(named(stage)?).map(|states| states.names().to_vec()))
    }

    fn layer_cell_size(&self, name: &str, scale: u32) -> PyResult<u32> {
        Ok(self.layer(name)?.cell_size(named(&scale.to_string())?))
    }

    fn home_dimension(&self, kind: &str) -> PyResult<&'static str> {
        Ok(locate::home_dimension(&self.inner, kind).map_err(refused)?.name())
    }

    fn land_estimate(&self) -> Option<&'static str> {
        self.inner.land()?.estimate_reason()
    }

    fn block_layers(&self, field: &str, asked: Option<u32>) -> PyResult<u32> {
        self.inner.block_layers(named(field)?, asked).map_err(refused)
    }

    fn spawn(&self, py: Python) -> PyResult<(i32, i32, i32)> {
        pool::run(py, |_| Ok(self.inner.spawn())).map(|spawn| (spawn.x, spawn.y, spawn.z))
    }

    fn spawn_is_exact(&self, py: Python) -> PyResult<bool> {
        pool::run(py, |_| Ok(self.inner.spawn_is_exact()))
    }

    fn biome_names(&self) -> BTreeMap<u8, &str> {
        self.inner.biome_table().iter().map(|(biome, def)| (biome.0, &*def.name)).collect()
    }

    fn block_names(&self) -> BTreeMap<u16, &str> {
        self.inner.block_table().iter().map(|(block, def)| (block.id(), &*def.name)).collect()
    }

    fn biome_id(&self, name: &str) -> PyResult<u8> {
        Ok(self.inner.biome_table().find(name).map_err(refused)?.0)
    }

    fn block_id(&self, name: &str) -> PyResult<u16> {
        Ok(self.inner.block_table().find(name).map_err(refused)?.id())
    }

    fn kinds(&self) -> Vec<String> {
        locate::kinds(&self.inner)
    }

    /// The places as JSON, and the kinds that were sought only up to some distance.
    fn locate(&self, py: Python, query: Query) -> PyResult<(String, Vec<(String, u32)>)> {
        let mut search = locator(&self.inner, &query.kinds)?.pieces(query.pieces);
        if query.item.is_some() && search.names().iter().all(|name| name != "chest") {
            return Err(refused("item chooses among chests\nhint: locate \"chest\""));
        }
        search = query.item.iter().try_fold(search, |search, item| search.item_named(item)).map_err(refused)?;
        search = query.area.map(area_of).into_iter().fold(search, Locate::area);
        search = query.center.into_iter().fold(search, |search, (x, z)| search.center(x, z));
        search = height(query.y.as_ref(), self)?.into_iter().fold(search, Locate::y);
        pool::run(py, |stop| {
            let mut places = search.nearest().cancel_on(&stop.0);
            let found: Vec<_> = places.by_ref().take(query.limit.unwrap_or(usize::MAX)).collect();
            Ok((as_json(&found)?, places.limits()))
        })
    }
}

/// The items of a `_native.LocateQuery`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Query {
    kinds: Vec<String>,
    area: Option<Rectangle>,
    center: Option<(i32, i32)>,
    y: Option<GivenHeight>,
    limit: Option<usize>,
    item: Option<String>,
    pieces: bool,
}

pub(crate) fn locator<'a>(world: &'a worldloom_world::World, kinds: &[String]) -> PyResult<Locate<'a>> {
    Locate::new(world, kinds).map_err(|error| match error {
        LocateError::Elsewhere { kind, asked, dimension, .. } => {
            refused(format!("the {asked} has no {kind}\nhint: ask world.in_dimension(\"{dimension}\")"))
        }
        error => refused(error),
    })
}
