//! Tests that need something that a machine may lack. Without it they are skipped, by name.

use libtest_mimic::{Arguments, Trial};
use std::process::ExitCode;

/// Something that a test cannot run without.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    /// The folder that `ZXFORGE_SHARED` names.
    Shared,
    /// The ZX80's ROM, which tests do not fetch.
    Zx80Rom,
    /// A program on the `PATH`.
    Program(&'static str),
}

impl Need {
    /// What is missing, if it is.
    pub fn lack(self) -> Option<String> {
        match self {
            Self::Shared => std::env::var_os(crate::SHARED_VARIABLE)
                .is_none_or(|folder| folder.is_empty())
                .then(|| format!("{} is not set", crate::SHARED_VARIABLE)),
            Self::Zx80Rom => zxforge_roms::Store::new(&[])
                .firmware(zxforge_model::Model::Zx80)
                .is_err()
                .then(|| "no ZX80 ROM; `zxforge roms fetch zx80` gets it".into()),
            Self::Program(name) => {
                which::which(name).is_err().then(|| format!("`{name}` is not on the PATH"))
            }
        }
    }
}

/// The tests of one binary.
#[derive(Default)]
pub struct Suite(Vec<Trial>);

impl Suite {
    /// Adds a test, which fails by panicking.
    pub fn add(&mut self, name: &str, needs: &[Need], test: impl FnOnce() + Send + 'static) {
        let lack = needs.iter().find_map(|need| need.lack());
        let title = lack.as_ref().map_or(name.into(), |lack| format!("{name} (skipped: {lack})"));
        let trial = Trial::test(title, || {
            test();
            Ok(())
        });
        self.0.push(trial.with_ignored_flag(lack.is_some()));
    }

    /// Runs the tests that the command line picks.
    pub fn run(self) -> ExitCode {
        libtest_mimic::run(&Arguments::from_args(), self.0).exit_code()
    }
}
