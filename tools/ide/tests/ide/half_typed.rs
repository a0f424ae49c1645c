//! Prefixes of the project's own sources: each alone, and some in the place of the whole.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use zxforge_ide::{Heading, Numbering, Position, Range, Workspace};
use zxforge_media::Kind;
use zxforge_source::{Files, MemoryFiles, ReadError, normalize};

/// Set to 1, as `make editors` has it, no prefix is passed over. That takes minutes.
const STRIDE_VARIABLE: &str = "ZXFORGE_PREFIX_STRIDE";
const USUAL_STRIDE: usize = 37;
/// For those that are built with the rest of their game.
const STRIDE_IN_PLACE: usize = 401;
const FOLDERS: [&str; 6] = ["art", "basic", "tapes", "tests", "tools", "z80src"];
/// The published listings, and what tools make or fetch.
const NOT_OURS: [&str; 5] = ["originals", "node_modules", "target", "corpus", "artifacts"];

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
        let kinds = [Kind::Basic, Kind::Assembly, Kind::Include, Kind::TestScript];
        let is_text = || std::fs::read_to_string(path).is_ok();
        kinds.iter().any(|it| it.is_name_of(path)) && is_text()
            || Kind::Recipe.is_name_of(path) && Kind::Recipe.has_shape(&Disk.read(path).unwrap())
    };
    let is_ours = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        !name.starts_with('.') && !NOT_OURS.contains(&&*name)
    };
    let entries = Disk.list(folder).into_iter().filter(is_ours);
    entries.flat_map(|it| if is_source(&it) { vec![it] } else { sources_in(&it) }).collect()
}

/// Gives the number of prefixes that were read alone.
fn type_out(path: &Path, stride: usize) -> usize {
    let text = std::fs::read_to_string(path).unwrap();
    let ends = || text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let alone = Workspace::new(MemoryFiles::default());
    for (mut workspace, stride) in [(alone, stride), (Workspace::new(Disk), STRIDE_IN_PLACE)] {
        for end in ends().step_by(stride) {
            workspace.set_text(path, &text[..end]);
            ask_everything(&mut workspace, path, crate::end_of(&text[..end]));
        }
    }
    ends().step_by(stride).count()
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
fn every_source() {
    let stride = std::env::var(STRIDE_VARIABLE).map_or(USUAL_STRIDE, |it| it.parse().unwrap());
    let project = normalize(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let paths: Vec<_> = FOLDERS.iter().flat_map(|it| sources_in(&project.join(it))).collect();
    for extension in ["bas", "asm", "inc", "toml", "zxtest"] {
        assert!(paths.iter().any(|it| it.extension().unwrap() == extension), "{extension}");
    }
    let next = AtomicUsize::new(0);
    let take = || paths.get(next.fetch_add(1, Ordering::Relaxed));
    let work = || std::iter::from_fn(take).map(|it| type_out(it, stride)).sum::<usize>();
    let count: usize = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|it| it.join().unwrap()).sum()
    });
    println!("{count} prefixes of {} sources", paths.len());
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
