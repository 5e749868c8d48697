//! Maps, as PNG files and as arrays.

use std::path::{Path, PathBuf};

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use worldloom_model::Area;
use worldloom_render::{Chart, Map, RenderError};
use worldloom_save::{AtomicFile, Save, SaveError, check_output};

use crate::errors::{file_error, named, refused};
use crate::world::{GivenHeight, Rectangle, World, area_of, height, locator};
use crate::{pool, saves};

/// The items of a `_native.View`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct View {
    area: Rectangle,
    style: String,
    scale: Option<u32>,
    y: Option<GivenHeight>,
    relief: bool,
    #[pyo3(from_py_with = opened)]
    save: Option<Save>,
}

fn opened(path: &Bound<PyAny>) -> PyResult<Option<Save>> {
    path.extract::<Option<PathBuf>>()?.map(|path| saves::open(&path)).transpose()
}

impl View {
    fn of<'a>(&'a self, world: &'a World) -> PyResult<Map<'a>> {
        let map = Map::new(&world.inner, area_of(self.area)).style(named(&self.style)?).relief(self.relief);
        let map = map.y(height(self.y.as_ref(), world)?.unwrap_or_default());
        let map = self.scale.map_or(map, |scale| map.scale(scale));
        let map = self.save.iter().fold(map, Map::saved);
        map.check().map_err(refused)?;
        Ok(map)
    }
}

/// The items of a `_native.Overlays`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Overlays {
    mark: Vec<String>,
    legend: bool,
    grid: bool,
    scale_bar: bool,
}

#[pyfunction]
pub(crate) fn image<'py>(py: Python<'py>, world: &World, view: View) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let (map, mut bytes) = (view.of(world)?, Vec::new());
    let Area { width, depth, .. } = map.pixels();
    bytes.try_reserve_exact(map.pixels().len() * 3).map_err(|cause| PyMemoryError::new_err(cause.to_string()))?;
    pool::run(py, |stop| {
        let drawn = map.cancel_on(&stop.0).rows(|_, row| {
            bytes.extend_from_slice(row.as_flattened());
            Ok(())
        });
        drawn.map_err(refused)
    })?;
    PyArray1::from_vec(py, bytes).reshape([depth as usize, width as usize, 3])
}

#[pyfunction]
pub(crate) fn write_map(py: Python, world: &World, path: PathBuf, view: View, overlays: Overlays) -> PyResult<()> {
    let builder = world.inner.to_builder();
    let packs = builder.packs().iter().map(|pack| Path::new(pack.name()));
    let inputs: Vec<_> = packs.chain(view.save.iter().map(Save::folder)).collect();
    check_output(&path, &inputs).map_err(file_error)?;
    let map = view.of(world)?;
    let marked = locator(&world.inner, &overlays.mark)?.without_landmarks().area(map.area());
    let marked = height(view.y.as_ref(), world)?.into_iter().fold(marked, |marked, y| marked.y(y));
    pool::run(py, |stop| {
        let mut chart = Chart::new(map.cancel_on(&stop.0));
        let places = marked.nearest().cancel_on(&stop.0).filter(|place| map.area().contains(place.x, place.z));
        let places: Vec<_> = places.collect();
        for name in marked.names() {
            let mut own = places.iter().filter(|place| place.kind == name);
            let positions = own.clone().map(|place| (place.x, place.z)).collect();
            chart = chart.mark(&name, positions, own.all(|place| place.exact));
        }
        chart = if overlays.legend { chart.legend() } else { chart };
        chart = if overlays.grid { chart.grid(None) } else { chart };
        chart = if overlays.scale_bar { chart.scale_bar() } else { chart };
        let write = || {
            let mut file = AtomicFile::create(&path)?;
            chart.write_png(&mut file, || {})?;
            Ok(file.commit()?)
        };
        write().map_err(|error| match error {
            RenderError::Io(cause) => file_error(SaveError::io(&path)(cause)),
            error => refused(error),
        })
    })
}
