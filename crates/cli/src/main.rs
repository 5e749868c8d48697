//! The `worldloom` program.

fn main() -> std::process::ExitCode {
    worldloom::run_with(worldloom_world::World::builder())
}
