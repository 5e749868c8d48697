//! Adds forts: a keep, walls that run out from it, and towers at which they branch. Large ones lie on a grid, and small
//! ones are scattered by chance.
//!
//! `cargo run -p worldloom --example structure [FILE.png]`

mod picture;

use std::sync::{Arc, LazyLock};

use worldloom::prelude::start_rule::{Candidate, Chance, Grid, Roll};
use worldloom::prelude::*;
use worldloom_survey::locate::{Locate, Place};

const LEGEND: &[(char, Block)] = &[('#', Block::STONE_BRICKS), ('=', Block::PLANKS), ('G', Block::GLOWSTONE)];

// Storeys run left to right from the ground up, and each has its entrance in the bottom row.
const WALL: &str = "
    ###  ###  ###  #=#  #.#
    ###  ###  ###  #=#  ...
    ###  ...  ...  #=#  #.#
    ###  ###  ###  #=#  ...
    ###  ###  ###  #=#  #.#
";
const TOWER: &str = "
    #####  ##.##  ##.##  #####  ##.##  ##.##  #####  #.#.#
    #===#  #...#  #...#  #===#  #...#  #...#  #===#  .....
    #===#  .....  .....  #===#  .....  .....  #=G=#  #...#
    #===#  #...#  #...#  #===#  #...#  #...#  #===#  .....
    #####  ##.##  ##.##  #####  ##.##  ##.##  #####  #.#.#
";
static PLANS: LazyLock<[Plan; 2]> = LazyLock::new(|| [WALL, TOWER].map(|it| Plan::parse(LEGEND, it).expect("a plan")));

const ARMOURY: LootTable = LootTable::new(&[Loot::new(Item::ARROW, 4, 12, 3), Loot::new(Item::IRON_SWORD, 1, 1, 1)]);

/// What may follow a piece. A fort is finished when it has all its towers.
const NEXT: &[PieceWeight<Piece>] = &[
    PieceWeight { repeats: true, ..PieceWeight::new("wall", Piece::Wall, 4, None) },
    PieceWeight { min_depth: 4, ..PieceWeight::new("tower", Piece::Tower, 3, Some(6)) },
];

#[derive(Clone, Copy, Debug)]
enum Piece {
    Keep,
    Wall,
    Tower,
}

impl Piece {
    fn plan(self) -> &'static Plan {
        &PLANS[if matches!(self, Self::Wall) { 0 } else { 1 }]
    }
}

/// A piece of a fort that sprawls so many blocks from its keep.
#[derive(Debug)]
struct Part(Piece, i32);

impl StructurePiece for Part {
    fn id(&self) -> &str {
        ["Keep", "Wall", "Tower"][self.0 as usize]
    }

    fn add_children(&self, at: Frame, layout: &mut Layout) {
        let exits = match self.0 {
            Piece::Keep => vec![at.ahead(2, 0), at.left(2, 0), at.right(2, 0), at.exit(at.facing.opposite(), 2, 0)],
            Piece::Tower => vec![at.left(2, 0), at.right(2, 0)],
            Piece::Wall => vec![at.ahead(1, 0)],
        };
        for exit in exits {
            let fit = |layout: &mut Layout, piece: Piece| {
                let size = piece.plan().size();
                let frame = exit.frame([size[0] / 2, 0], size);
                (layout.is_near(exit, self.1) && layout.has_room(frame)).then_some((frame, piece))
            };
            if let Drawn::Made((frame, piece)) = layout.draw(NEXT, exit.depth, fit) {
                layout.add(frame, Part(piece, self.1));
            }
        }
    }

    fn build(&self, canvas: &mut Canvas) {
        let [width, _, length] = self.0.plan().size();
        canvas.stand_on_ground(1, 64);
        canvas.draw(self.0.plan(), [0, 0, 0]);
        canvas.foundation([0, 0], [width - 1, length - 1], -1, Block::COBBLESTONE);
        if matches!(self.0, Piece::Keep) {
            canvas.chest([1, 1, 3], &ARMOURY, 3..=5);
        }
    }
}

struct Forts {
    kind: &'static str,
    sprawl: i32,
    starts: fn(i64, ChunkArea) -> Vec<Candidate>,
}

impl StructureFeature for Forts {
    fn id(&self) -> &str {
        self.kind
    }

    fn kinds(&self) -> Vec<&str> {
        vec![self.kind]
    }

    fn candidates(&self, site: &Site, area: ChunkArea) -> Vec<Candidate> {
        (self.starts)(site.options.seed, area)
    }

    fn lay_out(&self, site: &Site, candidate: Candidate) -> Option<StructureStart> {
        let mut layout = Layout::new(site, candidate);
        let corner = layout.block(6, 64, 6);
        if site.biomes.at(Scale::Block, corner.x, corner.z, Height::Surface) != Biome::PLAINS {
            return None;
        }
        let keep = Frame::new(corner, Facing::random(&mut layout.random), Piece::Keep.plan().size());
        layout.add(keep, Part(Piece::Keep, self.sprawl));
        layout.grow();
        Some(layout.finish(self.kind))
    }
}

fn forts(parts: &mut Parts) -> Result<(), WorldError> {
    let on_a_grid = |seed, area| Grid { spacing: 20, separation: 6, salt: 1066 }.candidates(seed, area);
    let by_chance = |seed, area| Chance { roll: Roll::OneIn(300), fade: 0, salt: 1215 }.candidates(seed, area);
    // Unlike `parts.structures`, these are built after the decoration, and so move no ore or tree.
    parts.added_structures.push(Arc::new(Forts { kind: "fort", sprawl: 28, starts: on_a_grid }));
    parts.added_structures.push(Arc::new(Forts { kind: "watchtower", sprawl: 6, starts: by_chance }));
    Ok(())
}

fn game() -> WorldBuilder {
    World::builder().game(Game::java(1, 6, 4)).seed(404)
}

/// The same search as `worldloom locate KIND --pieces --limit 1`.
fn nearest(world: &World, kind: &str) -> Result<Place, Box<dyn std::error::Error>> {
    Ok(Locate::new(world, [kind])?.pieces(true).nearest().next().ok_or("none is near")?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = game().modify(forts).build()?;
    let fort = nearest(&world, "fort")?;
    println!("a fort of {} pieces stands at {}, {}", fort.pieces.len(), fort.x, fort.z);
    let area = ChunkArea::single(fort.chunk).grow(2);
    picture::write("structure.png", &world, area, |pos, block| pos.y >= 58 && block != Block::TALL_GRASS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locate_finds_both_kinds_with_their_children() {
        let world = game().modify(forts).build().unwrap();
        let [fort, watchtower] = ["fort", "watchtower"].map(|kind| nearest(&world, kind).unwrap().pieces);
        assert!(fort[0].id == "Keep" && fort.iter().any(|piece| piece.id == "Tower"));
        assert!((2..fort.len()).contains(&watchtower.len()));
        assert!(fort.iter().all(|one| fort.iter().filter(|other| other.bounds.intersects(one.bounds)).count() == 1));
    }

    #[test]
    fn a_fort_is_built_where_it_is_found_and_moves_nothing_else() {
        let world = game().modify(forts).build().unwrap();
        let fort = nearest(&world, "fort").unwrap();
        let area = ChunkArea::single(fort.chunk);
        let [with, without] =
            [world, game().build().unwrap()].map(|it| it.chunks(area).unwrap().collect().unwrap().remove(0));
        assert_eq!(with.block_entities.len(), without.block_entities.len() + 1);
        assert_eq!(with.block(BlockPos::new(fort.x, with.height(fort.x, fort.z) - 1, fort.z)), Block::GLOWSTONE);
        for column in (0..256).map(|at| fort.chunk.block(at % 16, 64, at / 16)) {
            let same = (0..128).all(|y| with.state(column.with_y(y)) == without.state(column.with_y(y)));
            assert_eq!(same, !fort.pieces.iter().any(|piece| piece.bounds.contains(column)), "{column}");
        }
    }
}
