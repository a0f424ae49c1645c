//! Takes a tape apart.

use crate::{Error, Output, Project, Result, Wishes};
use std::path::Path;
use zxforge_media::{Kind, Purpose};
use zxforge_model::Computer;
use zxtape::Format;

impl Project<'_> {
    /// A recipe and sources in `folder` that build the same tape or cartridge. They are worth having even if
    /// there is an error among the messages.
    pub fn unpack(
        &mut self,
        path: &Path,
        folder: &Path,
        computer: Option<Computer>,
    ) -> Result<Vec<Output>> {
        let input = self.input(path, Purpose::Unpack)?;
        let output = |(name, contents)| Output::new(folder.join(name), contents).within(folder);
        if input.kind == Kind::Cartridge {
            let files = self.unpack_cartridge(&input, Wishes::of(computer))?;
            return Ok(files.into_iter().map(output).collect());
        }
        let mut image = self.image(&input)?;
        let choice = Wishes::of(computer).choose_for_tape(path, &image)?;
        let mut contents = input.contents;
        // No recipe could build the very same audio or pulses, so it builds their blocks as TZX.
        if image.format.is_none() {
            self.messages.append(&mut image.problems);
            if image.tape.blocks.is_empty() {
                return Err(Error::Reported);
            }
            if input.kind == Kind::Csw {
                image.tape = image.tape.decoded().unwrap_or(image.tape);
            }
            let tzx = image.tape.write(Format::Tzx);
            contents = tzx.map_err(|error| Error::Unwritable(folder.to_owned(), error))?.bytes;
        }
        let computer = self.adopt(choice, path, input.kind).computer();
        let mut unpacked = zxforge_build::unpack_image(path, &contents, &image, computer);
        self.messages.append(&mut unpacked.diagnostics);
        Ok(unpacked.files.into_iter().map(output).collect())
    }
}
