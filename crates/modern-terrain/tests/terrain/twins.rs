//! The fast path against the plain twin, with every instruction set.

use worldloom_model::{Area, BlockPos, BoundingBox, ChunkArea, ChunkPos, Dimension, Game, Height, Scale};
use worldloom_modern_terrain::{
    Adaptation, Beards, Blueprint, Heightmap, LandStage, Matter, Piece, Preset, Scratch, Terrain, TerrainChunk,
};
use worldloom_noise::simd::Isa;

pub(crate) const NEWEST: Game = Game::java(26, 2, 0);

/// The y of the top solid block of a column, that block, and the depth of the fluid over it.
pub(crate) fn top(blueprint: &Blueprint, chunk: &TerrainChunk, [x, z]: [i32; 2]) -> (i16, u16, u16) {
    let column: Vec<_> = chunk.states[(x & 15 | (z & 15) << 4) as usize..].iter().copied().step_by(256).collect();
    let end = |matter| column.iter().rposition(|&it| blueprint.matter(it) == matter).map_or(0, |it| it + 1);
    let ground = end(Matter::Solid);
    let block = ground.checked_sub(1).map_or(0, |it| column[it]);
    ((chunk.range.min_y + ground as i32 - 1) as i16, block, end(Matter::Fluid).saturating_sub(ground) as u16)
}

/// Checks the heights and tops of some chunks against those chunks.
pub(crate) fn check_tops(blueprint: &Blueprint, terrain: &Terrain, chunks: ChunkArea, scale: Scale, case: &str) {
    let mut scratch = Scratch::default();
    let area = chunks.blocks().coarsen(scale.blocks());
    let heights = terrain.heights(&mut scratch, scale, area);
    let tops = terrain.tops(&mut scratch, scale, area);
    let mut last: Option<TerrainChunk> = None;
    for tile in area.tiles((16 / scale.blocks()).max(1), (16 / scale.blocks()).max(1)) {
        for cell in tile.tiles(1, 1) {
            let column @ [x, z] = terrain.column_of_cell(scale, cell.x, cell.z);
            let pos = ChunkPos::new(x >> 4, z >> 4);
            last.take_if(|chunk| chunk.pos != pos);
            let chunk =
                last.get_or_insert_with(|| terrain.chunk(&mut scratch, pos, LandStage::Surface, &Beards::default()));
            let place = area.index(cell.x, cell.z).unwrap();
            let found = tops[place];
            assert_eq!(
                (found.y, found.block, found.fluid_depth),
                top(blueprint, chunk, column),
                "{case} at {column:?}"
            );
            assert_eq!(heights[place], found.y, "{case} at {column:?}");
        }
    }
}

/// Checks every kind of question about one chunk. `scratch` may have been used for any other world.
pub(crate) fn check(
    blueprint: &Blueprint,
    seed: i64,
    pos: ChunkPos,
    beards: &Beards,
    scratch: &mut Scratch,
    case: &str,
) {
    let answers = |terrain: &Terrain, scratch: &mut Scratch| {
        let columns = [[0, 0], [5, 14], [12, 3]].map(|[x, z]| {
            let BlockPos { x, z, .. } = pos.block(x, 0, z);
            let heights =
                [Heightmap::WorldSurface, Heightmap::OceanFloor].map(|it| terrain.first_free_y(scratch, x, z, it));
            (terrain.noise_column(scratch, x, z), heights, terrain.climate(scratch, [x >> 2, 5, z >> 2]))
        });
        let area = Area::new(pos.x * 4, pos.z * 4, 3, 2);
        (columns, terrain.biomes(scratch, Scale::Quart, area, Height::At(20)))
    };
    let plain = blueprint.seeded_with(seed, Isa::Scalar);
    let chunk = plain.chunk(scratch, pos, LandStage::Carved, beards);
    let expected = answers(&plain, scratch);
    for isa in Isa::available().into_iter().skip(1) {
        let case = format!("{case}, seed {seed}, {pos:?}, {}", isa.name());
        let fast = blueprint.seeded_with(seed, isa);
        let mut fresh = Scratch::default();
        // A neighbour leaves its corners and aquifers in the caches.
        fast.chunk(scratch, pos.offset(-1, 0), LandStage::Carved, &Beards::default());
        for scratch in [&mut *scratch, &mut fresh] {
            let found = fast.chunk(scratch, pos, LandStage::Carved, beards);
            let first = found.states.iter().zip(&chunk.states).enumerate().find(|(_, (a, b))| a != b);
            assert_eq!(first, None, "{case}");
            assert!(found == chunk, "{case}: the biomes or the carving mask differ");
            assert_eq!(answers(&fast, scratch), expected, "{case}");
        }
    }
    check_tops(blueprint, &blueprint.seeded(seed), ChunkArea::single(pos), Scale::Block, case);
}

#[test]
fn stock_chunks_and_columns_equal_the_plain_ones() {
    use Dimension::{End, Nether, Overworld};
    let mut scratch = Scratch::default();
    for (game, dimension, preset, seed, [x, z]) in [
        (NEWEST, Overworld, Preset::Default, 0, [-595, 544]),
        (NEWEST, Overworld, Preset::Default, 0, [-119, 183]),
        (NEWEST, Overworld, Preset::Default, 13579, [-7, 9]),
        (NEWEST, Overworld, Preset::Amplified, 3, [1_874_990, -1_874_990]),
        (Game::java(26, 3, 0), Overworld, Preset::SingleBiome("eroded_badlands".into()), 4, [9, 2]),
        (Game::java(1, 20, 1), Overworld, Preset::LargeBiomes, 5, [-300, 77]),
        (Game::java(1, 18, 2), Overworld, Preset::Amplified, 6, [40, 40]),
        (Game::java(1, 18, 2), Overworld, Preset::SingleBiome("basalt_deltas".into()), 6, [0, 0]),
        (NEWEST, Nether, Preset::Default, 7, [3, -4]),
        (Game::java(1, 18, 2), Nether, Preset::Default, 8, [-1, 0]),
        (NEWEST, End, Preset::Default, 9, [2, 1]),
        (Game::java(1, 18, 2), End, Preset::Default, 9, [-90, 31]),
        // The first ring of void begins here.
        (Game::java(1, 21, 4), End, Preset::Default, 9, [23_170, 0]),
    ] {
        let blueprint = Blueprint::new(game, dimension, &preset, None).unwrap();
        check(
            &blueprint,
            seed,
            ChunkPos::new(x, z),
            &Beards::default(),
            &mut scratch,
            &format!("{game} {dimension} {preset:?}"),
        );
    }
}

#[test]
fn every_kind_of_beard_bends_the_land_as_in_the_plain_twin() {
    let piece = |adaptation, corners| Piece {
        bounds: BoundingBox::from_array(corners),
        adaptation: Some(adaptation),
        ground_level_delta: 1,
        junctions: vec![BlockPos::new(corners[0], corners[1] + 1, corners[5])],
    };
    let pieces = [
        piece(Adaptation::BeardThin, [2, 150, 3, 9, 156, 8]),
        piece(Adaptation::BeardBox, [12, -20, -4, 30, -5, 6]),
        piece(Adaptation::Bury, [-6, 110, 10, 1, 114, 19]),
        piece(Adaptation::Encapsulate, [4, 30, 20, 11, 38, 25]),
    ];
    let pos = ChunkPos::new(0, 0);
    let blueprint = Blueprint::new(NEWEST, Dimension::Overworld, &Preset::Default, None).unwrap();
    let beards = Beards::new(pos, &pieces);
    let mut scratch = Scratch::default();
    check(&blueprint, 1, pos, &beards, &mut scratch, "beards");
    let chunk = blueprint.seeded(1).chunk(&mut scratch, pos, LandStage::Noise, &beards);
    let at = |x: usize, y: i32, z: usize| blueprint.matter(chunk.states[x + 16 * z + 256 * (y + 64) as usize]);
    assert_eq!([at(5, 150, 5), at(5, 152, 5), at(0, 111, 12)], [Matter::Solid, Matter::Air, Matter::Solid]);
    assert_ne!(at(14, -12, 2), Matter::Solid);
}

#[test]
fn heights_at_every_scale_are_those_of_whole_chunks() {
    for (preset, seed, area, scale) in [
        (Preset::Default, 0, ChunkArea::new(-122, 180, 6, 6), Scale::Quart),
        (Preset::Default, 0, ChunkArea::new(-597, 542, 3, 3), Scale::Block),
        (Preset::Default, 2, ChunkArea::new(-20, 10, 9, 7), Scale::Chunk),
        (Preset::Default, 3, ChunkArea::new(-96, -96, 192, 192), Scale::Coarsest),
        (Preset::Amplified, 4, ChunkArea::new(0, 0, 32, 32), Scale::Coarse),
        (Preset::SingleBiome("jagged_peaks".into()), 5, ChunkArea::new(7, 7, 3, 3), Scale::Block),
        (Preset::SingleBiome("mangrove_swamp".into()), 6, ChunkArea::new(0, 0, 24, 24), Scale::Coarse),
    ] {
        let blueprint = Blueprint::new(NEWEST, Dimension::Overworld, &preset, None).unwrap();
        check_tops(&blueprint, &blueprint.seeded(seed), area, scale, &format!("{preset:?} {seed}"));
    }
}
