//! Tapes that are there already, as images or as audio.

mod convert;
mod disassemble;
mod join;
mod list;
mod recording;
mod screens;
mod summary;
mod unpack;

pub use convert::ConvertOptions;
pub use disassemble::DisassembleOptions;
pub(crate) use join::joined;
pub use list::ListOptions;
pub(crate) use summary::{File as FileRow, TapeSummary};

use crate::choice::{Choice, Clues};
use crate::compile::compiled_machines;
use crate::input::Input;
use crate::{Project, Result, Wishes};
use std::path::Path;
use std::time::Duration;
use zxforge_build::Image;
use zxforge_model::Model;

impl Project<'_> {
    /// As much of a tape as can be read. The caller reports its `problems`.
    pub(crate) fn image(&mut self, input: &Input) -> Result<Image> {
        if input.kind.is_audio() {
            let recovery = self.recover(input, None)?;
            return Ok(recording::image_of(input.source(), &recovery, recovery.good_blocks()));
        }
        let image = Image::read_as(input.kind, input.source(), &input.contents);
        image.map_err(|error| self.fail(vec![*error]))
    }

    /// The same, with its damage and its wrong checksums among the messages.
    pub(crate) fn checked_image(&mut self, input: &Input) -> Result<Image> {
        let mut image = self.image(input)?;
        self.messages.extend(image.checksum_problems());
        self.messages.extend(image.signal_problems());
        self.messages.append(&mut image.problems);
        Ok(image)
    }
}

impl Wishes {
    pub(crate) fn choose_for_tape(self, path: &Path, image: &Image) -> Result<Choice> {
        let signs = || image.signs_of_computer();
        // Compiled code says which machine it is for, unless that is one of the Spectrums.
        let compiled = compiled_machines(&image.tape).next().filter(|&it| it == Model::Ts2068);
        let stated = compiled.into();
        self.choose(
            path,
            Clues { stated, family: image.family(), signs: Some(&signs), output: None },
        )
    }
}

/// A time as a tape counter shows it, such as `2:05.3`.
pub fn clock(time: Duration) -> String {
    let tenths = (time.as_millis() + 50) / 100;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
