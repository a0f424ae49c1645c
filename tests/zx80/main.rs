//! Tests that run the ZX80's ROM, which no package holds. Without it they are skipped.

use std::process::ExitCode;
use zxforge_testkit::Suite;

fn main() -> ExitCode {
    let suite = Suite::default();
    suite.run()
}
