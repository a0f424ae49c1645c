//! The command line: one module a command.

mod asm;
mod build;
mod check;
mod compile;
mod convert;
mod dap;
mod debug;
mod disasm;
mod import;
mod info;
mod list;
mod lsp;
mod manuals;
mod new;
mod play;
mod renumber;
mod roms;
mod run;
mod test;
mod tokenize;
mod unpack;

use crate::failure::Outcome;
use crate::job::Job;
use clap::{CommandFactory, FromArgMatches};

/// BASIC, Z80 and tapes for the ZX80, ZX81, TS2068 and Spectrum, tested on their own ROMs.
#[derive(clap::Parser)]
#[command(name = "zxforge", version, max_term_width = 100)]
#[command(defer = true)]
#[command(after_help = "Any input can be in a zip or gzip file: name that, or games.zip/maze.tap.")]
pub enum Command {
    Build(build::Build),
    Tokenize(tokenize::Tokenize),
    Compile(compile::Compile),
    List(list::List),
    Import(import::Import),
    Renumber(renumber::Renumber),
    Check(check::Check),
    Asm(asm::Asm),
    Disasm(disasm::Disasm),
    Info(info::Info),
    Convert(convert::Convert),
    Unpack(unpack::Unpack),
    Run(run::Run),
    Test(test::Test),
    Play(play::Play),
    Debug(debug::Debug),
    Dap(dap::Dap),
    Lsp(lsp::Lsp),
    Roms(roms::Roms),
    New(new::New),
    #[command(hide = true)]
    Manuals(manuals::Manuals),
}

impl Command {
    /// Exits with the help, or with status 2, if that is what the arguments call for.
    pub fn from_command_line() -> Self {
        let mut parser = Self::command();
        // To start quickly only one command is set up, but the general help describes them all.
        if std::env::args_os().nth(1).is_none_or(|first| parser.find_subcommand(first).is_none()) {
            parser.build();
        }
        Self::from_arg_matches(&parser.get_matches()).unwrap_or_else(|error| error.exit())
    }

    pub fn run(self, job: &mut Job) -> Outcome {
        match self {
            Self::Build(command) => command.run(job),
            Self::Tokenize(command) => command.run(job),
            Self::Compile(command) => command.run(job),
            Self::List(command) => command.run(job),
            Self::Import(command) => command.run(job),
            Self::Renumber(command) => command.run(job),
            Self::Check(command) => command.run(job),
            Self::Asm(command) => command.run(job),
            Self::Disasm(command) => command.run(job),
            Self::Info(command) => command.run(job),
            Self::Convert(command) => command.run(job),
            Self::Unpack(command) => command.run(job),
            Self::Run(command) => command.run(job),
            Self::Test(command) => command.run(job),
            Self::Play(command) => command.run(job),
            Self::Debug(command) => command.run(job),
            Self::Dap(command) => command.run(),
            Self::Lsp(_) => lsp::Lsp::run(),
            Self::Roms(command) => command.run(),
            Self::New(command) => command.run(job),
            Self::Manuals(command) => command.run(job),
        }
    }
}
