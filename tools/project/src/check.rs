//! Looks for faults in a file of any kind, and makes nothing.

use crate::choice::{Clues, Guess};
use crate::input::Input;
use crate::remark::Remark;
use crate::sources::Placement;
use crate::{BasicReading, Error, Project, Result, Wishes};
use std::path::Path;
use zxforge_asm::Assembler;
use zxforge_basic::{CodeFile, ListOptions, Options, Program, list, read_variables};
use zxforge_build::{Part, family_of, programs};
use zxforge_media::{Kind, Purpose};
use zxforge_model::Model;
use zxforge_source::Diagnostic;

/// How to check.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The machine, for a file that does not name one, and its RAM.
    pub wishes: Wishes,
    /// Fails on the warnings about a program's running, too.
    pub strict: bool,
    /// How BASIC is read.
    pub basic: BasicReading,
    /// How assembly is read.
    pub assembly: Assembler,
}

impl Project<'_> {
    /// Reports the errors in a file, and warns of what would fail after loading.
    pub fn check(&mut self, path: &Path, options: &CheckOptions) -> Result {
        let input = self.input(path, Purpose::Check)?;
        let warnings = match input.kind {
            Kind::Recipe => self.check_recipe(input, options.wishes)?,
            Kind::Basic | Kind::UnknownText => self.check_basic(input, options)?,
            Kind::Assembly | Kind::Include => {
                let (file, assembler) = (self.text_of(input), options.assembly.clone());
                return self
                    .assembly(file, assembler, Placement::AsKnown, options.wishes, None)
                    .map(drop);
            }
            Kind::TestScript => {
                let file = self.text_of(input);
                return self.parse_script(file).map(drop);
            }
            Kind::Cartridge | Kind::SavedState => {
                return self.runnable(input, options.wishes).map(drop);
            }
            _ => self.check_saved(&input, options)?,
        };
        let fails = options.strict && !warnings.is_empty();
        self.report(warnings)?;
        if fails { Err(Error::Reported) } else { Ok(()) }
    }

    fn check_basic(&mut self, input: Input, options: &CheckOptions) -> Result<Vec<Diagnostic>> {
        let path = input.path;
        let file = self.basic_text_of(input);
        let choice = self.machine_for_basic(file, options.wishes, None)?;
        let setup = self.adopt(choice, path, Kind::Basic);
        let program = self.program(file, &Options::new(setup.model), &options.basic)?;
        Ok(warnings(&program, setup.ram, &[], &[]))
    }

    fn check_recipe(&mut self, input: Input, mut wishes: Wishes) -> Result<Vec<Diagnostic>> {
        let path = input.path;
        let built = self.recipe(input)?;
        // One command may check recipes along with loose sources for another machine.
        if let Some(asked) = wishes.model.filter(|&it| family_of(it) != family_of(built.model)) {
            self.remark(Remark::NamesAnotherMachine(path, built.model, asked));
            wishes = Wishes::default();
        }
        let ram = wishes.choose(path, Clues::of_recipe(&built))?.setup.ram;
        let saved: Vec<_> = programs(&built.tape).into_iter().flatten().collect();
        let code: Vec<_> = built.parts.iter().filter_map(code_file).collect();
        let found = built.parts.iter().flat_map(|part| {
            let Part::Basic { program, .. } = part else { return Vec::new() };
            let on_tape = saved.iter().find(|saved| saved.bytes == program.bytes);
            warnings(program, ram, on_tape.map_or(&[], |saved| &saved.variables), &code)
        });
        Ok(found.collect())
    }

    /// Messages point into the listing that `list` would give.
    fn check_saved(&mut self, input: &Input, options: &CheckOptions) -> Result<Vec<Diagnostic>> {
        let (programs, choice) = self.saved_programs(input, options.wishes)?;
        // With no sign of which Spectrum it is for, a fault must be one on both.
        let is_for_either = choice.guess == Some(Guess::Usual);
        let setup =
            if is_for_either { choice.setup } else { self.adopt(choice, input.path, input.kind) };
        let mut all = Vec::new();
        for (saved, place) in programs.iter().zip(1..) {
            let model = saved.model_given(setup.model);
            let ram = if model == setup.model { setup.ram } else { model.usual_ram() };
            let listing = list(&saved.bytes, ListOptions::new(model)).text;
            let name = format!("{} (program {place})", input.path.display());
            let file = self.sources.add(name, listing);
            let mut program = self.program(file, &Options::new(model), &options.basic)?;
            let mut found = warnings(&program, ram, &saved.variables, &[]);
            if is_for_either && model == setup.model {
                program.model = Model::Ts2068;
                let others = warnings(&program, ram, &saved.variables, &[]);
                found.retain(|warning| others.iter().any(|other| other.span == warning.span));
            }
            all.append(&mut found);
        }
        Ok(all)
    }
}

fn warnings(program: &Program, ram: u8, variables: &[u8], code: &[CodeFile]) -> Vec<Diagnostic> {
    let variables = read_variables(program.model, variables).found;
    let options = zxforge_basic::CheckOptions { ram: Some(ram), variables, code: code.to_vec() };
    zxforge_basic::check(program, &options)
}

fn code_file(part: &Part) -> Option<CodeFile> {
    let Part::Code { name, address, bytes, in_rem: false, .. } = part else { return None };
    Some(CodeFile { name: name.clone(), address: *address, length: bytes.len() })
}
