//! From one format of tape to another, audio included.

use super::joined;
use super::recording::image_of;
use crate::input::Input;
use crate::remark::Remark;
use crate::{Destination, Error, Output, Project, Result};
use std::path::Path;
use zxforge_build::{Image, SavedProgram, salvaged_programs};
use zxforge_media::snapshot::Snapshot;
use zxforge_media::{Kind, Purpose};
use zxforge_source::{Diagnostic, Severity};
use zxtape::wav::{self, Recovery};
use zxtape::{Family, Tape};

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
    /// Changes the cells of a PNG that a Spectrum could not show.
    pub fit: bool,
    /// The audio to write.
    pub audio: wav::Settings,
}

impl ConvertOptions {
    fn given(&self) -> impl Iterator<Item = &'static str> {
        let usual = wav::Settings::default();
        let options = [
            ("--keep-damaged", self.keep_damaged),
            ("--raw", self.raw),
            ("--program", self.program.is_some()),
            ("--fit", self.fit),
            ("--rate", self.audio.rate != usual.rate),
            ("--bits", self.audio.depth != usual.depth),
            ("--invert", self.audio.invert),
        ];
        options.into_iter().filter_map(|(option, is_given)| is_given.then_some(option))
    }
}

impl Project<'_> {
    /// Converts a screen, a snapshot, a tape, or several tapes as one. What is damaged in a tape is
    /// an error among the messages, and does not cost the user what is not.
    pub fn convert(
        &mut self,
        paths: &[impl AsRef<Path>],
        to: &Path,
        options: &ConvertOptions,
    ) -> Result<Output> {
        let destination = Destination::new(to, Purpose::WriteConverted)?;
        if let Some(format) = destination.kind.snapshot_format() {
            let inputs = self.inputs(paths, Purpose::Snapshot)?;
            let snapshot = self.snapshot_to_convert(&inputs, options)?;
            return self.snapshot_file(to, format, &snapshot);
        }
        if destination.kind == Kind::Cartridge {
            self.messages.extend(options.given().map(|it| Remark::IdleForCartridge(it).into()));
            return destination.cartridge(&self.cartridge_of_eprom(paths)?);
        }
        let is_for_eprom = destination.kind == Kind::Bytes
            && options.program.is_none()
            && matches!(paths, [only] if self.holds_cartridge(only.as_ref()));
        let purpose = if is_for_eprom { Purpose::Unpack } else { Purpose::Convert };
        let inputs = self.inputs(paths, purpose)?;
        if let Some(input) = inputs.iter().find(|input| input.is_snapshot()) {
            if !matches!(destination.kind, Kind::Screen | Kind::Png) {
                return Err(Error::SnapshotOnTape(input.path.to_owned()));
            }
            let screen = self.snapshot_to_convert(&inputs, options)?.screen();
            let is_png = destination.kind == Kind::Png;
            return if is_png {
                self.png_file(input.path, &screen, to)
            } else {
                Ok(Output::new(to, screen))
            };
        }
        self.remark_on_idle(options, &inputs, destination.kind);
        if let [input @ Input { kind: Kind::Cartridge, .. }] = &inputs[..] {
            return destination.cartridge(&input.cartridge()?);
        }
        let mut parts = Vec::new();
        for input in &inputs {
            // A screen in one of the TS2068's own modes is no file that LOAD would show.
            if (inputs.len(), input.kind, destination.kind) == (1, Kind::Screen, Kind::Png)
                && options.program.is_none()
            {
                return self.png_file(input.source(), &input.contents, to);
            }
            parts.push((input.source().to_owned(), self.converted(input, &destination, options)?));
        }
        let mut tape = joined(parts);
        if let (Some(wanted), Some(first)) = (&options.program, inputs.first()) {
            tape = self.one_program(first.path, &tape, wanted)?;
        }
        if let (Kind::Screen | Kind::Png, Some(first)) = (destination.kind, inputs.first()) {
            return self.screen_file(first.source(), &tape, &destination);
        }
        let (output, losses) = destination.encode(&tape, options.audio)?;
        self.report(losses).map(|()| output)
    }

    fn snapshot_to_convert(
        &mut self,
        inputs: &[Input],
        options: &ConvertOptions,
    ) -> Result<Snapshot> {
        let [only] = inputs else { return Err(Error::SnapshotAmongMany(inputs.len())) };
        self.messages.extend(options.given().map(|option| Remark::IdleForSnapshot(option).into()));
        self.snapshot(only)
    }

    fn remark_on_idle(&mut self, options: &ConvertOptions, inputs: &[Input], output: Kind) {
        let has = |is_it: fn(Kind) -> bool| inputs.iter().any(|input| is_it(input.kind));
        let has_signal = has(|kind| kind.is_audio() || kind == Kind::Csw);
        self.remark_if(options.raw && !has_signal, Remark::RawIsIdle);
        self.remark_if(options.fit && !has(|kind| kind == Kind::Png), Remark::FitIsIdle);
        let usual = wav::Settings::default();
        match output {
            Kind::Recording => {}
            Kind::Csw => self.remark_if(options.audio.depth != usual.depth, Remark::DepthIsIdle),
            _ => self.remark_if(options.audio != usual, Remark::AudioOptionsAreIdle),
        }
    }

    /// What is to be written of one input.
    fn converted(
        &mut self,
        input: &Input,
        destination: &Destination,
        options: &ConvertOptions,
    ) -> Result<Tape> {
        let image = match input.kind {
            Kind::Screen | Kind::Png => return self.screen_as_tape(input, options.fit),
            kind if kind.is_audio() && options.raw => return self.signal(input),
            kind if kind.is_audio() => {
                self.decoded(input, destination.family(), options.keep_damaged)?
            }
            _ => {
                let keeps_signal = destination.kind.holds_any_signal();
                self.copied(input, keeps_signal && options.program.is_none(), options.keep_damaged)?
            }
        };
        if self.report(image.problems).is_err() && image.tape.blocks.is_empty() {
            return Err(Error::Reported);
        }
        // A CSW file is a recording too, and one that is clear gives the blocks that it stands for.
        let is_decoded = input.kind == Kind::Csw && !options.raw;
        Ok(is_decoded.then(|| image.tape.decoded()).flatten().unwrap_or(image.tape))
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

    fn decoded(
        &mut self,
        input: &Input,
        family: Option<Family>,
        keep_damaged: bool,
    ) -> Result<Image> {
        let mut recovery = self.recover(input, family)?;
        // Another machine's tape sounds like silence or damage, and should be refused as what it is.
        let has_good_block = |heard: &Recovery| heard.found.iter().any(|it| it.damage.is_none());
        if family.is_some() && !has_good_block(&recovery) {
            recovery = Some(self.recover(input, None)?).filter(has_good_block).unwrap_or(recovery);
        }
        let tape = if keep_damaged { recovery.all_blocks() } else { recovery.good_blocks() };
        let (good, found) = (tape.blocks.len(), recovery.found.len());
        let mut image = image_of(input.source(), &recovery, tape);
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
