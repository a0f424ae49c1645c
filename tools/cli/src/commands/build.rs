//! `zxforge build`.

use crate::console;
use crate::failure::Outcome;
use crate::job::Job;
use crate::options::kinds;
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_project::Output;

/// Builds the tapes and cartridges that recipes describe.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge build
  zxforge build tapes/hyperchess.toml -o game.wav")]
pub struct Build {
    #[arg(value_name = "RECIPE", default_value = ".", help = recipes_help())]
    recipes: Vec<PathBuf>,
    #[arg(short, long, value_name = "FILE", help = format!("Writes only this file: {}", Purpose::WriteBuilt.endings(None)))]
    output: Option<PathBuf>,
}

fn recipes_help() -> String {
    let folder = "A folder stands for the recipes in it, or else for those in its \"tapes\"";
    format!("{}. {folder}", kinds(Purpose::Build))
}

impl Build {
    pub fn run(self, job: &mut Job) -> Outcome {
        let (mut project, mut recipes) = (job.project(), Vec::new());
        for path in self.recipes {
            recipes.extend(if path.is_dir() { project.recipes_in(&path)? } else { vec![path] });
        }
        let files = project.build(&recipes, self.output.as_deref())?;
        job.show_messages();
        let written: Vec<_> = files.iter().map(describe).collect();
        job.write(files)?;
        console::print(written.concat())
    }
}

pub(super) fn describe(file: &Output) -> String {
    format!("{} ({})\n", file.path().display(), file.description().unwrap_or_default())
}
