//! The functions that JavaScript calls, and those that it supplies.

use std::cell::RefCell;
use std::sync::LazyLock;

use worldloom_api::{Api, Request};
use worldloom_world::World;

#[link(wasm_import_module = "worldloom")]
unsafe extern "C" {
    /// Hears how much of the request is done, from 0 to 1.
    safe fn progress(share: f64);
    /// Hears the message of a panic, after which the instance must not be used.
    safe fn panicked(start: *const u8, len: usize);
}

static API: LazyLock<Api> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    Api::new(World::builder())
});

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `len` bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(len: usize) -> *mut u8 {
    BUFFER.set(vec![0; len]);
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Replaces the request, whose first `address_len` bytes are its address, with its answer, and gives the status.
#[unsafe(no_mangle)]
extern "C" fn answer(address_len: usize, salt: u32) -> u32 {
    let mut bytes = BUFFER.take();
    let mut request = Request::new(&String::from_utf8_lossy(bytes.drain(..address_len).as_slice()));
    (request.body, request.salt, request.progress) = (bytes, salt, &|share| progress(share));
    let (status, body) = match API.answer(request) {
        Ok(answer) => (200, answer.into_bytes()),
        Err(refusal) => (refusal.status, refusal.cause.into_bytes()),
    };
    BUFFER.set(body);
    status.into()
}

#[unsafe(no_mangle)]
extern "C" fn answer_start() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn answer_len() -> usize {
    BUFFER.with_borrow(Vec::len)
}
