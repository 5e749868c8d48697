// One octave of a climate's noise, in `f32`. `climate.rs` bounds the error, and lays the tables out.

struct Shape {
    noise_name: vec2<u64>,
    name: vec2<u64>,
    stack: u32,
    term: Term,
}

struct Term {
    // With 40 bits after the point.
    frequency: u64,
    weight: f32,
    // The most that the noise can differ from its sum up to here.
    unknown: f32,
    bound: u32,
}

struct Octave {
    table: u32,
    // A place in the lattice has 24 bits after the point, and so wraps round as the lattice does.
    offset: vec3u,
    // False if the game may have drawn again, so that the table may be wrong and the processor must judge.
    is_sure: bool,
    term: Term,
}

// Four entries to a word.
var<workgroup> tables: array<u32, TABLE_WORDS>;
var<private> random: vec2<u64>;

fn rotated(bits: u64, by: u32) -> u64 {
    return (bits << by) | (bits >> (64u - by));
}

fn next_long() -> u64 {
    let output = rotated(random.x + random.y, 17u) + random.x;
    let both = random.x ^ random.y;
    random = vec2(rotated(random.x, 49u) ^ both ^ (both << 21u), rotated(both, 28u));
    return output;
}

fn fork() -> vec2<u64> {
    let low = next_long();
    return vec2(low, next_long());
}

fn word_of(table: u32, place: u32) -> u32 {
    return table * TABLE_STRIDE + place / 4u % 64u * WORD_STRIDE;
}

fn entry(table: u32, place: u32) -> u32 {
    return extractBits(tables[word_of(table, place)], place % 4u * 8u, 8u);
}

fn set_entry(table: u32, place: u32, value: u32) {
    tables[word_of(table, place)] = insertBits(tables[word_of(table, place)], value, place % 4u * 8u, 8u);
}

fn seed_octave(seed: u64, shape: Shape, table: u32) -> Octave {
    let start = seed ^ 0x6a09e667f3bcc909lu;
    random = vec2(scrambled(start), scrambled(start + 0x9e3779b97f4a7c15lu));
    random = fork() ^ shape.noise_name;
    let first_stack = fork();
    random = select(first_stack, fork(), shape.stack == 1u) ^ shape.name;

    let x = u32(next_long() >> 32u);
    let y = u32(next_long() >> 32u);
    let offset = vec3u(x, y, u32(next_long() >> 32u));
    for (var word = 0u; word < 64u; word++) {
        tables[word_of(table, 4u * word)] = 0x03020100u + word * 0x04040404u;
    }
    var least = 256u;
    for (var place = 0u; place < 256u; place++) {
        let product = u64(u32(next_long())) * u64(256u - place);
        let partner = place + u32(product >> 32u);
        let own = entry(table, place);
        set_entry(table, place, entry(table, partner));
        set_entry(table, partner, own);
        least = min(least, u32(product));
    }
    return Octave(table, offset, least >= 256u, shape.term);
}

fn slope(hash: u32, at: vec3f) -> f32 {
    let u = select(at.y, at.x, hash < 8u);
    let v = select(select(at.z, at.x, hash == 12u || hash == 14u), at.y, hash < 4u);
    return select(u, -u, (hash & 1u) != 0u) + select(v, -v, (hash & 2u) != 0u);
}

// The corners at one x and y, blended along z.
fn edge(table: u32, row: u32, at: vec3f, fade_z: f32) -> f32 {
    let north = slope(entry(table, row) % 16u, at);
    return north + fade_z * (slope(entry(table, row + 1u) % 16u, at - vec3f(0.0, 0.0, 1.0)) - north);
}

fn face(table: u32, cell: vec3u, at: vec3f, fade: vec3f) -> f32 {
    let column = entry(table, cell.x) + cell.y;
    let low = edge(table, entry(table, column) + cell.z, at, fade.z);
    return low + fade.y * (edge(table, entry(table, column + 1u) + cell.z, at - vec3f(0.0, 1.0, 0.0), fade.z) - low);
}

// `point` is in quarts, with 16 bits after the point.
fn octave_at(octave: Octave, point: vec3<i64>) -> f32 {
    let place = vec3u((bitcast<vec3<u64>>(point) * octave.term.frequency) >> vec3u(32u)) + octave.offset;
    let cell = place >> vec3u(24u);
    let at = vec3f(place & vec3u(0xffffffu)) / 16777216.0;
    let fade = at * at * at * (at * (at * 6.0 - 15.0) + 10.0);
    let west = face(octave.table, cell, at, fade);
    let east = face(octave.table, cell + vec3u(1u, 0u, 0u), at - vec3f(1.0, 0.0, 0.0), fade);
    return octave.term.weight * (west + fade.x * (east - west));
}
