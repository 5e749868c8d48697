// The rules of the stock layers from the first island to the biomes, each for one cell. `wgsl.rs` strings them together.

// States are kept times the multiplier, as `Scaled` explains.
var<private> addend: u64;
var<private> start: u64;
var<private> state: u64;

fn mixed(before: u64, plus: u64) -> u64 {
    return before * (before + INCREMENT) + plus;
}

fn seed_layer(seed: u64, salt: u64) {
    addend = mixed(mixed(mixed(seed * MULTIPLIER, salt), salt), salt);
    start = mixed(addend, 0lu);
}

fn seed_cell(at: vec2i) {
    let x = bitcast<u64>(i64(at.x)) * MULTIPLIER;
    let z = bitcast<u64>(i64(at.y)) * MULTIPLIER;
    state = mixed(mixed(mixed(start + x, z), x), z);
}

// The signed top 40 bits modulo `bound`, in two steps of 32 bits, as graphics cards are slow to divide 64.
fn below(bound: u32) -> u32 {
    let bits = state * INVERSE_OF_MULTIPLIER;
    state = mixed(state, addend);
    let high = (u32(bits >> 32u) ^ 0x80000000u) % bound + bound - 0x80000000u % bound;
    return (high * 256u + (u32(bits) >> 24u)) % bound;
}

// `cells` holds two maps, four cells to a word, in which the layers take turns. Where `SHARERS` threads have it in
// common, their words alternate, so that each thread keeps to one bank.
fn word_of(place: u32) -> u32 {
    return place / 4u * SHARERS + thread_number % SHARERS;
}

// The parent's first x and z, its width, and where it starts in `cells`.
var<private> parent: vec4i;

fn read(at: vec2i) -> u32 {
    let place = u32(parent.w + (at.y - parent.y) * parent.z + at.x - parent.x);
    return extractBits(cells[word_of(place)], place % 4u * 8u, 8u);
}

fn write(place: u32, cell: u32) {
    cells[word_of(place)] = insertBits(cells[word_of(place)], cell, place % 4u * 8u, 8u);
}

fn sides(at: vec2i) -> vec4u {
    return vec4u(read(at + vec2i(0, -1)), read(at + vec2i(1, 0)), read(at + vec2i(-1, 0)), read(at + vec2i(0, 1)));
}

fn corners(at: vec2i) -> vec4u {
    return vec4u(read(at + vec2i(-1, -1)), read(at + vec2i(1, -1)), read(at + vec2i(-1, 1)), read(at + vec2i(1, 1)));
}

fn island(at: vec2i) -> u32 {
    return u32(below(10u) == 0u || all(at == vec2i(0)));
}

fn zoom(at: vec2i, fuzzy: bool) -> u32 {
    let near = at >> vec2u(1u);
    let far = (at + 1) >> vec2u(1u);
    let four = vec4u(read(near), read(vec2i(far.x, near.y)), read(vec2i(near.x, far.y)), read(far));
    seed_cell(near * 2);
    let south = four[below(2u) * 2u];
    let east = four[below(2u)];
    let drawn = four[below(4u)];
    if near.x == far.x {
        return south;
    }
    if near.y == far.y {
        return east;
    }
    // How many of the others each equals. The sum is 0 for four kinds and 4 for two pairs, which are ties.
    let equals = vec4u(four == four.yzwx) + vec4u(four == four.zwxy) + vec4u(four == four.wxyz);
    let sum = equals.x + equals.y + equals.z + equals.w;
    let commonest = select(select(four.z, four.y, equals.y > 0u), four.x, equals.x > 0u);
    return select(commonest, drawn, fuzzy || sum == 0u || sum == 4u);
}

fn add_plains(at: vec2i) -> u32 {
    let centre = read(at);
    if centre > 1u || all(corners(at) == vec4u(centre)) {
        return centre;
    }
    if centre == 0u {
        return u32(below(3u) == 2u);
    }
    return u32(below(5u) != 4u);
}

fn consider(corner: u32, chosen: ptr<function, u32>, seen: ptr<function, u32>) {
    if corner != 0u {
        *seen += 1u;
        // A draw below 12 tells each smaller one, and its bound is a constant.
        *chosen = select(*chosen, corner, below(12u) % *seen == 0u);
    }
}

fn add_island(at: vec2i, spared: u32, remains: u32) -> u32 {
    let around = corners(at);
    var land = read(at);
    var sinks = false;
    if land != 0u {
        sinks = any(around == vec4u(0u)) && below(5u) == 0u;
    } else {
        var seen = 0u;
        consider(around.x, &land, &seen);
        consider(around.y, &land, &seen);
        consider(around.z, &land, &seen);
        consider(around.w, &land, &seen);
        sinks = below(3u) != 0u;
    }
    return select(land, select(0u, remains, land == spared), sinks);
}

fn in_open_ocean(at: vec2i, around: vec4u, one_in: u32, becomes: u32) -> u32 {
    let centre = read(at);
    return select(centre, becomes, centre == 0u && all(around == vec4u(0u)) && below(one_in) == 0u);
}

fn add_snow(at: vec2i) -> u32 {
    return select(select(1u, 12u, below(5u) == 0u), 0u, read(at) == 0u);
}

fn add_climate(at: vec2i) -> u32 {
    let drawn = below(6u);
    return select(select(1u, 4u - drawn, drawn < 2u), 0u, read(at) == 0u);
}

fn climate_edge(at: vec2i, climate: u32, beside: vec2u, becomes: u32) -> u32 {
    let centre = read(at);
    let around = sides(at);
    return select(centre, becomes, centre == climate && (any(around == beside.xxxx) || any(around == beside.yyyy)));
}

fn add_special(at: vec2i) -> u32 {
    let centre = read(at);
    if below(13u) == 0u && centre >= 1u && centre <= 4u {
        return 196u + 4u * below(15u) + centre % 4u;
    }
    return centre;
}
