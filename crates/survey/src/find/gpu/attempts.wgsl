// Whether a grid makes enough attempts in a place: the twin of `Attempts::retain`.

fn stepped(state: u64) -> u64 {
    return state * 0x5deece66dlu + 11lu;
}

// Java's `nextInt(RANGE)`, from the top 31 of a state's 48 bits.
fn below(bits: u32) -> i32 {
    if (RANGE & (RANGE - 1u)) == 0u {
        return i32(bits >> (31u - firstTrailingBit(RANGE)));
    }
    return i32(bits % RANGE);
}

fn counts(seed: u64, region: vec2i) -> bool {
    let once = stepped((seed + bitcast<u64>(i64(region.x) * 341873128712li + i64(region.y) * 132897987541li) + SALT) ^ 0x5deece66dlu);
    let bits = vec2u(u32(once >> 17u), u32(stepped(once) >> 17u)) & vec2u(0x7fffffffu);
    let at = (region * SPACING + vec2i(below(bits.x), below(bits.y))) * 16 + OFFSET;
    let away = vec2<i64>(at - CENTRE);
    // Java draws again after the very highest bits, so there the attempt may be anywhere.
    return max(bits.x, bits.y) > 0x80000000u - RANGE
        || (all(at >= FIRST_BLOCK) && all(at < END_BLOCK) && away.x * away.x + away.y * away.y <= SQUARED_RADIUS);
}

fn passes(seed: u64) -> bool {
    var inside = 0u;
    for (var z = FIRST_REGION.y; z < END_REGION.y; z++) {
        for (var x = FIRST_REGION.x; x < END_REGION.x; x++) {
            inside += u32(counts(seed, vec2i(x, z)));
        }
    }
    return inside >= COUNT;
}
