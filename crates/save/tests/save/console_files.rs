//! Writing a console's formats, for tests and for the fuzzer.

use std::io::Write;

use flate2::Compression;
use flate2::write::{DeflateEncoder, ZlibEncoder};
use sha1::{Digest, Sha1};
use worldloom_model::{Compound, Tag, compound};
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

/// The PS3's packing, of a file and of a chunk: a size, and raw deflate.
pub(crate) fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(word(Endian::Big, bytes.len()).to_vec(), Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// LZX frames of one uncompressed block.
pub(crate) fn lzx(bytes: &[u8]) -> Vec<u8> {
    let block_head = 3 << 28 | (bytes.len() as u32) << 4;
    let mut head = [(block_head >> 16) as u16, block_head as u16].map(u16::to_le_bytes).concat();
    head.extend([1_u32; 3].map(u32::to_le_bytes).concat());
    let mut frames = Vec::new();
    for part in bytes.chunks(32768) {
        if part.len() < 32768 {
            frames.push(0xff);
            frames.extend((part.len() as u16).to_be_bytes());
        }
        frames.extend(((head.len() + part.len()) as u16).to_be_bytes());
        frames.append(&mut head);
        frames.extend(part);
    }
    [frames, vec![0; 5]].concat()
}

/// The Xbox 360's `savegame.dat`.
pub(crate) fn xbox_file(archive: &[u8]) -> Vec<u8> {
    let frames = lzx(archive);
    [[frames.len() + 8, 0, archive.len()].map(|size| word(Endian::Big, size)).concat(), frames].concat()
}

/// The entry of a package's directory for a file that starts in block 1.
pub(crate) fn directory(name: &str, len: usize) -> Vec<u8> {
    let mut entry = vec![0; 64];
    entry[..name.len()].copy_from_slice(name.as_bytes());
    entry[40] = name.len() as u8;
    entry[47] = 1;
    entry[52..56].copy_from_slice(&word(Endian::Big, len));
    entry
}

/// An STFS package of a directory and one file. Each table has `copies`, and only the last is filled in.
pub(crate) fn package(directory: &[u8], file: &[u8], copies: usize) -> Vec<u8> {
    let padded = |bytes: &[u8]| -> Vec<u8> { bytes.iter().copied().chain([0; 4096]).take(4096).collect() };
    let table = |entries: &[u8]| [vec![0; 4096 * (copies - 1)], padded(entries)].concat();
    let blocks: Vec<_> = [directory].into_iter().chain(file.chunks(4096)).map(padded).collect();
    let mut bytes = padded(b"CON ");
    bytes[0x340..0x344].copy_from_slice(&word(Endian::Big, 0xf00));
    bytes[0x37b] = copies as u8;
    bytes[0x37c] = 1;
    bytes[0x395..0x399].copy_from_slice(&word(Endian::Big, blocks.len()));
    for (group, blocks) in blocks.chunks(170).enumerate() {
        if group == 1 {
            bytes.extend(table(&[0x40; 4096]));
        }
        let entry = |(next, block)| [&Sha1::digest(block)[..], &word(Endian::Big, next)].concat();
        bytes.extend(table(&(170 * group + 1..).zip(blocks).flat_map(entry).collect::<Vec<_>>()));
        bytes.extend(blocks.concat());
    }
    bytes
}

/// A split save's file for `region`.
pub(crate) fn quarter(region: &[u8]) -> Vec<u8> {
    let code = |run: &[u8]| match (run[0], run.len()) {
        (0, len @ 256..) => [[0, 0], (len as u16 - 256).to_be_bytes()].concat(),
        (0, len) => vec![0, len as u8],
        _ => run.to_vec(),
    };
    let runs = region.chunk_by(|a, b| *a == 0 && *b == 0).flat_map(|run| run.chunks(65535));
    word(Endian::Little, region.len()).into_iter().chain(runs.flat_map(code)).collect()
}

/// A split save's `entities.dat`, with a pig in each of these chunks.
pub(crate) fn entity_file(chunks: &[[i32; 2]]) -> Vec<u8> {
    let pig = compound! { "id" => "Pig", "CustomName" => "Trüffel 🐖", "Pos" => vec![Tag::Double(4.0); 3] };
    let record = nbt::write(&compound! { "Entities" => vec![Tag::from(pig)] });
    let records = chunks.iter().flat_map(|pos| [&pos.map(i32::to_be_bytes).concat()[..], &record].concat());
    word(Endian::Big, chunks.len()).into_iter().chain(records).collect()
}

/// A late console's record of a nameless start in chunk (5, -2), with two pieces.
pub(crate) fn start() -> Vec<u8> {
    let numbers = |numbers: &[i32]| -> Vec<u8> { numbers.iter().flat_map(|number| number.to_be_bytes()).collect() };
    let piece =
        |id: &[u8], own: &[u8]| [&[0, id.len() as u8], id, &numbers(&[80, 64, -32, 84, 70, -28, 2, 1]), own].concat();
    let head = [&[0, 0, 0, 3, 0, 0][..], &numbers(&[5, -2, 80, 64, -32, 95, 70, -17, 2])].concat();
    [head, piece(b"SHStart", &[0, 0, 0, 3, 1]), piece(b"SH5C", &[0; 40])].concat()
}

/// A structure file with one `start`.
pub(crate) fn structure_file(start: Vec<u8>) -> Vec<u8> {
    nbt::write(&compound! { "data" => compound! { "Features" => compound! { "[5,-2]" => start } } })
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
    let mut bytes = version.to_be_bytes().to_vec();
    bytes.extend((version == 13).then_some([4, 0]).into_iter().flatten());
    bytes.extend([&1_i32.to_be_bytes()[..], &[0; 4], &77_i64.to_be_bytes()].concat());
    bytes.extend((version >= 9).then_some(5_i64.to_be_bytes()).into_iter().flatten());
    bytes.extend(if version >= 12 { sections() } else { halves() });
    // Sky light is full, and block light is none.
    bytes.extend([129, 129, 128, 128].into_iter().flat_map(uniform_half));
    bytes.extend([4; 256].into_iter().chain([0, 2]).chain([6; 256]));
    let sign = compound! { "id" => "Sign", "x" => 16, "y" => 4, "z" => 0, "Text1" => "Home" };
    bytes.extend(nbt::write(&compound! { "TileEntities" => vec![Tag::from(sign)] }));
    bytes
}

fn uniform_half(plane_number: u8) -> Vec<u8> {
    [&[0; 4][..], &[plane_number; 128]].concat()
}

/// The blocks of versions 12 and 13, in the second section. Its lowest cells along y are: all granite; 2 bits of
/// index in two layers; and plain words.
fn sections() -> Vec<u8> {
    const WATER: u16 = 8 << 4;
    const WATERLOGGED_KELP: u16 = 1 << 15 | 258 << 4 | 5;
    let words = |words: &[u16]| -> Vec<u8> { words.iter().flat_map(|word| word.to_le_bytes()).collect() };
    let mut section = words(&[1 << 4 | 1, 0x5000, 0xe000 | 10]);
    section.resize(128, 0);
    section.extend(words(&[0, WATER, WATERLOGGED_KELP, 0xffff]));
    // The second block has index 2 in the first layer, and index 1 in the second.
    section.extend([0, 0x40, 0x40, 0].into_iter().flat_map(|first: u8| u64::from(first).to_le_bytes()));
    section.extend(words(&[0, 0, 20 << 4]));
    section.resize(512, 0);
    [&[0, 2][..], &[0; 32], &[0, 2], &[0; 14], &section].concat()
}

/// The blocks of versions 8 to 11.
fn halves() -> Vec<u8> {
    let mut bytes = Vec::new();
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
    // Data has one plane, at y 0, with a 3 at x 0 and z 1.
    [&bytes[..], &[0, 0, 0, 1, 0], &[128; 127], &[0x30], &[0; 127], &uniform_half(128)].concat()
}

/// A region whose only chunk is (1, 0), with its last sector cut short.
pub(crate) fn region(endian: Endian, packed: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; 8192];
    bytes[4..8].copy_from_slice(&word(endian, 2 << 8 | (packed.len() + 8).div_ceil(4096)));
    [&bytes[..], &word(endian, 1 << 31 | packed.len()), &word(endian, 0), packed].concat()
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
