//! `zxforge check`.

use crate::failure::Outcome;
use crate::job::Job;
use crate::options::{AssemblyArgs, BasicArgs, kinds, machines, ram_help};
use std::path::PathBuf;
use zxforge_media::Purpose;
use zxforge_model::{Computer, parse_ram};
use zxforge_project::{CheckOptions, Wishes};

/// Reports the errors in sources, and warns of what would fail after loading. Writes nothing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge check game.bas -m zx81 --ram 2
  zxforge check old.asm --dialect pasmo -I lib
  zxforge check tapes/*.toml --strict")]
pub struct Check {
    #[arg(required = true, value_name = "FILE", help = kinds(Purpose::Check) + ". A folder stands for its recipes")]
    files: Vec<PathBuf>,
    #[arg(short, long, help = machines(". It is for a file that does not name one"))]
    machine: Option<Computer>,
    #[arg(long, value_name = "SIZE", value_parser = parse_ram, help = ram_help())]
    ram: Option<u8>,
    /// Fails on the warnings about a program's running, too.
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    basic: BasicArgs,
    #[command(flatten)]
    assembly: AssemblyArgs,
}

impl Check {
    pub fn run(self, job: &mut Job) -> Outcome {
        let mut options = CheckOptions::default();
        options.wishes = Wishes::new(self.machine, self.ram)?;
        options.strict = self.strict;
        options.basic = self.basic.into();
        options.assembly = self.assembly.into();
        // One bad file must not hide the faults of the others.
        for path in &self.files {
            let files =
                if path.is_dir() { job.project().recipes_in(path)? } else { vec![path.clone()] };
            for file in files {
                let checked = job.project().check(&file, &options);
                job.conclude(checked.map_err(Into::into));
            }
        }
        Ok(())
    }
}
