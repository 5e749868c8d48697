//! The way from a window to the templates in the player's jar.

use std::fmt::Debug;
use std::sync::Arc;

use worldloom_gamedata::Assets;

use super::{Level, LevelContext};

/// Finds the jar when a window first needs a template, which most never do.
pub trait AssetSource: Debug + Send + Sync {
    /// The jar's templates, if there is a jar.
    fn assets(&self) -> Option<Arc<Assets>>;
}

impl AssetSource for Arc<Assets> {
    fn assets(&self) -> Option<Arc<Assets>> {
        Some(Arc::clone(self))
    }
}

impl LevelContext {
    /// This context, with a source of templates.
    pub fn with_assets(self: Arc<Self>, source: Arc<dyn AssetSource>) -> Arc<Self> {
        Arc::new(Self { assets: Some(source), ..Arc::unwrap_or_clone(self) })
    }
}

impl Level {
    /// The jar's templates. Without them a feature places nothing, and a world refuses any job that would miss it.
    pub fn assets(&self) -> Option<Arc<Assets>> {
        self.context.assets.as_ref()?.assets()
    }
}
