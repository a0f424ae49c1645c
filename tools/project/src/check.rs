//! Looks for faults in a file of any kind, and makes nothing.

use crate::choice::{Clues, Guess};
use crate::input::Input;
use crate::remark::Remark;
use crate::sources::Placement;
use crate::{BasicReading, Error, Project, Result, Wishes};
use std::path::Path;
use zxforge_asm::Assembler;
use zxforge_basic::{Options, Surroundings, analyse, analyse_stored, warnings};
use zxforge_build::family_of;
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

impl CheckOptions {
    /// Those that were given, and are for another language than a file's.
    fn idle_for(&self, kind: Kind) -> impl Iterator<Item = &'static str> {
        let Self { basic, assembly, .. } = self;
        let not_basic = !matches!(kind, Kind::Basic | Kind::UnknownText);
        let not_assembly = !matches!(kind, Kind::Assembly | Kind::Include);
        let options = [
            ("--dialect", not_assembly && assembly.dialect.is_some()),
            ("--alocal", not_assembly && assembly.auto_locals),
            ("-I", not_assembly && !assembly.include_folders.is_empty()),
            ("-D", not_assembly && !assembly.defines.is_empty()),
        ];
        let idle = options.into_iter().filter_map(|(option, is_idle)| is_idle.then_some(option));
        basic.given().filter(move |_| not_basic).chain(idle)
    }
}

impl Project<'_> {
    /// Reports the errors in a file, and warns of what would fail after loading.
    pub fn check(&mut self, path: &Path, options: &CheckOptions) -> Result {
        let input = self.input(path, Purpose::Check)?;
        for option in options.idle_for(input.kind) {
            self.remark(Remark::OptionIsIdle { option, path, kind: input.kind });
        }
        let warnings = match input.kind {
            Kind::Recipe => self.check_recipe(input, options.wishes)?,
            Kind::Basic | Kind::UnknownText => self.check_basic(input, options)?,
            Kind::Assembly | Kind::Include => return self.check_assembly(input, options),
            Kind::TestScript => {
                let file = self.text_of(input);
                return self.parse_script(file).map(drop);
            }
            Kind::SavedState => {
                return self.runnable(input, options.wishes, false).map(drop);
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
        let reading = self.basic_options(&Options::new(setup.model), &options.basic)?;
        let mut surroundings = Surroundings::default();
        surroundings.ram = Some(setup.ram);
        let analysis = analyse(file, self.sources, &self.files, &reading, &surroundings);
        if analysis.program.has_errors() {
            return Err(self.fail(analysis.diagnostics()));
        }
        self.report(analysis.program.diagnostics).map(|()| analysis.warnings)
    }

    fn check_assembly(&mut self, input: Input, options: &CheckOptions) -> Result {
        let (path, wishes) = (input.path, options.wishes);
        let (file, assembler) = (self.text_of(input), options.assembly.clone());
        let assembly = self.placed_assembly(file, assembler, Placement::Anywhere, wishes, None)?;
        // Code needs no machine, and without one the RAM that was asked for may be another file's.
        if assembly.model.is_none() {
            self.remark_if(wishes.asks_for_ram(), Remark::RamHasNoMachine(path));
            return Ok(());
        }
        wishes.choose_for_code(path, &assembly, None).map(drop)
    }

    fn check_recipe(&mut self, input: Input, mut wishes: Wishes) -> Result<Vec<Diagnostic>> {
        let path = input.path;
        let mut compiling = wishes.compiling(false);
        compiling.is_only_check = true;
        let built = self.recipe_to(input, None, &compiling)?;
        // One command may check recipes along with loose sources for another machine.
        if let Some(asked) = wishes.model.filter(|&it| family_of(it) != family_of(built.model)) {
            self.remark(Remark::NamesAnotherMachine(path, built.model, asked));
            wishes = Wishes::default();
        }
        let setup = wishes.choose(path, Clues::of_recipe(&built))?.setup;
        Ok(built.warnings(setup.model, setup.ram))
    }

    /// Messages point into the listing that `list` would give.
    fn check_saved(&mut self, input: &Input, options: &CheckOptions) -> Result<Vec<Diagnostic>> {
        let (programs, surroundings, choice) = self.saved_programs(input, options.wishes)?;
        // With no sign of which Spectrum it is for, a fault must be one on both.
        let is_for_either = choice.guess == Some(Guess::Usual);
        let setup =
            if is_for_either { choice.setup } else { self.adopt(choice, input.path, input.kind) };
        let mut all = Vec::new();
        for ((saved, mut surroundings), place) in programs.iter().zip(surroundings).zip(1..) {
            let model = saved.model_given(setup.model);
            surroundings.ram = (model == setup.model).then_some(setup.ram);
            let name = format!("{} (program {place})", input.path.display());
            let mut analysis =
                analyse_stored(&saved.bytes, model, name.as_ref(), self.sources, &surroundings);
            self.report(analysis.program.diagnostics)?;
            let is_as_likely = |&other: &Model| {
                is_for_either
                    && model == setup.model
                    && other != model
                    && family_of(other) == family_of(model)
            };
            for other in Model::ALL.into_iter().filter(is_as_likely) {
                surroundings.model = Some(other);
                let others = warnings(&analysis.tree, &surroundings);
                let count = keep_faults_on_both(&mut analysis.warnings, &others);
                if count > 0 {
                    self.remark(Remark::FaultsOnOneMachine {
                        path: input.path,
                        model,
                        other,
                        count,
                    });
                }
            }
            all.append(&mut analysis.warnings);
        }
        Ok(all)
    }
}

/// Leaves out the warnings that another machine does not give, unless the program fails there in
/// some way of its own. Says how many were left out.
fn keep_faults_on_both(warnings: &mut Vec<Diagnostic>, others: &[Diagnostic]) -> usize {
    let is_among = |all: &[Diagnostic], one: &Diagnostic| all.iter().any(|it| it.span == one.span);
    let before = warnings.len();
    if others.iter().all(|other| is_among(warnings, other)) {
        warnings.retain(|warning| is_among(others, warning));
    }
    before - warnings.len()
}
