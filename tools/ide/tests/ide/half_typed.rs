//! Prefixes of the project's own sources: each alone, and some in the place of the whole.

use std::path::{Path, PathBuf};
use zxforge_ide::{Heading, Numbering, Position, Range, Workspace};
use zxforge_source::{Files, MemoryFiles, ReadError, normalize};

/// Set to 1, as `make editors` has it, no prefix is passed over. That takes minutes.
const STRIDE_VARIABLE: &str = "ZXFORGE_PREFIX_STRIDE";
const USUAL_STRIDE: usize = 37;
/// For those that are built with the rest of their game.
const STRIDE_IN_PLACE: usize = 401;

struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        std::fs::read(path).map_err(|error| ReadError::from(&error))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        std::fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path()).collect()
    }
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let is_source = |path: &Path| {
        ["bas", "asm", "toml", "zxtest", "inc"]
            .iter()
            .any(|it| path.extension() == Some(it.as_ref()))
    };
    // The published listings are not ours.
    let is_ours = |path: &PathBuf| !path.to_string_lossy().contains("originals");
    let entries = Disk.list(folder).into_iter().filter(is_ours);
    entries.flat_map(|it| if is_source(&it) { vec![it] } else { sources_in(&it) }).collect()
}

fn type_out(folder: &str) {
    let stride = std::env::var(STRIDE_VARIABLE).map_or(USUAL_STRIDE, |it| it.parse().unwrap());
    let project = normalize(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let paths = sources_in(&project.join(folder));
    assert!(paths.len() >= 5, "{paths:?}");
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let alone = Workspace::new(MemoryFiles::default());
        for (mut workspace, stride) in [(alone, stride), (Workspace::new(Disk), STRIDE_IN_PLACE)] {
            for (end, _) in text.char_indices().step_by(stride) {
                workspace.set_text(&path, &text[..end]);
                ask_everything(&mut workspace, &path, crate::end_of(&text[..end]));
            }
        }
    }
}

/// No answer may be about a place after the end.
fn ask_everything(workspace: &mut Workspace, path: &Path, end: Position) {
    fn ranges(headings: Vec<Heading>) -> Vec<Range> {
        headings
            .into_iter()
            .flat_map(|it| {
                assert!(
                    it.range.start <= it.title_range.start
                        && it.title_range.end <= it.range.end
                        && !it.title.is_empty(),
                    "{it:?}"
                );
                ranges(it.children).into_iter().chain([it.range])
            })
            .collect()
    }
    let mut all = ranges(workspace.outline(path));
    let mut places = workspace.definitions(path, end);
    places.extend(workspace.problems(path).into_iter().map(|it| it.location));
    places.extend(workspace.highlights(path, end).into_iter().map(|it| it.location));
    places.extend(
        workspace.renumber(path, Numbering::Labels).into_iter().flatten().map(|it| it.location),
    );
    all.extend(places.iter().filter(|it| it.path == path).map(|it| it.range));
    all.extend(workspace.hover(path, end).map(|it| it.range));
    all.push(workspace.completions(path, end).range);
    all.extend(workspace.hints(path).iter().map(|it| Range::new(it.position, it.position)));
    all.extend(
        workspace.colours(path).iter().map(|it| {
            Range::new(it.start, Position::new(it.start.line, it.start.column + it.length))
        }),
    );
    assert!(all.iter().all(|it| it.end <= end), "{} at {end:?}", path.display());
    assert!(workspace.folds(path).iter().all(|it| it.last <= end.line));
}

#[test]
fn basic() {
    type_out("basic");
}

#[test]
fn code() {
    type_out("z80src");
}

#[test]
fn recipes() {
    type_out("tapes");
}

#[test]
fn scripts() {
    type_out("tests/games");
}

#[test]
fn scraps_of_each_language_in_any_order() {
    let scraps: Vec<_> = "£|▀|😀|“|\u{A0}|\"|'|\\|\n|\n|\r\n| | |@|a|.b|:|;|#|//|/*|*/|(|)|[|]|{|}|=|,|10|$|macro|endm|module|picture|if|struct|\
        region|#.|include|GO TO|REM|FOR|NEXT|DATA|USR|test|repeat|expect|load|machine='zx48'|[[file]]|autostart"
        .split('|').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for path in ["a.bas", "a.b80", "a.asm", "a.toml", "a.zxtest"]
        .map(Path::new)
        .into_iter()
        .cycle()
        .take(400)
    {
        let text: String =
            (0..random.usize(..16)).map(|_| scraps[random.usize(..scraps.len())]).collect();
        let mut workspace = Workspace::new(MemoryFiles::default());
        workspace.set_text(path, &text);
        println!("{text:?}");
        ask_everything(&mut workspace, path, crate::end_of(&text));
        for (at, _) in text.char_indices() {
            let at = crate::end_of(&text[..at]);
            workspace.hover(path, at);
            workspace.completions(path, at);
            workspace.rename(path, at, "z").ok();
        }
    }
}
