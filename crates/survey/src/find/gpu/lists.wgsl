// What every stage shares. A seed is known by its number in the job, and each stage hands a list of those to the next.

// The seeds of a `SeedLattice`, which may then be scrambled.
struct Job {
    addend: u64,
    step: u64,
    is_scrambled: u32,
    low_count: u32,
    first_low: u32,
    lows: array<u64>,
}

// The first three words of a list are the size of the dispatch that reads it.
struct Entering {
    across: u32,
    rows: u32,
    deep: u32,
    count: u32,
    // How many seeds one row of that dispatch takes.
    row: u32,
    // Whether the list is all the job's numbers, which are then not stored.
    is_whole: u32,
    numbers: array<u32>,
}

struct Passing {
    across: u32,
    rows: atomic<u32>,
    deep: u32,
    count: atomic<u32>,
    row: u32,
    is_whole: u32,
    numbers: array<u32>,
}

@group(0) @binding(0) var<storage> job: Job;
@group(0) @binding(1) var<storage> entering: Entering;
@group(0) @binding(2) var<storage, read_write> passing: Passing;

fn number_in(slot: u32) -> u32 {
    if entering.is_whole != 0u {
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
    var turn = number;
    var low = 0u;
    if job.low_count > 1u {
        turn = (job.first_low + number) / job.low_count;
        low = (job.first_low + number) % job.low_count;
    }
    let plain = job.lows[low] + job.addend + u64(turn) * job.step;
    if job.is_scrambled != 0u {
        return scrambled(plain);
    }
    return plain;
}

fn keep(number: u32) {
    let slot = atomicAdd(&passing.count, 1u);
    passing.numbers[slot] = number;
    if slot % passing.row == 0u {
        atomicMax(&passing.rows, slot / passing.row + 1u);
    }
}
