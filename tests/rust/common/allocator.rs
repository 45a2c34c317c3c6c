//! A global allocator that counts live heap bytes for each thread, so that tests can run in parallel.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

/// Install it with `#[global_allocator]` in a test binary that calls [`measure_retained_bytes`].
pub struct CountingAllocator;

// SAFETY: every call is forwarded to `System` unchanged, and the counter does not allocate.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The heap bytes that `operation` allocates and does not free, including those of its result.
pub fn measure_retained_bytes<T>(operation: impl FnOnce() -> T) -> usize {
    let initial_bytes = LIVE_BYTES.get();
    let _result = operation();
    (LIVE_BYTES.get() - initial_bytes).max(0) as usize
}
