//! The addresses of the page's requests, and the files that are dropped on it.
#![no_main]

use worldloom_api::{Api, Request};
use worldloom_fuzz::text_from;
use worldloom_world::World;

/// Only routes whose work is small at any size.
const SAMPLES: [&str; 8] = [
    "world?game=console-tu54&seed=Glacier&platform=ps4&size=large&dimension=nether",
    "world?game=java-1.12&seed=-5&type=single-biome&single-biome=desert&structures=false&files=a@java-1.2",
    "biomes?game=java-1.16&seed=1&scale=16&area=-29999000,29999000,64,48",
    "thumbnail?game=bedrock-1.21&seed=7&dimension=end&y=-20&area=0,0,8,8",
    "climate/at?game=java-1.21&point=0,0.03,-0.09,0,0,0.03",
    "save/advice?game=beta-1.7.3&seed=3&anvil=true",
    "file?id=a&name=level.dat",
    "file?id=a&name=pack.toml",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, input)) = input.split_first() else { return };
    let (route, values) = SAMPLES[usize::from(choice & 7)].split_once('?').expect("each sample has values");
    let is_file = route == "file";
    let mut request = Request::new(&format!("{route}?{}", text_from(values, if is_file { &[] } else { input })));
    request.body = input.to_vec();
    _ = Api::new(World::builder()).answer(request).map(|answer| answer.into_bytes());
});
