//! Screens: as SCR files, as PNG pictures, and on tape.

use crate::input::Input;
use crate::remark::Remark;
use crate::{Destination, Error, Output, Project, Result};
use std::path::Path;
use zxforge_asm::{fitted_screen_from_png, screen_from_png};
use zxforge_build::name_from_path;
use zxforge_inspect::photo;
use zxforge_machine::Picture;
use zxforge_media::Kind;
use zxforge_media::screen::{self, Screen, read_scr};
use zxforge_model::Charset;
use zxtape::{Header, Tape};

impl Project<'_> {
    /// An SCR or PNG file as `SAVE … SCREEN$` would save it.
    pub(super) fn screen_as_tape(&mut self, input: &Input, fit: bool) -> Result<Tape> {
        let path = input.source();
        let refusal = |error| Error::Picture(path.to_owned(), error);
        let bytes = match input.kind {
            Kind::Png if fit => {
                let (bytes, fitting) = fitted_screen_from_png(&input.contents).map_err(refusal)?;
                self.remark(Remark::Fitted(fitting));
                bytes
            }
            Kind::Png => screen_from_png(&input.contents).map_err(refusal)?,
            _ if input.contents.len() == screen::SIZE => input.contents.clone(),
            _ => return Err(Error::NotOrdinaryScreen(path.to_owned(), input.contents.len())),
        };
        let name = name_from_path(Charset::Spectrum, path);
        Ok(Tape::from_iter(
            Header::code(&name, bytes.len() as u16, screen::ADDRESS).with_data(&bytes),
        ))
    }

    /// The first screen on the tape that came from `path`, as an SCR or PNG file.
    pub(super) fn screen_file(
        &mut self,
        path: &Path,
        tape: &Tape,
        to: &Destination,
    ) -> Result<Output> {
        let tape = tape.contents().tape();
        let mut screens = tape.spectrum_files();
        screens.retain(|file| file.data().len() == screen::SIZE && file.program().is_none());
        let bytes = screens.first().ok_or_else(|| Error::NoScreen(path.to_owned()))?.data();
        self.remark_if(screens.len() > 1, Remark::FirstScreen(screens.len()));
        if to.kind == Kind::Png {
            self.png_file(path, bytes, &to.path)
        } else {
            Ok(Output::new(&to.path, bytes))
        }
    }

    /// A picture of the screen that came from `path`.
    pub(super) fn png_file(&mut self, path: &Path, scr: &[u8], to: &Path) -> Result<Output> {
        let Screen { width, height, pixels, flashes, .. } =
            read_scr(scr).map_err(|error| Error::NotScreen(path.to_owned(), error))?;
        self.remark_if(flashes, Remark::FlashIsLost(to));
        Ok(Output::new(to, photo::to_png(&Picture { width, height, pixels })))
    }
}
