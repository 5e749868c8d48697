// Whether a grid makes enough attempts in a place: the twin of `Attempts::retain`.

fn counts(seed: u64, region: vec2i) -> bool {
    let cell = bitcast<u64>(i64(region.x) * 341873128712li + i64(region.y) * 132897987541li);
    let offset = attempt(seed + cell + SALT, RANGE, false);
    let at = (region * SPACING + vec2i(offset)) * 16 + OFFSET;
    let away = vec2<i64>(at - CENTRE);
    return is_anywhere(offset)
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
