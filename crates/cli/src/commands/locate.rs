//! `worldloom locate`.

use std::io::{self, IsTerminal};
use std::iter::Peekable;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use worldloom_model::{Biome, Dimension};
use worldloom_survey::locate::{Locate, Place, Places, Variant, home_dimension};
use worldloom_world::World;

use crate::output::{Output, note, write_to};
use crate::session::Session;

const DEFAULT_LIMIT: u64 = 10;

/// Find structures, biomes, dungeons, chests and more, nearest first
#[derive(Args)]
#[command(after_help = "With --area or --radius it lists all that start there; `worldloom info` lists a world's kinds.

Examples:
  worldloom locate village stronghold --game java-1.21 --seed Glacier
  worldloom locate 'stronghold[eyes>=2]' --game java-1.16 --seed Glacier
  worldloom locate diamond_ore --game java-1.12 --seed Glacier
  worldloom locate chest --item diamond --seed Glacier --limit 3")]
pub(crate) struct LocateKinds {
    /// village, stronghold, monument, slime_chunk, dungeon, spawner, chest, ravine, geode, …, or any biome or block, perhaps with a filter: 'bastion[type=treasure]'
    #[arg(value_name = "KIND", required = true, value_delimiter = ',')]
    kinds: Vec<String>,
    /// List at most so many of each kind [default: 10 of one kind, 1 of each of several], or in all in an area
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// List each structure's pieces and their boxes, in games whose blocks we make
    #[arg(long)]
    pieces: bool,
    /// Of chests, only those that hold this item
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
}

impl LocateKinds {
    pub(crate) fn run(self, session: &Session) -> Result<()> {
        let flags = &session.flags;
        let bounded = flags.area.is_some() || flags.radius.is_some();
        let (worlds, homes) = self.worlds(session, bounded)?;
        // In an area all kinds are sought together, so that they stream nearest first.
        let groups: Vec<_> = self.kinds.chunks(if bounded { self.kinds.len() } else { 1 }).zip(homes).collect();
        let search = |(kinds, home): &(&[String], usize)| self.search(session, &worlds, &worlds[*home], kinds);
        let searches = groups.iter().map(search).collect::<Result<Vec<_>>>()?;
        let names: Vec<_> = searches.iter().flat_map(Locate::names).collect();
        ensure!(
            self.item.is_none() || names.iter().any(|it| it == "chest"),
            "--item chooses among chests\nhint: locate `chest`"
        );
        let mut origins: Vec<_> = groups.iter().zip(&searches).map(|((_, home), it)| (*home, it.origin())).collect();
        origins.sort_unstable();
        origins.dedup();
        for (home, (x, z)) in origins {
            let place = if worlds.len() > 1 { format!(" in the {}", worlds[home].dimension()) } else { String::new() };
            note!("distances{place} are from ({x}, {z})");
        }

        let usual = if bounded {
            u64::MAX
        } else if searches.len() > 1 {
            1
        } else {
            DEFAULT_LIMIT
        };
        let limit = usize::try_from(self.limit.unwrap_or(usual)).unwrap_or(usize::MAX);
        let mut found: Vec<_> = searches.iter().map(|search| (search.nearest().peekable(), 0)).collect();
        let kind_width = names.iter().map(String::len).max().unwrap_or(0).max("kind".len());
        let (mut listed, watched) = (0, io::stdout().is_terminal());
        write_to(None, |out| {
            while let Some(place) = take_nearest(&mut found, limit) {
                if flags.json {
                    serde_json::to_writer(&mut *out, &place).map_err(io::Error::from)?;
                    writeln!(out)?;
                } else {
                    write_row(out, &place, kind_width, listed == 0, worlds.len() > 1)?;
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
        for (search, &(_, count)) in searches.iter().zip(&found).filter(|(_, (_, count))| *count < limit) {
            if count == 0 && listed > 0 {
                note!("no {} was found", search.names().join(", "));
            }
            for (name, reach) in search.nearest().limits() {
                note!("note: the search for {name} ended {reach} blocks out; go further with --radius");
            }
        }
        Ok(())
    }

    /// A world for each dimension that is searched, and for each kind the index of its own. Unless a dimension is named
    /// the kinds choose theirs; an area has only one.
    fn worlds(&self, session: &Session, bounded: bool) -> Result<(Vec<World>, Vec<usize>)> {
        let choice = session.choose(None)?;
        let build = |dimension| choice.builder.clone().dimension(dimension).build();
        let first = build(session.dimension()?)?;
        let home = |kind: &String| home_dimension(&first, kind).ok().filter(|_| session.flags.dimension.is_none());
        let mut homes: Vec<_> = self.kinds.iter().map(|kind| home(kind).unwrap_or(first.dimension())).collect();
        if bounded {
            let has = |world: &World, kind| home_dimension(world, kind).is_ok_and(|home| home == world.dimension());
            let has_all =
                |other: &Dimension| build(*other).is_ok_and(|world| self.kinds.iter().all(|kind| has(&world, kind)));
            let other = homes.iter().copied().filter(|home| *home != first.dimension()).find(has_all);
            homes.fill(other.unwrap_or(first.dimension()));
        }
        let used: Vec<_> = Dimension::ALL.iter().copied().filter(|dimension| homes.contains(dimension)).collect();
        let worlds = used.iter().copied().map(build).collect::<Result<Vec<_>, _>>()?;
        choice.announce(&worlds);
        Ok((worlds, homes.iter().filter_map(|home| used.iter().position(|it| it == home)).collect()))
    }

    /// The search for some kinds in `world`, which is one of `worlds`.
    fn search<'a>(
        &self,
        session: &Session,
        worlds: &[World],
        world: &'a World,
        kinds: &[String],
    ) -> Result<Locate<'a>> {
        let flags = &session.flags;
        let mut locate = Locate::new(world, kinds)?.pieces(self.pieces);
        let names = locate.names();
        if let Some(item) = self.item.as_ref().filter(|_| names.iter().any(|name| name == "chest")) {
            locate = locate.item_named(item)?;
        }
        if self.pieces && !locate.has_pieces() {
            note!(
                "note: there are no pieces to list, since Worldloom lays out none in this world, or none without the jar"
            );
        }
        let seeks_mansions =
            names.iter().any(|name| name == "spawner") && world.structures().kinds().contains(&"mansion");
        if let Some(Err(cause)) = seeks_mansions.then(|| world.assets()) {
            note!("note: the spawners of mansions are left out: {cause}");
        }
        locate = flags.y.into_iter().fold(locate, Locate::y);
        for (biome, y) in names.iter().filter_map(|name| Some((name, locate.cave_depth(name.parse::<Biome>().ok()?)?)))
        {
            note!("note: {biome} is a cave biome, so it is sought at y {y}; choose another height with --y");
        }
        if flags.area.is_some() || flags.radius.is_some() {
            // A square may reach past the edge of a finite world, where there is nothing to find.
            let area = session.asked_area(world);
            let overlaps = world.bounds().is_some() && !area.intersection(world.border()).is_empty();
            return Ok(locate.area(if overlaps { area } else { session.area(world)? }));
        }
        let [x, z] = origin(session, &worlds[0], world);
        Ok(locate.center(x, z))
    }
}

/// The block of `world` that distances are measured from. `--center` is a block of `first`, the first dimension that is
/// searched; the Nether takes the place that a portal there leads to, and the End its middle.
fn origin(session: &Session, first: &World, world: &World) -> [i32; 2] {
    let spawn = |world| [session.spawn(world).x, session.spawn(world).z];
    let given = || session.flags.center.unwrap_or_else(|| spawn(first));
    match world.dimension() {
        own if own == first.dimension() => given(),
        Dimension::Nether => given().map(|at| at.div_euclid(world.nether_scale() as i32)),
        _ => spawn(world),
    }
}

/// The nearest of the searches' next places. Each search comes with the number that it has given, and gives `limit`.
fn take_nearest(searches: &mut [(Peekable<Places>, usize)], limit: usize) -> Option<Place> {
    let open = searches.iter_mut().filter(|(_, count)| *count < limit);
    let ahead = open.filter_map(|search| Some((search.0.peek()?.distance, search)));
    let (_, (places, count)) = ahead.min_by_key(|(distance, _)| *distance)?;
    *count += 1;
    places.next()
}

fn write_row(out: Output, place: &Place, kind_width: usize, first: bool, names_dimension: bool) -> io::Result<()> {
    if first {
        writeln!(out, "{:kind_width$} {:>9} {:>4} {:>9} {:>9}", "kind", "x", "y", "z", "distance")?;
    }
    let Place { kind, x, z, distance, .. } = place;
    let y = place.y.map_or("~".to_owned(), |y| y.to_string());
    write!(out, "{kind:kind_width$} {x:9} {y:>4} {z:9} {distance:9}")?;
    let part = if place.has_portal_room { "portal room" } else { "first piece" };
    let remarks = [
        names_dimension.then(|| place.dimension.to_string()),
        (!place.exact).then(|| "estimate".to_owned()),
        place.landmark.map(|[x, y, z]| format!("{part} at {x}, {y}, {z}")),
        (!place.variants.is_empty()).then(|| variants(place)).filter(|words| !words.is_empty()),
        place.mob.clone(),
        place.cart.then(|| "in a cart".to_owned()),
        place.items.as_ref().map(|_| contents(place)),
        (place.exact && !place.estimated.is_empty()).then(|| format!("(estimate: {})", place.estimated.join(", "))),
    ];
    remarks.iter().flatten().try_for_each(|remark| write!(out, "  {remark}"))?;
    writeln!(out)?;
    place.pieces.iter().try_for_each(|piece| {
        let template = piece.template.as_ref().map(|name| format!("  {name}")).unwrap_or_default();
        writeln!(out, "  {:8} {} to {}{template}", piece.id, piece.bounds.min, piece.bounds.max)
    })
}

/// A place's variants in words. A switch that is off goes unsaid.
fn variants(place: &Place) -> String {
    let words = place.variants.iter().filter_map(|(name, value)| match value {
        Variant::Flag(is_on) => is_on.then(|| name.to_string()),
        Variant::Number(1) if name.ends_with('s') => Some(format!("1 {}", name.trim_end_matches('s'))),
        Variant::Number(number) if name.ends_with('s') => Some(format!("{number} {name}")),
        Variant::Number(number) => Some(format!("{name} {number}")),
        Variant::Name(value) => Some(value.to_string()),
    });
    words.collect::<Vec<_>>().join(", ")
}

/// A chest's items, with the stacks of each added up.
fn contents(chest: &Place) -> String {
    let mut totals = std::collections::BTreeMap::<_, u32>::new();
    for slot in chest.items.iter().flatten() {
        let enchanted =
            if slot.enchanted.is_empty() { String::new() } else { format!(" ({})", slot.enchanted.join(", ")) };
        *totals.entry(format!("{}{enchanted}", slot.item)).or_default() += u32::from(slot.count);
    }
    let listed: Vec<_> = totals.iter().map(|(item, count)| format!("{count} {item}")).collect();
    if listed.is_empty() { "empty".to_owned() } else { listed.join(", ") }
}
