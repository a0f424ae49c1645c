//! From one format of tape to another, audio included.

use super::recording::image_of;
use crate::input::Input;
use crate::remark::Remark;
use crate::{Destination, Error, Output, Project, Result};
use std::path::Path;
use zxforge_build::Image;
use zxforge_media::{Kind, Purpose};
use zxforge_source::{Diagnostic, Severity};
use zxtape::Family;
use zxtape::wav::{self, Recovery};

/// How to convert.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// Keeps damaged blocks too, as far as they can be read.
    pub keep_damaged: bool,
    /// Keeps a recording's signal as it is, and decodes nothing.
    pub raw: bool,
    /// The audio to write.
    pub audio: wav::Settings,
}

impl Project<'_> {
    /// Converts a tape. What is damaged is an error among the messages, and does not cost the user
    /// what is not.
    pub fn convert(&mut self, path: &Path, to: &Path, options: &ConvertOptions) -> Result<Output> {
        let destination = Destination::for_tape(to)?;
        let input = self.input(path, Purpose::ReadTape)?;
        if options.raw && input.kind != Kind::Recording {
            self.remark(Remark::RawIsIdle);
        }
        if options.audio != wav::Settings::default() && destination.kind != Kind::Recording {
            self.remark(Remark::AudioOptionsAreIdle);
        }
        let image = match input.kind {
            Kind::Recording if options.raw => {
                Image { format: None, tape: self.signal(&input)?, problems: Vec::new() }
            }
            Kind::Recording => self.decoded(&input, destination.family(), options.keep_damaged)?,
            _ => self.copied(&input, options.keep_damaged)?,
        };
        if self.report(image.problems).is_err() && image.tape.blocks.is_empty() {
            return Err(Error::Reported);
        }
        let (output, losses) = destination.encode(&image.tape, options.audio)?;
        self.report(losses).map(|()| output)
    }

    fn copied(&mut self, input: &Input, keep_damaged: bool) -> Result<Image> {
        let mut image = self.image(input)?;
        if image.problems.iter().any(Diagnostic::is_error) && !keep_damaged {
            image.tape.blocks.clear();
            image.problems.push(Remark::CouldKeepDamaged.into());
        }
        let copied_as_it_is = |problem| Diagnostic { severity: Severity::Warning, ..problem };
        image.problems.extend(image.checksum_problems().into_iter().map(copied_as_it_is));
        Ok(image)
    }

    fn decoded(&self, input: &Input, family: Option<Family>, keep_damaged: bool) -> Result<Image> {
        let mut recovery = self.recover(input, family)?;
        // Another machine's tape sounds like silence or damage, and should be refused as what it is.
        let has_good_block = |heard: &Recovery| heard.found.iter().any(|it| it.damage.is_none());
        if family.is_some() && !has_good_block(&recovery) {
            recovery = Some(self.recover(input, None)?).filter(has_good_block).unwrap_or(recovery);
        }
        let tape = if keep_damaged { recovery.all_blocks() } else { recovery.good_blocks() };
        let (good, found) = (tape.blocks.len(), recovery.found.len());
        let mut image = image_of(input.path, &recovery, tape);
        if good < found {
            image.problems.push(Remark::SomeBlocksGood { good, found }.into());
        }
        Ok(image)
    }
}
