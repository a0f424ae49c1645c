//! The published games, built as `make originals` builds them, and played.

use zxforge_testkit::{Need, Sandbox, Suite, project, shared};

pub fn add_to(suite: &mut Suite) {
    suite.add("originals::hyperchess_plays_on_our_block", &[Need::Shared], || {
        play("hyperchess-page.txt", "--print-udgs", "hyperchess-1984", HYPERCHESS);
    });
    suite.add("originals::isolation_plays", &[Need::Shared, Need::Zx80Rom], || {
        play("isolation-page.txt", "--hash-spaces", "isolation-sync", ISOLATION);
    });
}

/// Its board is B(file, rank), and A() holds shields plus bolts.
const HYPERCHESS: &str = r#"
limit 20 s
wait line 870

test "a move"
    type "MG4E4"
    wait routine move_effect
    wait line 870
    expect B(5,4) = 1
    expect text "YELLOW" at 16,22
    expect text "ⒶⒷ" at 10,10
    expect copy of 32 bytes from white_scoutship at udgs

test "two shots"
    type "MG4E4MB5D5FE4D5"
    wait routine shot_effect
    wait line 870
    expect A(4,5) = 102
    type "MB1C1FE4D5"
    wait line 870
    expect B(4,5) = 0

test "a warp, a jump to the base that it frees, and a re-entry"
    type "WH5"
    wait routine warp_effect
    wait line 870
    expect copy of 64 bytes from white_stardestroyer+32 at udgs
    type "MB1C1BG1"
    wait line 870
    expect B(8,5) = 1
    set random-seed = 700
    type "X"
    wait routine re_entry_effect
    wait line 870
    expect NINWARP = 0
"#;

const ISOLATION: &str = r#"
type "F6\nF7\nG6\n0\n"
expect text "POINTS = 1"
expect report 9 in line 440
"#;

fn play(page: &str, flag: &str, name: &str, steps: &str) {
    let sandbox = Sandbox::default();
    let recipe = format!("tapes/originals/{name}.toml");
    for path in ["z80src", &recipe] {
        sandbox.copy(&project(path), path);
    }
    sandbox.copy(&shared("listings").join(page), page);
    sandbox.ok(&format!("import {page} {flag} -o tapes/originals/{name}.bas"));
    sandbox.write("a.zxtest", format!("load {recipe}{steps}"));
    assert!(sandbox.ok("test").ends_with(" passed, 0 failed\n"));
}
