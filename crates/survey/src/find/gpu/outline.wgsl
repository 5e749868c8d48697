// Whether one noise can be within its bound anywhere in a small place, going by its widest octaves at the place's
// corners. A thread takes one seed, and shuffles an octave only if those before it have not ruled the seed out.

fn at_corner(octave: Octave, x: i32, z: i32) -> f32 {
    return octave_at(octave, vec3(i64(x), 0li, i64(z)) * 65536li);
}

fn passes(seed: u64) -> bool {
    var sums = vec4f(0.0);
    for (var number = 0u; number < OCTAVES; number++) {
        let octave = seed_octave(seed, shape_of(number), thread_number);
        if !octave.is_sure {
            return true;
        }
        let north = vec2f(at_corner(octave, FIRST.x, FIRST.y), at_corner(octave, LAST.x, FIRST.y));
        sums += vec4f(north, at_corner(octave, FIRST.x, LAST.y), at_corner(octave, LAST.x, LAST.y));
        let lowest = min(min(sums.x, sums.y), min(sums.z, sums.w)) - octave.term.unknown;
        let highest = max(max(sums.x, sums.y), max(sums.z, sums.w)) + octave.term.unknown;
        if !allows(octave.term.bound, lowest, highest) {
            return false;
        }
    }
    return true;
}
