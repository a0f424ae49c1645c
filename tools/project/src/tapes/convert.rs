//! From one format of tape to another, audio included.

use super::joined;
use super::recording::image_of;
use crate::input::Input;
use crate::remark::Remark;
use crate::{Destination, Error, Output, Project, Result};
use std::path::Path;
use zxforge_build::{Image, SavedProgram, salvaged_programs};
use zxforge_media::{Kind, Purpose};
use zxforge_source::{Diagnostic, Severity};
use zxtape::wav::{self, Recovery};
use zxtape::{Family, Format, Tape};

/// How to convert.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// Keeps damaged blocks too, as far as they can be read.
    pub keep_damaged: bool,
    /// Keeps a recording's signal as it is, and decodes nothing.
    pub raw: bool,
    /// Keeps only one program, with any files that follow it up to the next: its name, or its place
    /// among the tape's programs, from 1.
    pub program: Option<String>,
    /// The audio to write.
    pub audio: wav::Settings,
}

impl Project<'_> {
    /// Converts a tape, or several as one. What is damaged is an error among the messages, and does
    /// not cost the user what is not.
    pub fn convert(
        &mut self,
        paths: &[impl AsRef<Path>],
        to: &Path,
        options: &ConvertOptions,
    ) -> Result<Output> {
        let destination = Destination::for_tape(to)?;
        let is_for_eprom = destination.kind == Kind::Bytes
            && options.program.is_none()
            && matches!(paths, [only] if Kind::Cartridge.is_name_of(only.as_ref()));
        let purpose = if is_for_eprom { Purpose::Unpack } else { Purpose::ReadTape };
        let inputs = self.inputs(paths, purpose)?;
        if options.raw && !inputs.iter().any(|input| input.kind == Kind::Recording) {
            self.remark(Remark::RawIsIdle);
        }
        if options.audio != wav::Settings::default() && destination.kind != Kind::Recording {
            self.remark(Remark::AudioOptionsAreIdle);
        }
        if let [input @ Input { kind: Kind::Cartridge, .. }] = &inputs[..] {
            return destination.cartridge(&input.cartridge()?);
        }
        let part = |input| Ok((input, self.converted(input, &destination, options)?));
        let parts: Vec<_> = inputs.iter().map(part).collect::<Result<_>>()?;
        let mut tape = joined(parts.into_iter().map(|(input, tape)| (input.path, tape)).collect());
        if let (Some(wanted), Some(first)) = (&options.program, inputs.first()) {
            tape = self.one_program(first.path, &tape, wanted)?;
        }
        let (output, losses) = destination.encode(&tape, options.audio)?;
        self.report(losses).map(|()| output)
    }

    /// What is to be written of one input.
    fn converted(
        &mut self,
        input: &Input,
        destination: &Destination,
        options: &ConvertOptions,
    ) -> Result<Tape> {
        let image = match input.kind {
            Kind::Recording if options.raw => return self.signal(input),
            Kind::Recording => self.decoded(input, destination.family(), options.keep_damaged)?,
            _ => {
                let keeps_signal = matches!(destination.kind.format(), Some(Format::Tzx))
                    || destination.kind == Kind::Recording;
                self.copied(input, keeps_signal && options.program.is_none(), options.keep_damaged)?
            }
        };
        if self.report(image.problems).is_err() && image.tape.blocks.is_empty() {
            return Err(Error::Reported);
        }
        Ok(image.tape)
    }

    /// The blocks from a program's first up to the next program's.
    fn one_program(&mut self, path: &Path, tape: &Tape, wanted: &str) -> Result<Tape> {
        let tape = tape.contents().tape();
        let (starts, programs): (Vec<_>, Vec<_>) = placed_programs(&tape).into_iter().unzip();
        let picked = self.pick_program(path, &programs, Some(wanted))?;
        let start = starts[programs.element_offset(picked).unwrap_or_default()];
        let end = starts.into_iter().filter(|&next| next > start).min();
        Ok(tape.blocks[start..end.unwrap_or(tape.blocks.len())].iter().cloned().collect())
    }

    /// An image to convert. Unless the output `keeps_signal`, damage within a signal counts too.
    fn copied(&mut self, input: &Input, keeps_signal: bool, keep_damaged: bool) -> Result<Image> {
        let mut image = self.image(input)?;
        let checksums = image.checksum_problems();
        if !keeps_signal {
            let problems = image.signal_problems();
            if problems.iter().any(Diagnostic::is_error) {
                image.tape = image.tape.contents().tape();
            }
            image.problems.extend(problems);
        }
        if image.problems.iter().any(Diagnostic::is_error) && !keep_damaged {
            image.tape.blocks.clear();
            image.problems.push(Remark::CouldKeepDamaged.into());
            return Ok(image);
        }
        let copied_as_it_is = |problem| Diagnostic { severity: Severity::Warning, ..problem };
        image.problems.extend(checksums.into_iter().map(copied_as_it_is));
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

/// Each program of a tape of plain blocks, with the index of its first block.
fn placed_programs(tape: &Tape) -> Vec<(usize, SavedProgram)> {
    let spectrums = tape.spectrum_files().into_iter().filter(|file| file.program().is_some());
    let headers = spectrums
        .filter_map(|file| tape.blocks[..file.index].iter().rposition(|it| it.packet().is_some()));
    let is_image =
        |&at: &usize| tape.blocks[at].rom_data().is_some_and(|it| it.family() != Family::Spectrum);
    let starts = headers.chain((0..tape.blocks.len()).filter(is_image));
    starts.zip(salvaged_programs(tape).into_iter().map(|(program, _)| program)).collect()
}
