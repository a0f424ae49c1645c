//! Links the program at a fixed address on Linux.
//!
//! Tokenizing a program takes less time than starting a process does, and a fifth of the page faults
//! of a start come from relocating the tables of a position-independent one.

fn main() {
    let target = |part| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    let is_static = target("FEATURE").contains("crt-static");
    if target("OS") == "linux" && target("ENV") == "gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
