//! `worldloom locate`.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use worldloom_model::{Biome, Item};
use worldloom_survey::locate::{Locate, LocateError, Place};
use worldloom_world::World;

use crate::output::{Output, note, write_to};
use crate::session::Session;

const DEFAULT_LIMIT: u64 = 10;

/// Find structures, biomes, dungeons, chests and more, nearest first
#[derive(Args)]
#[command(after_help = "With --area or --radius it lists all that start there; `worldloom info` lists a world's kinds.

Examples:
  worldloom locate village stronghold --game java-1.21 --seed Glacier
  worldloom locate chest --item diamond --seed Glacier --limit 3")]
pub(crate) struct LocateKinds {
    /// village, stronghold, monument, slime_chunk, dungeon, spawner, chest, ravine, iron_vein, …, or any biome
    #[arg(value_name = "KIND", required = true, value_delimiter = ',')]
    kinds: Vec<String>,
    /// List at most so many [default: 10, or all in an area]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// List each structure's pieces and their boxes, in games whose blocks we make
    #[arg(long)]
    pieces: bool,
    /// Of chests, only those that hold this item
    #[arg(long, value_name = "NAME")]
    item: Option<Item>,
}

impl LocateKinds {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let world = self.world(session)?;
        let mut locate = Locate::new(&world, &self.kinds)?.pieces(self.pieces);
        let names = locate.names();
        if let Some(item) = self.item {
            ensure!(names.iter().any(|name| name == "chest"), "--item chooses among chests\nhint: locate `chest`");
            locate = locate.item(item);
        }
        if self.pieces && world.structures().kinds().is_empty() {
            note!("note: there are no pieces to list, since Worldloom lays out none in this world");
        }
        let seeks_mansions =
            names.iter().any(|name| name == "spawner") && world.structures().kinds().contains(&"mansion");
        if let Some(Err(cause)) = seeks_mansions.then(|| world.assets()) {
            note!("note: the spawners of mansions are left out: {cause}");
        }
        let flags = &session.flags;
        let bounded = flags.area.is_some() || flags.radius.is_some();
        if bounded {
            // A square may reach past the edge of a finite world, where there is nothing to find.
            let area = session.asked_area(&world);
            let overlaps = world.bounds().is_some() && !area.intersection(world.border()).is_empty();
            locate = locate.area(if overlaps { area } else { session.area(&world)? });
        } else {
            let [x, z] = flags.center.unwrap_or_else(|| [session.spawn(&world).x, session.spawn(&world).z]);
            locate = locate.center(x, z);
        }
        if let Some(y) = flags.y {
            locate = locate.y(y);
        }
        for (biome, y) in names.iter().filter_map(|name| Some((name, locate.cave_depth(name.parse::<Biome>().ok()?)?)))
        {
            note!("note: {biome} is a cave biome, so it is sought at y {y}; choose another height with --y");
        }
        let (x, z) = locate.origin();
        note!("distances are from ({x}, {z})");

        let limit = self.limit.unwrap_or(if bounded { u64::MAX } else { DEFAULT_LIMIT });
        let mut places = locate.nearest();
        let kind_width = names.iter().map(String::len).max().unwrap_or(0).max("kind".len());
        let (mut listed, watched) = (0, io::stdout().is_terminal());
        write_to(None, |out| {
            for place in places.by_ref().take(usize::try_from(limit).unwrap_or(usize::MAX)) {
                if flags.json {
                    serde_json::to_writer(&mut *out, &place).map_err(io::Error::from)?;
                    writeln!(out)?;
                } else {
                    write_row(out, &place, kind_width, listed == 0)?;
                }
                listed += 1;
                if watched {
                    out.flush()?;
                }
            }
            Ok(())
        })?;
        if listed == 0 {
            note!("none was found");
        }
        for (name, reach) in places.limits().into_iter().filter(|_| listed < limit) {
            note!("note: the search for {name} ended {reach} blocks out; go further with --radius");
        }
        Ok(())
    }

    /// The chosen world, in the dimension that has all the kinds if none was named.
    fn world(&self, session: &Session) -> Result<World> {
        let choice = session.choose(None)?;
        let build = |dimension| choice.builder.clone().dimension(dimension).build();
        let mut world = build(session.dimension()?)?;
        if let (None, Err(LocateError::Elsewhere { dimension, .. })) =
            (&session.flags.dimension, Locate::new(&world, &self.kinds))
        {
            world = Some(build(dimension)?).filter(|other| Locate::new(other, &self.kinds).is_ok()).unwrap_or(world);
        }
        choice.announce(std::slice::from_ref(&world));
        Ok(world)
    }
}

fn write_row(out: Output, place: &Place, kind_width: usize, first: bool) -> io::Result<()> {
    if first {
        writeln!(out, "{:kind_width$} {:>9} {:>4} {:>9} {:>9}", "kind", "x", "y", "z", "distance")?;
    }
    let Place { kind, x, z, distance, .. } = place;
    let y = place.y.map_or("~".to_owned(), |y| y.to_string());
    write!(out, "{kind:kind_width$} {x:9} {y:>4} {z:9} {distance:9}")?;
    let part = if place.has_portal_room { "portal room" } else { "first piece" };
    let remarks = [
        (!place.exact).then(|| "estimate".to_owned()),
        place.landmark.map(|[x, y, z]| format!("{part} at {x}, {y}, {z}")),
        place.mob.clone(),
        place.cart.then(|| "in a cart".to_owned()),
        place.items.as_ref().map(|_| contents(place)),
    ];
    remarks.iter().flatten().try_for_each(|remark| write!(out, "  {remark}"))?;
    writeln!(out)?;
    place.pieces.iter().try_for_each(|piece| {
        let template = piece.template.as_ref().map(|name| format!("  {name}")).unwrap_or_default();
        writeln!(out, "  {:8} {} to {}{template}", piece.id, piece.bounds.min, piece.bounds.max)
    })
}

/// A chest's items, with the stacks of each added up.
fn contents(chest: &Place) -> String {
    let mut totals = std::collections::BTreeMap::<_, u32>::new();
    for slot in chest.items.iter().flatten() {
        *totals.entry(&slot.item).or_default() += u32::from(slot.count);
    }
    let listed: Vec<_> = totals.iter().map(|(item, count)| format!("{count} {item}")).collect();
    if listed.is_empty() { "empty".to_owned() } else { listed.join(", ") }
}
