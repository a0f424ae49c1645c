//! ZX81 programs, with the turbo loader and without.

use zxforge_machine::{Driver, Loading, Setup};
use zxforge_model::Model;
use zxforge_testkit::{Sandbox, boot_with, seconds};
use zxtape::{Format, Tape};

pub struct Program {
    pub sandbox: Sandbox,
}

impl Program {
    /// A REM of bytes that cannot be packed, and a STOP. `turbo` is the keys of that table.
    pub fn noise(length: usize, turbo: &str) -> Self {
        let (sandbox, mut random) = (Sandbox::default(), fastrand::Rng::with_seed(81));
        sandbox.write("noise.bin", (0..length).map(|_| random.u8(..)).collect::<Vec<_>>());
        sandbox.write("noise.asm", " incbin \"noise.bin\"");
        sandbox.write("a.bas", "10 REM \\{CODE noise}\n20 STOP");
        let recipe =
            "machine = 'zx81'\n[[file]]\nbasic = 'a.bas'\nrem = 'noise.asm'\nautostart = 20";
        sandbox.write("plain.toml", recipe);
        sandbox.write("fast.toml", format!("{recipe}\n[turbo]\n{turbo}"));
        Self { sandbox }
    }

    pub fn plain(&self) -> Tape {
        self.built("plain", "tzx")
    }

    /// Audio gives its bare levels, and is not decoded.
    pub fn fast(&self, extension: &str) -> Tape {
        self.built("fast", extension)
    }

    fn built(&self, recipe: &str, extension: &str) -> Tape {
        let name = format!("{recipe}.{extension}");
        self.sandbox.ok(&format!("build {recipe}.toml -o {name}"));
        match Format::from_extension(extension) {
            Some(format) => Tape::read(&self.sandbox.read(name), format).unwrap(),
            None => zxtape::wav::square(&self.sandbox.read(name)[..]).unwrap(),
        }
    }
}

pub fn machine_with(ram: u8) -> Driver {
    boot_with(Setup { ram, ..Setup::of(Model::Zx81) })
}

/// Whether a tape that is played as pulses leaves the program of `plain` in memory, at its STOP.
pub fn holds(mut driver: Driver, tape: Tape, plain: &Tape) -> bool {
    let program = zxforge_build::programs(plain).remove(0).unwrap().bytes;
    driver.load(tape, Loading::Real).is_ok()
        && driver.wait_for_report(seconds(15.0)).is_ok_and(|report| report.code == '9')
        && driver.machine.peek_bytes(driver.machine.program_area().start, program.len()) == program
}
