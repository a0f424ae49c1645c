//! The options that several commands share.

use crate::roms::LocalRoms;
use std::collections::BTreeSet;
use std::path::PathBuf;
use zxforge_asm::{Assembler, Dialect, parse_number};
use zxforge_basic::Notation;
use zxforge_media::{Kind, Purpose};
use zxforge_model::{AddOn, AddOns, Computer, parse_ram};
use zxforge_project::{BasicReading, LaunchOptions, Wishes};

/// The help for a file: the kinds that will serve.
pub fn kinds(purpose: Purpose) -> String {
    let mut text = purpose.described();
    text[..1].make_ascii_uppercase();
    text
}

/// The help for a machine: their names, and then `more`.
pub fn machines(more: &str) -> String {
    format!("The machine: {}{more}", Computer::ids())
}

/// The help for RAM: the sizes that a machine with a choice can have.
pub fn ram_help() -> String {
    let choices = Computer::ALL.iter().map(|it| it.ram_sizes()).filter(|sizes| sizes.len() > 1);
    let sizes: BTreeSet<_> = choices.flatten().collect();
    let sizes: Vec<_> = sizes.iter().map(|size| format!("{size}K")).collect();
    format!("The RAM of a machine that has a choice: {}", sizes.join(", "))
}

/// The help for what `run` and `play` take.
pub fn runnable_help() -> String {
    let without = "Without one, the recipe in this folder, or with `-m` an empty machine";
    format!("{}. Several make one tape. {without}", kinds(Purpose::Run))
}

/// For an option that writes only one kind of file.
pub fn name_of(kind: Kind) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |name| {
        Some(PathBuf::from(name))
            .filter(|path| kind.is_name_of(path))
            .ok_or(format!("its name must end in .{}", kind.extensions()[0]))
    }
}

/// Reads an address in any spelling that the assembler knows.
pub fn address(text: &str) -> Result<u16, &'static str> {
    let address = parse_number(text).and_then(|number| number.try_into().ok());
    address.ok_or("an address is a number from 0 to 65535, such as 32768, 0x8000 or 8000h")
}

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct MachineArgs {
    #[arg(short, long, help = machines(". Not needed if the file says"))]
    machine: Option<Computer>,
    #[arg(long, value_name = "SIZE", value_parser = parse_ram, help = ram_help())]
    ram: Option<u8>,
    /// Frame rate of a ZX80 or ZX81: 50 or 60.
    #[arg(long)]
    hz: Option<u8>,
    #[arg(long, value_name = "ADD-ONS", value_delimiter = ',', help = format!("What is plugged in: {}", AddOns::all()))]
    with: Vec<AddOn>,
    /// A ROM image or a folder of them, to use first. The image may be one of your own.
    #[arg(long, value_name = "PATH")]
    rom: Vec<PathBuf>,
    /// Plays the tape as pulses, through the ROM's own routine.
    #[arg(long)]
    real_tape: bool,
    /// Winds the tape to the program of this name.
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Goes on from a saved state or a snapshot. The files are then only its sources.
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Compiles the BASIC first.
    #[arg(long)]
    compile: bool,
}

impl MachineArgs {
    pub fn launch_options(&self) -> zxforge_project::Result<LaunchOptions> {
        let mut options = LaunchOptions::default();
        options.wishes = Wishes::new(self.machine, self.ram)?;
        options.wishes.add_ons = self.with.iter().copied().collect();
        options.wishes.hz = self.hz;
        options.real_tape = self.real_tape;
        options.from.clone_from(&self.from);
        options.state.clone_from(&self.state);
        options.compile = self.compile;
        Ok(options)
    }

    pub fn roms(&self) -> LocalRoms {
        LocalRoms::new(&self.rom)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading BASIC")]
pub struct BasicArgs {
    /// How graphics are written: zmakebas (the default), zxtext2p (or eightyone) or bas2tap.
    #[arg(long)]
    notation: Option<Notation>,
    /// Gives `@NAME` a whole number as its value.
    #[arg(long = "set", value_name = "NAME=NUMBER", value_parser = named::<i64>)]
    symbols: Vec<(String, i64)>,
    /// Gives `\{CODE NAME}` the bytes of a file.
    #[arg(long, value_name = "NAME=FILE", value_parser = named::<PathBuf>)]
    code: Vec<(String, PathBuf)>,
    /// Keeps lines that the editor would refuse, with a warning: they may be for an add-on.
    #[arg(long)]
    lenient: bool,
}

impl From<BasicArgs> for BasicReading {
    fn from(args: BasicArgs) -> Self {
        let mut reading = Self::default();
        reading.notation = args.notation;
        reading.symbols = args.symbols;
        reading.code = args.code;
        reading.lenient = args.lenient;
        reading
    }
}

fn named<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<(String, T), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.trim_start_matches('@').into(), value.parse().map_err(|why: T::Err| why.to_string())?))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading assembly")]
pub struct AssemblyArgs {
    /// Whose meaning the source has: zxforge, pasmo, sjasmplus or tasm.
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Makes a name that starts with `_` local to the stretch between two other labels, as pasmo's
    /// option does.
    #[arg(long)]
    alocal: bool,
    /// Another folder to look for included files in.
    #[arg(short = 'I', long = "include", value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    /// Defines a name. Its value is 1 unless one is given.
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = definition)]
    defines: Vec<(String, String)>,
}

impl From<AssemblyArgs> for Assembler {
    fn from(args: AssemblyArgs) -> Self {
        let mut assembler = Self::default();
        assembler.dialect = args.dialect;
        assembler.auto_locals = args.alocal;
        assembler.include_folders = args.include_folders;
        assembler.defines = args.defines;
        assembler
    }
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    if is_name { Ok((name.into(), value.into())) } else { Err("it must start with a name") }
}
