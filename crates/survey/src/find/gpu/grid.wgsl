// The attempt of one cell of a grid that Java's RNG places.

// Java draws again after the very highest bits, so there the attempt may be anywhere.
const ANYWHERE = 0xffffu;

// Java's `nextInt(range)`, or `ANYWHERE`. Bits above the 48th never affect a lower one.
fn below(state: ptr<function, u64>, range: u32) -> u32 {
    *state = *state * 0x5deece66dlu + 11lu;
    let bits = u32(*state >> 17u) & 0x7fffffffu;
    if (range & (range - 1u)) == 0u {
        return bits >> (31u - firstTrailingBit(range));
    }
    return select(bits % range, ANYWHERE, bits > 0x80000000u - range);
}

// The chunks east and south of the cell's corner. `sum` is the world's seed plus the cell's number and the salt.
fn attempt(sum: u64, range: u32, is_triangular: bool) -> vec2u {
    var state = sum ^ 0x5deece66dlu;
    let first = below(&state, range);
    let second = below(&state, range);
    if !is_triangular {
        return vec2u(first, second);
    }
    let third = below(&state, range);
    return vec2u(first + second, third + below(&state, range)) / 2u;
}

fn is_anywhere(offset: vec2u) -> bool {
    return max(offset.x, offset.y) >= ANYWHERE / 2u;
}

// 1 if an attempt may lie from `first` to `last`, and otherwise 0.
fn among(offset: vec2u, first: vec2u, last: vec2u) -> u32 {
    return u32(is_anywhere(offset) || (all(offset >= first) && all(offset <= last)));
}
