//! The rule that picks a machine, and jobs done wholly in memory.

use crate::{StockRoms, open, with_project};
use std::path::Path;
use std::time::Duration;
use zxforge_model::{Computer, Model};
use zxforge_project::{CheckOptions, Error, Headless, LaunchOptions, TokenizeOptions, starter};
use zxforge_source::MemoryFiles;

#[test]
fn a_wish_outranks_a_statement_which_outranks_a_guess() {
    let files = MemoryFiles::default()
        .with("named.b81", "10 STOP")
        .with("stated.b81", "#machine ts1000\n10 STOP")
        .with("timex.bas", "10 PRINT FREE: SOUND 7,63")
        .with("plain.asm", " ret")
        .with("included.asm", " include <ts2068>\n ret")
        .with("small.toml", "machine = 'zx81'\nram = 1\n[[file]]\nbasic = 'named.b81'");
    for (name, model, ram, chosen, guess) in [
        ("named.b81", None, None, (Model::Zx81, 16), ""),
        ("named.b81", Some(Model::Zx48), None, (Model::Zx48, 48), ""),
        ("stated.b81", None, None, (Model::Ts1000, 2), ""),
        ("timex.bas", None, None, (Model::Ts2068, 48), "by the look of its BASIC"),
        ("plain.asm", None, None, (Model::Zx48, 48), "since nothing in it names a machine"),
        ("included.asm", None, None, (Model::Ts2068, 48), ""),
        ("small.toml", None, None, (Model::Zx81, 1), ""),
        ("small.toml", Some(Model::Ts1000), None, (Model::Ts1000, 1), ""),
        ("small.toml", None, Some(16), (Model::Zx81, 16), ""),
    ] {
        let mut options = LaunchOptions::default();
        (options.wishes.model, options.wishes.ram) = (model, ram);
        let (opened, messages) = with_project(&files, |it| it.open(Path::new(name), &options));
        let setup = opened.unwrap().setup();
        assert_eq!((setup.model, setup.ram), chosen, "{name}");
        assert_eq!(messages.len(), usize::from(!guess.is_empty()), "{messages:?}");
        assert!(messages.concat().ends_with(guess), "{messages:?}");
    }
}

#[test]
fn errors_are_values_that_a_host_can_tell_apart() {
    let files = MemoryFiles::default().with("a.bas", "10 GO TO 10").with("a.gif", [0; 49_179]);
    let (path, checking) = (Path::new("a.bas"), CheckOptions::default());
    with_project(&files, |project| {
        let tokenized = project.tokenize(path, Path::new("a.tap"), &TokenizeOptions::default());
        assert!(matches!(
            tokenized,
            Err(Error::UnknownMachine { likely: Some(Computer::Zx48), .. })
        ));
        assert!(matches!(
            project.check(Path::new("a.gif"), &checking),
            Err(Error::WrongKind { .. })
        ));
        assert!(matches!(project.check(Path::new("b.bas"), &checking), Err(Error::Unreadable(..))));
        let nothing = project.open_any(&[], &LaunchOptions::default());
        assert!(nothing.is_err_and(|error| error.is_usage()));
    });
}

#[test]
fn a_starter_is_found_built_and_run() {
    let with = |files: MemoryFiles, file: &zxforge_project::Output| {
        files.with(file.path(), file.bytes().unwrap())
    };
    let files = starter(Computer::Ts2068, "Hello!", Path::new(""))
        .iter()
        .fold(MemoryFiles::default(), with);
    let (built, _) = with_project(&files, |project| {
        project.build(&project.recipes_in(Path::new(".")).unwrap(), None).unwrap()
    });
    assert_eq!(
        built.iter().map(|file| file.path().to_str().unwrap()).collect::<Vec<_>>(),
        ["hello.tap", "hello.wav"]
    );

    let mut audio = std::io::Cursor::new(Vec::new());
    built[1].write_to(&mut audio).unwrap();
    let runnable = open(&MemoryFiles::default().with("heard", audio.into_inner()), "heard");
    let driver = runnable.boot(&StockRoms).unwrap();
    let headless = Headless::new(&driver.machine, &[], "", Duration::from_secs(2)).unwrap();
    let (machine, (), trouble) = headless.run(&runnable, driver, ()).unwrap();
    assert_eq!(trouble, None);
    assert!(machine.screen().find("HELLO, WORLD").is_some(), "{}", machine.screen());
}
