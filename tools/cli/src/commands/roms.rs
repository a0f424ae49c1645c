//! `zxforge roms`.

use crate::console;
use crate::failure::Outcome;
use std::path::PathBuf;
use zxforge_model::Computer;
use zxforge_roms::{Rom, Store};

/// Shows, downloads or imports the ROM images that running needs.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zxforge roms
  zxforge roms fetch
  zxforge roms add ~/Downloads/roms")]
pub struct Roms {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Downloads the missing images, and says whose they are.
    #[command(after_help = "Examples:\n  zxforge roms fetch\n  zxforge roms fetch zx80")]
    Fetch {
        /// Without any, every machine but the ZX80.
        machines: Vec<Computer>,
    },
    /// Imports the images in files or folders, whatever their names.
    #[command(after_help = "Example:\n  zxforge roms add ts2068.rom")]
    Add {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
}

impl Roms {
    pub fn run(self) -> Outcome {
        let store = Store::new(&[]);
        match self.action {
            None => Rom::all().try_for_each(|rom| {
                let place = store
                    .find(rom)
                    .map_or("missing".into(), |(path, _)| path.display().to_string());
                console::print(format!("{:<13} {:<13} {place}\n", rom.file_name, machines(rom)))
            }),
            Some(Action::Fetch { machines }) if machines.is_empty() => {
                announce(store.fetch(&Rom::usual().collect::<Vec<_>>()))
            }
            Some(Action::Fetch { machines }) => {
                let is_wanted = |rom: &&Rom| rom.computers().any(|it| machines.contains(&it));
                announce(store.fetch(&Rom::all().filter(is_wanted).collect::<Vec<_>>()))
            }
            Some(Action::Add { paths }) => {
                paths.iter().try_for_each(|path| announce(store.add(path)))
            }
        }
    }
}

fn announce(kept: Result<Vec<(&Rom, PathBuf)>, zxforge_roms::Error>) -> Outcome {
    kept?.iter().try_for_each(|(rom, path)| {
        console::print(format!("{}: {}\n  {}\n", machines(rom), path.display(), rom.owner))
    })
}

fn machines(rom: &Rom) -> String {
    rom.computers().map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
}
