//! Places in a program, from the words for them.

use super::Debugger;
use crate::expression::{Expression, Scope};
use crate::program::Program;
use crate::stepper::Stepper;
use crate::{Error, Result, Symbols};
use std::fmt;
use std::path::Path;
use zxforge_inspect::{Language, Place, Site};
use zxforge_machine::Statement;
use zxforge_source::nearest;

/// A plain number above this is an address, since the editors take no such line.
const LAST_LINE: usize = 9999;

/// Somewhere to stop: an address, a statement, or all that one line of a source became.
#[derive(Clone, Debug)]
pub struct Location {
    pub(super) sites: Vec<Site>,
    place: Option<Place>,
    owner: Owner,
    description: String,
}

/// Several blocks or programs may come to one address or line number in turn.
#[derive(Clone, Debug)]
enum Owner {
    Any,
    /// The one that the place is in.
    OfPlace,
    /// The one that has this name.
    OfName(String),
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.description)?;
        self.place.iter().try_for_each(|place| write!(f, " at {place}"))
    }
}

impl Location {
    /// Its source.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// Its first address, if it is in machine code.
    pub fn address(&self) -> Option<u16> {
        self.sites.iter().find_map(|site| match site {
            Site::Instruction(address) => Some(*address),
            _ => None,
        })
    }

    /// Its first statement, if it is in BASIC.
    pub fn statement(&self) -> Option<Statement> {
        self.sites.iter().find_map(|site| match site {
            Site::Statement(statement) => Some(*statement),
            _ => None,
        })
    }

    /// Whether a stepper that has just arrived somewhere is here.
    pub(super) fn is_reached(&self, stepper: &Stepper, symbols: &Symbols) -> bool {
        let (machine, info, pc) = (&stepper.machine, &symbols.info, stepper.machine.cpu.pc);
        if self.sites.contains(&Site::Instruction(pc)) {
            return match &self.owner {
                Owner::Any => true,
                Owner::OfName(name) => info.block_has_name(pc, name, machine),
                Owner::OfPlace => [info.instruction(pc, machine), info.macro_call(pc, machine)]
                    .contains(&self.place()),
            };
        }
        let starting = stepper.last.starts_statement.then(|| machine.starting_statements());
        let mut own =
            starting.into_iter().flatten().filter(|&it| self.sites.contains(&Site::Statement(it)));
        own.any(|it| {
            let place = || info.statement(it, machine).map(|excerpt| &excerpt.place);
            !matches!(self.owner, Owner::OfPlace) || place() == self.place()
        })
    }
}

impl Debugger {
    /// Reads a label, `FILE:LINE`, `:LINE` or `+LINES` of the frame's own file, a line of BASIC as `100`,
    /// `100:2` or `line 100`, or an address, which `*` can force.
    pub fn locate(&self, text: &str, frame: usize) -> Result<Location> {
        let text = text.trim();
        let number = |text: &str| text.trim().parse::<usize>().ok();
        let own_file = || self.frames().into_iter().skip(frame).find_map(|it| it.place);
        if text.is_empty() {
            let frames = self.frames();
            let frame = frames.get(frame).ok_or(Error::NoSuchFrame(frame))?;
            return match (frame.statement, frame.address) {
                (Some(it), _) => self.locate_statement(it.line, it.number),
                (None, address) => Ok(self.locate_address(address.unwrap_or_default())),
            };
        }
        if let Some(offset) = text.parse::<isize>().ok().filter(|_| text.starts_with(['+', '-'])) {
            let place = own_file().ok_or(Error::NothingToList)?;
            return self.locate_line(&place.path, place.line.saturating_add_signed(offset));
        }
        let after_line =
            text.get(..5).filter(|it| it.eq_ignore_ascii_case("line ")).map(|_| &text[5..]);
        let rest = after_line.unwrap_or(text);
        match (
            rest.rsplit_once(':').and_then(|(it, line)| Some((it.trim(), number(line)?))),
            number(rest),
        ) {
            (Some(("", line)), _) => {
                self.locate_line(&own_file().ok_or(Error::NothingToList)?.path, line)
            }
            (Some((name, line)), _) => match number(name) {
                Some(basic_line) => self.locate_statement(clamp(basic_line), clamp(line)),
                None => self.locate_line(self.file_called(name.trim_matches('"'))?, line),
            },
            (None, Some(line)) if after_line.is_some() => self.locate_statement(clamp(line), 1),
            (None, Some(line @ 1..=LAST_LINE)) => {
                match own_file().filter(|_| self.symbols.info.programs().next().is_none()) {
                    Some(place) => self.locate_line(&place.path, line),
                    None => self.locate_statement(clamp(line), 1),
                }
            }
            _ => self.locate_expression(rest),
        }
    }

    fn locate_expression(&self, text: &str) -> Result<Location> {
        let (machine, info) = (self.machine(), &self.symbols.info);
        let scope = Scope::new(machine, &self.symbols, false);
        let expression = scope.expression(text.strip_prefix('*').unwrap_or(text))?;
        if expression.is_condition() {
            return Err(Error::ConditionAsPlace(text.into()));
        }
        let value = expression.word(machine)?;
        match expression {
            Expression::Symbol(name, _)
                if info.language_of(&name, machine) == Some(Language::Basic) =>
            {
                self.locate_statement(value, 1)
            }
            Expression::Symbol(name, _) if info.is_label_of_instruction(&name) => {
                let description = format!("${value:04X} <{name}>");
                Ok(Location {
                    description,
                    owner: Owner::OfName(name),
                    ..self.locate_address(value)
                })
            }
            Expression::Variable(_) if !text.starts_with('*') => {
                Err(scope.symbol(text).err().unwrap_or(Error::expected("a location", text)))
            }
            _ => Ok(self.locate_address(value)),
        }
    }

    /// An address, whatever is there.
    pub fn locate_address(&self, address: u16) -> Location {
        Location {
            sites: vec![Site::Instruction(address)],
            place: self.symbols.info.instruction(address, self.machine()).cloned(),
            owner: Owner::Any,
            description: self.symbols.describe(address, self.machine()),
        }
    }

    /// The first line of one of the sources, from `line` on, at which the program can stop.
    pub fn locate_line(&self, file: &Path, line: usize) -> Result<Location> {
        let nothing = || Error::NothingAtLine(file.display().to_string(), line);
        let (place, sites) = self.symbols.info.sites_from(file, line).ok_or_else(nothing)?;
        let first = match sites.first() {
            Some(Site::Instruction(address)) => self.symbols.describe(*address, self.machine()),
            Some(Site::Statement(statement)) => statement.to_string(),
            _ => return Err(nothing()),
        };
        let description = match sites.len() - 1 {
            0 => first,
            more => format!("{first} and {more} more"),
        };
        Ok(Location { sites, place: Some(place.clone()), owner: Owner::OfPlace, description })
    }

    /// A statement of the program in the machine, or of any that has a source.
    fn locate_statement(&self, line: u16, number: u8) -> Result<Location> {
        let (machine, statement) = (self.machine(), Statement::new(line, number));
        let built = self.symbols.info.programs().map(|bytes| Program::from_bytes(machine, bytes));
        let programs: Vec<_> = [Program::of(machine)].into_iter().chain(built).collect();
        if !programs.iter().any(|program| program.has(statement)) {
            return Err(match programs[0].line_numbers().find(|&next| next >= line) {
                Some(next) if next == line => Error::NoSuchStatement(line, number),
                next => Error::NoSuchLine(line, next),
            });
        }
        Ok(Location {
            sites: vec![Site::Statement(statement)],
            place: self.symbols.info.statement(statement, machine).map(|it| it.place.clone()),
            owner: Owner::Any,
            description: statement.to_string(),
        })
    }

    /// The source whose path ends as `name` does.
    fn file_called(&self, name: &str) -> Result<&Path> {
        let (files, wanted) =
            (self.symbols.info.files(), zxforge_source::normalize(Path::new(name)));
        let exact = files.get(wanted.as_path()).map(|&file| vec![file]);
        let ending = || files.iter().copied().filter(|file| file.ends_with(&wanted)).collect();
        match &exact.unwrap_or_else(ending)[..] {
            [only] => Ok(only),
            [] => {
                let names = files.iter().filter_map(|file| file.file_name()?.to_str());
                Err(Error::UnknownFile(name.into(), nearest(name, names).map(str::to_owned)))
            }
            several => {
                let paths: Vec<_> =
                    several.iter().map(|it| format!("`{}`", it.display())).collect();
                Err(Error::AmbiguousFile(name.into(), paths.join(" or ")))
            }
        }
    }
}

/// A number that is too big becomes one that no program has.
fn clamp<T: TryFrom<usize> + std::ops::Not<Output = T> + Default>(number: usize) -> T {
    number.try_into().unwrap_or(!T::default())
}
