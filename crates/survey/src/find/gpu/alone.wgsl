// A stage in which each thread puts one seed to `passes`.

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    let slot = thread.y * ACROSS * THREADS + thread.x;
    if slot < entering.count {
        let number = number_in(slot);
        if passes(seed_of(number)) {
            keep(number);
        }
    }
}
