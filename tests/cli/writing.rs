//! Outputs are written safely, whatever is in their place and however the command ends.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use zxforge_testkit::{Sandbox, zxforge_path};
use zxtape::{Block, Format, Tape};

fn with_code() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.write("a.asm", " ret\n");
    sandbox
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_link_is_written_through_and_stays_a_link() {
    let sandbox = with_code();
    sandbox.write("card/old.bin", "old");
    symlink("card/old.bin", sandbox.path("soft.bin")).unwrap();
    symlink("card/new.bin", sandbox.path("dangling.bin")).unwrap();
    for (link, file) in [("soft.bin", "card/old.bin"), ("dangling.bin", "card/new.bin")] {
        sandbox.ok(&format!("asm a.asm -o {link}"));
        assert!(sandbox.path(link).is_symlink());
        assert_eq!(sandbox.read(file), [0xC9]);
    }
    sandbox.write("first.bin", "longer than the code");
    fs::hard_link(sandbox.path("first.bin"), sandbox.path("second.bin")).unwrap();
    sandbox.ok("asm a.asm -o second.bin");
    assert_eq!(sandbox.read("first.bin"), [0xC9]);
}

#[test]
fn no_link_gets_round_a_refusal() {
    let sandbox = with_code();
    symlink("a.asm", sandbox.path("source.bin")).unwrap();
    assert!(sandbox.fails("asm a.asm -o source.bin").contains("it is also an input"));
    symlink("a.lst", sandbox.path("twin.bin")).unwrap();
    assert!(sandbox.fails("asm a.asm -o twin.bin --listing a.lst").contains("two outputs"));
    symlink("loop.bin", sandbox.path("loop.bin")).unwrap();
    assert!(sandbox.fails("asm a.asm -o loop.bin").contains("in a circle"));
}

#[test]
fn a_name_that_the_user_did_not_choose_stays_in_its_folder() {
    let (sandbox, elsewhere) = (with_code(), Sandbox::default());
    symlink(elsewhere.path(""), sandbox.path("link")).unwrap();
    symlink(elsewhere.path("y.bin"), sandbox.path("y.bin")).unwrap();
    for name in ["link/x.bin", "link/deep/x.bin", "y.bin"] {
        sandbox.write("s.asm", format!(" device zxspectrum48\n ret\n savebin \"{name}\",0,1\n"));
        assert!(sandbox.fails("asm s.asm --dialect sjasmplus").contains("a link leads it out"));
    }
    sandbox.ok("asm a.asm -m zx48 -o a.tap");
    fs::create_dir(sandbox.path("out")).unwrap();
    symlink(elsewhere.path("z"), sandbox.path("out/tape.toml")).unwrap();
    assert!(sandbox.fails("unpack a.tap -o out --force").contains("a link leads it out of `out`"));
    assert_eq!(names(&elsewhere), [""; 0]);
}

#[test]
fn a_files_mode_is_kept_and_a_read_only_one_is_refused() {
    let sandbox = with_code();
    let set_mode = |mode| fs::set_permissions(sandbox.path("a.bin"), Permissions::from_mode(mode));
    sandbox.write("a.bin", "old");
    set_mode(0o444).unwrap();
    assert!(sandbox.fails("asm a.asm -o a.bin --listing a.lst").contains("it is read-only"));
    assert_eq!((sandbox.text("a.bin"), names(&sandbox).len()), ("old".into(), 2));
    for mode in [0o600, 0o755] {
        set_mode(mode).unwrap();
        sandbox.ok("asm a.asm -o a.bin");
        assert_eq!(fs::metadata(sandbox.path("a.bin")).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_write_that_fails_half_way_is_an_error_and_changes_nothing() {
    let sandbox = with_code();
    sandbox.write("a.wav", "old");
    // Ignoring the signal makes the size limit an error, as a full disk is.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" asm a.asm -m zx48 -o a.wav";
    let mut command = Command::new("sh");
    command.args(["-c", script]).arg(zxforge_path()).current_dir(sandbox.path(""));
    let ran = command.output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write `a.wav`: file too large"));
    assert_eq!((sandbox.text("a.wav"), names(&sandbox).len()), ("old".into(), 2));
}

/// A command that has begun to write an hour of audio.
fn half_way_through_writing(sandbox: &Sandbox) -> Child {
    let tape: Tape = vec![Block::spectrum(0xFF, &[0xAA; 60_000]); 10].into_iter().collect();
    sandbox.write("long.tap", tape.write(Format::Tap).unwrap().bytes);
    let mut command = Command::new(zxforge_path());
    command.args(["convert", "long.tap", "-o", "long.wav"]).current_dir(sandbox.path(""));
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    while !names(sandbox).iter().any(|name| sandbox.path(name).join("1").exists()) {
        assert_eq!(child.try_wait().unwrap(), None, "it ended before it could be stopped");
        std::thread::yield_now();
    }
    child
}

fn signal(child: &Child, name: &str) {
    let script = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn an_interrupted_command_leaves_nothing() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let sandbox = Sandbox::default();
        let mut child = half_way_through_writing(&sandbox);
        signal(&child, name);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(names(&sandbox), ["long.tap"]);
    }
}

#[test]
fn what_a_killed_command_left_is_swept_but_a_running_ones_is_not() {
    let sandbox = with_code();
    let mut child = half_way_through_writing(&sandbox);
    signal(&child, "STOP");
    sandbox.ok("asm a.asm -o a.bin");
    let while_running = names(&sandbox);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(while_running[0].starts_with(".zxforge-staging-"), "{while_running:?}");
    sandbox.ok("asm a.asm -o a.bin");
    assert_eq!(names(&sandbox), ["a.asm", "a.bin", "long.tap"]);
}
