//! Digests of chunks that the game itself made. Never regenerate them from this crate's output.

use md5::{Digest, Md5};
use worldloom_model::Dimension::{End, Nether, Overworld};
use worldloom_model::{ChunkPos, Dimension, Game};
use worldloom_modern_terrain::LandStage::{Carved, Noise, Surface};
use worldloom_modern_terrain::{Beards, Blueprint, LandStage, Preset, Scratch};

/// A release, a dimension, a seed, a chunk, its stage, and the first 16 digits of its [`digest`].
type RealChunk = (Game, Dimension, i64, [i32; 2], LandStage, &'static str);

#[rustfmt::skip]
const REAL_CHUNKS: &[RealChunk] = &[
    // Undecorated chunks of the saves in these repositories on GitHub.
    // Pitan76/item-alchemy
    (Game::java(1, 18, 2), Overworld, 5107950024701725110, [-14, 15], Carved, "49703ceecc99adf8"),
    // IkeVoodoo/Fabrigot
    (Game::java(1, 19, 2), Overworld, 4324880332782526941, [-21, -13], Carved, "b647376e70c93f0f"),
    // Ant2357/red-world
    (Game::java(1, 20, 1), Overworld, 4065382568930724034, [-16, 71], Carved, "7d18ad6e82cdc604"),
    // Bigfa12/MundoMinecraft
    (Game::java(1, 21, 4), End, -8947351321820134074, [61, -299], Carved, "9dc74edbb21bee79"),
    // ChorusFruuuit/SimpleTrackingCompass
    (Game::java(1, 21, 8), Overworld, 7467018091544489801, [-132, 31], Carved, "17f4a39aa6c0b258"),
    (Game::java(1, 21, 8), Nether, 7467018091544489801, [-121, 36], Carved, "f9b3dca40e06146f"),
    // forbidndestroyr/wandering-trader-alert
    (Game::java(1, 21, 11), Overworld, -2432274429557023392, [-19, 7], Carved, "c562a5e1fd5a87c5"),
    // Drwhomust/dragon-lore-mc-mod
    (Game::java(26, 1, 2), Overworld, -326036969484014282, [-1, -44], Carved, "39281e54dcc6ef93"),
    // AddmHariz/server-26.2
    (Game::java(26, 2, 0), Overworld, 3270447568912029277, [-44, -239], Carved, "13510ac3b0001408"),
    (Game::java(26, 2, 0), Nether, 3270447568912029277, [-18, 6], Carved, "aab90ebbdae74003"),
    // The game's dumps in assets/tests of Pumpkin-MC/Pumpkin: badlands, an iceberg and an iron vein.
    (Game::java(26, 2, 0), Overworld, 0, [-595, 544], Surface, "29adb83ba99cc0e2"),
    (Game::java(26, 2, 0), Overworld, 0, [-119, 183], Surface, "3478d1a74a2338f2"),
    (Game::java(26, 2, 0), Overworld, 13579, [-7, 9], Noise, "ab3bac4ad6770fff"),
];

/// The MD5 of the names of all blocks, without their properties, in y, z, x order.
fn digest(palette: &[String], states: &[u16]) -> String {
    let names: Vec<_> = palette.iter().map(|state| state.split('[').next().unwrap()).collect();
    let text: String = states.iter().map(|&state| names[usize::from(state)]).collect();
    format!("{:x}", Md5::digest(text))
}

#[test]
fn chunks_equal_those_of_the_game() {
    let mut scratch = Scratch::default();
    for &(game, dimension, seed, [x, z], stage, expected) in REAL_CHUNKS {
        let blueprint = Blueprint::new(game, dimension, &Preset::Default, None).unwrap();
        let chunk = blueprint.seeded(seed).chunk(&mut scratch, ChunkPos::new(x, z), stage, &Beards::default());
        assert_eq!(digest(blueprint.palette(), &chunk.states)[..16], *expected, "{game} {dimension} {x}, {z}");
    }
}
