//! The page's request handlers as WebAssembly. `cargo xtask site` builds this, and `page/js/site/worker.js` calls it.
//!
//! One buffer carries a request in and its answer out. The host calls `reserve`, writes the address and then the body,
//! calls `answer`, and reads `answer_len` bytes from `answer_start`. It supplies three functions in the module
//! `worldloom`: `progress` and `panicked`, and the clock `now` that `worldloom-save` asks for.

#![cfg_attr(
    target_family = "wasm",
    expect(unsafe_code, reason = "exports and imports can be declared in no other way")
)]

#[cfg(target_family = "wasm")]
mod exports;
