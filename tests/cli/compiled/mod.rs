//! The compiler as the rest of the product offers it. Its own tests say that its code is right.

mod command;
mod recipes;
mod scripts;

use zxforge_testkit::Sandbox;

/// Every machine that has a compiler, and the usual ending of its images.
const MACHINES: [(&str, &str); 4] =
    [("zx81", "p"), ("ts2068", "tap"), ("zx48", "tap"), ("zx128", "tap")];

/// It is in every BASIC, and takes the interpreter longer than `run` waits.
const SUM: &str = "10 LET S=0\n20 FOR I=1 TO 4000\n30 LET S=S+2\n40 NEXT I\n50 PRINT \"SUM \";S\n";
const ANSWER: &str = "SUM 8000";

fn sandbox_with(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::default();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in\n{text}");
}
