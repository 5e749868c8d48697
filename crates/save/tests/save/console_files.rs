//! Writing a console's formats, for tests and for the fuzzer.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use worldloom_model::{Compound, compound};
use worldloom_save::nbt::{self, Endian};

fn word(endian: Endian, value: usize) -> [u8; 4] {
    if endian == Endian::Big { (value as u32).to_be_bytes() } else { (value as u32).to_le_bytes() }
}

fn short(endian: Endian, value: u16) -> [u8; 2] {
    if endian == Endian::Big { value.to_be_bytes() } else { value.to_le_bytes() }
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn zero_runs(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes.chunk_by(|a, b| *a == 0 && *b == 0).flat_map(|run| run.chunks(255));
    runs.flat_map(|run| if run[0] == 0 { vec![0, run.len() as u8] } else { run.to_vec() }).collect()
}

/// A chunk's run-length coding.
pub(crate) fn runs(bytes: &[u8]) -> Vec<u8> {
    let code = |run: &[u8]| match (run[0], run.len() - 1) {
        (value, more @ 3..) => vec![0xff, more as u8, value],
        (0xff, more) => vec![0xff, more as u8],
        _ => run.to_vec(),
    };
    bytes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(256)).flat_map(code).collect()
}

pub(crate) fn level(more: Compound) -> Vec<u8> {
    let mut data = compound! { "RandomSeed" => 404_i64, "XZSize" => 54, "version" => 19132, "LevelName" => "Couch" };
    data.extend(more);
    nbt::write(&compound! { "Data" => data })
}

/// Chunk (1, 0). Its lowest cells along y are: all stone; 1, 2 and 4 bits of index; and plain ids.
pub(crate) fn chunk(version: u16) -> Vec<u8> {
    let mut bytes = [&version.to_be_bytes()[..], &1_i32.to_be_bytes(), &[0; 4], &77_i64.to_be_bytes()].concat();
    bytes.extend((version >= 9).then_some(5_i64.to_be_bytes()).into_iter().flatten());
    let (mut cells, mut data) = (vec![0x0007_u16; 512], Vec::new());
    cells[0] = 0x0107;
    for (cell, bits) in [(1, 1), (2, 2), (3, 4), (4, 8)] {
        data.resize(data.len().next_multiple_of(4), 0);
        cells[cell] = (data.len() as u16) << 1 | (cell as u16 - 1);
        // Only the second block, which is the one above the corner, differs from the rest.
        let mut indices = vec![0; 8 * bits];
        indices[bits / 8] = if bits == 8 { 15 } else { 1 << bits };
        data.extend((0..(1 << bits) % 256).map(|index| if index == 1 { 10 + cell as u8 } else { 0 }).chain(indices));
    }
    for (cells, data) in [(cells, data), (vec![0x0007; 512], Vec::new())] {
        bytes.extend((1024 + data.len() as u32).to_be_bytes());
        bytes.extend(cells.into_iter().flat_map(u16::to_le_bytes).chain(data));
    }
    // Data has one plane, at y 0, with a 3 at x 0 and z 1. Sky light is full, and block light is none.
    let mut one_plane = [&[0, 0, 0, 1, 0][..], &[128; 127], &[0x30], &[0; 127]].concat();
    one_plane.extend([128, 129, 129, 128, 128].into_iter().flat_map(|all| [&[0; 4][..], &[all; 128]].concat()));
    bytes.extend(one_plane);
    bytes.extend([4; 256].into_iter().chain([0, 2]).chain([6; 256]));
    let sign = compound! { "id" => "Sign", "x" => 16, "y" => 4, "z" => 0, "Text1" => "Home" };
    bytes.extend(nbt::write(&compound! { "TileEntities" => vec![worldloom_model::Tag::from(sign)] }));
    bytes
}

/// A region whose only chunk is (1, 0), with its last sector cut short.
pub(crate) fn region(endian: Endian, coded: &[u8]) -> Vec<u8> {
    let packed = zlib(coded);
    let mut bytes = vec![0; 8192];
    bytes[4..8].copy_from_slice(&word(endian, 2 << 8 | (packed.len() + 8).div_ceil(4096)));
    [&bytes[..], &word(endian, 1 << 31 | packed.len()), &word(endian, 0), &packed].concat()
}

pub(crate) fn archive(endian: Endian, files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let (mut bodies, mut table) = (Vec::<u8>::new(), Vec::new());
    for (name, body) in files {
        table.extend(name.encode_utf16().chain([0; 64]).take(64).flat_map(|unit| short(endian, unit)));
        table.extend([word(endian, body.len()), word(endian, 12 + bodies.len()), [0; 4], [0; 4]].concat());
        bodies.extend(body);
    }
    let versions = [short(endian, 8); 2].concat();
    [&word(endian, 12 + bodies.len())[..], &word(endian, files.len()), &versions, &bodies, &table].concat()
}

pub(crate) fn wrapped(endian: Endian, archive: &[u8], pack: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    [&[0; 4], &word(endian, archive.len())[..], &pack(archive)].concat()
}
