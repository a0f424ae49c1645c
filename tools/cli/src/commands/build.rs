//! `zxforge build`.

use crate::job::{Failure, Job, Outcome};
use crate::outputs::Outputs;
use crate::{console, tapes};
use std::path::PathBuf;
use std::time::Duration;
use zxforge_source::Diagnostic;

/// Builds the tapes that recipes describe.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge build
  zxforge build tapes/hyperchess.toml -o game.wav")]
pub struct Build {
    /// A folder stands for the recipes in it, or else for those in its "tapes".
    #[arg(value_name = "RECIPE", default_value = ".")]
    recipes: Vec<PathBuf>,
    /// Writes only this file, in the format that its extension picks.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Build {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut recipes = Vec::new();
        for path in self.recipes {
            recipes.extend(if path.is_dir() { tapes::recipes_in(&path)? } else { vec![path] });
        }
        if self.output.is_some() && recipes.len() > 1 {
            let error = format!("`-o` names one file, and there are {} recipes", recipes.len());
            return Err(Failure::usage(Diagnostic::error(error).with_hint("name one recipe")));
        }
        let mut outputs = Outputs::default();
        let mut written = Vec::new();
        for built in tapes::build_all(job, &recipes)? {
            for path in self.output.as_ref().map_or(&built.outputs[..], std::slice::from_ref) {
                tapes::add_built(&mut outputs, path, &built)?;
                let lead_in =
                    if tapes::is_wav(path) { built.audio.lead_in } else { Duration::ZERO };
                let time = tapes::clock(lead_in + built.tape.duration());
                written.push(format!("{} ({time})\n", path.display()));
            }
        }
        outputs.commit(&job.disk)?;
        console::print(written.concat())
    }
}
