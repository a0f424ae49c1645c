//! For `make fuzz`.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| zxforge_fuzz::compile(data));
