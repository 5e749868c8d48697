// What every stage shares. A seed is known by its number in the job, and each stage hands a list of those to the next.

struct Job {
    // 0 for `first + n * step`, 1 for the same scrambled, and 2 for the list.
    kind: u64,
    first: u64,
    step: u64,
    listed: array<u64>,
}

// The first three words of a list are the size of the dispatch that reads it.
struct Entering {
    across: u32,
    rows: u32,
    deep: u32,
    count: u32,
    numbers: array<u32>,
}

struct Passing {
    across: u32,
    rows: atomic<u32>,
    deep: u32,
    count: atomic<u32>,
    numbers: array<u32>,
}

@group(0) @binding(0) var<storage> job: Job;
@group(0) @binding(1) var<storage> entering: Entering;
@group(0) @binding(2) var<storage, read_write> passing: Passing;

fn number_in(slot: u32) -> u32 {
    if IS_FIRST {
        return slot;
    }
    return entering.numbers[slot];
}

// The last step of SplitMix64.
fn scrambled(plain: u64) -> u64 {
    let once = (plain ^ (plain >> 30u)) * 0xbf58476d1ce4e5b9lu;
    let twice = (once ^ (once >> 27u)) * 0x94d049bb133111eblu;
    return twice ^ (twice >> 31u);
}

fn seed_of(number: u32) -> u64 {
    if job.kind == 2lu {
        return job.listed[number];
    }
    let stepped = job.first + u64(number) * job.step;
    return select(stepped, scrambled(stepped), job.kind == 1lu);
}

fn keep(number: u32) {
    let slot = atomicAdd(&passing.count, 1u);
    passing.numbers[slot] = number;
    if slot % NEXT_ROW == 0u {
        atomicMax(&passing.rows, slot / NEXT_ROW + 1u);
    }
}
