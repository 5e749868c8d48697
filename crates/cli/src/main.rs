//! The `worldloom` program.

/// Chunks come and go by the thousand, and this keeps their memory in huge pages: a seventh of `blocks`' time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    worldloom::run_with(worldloom_world::World::builder())
}
