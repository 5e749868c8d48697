//! The coded structures that are built from the jar's templates.

mod end_city;
mod igloo;
mod mansion;
mod nether_fossil;
mod ocean_ruin;
mod portal_spread;
mod ruined_portal;
mod shipwreck;

use worldloom_gamedata::Part;
use worldloom_modern_features::templates::{self, Ignore, Placing, Processor};

pub(super) use self::end_city::EndCity;
pub(super) use self::igloo::Igloo;
pub(super) use self::mansion::Mansion;
pub(super) use self::nether_fossil::NetherFossil;
pub(super) use self::ocean_ruin::OceanRuin;
pub(super) use self::ruined_portal::RuinedPortal;
pub(super) use self::shipwreck::Shipwreck;
use super::prelude::*;
use crate::kind::MOST_REACH;
use crate::library::Template;

/// The height at which a piece is laid out if it meets the ground only when it is built.
const UNSETTLED: i32 = 90;

/// Processors, in order. Cloning is cheap.
type Processors = Arc<[Arc<dyn Processor>]>;

/// Drops a template's markers, and its air unless that `clears` what is there.
fn ignoring(clears: bool) -> Arc<dyn Processor> {
    Arc::new(Ignore(StateSet::of_blocks(std::iter::once(STRUCTURE_BLOCK).chain((!clears).then_some(AIR)))))
}

/// The reach of a kind whose own templates reach so many chunks. A pack may have brought larger ones.
fn reach_of(library: &Library, own: u32) -> u32 {
    if library.data.changes().iter().any(|change| change.part == Part::Structures) { MOST_REACH } else { own }
}

/// A template, with the name by which a piece stores it.
#[derive(Clone)]
struct Named {
    name: Arc<str>,
    template: Template,
}

impl Named {
    /// The templates of a folder, which are stored by their full names.
    fn in_folder(
        library: &Library,
        folder: &str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Self>> {
        let read = |name: String| Ok(Self { template: library.template(&name)?, name: name.into() });
        names.into_iter().map(|name| read(format!("minecraft:{folder}/{}", name.as_ref()))).collect()
    }

    /// A template that is stored without its folder.
    fn short(library: &Library, folder: &str, name: &str) -> Result<Self> {
        Ok(Self { template: library.template(&format!("{folder}/{name}"))?, name: name.into() })
    }

    fn size(&self) -> [i32; 3] {
        self.template.stencil().size
    }

    fn at(&self, pose: Pose) -> Stamp {
        Stamp { named: self.clone(), pose }
    }
}

/// One use of a template.
#[derive(Clone)]
struct Stamp {
    named: Named,
    pose: Pose,
}

impl Stamp {
    fn bounds(&self) -> BoundingBox {
        self.pose.bounds(self.named.size())
    }

    /// The same, moved to stand on `y`.
    fn on(&self, y: i32) -> Self {
        self.named.at(Pose { origin: self.pose.origin.with_y(y), ..self.pose })
    }

    /// The usual way to place it in the site's chunk.
    fn placing<'a>(&self, site: &Site, processors: &'a [Arc<dyn Processor>]) -> Placing<'a> {
        Placing { reference: site.reference, processors, ..Placing::new(self.pose, site.clip) }
    }

    /// Places the template, hands each of its markers in the clip to `mark`, and then replaces its jigsaw blocks.
    fn place(&self, site: &mut Site, placing: Placing, mut mark: impl FnMut(&mut Site, BlockPos, &str)) {
        let stencil = self.named.template.stencil();
        placing.place(stencil, site.region, site.random);
        let blocks = templates::Site::random_at(self.pose.origin).pick(&stencil.variants);
        // Block entities come last.
        let tagged = &blocks[blocks.partition_point(|block| block.tags.is_none())..];
        let texts = |kind: BlockType, name: &'static str| {
            tagged.iter().filter(move |block| block.state.is(kind)).filter_map(move |block| {
                let pos = self.pose.pos(block.at);
                let tags = block.tags.as_ref().filter(|_| placing.clip.contains(pos))?;
                let is_data = tags.get("mode").is_none_or(|mode| *mode == "DATA".into());
                if let Tag::String(text) = tags.get(name).filter(|_| is_data)? {
                    Some((pos, text.as_str()))
                } else {
                    None
                }
            })
        };
        texts(STRUCTURE_BLOCK, "metadata").for_each(|(pos, text)| mark(site, pos, text));
        texts(JIGSAW, "final_state")
            .for_each(|(pos, text)| site.region.set(pos, State::parse(text).unwrap_or_default()));
    }

    /// Stores the height that the piece has taken.
    fn remember_height(&self, site: &mut Site) {
        site.remember("TPY", self.pose.origin.y);
        site.remember_box(self.bounds());
    }
}

/// A piece that is one template.
trait TemplatePiece: Send + Sync + Sized {
    const ID: &'static str;
    /// The name of the tag that stores the piece's rotation.
    const ROTATION: &'static str = "Rot";

    fn stamp(&self) -> &Stamp;

    /// The stored tags besides those of the template and its pose.
    fn tags(&self) -> Compound {
        Compound::new()
    }

    fn build(&self, site: &mut Site);

    /// Runs after the pieces, in every chunk that the structure's box reaches.
    fn finish(_pieces: &[Self], _site: &mut Site) {}
}

impl<P: TemplatePiece> Layout for Vec<P> {
    fn pieces(&self) -> Vec<Piece> {
        self.iter().map(|piece| Piece { id: P::ID, bounds: piece.stamp().bounds() }).collect()
    }

    fn tags(&self, piece: usize) -> Compound {
        let Stamp { named, pose } = self[piece].stamp();
        let BlockPos { x, y, z } = pose.origin;
        let mut tags = compound! {
            "Template" => &*named.name, "TPX" => x, "TPY" => y, "TPZ" => z, "O" => 2, P::ROTATION => pose.rotation.name(),
        };
        tags.extend(self[piece].tags());
        tags
    }

    fn build(&self, piece: usize, site: &mut Site) {
        self[piece].build(site);
    }

    fn finish(&self, site: &mut Site) {
        P::finish(self, site);
    }
}
