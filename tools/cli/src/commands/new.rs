//! `zxforge new`.

use crate::console;
use crate::job::{Job, Outcome};
use crate::outputs::Outputs;
use std::path::PathBuf;
use zxforge_model::{Charset, Model};
use zxforge_source::Diagnostic;

/// Starts a project: a recipe, BASIC that calls a Z80 routine, and a test.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zxforge new hello -m ts2068 && cd hello && zxforge play")]
pub struct New {
    /// The folder to make. Its name becomes the tape's.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// zx80, zx81, ts1000, ts2068 or zx48.
    #[arg(short, long)]
    machine: Model,
}

/// A template's files. `NAME` and `MACHINE` in their names and texts are filled in.
macro_rules! template {
    ($family:literal) => {
        [
            ("NAME.toml", include_str!(concat!("../../templates/", $family, "/recipe.toml"))),
            ("main.bas", include_str!(concat!("../../templates/", $family, "/main.bas"))),
            ("routines.asm", include_str!(concat!("../../templates/", $family, "/routines.asm"))),
            ("main.zxtest", include_str!(concat!("../../templates/", $family, "/main.zxtest"))),
            (".gitignore", "*.tap\n*.tzx\n*.p\n*.o\n*.wav\n*.zxstate\n*.actual.png\n"),
        ]
    };
}

impl New {
    pub fn run(self, job: &mut Job) -> Outcome {
        let template = match self.machine.charset() {
            Charset::Zx80 => template!("zx80"),
            Charset::Zx81 => template!("zx81"),
            Charset::Spectrum => template!("spectrum"),
        };
        let name = self.name();
        let fill = |text: &str| text.replace("MACHINE", self.machine.id()).replace("NAME", &name);
        let files = template.map(|(file, text)| (self.folder.join(fill(file)), fill(text)));
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let error = Diagnostic::error(format!("`{}` is there already", path.display()));
            return Err(error.with_hint("name a new folder").into());
        }
        let mut outputs = Outputs::default();
        files.iter().try_for_each(|(path, text)| outputs.add(path, text.as_bytes()))?;
        outputs.commit(&job.disk)?;
        files.iter().try_for_each(|(path, _)| console::print(format!("{}\n", path.display())))?;
        console::say(
            "In that folder, try `zxforge build`, `zxforge test` and `zxforge play --watch`.",
        );
        Ok(())
    }

    /// The folder's name, cut down to what every machine and every tape player can take.
    fn name(&self) -> String {
        const LONGEST: usize = 8;
        let folder = std::path::absolute(&self.folder).unwrap_or_default();
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).take(LONGEST).collect();
        if name.is_empty() { "program".into() } else { name }
    }
}
