//! `new`, `play` without a window, saved states, and the manual's own claims.

use std::fs::read_to_string;
use zxforge_machine::{SavedState, StateError};
use zxforge_model::Model;
use zxforge_testkit::{Ran, Sandbox, boot, boot_with, project, seconds, type_command};

#[test]
fn a_new_project_builds_and_passes_its_tests_with_no_arguments() {
    for (machine, image) in [("zx81", "p"), ("ts1000", "p"), ("ts2068", "tap"), ("zx48", "tap")] {
        let sandbox = Sandbox::default();
        sandbox.ok(&format!("new 'My game!' -m {machine}"));
        let inside = |arguments| {
            Ran::of(sandbox.command(arguments).current_dir(sandbox.path("My game!"))).with_status(0)
        };
        assert!(inside("build").stdout.starts_with(&format!("mygame.{image} ")));
        assert!(inside("test").stdout.ends_with("2 passed, 0 failed\n"));
    }
}

#[test]
fn new_sets_the_editor_up_but_keeps_settings_that_are_there() {
    let sandbox = Sandbox::default();
    sandbox.write("a/.vscode/tasks.json", "mine");
    let said = sandbox.run("new a -m zx81").with_status(0).stderr;
    assert!(said.contains("tasks.json` is left as it is"), "{said}");
    assert_eq!(sandbox.text("a/.vscode/tasks.json"), "mine");
    assert!(sandbox.text("a/.vscode/settings.json").contains(r#""a.toml": "zxforge-recipe""#));
}

#[test]
fn new_overwrites_nothing() {
    let sandbox = Sandbox::default();
    sandbox.write("a/main.bas", "mine");
    assert!(sandbox.fails("new a -m zx81").contains("main.bas` is there already"));
    assert_eq!(
        (sandbox.text("a/main.bas"), sandbox.path("a/a.toml").exists()),
        ("mine".into(), false)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn play_without_a_display_points_to_run() {
    let sandbox = Sandbox::default();
    let error =
        Ran::of(sandbox.command("play -m zx81").env_remove("DISPLAY")).with_status(1).stderr;
    assert!(error.contains("no display") && error.contains("`zxforge run`"), "{error}");
}

#[test]
fn a_restored_machine_goes_on_as_the_saved_one_did() {
    for model in [Model::Zx81, Model::Ts2068, Model::Zx48] {
        let mut first = boot(model);
        type_command(&mut first, "10 PRINT AT 0,0;RND");
        type_command(&mut first, "20 GO TO 10");
        first.enter(&zxforge_basic::typed_line(model, "RUN").unwrap()).unwrap();
        first.run_for(seconds(3.003));
        let json = serde_json::to_string(&first.machine.save_state()).unwrap();
        let mut second = boot(model);
        second.machine.restore_state(&serde_json::from_str(&json).unwrap()).unwrap();
        let [first, second] = [first, second].map(|mut driver| {
            driver.run_for(seconds(1.0));
            (driver.machine.cpu, driver.machine.peek_bytes(0, 0x10000), driver.machine.screen())
        });
        assert!(first == second, "{model}");
    }
}

/// Each file holds a machine that is about to store 42 at 17000. They must open in every release.
#[test]
fn states_of_format_1_open() {
    for name in ["zx81-format-1", "ts2068-format-1"] {
        let json = read_to_string(project(&format!("tests/states/{name}.zxstate"))).unwrap();
        let state: SavedState = serde_json::from_str(&json).unwrap();
        let mut driver = boot_with(state.setup);
        driver.machine.restore_state(&state).unwrap();
        driver.run_for(seconds(0.001));
        assert_eq!(driver.machine.peek(17000), 42, "{name}");

        assert_eq!(
            boot(Model::Zx48).machine.restore_state(&state),
            Err(StateError::OtherMachine(state.setup))
        );
        for (old, new, error) in [
            ("\"zxforge_state\": 1", "\"zxforge_state\": 2", StateError::Newer),
            ("\"3e2a", &format!("\"{}", "00".repeat(9000)), StateError::Damaged),
        ] {
            let changed = serde_json::from_str(&json.replace(old, new)).unwrap();
            assert_eq!(
                boot_with(state.setup).machine.restore_state(&changed),
                Err(error),
                "{name}"
            );
        }
    }
}

#[test]
fn each_command_has_an_example_a_man_page_and_a_section_in_the_manual() {
    let sandbox = Sandbox::default();
    sandbox.ok("manuals .");
    let (help, manual) =
        (sandbox.ok("--help"), read_to_string(project("docs/commands.md")).unwrap());
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 20);
    for command in commands {
        assert!(
            sandbox.ok(&format!("{command} --help")).contains(&format!("\n  zxforge {command}")),
            "{command}"
        );
        assert!(sandbox.text(format!("man/zxforge-{command}.1")).contains(".SH SYNOPSIS"));
        assert!(sandbox.text("completions/zxforge.bash").contains(command));
        assert!(
            manual.contains(&format!("\n## {command}\n")),
            "{command} is not in docs/commands.md"
        );
    }
}

/// Runs each `sh` block, applies each `diff` block, and compares each `text` block with the output
/// of the command before it.
#[test]
fn the_tutorial_works() {
    let (sandbox, tutorial) =
        (Sandbox::default(), read_to_string(project("docs/tutorial.md")).unwrap());
    zxforge_testkit::rom(Model::Ts2068);
    let (mut folder, mut output) = (sandbox.path(""), String::new());
    for (kind, block) in
        tutorial.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
    {
        match kind {
            "sh" => {
                for line in block.lines() {
                    let (line, status) =
                        line.strip_suffix("   # fails").map_or((line, 0), |line| (line, 1));
                    match line.split_once(' ').unwrap() {
                        ("cd", name) => folder.push(name),
                        // The window has tests of its own, and here its options are only checked.
                        ("zxforge", play) if play.starts_with("play") => {
                            output = sandbox.ok(&format!("{play} --help"));
                        }
                        ("zxforge", arguments) => {
                            let ran = Ran::of(sandbox.command(arguments).current_dir(&folder))
                                .with_status(status);
                            output = ran.stdout + &ran.stderr;
                        }
                        _ => panic!("what is `{line}`?"),
                    }
                }
            }
            "diff" => {
                let (name, lines) = block.strip_prefix("--- ").unwrap().split_once('\n').unwrap();
                let without = |mark| {
                    lines
                        .lines()
                        .filter(|line| !line.starts_with(mark))
                        .fold(String::new(), |all, line| all + line.get(1..).unwrap_or("") + "\n")
                };
                let text = sandbox.text(folder.join(name));
                assert!(text.contains(&without('+')), "{block}");
                sandbox.write(folder.join(name), text.replacen(&without('+'), &without('-'), 1));
            }
            "text" => assert!(output.contains(block.trim_end()), "expected\n{block}in\n{output}"),
            _ => panic!("what is a `{kind}` block?"),
        }
    }
    assert!(sandbox.read("hello/hello.wav").starts_with(b"RIFF"));
}
