//! `make conformance`: zxforge against reference material and independent tools.

use std::process::ExitCode;
use zxforge_testkit::Suite;

fn main() -> ExitCode {
    let suite = Suite::default();
    suite.run()
}
