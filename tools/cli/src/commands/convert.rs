//! `zxforge convert`.

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::kinds;
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_project::ConvertOptions;
use zxtape::wav::{self, Depth};

/// Converts tapes and audio, screens and PNGs, or snapshots, or cartridges and EPROM images.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge convert game.tap -o game.wav --rate 48000
  zxforge convert part1.p part2.p -o game.tzx
  zxforge convert game.z80 -o game.szx
  zxforge convert game.dck -o eprom.rom
  zxforge convert cassette.wav -o rescued.tzx
  zxforge convert title.png --fit -o title.scr")]
pub struct Convert {
    #[arg(required = true, value_name = "INPUT", help = kinds(Purpose::Convert) + ". Several make one tape. Or a cartridge (.dck), or an EPROM's image (.bin, .rom)")]
    inputs: Vec<PathBuf>,
    #[arg(short, long, value_name = "FILE", help = format!("The file to write: {}", Purpose::WriteConverted.endings(None)))]
    output: PathBuf,
    /// Keeps damaged blocks too, as far as they can be read.
    #[arg(long)]
    keep_damaged: bool,
    /// Keeps a recording's signal as it is, for a .tzx file of a tape that cannot be decoded.
    #[arg(long, conflicts_with = "keep_damaged")]
    raw: bool,
    /// Keeps one program, and its other files: its name, or its place among the programs, from 1.
    #[arg(short, long, value_name = "NAME|N", conflicts_with = "raw")]
    program: Option<String>,
    /// Changes the cells of a PNG that a Spectrum could not show, and counts them.
    #[arg(long)]
    fit: bool,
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
        let mut options = ConvertOptions::default();
        options.keep_damaged = self.keep_damaged;
        options.raw = self.raw;
        options.fit = self.fit;
        options.program = self.program;
        options.audio = self.audio.settings();
        let file = job.project().convert(&self.inputs, &self.output, &options)?;
        job.write([file])
    }
}

impl Audio {
    fn settings(&self) -> wav::Settings {
        let depth = if self.bits == "8" { Depth::Bits8 } else { Depth::Bits16 };
        wav::Settings { rate: self.rate, depth, invert: self.invert, ..wav::Settings::default() }
    }
}
