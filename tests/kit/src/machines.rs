//! Booted machines, on ROMs that are fetched once if they are missing.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use zxforge_machine::{Driver, Machine, Rom, Setup};
use zxforge_model::Computer;
use zxforge_project::{Firmware, Roms};
use zxforge_roms::{Error, Store};
use zxforge_source::Diagnostic;

pub(crate) fn fetch_roms() {
    static FETCHED: LazyLock<Result<(), String>> = LazyLock::new(|| {
        let usual: Vec<_> = zxforge_roms::Rom::usual().collect();
        Store::new(&[]).fetch(&usual).map(drop).map_err(|error| explain(&error))
    });
    if let Err(why) = &*FETCHED {
        panic!("{why}");
    }
}

fn explain(error: &Error) -> String {
    format!("the tests need the machines' ROMs, but {error}\n{}", error.hint().unwrap_or_default())
}

/// A machine's stock ROM.
pub fn rom(computer: impl Into<Computer>) -> Vec<u8> {
    fetch_roms();
    Store::new(&[])
        .firmware_of(computer.into())
        .unwrap_or_else(|error| panic!("{}", explain(&error.into())))
        .image
}

/// Gives a project those ROMs.
pub struct StockRoms;

impl Roms for StockRoms {
    fn firmware(&self, computer: Computer) -> Result<Firmware, Box<Diagnostic>> {
        Ok(Firmware::Stock(rom(computer)))
    }
}

/// A machine as it usually was, waiting for its first key.
pub fn boot(computer: impl Into<Computer>) -> Driver {
    boot_with(Setup::from(computer.into()))
}

/// A machine that is waiting for its first key. Each kind boots once, and is then cloned.
pub fn boot_with(setup: Setup) -> Driver {
    static BOOTED: LazyLock<Mutex<HashMap<Setup, Driver>>> = LazyLock::new(Mutex::default);
    let known = BOOTED.lock().unwrap().get(&setup).cloned();
    known.unwrap_or_else(|| {
        let driver = Driver::boot(Machine::new(setup, Rom::Stock(&rom(setup.computer()))).unwrap());
        BOOTED.lock().unwrap().insert(setup, driver.clone());
        driver
    })
}

/// A length of machine time.
pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}
