//! From flags to areas.

use anyhow::Result;
use worldloom_model::{Area, BlockPos, Dimension};
use worldloom_world::{World, WorldError};

use crate::output::note;
use crate::session::Session;

const DEFAULT_RADIUS: u32 = 1000;

impl Session {
    /// Whether any flag names an area.
    pub(crate) fn has_area(&self) -> bool {
        self.flags.area.is_some() || self.flags.radius.is_some() || self.flags.center.is_some()
    }

    /// The world's spawn, or the save's. They differ where players have moved it.
    pub(crate) fn spawn(&self, world: &World) -> BlockPos {
        let stored = self.stored_spawn.get().filter(|_| world.dimension() == Dimension::Overworld);
        stored.copied().unwrap_or_else(|| world.spawn())
    }

    /// The blocks that the flags name, which may reach past the world's border.
    pub(crate) fn asked_area(&self, world: &World) -> Area {
        let whole = world.bounds().map(|bounds| bounds.blocks()).or(world.drawn_area()).filter(|_| !self.has_area());
        self.flags.area.or(whole).unwrap_or_else(|| {
            let [x, z] = self.flags.center.unwrap_or_else(|| [self.spawn(world).x, self.spawn(world).z]);
            let radius = DEFAULT_RADIUS.min(world.border().width / 2);
            Area::around(x, z, self.flags.radius.unwrap_or(radius))
        })
    }

    /// The blocks that the flags name, which must lie inside the world.
    ///
    /// A square about the spawn is moved inside if it fits, since the user cannot know how near the edge the spawn is.
    pub(crate) fn area(&self, world: &World) -> Result<Area> {
        let (mut area, border) = (self.asked_area(world), world.border());
        let about_spawn = self.flags.area.is_none() && self.flags.center.is_none();
        if about_spawn && area.width <= border.width && area.intersection(border) != area {
            area.x = area.x.clamp(border.x, border.end_x() - area.width as i32);
            area.z = area.z.clamp(border.z, border.end_z() - area.depth as i32);
            note!("note: the square was moved to start at ({}, {}), inside the {}", area.x, area.z, world.dimension());
        }
        if area.intersection(border) != area {
            return Err(WorldError::PastBorder { what: "the area".to_owned(), border }.into());
        }
        Ok(area)
    }
}
