//! The BASIC on a tape, as text.

use crate::choice::{Choice, Clues};
use crate::input::Input;
use crate::remark::Remark;
use crate::{Error, Project, Result, Wishes};
use std::fmt::Write;
use std::path::Path;
use zxforge_basic::{Ramtops, Surroundings, read_variables};
use zxforge_build::cartridge::files_in;
use zxforge_build::snapshot::program_in;
use zxforge_build::{SavedProgram, compiled_for, family_of, salvaged_programs, surroundings_on};
use zxforge_media::{Kind, Purpose};
use zxforge_model::{Computer, Model};
use zxforge_source::Diagnostic;
use zxtape::ImageError;

/// What to list, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListOptions {
    /// The machine, if the tape does not show it.
    pub computer: Option<Computer>,
    /// A program's name, or its place among the tape's programs, from 1. Without it, the first.
    pub program: Option<String>,
    /// Adds the saved variables, as comments.
    pub variables: bool,
    /// Writes `£`, `©` and block graphics as escapes.
    pub ascii: bool,
}

impl Project<'_> {
    /// A tape's program as text that tokenizes to the same bytes, as far as it can be read.
    pub fn list(&mut self, path: &Path, options: &ListOptions) -> Result<String> {
        let input = self.input(path, Purpose::List)?;
        let (found, _, choice) = self.saved_programs(&input, Wishes::of(options.computer))?;
        let program = self.pick_program(path, &found, options.program.as_deref())?;
        let computer = program.computer_given(self.adopt(choice, path, input.kind).computer());
        let model = computer.model();
        let style = zxforge_basic::ListOptions {
            ascii: options.ascii,
            autostart: program.autostart,
            ..zxforge_basic::ListOptions::new(model)
        };
        let listing = zxforge_basic::list_for(computer, &program.bytes, style);
        let oddity = listing.damage.map(Remark::IrregularLines);
        let oddity = compiled_for(&program.bytes).map(Remark::Compiled).or(oddity);
        self.messages.extend(oddity.map(Diagnostic::from));
        let variables = options.variables.then(|| self.variables_text(program, model));
        Ok(listing.text + &variables.unwrap_or_default())
    }

    /// The programs that can be read from a tape, a cartridge, a snapshot or bare bytes, what each
    /// finds around it, and their machine.
    pub(crate) fn saved_programs(
        &mut self,
        input: &Input,
        wishes: Wishes,
    ) -> Result<(Vec<SavedProgram>, Vec<Surroundings>, Choice)> {
        let path = input.path;
        if input.kind == Kind::Cartridge {
            let tape = files_in(&self.checked_cartridge(input)?);
            let found = salvaged_programs(&tape).into_iter().map(|(program, _)| program);
            return Ok((
                found.collect(),
                surroundings_on(&tape),
                wishes.choose_for_cartridge(path)?,
            ));
        }
        if input.is_snapshot() {
            let snapshot = self.snapshot(input)?;
            let (snapshot, choice) = wishes.choose_for_snapshot(path, snapshot)?;
            let found = Vec::from_iter(program_in(&snapshot));
            let mut surroundings =
                found.first().map(SavedProgram::surroundings).unwrap_or_default();
            surroundings.ramtops = Some(Ramtops::UNKNOWN);
            return Ok((found, vec![surroundings], choice));
        }
        if !input.kind.is_tape() {
            // Any bytes list as any machine's, so a guess would have nothing to go on.
            let choice = wishes.choose(path, Clues::default())?;
            if choice.guess.is_some() {
                return Err(Error::UnknownMachine { path: path.to_owned(), likely: None });
            }
            let program = SavedProgram {
                family: family_of(choice.setup.model),
                name: String::new(),
                bytes: input.contents.clone(),
                variables: Vec::new(),
                autostart: None,
            };
            return Ok((vec![program], vec![Surroundings::default()], choice));
        }
        let image = self.checked_image(input)?;
        let mut found = Vec::new();
        for (program, fault) in salvaged_programs(&image.tape) {
            // The ROM goes by E_LINE alone, so it loads the program whatever else is odd.
            self.messages.extend(fault.map(|fault| match fault {
                ImageError::BadPointer { name: "E_LINE", .. } => {
                    Remark::DamagedProgram(path, fault).into()
                }
                _ => Diagnostic::from(Remark::OddProgram(path, fault)),
            }));
            found.push(program);
        }
        // A TZX file can hold programs for several families, and the user may want any of them.
        let is_asked_for =
            |program: &SavedProgram| wishes.model.map(family_of) == Some(program.family);
        let choice = if found.iter().any(is_asked_for) {
            wishes.choose(path, Clues::default())?
        } else {
            wishes.choose_for_tape(path, &image)?
        };
        Ok((found, surroundings_on(&image.tape), choice))
    }

    pub(super) fn pick_program<'p>(
        &mut self,
        path: &Path,
        found: &'p [SavedProgram],
        wanted: Option<&str>,
    ) -> Result<&'p SavedProgram> {
        let first = found.first().ok_or_else(|| Error::NoProgram(path.to_owned()))?;
        let names = (1..).zip(found).map(|(place, program)| format!("{place} `{}`", program.name));
        let choices = names.collect::<Vec<_>>().join(", ");
        let Some(wanted) = wanted else {
            if found.len() > 1 {
                self.remark(Remark::FirstProgram { count: found.len(), choices });
            }
            return Ok(first);
        };
        let by_place =
            wanted.parse().ok().and_then(|place: usize| found.get(place.checked_sub(1)?));
        let by_name = || found.iter().find(|program| program.name.eq_ignore_ascii_case(wanted));
        let missing =
            Error::NoSuchProgram { path: path.to_owned(), wanted: wanted.into(), choices };
        by_place.or_else(by_name).ok_or(missing)
    }

    fn variables_text(&mut self, program: &SavedProgram, model: Model) -> String {
        let variables = read_variables(model, &program.variables);
        self.messages.extend(variables.damage.map(|at| Remark::IrregularVariables(at).into()));
        if variables.found.is_empty() {
            return "\n# No variables are saved.\n".into();
        }
        variables.found.iter().fold("\n# Saved variables:\n".into(), |mut text, variable| {
            let _ = writeln!(text, "# {variable}");
            text
        })
    }
}
