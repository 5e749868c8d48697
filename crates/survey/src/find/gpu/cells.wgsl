// Whether some cell of a place can be within bounds on the noises. A workgroup takes one seed: its threads shuffle an
// octave each, and then share out the cells.

var<workgroup> octaves: array<Octave, OCTAVES>;
var<workgroup> found: atomic<u32>;

fn within_bounds(cell: vec2i) -> bool {
    let plain = vec2<i64>(cell) * 65536li;
    var shift = vec2f(0.0);
    for (var octave = 0u; octave < SHIFT_OCTAVES; octave++) {
        let own = octaves[octave];
        shift += vec2f(octave_at(own, vec3(plain.x, 0li, plain.y)), octave_at(own, vec3(plain.y, plain.x, 0li)));
    }
    let point = plain + vec2<i64>(vec2i(shift * (4.0 * 65536.0)));
    var sum = 0.0;
    for (var octave = SHIFT_OCTAVES; octave < OCTAVES; octave++) {
        let term = octaves[octave].term;
        sum = select(0.0, sum, term.bound == octaves[octave - 1u].term.bound);
        sum += octave_at(octaves[octave], vec3(point.x, 0li, point.y));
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
    if thread == 0u {
        atomicStore(&found, 0u);
    }
    workgroupBarrier();
    if thread < OCTAVES {
        octaves[thread] = seed_octave(seed_of(number), shape_of(thread), thread);
        atomicOr(&found, u32(!octaves[thread].is_sure));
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
