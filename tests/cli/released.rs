//! What users stored with a release still opens. Each folder in `tests/released` is as that release's
//! `new` or `unpack` wrote it, and `tapes` beside it has what that release built.

use std::fs::read;
use zxforge_testkit::{Sandbox, project};

#[test]
fn the_projects_and_unpacked_tapes_of_0_1_0_build_the_same_bytes_and_pass_their_tests() {
    for (folder, output, expected, passed) in [
        ("ts2068", "ts2068.tap", "ts2068.tap", 2),
        ("zx81", "zx81.p", "zx81.p", 2),
        ("unpacked-zx48", "tape.tzx", "unpacked-zx48.tzx", 1),
        ("unpacked-zx81", "tape.p", "unpacked-zx81.p", 1),
    ] {
        let (sandbox, release) = (Sandbox::default(), project("tests/released/0.1.0"));
        sandbox.copy(&release.join(folder), "");
        assert_eq!(sandbox.run("build").with_status(0).stderr, "", "{folder}");
        assert!(
            sandbox.read(output) == read(release.join("tapes").join(expected)).unwrap(),
            "{folder}"
        );
        assert!(sandbox.ok("test").ends_with(&format!("{passed} passed, 0 failed\n")), "{folder}");
    }
}
