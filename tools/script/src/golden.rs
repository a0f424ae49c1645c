//! Golden screens: which file each is, and which pictures are to be written.

use crate::fault::{Checked, Fault, GoldenFault, Mismatch, ensure};
use crate::runner::Shared;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use zxforge_inspect::photo;
use zxforge_machine::{Picture, Setup};
use zxforge_source::ReadError;

/// The PNG files that a run has made.
#[derive(Default)]
pub(crate) struct Album(BTreeMap<PathBuf, Photo>);

struct Photo {
    png: Vec<u8>,
    /// The model's file, and how many setups must look alike for it to serve them all instead.
    may_share: Option<(PathBuf, usize)>,
}

impl Album {
    pub fn into_files(self) -> Vec<(PathBuf, Vec<u8>)> {
        let is_shared = |photo: &Photo, (path, setups): &(PathBuf, usize)| {
            let alike =
                |other: &&Photo| other.may_share == photo.may_share && other.png == photo.png;
            self.0.values().filter(alike).count() >= *setups
                && self.0.get(path).is_none_or(|other| other.png == photo.png)
        };
        let files = self.0.iter().map(|(path, photo)| match &photo.may_share {
            Some(shared) if is_shared(photo, shared) => (shared.0.clone(), photo.png.clone()),
            _ => (path.clone(), photo.png.clone()),
        });
        files.collect::<BTreeMap<_, _>>().into_iter().collect()
    }
}

impl Shared<'_> {
    /// Compares a picture with the file that `pattern` names, or makes that file. Where a script
    /// runs on `rivals` other setups of the model, each may have a file of its own.
    pub fn check_golden(
        &self,
        picture: &Picture,
        pattern: &Path,
        setup: Setup,
        rivals: usize,
    ) -> Checked {
        let named =
            |name: &str| PathBuf::from(pattern.to_string_lossy().replace("{machine}", name));
        let of_model = named(setup.computer().id());
        let of_setup = named(&format!("{}-{}k-{}hz", setup.computer().id(), setup.ram, setup.hz));
        let has_own = self.host.read(&of_setup) != Err(ReadError::NotFound);
        let path = if has_own { &of_setup } else { &of_model };
        let to_write = if rivals > 0 { &of_setup } else { path };
        let (fault, written) = if self.options.update {
            let may_share = (to_write != path).then(|| (of_model.clone(), rivals + 1));
            let conflict = self.add_photo(to_write, picture, may_share).err();
            (conflict.map(GoldenFault::Conflict), None)
        } else {
            let fault = match self.host.read(path) {
                Ok(golden) => photo::compare(picture, &golden).err().map(GoldenFault::Differs),
                Err(ReadError::NotFound) => Some(GoldenFault::Missing),
                Err(error) => Some(GoldenFault::Unreadable(error)),
            };
            let actual = to_write.with_extension("actual.png");
            let is_written = fault.is_some() && self.add_photo(&actual, picture, None).is_ok();
            (fault, is_written.then_some(actual))
        };
        let Some(fault) = fault else { return Ok(()) };
        ensure(false, Mismatch::Golden { path: path.clone(), fault, written })
    }

    /// Keeps a picture, to be written whether or not the test passes.
    pub fn add_screenshot(&self, path: &Path, picture: &Picture) -> Checked {
        self.add_photo(path, picture, None).map_err(|_| Fault::PictureTwice(path.into()))
    }

    /// Fails if another test has put a different picture under that name.
    fn add_photo(
        &self,
        path: &Path,
        picture: &Picture,
        may_share: Option<(PathBuf, usize)>,
    ) -> Result<(), photo::Difference> {
        let new = || Photo { png: photo::to_png(picture), may_share };
        photo::compare(picture, &self.album().0.entry(path.into()).or_insert_with(new).png)
    }
}
