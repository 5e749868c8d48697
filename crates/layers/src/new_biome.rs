//! Adding a modder's biome to a stock stack.

use crate::{
    Around, Biome, BiomeInitLayer, BiomeSet, CellRng, LayerStack, RegionHillsLayer, Rule, Scope, ShoreLayer, StackError,
};

/// Where a modder's biome appears: see [`LayerStack::add_biome`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NewBiome {
    /// The new biome's id.
    pub biome: Biome,
    /// The number of entries that the biome gets in [`BiomeInitLayer`]'s temperate list. Any number above 0 reshuffles
    /// all the world's biomes.
    pub listed: u32,
    /// The biomes that the new biome takes regions from. The rest of the world stays as it was.
    pub replaces: BiomeSet,
    /// The share of the replaced biomes' regions that the new biome takes, from 0 to 1.
    pub share: f64,
    /// The hills biome that a third of the new biome's inner cells become.
    pub hills: Option<Biome>,
    /// The shore biome that the new biome becomes beside the ocean, in place of a beach.
    pub shore: Option<Biome>,
}

impl NewBiome {
    /// A biome that appears nowhere yet, and takes a third of the regions of any that it is told to replace.
    pub const fn new(biome: Biome) -> Self {
        Self { biome, listed: 0, replaces: BiomeSet::EMPTY, share: 1.0 / 3.0, hills: None, shore: None }
    }
}

struct Takeover(NewBiome);

impl Rule for Takeover {
    fn cell(&self, at: Around, rng: &mut CellRng) -> Biome {
        const STEPS: u32 = 1_000_003;
        let taken =
            self.0.replaces.contains(at.centre) && f64::from(rng.next_int(STEPS)) < self.0.share * f64::from(STEPS);
        if taken { self.0.biome } else { at.centre }
    }

    fn scope(&self) -> Scope {
        Scope::Alone
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from, if self.0.replaces.contains(from) { self.0.biome } else { from }])
    }
}

impl LayerStack {
    /// Adds a biome to a stock stack. The new layers are called `biome_ID` and `biome_ID_hills`.
    ///
    /// ```
    /// use worldloom_layers::{Biome, BiomeSet, Game, LayerStack, NewBiome, WorldOptions};
    ///
    /// let mut orchard = NewBiome::new(Biome(100));
    /// orchard.replaces = BiomeSet::of(&[Biome::PLAINS, Biome::FOREST]);
    /// orchard.hills = Some(Biome(101));
    ///
    /// let mut stack = LayerStack::stock(&WorldOptions::new(Game::CONSOLE, 0)).unwrap();
    /// assert!(stack.add_biome(&orchard)?.biomes().contains(Biome(101)));
    /// # Ok::<(), worldloom_layers::StackError>(())
    /// ```
    pub fn add_biome(&mut self, new: &NewBiome) -> Result<&mut Self, StackError> {
        let mut stack = self.clone();
        let (name, salt) = (format!("biome_{}", new.biome.0), 7000 + i64::from(new.biome.0));
        if new.listed > 0 {
            stack.edit("biome_init", |init: &mut BiomeInitLayer| init.list(new.biome, new.listed))?;
        }
        if !new.replaces.is_empty() {
            stack.insert_after("biome_init", &name, Takeover(new.clone()), salt)?;
        }
        if let Some(hills) = new.hills {
            let layer = RegionHillsLayer::new(&[(new.biome, hills)]);
            stack.insert_before("detail_zoom_1", &format!("{name}_hills"), layer, salt + 1000)?;
        }
        if let Some(shore) = new.shore {
            stack.edit("shore", |layer: &mut ShoreLayer| layer.set(new.biome, shore))?;
        }
        *self = stack;
        Ok(self)
    }

    fn edit<L: crate::Layer + Clone>(&mut self, name: &str, change: impl FnOnce(&mut L)) -> Result<(), StackError> {
        self.place(name)?;
        let mut layer = self.get::<L>(name).ok_or_else(|| StackError::NotStock(name.to_owned()))?.clone();
        change(&mut layer);
        self.replace(name, layer).map(drop)
    }
}
