//! Makes a project of whatever was dropped, pasted or unpacked.

use crate::error::{Error, Result};
use crate::job::Job;
use crate::recipe;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use zxforge_basic::{ImportOptions, declared_computer, guess_computer};
use zxforge_media::archive::Archive;
use zxforge_media::{Kind, Purpose};
use zxforge_project::Output;
use zxforge_roms::Rom;
use zxforge_source::{Diagnostic, MAX_FILE_BYTES, decode};

/// What an archive may unpack to.
const MOST_FILES: usize = 1000;
const MOST_MIB: usize = 64;

type Held = BTreeMap<PathBuf, Vec<u8>>;

/// Sorts the host's files into ROMs and the rest, with archives unpacked, and says which to run.
pub fn arrange(job: &mut Job) -> Result {
    let (mut files, mut roms) = (Held::new(), Vec::new());
    for (path, contents) in job.host.files.all() {
        let is_archive = Kind::of(path, contents) == Kind::Archive;
        let inside = if is_archive {
            members(path, contents)?
        } else {
            vec![(path.clone(), contents.clone())]
        };
        for (path, contents) in inside {
            let images: Vec<_> = Rom::recognise(&contents).collect();
            // A tape or a snapshot may begin with a ROM's bytes, too.
            if images.iter().map(|(_, image)| image.len()).sum::<usize>() == contents.len()
                && !contents.is_empty()
            {
                let attach = |(rom, image): (&Rom, &[u8])| {
                    job.attach_file(rom.file_name.as_ref(), image.into())
                };
                roms.extend(images.into_iter().map(attach));
            } else if files.insert(path.clone(), contents).is_some() {
                return Err(Error::SameName(path));
            }
        }
    }
    let mut main = main_of(&files);
    if let Some(basic) = main.clone().filter(|it| Kind::of(it, &files[it]) == Kind::Basic) {
        main = Some(add_recipe(&basic, &mut files, job));
    }
    let is_page = |kind| matches!(kind, Kind::Page | Kind::UnknownText);
    let page = files.iter().find(|(path, contents)| is_page(Kind::of(path, contents)));
    let page = page.filter(|_| main.is_none()).map(|(_, it)| decode(it.clone()).0);
    Ok(json!({ "main": main, "page": page, "roms": roms, "files": attach_all(files, job) }))
}

pub fn of_outputs(outputs: &[Output], job: &mut Job) -> Result {
    let files = visible(outputs)?;
    Ok(json!({ "main": main_of(&files), "files": attach_all(files, job) }))
}

/// The recipe is called after the tape, since each download is called after the recipe.
pub fn unpack(path: &Path, job: &mut Job) -> Result {
    let computer = job.computer;
    let mut files = visible(&job.project().unpack(path, Path::new(""), computer)?)?;
    let name = Path::new(path.file_name().unwrap_or_default()).with_extension("toml");
    if let Some(recipe) = main_of(&files).and_then(|main| files.remove(&main)) {
        files.insert(name.clone(), recipe);
    }
    Ok(json!({ "main": name, "files": attach_all(files, job) }))
}

fn visible(outputs: &[Output]) -> Result<Held> {
    let file = |it: &Output| Ok((it.path().to_owned(), crate::downloads::bytes_of(it)?));
    let is_visible = |it: &&Output| !it.path().to_string_lossy().starts_with('.');
    outputs.iter().filter(is_visible).map(file).collect()
}

fn attach_all(files: Held, job: &mut Job) -> Value {
    files.into_iter().map(|(path, contents)| job.attach_file(&path, contents)).collect()
}

fn members(path: &Path, contents: &[u8]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let archive =
        Archive::open(path, contents.into()).map_err(|why| Error::Unreadable(path.into(), why))?;
    let (mut files, mut size) = (Vec::new(), 0);
    for member in archive.visible_members() {
        let contents = match archive.read(member) {
            Ok(contents) => contents,
            // A long recording can still be streamed out of its archive.
            Err(zxforge_source::ReadError::TooLarge) if archive.visible_members().count() == 1 => {
                return Ok(vec![(path.into(), contents.into())]);
            }
            Err(why) => return Err(Error::Unreadable(path.join(member), why)),
        };
        size += contents.len();
        files.push((member.to_owned(), contents));
        if files.len() > MOST_FILES || size > MOST_MIB << 20 {
            return Err(Error::TooMuch { path: path.into(), files: MOST_FILES, mib: MOST_MIB });
        }
    }
    Ok(files)
}

/// What [`members`] would refuse in a zip of the host's files, if anything.
pub fn too_much_for_zip(job: &Job) -> Option<String> {
    let files = job.host.files.all();
    let mut sizes = files.values().map(Vec::len);
    if files.len() == 1 {
        None
    } else if files.len() > MOST_FILES {
        Some(format!("more than {MOST_FILES} files"))
    } else if sizes.clone().sum::<usize>() > MOST_MIB << 20 {
        Some(format!("more than {MOST_MIB} MiB of files"))
    } else {
        let has_long_file = sizes.any(|size| size > MAX_FILE_BYTES);
        has_long_file.then(|| format!("a file of more than {} MiB", MAX_FILE_BYTES >> 20))
    }
}

/// How well a file stands for its project, if it can at all. The least is the best.
pub fn rank(path: &Path, contents: &[u8]) -> Option<u8> {
    match Kind::of(path, contents) {
        Kind::Recipe => Kind::Recipe.has_shape(contents).then_some(0),
        Kind::UnknownText | Kind::Include => None,
        Kind::Basic => Some(3),
        Kind::Assembly => Some(4),
        kind if kind.is_audio() || kind == Kind::Archive => Some(2),
        kind => Purpose::Run.takes(kind.or_tape_in(contents)).then_some(1),
    }
}

fn main_of(files: &Held) -> Option<PathBuf> {
    let ranked = files.iter().filter_map(|(path, contents)| Some((rank(path, contents)?, path)));
    ranked.min_by_key(|(rank, path)| (*rank, path.as_os_str().len())).map(|(_, it)| it.clone())
}

/// With a recipe, a lone source can be downloaded, compiled and built elsewhere like any project.
fn add_recipe(basic: &Path, files: &mut Held, job: &mut Job) -> PathBuf {
    let path = basic.with_extension("toml");
    if files.contains_key(&path) {
        return basic.into();
    }
    let opened = job.open(basic);
    // Its errors are for the editor to show.
    job.messages.retain(|message| message.span.is_none() && !message.is_error());
    let computer = opened.map_or_else(
        |_| {
            let (text, _) = decode(files[basic].clone());
            let stated = declared_computer(&text).or(Kind::machine_in_name(basic).map(Into::into));
            stated.unwrap_or_else(|| {
                let guess = guess_computer(&text);
                job.messages.push(Diagnostic::note(format!("the {guess} is a guess")));
                guess
            })
        },
        |runnable| runnable.setup().computer(),
    );
    files.insert(path.clone(), recipe::for_basic(basic, computer).into());
    path
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Import {
    path: PathBuf,
    listing: Option<usize>,
    hash_spaces: bool,
    print_udgs: bool,
}

impl Import {
    pub fn carry_out(self, job: &mut Job) -> Result {
        let Self { path, listing, hash_spaces, print_udgs } = self;
        let computer = job.computer;
        let options = ImportOptions { model: None, listing, hash_spaces, print_udgs };
        Ok(job.project().import(&path, computer, options)?.into())
    }
}
