// A stage in which each thread puts one seed to `passes`.

var<private> thread_number: u32;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) in_group: u32) {
    thread_number = in_group;
    let slot = thread.y * ACROSS * THREADS + thread.x;
    if slot < entering.count {
        let number = number_in(slot);
        if passes(seed_of(number)) {
            keep(number);
        }
    }
}
