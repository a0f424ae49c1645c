//! In a fixture, `¦` is the caret, and `«` and `»` go round the places that are expected.

mod completion;
mod half_typed;
mod hover;
mod names;
mod problems;
mod renumber;
mod views;

use std::path::{Path, PathBuf};
use zxforge_ide::{Edit, Position, Range, Workspace};
use zxforge_source::MemoryFiles;

const RECIPE: (&str, &str) =
    ("tapes/a.toml", "machine = 'zx48'\nfile = [{ basic = '../a.bas' }, { code = '../a.asm' }]");

struct Fixture {
    workspace: Workspace<'static>,
    texts: Vec<(PathBuf, String)>,
    /// The file with the caret, or else the first.
    path: PathBuf,
    at: Position,
}

impl Fixture {
    fn new(marked: &[(&str, &str)]) -> Self {
        let plain = |text: &str| text.replace(['¦', '«', '»'], "");
        let texts: Vec<_> =
            marked.iter().map(|(path, text)| (PathBuf::from(path), plain(text))).collect();
        let (path, text) = marked.iter().find(|it| it.1.contains('¦')).unwrap_or(&marked[0]);
        let at = end_of(&plain(text.split('¦').next().unwrap()));
        let files = texts
            .iter()
            .fold(MemoryFiles::default(), |files, (path, text)| files.with(path, text.as_str()));
        let mut workspace = Workspace::new(files);
        workspace.set_folders(&[PathBuf::new()]);
        Self { workspace, texts, path: path.into(), at }
    }

    fn text(&self, path: &Path) -> &str {
        &self.texts.iter().find(|it| it.0 == path).unwrap().1
    }

    fn slice(&self, path: &Path, range: Range) -> &str {
        let text = self.text(path);
        &text[range.start.offset_in(text)..range.end.offset_in(text)]
    }

    fn after(&self, edits: &[Edit]) -> Vec<String> {
        self.texts.iter().map(|(path, text)| Edit::apply(edits, path, text)).collect()
    }
}

fn end_of(text: &str) -> Position {
    let last = text.rsplit('\n').next().unwrap();
    Position::new(text.matches('\n').count() as u32, last.encode_utf16().count() as u32)
}
