//! Warnings about programs that are valid, but would fail once they were loaded.
//!
//! Each keeps quiet when in doubt: a false alarm teaches people to ignore the true ones.

mod flow;
mod memory;
mod statement;
mod unset;

use crate::program::Program;
use crate::variables::Variable;
use crate::word::Word;
use flow::Flow;
use zxforge_source::Diagnostic;

/// What a program will find when it runs.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// The machine's RAM in KiB, if it is not the usual amount.
    pub ram: Option<u8>,
    /// The variables that are saved with the program.
    pub variables: Vec<Variable>,
    /// The code files on its tape, where they are known.
    pub code: Vec<CodeFile>,
}

/// A file that `LOAD … CODE` can load.
#[derive(Clone, Debug)]
pub struct CodeFile {
    /// Its name on tape.
    pub name: String,
    /// Where it loads, unless the `LOAD` says otherwise.
    pub address: u16,
    /// Its size in bytes.
    pub length: usize,
}

/// The warnings for a program, in the order of the text. One with errors gets none.
pub fn check(program: &Program, options: &CheckOptions) -> Vec<Diagnostic> {
    if program.has_errors() {
        return Vec::new();
    }
    let statements = statement::statements(program);
    let ram = options.ram.unwrap_or(program.model.ram_sizes()[0]);
    let mut warnings = memory::clashes(program, &statements, &options.code);
    warnings.extend(memory::too_large(program, &statements, ram));
    // `MERGE` brings lines and variables that cannot be seen from here.
    if !statements.iter().any(|statement| statement.is(Word::Merge)) {
        let flow = Flow::new(&statements);
        warnings.extend(flow.jumps_past_end());
        warnings.extend(flow.abandoned_subroutines());
        warnings.extend(flow.nexts_without_for());
        warnings.extend(unset::never_set(&statements, &options.variables));
    }
    warnings.sort_by_key(|warning| warning.span);
    warnings
}
