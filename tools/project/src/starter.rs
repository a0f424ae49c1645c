//! A first project for each machine: a recipe, BASIC that calls a Z80 routine, and a test.

use crate::Output;
use std::path::Path;
use zxforge_media::{Kind, Purpose};
use zxforge_model::{Charset, Computer};

/// A template's files. `NAME` and `MACHINE` in their names and texts are filled in.
macro_rules! template {
    ($family:literal) => {
        [
            ("NAME.toml", include_str!(concat!("../templates/", $family, "/recipe.toml"))),
            ("main.bas", include_str!(concat!("../templates/", $family, "/main.bas"))),
            ("routines.asm", include_str!(concat!("../templates/", $family, "/routines.asm"))),
            ("main.zxtest", include_str!(concat!("../templates/", $family, "/main.zxtest"))),
        ]
    };
}

/// Whatever the machine, for Visual Studio Code.
const EDITOR_FILES: [(&str, &str); 2] = [
    (".vscode/settings.json", include_str!("../templates/vscode/settings.json")),
    (".vscode/tasks.json", include_str!("../templates/vscode/tasks.json")),
];

/// The files of a new project in `folder`, whose tape is called after `title`.
pub fn starter(computer: Computer, title: &str, folder: &Path) -> Vec<Output> {
    let template = match computer.model().charset() {
        Charset::Zx80 => template!("zx80"),
        Charset::Zx81 => template!("zx81"),
        Charset::Spectrum => template!("spectrum"),
    };
    let name = tape_name(title);
    let fill = |text: &str| text.replace("MACHINE", computer.id()).replace("NAME", &name);
    let files = template.map(|(file, text)| Output::new(folder.join(fill(file)), fill(text)));
    files.into_iter().chain([Output::new(folder.join(".gitignore"), ignored())]).collect()
}

/// What an editor wants beside a [`starter`]. The project works without them.
pub fn editor_settings(title: &str, folder: &Path) -> Vec<Output> {
    let name = tape_name(title);
    EDITOR_FILES
        .map(|(file, text)| Output::new(folder.join(file), text.replace("NAME", &name)))
        .into()
}

/// What the commands write, and Git should leave out.
fn ignored() -> String {
    let made = Purpose::RecipeOutput.named_kinds().chain([Kind::SavedState]);
    // A `.z80` file may be a source.
    let is_only_made = |extension: &&str| Purpose::Assemble.kind_of_extension(extension).is_none();
    let extensions = made.map(|kind| kind.extensions()[0]).filter(is_only_made);
    let patterns: Vec<_> = extensions.map(|extension| format!("*.{extension}\n")).collect();
    patterns.concat() + "*.actual.png\n"
}

/// Cut down to what every machine and every tape player can take.
fn tape_name(title: &str) -> String {
    const LONGEST: usize = 8;
    let name: String = title.chars().filter(char::is_ascii_alphanumeric).take(LONGEST).collect();
    if name.is_empty() { "program".into() } else { name.to_lowercase() }
}
