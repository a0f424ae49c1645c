//! `zxforge convert`.

use crate::job::{Job, Outcome};
use crate::outputs::Outputs;
use crate::tapes;
use std::path::PathBuf;
use zxforge_build::Image;
use zxforge_source::{Diagnostic, Severity};
use zxtape::Family;
use zxtape::wav::{self, Depth, Recovery};

/// Converts a tape to another format, or to and from audio.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge convert game.tap -o game.wav --rate 48000
  zxforge convert cassette.wav -o rescued.tzx")]
pub struct Convert {
    /// A .tap, .tzx, .p, .p81, .o or .wav file.
    input: PathBuf,
    /// The file to write. Its extension picks the format.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Keeps damaged blocks too, as far as they can be read.
    #[arg(long)]
    keep_damaged: bool,
    /// Keeps a recording's signal as it is, for a .tzx file of a tape with a fast loader.
    #[arg(long, conflicts_with = "keep_damaged")]
    raw: bool,
    #[command(flatten)]
    audio: Audio,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Audio out")]
struct Audio {
    /// Samples in a second.
    #[arg(long, value_name = "HZ", value_parser = rate())]
    #[arg(default_value_t = wav::Settings::default().rate)]
    rate: u32,
    /// The size of a sample.
    #[arg(long, default_value = "16", value_parser = ["8", "16"])]
    bits: String,
    /// Swaps high and low, for a player that does so too.
    #[arg(long)]
    invert: bool,
}

fn rate() -> clap::builder::RangedI64ValueParser<u32> {
    let (low, high) = wav::Settings::RATES.into_inner();
    clap::value_parser!(u32).range(i64::from(low)..=i64::from(high))
}

impl Convert {
    pub fn run(self, job: &mut Job) -> Outcome {
        let path = &self.output;
        let family = tapes::family_to_write(path)?;
        job.report(self.idle_options())?;
        let image = self.read(job, family)?;
        // What is damaged must not cost the user what is not.
        let damage = job.report(image.problems);
        if image.tape.blocks.is_empty() && damage.is_err() {
            return damage;
        }
        let mut outputs = Outputs::default();
        if tapes::is_bare(path) {
            tapes::add_bare(&mut outputs, path, &image.tape)?;
        } else {
            job.report(tapes::add_lossy(&mut outputs, path, &image.tape, self.audio.settings())?)?;
        }
        outputs.commit(&job.disk).and(damage)
    }

    /// Warnings of options that these files give nothing to do.
    fn idle_options(&self) -> Vec<Diagnostic> {
        let mut idle = Vec::new();
        if self.raw && !tapes::is_wav(&self.input) {
            idle.push("`--raw` does nothing unless the input is a .wav file");
        }
        if self.audio.settings() != wav::Settings::default() && !tapes::is_wav(&self.output) {
            idle.push("the audio options do nothing unless the output is a .wav file");
        }
        idle.into_iter().map(Diagnostic::warning).collect()
    }

    fn read(&self, job: &Job, family: Option<Family>) -> Outcome<Image> {
        if !tapes::is_wav(&self.input) {
            let mut image = tapes::read(job, &self.input)?;
            if image.problems.iter().any(Diagnostic::is_error) && !self.keep_damaged {
                image.tape.blocks.clear();
                image.problems.push(Diagnostic::note("`--keep-damaged` converts what can be read"));
            }
            let copied_as_it_is = |problem| Diagnostic { severity: Severity::Warning, ..problem };
            image.problems.extend(image.checksum_problems().into_iter().map(copied_as_it_is));
            return Ok(image);
        }
        if self.raw {
            let tape = tapes::listen(job, &self.input, |audio| wav::square(audio))?;
            return Ok(Image { format: None, tape, problems: Vec::new() });
        }
        let recover = |family| tapes::listen(job, &self.input, |audio| wav::recover(audio, family));
        let mut recovery = recover(family)?;
        // Another machine's tape sounds like silence or damage, and should be refused as what it is.
        let has_good_block = |heard: &Recovery| heard.found.iter().any(|it| it.damage.is_none());
        if family.is_some() && !has_good_block(&recovery) {
            recovery = Some(recover(None)?).filter(has_good_block).unwrap_or(recovery);
        }
        let tape = if self.keep_damaged { recovery.all_blocks() } else { recovery.good_blocks() };
        let (kept, found) = (tape.blocks.len(), recovery.found.len());
        let mut image = tapes::recovered(&self.input, &recovery, tape);
        if kept < found {
            let note = Diagnostic::note(format!("{kept} of {found} blocks are good"));
            image.problems.push(note.with_hint("`--keep-damaged` keeps the others too"));
        }
        Ok(image)
    }
}

impl Audio {
    fn settings(&self) -> wav::Settings {
        let depth = if self.bits == "8" { Depth::Bits8 } else { Depth::Bits16 };
        wav::Settings { rate: self.rate, depth, invert: self.invert, ..wav::Settings::default() }
    }
}
