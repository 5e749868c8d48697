//! The jar's templates, for the jobs that build from them.

use std::fmt;
use std::sync::Arc;

use worldloom_gamedata::Assets;
use worldloom_levelsource::AssetSource;
use worldloom_model::Game;

use crate::GameFileError;
use crate::game_files::GameFiles;

/// The jar of one game, which is looked for when it is first needed.
pub(crate) struct Templates {
    pub(crate) files: GameFiles,
    pub(crate) game: Game,
}

impl fmt::Debug for Templates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Templates").field("game", &self.game).finish_non_exhaustive()
    }
}

impl AssetSource for Templates {
    fn assets(&self) -> Option<Arc<Assets>> {
        self.files.assets(self.game).ok()
    }
}

impl Templates {
    /// Fails unless the jar has each of these templates. With no names, no jar is looked for.
    pub(crate) fn check(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), GameFileError> {
        names.into_iter().try_for_each(|name| Ok(self.files.assets(self.game)?.template(name.as_ref()).map(drop)?))
    }
}
