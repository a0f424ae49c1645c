//! Makes the program start quickly on Linux.
//!
//! Tokenizing takes less time than starting a process does, and much of a start is page faults: for
//! relocating a position-independent program's tables, and for each shared library.

use std::path::Path;
use std::process::Command;

fn main() {
    let variable = |name| std::env::var(name).unwrap_or_default();
    let is_native = variable("HOST") == variable("TARGET");
    let is_static = variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if is_native && variable("TARGET").ends_with("linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        if has_static_unwinder() {
            println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}

/// With it, `libgcc_s` need not be loaded.
fn has_static_unwinder() -> bool {
    let asked = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output();
    asked.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_file())
}
