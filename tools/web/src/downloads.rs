//! The files that can be made of a project.

use crate::error::{Error, Result};
use crate::job::Job;
use crate::request::describe_computer;
use serde_json::json;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use zxforge_build::family_of;
use zxforge_media::{Kind, Purpose};
use zxforge_project::{AssembleOptions, ConvertOptions, Output, Wishes};
use zxforge_source::Diagnostic;

/// Each kind of image that the project makes without an error, and the machine that it is for.
pub fn offers(main: &Path, job: &mut Job) -> Result {
    let computer = job.open(main)?.setup().computer();
    let is_image = |kind: &Kind| {
        *kind != Kind::Bytes && Purpose::WriteBuilt.takes_for(*kind, family_of(computer.model()))
    };
    let offer = |kind: Kind| {
        let name = Path::new(main.file_name()?).with_extension(kind.extensions()[0]);
        let mut trial = Job::new(job.host);
        trial.computer = job.computer;
        let output = output(main, &name, &mut trial).ok()?;
        Some(json!({
            "name": name,
            "kind": kind.to_string(),
            "size": output.bytes().map(<[u8]>::len),
            "playingTime": output.playing_time().map(zxforge_project::clock),
        }))
    };
    let images: Vec<_> =
        Purpose::WriteBuilt.named_kinds().filter(is_image).filter_map(offer).collect();
    Ok(json!({ "computer": describe_computer(computer), "images": images }))
}

/// The file that `zxforge build MAIN -o NAME` writes, or `asm` or `convert` for what is no recipe.
pub fn make(main: &Path, name: &Path, job: &mut Job) -> Result {
    let bytes = bytes_of(&output(main, name, job)?)?;
    Ok(job.attach(bytes))
}

pub fn converted(path: &Path, name: &Path, job: &mut Job) -> Result<Vec<u8>> {
    bytes_of(&job.project().convert(&[path], name, &ConvertOptions::default())?)
}

fn output(main: &Path, name: &Path, job: &mut Job) -> Result<Output> {
    let outputs = match job.kind_of(main)? {
        Kind::Recipe => job.project().build(&[PathBuf::from(main)], Some(name))?,
        Kind::Assembly => {
            let mut options = AssembleOptions::default();
            options.wishes = Wishes::of(job.computer);
            options.output = Some(name.into());
            job.project().assemble(main, &options)?
        }
        _ => vec![job.project().convert(&[main], name, &ConvertOptions::default())?],
    };
    let is_sound = !job.messages.iter().any(Diagnostic::is_error);
    let wanted =
        outputs.into_iter().find(|it| is_sound && it.path().file_name() == name.file_name());
    Ok(wanted.ok_or(zxforge_project::Error::Reported)?)
}

pub fn bytes_of(output: &Output) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    output.write_to(&mut file).map_err(|why| Error::Unwritable(output.path().into(), why))?;
    Ok(file.into_inner())
}
