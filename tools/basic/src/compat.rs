//! What the first release offered, in terms of what has replaced it.

use crate::check::{CodeFile, Surroundings, all_warnings};
use crate::program::Program;
use crate::variables::Variable;
use zxforge_source::Diagnostic;

/// What a program will find when it runs. [`Surroundings`] can say more.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// The machine's RAM in KiB, if it is not the usual amount.
    pub ram: Option<u8>,
    /// The variables that are saved with the program.
    pub variables: Vec<Variable>,
    /// The code files on its tape, where they are known.
    pub code: Vec<CodeFile>,
}

/// The warnings for a program, in the order of the text. One with errors gets none here, but does
/// from [`analyse`](crate::analyse).
pub fn check(program: &Program, options: &CheckOptions) -> Vec<Diagnostic> {
    if program.has_errors() {
        return Vec::new();
    }
    let (model, ram, code) = (Some(program.model), options.ram, options.code.clone());
    let surroundings = Surroundings { model, ram, code, ..Surroundings::default() };
    all_warnings(&program.tree(), &surroundings, &options.variables)
}
