//! `make conformance`: zxforge against reference material and independent tools.

mod cpu;

use std::process::ExitCode;
use zxforge_testkit::Suite;

fn main() -> ExitCode {
    let mut suite = Suite::default();
    cpu::add_to(&mut suite);
    suite.run()
}
