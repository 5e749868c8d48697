//! The `worldloom` program.

fn main() -> std::process::ExitCode {
    // Once glibc has seen a block this large freed, it stops handing each band's memory back to the kernel, only to
    // fault it in again for the next. That saves a tenth of `blocks`' time.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
    worldloom::run_with(worldloom_world::World::builder())
}
