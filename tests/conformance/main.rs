//! `make conformance`: zxforge against reference material and independent tools.

mod assembler;
mod basic;
mod compiler;
mod cpu;
mod crashes;
mod media;
mod originals;
mod snapshots;
mod tapes;
mod timing;
mod window;

use std::process::ExitCode;
use zxforge_testkit::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    basic::add_to(&mut suite);
    assembler::add_to(&mut suite);
    compiler::add_to(&mut suite);
    cpu::add_to(&mut suite);
    tapes::add_to(&mut suite);
    crashes::add_to(&mut suite);
    media::add_to(&mut suite);
    snapshots::add_to(&mut suite);
    originals::add_to(&mut suite);
    timing::add_to(&mut suite);
    window::add_to(&mut suite);
    suite.run()
}
