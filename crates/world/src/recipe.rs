//! A builder's choices, as a save records them.

use std::sync::Arc;

use worldloom_model::{Area, Biome, Compound, Dimension, Tag, WorldOptions, compound};
use worldloom_save::Recipe;

use crate::classic::releases::Release;
use crate::{BiomeOverride, HeightGrid, Pack, World, WorldBuilder, WorldError};

const HEIGHTMAP: &str = "heightmap";
const WATER_HEIGHT: &str = "waterheight";
const BIOME_OVERRIDE: &str = "biome_override";

impl WorldBuilder {
    /// The game, the seed and the options chosen so far.
    pub fn chosen_options(&self) -> &WorldOptions {
        &self.options
    }

    /// Whether the chosen game's dedicated server makes another world than its client, as it does up to Java 1.2.
    pub fn server_differs(&self) -> bool {
        Release::of(self.options.game).is_some_and(|release| release.server != release.client)
    }

    /// The builder's options, pictures and packs, as a save records them. Mods are code, which a save cannot hold.
    pub fn recipe(&self) -> Recipe {
        let mut recipe = Recipe::new(self.options.clone());
        recipe.options.made_by_server &= self.server_differs();
        let heights = |grid: &HeightGrid| grid_tag(grid.area(), 1, grid.heights());
        let biomes = |grid: &BiomeOverride| grid_tag(grid.cells, grid.cell_size, Biome::as_bytes(&grid.ids));
        let inputs = [
            (HEIGHTMAP, self.heightmap.as_ref().map(heights)),
            (WATER_HEIGHT, self.water_height.as_ref().map(heights)),
            (BIOME_OVERRIDE, self.biome_override.as_deref().map(biomes)),
        ];
        recipe.inputs = inputs.into_iter().filter_map(|(name, tag)| Some((name.to_owned(), tag?))).collect();
        let file_name = |pack: &Pack| pack.name().rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        recipe.packs = self.packs.iter().map(|pack| (file_name(pack), pack.text().to_owned())).collect();
        recipe
    }

    /// Sets the options, pictures and packs from a save's recipe.
    pub fn follow(mut self, recipe: &Recipe) -> Result<Self, WorldError> {
        let heights = |area: Area, _, cells: &[u8]| HeightGrid::new(area.width, area.depth, cells.to_vec()).ok();
        let biomes =
            |area, size, cells: &[u8]| BiomeOverride::new(area, cells.iter().copied().map(Biome).collect(), size);
        self.heightmap = read_grid(&recipe.inputs, HEIGHTMAP, heights)?;
        self.water_height = read_grid(&recipe.inputs, WATER_HEIGHT, heights)?;
        self.biome_override = read_grid(&recipe.inputs, BIOME_OVERRIDE, biomes)?.map(Arc::new);
        self.packs = recipe.packs.iter().map(|(name, text)| Pack::from_text(name, text)).collect::<Result<_, _>>()?;
        Ok(self.options(recipe.options.clone()).accept_stored())
    }
}

impl World {
    /// Whether this game's blocks have been corrected since Worldloom began the save of `recipe`, so that even its
    /// untouched land may differ from this world's.
    pub fn is_corrected_since(&self, recipe: &Recipe) -> bool {
        Release::of(self.options().game).is_some_and(|release| release.corrected_in > recipe.generator_revision)
    }

    /// The area in blocks that the world's heightmap picture covers, if it has one.
    pub fn drawn_area(&self) -> Option<Area> {
        self.builder.heightmap.as_ref().filter(|_| self.dimension() == Dimension::Overworld).map(HeightGrid::area)
    }
}

fn grid_tag(area: Area, cell_size: u16, cells: &[u8]) -> Tag {
    let area = vec![area.x, area.z, area.width as i32, area.depth as i32];
    compound! { "Area" => area, "CellSize" => i32::from(cell_size), "Cells" => cells.to_vec() }.into()
}

fn read_grid<T>(
    inputs: &Compound,
    name: &str,
    make: impl Fn(Area, u16, &[u8]) -> Option<T>,
) -> Result<Option<T>, WorldError> {
    let parse = |tag: &Tag| {
        let Tag::Compound(tags) = tag else { return None };
        let (Tag::IntArray(area), Tag::ByteArray(cells)) = (tags.get("Area")?, tags.get("Cells")?) else { return None };
        let &[x, z, width, depth] = &area[..] else { return None };
        make(Area::new(x, z, width as u32, depth as u32), tags.get("CellSize")?.as_integer()?.try_into().ok()?, cells)
    };
    let damaged = || {
        WorldError::BadOption(format!("the save's {name} is damaged\nhint: restore worldloom-inputs.dat from a backup"))
    };
    inputs.get(name).map(|tag| parse(tag).ok_or_else(damaged)).transpose()
}
