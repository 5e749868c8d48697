//! The linker's options for WebAssembly.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The stack of a native program's main thread. The default is 1 MiB.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        // Otherwise every index and address is padded to five bytes. The linker can do this only without debug information.
        println!("cargo::rustc-link-arg=--strip-debug");
        println!("cargo::rustc-link-arg=--compress-relocations");
    }
}
