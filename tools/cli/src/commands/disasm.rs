//! `zxforge disasm`.

use super::asm::address;
use crate::job::{Job, Outcome};
use crate::outputs::Outputs;
use crate::tapes;
use std::path::PathBuf;
use zxforge_asm::Block;
use zxforge_build::{Code, code_blocks};
use zxforge_model::Model;
use zxforge_source::Diagnostic;

/// Turns code into source that assembles to the same bytes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge disasm scroll.bin --org 32768 -m zx48
  zxforge disasm game.tap --block 2 --entry 0xEE48 -o game.asm")]
pub struct Disasm {
    /// A tape, or a file of any other name that holds the bare bytes.
    input: PathBuf,
    /// The file to write, in place of standard output.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The machine whose ROM routines and system variables are to be named.
    #[arg(short, long = "machine", value_name = "MACHINE")]
    model: Option<Model>,
    /// The address of the first byte. The default is the tape's, or else 0.
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    org: Option<u16>,
    /// An address where the code is entered. What cannot be reached from one is written as data.
    #[arg(long = "entry", value_name = "ADDRESS", value_parser = address)]
    entries: Vec<u16>,
    /// Which of a tape's blocks of code to take, counting from 1.
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u16).range(1..))]
    block: Option<u16>,
}

impl Disasm {
    pub fn run(self, job: &mut Job) -> Outcome {
        let (code, model) = self.read(job)?;
        let origin = self.org.or(code.address).unwrap_or(0);
        let memory = usize::from(origin)..usize::from(origin) + code.bytes.len();
        if let Some(entry) = self.entries.iter().find(|&&entry| !memory.contains(&entry.into())) {
            let error = Diagnostic::error(format!("the entry {entry} is outside the code"));
            return Err(error
                .with_hint(format!("the code is {} bytes at {origin}", memory.len()))
                .into());
        }
        let block = Block { bytes: &code.bytes, origin, model, entries: &self.entries };
        let source = block.disassemble().ok_or_else(|| {
            Diagnostic::error(format!(
                "{} bytes at {origin} go past the end of memory",
                memory.len()
            ))
        })?;
        Outputs::write_or_print(&job.disk, self.output.as_deref(), &source)
    }

    fn read(&self, job: &Job) -> Outcome<(Code, Option<Model>)> {
        if !tapes::is_tape(&self.input) {
            let code = Code { name: String::new(), address: None, bytes: job.read(&self.input)? };
            return Ok((code, self.model));
        }
        let mut image = tapes::read(job, &self.input)?;
        job.report(
            std::mem::take(&mut image.problems).into_iter().chain(image.checksum_problems()),
        )?;
        let mut blocks = code_blocks(&image.tape);
        let wanted = usize::from(self.block.unwrap_or(1));
        let list = (1..).zip(&blocks).map(|(number, code)| describe(number, code));
        let list = list.collect::<Vec<_>>().join(", ");
        if wanted > blocks.len() {
            let which = if blocks.is_empty() {
                "code".into()
            } else {
                format!("block {wanted}, only {list}")
            };
            return Err(
                Diagnostic::error(format!("`{}` has no {which}", self.input.display())).into()
            );
        }
        if self.block.is_none() && blocks.len() > 1 {
            let note = Diagnostic::note(format!("this is the first of the blocks of code: {list}"));
            job.report([note.with_hint("`--block` picks another")])?;
        }
        Ok((blocks.swap_remove(wanted - 1), Some(self.model.unwrap_or(image.model()))))
    }
}

fn describe(number: usize, code: &Code) -> String {
    let place = code.address.map_or(String::new(), |address| format!(" at {address}"));
    format!("{number} ({} bytes{place})", code.bytes.len())
}
