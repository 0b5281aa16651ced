//! The command line carries the built-in lessons, so it is stale when one changes.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").as_deref() != Ok("wasm") {
        println!("cargo::rerun-if-changed=../lessons");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
