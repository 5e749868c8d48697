// Whether some cell of a place can be within bounds on the noises. A workgroup takes one seed: its threads shuffle an
// octave each, and then share out the cells. `shaders.rs` bounds the error of the `f32` sums.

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

var<workgroup> terms: array<Term, OCTAVES>;
// A place in the lattice has 24 bits after the point, and so wraps round as the lattice does.
var<workgroup> offsets: array<vec3u, OCTAVES>;
// One word to spare puts the tables in different banks.
var<workgroup> tables: array<array<u32, 65>, OCTAVES>;
var<workgroup> found: atomic<u32>;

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

fn entry(octave: u32, place: u32) -> u32 {
    return extractBits(tables[octave][place / 4u % 64u], place % 4u * 8u, 8u);
}

fn set_entry(octave: u32, place: u32, value: u32) {
    tables[octave][place / 4u] = insertBits(tables[octave][place / 4u], value, place % 4u * 8u, 8u);
}

fn seed_octave(seed: u64, octave: u32) {
    let shape = shape_of(octave);
    let start = seed ^ 0x6a09e667f3bcc909lu;
    random = vec2(scrambled(start), scrambled(start + 0x9e3779b97f4a7c15lu));
    random = fork() ^ shape.noise_name;
    let first_stack = fork();
    random = select(first_stack, fork(), shape.stack == 1u) ^ shape.name;

    terms[octave] = shape.term;
    let x = u32(next_long() >> 32u);
    let y = u32(next_long() >> 32u);
    offsets[octave] = vec3u(x, y, u32(next_long() >> 32u));
    for (var word = 0u; word < 64u; word++) {
        tables[octave][word] = 0x03020100u + word * 0x04040404u;
    }
    var least = 256u;
    for (var place = 0u; place < 256u; place++) {
        let product = u64(u32(next_long())) * u64(256u - place);
        let partner = place + u32(product >> 32u);
        let own = entry(octave, place);
        set_entry(octave, place, entry(octave, partner));
        set_entry(octave, partner, own);
        least = min(least, u32(product));
    }
    // The game may have drawn again, so the table may be wrong, and the processor must judge.
    if least < 256u {
        atomicStore(&found, 1u);
    }
}

fn slope(hash: u32, at: vec3f) -> f32 {
    let u = select(at.y, at.x, hash < 8u);
    let v = select(select(at.z, at.x, hash == 12u || hash == 14u), at.y, hash < 4u);
    return select(u, -u, (hash & 1u) != 0u) + select(v, -v, (hash & 2u) != 0u);
}

// The corners at one x and y, blended along z.
fn edge(octave: u32, row: u32, at: vec3f, fade_z: f32) -> f32 {
    let north = slope(entry(octave, row) % 16u, at);
    return north + fade_z * (slope(entry(octave, row + 1u) % 16u, at - vec3f(0.0, 0.0, 1.0)) - north);
}

fn face(octave: u32, cell: vec3u, at: vec3f, fade: vec3f) -> f32 {
    let column = entry(octave, cell.x) + cell.y;
    let low = edge(octave, entry(octave, column) + cell.z, at, fade.z);
    return low + fade.y * (edge(octave, entry(octave, column + 1u) + cell.z, at - vec3f(0.0, 1.0, 0.0), fade.z) - low);
}

// `point` is in quarts, with 16 bits after the point.
fn octave_at(octave: u32, point: vec3<i64>) -> f32 {
    let place = vec3u((bitcast<vec3<u64>>(point) * terms[octave].frequency) >> vec3u(32u)) + offsets[octave];
    let cell = place >> vec3u(24u);
    let at = vec3f(place & vec3u(0xffffffu)) / 16777216.0;
    let fade = at * at * at * (at * (at * 6.0 - 15.0) + 10.0);
    let west = face(octave, cell, at, fade);
    let east = face(octave, cell + vec3u(1u, 0u, 0u), at - vec3f(1.0, 0.0, 0.0), fade);
    return terms[octave].weight * (west + fade.x * (east - west));
}

fn within_bounds(cell: vec2i) -> bool {
    let plain = vec2<i64>(cell) * 65536li;
    var shift = vec2f(0.0);
    for (var octave = 0u; octave < SHIFT_OCTAVES; octave++) {
        shift += vec2f(octave_at(octave, vec3(plain.x, 0li, plain.y)), octave_at(octave, vec3(plain.y, plain.x, 0li)));
    }
    let point = plain + vec2<i64>(vec2i(shift * (4.0 * 65536.0)));
    var sum = 0.0;
    for (var octave = SHIFT_OCTAVES; octave < OCTAVES; octave++) {
        let term = terms[octave];
        sum = select(0.0, sum, term.bound == terms[octave - 1u].bound) + octave_at(octave, vec3(point.x, 0li, point.y));
        if !allows(term.bound, sum - term.unknown, sum + term.unknown) {
            return false;
        }
    }
    return true;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let slot = group.y * ACROSS + group.x;
    if slot >= entering.count {
        return;
    }
    let number = number_in(slot);
    if thread < OCTAVES {
        seed_octave(seed_of(number), thread);
    }
    workgroupBarrier();
    for (var cell = thread; cell < CELLS && atomicLoad(&found) == 0u; cell += THREADS) {
        if within_bounds(FIRST_CELL + vec2i(vec2u(cell % WIDTH, cell / WIDTH))) {
            atomicStore(&found, 1u);
        }
    }
    workgroupBarrier();
    if thread == 0u && atomicLoad(&found) != 0u {
        keep(number);
    }
}
