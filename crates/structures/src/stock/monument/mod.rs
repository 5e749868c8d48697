//! Ocean monuments. A save records one as a single piece.

mod maze;
mod plans;
mod rooms;
mod shell;

use worldloom_levelsource::LargeFeature;
use worldloom_model::{ChunkArea, MobCategory, MobSpawn, Tag, compound};

use self::maze::Maze;
use super::StartChunks;
use crate::shared::PieceCanvas;
use crate::start_rule::Candidate;
use crate::{Canvas, Frame, Layout, Site, StructureFeature, StructurePiece, StructureStart};

pub(crate) struct MonumentFeature {
    pub(crate) starts: StartChunks,
    pub(crate) sea_level: i32,
}

impl StructureFeature for MonumentFeature {
    fn id(&self) -> &str {
        "Monument"
    }

    fn kinds(&self) -> Vec<&str> {
        vec!["monument"]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        super::candidates(&self.starts, site, area)
    }

    fn lay_out(&self, site: &Site, Candidate { chunk, .. }: Candidate) -> Option<StructureStart> {
        // The game stores no room, so it seeds the layout afresh, as it must whenever it loads the monument.
        let mut layout =
            Layout::new(site, Candidate { chunk, random: LargeFeature::new(site.options.seed).random(chunk) });
        grow(&mut layout, self.sea_level);
        let mut start = layout.finish("monument");
        // The list keeps the game from building a window twice, which its chunk's own flag does too.
        start.tags = compound! { "Processed" => Vec::<Tag>::new() };
        Some(start)
    }

    fn mobs(&self, _: &StructureStart) -> Option<Vec<MobSpawn>> {
        Some(vec![MobSpawn::new(MobCategory::Monster, "Guardian", 1, 2, 4)])
    }
}

/// Lays out a monument's one piece.
pub(super) fn grow(layout: &mut Layout, sea_level: i32) {
    let frame = Frame::new(layout.block(8 - 29, 39, 8 - 29), layout.random_facing(), [58, 23, 58]);
    let maze = Maze::new(layout.site.rules.shuffle, &mut layout.random);
    let is_hall_left = layout.random.next_i32() & 1 == 0;
    layout.add_leaf(frame, Monument { maze, is_hall_left, sea_level });
}

#[derive(Debug)]
struct Monument {
    maze: Maze,
    /// Whether the left wing has the walled hall, and the right one the platform.
    is_hall_left: bool,
    sea_level: i32,
}

fn elder(canvas: &mut dyn PieceCanvas, at: [i32; 3]) {
    canvas.mob(at, "Guardian", compound! { "Elder" => true, "PersistenceRequired" => true });
}

impl StructurePiece for Monument {
    fn id(&self) -> &str {
        "OMB"
    }

    fn build(&self, canvas: &mut Canvas) {
        self.draw(canvas);
    }

    fn draw(&self, canvas: &mut dyn PieceCanvas) {
        shell::build(canvas, self.sea_level);
        self.maze.rooms.iter().for_each(|room| rooms::build(canvas, &self.maze, *room, self.sea_level));
        for (x, is_hall) in [(1, self.is_hall_left), (34, !self.is_hall_left)] {
            if is_hall {
                canvas.draw(&plans::WING_HALL, [x + 4, 1, 5]);
                elder(canvas, [x + 11, 3, 17]);
            } else {
                canvas.draw(&plans::WING_PLATFORM, [x + 7, 1, 8]);
                elder(canvas, [x + 11, 6, 14]);
            }
        }
        canvas.draw(&plans::PENTHOUSE, [22, 12, 22]);
        canvas.flood([28, 12, 25], [29, 12, 26], self.sea_level);
        elder(canvas, [28, 14, 28]);
    }
}
