//! From flags to the land of each dimension.

use anyhow::{Result, ensure};
use worldloom_model::{Area, Dimension};
use worldloom_save::{Circle, Outline};
use worldloom_world::World;

use crate::output::note;
use crate::session::Session;

/// How many blocks of the overworld one of the Nether stands for.
const NETHER_SCALE: u32 = 8;

/// `--circle`, and the radius that it was given.
pub(super) type CircleFlag = Option<Option<u32>>;

/// The land of each world. A console's Nether and End are smaller than its overworld, so they get the part of the area
/// that they have.
pub(super) fn outlines<'a>(
    session: &Session,
    worlds: &'a [World],
    circle: CircleFlag,
) -> Result<Vec<(&'a World, Outline)>> {
    ensure!(
        circle.flatten().is_none() || session.flags.radius.is_none(),
        "--circle and --radius both give a radius\nhint: leave out one of the numbers"
    );
    let overworld = worlds.iter().find(|world| world.dimension() == Dimension::Overworld);
    let mut outlines = Vec::new();
    for (place, world) in worlds.iter().enumerate() {
        let area = match overworld {
            Some(overworld) if is_scaled(session, world) => scaled(square(session, overworld, circle)?),
            _ if place == 0 || circle.is_some() => square(session, world, circle)?,
            _ => session.asked_area(world).intersection(world.border()),
        };
        let radius = area.width / 2;
        let round = Circle { x: area.x + radius as i32, z: area.z + radius as i32, radius };
        let outline = if circle.is_some() { Outline::Circle(round) } else { area.chunks().into() };
        outlines.extend((place == 0 || !area.is_empty()).then_some((world, outline)));
    }
    Ok(outlines)
}

/// Whether the world is a Nether that gets the land to which the overworld's portals lead.
fn is_scaled(session: &Session, world: &World) -> bool {
    world.dimension() == Dimension::Nether && world.land().is_some() && session.flags.area.is_none()
}

fn square(session: &Session, world: &World, circle: CircleFlag) -> Result<Area> {
    let area = session.area(world)?;
    let half = area.width as i32 / 2;
    Ok(circle.flatten().map_or(area, |radius| Area::around(area.x + half, area.z + half, radius)))
}

fn scaled(square: Area) -> Area {
    let half = square.width / 2;
    let [x, z] = [square.x, square.z].map(|start| (start + half as i32).div_euclid(NETHER_SCALE as i32));
    let radius = half.div_ceil(NETHER_SCALE);
    note!("note: the nether gets an eighth of the radius: {radius} blocks about ({x}, {z})");
    Area::around(x, z, radius)
}
