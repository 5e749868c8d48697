//! The player's own jar and data packs. Each is read once, however many worlds are built from it.

mod data_pack;
mod error;
mod jar;

use std::collections::HashMap;
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use worldloom_gamedata::{Assets, GameData, Pack};
use worldloom_model::{Dimension, Game};
use worldloom_modern_features::Decoration;
use worldloom_modern_structures::Structures;
use worldloom_modern_terrain::{Blueprint, Preset};
use worldloom_noise::simd::Isa;

pub use self::data_pack::DataPack;
pub use self::error::GameFileError;

/// The jar and the data packs that a builder was given. Clones share what has been read.
#[derive(Clone, Default)]
pub(crate) struct GameFiles {
    /// The jar that was named for this game. No other is tried.
    named_jar: Option<PathBuf>,
    /// A jar that was named for another game, and is used only if it serves this one too.
    offered_jar: Option<PathBuf>,
    /// Jars that lie in no file. The last that serves a game comes before any other.
    jars_in_memory: Vec<Arc<Pack>>,
    packs: Vec<DataPack>,
    read: Arc<AlreadyRead>,
}

#[derive(Default)]
struct AlreadyRead {
    jars: Memo<Game, Arc<Pack>>,
    assets: Memo<Game, Arc<Assets>>,
    data: Memo<Game, Arc<GameData>>,
    blueprints: Memo<(Game, Dimension, Preset), Blueprint>,
    whole_data: Memo<Game, Arc<GameData>>,
    /// The last part of the key says whether features run their plain twins.
    decorations: Memo<(Game, Dimension, Preset, bool), Arc<Decoration>>,
    structures: Memo<(Game, Dimension, Preset), Structures>,
}

/// The outcome for each key that has been asked for.
struct Memo<K, V>(Mutex<HashMap<K, Result<V, GameFileError>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> Result<V, GameFileError>) -> Result<V, GameFileError> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(make).clone()
    }
}

impl GameFiles {
    pub(crate) fn with_jar(self, path: PathBuf) -> Self {
        Self { named_jar: Some(path), read: Arc::default(), ..self }
    }

    pub(crate) fn with_jar_in_memory(mut self, jar: DataPack) -> Self {
        self.jars_in_memory.push(jar.files);
        Self { read: Arc::default(), ..self }
    }

    fn jar_in_memory(&self, game: Game) -> Option<Arc<Pack>> {
        self.jars_in_memory.iter().rev().find_map(|jar| jar::check(game, Arc::clone(jar), "".as_ref()).ok())
    }

    pub(crate) fn with_pack(mut self, pack: DataPack) -> Self {
        self.packs.push(pack);
        Self { read: Arc::default(), ..self }
    }

    /// No packs, and the jar only where it serves.
    pub(crate) fn for_other_games(self) -> Self {
        Self {
            offered_jar: self.named_jar.or(self.offered_jar),
            jars_in_memory: self.jars_in_memory,
            ..Self::default()
        }
    }

    pub(crate) fn packs(&self) -> &[DataPack] {
        &self.packs
    }

    /// The jar that serves `game`.
    pub(crate) fn jar(&self, game: Game) -> Result<Arc<Pack>, GameFileError> {
        self.read.jars.get(game, || match (self.jar_in_memory(game), &self.named_jar) {
            (Some(jar), _) => Ok(jar),
            (None, Some(path)) => jar::open_for(game, path),
            (None, None) => jar::find(game, self.offered_jar.as_deref()),
        })
    }

    /// The templates and loot tables of the jar that serves `game`, which is one of Java 1.9 to 1.12.
    pub(crate) fn assets(&self, game: Game) -> Result<Arc<Assets>, GameFileError> {
        self.read.assets.get(game, || Ok(Arc::new(Assets::new(&*self.jar(game)?)?)))
    }

    /// The named jar with the packs over it, for Java 1.18 or later. `None` if there is neither, since the bare land's
    /// own settings are built in.
    pub(crate) fn data(&self, game: Game) -> Result<Option<Arc<GameData>>, GameFileError> {
        let read = || {
            let jar =
                self.jar_in_memory(game).map(Ok).or_else(|| self.named_jar.as_deref().map(jar::open)).transpose()?;
            let packs: Vec<_> = self.packs.iter().map(|pack| Pack::clone(&pack.files)).collect();
            Ok(Arc::new(GameData::new(game, jar.as_deref(), &packs)?))
        };
        let has_files = self.named_jar.is_some() || !self.packs.is_empty();
        has_files.then(|| self.read.data.get(game, read)).transpose()
    }

    /// The land that `data`, which [`data`](Self::data) gave, describes.
    pub(crate) fn blueprint(
        &self,
        data: &GameData,
        dimension: Dimension,
        preset: &Preset,
    ) -> Result<Blueprint, GameFileError> {
        let key = (data.game(), dimension, preset.clone());
        self.read.blueprints.get(key, || Ok(Blueprint::new(data.game(), dimension, preset, Some(data))?))
    }

    /// The jar with the packs over it, for features and structures. A jar that was not named is looked for.
    pub(crate) fn whole_data(&self, game: Game) -> Result<Arc<GameData>, GameFileError> {
        if let Some(data) = self.data(game)?.filter(|_| self.named_jar.is_some()) {
            return Ok(data);
        }
        let packs = || Vec::from_iter(self.packs.iter().map(|pack| Pack::clone(&pack.files)));
        self.read.whole_data.get(game, || Ok(Arc::new(GameData::new(game, Some(&*self.jar(game)?), &packs())?)))
    }

    /// The structures of the land that `preset` gives.
    pub(crate) fn structures(
        &self,
        game: Game,
        land: &Blueprint,
        preset: &Preset,
    ) -> Result<Structures, GameFileError> {
        let key = (game, land.dimension(), preset.clone());
        self.read.structures.get(key, || Ok(Structures::new(&*self.whole_data(game)?, land)?))
    }

    /// The features of the land that `preset` gives.
    pub(crate) fn decoration(
        &self,
        game: Game,
        land: &Blueprint,
        preset: &Preset,
        isa: Isa,
    ) -> Result<Arc<Decoration>, GameFileError> {
        let key = (game, land.dimension(), preset.clone(), matches!(isa, Isa::Scalar));
        self.read.decorations.get(key, || Ok(Arc::new(Decoration::new(&*self.whole_data(game)?, land)?.with_isa(isa))))
    }
}
