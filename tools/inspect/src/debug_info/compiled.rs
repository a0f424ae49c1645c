//! The programs that have been compiled.

use super::DebugInfo;
use std::sync::Arc;
use zxforge_basic::Program;
use zxforge_compile::{Compiled, Site};
use zxforge_machine::{CompiledProgram, Machine, Statement};

/// The label of the table of strings and arrays.
const DESCRIPTORS: &str = "descriptors";
/// The routine that every report passes through.
const EXIT: &str = "stopped";

impl DebugInfo {
    /// Adds what has taken the place of a program that was [added](Self::add_basic).
    pub fn add_compiled(&mut self, original: &Program, compiled: &Arc<Compiled>) {
        let judge = compiled.clone();
        let mut program = CompiledProgram::new(move |site, name, is_array, value| {
            judge.admits(site, name, is_array, value)
        });
        let site = |site: &Site| (Statement::new(site.line, site.statement), site.code.clone());
        program.bytes.clone_from(&compiled.bytes);
        program.original.clone_from(&original.bytes);
        (program.code, program.gap) = (compiled.code.clone(), compiled.gap.clone());
        program.sites = compiled.sites.iter().map(site).collect();
        program.slots = compiled.slots.iter().map(|it| (it.name.clone(), it.address)).collect();
        program.routines = compiled.routines.iter().map(|(name, at)| (*at, name.clone())).collect();
        let label = |name| compiled.routines.iter().find(|it| it.0 == name).map(|it| it.1);
        (program.descriptors, program.exit) = (label(DESCRIPTORS), label(EXIT));
        self.compiled.push(program.into());
    }

    /// Tells a machine of them, so that it speaks of their lines.
    pub fn introduce(&self, machine: &mut Machine) {
        self.compiled.iter().for_each(|program| machine.know_compiled(program));
    }
}
