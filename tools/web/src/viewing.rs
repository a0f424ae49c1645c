//! What a file is, and what is in it.

use crate::error::Result;
use crate::job::Job;
use crate::{arrange, recipe};
use serde_json::{Value, json};
use std::path::Path;
use zxforge_media::{Kind, Purpose};
use zxforge_project::ListOptions;
use zxforge_source::decode;

/// A text, for the editor, or else a description.
pub fn view(path: &Path, job: &mut Job) -> Result {
    let contents = job.contents(path)?;
    let kind = Kind::of(path, contents);
    if kind.is_text() || contents.is_empty() {
        let language = match kind {
            Kind::Basic => "basic",
            Kind::Assembly | Kind::Include => "assembly",
            Kind::Recipe => "recipe",
            _ => "plain",
        };
        return Ok(json!({ "language": language, "text": decode(contents.into()).0 }));
    }
    let kind = kind.or_tape_in(contents);
    let suits = |purpose: Purpose| purpose.takes(kind) || kind == Kind::Archive;
    let summary = suits(Purpose::Describe).then(|| job.project().summary(path));
    let summary = summary.and_then(|it| it.map_err(|error| job.note_failure(error)).ok());
    let picture = match kind {
        Kind::Png => Some(contents.to_vec()),
        Kind::Screen => crate::downloads::converted(path, "screen.png".as_ref(), job).ok(),
        _ => None,
    };
    Ok(json!({
        "kind": kind.to_string(),
        "table": summary.as_ref().map(ToString::to_string),
        "summary": summary,
        "png": picture.map(|it| job.attach(it)),
        "canRun": suits(Purpose::Run),
        "canList": suits(Purpose::List),
        "canUnpack": suits(Purpose::Unpack),
    }))
}

/// The listing of each of a file's programs.
pub fn list(path: &Path, job: &mut Job) -> Result {
    let mut list = |place: usize| {
        let mut options = ListOptions::default();
        options.computer = job.computer;
        options.program = Some(place.to_string());
        let earlier = job.messages.len();
        let listing = job.project().list(path, &options);
        // The same is said of the tape each time, and then that it has no more programs.
        if place > 1 {
            job.messages.truncate(earlier);
        }
        listing
    };
    let first = list(1)?;
    Ok([first].into_iter().chain((2..=100).map_while(|place| list(place).ok())).collect())
}

/// The files that could be run, and whether the one that is has its BASIC compiled.
pub fn survey(main: &Path, job: &Job) -> Value {
    let files = job.host.files.all().iter();
    let ranked: Vec<_> =
        files.filter_map(|(path, it)| Some((arrange::rank(path, it)?, path))).collect();
    let has_recipe = ranked.iter().any(|(rank, _)| *rank == 0);
    // The sources of a recipe are seldom programs by themselves.
    let mains = ranked.into_iter().filter(|&(rank, path)| !has_recipe || rank < 3 || path == main);
    json!({
        "mains": mains.map(|(_, path)| path).collect::<Vec<_>>(),
        "statesMachine": job.kind_of(main).is_ok_and(|kind| kind == Kind::Recipe),
        "isCompiled": job.contents(main).ok().and_then(recipe::is_compiling),
    })
}
