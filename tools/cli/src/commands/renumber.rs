//! `zxforge renumber`.

use crate::console;
use crate::disk::Disk;
use crate::failure::{Failure, Outcome};
use crate::job::Job;
use std::path::PathBuf;
use zxforge_ide::{Edit, Location, Numbering, Workspace};
use zxforge_project::Output;
use zxforge_source::{Diagnostic, Files, Span, normalize, rewrite};

/// Gives BASIC's lines new numbers, or labels in their place, unless that could change what it does.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge renumber game.bas -o tidy.bas
  zxforge renumber game.bas --start 100 --step 5
  zxforge renumber listing.bas --labels -o game.bas")]
pub struct Renumber {
    /// A BASIC source.
    input: PathBuf,
    /// The file to write. Without it, standard output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The number of the first line.
    #[arg(long, value_name = "LINE", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=9999))]
    start: u16,
    /// How far each line's number is from the last.
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=9999))]
    step: u16,
    /// Takes the numbers away, and gives a label to each line that is jumped to.
    #[arg(long, conflicts_with_all = ["start", "step"])]
    labels: bool,
}

impl Renumber {
    pub fn run(self, job: &mut Job) -> Outcome {
        let unreadable = |error| zxforge_project::Error::Unreadable(self.input.clone(), error);
        let bytes = job.disk.read(&self.input).map_err(unreadable)?;
        // Its recipe may be in a folder above.
        let path = normalize(&std::path::absolute(&self.input).unwrap_or(self.input));
        let numbering =
            if self.labels { Numbering::Labels } else { Numbering::Steps(self.start, self.step) };
        let (edits, spread) = {
            let mut workspace = Workspace::new(Disk::default());
            let edits = workspace.renumber(&path, numbering);
            let mut others = edits.iter().flatten().map(|edit| &edit.location);
            let spread =
                others.find(|it| it.path != path && workspace.has_line_numbers(&it.path)).cloned();
            // These are the job's inputs, and not every neighbour that was looked at to find them.
            for input in workspace.files_with(&path) {
                let _ = job.disk.read(&input);
            }
            (edits, spread)
        };
        let edits = match (edits, spread) {
            (Ok(edits), None) => edits,
            (Ok(_), Some(place)) => return Err(fail(job, Failure::SeveralFiles, Some(&place))),
            (Err(refusal), _) => {
                let place = refusal.location.clone();
                return Err(fail(job, Failure::NotRenumbered(refusal), place.as_ref()));
            }
        };
        for edit in edits.iter().filter(|edit| edit.location.path != path) {
            let warning = Diagnostic::warning("this names a line by its old number");
            let warning = warning.with_hint(format!("change it to `{}`", edit.text));
            let span = span_of(job, &edit.location);
            job.messages.push(Diagnostic { span, ..warning });
        }
        let renumbered = rewrite(&bytes, |text| Edit::apply(&edits, &path, text))
            .ok_or(Failure::EncodingNotKept)?;
        match self.output {
            Some(output) => job.write([Output::new(output, renumbered)]),
            None => console::print_file(renumbered),
        }
    }
}

fn fail(job: &mut Job, failure: Failure, place: Option<&Location>) -> Failure {
    let span = place.and_then(|it| span_of(job, it));
    job.messages.extend(failure.into_diagnostic().map(|it| Diagnostic { span, ..it }));
    Failure::REPORTED
}

fn span_of(job: &mut Job, location: &Location) -> Option<Span> {
    let here = std::env::current_dir().unwrap_or_default();
    let file = job
        .sources
        .load(&job.disk, location.path.strip_prefix(here).unwrap_or(&location.path))
        .ok()?;
    Some(location.range.span_in(&job.sources, file))
}
