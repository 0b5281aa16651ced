//! Thin bindings for two modules. The small one plays lessons. The feature `full` adds the explorer
//! and the lab.

#[cfg(feature = "full")]
mod explore;
mod fault;
mod given;
#[cfg(feature = "full")]
mod lab;
mod player;
#[cfg(feature = "full")]
mod share;

/// Smaller than the standard allocator, but a large cluster would take more memory on it.
#[cfg(not(feature = "full"))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
